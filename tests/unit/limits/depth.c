// Regions that nest 20,000 deep go through everything on a stack of one megabyte.
#include "fixture.h"

#include <mica/pass.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEPTH = 20000, STACK_SIZE = 1 << 20, MEMORY_LIMIT = 256 << 20 };

typedef struct nest {
  mica_context *context;
  const char *opening, *closing; // The first is given the level.
  const char *pipeline;
} nest;

static bool count_lines(mica_str text, void *count) {
  for (const char *at = text.data, *end = at + text.size; (at = memchr(at, '\n', (size_t)(end - at))); at++)
    ++*(size_t *)count;
  return true;
}

static mica_op *read_nest(const nest *shape) {
  char *text;
  size_t size;
  FILE *file = open_memstream(&text, &size);
  fputs("func.func @deep(%c: i1, %n: index, %m: memref<i1>) {\n", file);
  for (int level = 0; level < DEPTH; level++)
    fprintf(file, shape->opening, level);
  fputs("memref.store %c, %m[] : memref<i1>\n", file);
  for (int level = 0; level < DEPTH; level++)
    fputs(shape->closing, file);
  fputs("return }", file);
  fclose(file);
  mica_op *module = parse(shape->context, text);
  free(text);
  return module;
}

static void *go_through_everything(void *data) {
  const nest *shape = data;
  mica_op *module = read_nest(shape), *copy = mica_op_clone(module, NULL);
  size_t lines = 0;
  ck_assert(mica_op_print(copy, NULL, count_lines, &lines));
  ck_assert_uint_gt(lines, (size_t)2 * DEPTH);
  mica_op_erase(copy);
  ck_assert_msg(mica_op_run_passes(module, shape->pipeline), "%.3000s", take_diagnostics(shape->context));
  find(module, "memref.store");
  mica_op_erase(module);
  return NULL;
}

static void run_on_small_stack(nest shape) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  ck_assert_int_eq(pthread_create(&thread, &attributes, go_through_everything, &shape), 0);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}

TEST_WITH_OPTION(generic_regions_nest_deeply, MICA_OPTION_MEMORY_LIMIT, MEMORY_LIMIT) {
  run_on_small_stack((nest){context, "\"t.nest\"() ({ ^entry%d:\n", "}) : () -> ()\n", "canonicalize,cse"});
}

TEST_WITH_OPTION(regions_that_hooks_read_nest_deeply, MICA_OPTION_MEMORY_LIMIT, MEMORY_LIMIT) {
  run_on_small_stack((nest){context, "scf.for %%i%d = %%n to %%n step %%n {\n", "}\n", "cse,convert-scf-to-cf"});
}
