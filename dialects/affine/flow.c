// How control and values flow through loops and conditions, what their counters are, and which ops may be speculated.
// The passes know the dialect by nothing else.
#include "ops.h"

#include <mica/promote.h>

// Counters

size_t affine_counter_count(const mica_op *loop) {
  return mica_op_is(loop, "affine.for") ? 1 : mica_block_argument_count(mica_op_entry(loop, 0));
}

int64_t affine_counter_step(const mica_op *loop, size_t counter) {
  return mica_attr_int_value(mica_op_is(loop, "affine.for") ? mica_op_attr(loop, "step")
                                                            : mica_attr_child(mica_op_attr(loop, "steps"), counter));
}

mica_range affine_counter_bound(const mica_op *loop, size_t slot, size_t counter) {
  if (mica_op_is(loop, "affine.for"))
    return (mica_range){0, mica_attr_child_count(affine_map_at(loop, slot))};
  const mica_attr *groups = affine_bound_groups(loop, slot);
  mica_range results = {0};
  for (size_t i = 0; i <= counter; i++)
    results = (mica_range){results.start + results.count, (size_t)mica_elements_int(groups, i)};
  return results;
}

static mica_folded describe_bound(const mica_op *loop, size_t slot, size_t counter) {
  const mica_range results = affine_counter_bound(loop, slot, counter);
  const mica_attr *only = results.count == 1 ? mica_attr_child(affine_map_at(loop, slot), results.start) : NULL;
  if (mica_affine_kind_of(only) == MICA_AFFINE_CONSTANT)
    return (mica_folded){.constant = mica_attr_int(mica_type_index(mica_op_context(loop)), mica_affine_value(only))};
  const applied_map bound = affine_get_map(loop, slot);
  return (mica_folded){.value = affine_input_of(&bound, only)};
}

static bool describe_counter(const mica_op *loop, size_t index, mica_counter *counter) {
  if (index >= affine_counter_count(loop))
    return false;
  counter->value = mica_block_argument(mica_op_entry(loop, 0), index);
  counter->lower = describe_bound(loop, LOWER_BOUND, index);
  counter->upper = describe_bound(loop, UPPER_BOUND, index);
  counter->step.constant = mica_attr_int(mica_value_type(counter->value), affine_counter_step(loop, index));
  return true;
}

// Speculation

static bool is_division(mica_affine_kind kind) {
  return kind == MICA_AFFINE_MOD || kind == MICA_AFFINE_FLOOR_DIV || kind == MICA_AFFINE_CEIL_DIV;
}

// Whether an expression, map or set divides by positive constants alone. Any other division may trap once it is
// lowered.
static bool has_safe_divisors(const mica_attr *affine) {
  const mica_attr *divisor = is_division(mica_affine_kind_of(affine)) ? mica_attr_child(affine, 1) : NULL;
  if (divisor && (mica_affine_kind_of(divisor) != MICA_AFFINE_CONSTANT || mica_affine_value(divisor) < 1))
    return false;
  for (size_t i = 0; i < mica_attr_child_count(affine); i++)
    if (!has_safe_divisors(mica_attr_child(affine, i)))
      return false;
  return true;
}

static bool divides_safely(const mica_op *op) {
  return has_safe_divisors(affine_map_at(op, 0));
}

// Poison must not decide where control goes, and any value but a constant or a counter may be poison.
static bool chooses_safely(const mica_op *op) {
  for (size_t slot = 0; affine_slot_at(op, slot); slot++) {
    const applied_map applied = affine_get_map(op, slot);
    for (size_t i = 0; i < applied.count; i++)
      if (!affine_is_counter(applied.inputs[i]) &&
          mica_attr_kind_of(mica_value_constant(applied.inputs[i])) != MICA_ATTR_INTEGER)
        return false;
    if (!has_safe_divisors(applied.map))
      return false;
  }
  return true;
}

const mica_speculation_interface affine_function_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                                .is_speculatable = divides_safely};
static const mica_speculation_interface choice_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                              .is_speculatable = chooses_safely};

// Flows

// Computes a map or set whose inputs are the operands from `start` on. NULL unless all are known.
static const int64_t *compute_known(const mica_attr *map, const mica_attr *const *constants, size_t start) {
  const size_t count = affine_input_count(map);
  int64_t *inputs = MICA_SCRATCH(mica_attr_context(map), int64_t, count + mica_attr_child_count(map) + 1);
  for (size_t i = 0; i < count; i++)
    if (!mica_attr_get_int(constants[start + i], &inputs[i]))
      return NULL;
  return mica_affine_evaluate(map, inputs, inputs + count) == MICA_AFFINE_EVALUATED ? inputs + count : NULL;
}

static size_t only(mica_flow *flows, mica_flow flow) {
  flows[0] = flow;
  return 1;
}

static size_t flow_for(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  mica_range passed = {0, mica_op_operand_count(from)};
  if (from == op)
    mica_op_field_range(op, "initial", &passed);
  flows[0] = (mica_flow){mica_op_region(op, 0), passed, 1};
  flows[1] = (mica_flow){NULL, passed, 0};
  uint64_t trips;
  if (!constants)
    return 2;
  if (from != op)
    return mica_op_trip_count(op, &trips) && trips == 1 ? only(flows, flows[1]) : 2;
  const mica_attr *lower_map = affine_map_at(op, LOWER_BOUND), *upper_map = affine_map_at(op, UPPER_BOUND);
  const int64_t *lower = compute_known(lower_map, constants, 0),
                *upper = compute_known(upper_map, constants, affine_input_count(lower_map));
  if (!lower || !upper)
    return 2;
  return only(flows, flows[affine_choose(lower, mica_attr_child_count(lower_map), TAKES_GREATEST) >=
                           affine_choose(upper, mica_attr_child_count(upper_map), TAKES_LEAST)]);
}

static size_t flow_if(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  if (from != op)
    return only(flows, (mica_flow){.operands = {0, mica_op_operand_count(from)}});
  flows[IF_THEN] = (mica_flow){.target = mica_op_region(op, IF_THEN)};
  flows[IF_ELSE] = (mica_flow){.target = mica_op_entry(op, IF_ELSE) ? mica_op_region(op, IF_ELSE) : NULL};
  const mica_attr *set = affine_map_at(op, 0);
  const int64_t *sides = constants ? compute_known(set, constants, 0) : NULL;
  return sides ? only(flows, flows[affine_set_holds(set, sides) ? IF_THEN : IF_ELSE]) : 2;
}

// The op itself makes its counters and results, so no value is passed on.
static size_t flow_grid(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  (void)from, (void)constants;
  flows[0] = (mica_flow){mica_op_region(op, 0), .first_input = affine_counter_count(op)};
  flows[1] = (mica_flow){NULL, .first_input = mica_op_result_count(op)};
  return 2;
}

static void add_missing_else(mica_op *op) {
  if (mica_op_entry(op, IF_ELSE))
    return;
  mica_builder *builder = mica_builder_before(op);
  mica_builder_add_block(builder, mica_op_region(op, IF_ELSE), NULL, 0);
  MICA_BUILD(builder, "affine.yield");
}

const void *const affine_for_interfaces[] = {
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_for},
    &(const mica_loop_interface){MICA_IMPLEMENT_LOOP, .counter = describe_counter, .initial = "initial"},
    &(const mica_carry_interface){MICA_IMPLEMENT_CARRY},
    &choice_speculation,
    &affine_keeps_roles,
    &affine_counter_range,
    &affine_loop_form,
    &affine_for_evaluation,
    NULL,
};

const void *const affine_if_interfaces[] = {
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_if},
    &(const mica_carry_interface){MICA_IMPLEMENT_CARRY, .prepare = add_missing_else},
    &choice_speculation,
    &affine_keeps_roles,
    &affine_condition_form,
    &affine_if_evaluation,
    NULL,
};

const void *const affine_parallel_interfaces[] = {
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_grid},
    &(const mica_loop_interface){MICA_IMPLEMENT_LOOP, .counter = describe_counter},
    &choice_speculation,
    &affine_keeps_roles,
    &affine_counter_range,
    &affine_loop_form,
    &affine_parallel_evaluation,
    NULL,
};
