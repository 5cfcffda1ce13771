// IRDL's own syntax: bodies that may be left out, and lists of named constraints.
#include "syntax.h"

#include <mica/core.h>
#include <mica/parse.h>
#include <mica/print.h>

#define VARIADICITIES "irdl.variadicity_array"

static const char *const variadicity_words[] = {[SINGLE] = "single", [OPTIONAL] = "optional", [VARIADIC] = "variadic"};

variadicity irdl_variadicity(const mica_op *list, size_t index) {
  return (variadicity)mica_attr_int_value(
      mica_attr_child(mica_attr_child(mica_op_attr(list, "variadicity"), 0), index));
}

// Adds the variadicity that is next, or else SINGLE, and says whether one was.
static bool accept_variadicity(mica_parser *parser, mica_list *list) {
  size_t found = 0;
  while (found < MICA_COUNT(variadicity_words) && !mica_parser_accept(parser, variadicity_words[found]))
    found++;
  const mica_type *byte = mica_type_int(mica_parser_context(parser), 8);
  mica_list_push(list, mica_attr_int(byte, (int64_t)(found % MICA_COUNT(variadicity_words))));
  return found < MICA_COUNT(variadicity_words);
}

static const mica_attr *array_of(mica_context *context, mica_list *list) {
  return mica_attr_array(context, mica_list_items(list), mica_list_count(list));
}

static const mica_attr *variadicities_of(mica_context *context, mica_list *list) {
  const mica_attr *values = array_of(context, list);
  return mica_attr_get(context, VARIADICITIES, &values, 1);
}

static const mica_attr *parse_variadicities(mica_parser *parser) {
  mica_context *context = mica_parser_context(parser);
  mica_list *list = mica_list_create(mica_context_scratch(context));
  if (!mica_parse_token(parser, "["))
    return NULL;
  while (mica_list_count(list) ? mica_parser_accept(parser, ",") : !mica_parser_peek(parser, "]"))
    if (!accept_variadicity(parser, list))
      return MICA_ERROR_AT(context, mica_parser_loc(parser), "expected 'single', 'optional' or 'variadic'"), NULL;
  return mica_parse_token(parser, "]") ? variadicities_of(context, list) : NULL;
}

static void print_variadicities(mica_printer *printer, const mica_attr *attr) {
  const mica_attr *values = mica_attr_child(attr, 0);
  mica_print_text(printer, "[");
  for (size_t i = 0; i < mica_attr_child_count(values); i++) {
    mica_print_text(printer, i ? ",  " : " ");
    mica_print_text(printer, variadicity_words[mica_attr_int_value(mica_attr_child(values, i))]);
  }
  mica_print_text(printer, "]");
}

static bool is_variadicity(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return (uint64_t)mica_attr_int_value(attr) < MICA_COUNT(variadicity_words);
}

// `{...}`, or nothing for an empty block.

static bool parse_body(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  return !mica_parser_peek(parser, "{") || mica_parse_region(parser, fields[0]);
}

static void print_body(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  if (mica_block_first_op(mica_op_entry(op, 0)))
    mica_print_region(printer, mica_op_region(op, 0), MICA_REGION_WHOLE);
}

// `(name: %0, other: optional %1)`. The fields are the values, their names and, if they may vary, their variadicities.

static bool parse_named_values(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  mica_context *context = mica_parser_context(parser);
  mica_list *names = mica_list_create(mica_context_scratch(context));
  mica_list *variadicities = mica_list_create(mica_context_scratch(context));
  if (!mica_parse_token(parser, "("))
    return false;
  while (mica_list_count(names) ? mica_parser_accept(parser, ",") : !mica_parser_peek(parser, ")")) {
    const mica_str name = mica_parser_accept_keyword(parser);
    if (!name.size)
      return MICA_ERROR_AT(context, mica_parser_loc(parser), "expected a name, as in (name: %constraint)");
    mica_list_push(names, mica_attr_string(context, name));
    if (!mica_parse_token(parser, ":"))
      return false;
    if (fields[2])
      accept_variadicity(parser, variadicities);
    if (!mica_parse_operand(parser, fields[0]))
      return false;
  }
  mica_parser_set_attr(parser, fields[1], array_of(context, names));
  if (fields[2])
    mica_parser_set_attr(parser, fields[2], variadicities_of(context, variadicities));
  return mica_parse_token(parser, ")");
}

static void print_named_values(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  mica_print_text(printer, "(");
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    mica_print_text(printer, i ? ", " : "");
    mica_print_str(printer, mica_attr_string_value(mica_attr_child(mica_op_attr(op, fields[1]), i)));
    mica_print_text(printer, ": ");
    if (irdl_variadicity(op, i) != SINGLE) {
      mica_print_text(printer, variadicity_words[irdl_variadicity(op, i)]);
      mica_print_text(printer, " ");
    }
    mica_print_value(printer, mica_op_operand(op, i));
  }
  mica_print_text(printer, ")");
}

// `{"name" = %0}`, or nothing.

static bool parse_attributes(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  mica_context *context = mica_parser_context(parser);
  mica_list *names = mica_list_create(mica_context_scratch(context));
  const bool has_any = mica_parser_accept(parser, "{");
  while (mica_list_count(names) ? mica_parser_accept(parser, ",") : has_any) {
    const mica_attr *name = mica_parse_string(parser);
    if (!name || !mica_parse_token(parser, "=") || !mica_parse_operand(parser, fields[0]))
      return false;
    mica_list_push(names, name);
  }
  mica_parser_set_attr(parser, fields[1], array_of(context, names));
  return !has_any || mica_parse_token(parser, "}");
}

static void print_attributes(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    mica_print_text(printer, i ? ", " : "{");
    mica_print_attr(printer, mica_attr_child(mica_op_attr(op, fields[1]), i));
    mica_print_text(printer, " = ");
    mica_print_value(printer, mica_op_operand(op, i));
  }
  mica_print_text(printer, mica_op_operand_count(op) ? "}" : "");
}

static const mica_attr_def attrs[] = {
    {MICA_ATTR(VARIADICITIES, "Says of each operand or result whether it is single, optional or variadic."),
     .parameters = "values: array<i8 & @variadicity>", .parse = parse_variadicities, .print = print_variadicities},
    {0},
};

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("variadicity", "0, 1 or 2"), .holds = is_variadicity},
    {0},
};

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Body"), .parse = parse_body, .print = print_body},
    {MICA_DIRECTIVE("NamedValues"), .parse = parse_named_values, .print = print_named_values},
    {MICA_DIRECTIVE("Attributes"), .parse = parse_attributes, .print = print_attributes},
    {0},
};

const mica_dialect_def irdl_syntax_part = {MICA_DIALECT_PART, .attrs = attrs, .predicates = predicates,
                                           .directives = directives};
