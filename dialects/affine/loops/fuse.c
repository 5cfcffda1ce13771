// Fusing two loops. The new one covers the turns of both, with those of the second delayed, and a body that has fewer
// turns than that is guarded by an `affine.if`. No turn is repeated or left out, so only the order has to be checked.
#include "fuse.h"

#include <mica/analysis.h>

// Bounds

static bool find_gap(const input_list *inputs, const mica_attr *first, const mica_attr *second, int64_t *gap) {
  if (mica_attr_child_count(first) != mica_attr_child_count(second))
    return false;
  for (size_t i = 0; i < mica_attr_child_count(first); i++) {
    int64_t difference;
    if (!loop_find_constant(inputs, expression_minus(mica_attr_child(second, i), mica_attr_child(first, i)),
                            &difference) ||
        (i && difference != *gap))
      return false;
    *gap = difference;
  }
  return *gap >= -GAP_LIMIT && *gap <= GAP_LIMIT;
}

bool fusion_align(fusion *plan) {
  input_list inputs = affine_new_inputs(mica_op_context(plan->first));
  const loop_bounds first = loop_read_bounds(&inputs, plan->first), second = loop_read_bounds(&inputs, plan->second);
  if (!find_gap(&inputs, first.lower, second.lower, &plan->gaps[LOWER_BOUND]) ||
      !find_gap(&inputs, first.upper, second.upper, &plan->gaps[UPPER_BOUND]))
    return REFUSE(plan->second, FUSED, "their bounds are not a constant apart");
  return (first.step == second.step && (plan->gaps[LOWER_BOUND] + plan->delay) % first.step == 0) ||
         REFUSE(plan->second, FUSED, "their counters are not in step");
}

// Order

const mica_dependence *fusion_find_obstacle(const fusion *plan) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(plan->first));
  const mica_dependence *worst = mica_dependence_against_fusion(scratch, plan->first, plan->second, 1);
  if (!worst || worst->distances[0].min == INT64_MIN)
    return worst;
  for (const mica_dependence *each = mica_dependences_between(scratch, plan->first, plan->second, 1); each;
       each = each->next)
    worst = each->distances[0].min < worst->distances[0].min ? each : worst;
  return worst;
}

static bool uses_results(const mica_op *user, const mica_op *source) {
  for (const mica_op *op = user; op && mica_op_is_used(source); op = mica_op_walk_next(op, user, true))
    for (size_t i = 0; i < mica_op_operand_count(op); i++)
      if (mica_value_op(mica_op_operand(op, i)) == source)
        return true;
  return false;
}

// Most ops between two loops touch no memory, which spares the analysis.
static const mica_dependence *find_tie(const mica_op *earlier, const mica_op *later) {
  const uint32_t touches = MICA_EFFECT_ANY & ~(uint32_t)MICA_EFFECT_ALLOCATE;
  if (!(mica_op_effects(earlier) & touches && mica_op_effects(later) & touches) && !uses_results(later, earlier))
    return NULL;
  return mica_dependences_between(mica_context_scratch(mica_op_context(earlier)), earlier, later, 0);
}

static const mica_dependence *against_moving_down(const fusion *plan) {
  const mica_dependence *tie = NULL;
  for (const mica_op *op = mica_op_next(plan->first); op != plan->second && !tie; op = mica_op_next(op))
    tie = find_tie(plan->first, op);
  return tie;
}

static bool can_move_up(const fusion *plan) {
  for (const mica_op *op = mica_op_next(plan->first); op != plan->second; op = mica_op_next(op))
    if (mica_op_may_never_finish(op) || find_tie(op, plan->second))
      return false;
  return true;
}

bool fusion_is_legal(fusion *plan, const mica_dependence *obstacle) {
  if (obstacle && obstacle->distances[0].min < -plan->delay)
    return loop_refuse_for(plan->second, FUSED, obstacle);
  if (mica_op_may_never_finish(plan->first))
    return REFUSE(plan->second, FUSED, "that one may never finish");
  const mica_dependence *tie = against_moving_down(plan);
  plan->moves_up = tie != NULL;
  return !tie || can_move_up(plan) || loop_refuse_for(plan->second, FUSED " across the ops between", tie);
}

// Building

// One of the two loops, as part of the new one.
typedef struct part {
  mica_op *loop;
  int64_t delay;
  int64_t margins[2]; // By how much it starts after the new loop, and ends before it.
  size_t first_result;
} part;

static int64_t at_least_zero(int64_t number) {
  return number > 0 ? number : 0;
}

// The bound of a loop, moved by a constant.
static applied_map moved_bound(const mica_op *loop, size_t slot, int64_t offset) {
  applied_map bound = affine_get_map(loop, slot);
  const size_t count = mica_attr_child_count(bound.map);
  const mica_attr **results = MICA_SCRATCH(mica_op_context(loop), const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    results[i] = expression_plus(mica_attr_child(bound.map, i), offset);
  bound.map = affine_with_results(bound.map, results, count);
  return bound;
}

// Leaves the builder in the empty body.
static mica_op *build_loop(mica_builder *builder, const part *first, const mica_op *second) {
  const applied_map lower = moved_bound(first->loop, LOWER_BOUND, -first->margins[LOWER_BOUND]);
  const applied_map upper = moved_bound(first->loop, UPPER_BOUND, first->margins[UPPER_BOUND]);
  const size_t own = mica_op_result_count(first->loop), count = own + mica_op_result_count(second);
  mica_value **values = MICA_SCRATCH(mica_op_context(second), mica_value *, count + 1);
  values[0] = loop_counter(second);
  mica_op_copy_field(first->loop, "initial", values + 1, own);
  mica_op_copy_field(second, "initial", values + 1 + own, count - own);
  const mica_type **types = mica_value_types(values, count + 1);
  mica_op *loop = MICA_BUILD(builder, NULL, .like = first->loop, .result_types = types + 1, .result_count = count,
                             MICA_NAMED_ATTRS({"lowerBoundMap", lower.map}, {"upperBoundMap", upper.map}),
                             MICA_FIELDS({"initial", values + 1, count}));
  mica_builder_add_block(builder, mica_op_region(loop, 0), types, count + 1);
  return loop;
}

// The expressions that are not negative in those turns of the new loop in which a part runs.
static mica_list *find_condition(input_list *inputs, const mica_op *loop, const part *self) {
  const mica_attr *counter = affine_input_leaf(inputs, loop_counter(loop), false);
  const loop_bounds bounds = loop_read_bounds(inputs, loop);
  mica_list *sides = mica_list_create(mica_context_scratch(inputs->context));
  for (size_t i = 0; self->margins[LOWER_BOUND] && i < mica_attr_child_count(bounds.lower); i++)
    mica_list_push(sides, expression_plus(expression_minus(counter, mica_attr_child(bounds.lower, i)),
                                          -self->margins[LOWER_BOUND]));
  for (size_t i = 0; self->margins[UPPER_BOUND] && i < mica_attr_child_count(bounds.upper); i++)
    mica_list_push(sides, expression_plus(expression_minus(mica_attr_child(bounds.upper, i), counter),
                                          -self->margins[UPPER_BOUND] - 1));
  return sides;
}

static void build_yield(mica_builder *builder, mica_value *const *values, size_t count) {
  MICA_BUILD(builder, "affine.yield", .operands = values, .operand_count = count);
}

// Leaves the builder in the empty then region. In the other turns the carried values stay as they are.
static mica_op *build_guard(mica_builder *builder, const mica_op *loop, const part *self) {
  input_list inputs = affine_new_inputs(mica_op_context(loop));
  const size_t count = mica_op_result_count(self->loop);
  mica_value *const *carried = mica_block_arguments(mica_op_entry(loop, 0)) + 1 + self->first_result;
  mica_op *guard =
      loop_build_if(builder, &inputs, find_condition(&inputs, loop, self), mica_value_types(carried, count), count);
  if (count) {
    mica_builder_add_block(builder, mica_op_region(guard, IF_ELSE), NULL, 0);
    build_yield(builder, carried, count);
  }
  mica_builder_add_block(builder, mica_op_region(guard, IF_THEN), NULL, 0);
  return guard;
}

// Moves a body to the end of the new loop's, and sets its share of the values that that yields.
static void move_body(mica_builder *builder, mica_op *loop, const part *self, mica_value **yielded) {
  mica_block *body = mica_op_entry(loop, 0);
  mica_builder_set_point(builder, body, NULL);
  mica_builder_set_loc(builder, mica_op_loc(self->loop));
  const mica_op *guard =
      self->margins[LOWER_BOUND] || self->margins[UPPER_BOUND] ? build_guard(builder, loop, self) : NULL;
  const size_t count = mica_op_result_count(self->loop);
  mica_value **arguments = mica_block_arguments(body) + self->first_result;
  arguments[0] = loop_build_offset(builder, loop_counter(loop), -self->delay);
  mica_op *yield = loop_yield(self->loop);
  mica_block_merge(mica_op_entry(self->loop, 0), mica_builder_block(builder), NULL, arguments, count + 1);
  for (size_t i = 0; i < count; i++)
    yielded[self->first_result + i] = guard ? mica_op_result(guard, i) : mica_op_operand(yield, i);
  if (!guard)
    mica_op_erase(yield);
}

mica_op *fusion_apply(const fusion *plan) {
  mica_diagnostic *remark = MICA_REMARK_CREATE(plan->second, MICA_REMARK_PASSED, "is " FUSED);
  if (plan->delay)
    MICA_APPEND(remark, ", and delayed by {}", plan->delay);
  MICA_ADD_NOTE(remark, mica_op_loc(plan->first), "that is here");
  mica_diagnostic_emit(remark);
  const int64_t lower = plan->gaps[LOWER_BOUND] + plan->delay, upper = plan->gaps[UPPER_BOUND] + plan->delay;
  const part parts[] = {
      {plan->first, 0, {at_least_zero(-lower), at_least_zero(upper)}, 0},
      {plan->second, plan->delay, {at_least_zero(lower), at_least_zero(-upper)}, mica_op_result_count(plan->first)},
  };
  mica_builder *builder = mica_builder_before(plan->moves_up ? plan->first : plan->second);
  mica_builder_set_loc(builder, mica_op_loc(plan->first));
  mica_op *loop = build_loop(builder, &parts[0], plan->second);
  mica_value **yielded = mica_op_results(loop);
  for (const part *each = parts; each < parts + MICA_COUNT(parts); each++) {
    move_body(builder, loop, each, yielded);
    mica_op_replace(each->loop, mica_op_results(loop) + each->first_result, mica_op_result_count(each->loop));
  }
  mica_builder_set_point(builder, mica_op_entry(loop, 0), NULL);
  build_yield(builder, yielded, mica_op_result_count(loop));
  return loop;
}

mica_op *mica_affine_loop_fuse(mica_op *first, mica_op *second, int64_t delay) {
  if (!loop_expect(first, 1, __func__) || !loop_expect(second, 1, __func__))
    return NULL;
  if (mica_op_block(first) != mica_op_block(second) || first == second || !mica_op_is_before(first, second))
    return MICA_OP_ERROR(second, "was given to {}, which needs it after the first loop in one block", __func__), NULL;
  if (delay < 0 || delay > GAP_LIMIT)
    return MICA_OP_ERROR(second, "was given to {}, which needs a delay from 0 to {} and not {}", __func__, GAP_LIMIT,
                         delay),
           NULL;
  fusion plan = {.first = first, .second = second, .delay = delay};
  return fusion_align(&plan) && fusion_is_legal(&plan, fusion_find_obstacle(&plan)) ? fusion_apply(&plan) : NULL;
}
