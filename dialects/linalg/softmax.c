// `linalg.softmax`. It takes three passes over its input, so it is no structured op.
#include "ops.h"

#include <mica/tiling.h>

static bool verify(const mica_op *op) {
  const mica_type *input = mica_op_field_type(op, "inputs"), *output = mica_op_field_type(op, "outputs");
  const int64_t dimension = mica_attr_int_value(mica_op_attr(op, "dimension"));
  if (!mica_type_shapes_agree(input, output))
    return MICA_OP_ERROR(op, "reads {} and writes {}, whose shapes differ", input, output);
  if ((uint64_t)dimension >= mica_type_rank(input))
    return MICA_OP_ERROR(op, "works along dimension {}, which {} lacks", dimension, input);
  const size_t count = mica_op_result_count(op);
  return (count == is_tensor(output) && (!count || mica_op_field_type(op, "results") == output)) ||
         MICA_OP_ERROR(op, "must give its output's type if that is a tensor, and otherwise nothing");
}

// Evaluation

// The elements that are normalized together.
typedef struct line {
  const mica_array *input;
  mica_array *output;
  uint64_t first, step, count;
} line;

// Leaves `greatest` poison if an element is.
static bool find_greatest(const line *along, mica_datum *greatest) {
  mica_datum element;
  for (uint64_t i = 0; i < along->count; i++) {
    if (!mica_array_get(along->input, along->first + i * along->step, i ? &element : greatest))
      return false;
    if (i && element.kind != MICA_DATUM_NUMBER)
      greatest->kind = MICA_DATUM_POISON;
    if (i && greatest->kind == MICA_DATUM_NUMBER)
      mica_float_maxnum(&greatest->as.number, &greatest->as.number, &element.as.number);
  }
  return true;
}

// No float is so wide that its number needs the heap.
static bool normalize(const line *along) {
  mica_datum greatest = {0}, element;
  mica_number sum = {0};
  if (!find_greatest(along, &greatest))
    return false;
  const bool is_known = greatest.kind == MICA_DATUM_NUMBER;
  if (is_known)
    mica_float_set(&sum, greatest.as.number.format, 0);
  for (uint64_t i = 0, at = along->first; i < along->count; i++, at += along->step) {
    if (!mica_array_get(along->input, at, &element))
      return false;
    if (is_known && element.kind == MICA_DATUM_NUMBER) {
      mica_float_sub(&element.as.number, &element.as.number, &greatest.as.number, MICA_ROUND_NEAREST_EVEN);
      mica_float_apply(&element.as.number, MICA_MATH_EXP, &element.as.number, NULL);
      mica_float_add(&sum, &sum, &element.as.number, MICA_ROUND_NEAREST_EVEN);
    }
    if (!mica_array_set(along->output, at, is_known ? &element : &greatest))
      return false;
  }
  for (uint64_t i = 0, at = along->first; is_known && i < along->count; i++, at += along->step) {
    if (!mica_array_get(along->output, at, &element))
      return false;
    if (element.kind == MICA_DATUM_NUMBER)
      mica_float_div(&element.as.number, &element.as.number, &sum, MICA_ROUND_NEAREST_EVEN);
    if (!mica_array_set(along->output, at, &element))
      return false;
  }
  return true;
}

static bool normalize_all(const mica_array *input, mica_array *output, size_t dimension) {
  line along = {input, output, .step = 1, .count = (uint64_t)mica_array_shape(input)[dimension]};
  for (size_t i = dimension + 1; i < mica_array_rank(input); i++)
    along.step *= (uint64_t)mica_array_shape(input)[i];
  for (uint64_t block = 0; block < mica_array_count(input); block += along.step * along.count)
    for (along.first = block; along.first < block + along.step; along.first++)
      if (!normalize(&along))
        return false;
  return true;
}

static bool evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_type *element = mica_type_element(mica_op_field_type(op, "outputs"));
  if (!mica_type_is_a(element, "float"))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "cannot be run on {}", element);
  if (mica_op_result_count(op))
    *results = (mica_datum){0};
  if (operands[0].kind != MICA_DATUM_ARRAY || !has_shape(op, operands, 1))
    return !mica_op_effects(op) || MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has poison for an operand");
  const mica_array *input = operands[0].as.array;
  const int64_t *shape = running_shape(op, operands, 1);
  for (size_t i = 0; i < mica_array_rank(input); i++)
    if (mica_array_shape(input)[i] != shape[i])
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has the sizes {} and {} in dimension {}",
                               mica_array_shape(input)[i], shape[i], i);
  mica_array *output = mica_op_result_count(op)
                           ? mica_array_create(machine, element, shape, mica_array_rank(input), MICA_STORAGE_VALUE)
                           : operands[1].as.array;
  if (!output)
    return false;
  if (mica_op_result_count(op))
    mica_datum_set_array(results, output);
  return normalize_all(input, output, (size_t)mica_attr_int_value(mica_op_attr(op, "dimension")));
}

static const mica_destination_interface destination = {MICA_IMPLEMENT_DESTINATION, .inits = "outputs"};
static const mica_effects_interface effects = {MICA_IMPLEMENT_EFFECTS, .list = mica_destination_list_effects};
static const mica_escape_interface keeps_nothing = {MICA_IMPLEMENT_ESCAPE};
static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate};

static const mica_attr *indexing_maps(const mica_op *op) {
  mica_context *context = mica_op_context(op);
  const mica_attr *same = mica_affine_identity(context, mica_type_rank(mica_value_type(mica_op_operand(op, 0))));
  return mica_attr_array(context, (const mica_attr *[]){same, same}, 2);
}

static bool can_cut(const mica_op *op, size_t loop) {
  return (int64_t)loop != mica_attr_int_value(mica_op_attr(op, "dimension"));
}

static const mica_tiling_interface tiling = {MICA_IMPLEMENT_TILING, .indexing_maps = indexing_maps, .can_cut = can_cut};

static const mica_op_def ops[] = {
    {
        MICA_OP("linalg.softmax", "Raises e to each element, and divides by the sum of those along one dimension."),
        .description = "The greatest element along that dimension is subtracted first, so nothing overflows.",
        .operands = "inputs: shaped & @ranked, outputs: " RANKED,
        .results = "results*: " RANKED_TENSOR,
        .attributes = "dimension: i64",
        .relations = "same_element(inputs, outputs)",
        .format = "attr-dict `dimension` `(` $dimension `)` `ins` `(` $inputs `:` type($inputs) `)` "
                  "`outs` `(` $outputs `:` type($outputs) `)` (`->` type($results)^)?",
        .verify = verify,
        .infer_results = mica_linalg_infer_results,
        .interfaces = MICA_INTERFACES(&destination, &effects, &keeps_nothing, &evaluation, &tiling),
    },
    {0},
};

const mica_dialect_def linalg_softmax_part = {MICA_DIALECT_PART, .ops = ops};
