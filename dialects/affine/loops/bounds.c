// Reading and writing the bounds of loops. New bounds are written as plain expressions, and left to the dialect's
// simplifier, which drops the results that can never be the least or greatest.
#include "loops.h"

loop_bounds loop_read_bounds(input_list *inputs, const mica_op *loop) {
  const applied_map lower = affine_get_map(loop, LOWER_BOUND), upper = affine_get_map(loop, UPPER_BOUND);
  loop_bounds bounds = {.lower = affine_restate(inputs, &lower, false), .step = affine_counter_step(loop, 0)};
  bounds.upper = affine_restate(inputs, &upper, false);
  return bounds;
}

const mica_attr *loop_turns_to(const loop_bounds *bounds, size_t upper) {
  const mica_attr *span = expression_minus(mica_attr_child(bounds->upper, upper), mica_attr_child(bounds->lower, 0));
  return expression_by(MICA_AFFINE_CEIL_DIV, span, bounds->step);
}

applied_map loop_make_map(const input_list *inputs, const mica_attr *const *results, size_t count,
                          affine_choice choice) {
  return affine_simplify_applied(affine_apply_results(inputs, results, count), choice);
}

bool loop_find_constant(const input_list *inputs, const mica_attr *expression, int64_t *constant) {
  const mica_attr *simplest = mica_attr_child(loop_make_map(inputs, &expression, 1, TAKES_ALL).map, 0);
  *constant = mica_affine_value(simplest);
  return mica_affine_kind_of(simplest) == MICA_AFFINE_CONSTANT;
}

bool loop_has_modest_steps(const mica_op *loop) {
  for (size_t i = 0; i < affine_counter_count(loop); i++)
    if (affine_counter_step(loop, i) > INT32_MAX)
      return false;
  return true;
}

bool loop_count_turns(const mica_op *loop, uint64_t *turns) {
  input_list inputs = affine_new_inputs(mica_op_context(loop));
  const loop_bounds bounds = loop_read_bounds(&inputs, loop);
  *turns = UINT64_MAX;
  if (mica_attr_child_count(bounds.lower) > 1 || !loop_has_modest_steps(loop))
    return false;
  for (size_t i = 0; i < mica_attr_child_count(bounds.upper); i++) {
    int64_t count;
    if (!loop_find_constant(&inputs, loop_turns_to(&bounds, i), &count))
      return false;
    *turns = count < 0 ? 0 : (uint64_t)count < *turns ? (uint64_t)count : *turns;
  }
  return true;
}

bool loop_turns_divide_by(const mica_op *loop, int64_t divisor) {
  input_list inputs = affine_new_inputs(mica_op_context(loop));
  const loop_bounds bounds = loop_read_bounds(&inputs, loop);
  int64_t rest = mica_attr_child_count(bounds.lower) > 1;
  for (size_t i = 0; !rest && i < mica_attr_child_count(bounds.upper); i++)
    if (!loop_find_constant(&inputs, expression_by(MICA_AFFINE_MOD, loop_turns_to(&bounds, i), divisor), &rest))
      return false;
  return !rest || divisor == 1;
}

// A step must fit an index of any width.
bool loop_can_scale_step(const mica_op *loop, int64_t factor) {
  return factor <= INT32_MAX / affine_counter_step(loop, 0);
}

void loop_set_step(mica_op *loop, int64_t step) {
  mica_op_set_attr(loop, "step", mica_attr_int(mica_type_index(mica_op_context(loop)), step));
}

mica_value *loop_counter(const mica_op *loop) {
  return mica_block_argument(mica_op_entry(loop, 0), 0);
}

mica_op *loop_yield(const mica_op *loop) {
  return mica_block_last_op(mica_op_entry(loop, 0));
}

bool loop_is_bounded_by(const mica_op *loop, const mica_value *value) {
  for (size_t i = 0; i + mica_op_result_count(loop) < mica_op_operand_count(loop); i++)
    if (mica_op_operand(loop, i) == value)
      return true;
  return false;
}

mica_value *loop_build_offset(mica_builder *builder, mica_value *value, int64_t offset) {
  mica_context *context = mica_builder_context(builder);
  const mica_attr *sum = expression_plus(mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 0), offset);
  return !offset ? value
                 : MICA_BUILD_OR_FOLD(builder, "affine.apply", MICA_OPERANDS(value),
                                      MICA_NAMED_ATTRS({"map", mica_attr_affine_map(context, 1, 0, &sum, 1)}));
}

mica_op *loop_build_if(mica_builder *builder, const input_list *inputs, mica_list *sides, const mica_type *const *types,
                       size_t result_count) {
  const size_t count = mica_list_count(sides);
  applied_map set = affine_apply_results(inputs, mica_list_items(sides), count);
  set.map = affine_with_constraints(set.map, mica_list_items(sides), MICA_SCRATCH(inputs->context, bool, count), count);
  set = affine_simplify_applied(set, TAKES_ALL);
  return MICA_BUILD(builder, "affine.if", MICA_NAMED_ATTRS({"condition", set.map}),
                    MICA_FIELDS({"inputs", set.inputs, set.count}), .result_types = types,
                    .result_count = result_count);
}

mica_op *mica_affine_loop_inner(const mica_op *loop) {
  mica_op *first = mica_op_is(loop, "affine.for") ? mica_block_first_op(mica_op_entry(loop, 0)) : NULL;
  return mica_op_is(first, "affine.for") && mica_op_next(first) == loop_yield(loop) ? first : NULL;
}

bool loop_expect(const mica_op *loop, int64_t number, const char *call) {
  if (!mica_op_context(loop))
    return false;
  if (!mica_op_is(loop, "affine.for") || !mica_op_block(loop))
    return MICA_OP_ERROR(loop, "was given to {}, which needs an 'affine.for' in a block", call);
  return number > 0 || MICA_OP_ERROR(loop, "was given to {}, which needs a positive number and not {}", call, number);
}

bool loop_refuse_for(const mica_op *loop, const char *done, const mica_dependence *dependence) {
  return mica_diagnostic_emit(mica_dependence_explain(
      dependence, MICA_REMARK_CREATE(loop, MICA_REMARK_MISSED, "is not {}, because of ", done)));
}
