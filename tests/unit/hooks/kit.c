#include "kit.h"

#include <stdio.h>

static bool add_parts(mica_dialect *dialect) {
  return mica_dialect_extend(dialect, &index_ops) && mica_dialect_extend(dialect, &affine_ops) &&
         mica_dialect_extend(dialect, &body_ops) && mica_dialect_extend(dialect, &name_ops) &&
         mica_dialect_extend(dialect, &result_ops);
}

static const mica_dialect_def kit = {MICA_DIALECT("k", "Hard syntax."), .depends = "arith", .initialize = add_parts};

static const char *in_function(mica_context *context, const char *ops) {
  if (!mica_dialect_check(mica_dialect_register(context, &kit)))
    ck_abort_msg("%s", take_diagnostics(context));
  const size_t size = strlen(ops) + 200;
  char *text = MICA_NEW(mica_context_arena(context), char, size);
  snprintf(text, size,
           "func.func @f(%%arg0: tensor<8x16xf32>, %%arg1: memref<?x?xf32>, %%arg2: index, %%arg3: index, "
           "%%arg4: index, %%arg5: i32) {\n%s\nreturn\n}",
           ops);
  return text;
}

mica_op *parse_body(mica_context *context, const char *ops) {
  return parse(context, in_function(context, ops));
}

void expect_text(mica_context *context, const char *ops, const char *printed, const char *generic) {
  const mica_op *module = parse_body(context, ops);
  ck_assert_contains(text_of(module), printed);
  const mica_print_options options = {MICA_PRINT_OPTIONS, .generic = true, .local_scope = true};
  const char *whole = mica_op_text(module, &options, mica_context_arena(context)).data;
  ck_assert_contains(whole, generic);
  ck_assert_str_eq(text_of(parse(context, whole)), text_of(module));
}

void expect_refusal(mica_context *context, const char *ops, const char *reason) {
  mica_op *module = mica_parse_text(context, mica_str_from(in_function(context, ops)), "test.mlir");
  ck_assert_msg(!module || !mica_op_verify(module), "this is accepted: %s", ops);
  expect_error(context, reason);
}

void expect_mistake(const mica_op_def *op, const char *reason) {
  mica_session *session = mica_session_create("test");
  mica_context *context = mica_context_create(session);
  const mica_dialect_def dialect = {MICA_DIALECT("m", "Mistaken."), .ops = (const mica_op_def[]){*op, {0}}};
  ck_assert(!mica_dialect_check(mica_dialect_register(context, &dialect)));
  expect_error(context, reason);
  mica_context_destroy(context);
  mica_session_destroy(session);
}
