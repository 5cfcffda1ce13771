#include "fixture.h"

#include <mica/dialects.h>

#include <stdio.h>
#include <stdlib.h>

void fixture_run(void (*body)(mica_context *context), mica_option option, uint64_t value) {
  mica_session *session = mica_session_create("test");
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
  mica_session_set_option(session, option, value);
  mica_context *context = mica_context_create(session);
  ck_assert(mica_dialect_register_all(context));
  body(context);
  ck_assert_str_eq(take_diagnostics(context), "");
  mica_context_destroy(context);
  mica_session_destroy(session);
}

mica_op *parse_unverified(mica_context *context, const char *text) {
  mica_op *module = mica_parse_text(context, mica_str_from(text), "test.mlir");
  if (!module)
    ck_abort_msg("%.3000s", take_diagnostics(context));
  return module;
}

mica_op *parse(mica_context *context, const char *text) {
  mica_op *module = parse_unverified(context, text);
  if (!mica_op_verify(module))
    ck_abort_msg("%.3000s", take_diagnostics(context));
  return module;
}

const mica_type *parse_type(mica_context *context, const char *text) {
  const mica_type *type = mica_type_from_text(context, mica_str_from(text));
  if (!type)
    ck_abort_msg("%.3000s", take_diagnostics(context));
  return type;
}

const mica_attr *parse_attr(mica_context *context, const char *text) {
  const mica_attr *attr = mica_attr_from_text(context, mica_str_from(text));
  if (!attr)
    ck_abort_msg("%.3000s", take_diagnostics(context));
  return attr;
}

mica_op *find(mica_op *root, const char *name) {
  mica_op *op = root;
  while (op && !mica_op_is(op, name))
    op = mica_op_walk_next(op, root, true);
  ck_assert_msg(op != NULL, "there is no '%s'", name);
  return op;
}

const char *text_of(const mica_op *op) {
  return mica_op_text(op, NULL, mica_context_arena(mica_op_context(op))).data;
}

const char *take_diagnostics(mica_context *context) {
  mica_session *session = mica_context_session(context);
  char *text = NULL;
  size_t size = 0;
  FILE *file = open_memstream(&text, &size);
  for (const mica_diagnostic *kept = mica_session_first_diagnostic(session); kept; kept = mica_diagnostic_next(kept))
    mica_diagnostic_print(kept, MICA_STYLE_PLAIN, mica_write_file, file);
  fclose(file);
  mica_session_clear_diagnostics(session);
  const mica_str copy = mica_arena_copy(mica_context_arena(context), (mica_str){text, size});
  free(text);
  return copy.data;
}
