// Normalizing: each counter of a loop counts turns, and the body computes the old one from it.
#include "loops.h"

static bool is_normal(const mica_op *loop, size_t counter) {
  const mica_range lower = affine_counter_bound(loop, LOWER_BOUND, counter);
  const mica_attr *first = mica_attr_child(affine_map_at(loop, LOWER_BOUND), lower.start);
  return affine_counter_step(loop, counter) == 1 && lower.count == 1 &&
         mica_affine_kind_of(first) == MICA_AFFINE_CONSTANT && !mica_affine_value(first);
}

static bool are_all_normal(const mica_op *loop) {
  for (size_t i = 0; i < affine_counter_count(loop); i++)
    if (!is_normal(loop, i))
      return false;
  return true;
}

static bool can_normalize(const mica_op *loop) {
  if (!loop_has_modest_steps(loop))
    return REFUSE(loop, "normalized", "a step is too large");
  return mica_attr_child_count(affine_map_at(loop, LOWER_BOUND)) == affine_counter_count(loop) ||
         REFUSE(loop, "normalized", "it has several lower bounds, so its counter is no affine function of the turn");
}

static void set_unit_steps(mica_op *loop) {
  mica_context *context = mica_op_context(loop);
  const size_t count = affine_counter_count(loop);
  const mica_attr **ones = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    ones[i] = mica_attr_int(mica_type_int(context, 64), 1);
  if (mica_op_is(loop, "affine.for"))
    loop_set_step(loop, 1);
  else
    mica_op_set_attr(loop, "steps", mica_attr_array(context, ones, count));
}

// Gives the users of a counter an expression of it instead.
static void replace_counter(mica_builder *builder, mica_value *counter, const input_list *inputs,
                            const mica_attr *old) {
  mica_list *uses = mica_list_create(mica_context_scratch(inputs->context));
  MICA_EACH_USE (use, counter)
    mica_list_push(uses, use);
  if (!mica_list_count(uses))
    return;
  const applied_map applied = loop_make_map(inputs, &old, 1, TAKES_ALL);
  mica_value *value = MICA_BUILD_OR_FOLD(builder, "affine.apply", MICA_NAMED_ATTRS({"map", applied.map}),
                                         MICA_FIELDS({"inputs", applied.inputs, applied.count}));
  for (size_t i = 0; i < mica_list_count(uses); i++)
    mica_use_set(mica_list_at(uses, i), value);
}

static void normalize(mica_op *loop) {
  MICA_REMARK_AT(loop, MICA_REMARK_PASSED, "is normalized");
  input_list inputs = affine_new_inputs(mica_op_context(loop));
  mica_block *body = mica_op_entry(loop, 0);
  const loop_bounds bounds = loop_read_bounds(&inputs, loop);
  const size_t count = affine_counter_count(loop), limits = mica_attr_child_count(bounds.upper);
  const mica_attr **zeros = MICA_SCRATCH(inputs.context, const mica_attr *, 2 * count + limits);
  const mica_attr **old = zeros + count, **turns = old + count;
  for (size_t i = 0; i < count; i++) {
    const mica_attr *lower = mica_attr_child(bounds.lower, i);
    const mica_attr *turn = affine_input_leaf(&inputs, mica_block_argument(body, i), false);
    const int64_t step = affine_counter_step(loop, i);
    const mica_range upper = affine_counter_bound(loop, UPPER_BOUND, i);
    for (size_t j = upper.start; j < upper.start + upper.count; j++)
      turns[j] = expression_by(MICA_AFFINE_CEIL_DIV, expression_minus(mica_attr_child(bounds.upper, j), lower), step);
    zeros[i] = mica_affine_leaf(inputs.context, MICA_AFFINE_CONSTANT, 0);
    old[i] = mica_affine_binary(MICA_AFFINE_ADD, expression_by(MICA_AFFINE_MUL, turn, step), lower);
  }
  const applied_map lower = loop_make_map(&inputs, zeros, count, TAKES_ALL);
  const applied_map upper = loop_make_map(&inputs, turns, limits, affine_slot_at(loop, UPPER_BOUND)->choice);
  affine_set_map(loop, LOWER_BOUND, &lower);
  affine_set_map(loop, UPPER_BOUND, &upper);
  set_unit_steps(loop);
  mica_builder *builder = mica_builder_before(mica_block_first_op(body));
  mica_builder_set_loc(builder, mica_op_loc(loop));
  for (size_t i = 0; i < count; i++)
    replace_counter(builder, mica_block_argument(body, i), &inputs, old[i]);
}

bool mica_affine_loop_normalize(mica_op *loop) {
  if (!(mica_op_is(loop, "affine.parallel") || loop_expect(loop, 1, __func__)) || !can_normalize(loop))
    return false;
  if (!are_all_normal(loop))
    normalize(loop);
  return true;
}

// The pass

static void visit(mica_op *loop, mica_pass *pass) {
  mica_context *context = mica_op_context(loop);
  uint64_t turns;
  const bool promotes = mica_pass_option_int(pass, "promote-single-iter") && mica_op_is(loop, "affine.for") &&
                        loop_count_turns(loop, &turns) && turns == 1 && loop_can_unroll_fully(loop);
  if ((!promotes && (are_all_normal(loop) || !can_normalize(loop))) || !mica_rewrite_begin(loop, "normalize-loop"))
    return;
  (promotes ? loop_unroll_fully : normalize)(loop);
  loop_end_rewrite(context, pass, promotes ? "loops promoted" : "loops normalized");
}

bool loop_run_normalizing(mica_op *root, mica_pass *pass) {
  return loop_visit(root, LOOPS_OF_BOTH_KINDS, visit, pass);
}
