// A layer norm that Mica can tile, fuse, bufferize and run, because its table says what it is.
#include <mica/core.h>
#include <mica/parse.h>
#include <mica/run.h>
#include <mica/tiling.h>

#include <math.h>

// Where it writes. That makes the op on tensors and the op on buffers one op.
static const mica_destination_interface destination = {MICA_IMPLEMENT_DESTINATION, .inits = "output"};
static const mica_effects_interface effects = {MICA_IMPLEMENT_EFFECTS, .list = mica_destination_list_effects};

// How its loops index its operands, and that only the loop over the rows can be cut.
static const mica_attr *indexing_maps(const mica_op *op) {
  return mica_attr_from_text(mica_op_context(op), MICA_STR("[affine_map<(row, column) -> (row, column)>,"
                                                           " affine_map<(row, column) -> (column)>,"
                                                           " affine_map<(row, column) -> (row, column)>]"));
}

static bool can_cut(const mica_op *op, size_t loop) {
  (void)op;
  return loop == 0;
}

static const mica_tiling_interface tiling = {MICA_IMPLEMENT_TILING, .indexing_maps = indexing_maps, .can_cut = can_cut};

// What it computes, for the interpreter.

static double element_at(const mica_datum *array, uint64_t index) {
  mica_datum element = {0};
  mica_array_get(array->as.array, index, &element);
  return element.kind == MICA_DATUM_NUMBER ? mica_float_get(&element.as.number) : NAN;
}

static bool normalize_row(const mica_datum *operands, uint64_t start, uint64_t length, mica_array *output) {
  double mean = 0, variance = 0;
  for (uint64_t i = 0; i < length; i++)
    mean += element_at(&operands[0], start + i) / (double)length;
  for (uint64_t i = 0; i < length; i++)
    variance += pow(element_at(&operands[0], start + i) - mean, 2) / (double)length;
  mica_datum result = {.kind = MICA_DATUM_NUMBER};
  for (uint64_t i = 0; i < length; i++) {
    const double standard = (element_at(&operands[0], start + i) - mean) / sqrt(variance);
    mica_float_set(&result.as.number, MICA_FLOAT_F32, standard * element_at(&operands[1], i));
    if (!mica_array_set(output, start + i, &result))
      return false;
  }
  return true;
}

static bool evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (operands[i].kind != MICA_DATUM_ARRAY)
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has poison for an operand");
  const int64_t *shape = mica_array_shape(operands[0].as.array);
  mica_array *output = operands[2].as.array;
  if (mica_op_result_count(op)) {
    output =
        mica_array_create(machine, mica_type_float(mica_op_context(op), MICA_FLOAT_F32), shape, 2, MICA_STORAGE_VALUE);
    mica_datum_set_array(results, output);
  }
  for (int64_t row = 0; output && row < shape[0]; row++)
    if (!normalize_row(operands, (uint64_t)(row * shape[1]), (uint64_t)shape[1], output))
      return false;
  return output != NULL;
}

static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate};

static bool may_equal(int64_t a, int64_t b) {
  return a == b || a == MICA_DYNAMIC || b == MICA_DYNAMIC;
}

static bool verify(const mica_op *op) {
  const mica_type *const *types = mica_value_types(mica_op_operands(op), mica_op_operand_count(op));
  const bool has_ranks =
      mica_type_rank(types[0]) == 2 && mica_type_rank(types[1]) == 1 && mica_type_rank(types[2]) == 2;
  return (has_ranks && may_equal(mica_type_shape(types[0])[1], mica_type_shape(types[1])[0])) ||
         MICA_OP_ERROR(op, "needs a matrix, a weight for each of its columns, and a matrix to write");
}

static const mica_op_def ops[] = {
    {
        MICA_OP("norm.layer", "Gives each row a mean of zero and a variance of one, and then weighs the columns."),
        .operands = "input: shaped<f32>, weights: shaped<f32>, output: shaped<f32>",
        .results = "result?: tensor<f32>",
        .relations = "same_shape(input, output), same_type(output, result)",
        .format = "$input `,` $weights `into` $output attr-dict `:` functional-type(operands, results)",
        .interfaces = MICA_INTERFACES(&destination, &effects, &tiling, &evaluation),
        .verify = verify,
    },
    {0},
};

static const mica_dialect_def dialect = {
    MICA_DIALECT("norm", "Normalizations."),
    .ops = ops,
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("norm", load)
