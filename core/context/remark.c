// Remarks on optimization, which open as MLIR's do: `[Missed] Category:inline | Function=main | `.
#include <mica/remark.h>

#include "context/context.h"
#include "context/missing.h"
#include "ir/misuse.h"

#include <mica/attribute.h>
#include <mica/symbol.h>

void mica_session_set_remark_filter(mica_session *session, mica_remark_filter_fn filter, void *user_data) {
  session->remark_filter = filter;
  session->remark_filter_data = user_data;
}

static const char *category_of(mica_context *context) {
  const char *pass = mica_context_activity(context, MICA_ACTIVITY_PASS);
  return pass ? pass : "";
}

bool mica_remark_is_wanted(mica_context *context, mica_remark_kind kind) {
  const mica_session *session = context->session;
  return session->remark_filter && kind <= MICA_REMARK_ANALYSIS &&
         session->remark_filter(kind, category_of(context), session->remark_filter_data);
}

mica_diagnostic *mica_remark_create(const mica_op *op, mica_remark_kind kind, const char *format,
                                    const mica_part *arguments, size_t count) {
  static const char *const kinds[] = {"Passed", "Missed", "Failure", "Analysis"};
  if (!USABLE(op) || !GIVEN(op_context(op), format) || !GIVEN_ARRAY(op_context(op), arguments, count) ||
      !mica_remark_is_wanted(op_context(op), kind))
    return NULL;
  mica_context *context = op_context(op);
  const mica_op *function = op;
  while (function && !op_has(function, MICA_TRAIT_FUNCTION))
    function = op_parent(function);
  mica_diagnostic *remark = MICA_DIAGNOSTIC(context, MICA_REMARK, op->loc, "[{}] ", kinds[kind]);
  if (*category_of(context))
    MICA_APPEND(remark, "Category:{} | ", category_of(context));
  if (function)
    MICA_APPEND(remark, "Function={} | ", mica_attr_string_value(mica_symbol_name(function)));
  MICA_APPEND(remark, "'{}' ", op->kind->name);
  mica_diagnostic_append(remark, format, arguments, count);
  return remark;
}
