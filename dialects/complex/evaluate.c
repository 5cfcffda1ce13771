// Running the ops. A complex datum is an array of its two parts, and a result is poison if any part of an operand is.
#include "ops.h"

enum { MOST_OPERANDS = 2 };

static bool is_complex(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_COMPLEX;
}

static const mica_type *part_type(const mica_type *type) {
  return is_complex(type) ? mica_type_element(type) : type;
}

// Lists the numbers in the operands, which the machine still owns. False if any is poison.
static bool list_parts(const mica_op *op, const mica_datum *operands, mica_number *numbers) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const bool has_parts = operands[i].kind == MICA_DATUM_ARRAY;
    for (size_t index = 0; index < (has_parts ? PARTS : 1); index++) {
      mica_datum part = operands[i];
      if ((has_parts && !mica_array_get(operands[i].as.array, index, &part)) || part.kind != MICA_DATUM_NUMBER)
        return false;
      *numbers++ = part.as.number;
    }
  }
  return true;
}

// Makes a result of its parts, and clears those.
static bool give(mica_machine *machine, const mica_type *type, mica_number *parts, mica_datum *result) {
  mica_array *array =
      is_complex(type) ? mica_array_create(machine, part_type(type), &(int64_t){PARTS}, 1, MICA_STORAGE_VALUE) : NULL;
  for (size_t index = 0; index < (array ? PARTS : 1); index++) {
    mica_datum_set_number(result, machine, &parts[index]);
    if (array)
      mica_array_set(array, index, result);
  }
  if (array)
    mica_datum_set_array(result, array);
  mica_number_clear(&parts[REAL]);
  mica_number_clear(&parts[IMAGINARY]);
  return array || !is_complex(type);
}

typedef void (*part_fn)(const mica_op *op, const mica_number *in, mica_number *out);

static bool run(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *result,
                part_fn compute) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0)), *part = part_type(type);
  mica_number in[MOST_OPERANDS * PARTS], out[PARTS] = {0};
  *result = (mica_datum){0};
  if (!list_parts(op, operands, in))
    return true;
  for (size_t index = 0; index < (is_complex(type) ? PARTS : 1); index++)
    mica_number_set_words(&out[index], mica_type_width(part), mica_type_float_format(part), NULL, 0);
  compute(op, in, out);
  return give(machine, type, out, result);
}

static void apply_formula(const mica_op *op, const mica_number *in, mica_number *out) {
  ((const complex_formula *)mica_op_user_data(op))->compute(in, out);
}

static bool evaluate_formula(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  return run(op, machine, operands, results, apply_formula);
}

static void read_constant(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)in;
  for (size_t index = 0; index < PARTS; index++)
    mica_attr_get_number(mica_attr_child(mica_op_attr(op, "value"), index), &out[index]);
}

static bool evaluate_constant(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                              mica_datum *results) {
  return run(op, machine, operands, results, read_constant);
}

// Casting bits

// Shifts `whole` up by the width of a part, whose bits then fill the gap.
static void push_bits(mica_number *whole, const mica_number *part) {
  mica_number bits = {0};
  mica_int_set(&bits, whole->width, part->width);
  mica_int_shl(whole, whole, &bits);
  mica_number_bitcast(&bits, part, MICA_FLOAT_NONE);
  mica_int_resize(&bits, &bits, whole->width, MICA_AS_UNSIGNED);
  mica_int_or(whole, whole, &bits);
  mica_number_clear(&bits);
}

static void pop_bits(mica_number *whole, mica_number *part) {
  mica_number bits = {0};
  mica_int_resize(&bits, whole, part->width, MICA_AS_UNSIGNED);
  mica_number_bitcast(part, &bits, part->format);
  mica_int_set(&bits, whole->width, part->width);
  mica_int_shr(whole, whole, &bits, MICA_AS_UNSIGNED);
  mica_number_clear(&bits);
}

// The real part has the low bits, as in memory.
static void cast_bits(const mica_op *op, const mica_number *in, mica_number *out) {
  const uint32_t inputs = is_complex(mica_value_type(mica_op_operand(op, 0))) ? PARTS : 1;
  const uint32_t outputs = is_complex(mica_value_type(mica_op_result(op, 0))) ? PARTS : 1;
  mica_number whole = {0};
  mica_int_set(&whole, inputs * in->width, 0);
  for (uint32_t index = inputs; index--;)
    push_bits(&whole, &in[index]);
  for (uint32_t index = 0; index < outputs; index++)
    pop_bits(&whole, &out[index]);
  mica_number_clear(&whole);
}

static bool evaluate_bitcast(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  if (mica_value_type(mica_op_operand(op, 0)) != mica_value_type(mica_op_result(op, 0)))
    return run(op, machine, operands, results, cast_bits);
  results[0] = operands[0];
  return true;
}

const mica_evaluation_interface complex_formula_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_formula};
const mica_evaluation_interface complex_constant_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                               .evaluate = evaluate_constant};
const mica_evaluation_interface complex_bitcast_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_bitcast};
