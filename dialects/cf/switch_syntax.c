// The syntax of `cf.switch`:
//
//     cf.switch %flag : i32, [
//       default: ^other,
//       7: ^seven(%x : f32)
//     ]
#include "ops.h"

#include <mica/parse.h>
#include <mica/print.h>

// `: ^block(%values : types)`. A case with no values is still a group of operands.
static bool parse_target(mica_parser *parser, const char *successors, const char *operands) {
  if (!mica_parse_token(parser, ":") || !mica_parse_successor(parser, successors))
    return false;
  const bool has_parentheses = mica_parser_accept(parser, "(");
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type **types = NULL;
  size_t count = 0, type_count = 0;
  if (!mica_parse_operands(parser, operands, &count) ||
      (has_parentheses && count && !(mica_parse_token(parser, ":") && mica_parse_types(parser, &types, &type_count))))
    return false;
  if (count != type_count)
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "expected {} types, one for each value, but found {}", count,
                         type_count);
  mica_parser_add_types(parser, operands, types, count);
  return !has_parentheses || mica_parse_token(parser, ")");
}

const mica_attr *cf_case_values(const mica_type *element, const mica_list *numbers) {
  const size_t count = mica_list_count(numbers), size = (mica_type_width(element) + 7U) / 8;
  char *data = MICA_SCRATCH(mica_type_context(element), char, (count * size));
  mica_number number = {0};
  for (size_t i = 0; i < count; i++)
    if (mica_attr_get_number(mica_list_at(numbers, i), &number))
      mica_number_store(&number, data + i * size);
  mica_number_clear(&number);
  return mica_attr_dense(mica_type_vector(element, &(int64_t){(int64_t)count}, 1, NULL),
                         (mica_str){data, count * size});
}

static bool parse_cases(mica_parser *parser, const mica_type *flag) {
  mica_context *context = mica_parser_context(parser);
  mica_list *values = mica_list_create(mica_context_scratch(context));
  while (mica_parser_accept(parser, ",")) {
    if (mica_parser_peek(parser, ":") || mica_parser_peek(parser, "\""))
      return MICA_ERROR_AT(context, mica_parser_loc(parser), "a case must start with an integer");
    const mica_attr *value = mica_parse_number(parser, flag);
    if (!value || !parse_target(parser, "case_dests", "case_arguments"))
      return false;
    mica_list_push(values, value);
  }
  if (mica_list_count(values))
    mica_parser_set_attr(parser, "case_values", cf_case_values(flag, values));
  return true;
}

bool cf_switch_parse(mica_parser *parser) {
  if (!mica_parse_operand(parser, "flag") || !mica_parse_token(parser, ":"))
    return false;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type *flag = mica_parse_type(parser);
  if (!mica_type_is_a(flag, "integer"))
    return flag && MICA_ERROR_AT(mica_parser_context(parser), loc, "expected an integer type, not {}", flag);
  mica_parser_add_types(parser, "flag", &flag, 1);
  if (!mica_parse_token(parser, ",") || !mica_parse_token(parser, "["))
    return false;
  if (!mica_parser_accept(parser, "default"))
    return MICA_ERROR_AT(mica_parser_context(parser), mica_parser_loc(parser), "the first case must be 'default'");
  return parse_target(parser, "default_dest", "default_arguments") && parse_cases(parser, flag) &&
         mica_parse_token(parser, "]") && mica_parse_attr_dict(parser, false);
}

static void print_target(mica_printer *printer, cf_target target) {
  mica_print_text(printer, ": ");
  mica_print_successor(printer, target.block);
  if (!target.count)
    return;
  mica_print_text(printer, "(");
  mica_print_values(printer, target.values, target.count);
  mica_print_text(printer, " : ");
  mica_print_value_types(printer, target.values, target.count);
  mica_print_text(printer, ")");
}

static bool write_to_printer(mica_str text, void *printer) {
  mica_print_str(printer, text);
  return true;
}

void cf_switch_print(mica_printer *printer, const mica_op *op) {
  const mica_attr *values = mica_op_attr(op, "case_values");
  const mica_type *flag = mica_value_type(mica_op_operand(op, 0));
  mica_print_text(printer, " ");
  mica_print_value(printer, mica_op_operand(op, 0));
  mica_print_text(printer, " : ");
  mica_print_type(printer, flag);
  mica_print_text(printer, ", [");
  mica_print_newline(printer, 1);
  mica_print_text(printer, "default");
  print_target(printer, cf_target_of(op, 0));
  mica_number value = {0};
  for (size_t i = 0; mica_elements_get_number(values, i, &value); i++) {
    mica_print_text(printer, ",");
    mica_print_newline(printer, 1);
    mica_int_print(&value, mica_type_signedness(flag) == MICA_SIGNED ? MICA_AS_SIGNED : MICA_AS_UNSIGNED,
                   write_to_printer, printer);
    print_target(printer, cf_target_of(op, i + 1));
  }
  mica_number_clear(&value);
  if (values)
    mica_print_newline(printer, 0);
  mica_print_text(printer, "]");
  mica_print_attr_dict(printer, op, (const char *const[]){"case_values", "case_operand_segments", NULL}, false);
}
