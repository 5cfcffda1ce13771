// Ops that count or compute along a vector: `vector.vscale`, `vector.step` and `vector.fma`.
#include "evaluate.h"

#include <mica/range.h>

static bool evaluate_vscale(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op, (void)machine, (void)operands;
  mica_datum_set_index(results, 1);
  return true;
}

static bool evaluate_step(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)operands;
  const mica_type *type = mica_op_field_type(op, "result");
  if (!vector_datum_create(&results[0], machine, type))
    return false;
  for (int64_t i = 0; i < mica_type_shape(type)[0]; i++) {
    mica_datum index;
    mica_datum_set_index(&index, i);
    vector_datum_set(&results[0], type, (uint64_t)i, index);
  }
  return true;
}

static void infer_step_range(const mica_op *op, const mica_int_range *operands, mica_int_range *results) {
  (void)operands;
  const mica_type *type = mica_op_field_type(op, "result");
  if (!vector_scalable_count(type))
    mica_int_range_bound_unsigned(&results[0], 0, (uint64_t)mica_type_shape(type)[0] - 1);
}

static mica_outcome compute_fma(const mica_op *op, const mica_number *operands, mica_number *results) {
  (void)op;
  mica_float_fma(&results[0], &operands[0], &operands[1], &operands[2], MICA_ROUND_NEAREST_EVEN);
  return MICA_COMPUTED;
}

static const mica_evaluation_interface vscale_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_vscale};
static const mica_evaluation_interface step_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_step};
static const mica_int_range_interface step_range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_step_range};

static const mica_op_def ops[] = {
    {MICA_OP("vector.vscale", "The number by which the target multiplies each scalable size."),
     .description = "In the interpreter it is 1.", .results = "result: index",
     .traits = "pure, arith.scale, result_names(vscale)", .format = "attr-dict",
     .interfaces = MICA_INTERFACES(&vscale_evaluation)},
    {MICA_OP("vector.step", "The indices of a vector's elements: 0, 1, 2 and so on."),
     .results = "result: vector<index> & rank(1)", .traits = "pure", .format = "attr-dict `:` type($result)",
     .interfaces = MICA_INTERFACES(&step_evaluation, &step_range)},
    {MICA_OP("vector.fma", "`lhs * rhs + acc` for each element, rounded once."), .operands = "lhs: V, rhs: V, acc: V",
     .results = "result: V", .where = "V: vector<float>", .traits = "pure, elementwise",
     .format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)", .compute = compute_fma},
    {0},
};

const mica_dialect_def vector_lane_part = {MICA_DIALECT_PART, .ops = ops};
