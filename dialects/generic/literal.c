// Literals of a type that is not known yet. One keeps its text, so that each instance rounds it once, to its own type.
#include "parts.h"

static mica_str text_of(const mica_op *literal) {
  return mica_attr_string_value(mica_op_attr(literal, "value"));
}

static const mica_type *type_of(const mica_op *literal) {
  return mica_value_type(mica_op_result(literal, 0));
}

static bool is_whole(mica_str text) {
  mica_number number = {0};
  return !(mica_int_parse(&number, 64, text) & MICA_FLAG_INVALID);
}

// Decimal text suits every float format, and hexadecimal none.
static bool is_decimal(mica_str text) {
  mica_number number = {0};
  return !(mica_float_parse(&number, MICA_FLOAT_F64, text) & MICA_FLAG_INVALID);
}

static bool verify_literal(const mica_op *op) {
  if (!is_decimal(text_of(op)) && !is_whole(text_of(op)))
    return MICA_OP_ERROR(op, "has the value '{}', which is no number", text_of(op));
  if (!is_whole(text_of(op)) && !mica_type_is_a(type_of(op), "float"))
    return MICA_OP_ERROR(op, "has the fraction {}, so its type must be a float, not {}", text_of(op), type_of(op));
  return is_decimal(text_of(op)) || mica_type_is_a(type_of(op), "fixed") ||
         MICA_OP_ERROR(op, "is hexadecimal, so its type must be an integer, not {}", type_of(op));
}

// The flags that together mean that an integer does not fit. A signless one may be read either way.
static mica_flags overflow_flags(const mica_type *type) {
  const mica_signedness signedness = mica_type_signedness(type);
  return (signedness != MICA_UNSIGNED ? MICA_FLAG_SIGNED_OVERFLOW : 0) |
         (signedness != MICA_SIGNED ? MICA_FLAG_UNSIGNED_OVERFLOW : 0);
}

// NULL after a diagnostic if the number is outside its type's range.
static const mica_attr *value_of(const mica_op *literal) {
  const mica_type *type = type_of(literal);
  const mica_float_format format = mica_type_float_format(type);
  mica_number number = {0};
  const mica_flags flags = format ? mica_float_parse(&number, format, text_of(literal))
                                  : mica_int_parse(&number, mica_type_width(type), text_of(literal));
  const bool fits = format ? !(flags & (MICA_FLAG_OVERFLOW | MICA_FLAG_INVALID))
                           : (flags & overflow_flags(type)) != overflow_flags(type);
  const mica_attr *value = fits ? mica_attr_number(type, &number) : NULL;
  mica_number_clear(&number);
  if (!value)
    MICA_OP_ERROR(literal, "has the value {}, which does not fit {}", text_of(literal), type);
  return value;
}

static bool verify_range(const mica_op *op) {
  return value_of(op) != NULL;
}

bool generic_lower_literal(mica_op *literal) {
  const mica_attr *value = value_of(literal);
  mica_value *constant = mica_builder_constant(mica_builder_before(literal), NULL, value, type_of(literal));
  if (!constant)
    return value && MICA_OP_ERROR(literal, "has type {}, of which no dialect can make a constant", type_of(literal));
  mica_op_replace(literal, &constant, 1);
  return true;
}

static bool parse_number(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_str text = mica_parser_accept_number(parser);
  if (!text.size)
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "expected a number");
  mica_parser_set_attr(parser, fields[0], mica_attr_string(mica_parser_context(parser), text));
  return true;
}

static void print_number(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  mica_print_str(printer, mica_attr_string_value(mica_op_attr(op, fields[0])));
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Number"), .parse = parse_number, .print = print_number},
    {0},
};

static const mica_op_def ops[] = {
    {
        MICA_OP("generic.literal", "A number of a type that may be a variable."),
        .description = "It becomes a constant in each instance, and must fit the type that it has there.",
        .results = "result: number",
        .attributes = "value: string",
        .traits = "pure",
        .format = "custom<Number>($value) attr-dict `:` type($result)",
        .verify = verify_literal,
        .verify_late = verify_range,
    },
    {0},
};

const mica_dialect_def generic_literal_part = {MICA_DIALECT_PART, .ops = ops, .directives = directives};
