// Functions are bufferized at the same time, which must not show.
#include "fixture.h"

#include <mica/container.h>
#include <mica/pass.h>

enum { FUNCTION_COUNT = 64 };

// Each function writes to a constant of its own, and the later half hand that to one of the earlier.
static const char *write_functions(mica_context *context) {
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_append(text, MICA_STR("!T = tensor<2xi32>\n"));
  for (int i = 0; i < FUNCTION_COUNT; i++) {
    mica_buffer_printf(text,
                       "func.func @f%d(%%t: !T, %%i: index) -> !T { %%k = arith.constant dense<[%d, 0]> : !T\n"
                       "%%e = tensor.extract %%t[%%i] : !T %%u = tensor.insert %%e into %%k[%%i] : !T\n",
                       i, i + 1);
    if (i < FUNCTION_COUNT / 2)
      mica_buffer_append(text, MICA_STR("return %u : !T }\n"));
    else
      mica_buffer_printf(text, "%%r = call @f%d(%%u, %%i) : (!T, index) -> !T return %%r : !T }\n",
                         FUNCTION_COUNT - 1 - i);
  }
  return mica_buffer_text(text).data;
}

TEST_IN_CONTEXT(globals_have_the_same_names_and_order_on_any_number_of_threads) {
  const char *source = write_functions(context), *texts[2];
  for (size_t i = 0; i < 2; i++) {
    mica_session_set_option(mica_context_session(context), MICA_OPTION_THREADS, i ? 8 : 1);
    mica_op *module = parse(context, source);
    ck_assert(mica_op_run_passes(module, "one-shot-bufferize{bufferize-function-boundaries}"));
    texts[i] = text_of(module);
  }
  ck_assert(strcmp(texts[0], texts[1]) == 0);
  ck_assert_ptr_null(strstr(texts[0], "tensor<"));
  ck_assert_contains(texts[0], "@__constant_2xi32 : memref<2xi32> = dense<[1, 0]>");
  ck_assert_contains(texts[0], "@__constant_2xi32_62 : memref<2xi32> = dense<[64, 0]>");
  ck_assert_contains(texts[0], "memref.alloc() {alignment = 64 : i64}");
}
