// How control and values flow through each `scf` op, how often a loop runs, and which ops are sure to end. The verifier
// checks types along these flows, and the passes know the dialect by nothing else.
#include "ops.h"

#include <mica/dependence.h>
#include <mica/promote.h>

// All operands of `from` after the first `skipped` go to `target`.
static mica_flow pass_on(const mica_op *from, size_t skipped, mica_region *target, size_t first_input) {
  return (mica_flow){target, {skipped, mica_op_operand_count(from) - skipped}, first_input};
}

static size_t only(mica_flow *flows, mica_flow flow) {
  flows[0] = flow;
  return 1;
}

// Keeps `taken` if the first operand is true, `otherwise` if it is false, and both if that is unknown.
static size_t by_condition(const mica_attr *const *constants, mica_flow *flows, mica_flow taken, mica_flow otherwise) {
  if (constants && mica_attr_kind_of(constants[0]) == MICA_ATTR_INTEGER)
    return only(flows, mica_attr_is_int(constants[0], 0) ? otherwise : taken);
  flows[0] = taken;
  flows[1] = otherwise;
  return 2;
}

// Counters and trip counts

mica_sign scf_loop_sign(const mica_op *loop) {
  return mica_op_attr(loop, "unsignedCmp") ? MICA_AS_UNSIGNED : MICA_AS_SIGNED;
}

static bool describe_for_counter(const mica_op *loop, size_t index, mica_counter *counter) {
  if (index)
    return false;
  counter->value = mica_block_argument(mica_op_entry(loop, 0), 0);
  counter->lower.value = mica_op_operand(loop, FOR_LOWER);
  counter->upper.value = mica_op_operand(loop, FOR_UPPER);
  counter->step.value = mica_op_operand(loop, FOR_STEP);
  counter->sign = scf_loop_sign(loop);
  return true;
}

static bool describe_grid_counter(const mica_op *grid, size_t index, mica_counter *counter) {
  if (index >= mica_block_argument_count(mica_op_entry(grid, 0)))
    return false;
  counter->value = mica_block_argument(mica_op_entry(grid, 0), index);
  counter->lower.value = mica_op_field_at(grid, "lower", index);
  counter->upper.value = mica_op_field_at(grid, "upper", index);
  counter->step.value = mica_op_field_at(grid, "step", index);
  return true;
}

// The constant `c`, if the upper bound is the lower plus `c` and the sum cannot wrap. Otherwise NULL.
static const mica_attr *offset_between_bounds(const mica_counter *counter) {
  const mica_op *sum = counter->upper.value ? mica_value_op(counter->upper.value) : NULL;
  const int64_t no_wrap = counter->sign == MICA_AS_SIGNED ? MICA_OVERFLOW_NSW : MICA_OVERFLOW_NUW;
  return mica_op_is(sum, "arith.addi") && mica_op_operand(sum, 0) == counter->lower.value &&
                 mica_attr_int_value(mica_op_attr(sum, "overflowFlags")) & no_wrap
             ? mica_value_constant(mica_op_operand(sum, 1))
             : NULL;
}

bool scf_count_trips(const mica_op *loop, size_t dimension, uint64_t *count) {
  mica_counter counter;
  if (!mica_op_loop_counter(loop, dimension, &counter))
    return false;
  const mica_attr *offset = offset_between_bounds(&counter);
  if (offset) {
    counter.lower = (mica_folded){.constant = mica_attr_int(mica_value_type(counter.value), 0)};
    counter.upper = (mica_folded){.constant = offset};
  }
  return mica_counter_trip_count(&counter, count);
}

bool scf_for_trip_count(const mica_op *loop, uint64_t *count) {
  return scf_count_trips(loop, 0, count);
}

// Speculation. Poison must not decide where control goes, and an argument or most arithmetic may be poison where it
// would not have been looked at.

static bool is_given(const mica_value *value) {
  if (mica_value_op(value))
    return mica_attr_kind_of(mica_value_constant(value)) == MICA_ATTR_INTEGER;
  return mica_op_is(mica_block_parent(mica_value_block(value)), "scf.for") && !mica_value_index(value);
}

static bool is_never_poison(const mica_value *value) {
  const mica_op *op = mica_value_op(value);
  return mica_op_is(op, "arith.cmpi") ? is_given(mica_op_operand(op, 0)) && is_given(mica_op_operand(op, 1))
                                      : is_given(value);
}

static bool has_safe_choice(const mica_op *op) {
  return is_never_poison(mica_op_operand(op, 0));
}

// Any step but one may be zero.
static bool has_safe_count(const mica_op *loop) {
  mica_counter counter;
  for (size_t i = 0; mica_op_loop_counter(loop, i, &counter); i++)
    if (!is_never_poison(counter.lower.value) || !is_never_poison(counter.upper.value) ||
        !mica_attr_is_int(mica_value_constant(counter.step.value), 1))
      return false;
  return true;
}

static const mica_speculation_interface chosen = {MICA_IMPLEMENT_SPECULATION, .is_speculatable = has_safe_choice};
static const mica_speculation_interface counted = {MICA_IMPLEMENT_SPECULATION, .is_speculatable = has_safe_count};
static const mica_loop_interface any_loop = {MICA_IMPLEMENT_LOOP};
static const mica_carry_interface carries_more = {MICA_IMPLEMENT_CARRY};

// scf.for

static size_t flow_for(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  const size_t skipped = from == op ? FOR_INITIAL : 0;
  flows[0] = pass_on(from, skipped, mica_op_region(op, 0), 1);
  flows[1] = pass_on(from, skipped, NULL, 0);
  mica_number lower = {0}, upper = {0};
  const bool is_known = from == op && constants && mica_attr_get_number(constants[FOR_LOWER], &lower) &&
                        mica_attr_get_number(constants[FOR_UPPER], &upper);
  const size_t count = is_known ? only(flows, flows[mica_int_compare(&lower, &upper, scf_loop_sign(op)) >= 0]) : 2;
  mica_number_clear(&lower);
  mica_number_clear(&upper);
  return count;
}

const void *const scf_for_interfaces[] = {
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_for},
    &carries_more,
    &(const mica_loop_interface){MICA_IMPLEMENT_LOOP, .trip_count = scf_for_trip_count, .counter = describe_for_counter,
                                 .initial = "initial"},
    &counted,
    &scf_for_evaluation,
    NULL,
};

// scf.if

static size_t flow_if(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  if (from != op)
    return only(flows, pass_on(from, 0, NULL, 0));
  return by_condition(constants, flows, (mica_flow){.target = mica_op_region(op, IF_THEN)},
                      (mica_flow){.target = mica_op_entry(op, IF_ELSE) ? mica_op_region(op, IF_ELSE) : NULL});
}

static bool describe_condition(const mica_op *op, mica_applied_map *set) {
  const mica_op *test = mica_value_op(mica_op_operand(op, 0));
  const mica_affine_interface *affine = mica_op_interface(test, mica_interface_get(mica_op_context(op), "mica.affine"));
  return affine && affine->condition && !mica_op_region_count(test) && affine->condition(test, set);
}

const void *const scf_if_interfaces[] = {
    &(const mica_affine_interface){MICA_IMPLEMENT_AFFINE, .condition = describe_condition},
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_if},
    &(const mica_carry_interface){MICA_IMPLEMENT_CARRY, .prepare = scf_add_missing_else},
    &chosen,
    &scf_if_evaluation,
    NULL,
};

// scf.while

static size_t flow_while(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  if (from == op || mica_op_block(from) == mica_op_entry(op, WHILE_AFTER))
    return only(flows, pass_on(from, 0, mica_op_region(op, WHILE_BEFORE), 0));
  return by_condition(constants, flows, pass_on(from, 1, mica_op_region(op, WHILE_AFTER), 0),
                      pass_on(from, 1, NULL, 0));
}

static bool may_never_end(const mica_op *op) {
  (void)op;
  return false;
}

const void *const scf_while_interfaces[] = {
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_while},
    &carries_more,
    &(const mica_speculation_interface){MICA_IMPLEMENT_SPECULATION, .is_speculatable = may_never_end},
    &any_loop,
    &scf_while_evaluation,
    NULL,
};

// scf.index_switch

size_t scf_switch_region(const mica_op *op, int64_t value) {
  const mica_attr *cases = mica_op_attr(op, "cases");
  for (size_t i = 0; i < mica_elements_count(cases); i++)
    if (mica_elements_int(cases, i) == value)
      return SWITCH_CASES + i;
  return SWITCH_DEFAULT;
}

static size_t flow_switch(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  int64_t value;
  if (from != op)
    return only(flows, pass_on(from, 0, NULL, 0));
  if (constants && mica_attr_get_int(constants[0], &value))
    return only(flows, (mica_flow){.target = mica_op_region(op, scf_switch_region(op, value))});
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    flows[i] = (mica_flow){.target = mica_op_region(op, i)};
  return mica_op_region_count(op);
}

const void *const scf_index_switch_interfaces[] = {
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_switch},
    &carries_more,
    &chosen,
    &scf_index_switch_evaluation,
    NULL,
};

// scf.execute_region

static size_t flow_once(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  (void)constants;
  return only(flows, pass_on(from, 0, from == op ? mica_op_region(op, 0) : NULL, 0));
}

// Branches might make a loop.
static bool has_no_branch(const mica_op *op) {
  return !mica_block_next(mica_op_entry(op, 0));
}

const void *const scf_execute_region_interfaces[] = {
    &(const mica_region_flow_interface){MICA_IMPLEMENT_REGION_FLOW, .flows = flow_once},
    &carries_more,
    &(const mica_speculation_interface){MICA_IMPLEMENT_SPECULATION, .is_speculatable = has_no_branch},
    &scf_execute_region_evaluation,
    NULL,
};

// scf.parallel

// The op itself makes its counters and results, so no value is passed on.
static size_t flow_grid(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  (void)from, (void)constants;
  flows[0] = (mica_flow){mica_op_region(op, 0), .first_input = mica_block_argument_count(mica_op_entry(op, 0))};
  flows[1] = (mica_flow){NULL, .first_input = mica_op_result_count(op)};
  return 2;
}

const mica_region_flow_interface scf_grid_flow = {MICA_IMPLEMENT_REGION_FLOW, .flows = flow_grid};

const void *const scf_parallel_interfaces[] = {
    &scf_grid_flow,
    &(const mica_loop_interface){MICA_IMPLEMENT_LOOP, .counter = describe_grid_counter, .initial = "initial"},
    &counted,
    &scf_parallel_evaluation,
    NULL,
};
