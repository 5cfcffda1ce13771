// `mica_llvm_write`: lowers a copy of the module, if it needs that, and writes the result.
//
// A program may have registered only the dialects that it uses, or a plugin may have taken a name that the lowering
// needs. The copy is then made, through text, in a context of its own.
#include "writer.h"

#include <mica/dialects.h>
#include <mica/llvm.h>
#include <mica/parse.h>
#include <mica/pass.h>
#include <mica/print.h>

#define LOWERING "lower-to-llvm"

static bool lower_and_write(mica_op *module, mica_write_fn write, void *user_data) {
  if (mica_op_run_passes(module, LOWERING "{convention=plain}"))
    return write_module(module, write, user_data);
  if (!mica_context_is_halted(mica_op_context(module)))
    mica_diagnostic_emit(MICA_DIAGNOSTIC(mica_op_context(module), MICA_NOTE, MICA_LOC_UNKNOWN,
                                         "only what can be lowered to `llvm` has a form in LLVM IR"));
  return false;
}

static bool is_built_in(const mica_context *context, const char *name) {
  const mica_dialect *dialect = mica_dialect_find(context, name);
  return dialect && mica_dialect_part(dialect, 0)->gives_way;
}

static bool holds_only_llvm(const mica_op *module) {
  const mica_dialect *llvm = mica_dialect_find(mica_op_context(module), "llvm");
  for (const mica_op *op = module; (op = mica_op_walk_next(op, module, true));)
    if (mica_op_kind_dialect(mica_op_kind_of(op)) != llvm)
      return false;
  return true;
}

static bool can_lower_in(mica_context *context) {
  const mica_pass_def *lowering = mica_pass_find(context, LOWERING);
  return lowering && lowering->gives_way && is_built_in(context, "llvm");
}

// Reports a diagnostic of another context again in `context`.
static void relay(const mica_diagnostic *diagnostic, void *context) {
  mica_buffer *message = mica_buffer_create(mica_context_scratch(context));
  mica_diagnostic_print(diagnostic, MICA_STYLE_MESSAGE, mica_write_buffer, message);
  mica_span span = {0};
  if (mica_loc_find_span(mica_diagnostic_context(diagnostic), mica_diagnostic_loc(diagnostic), &span))
    span.file = mica_attr_string(context, mica_attr_string_value(span.file));
  mica_diagnostic_emit(MICA_DIAGNOSTIC(context, mica_diagnostic_severity(diagnostic),
                                       span.file ? mica_loc_span(&span) : MICA_LOC_UNKNOWN, "{}",
                                       mica_buffer_text(message)));
}

static bool write_elsewhere(const mica_op *module, mica_write_fn write, void *user_data) {
  mica_context *home = mica_op_context(module);
  mica_session *session = mica_session_create("llvm");
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
  mica_session_set_option(session, MICA_OPTION_THREADS, 1);
  mica_session_set_option(session, MICA_OPTION_MEMORY_LIMIT, mica_context_option(home, MICA_OPTION_MEMORY_LIMIT));
  mica_session_set_handler(session, relay, home);
  mica_context *context = mica_context_create(session);
  mica_arena *arena = mica_arena_create(home);
  const mica_str text =
      mica_op_text(module, &(mica_print_options){MICA_PRINT_OPTIONS, .generic = true, .locations = true}, arena);
  mica_op *copy = mica_dialect_register_all(context) ? mica_parse_text(context, text, "<module>") : NULL;
  const bool is_written = copy && mica_op_verify(copy) && lower_and_write(copy, write, user_data);
  mica_arena_destroy(arena);
  mica_context_destroy(context);
  mica_session_destroy(session);
  return is_written;
}

bool mica_llvm_write(const mica_op *module, mica_write_fn write, void *user_data) {
  if (module && !write)
    return MICA_ERROR_AT(mica_op_context(module), MICA_LOC_UNKNOWN, "mica_llvm_write was given a null 'write'");
  if (!mica_op_is(module, "builtin.module"))
    return MICA_OP_ERROR(module, "is not a module, so it cannot be written as LLVM IR");
  if (!can_lower_in(mica_op_context(module)))
    return write_elsewhere(module, write, user_data);
  if (holds_only_llvm(module))
    return write_module(module, write, user_data);
  mica_op *copy = mica_op_clone(module, NULL);
  const bool is_written = lower_and_write(copy, write, user_data);
  mica_op_erase(copy);
  return is_written;
}
