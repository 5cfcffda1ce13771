// LLVM IR can be written from any context: one with few dialects, or one in which another dialect is called `llvm`.
#include "fixture.h"

#include <mica/arith.h>
#include <mica/dialects.h>
#include <mica/func.h>
#include <mica/llvm.h>

#include <string.h>

static const char *written(mica_context *context, const char *text) {
  mica_buffer *buffer = mica_buffer_create(mica_context_arena(context));
  const mica_op *module = mica_parse_text(context, mica_str_from(text), "few.mlir");
  return mica_llvm_write(module, mica_write_buffer, buffer) ? mica_buffer_text(buffer).data : NULL;
}

static void check_writing(mica_context *context) {
  static const mica_op_def ops[] = {{MICA_OP("llvm.mine", "Is not LLVM's.")}, {0}};
  static const mica_dialect_def namesake = {MICA_DIALECT("llvm", "Is not Mica's."), .ops = ops};
  static const char sum[] = "func.func @f(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }";
  ck_assert_ptr_nonnull(strstr(written(context, sum), "add i32"));
  ck_assert_ptr_nonnull(mica_dialect_register(context, &namesake));
  ck_assert_ptr_nonnull(strstr(written(context, sum), "add i32"));
  ck_assert_ptr_null(written(context, "func.func @f() {\n  \"llvm.mine\"() : () -> ()\n  return\n}"));
  mica_span span;
  const mica_diagnostic *error = mica_session_first_diagnostic(mica_context_session(context));
  ck_assert(mica_loc_find_span(context, mica_diagnostic_loc(error), &span));
  ck_assert_uint_eq(span.line, 2);
  mica_context_destroy(context);
}

TEST(a_context_with_two_dialects_can_write_llvm_ir) {
  mica_context *context = mica_context_create(NULL);
  ck_assert(mica_dialect_register(context, mica_arith_dialect()) &&
            mica_dialect_register(context, mica_func_dialect()));
  check_writing(context);
}

TEST(a_context_with_a_dialect_of_its_own_called_llvm_can_write_llvm_ir) {
  mica_context *context = mica_context_create(NULL);
  ck_assert(mica_dialect_register_all(context));
  check_writing(context);
}

TEST(a_dialect_that_takes_a_built_in_name_keeps_nothing_else_from_being_lowered) {
  static const mica_op_def ops[] = {{MICA_OP("vector.extract", "Is not Mica's.")}, {0}};
  static const mica_dialect_def vector = {MICA_DIALECT("vector", "Is not Mica's."), .ops = ops},
                                complex = {MICA_DIALECT("complex", "Is not Mica's.")};
  mica_context *context = mica_context_create(NULL);
  ck_assert(mica_dialect_register(context, &vector) && mica_dialect_register_all(context) &&
            mica_dialect_register(context, &complex));
  ck_assert_ptr_nonnull(strstr(written(context, "func.func @f() { return }"), "ret void"));
  ck_assert_ptr_null(written(context, "func.func @f() {\n  \"vector.extract\"() : () -> ()\n  return\n}"));
  ck_assert_ptr_nonnull(strstr(take_diagnostics(context), "'vector.extract' is not legal"));
  mica_context_destroy(context);
}
