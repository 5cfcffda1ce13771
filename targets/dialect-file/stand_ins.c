// A file must load before its hooks are written. So a predicate admits all, an op that cannot be read is generic, and
// such a type or attribute is kept as text.
#include "stand_ins.h"

#include <mica/parse.h>
#include <mica/print.h>

#include <string.h>

static bool always_holds(const mica_attr *attr, void *user_data) {
  (void)attr, (void)user_data;
  return true;
}

static bool uses_missing_directive(const mica_dialect_def *def, const char *format, bool is_for_op) {
  for (const char *use = format; use && (use = strstr(use, "custom<"));) {
    use += strlen("custom<");
    use += strspn(use, " \t\n");
    const mica_str name = {use, strcspn(use, "> \t\n")};
    for (const mica_directive_def *known = def->directives; known->size; known++)
      if ((is_for_op ? !known->parse : !known->parse_parameters) && mica_str_is(name, known->name))
        return true;
  }
  return false;
}

static bool lacks_awaited_hook(const entry *table, const mica_op_def *op) {
  return entry_member(table, "awaits") && !op->relate && !op->infer_results;
}

static void use_function_syntax(const outline *file, mica_op_def *op) {
  mica_buffer *traits = mica_buffer_create(file->arena);
  mica_buffer_printf(traits, "function, %s", op->traits ? op->traits : "");
  op->traits = mica_buffer_text(traits).data;
  op->parse = mica_parse_function;
  op->print = mica_print_function;
}

static void settle_op(const outline *file, const mica_dialect_def *def, const entry *table, mica_op_def *op) {
  if (!op->parse && entry_member(table, "syntax"))
    use_function_syntax(file, op);
  if (op->parse || lacks_awaited_hook(table, op) || uses_missing_directive(def, op->format, true))
    op->format = NULL;
}

// Opaque types and attributes. The user data of each is its name.

static const mica_attr *parse_opaque_attr(mica_parser *parser) {
  const char *name = mica_parser_user_data(parser);
  const mica_attr *text = mica_parse_opaque(parser);
  return text ? mica_attr_get(mica_parser_context(parser), name, &text, 1) : NULL;
}

static const mica_attr *parse_opaque_type(mica_parser *parser) {
  const char *name = mica_parser_user_data(parser);
  const mica_attr *text = mica_parse_opaque(parser);
  return text ? mica_type_as_attr(mica_type_get(mica_parser_context(parser), name, &text, 1)) : NULL;
}

static void print_opaque(mica_printer *printer, const mica_attr *attr) {
  mica_print_str(printer, mica_attr_string_value(mica_attr_child(attr, 0)));
}

// Hooks that count on the real parameters are left out with those.
static void settle_attr(const mica_dialect_def *def, const entry *table, mica_attr_def *attr, bool is_type) {
  if (attr->parse)
    attr->format = NULL;
  else if (entry_member(table, "syntax") || uses_missing_directive(def, attr->format, false))
    *attr = (mica_attr_def){MICA_ATTR(attr->name, attr->summary),
                            .description = attr->description,
                            .parameters = "text: string",
                            .node = attr->node,
                            .parse = is_type ? parse_opaque_type : parse_opaque_attr,
                            .print = print_opaque,
                            .user_data = (void *)attr->name};
}

void do_without_hooks(const outline *file, const mica_dialect_def *def) {
  mica_op_def *op = (mica_op_def *)def->ops;
  mica_attr_def *type = (mica_attr_def *)def->types, *attr = (mica_attr_def *)def->attrs;
  for (const entry *table = file->entries->items; table < file->entries->items + file->entries->count; table++)
    if (entry_is(table, "op"))
      settle_op(file, def, table, op++);
    else if (entry_is(table, "type"))
      settle_attr(def, table, type++, true);
    else if (entry_is(table, "attr"))
      settle_attr(def, table, attr++, false);
  for (mica_predicate_def *predicate = (mica_predicate_def *)def->predicates; predicate->size; predicate++)
    predicate->holds = predicate->holds ? predicate->holds : always_holds;
}
