// The canonical patterns of `scf.for` and `scf.while`.
#include "ops.h"

#include <string.h>

// scf.for, and the loops of other dialects that are like it

static bool remove_short_loop(mica_op *op, mica_rewriter *rewriter) {
  uint64_t trips;
  if (!scf_for_trip_count(op, &trips) || trips > 1 || mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "it may run more than once");
  if (trips && !scf_can_hoist_stack_memory(op))
    return mica_rewriter_decline(rewriter, "the loop frees stack memory");
  size_t count;
  mica_value **initial = mica_op_field_values(op, "initial", &count);
  if (!trips) {
    mica_op_replace(op, initial, count);
    return true;
  }
  mica_scf_hoist_stack_memory(op);
  mica_value **arguments = MICA_SCRATCH(mica_op_context(op), mica_value *, 1 + count);
  arguments[0] = mica_op_field(op, "lower");
  memcpy(arguments + 1, initial, count * sizeof *initial);
  return scf_replace_with_region(op, 0, arguments);
}

// The value from outside that a loop yields in the last of its turns, or NULL.
static mica_value *last_yield(const mica_op *loop, size_t index, uint64_t trips) {
  mica_carried carried;
  if (!mica_op_loop_carried(loop, index, &carried) || !carried.next)
    return NULL;
  mica_value *yielded = mica_use_value(carried.next);
  if (!scf_is_local(yielded, loop))
    return yielded;
  const size_t counters = mica_block_argument_count(mica_op_entry(loop, 0)) - mica_op_result_count(loop);
  const bool is_initial = trips == 1 && !mica_value_op(yielded) &&
                          mica_op_loop_carried(loop, mica_value_index(yielded) - counters, &carried) &&
                          carried.argument == yielded;
  return is_initial ? mica_use_value(carried.initial) : NULL;
}

static bool may_yield_outer_value(const mica_op *loop) {
  for (size_t i = 0; i < mica_op_result_count(loop); i++)
    if (last_yield(loop, i, 1))
      return true;
  return false;
}

// A loop that is sure to run gives the values from outside that it yields.
static bool forward_last_yield(mica_op *op, mica_rewriter *rewriter) {
  if (!may_yield_outer_value(op)) // This costs less than the trip count.
    return mica_rewriter_decline(rewriter, "it yields no value from outside");
  uint64_t trips;
  if (!mica_op_trip_count(op, &trips) || !trips || mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "it may not run");
  bool has_changed = false;
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    mica_value *yielded = last_yield(op, i, trips);
    has_changed |= yielded && scf_replace_if_used(mica_op_result(op, i), yielded);
  }
  return has_changed || mica_rewriter_decline(rewriter, "no result that is used gets a value from outside");
}

static bool remove_idle_loop(mica_op *op) {
  uint64_t trips;
  if (!mica_op_trip_count(op, &trips) || trips || mica_op_is_used_early(op))
    return false;
  mica_value **initial = mica_op_results(op);
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    mica_carried carried;
    if (!mica_op_loop_carried(op, i, &carried))
      return false;
    initial[i] = mica_use_value(carried.initial);
  }
  mica_op_replace(op, initial, mica_op_result_count(op));
  return true;
}

bool mica_scf_simplify_carried(mica_op *op, mica_rewriter *rewriter) {
  if (!mica_op_interface(op, MICA_INTERFACE_CARRY) || !mica_op_interface(op, MICA_INTERFACE_REGION_FLOW))
    return mica_rewriter_decline(rewriter, "it lacks the carry or the region flow interface");
  return remove_idle_loop(op) || forward_last_yield(op, rewriter) || scf_simplify_lanes(op, rewriter);
}

// scf.while

static mica_value *tested_value(const mica_op *loop) {
  return mica_op_field(scf_terminator(loop, WHILE_BEFORE), "condition");
}

// The value that the first region passes to an argument of the second.
static mica_value *passed_value(const mica_op *loop, size_t index) {
  return mica_op_field_at(scf_terminator(loop, WHILE_BEFORE), "values", index);
}

static mica_value *after_argument(const mica_op *loop, size_t index) {
  return mica_block_argument(mica_op_entry(loop, WHILE_AFTER), index);
}

static bool remove_false_loop(mica_op *op, mica_rewriter *rewriter) {
  if (!mica_attr_is_int(mica_value_constant(tested_value(op)), 0) || mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "the condition is not the constant false");
  mica_value **condition_and_values = mica_block_inline(mica_op_entry(op, WHILE_BEFORE), op, mica_op_operands(op));
  mica_op_replace(op, condition_and_values + 1, mica_op_result_count(op));
  return true;
}

// A condition that is passed on is true in the second region.
static bool propagate_condition(mica_op *op, mica_rewriter *rewriter) {
  bool has_changed = false;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (passed_value(op, i) == tested_value(op) && mica_value_first_use(after_argument(op, i)))
      has_changed = scf_replace_if_used(after_argument(op, i), scf_build_bool(mica_rewriter_builder(rewriter), true));
  return has_changed || mica_rewriter_decline(rewriter, "the second region does not use the condition");
}

static bool are_opposite(const mica_op *a, const mica_op *b) {
  static const mica_cmpi_predicate opposites[] = {
      [MICA_CMPI_EQ] = MICA_CMPI_NE,   [MICA_CMPI_NE] = MICA_CMPI_EQ,   [MICA_CMPI_SLT] = MICA_CMPI_SGE,
      [MICA_CMPI_SGE] = MICA_CMPI_SLT, [MICA_CMPI_SLE] = MICA_CMPI_SGT, [MICA_CMPI_SGT] = MICA_CMPI_SLE,
      [MICA_CMPI_ULT] = MICA_CMPI_UGE, [MICA_CMPI_UGE] = MICA_CMPI_ULT, [MICA_CMPI_ULE] = MICA_CMPI_UGT,
      [MICA_CMPI_UGT] = MICA_CMPI_ULE,
  };
  return mica_attr_is_int(mica_op_attr(b, "predicate"), opposites[mica_attr_int_value(mica_op_attr(a, "predicate"))]);
}

// Whether the op compares, in the second region, what `test` did in the first.
static bool compares_same_values(const mica_op *loop, const mica_op *op, const mica_op *test) {
  for (size_t side = 0; side < 2; side++) {
    const mica_value *value = mica_op_operand(op, side);
    if (!mica_value_op(value) && mica_value_block(value) == mica_op_entry(loop, WHILE_AFTER))
      value = passed_value(loop, mica_value_index(value));
    if (value != mica_op_operand(test, side))
      return false;
  }
  return true;
}

// The comparison that let the loop go on has a known answer in the second region.
static bool propagate_comparison(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *test = mica_value_op(tested_value(op));
  bool has_changed = false;
  for (size_t i = 0; mica_op_is(test, "arith.cmpi") && i < mica_op_result_count(op); i++)
    MICA_EACH_USE (use, after_argument(op, i)) {
      const mica_op *user = mica_use_op(use);
      if (!mica_op_is(user, "arith.cmpi") || !mica_op_is_used(user) || !compares_same_values(op, user, test))
        continue;
      const bool is_same = mica_op_attr(user, "predicate") == mica_op_attr(test, "predicate");
      if (is_same || are_opposite(user, test))
        has_changed =
            scf_replace_if_used(mica_op_result(user, 0), scf_build_bool(mica_rewriter_builder(rewriter), is_same));
    }
  return has_changed || mica_rewriter_decline(rewriter, "the second region does not repeat the comparison");
}

// Passes to the second region the values of the first that it has come to use. The loop gains a result for each.
static void pass_stray_values(mica_op *op) {
  mica_block *before = mica_op_entry(op, WHILE_BEFORE), *after = mica_op_entry(op, WHILE_AFTER);
  mica_op *condition = mica_block_last_op(before);
  mica_map *arguments = mica_map_create(mica_context_scratch(mica_op_context(op)));
  for (mica_op *user = mica_block_first_op(after); user; user = mica_op_walk_next(user, op, true))
    for (size_t i = 0; i < mica_op_operand_count(user); i++) {
      mica_value *value = mica_op_operand(user, i);
      if (mica_value_block(value) != before)
        continue;
      if (!mica_map_get(arguments, value)) {
        mica_map_set(arguments, value,
                     mica_block_append_argument(after, mica_value_type(value), mica_value_loc(value)));
        mica_op_splice_field(condition, "values", mica_op_field_count(condition, "values"), 0, &value, 1);
      }
      mica_op_set_operand(user, i, mica_map_get(arguments, value));
    }
  const size_t count = mica_block_argument_count(after);
  const mica_op *rebuilt = scf_rebuild(op, mica_value_types(mica_block_arguments(after), count), count);
  mica_op_replace(op, mica_op_results(rebuilt), mica_op_result_count(op));
}

// An `scf.if` on the loop's own condition, at the end of the first region, is the start of the second.
static bool sink_final_if(mica_op *op, mica_rewriter *rewriter) {
  mica_op *condition = scf_terminator(op, WHILE_BEFORE), *branch = mica_op_previous(condition);
  if (!mica_op_is(branch, "scf.if") || mica_op_operand(branch, 0) != tested_value(op))
    return mica_rewriter_decline(rewriter, "the first region does not end with an scf.if on the condition");
  const mica_op *otherwise = scf_terminator(branch, IF_ELSE);
  if (otherwise && mica_op_previous(otherwise))
    return mica_rewriter_decline(rewriter, "the scf.if has an else that does something");
  mica_value **yielded =
      mica_block_inline(mica_op_entry(branch, IF_THEN), mica_block_first_op(mica_op_entry(op, WHILE_AFTER)), NULL);
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (mica_value_op(passed_value(op, i)) == branch)
      mica_value_replace_uses(after_argument(op, i), yielded[mica_value_index(passed_value(op, i))]);
  mica_op_replace(branch, otherwise ? mica_op_operands(otherwise) : NULL, mica_op_result_count(branch));
  pass_stray_values(op);
  return true;
}

// If the first region passes on its own arguments in another order, puts them in theirs.
static bool align_arguments(mica_op *op, mica_rewriter *rewriter) {
  mica_block *before = mica_op_entry(op, WHILE_BEFORE), *after = mica_op_entry(op, WHILE_AFTER);
  const size_t count = mica_op_result_count(op);
  if (count != mica_block_argument_count(before) || count < 2)
    return mica_rewriter_decline(rewriter, "it passes on too few values to reorder");
  bool *is_passed = MICA_SCRATCH(mica_op_context(op), bool, count), is_aligned = true;
  for (size_t i = 0; i < count; i++) {
    const mica_value *value = passed_value(op, i);
    if (mica_value_op(value) || mica_value_block(value) != before || is_passed[mica_value_index(value)])
      return mica_rewriter_decline(rewriter, "the first region does not pass on just its arguments");
    is_passed[mica_value_index(value)] = true;
    is_aligned &= mica_value_index(value) == i;
  }
  if (is_aligned)
    return mica_rewriter_decline(rewriter, "the arguments are in order");
  mica_value **passed = mica_op_field_values(mica_block_last_op(before), "values", NULL);
  mica_value **ordered = mica_block_arguments(before);
  const mica_type **types = mica_value_types(ordered, count);
  const mica_op *rebuilt = scf_rebuild(op, types, count);
  mica_op_set_field(mica_block_last_op(before), "values", ordered, count);
  mica_block *aligned =
      mica_builder_add_block(mica_builder_before(op), mica_op_region(rebuilt, WHILE_AFTER), types, count);
  for (size_t i = 0; i < count; i++) {
    mica_value_replace_uses(mica_op_result(op, i), mica_op_result(rebuilt, mica_value_index(passed[i])));
    passed[i] = mica_block_argument(aligned, mica_value_index(passed[i]));
  }
  mica_block_merge(after, aligned, NULL, passed, count);
  mica_op_erase(op);
  return true;
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("remove-short-loop", "scf.for"), .rewrite = remove_short_loop},
    {MICA_PATTERN("forward-last-yield", "scf.for"), .rewrite = forward_last_yield},
    {MICA_PATTERN("remove-false-loop", "scf.while"), .rewrite = remove_false_loop},
    {MICA_PATTERN("propagate-while-condition", "scf.while"), .rewrite = propagate_condition},
    {MICA_PATTERN("propagate-while-comparison", "scf.while"), .rewrite = propagate_comparison},
    {MICA_PATTERN("simplify-carried-values", "scf.for, scf.while"), .rewrite = scf_simplify_lanes},
    {MICA_PATTERN("sink-final-if", "scf.while"), .rewrite = sink_final_if},
    {MICA_PATTERN("align-arguments", "scf.while"), .rewrite = align_arguments},
    {0},
};

const mica_dialect_def scf_loop_part = {MICA_DIALECT_PART, .patterns = patterns};
