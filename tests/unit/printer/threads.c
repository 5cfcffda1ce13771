// A large file is printed on several threads, with the text that one would give.
#include "fixture.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// A function with a long block, one with many blocks, and many functions, one of which has megabytes of text.
static mica_op *large_module(mica_context *context) {
  enum { OPS = 20000, BLOCKS = 2000, FUNCTIONS = 40 };
  char *text = NULL;
  size_t size = 0;
  FILE *file = open_memstream(&text, &size);
  fputs("module @inner {\nfunc.func @long(%0: i8) {\n", file);
  for (int i = 0; i < OPS; i++)
    fprintf(file, "%%c%d = arith.constant 1 : i8\n%%%d = arith.addi %%%d, %%c%d : i8\n", i, i + 1, i, i);
  fputs("return\n}\nfunc.func @wide() {\n", file);
  for (int i = 0; i < BLOCKS; i++)
    fprintf(file, "cf.br ^b%d\n^b%d:\n", i, i);
  fputs("return\n}\n}\nmodule @many {\n", file);
  for (int i = 0; i < FUNCTIONS; i++)
    fprintf(file, "func.func @f%d() attributes {x.text = \"%*s\"} { return }\n", i, i == 9 ? 3 << 20 : i, "");
  fputs("}", file);
  fclose(file);
  mica_op *module = parse(context, text);
  free(text);
  return module;
}

// Functions at the top level, with names from hooks, and aliases that first occur in each. `held` is an attribute of
// each.
static mica_op *many_functions(mica_context *context, const char *held) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(text, "module attributes {x.first = distinct[99]<1>, x.bulk = \"%*s\"} {\n", 3 << 20, "");
  for (int i = 40; i > 0; i--) {
    mica_buffer_printf(text, "func.func @f%d(%%a: i8 loc(\"a\":%d:1)) attributes {x.held = ", i, i % 7);
    mica_buffer_printf(text, held, i);
    mica_buffer_printf(text, "} {\n%%0 = arith.constant %d : i8\n%%1 = arith.constant %d : i8\nreturn\n}\n", i, i);
  }
  mica_buffer_printf(text, "}");
  return parse(context, mica_arena_copy(mica_context_arena(context), mica_buffer_text(text)).data);
}

// Only a file is written by several threads.
static void expect_text_of_one_thread(mica_context *context, const mica_op *module) {
  for (int style = 0; style < 3; style++) {
    const mica_print_options options = {MICA_PRINT_OPTIONS, .verified = true, .generic = style == 1,
                                        .locations = style == 2};
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    ck_assert(mica_op_print(module, &options, mica_write_file, file));
    fclose(file);
    ck_assert(mica_str_equal((mica_str){text, size}, mica_op_text(module, &options, mica_context_scratch(context))));
    free(text);
  }
}

TEST_WITH_OPTION(threads_print_what_one_does, MICA_OPTION_THREADS, 4) {
  expect_text_of_one_thread(context, large_module(context));
}

TEST_WITH_OPTION(threads_choose_the_names_and_aliases_that_one_does, MICA_OPTION_THREADS, 4) {
  static const char *const held[] = {"affine_map<(d0) -> (d0 * %d)>", "[%d, distinct[99]<1>]", "distinct[%d]<>",
                                     "dense_resource<blob%d> : tensor<1xi8>"};
  for (size_t i = 0; i < MICA_COUNT(held); i++)
    expect_text_of_one_thread(context, many_functions(context, held[i]));
}

TEST_WITH_OPTION(a_write_that_fails_on_any_thread_fails_the_call, MICA_OPTION_THREADS, 4) {
  const mica_op *module = large_module(context);
  FILE *full = fopen("/dev/full", "w");
  ck_assert(!mica_op_print(module, NULL, mica_write_file, full));
  ck_assert_int_eq(errno, ENOSPC);
  fclose(full);
}
