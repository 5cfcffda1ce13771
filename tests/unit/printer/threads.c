// A large file is printed on several threads, with the text that one would give.
#include "fixture.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

// Nothing in them has an alias. The last op is a global, whose value can be any attribute.
static mica_op *plain_functions(mica_context *context) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (int i = 0; i < 40; i++)
    mica_buffer_printf(text, "func.func @f%d() attributes {x.bulk = \"%*s\"} { return }\n", i, (100 << 10) + i, "");
  mica_buffer_printf(text, "llvm.mlir.global internal @last(0 : i8) : i8");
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

TEST_WITH_OPTION(threads_find_a_location_that_is_the_only_attribute_with_an_alias, MICA_OPTION_THREADS, 4) {
  mica_op *module = plain_functions(context);
  expect_text_of_one_thread(context, module);
  mica_op *last = mica_block_last_op(mica_region_first_block(mica_op_region(module, 0)));
  mica_op_set_attr(last, "value", mica_loc_as_attr(context, mica_op_loc(last)));
  ck_assert_ptr_nonnull(strstr(mica_op_text(module, NULL, mica_context_arena(context)).data, "@last(#loc)"));
  expect_text_of_one_thread(context, module);
}

TEST_WITH_OPTION(threads_define_no_alias_for_what_only_the_context_holds, MICA_OPTION_THREADS, 4) {
  ck_assert_ptr_nonnull(mica_attr_from_text(context, MICA_STR("affine_map<(d0) -> (d0 + 1)>")));
  expect_text_of_one_thread(context, plain_functions(context));
}

// Each location is defined after the IR, and the numbers in them run against the order of the text.
TEST_WITH_OPTION(threads_number_what_is_distinct_in_a_long_run_of_aliases, MICA_OPTION_THREADS, 4) {
  enum { OPS = 12000 };
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(text, "func.func @f() {\n");
  for (int i = OPS; i > 0; i--)
    mica_buffer_printf(text, "%%%d = arith.constant 0 : i8 loc(fused<[distinct[%d]<>]>[\"a\":%d:1])\n", i, i / 1000, i);
  mica_buffer_printf(text, "return\n}");
  expect_text_of_one_thread(context,
                            parse(context, mica_arena_copy(mica_context_arena(context), mica_buffer_text(text)).data));
}

TEST_WITH_OPTION(a_write_that_fails_on_any_thread_fails_the_call, MICA_OPTION_THREADS, 4) {
  const mica_op *module = large_module(context);
  FILE *full = fopen("/dev/full", "w");
  ck_assert(!mica_op_print(module, NULL, mica_write_file, full));
  ck_assert_int_eq(errno, ENOSPC);
  fclose(full);
}
