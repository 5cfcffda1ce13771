// Regions that nest 20,000 deep go through everything on a stack of one megabyte, a thread's or a fiber's.
#include "fixture.h"

#include <mica/pass.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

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

// The sanitizers would have to be told of each change of stack.
#ifndef MICA_SANITIZED

enum { PAGE = 1 << 16 };

static ucontext_t scheduler, fibers[2];
static size_t running_fiber, fibers_done;
static nest fiber_shape;

static void start_fiber(size_t index, char *memory, void (*body)(void)) {
  ck_assert_int_eq(mprotect(memory, PAGE, PROT_NONE), 0);
  getcontext(&fibers[index]);
  fibers[index].uc_stack = (stack_t){.ss_sp = memory + PAGE, .ss_size = STACK_SIZE};
  fibers[index].uc_link = &scheduler;
  makecontext(&fibers[index], body, 0);
}

static char *map_stack(void) {
  return mmap(NULL, PAGE + STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void go_through_on_fiber(void) {
  go_through_everything(&fiber_shape);
  fibers_done++;
}

static void *run_fiber(void *memory) {
  start_fiber(0, memory, go_through_on_fiber);
  swapcontext(&scheduler, &fibers[0]);
  ck_assert_int_eq(mprotect(memory, PAGE, PROT_READ | PROT_WRITE), 0);
  return NULL;
}

TEST_IN_CONTEXT(regions_nest_deeply_on_a_fiber_above_inside_or_below_the_threads_stack) {
  fiber_shape = (nest){context, "\"t.nest\"() ({ ^entry%d:\n", "}) : () -> ()\n", "canonicalize,cse"};
  pthread_t thread;
  ck_assert_int_eq(pthread_create(&thread, NULL, run_fiber, map_stack()), 0);
  pthread_join(thread, NULL);
  char inside[2 * PAGE + STACK_SIZE];
  memset(inside, 0, sizeof inside);
  run_fiber(inside + PAGE - (uintptr_t)inside % PAGE);
  run_fiber(map_stack());
  ck_assert_uint_eq(fibers_done, 3);
}

static bool descend_and_yield(void *levels) {
  volatile char padding[512] = {1};
  if (*(size_t *)levels % 100 == 0)
    swapcontext(&fibers[running_fiber], &scheduler);
  return !--*(size_t *)levels || (mica_descend(descend_and_yield, levels) && padding[0]);
}

static void descend_on_fiber(void) {
  fibers_done += mica_descend(descend_and_yield, &(size_t){DEPTH});
}

TEST(fibers_take_turns_in_the_middle_of_descents) {
  fibers_done = 0;
  for (size_t i = 0; i < MICA_COUNT(fibers); i++)
    start_fiber(i, map_stack(), descend_on_fiber);
  for (running_fiber = 0; fibers_done < MICA_COUNT(fibers); running_fiber = !running_fiber)
    swapcontext(&scheduler, &fibers[running_fiber]);
  ck_assert_uint_eq(running_fiber, 0);
}

#endif
