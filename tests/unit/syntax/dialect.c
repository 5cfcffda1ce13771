#include "dialect.h"

mica_dialect *define(mica_context *context, const mica_dialect_def *part) {
  static const mica_dialect_def def = {MICA_DIALECT("s", "Syntax.")};
  mica_dialect *dialect = mica_dialect_register(context, &def);
  ck_assert_msg(mica_dialect_extend(dialect, part), "%s", take_diagnostics(context));
  return dialect;
}

const mica_attr *attr_of(mica_context *context, const char *text) {
  const mica_attr *attr = mica_attr_from_text(context, mica_str_from(text));
  ck_assert_msg(attr != NULL, "%s: %s", text, take_diagnostics(context));
  return attr;
}

const mica_type *type_of(mica_context *context, const char *text) {
  return mica_attr_as_type(attr_of(context, text));
}

const char *spelling_of(const void *attr_or_type) {
  ck_assert_ptr_nonnull(attr_or_type);
  return mica_attr_text(attr_or_type, mica_context_arena(mica_attr_context(attr_or_type))).data;
}

const char *reprinted(mica_context *context, const char *op, bool is_generic) {
  const mica_op *last = mica_block_last_op(mica_op_entry(parse(context, op), 0));
  const mica_print_options options = {MICA_PRINT_OPTIONS, .generic = is_generic, .local_scope = true};
  return mica_op_text(last, &options, mica_context_arena(context)).data;
}
