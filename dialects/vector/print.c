// `vector.print`. Its output is that of MLIR's lowered code, so that a program prints the same either way.
#include "parts.h"

#include <langinfo.h>
#include <stdio.h>
#include <string.h>

enum { NO_PUNCTUATION, NEWLINE, COMMA, OPEN, CLOSE };

static const char *const marks[] = {
    [NO_PUNCTUATION] = "", [NEWLINE] = "\n", [COMMA] = ", ", [OPEN] = "( ", [CLOSE] = " )"};

static int64_t punctuation(const mica_op *op) {
  return mica_attr_int_value(mica_op_attr(op, "punctuation"));
}

static bool verify_print(const mica_op *op) {
  return !mica_op_attr(op, "stringLiteral") || (!mica_op_operand_count(op) && punctuation(op) == NEWLINE) ||
         MICA_OP_ERROR(op, "prints a string, so it can have neither a value nor punctuation");
}

static bool is_printed_unsigned(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_INDEX || mica_type_signedness(type) == MICA_UNSIGNED ||
         mica_type_width(type) == 1;
}

// As by `%g`, with a point whatever the host's locale has.
static void spell_float(mica_buffer *text, double value) {
  char digits[32];
  snprintf(digits, sizeof digits, "%g", value);
  const char *radix = nl_langinfo(RADIXCHAR), *point = strstr(digits, radix);
  if (point)
    mica_buffer_printf(text, "%.*s.%s", (int)(point - digits), digits, point + strlen(radix));
  else
    mica_buffer_append(text, mica_str_from(digits));
}

// Returns false for poison.
static bool spell_scalar(mica_buffer *text, const mica_datum *scalar, const mica_op *op) {
  const mica_type *type = mica_type_scalar(mica_op_field_type(op, "source"));
  if (scalar->kind != MICA_DATUM_NUMBER)
    return false;
  const mica_number *number = &scalar->as.number;
  if (number->format != MICA_FLOAT_NONE)
    spell_float(text, mica_float_get(number));
  else
    mica_int_print(number, is_printed_unsigned(type) ? MICA_AS_UNSIGNED : MICA_AS_SIGNED, mica_write_buffer, text);
  return true;
}

static void repeat_mark(mica_buffer *text, int64_t mark, size_t times) {
  while (times--)
    mica_buffer_append(text, mica_str_from(marks[mark]));
}

// How many dimensions, from the last, have their first element at a row-major position.
static size_t count_starting(const mica_array *vector, uint64_t position) {
  size_t count = 0;
  for (size_t i = mica_array_rank(vector); i-- && position % (uint64_t)mica_array_shape(vector)[i] == 0; count++)
    position /= (uint64_t)mica_array_shape(vector)[i];
  return count;
}

// A vector with no dimensions is written as one with a single element.
static bool spell_vector(mica_buffer *text, const mica_array *vector, const mica_op *op) {
  const size_t depth = mica_array_rank(vector) ? mica_array_rank(vector) : 1;
  repeat_mark(text, OPEN, depth);
  for (uint64_t i = 0; i < mica_array_count(vector); i++) {
    if (i) {
      repeat_mark(text, CLOSE, count_starting(vector, i));
      repeat_mark(text, COMMA, 1);
      repeat_mark(text, OPEN, count_starting(vector, i));
    }
    mica_datum element;
    if (!mica_array_get(vector, i, &element) || !spell_scalar(text, &element, op))
      return false;
  }
  repeat_mark(text, CLOSE, depth);
  return true;
}

static bool print_value(const mica_op *op, mica_machine *machine, const mica_datum *source) {
  mica_buffer *text = mica_buffer_create(mica_context_scratch(mica_op_context(op)));
  const bool is_spelled =
      source->kind == MICA_DATUM_ARRAY ? spell_vector(text, source->as.array, op) : spell_scalar(text, source, op);
  return is_spelled ? mica_machine_write(machine, mica_buffer_text(text))
                    : MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "prints poison");
}

// A string ends at its first zero byte, and no line break follows it.
static bool evaluate_print(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  const mica_attr *string = mica_op_attr(op, "stringLiteral");
  if (string)
    return mica_machine_write(machine, mica_str_from(mica_attr_string_value(string).data));
  return (!mica_op_operand_count(op) || print_value(op, machine, operands)) &&
         mica_machine_write(machine, mica_str_from(marks[punctuation(op)]));
}

static const mica_evaluation_interface print_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_print};

static const mica_op_def ops[] = {
    {MICA_OP("vector.print", "Prints a value and then punctuation, or else a string."),
     .description = "A vector is printed as `( 1, 2 )` and a float as by `%g`. An `index` and an `i1` count as "
                    "unsigned. Printing poison is undefined.",
     .operands = "source?: vector | number",
     .attributes = "punctuation: vector.punctuation = newline, stringLiteral?: string", .traits = "writes",
     .format = "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
     .verify = verify_print, .interfaces = MICA_INTERFACES(&print_evaluation)},
    {0},
};

static const mica_enum_def enums[] = {
    {MICA_ENUM("vector.punctuation", "What `vector.print` writes last."),
     .cases = "no_punctuation, newline, comma, open, close"},
    {0},
};

const mica_dialect_def vector_print_part = {MICA_DIALECT_PART, .ops = ops, .enums = enums};
