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

TEST_WITH_OPTION(threads_print_what_one_does, MICA_OPTION_THREADS, 4) {
  const mica_op *module = large_module(context);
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

TEST_WITH_OPTION(a_write_that_fails_on_any_thread_fails_the_call, MICA_OPTION_THREADS, 4) {
  const mica_op *module = large_module(context);
  FILE *full = fopen("/dev/full", "w");
  ck_assert(!mica_op_print(module, NULL, mica_write_file, full));
  ck_assert_int_eq(errno, ENOSPC);
  fclose(full);
}
