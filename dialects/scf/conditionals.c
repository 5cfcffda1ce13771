// The canonical patterns of `scf.if`, `scf.index_switch` and `scf.execute_region`.
#include "ops.h"

static mica_value *condition_of(const mica_op *op) {
  return mica_op_operand(op, 0);
}

static bool only_yields(const mica_block *block) {
  return !block || mica_block_first_op(block) == mica_block_last_op(block);
}

// `x`, if the value is `x xor true`.
static mica_value *negated(const mica_value *value) {
  const mica_op *op = mica_value_op(value);
  return mica_op_is(op, "arith.xori") && mica_attr_is_int(mica_value_constant(mica_op_operand(op, 1)), 1)
             ? mica_op_operand(op, 0)
             : NULL;
}

static bool inline_chosen_region(mica_op *op, mica_rewriter *rewriter) {
  int64_t value;
  if (!mica_attr_get_int(mica_value_constant(condition_of(op)), &value) || mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "it does not choose by a constant");
  const size_t region = !mica_op_is(op, "scf.if") ? scf_switch_region(op, value) : value ? IF_THEN : IF_ELSE;
  if (mica_op_entry(op, region))
    return scf_replace_with_region(op, region, NULL);
  mica_op_erase(op);
  return true;
}

static bool drop_empty_else(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_result_count(op) || !mica_op_entry(op, IF_ELSE) || !only_yields(mica_op_entry(op, IF_ELSE)))
    return mica_rewriter_decline(rewriter, "it has results, or no empty else");
  mica_region_clear(mica_op_region(op, IF_ELSE));
  return true;
}

static bool swap_for_negation(mica_op *op, mica_rewriter *rewriter) {
  mica_value *condition = negated(condition_of(op));
  mica_block *then = mica_op_entry(op, IF_THEN), *otherwise = mica_op_entry(op, IF_ELSE);
  if (!condition || !otherwise)
    return mica_rewriter_decline(rewriter, "the condition is no negation, or there is no else");
  mica_block_move(then, mica_op_region(op, IF_ELSE), NULL);
  mica_block_move(otherwise, mica_op_region(op, IF_THEN), NULL);
  mica_op_set_operand(op, 0, condition);
  return true;
}

// Results that need no branch

static bool is_bool(const mica_value *value, bool truth) {
  return mica_value_constant(value) == mica_attr_bool(mica_type_context(mica_value_type(value)), truth);
}

// Builds one result of an `scf.if` from its condition, or returns NULL if it needs what the regions compute.
static mica_value *build_choice(mica_builder *builder, const mica_op *op, mica_value *if_true, mica_value *if_false) {
  if (is_bool(if_true, true) && is_bool(if_false, false))
    return condition_of(op);
  if (is_bool(if_true, false) && is_bool(if_false, true))
    return MICA_BUILD_VALUE(builder, "arith.xori", MICA_OPERANDS(condition_of(op), scf_build_bool(builder, true)));
  if (scf_is_local(if_true, op) || scf_is_local(if_false, op))
    return NULL;
  return MICA_BUILD_OR_FOLD(builder, "arith.select", MICA_OPERANDS(condition_of(op), if_true, if_false));
}

static bool select_results(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "a result is used before it");
  bool has_changed = false;
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    mica_value *result = mica_op_result(op, i);
    if (!mica_value_first_use(result))
      continue;
    mica_value *choice =
        build_choice(mica_rewriter_builder(rewriter), op, mica_op_operand(scf_terminator(op, IF_THEN), i),
                     mica_op_operand(scf_terminator(op, IF_ELSE), i));
    has_changed |= choice && scf_replace_if_used(result, choice);
  }
  return has_changed || mica_rewriter_decline(rewriter, "each result that is used needs what the regions compute");
}

// Inside an `scf.if`, its condition is a constant

// The region of `op` that holds a use, or NULL. The search ends where the value is defined, or at a region for which an
// earlier search on this op has left the answer in `known`, so that the uses in a deep nest share one way up.
static const mica_region *region_holding(const mica_op *op, const mica_use *use, mica_map *known) {
  const mica_region *home = mica_block_region(mica_value_block(mica_use_value(use)));
  const mica_region *start = mica_op_parent_region(mica_use_op(use)), *end = start;
  while (end && end != home && mica_region_parent(end) != op && !mica_map_get(known, end))
    end = mica_op_parent_region(mica_region_parent(end));
  const mica_region *last = !end || end == home ? home : mica_region_parent(end) == op ? end : mica_map_get(known, end);
  for (const mica_region *region = start; region != end; region = mica_op_parent_region(mica_region_parent(region)))
    mica_map_set(known, region, last);
  return last == home ? NULL : last;
}

// Lists the uses of the condition that may be inside `op`. It goes through the condition's uses and the ops inside in
// step, so that the shorter of the two sets the cost.
static mica_list *candidate_uses(const mica_op *op) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  mica_list *all = mica_list_create(scratch), *inside = mica_list_create(scratch);
  const mica_use *use = mica_value_first_use(condition_of(op));
  MICA_EACH_NESTED_OP (nested, op) {
    if (!use)
      return all;
    mica_list_push(all, use);
    use = mica_use_next(use);
    for (size_t i = 0; i < mica_op_operand_count(nested); i++)
      if (mica_op_operand(nested, i) == condition_of(op))
        mica_list_push(inside, mica_op_use(nested, i));
  }
  return inside;
}

static bool propagate_condition(mica_op *op, mica_rewriter *rewriter) {
  if (mica_value_has_one_use(condition_of(op)) || mica_value_constant(condition_of(op)))
    return mica_rewriter_decline(rewriter, "the condition is a constant, or has no other use");
  mica_value *known[2] = {NULL, NULL};
  mica_list *uses = candidate_uses(op);
  mica_map *holders = mica_map_create(mica_context_scratch(mica_op_context(op)));
  for (mica_use *use; (use = mica_list_pop(uses));) {
    const mica_region *region = region_holding(op, use, holders);
    if (!region)
      continue;
    const size_t way = mica_region_index(region);
    if (!known[way])
      known[way] = scf_build_bool(mica_rewriter_builder(rewriter), way == IF_THEN);
    mica_use_set(use, known[way]);
  }
  return known[IF_THEN] || known[IF_ELSE] || mica_rewriter_decline(rewriter, "the regions do not use the condition");
}

// A row of `scf.if` on one condition or its opposite. All are combined at once, since each step rebuilds the results.

static bool are_opposite(const mica_op *a, const mica_op *b) {
  return negated(condition_of(a)) == condition_of(b) || negated(condition_of(b)) == condition_of(a);
}

static bool continues_row(const mica_op *first, const mica_op *op) {
  return mica_op_is(op, "scf.if") && (condition_of(op) == condition_of(first) || are_opposite(first, op)) &&
         !mica_op_is_used_early(op);
}

// The op with room for the results of its whole row after its own.
static mica_op *add_row_results(mica_op *first) {
  mica_list *types = mica_list_create(mica_context_scratch(mica_op_context(first)));
  for (const mica_op *op = first; continues_row(first, op); op = mica_op_next(op))
    for (size_t i = 0; i < mica_op_result_count(op); i++)
      mica_list_push(types, mica_value_type(mica_op_result(op, i)));
  mica_op *wider = scf_rebuild(first, mica_list_items(types), mica_list_count(types));
  mica_op_replace(first, mica_op_results(wider), mica_op_result_count(first));
  return wider;
}

static void append_block(mica_block *target, mica_block *source) {
  mica_op *yield = mica_block_last_op(target);
  const size_t count = mica_op_operand_count(mica_block_last_op(source));
  mica_op_splice_operands(yield, mica_op_operand_count(yield), 0, mica_block_inline(source, yield, NULL), count);
}

// Moves the regions and results of `next` to the end of those of `row`.
static void absorb(mica_op *row, mica_op *next) {
  const size_t first_result = mica_op_operand_count(scf_terminator(row, IF_THEN));
  const bool is_opposite = are_opposite(row, next);
  if (is_opposite || mica_op_entry(next, IF_ELSE))
    scf_add_missing_else(row);
  for (size_t way = IF_THEN; way <= IF_ELSE; way++)
    if (mica_op_entry(next, way))
      append_block(mica_op_entry(row, (way == IF_THEN) != is_opposite ? IF_THEN : IF_ELSE), mica_op_entry(next, way));
  for (size_t i = 0; i < mica_op_result_count(next); i++)
    mica_value_replace_uses(mica_op_result(next, i), mica_op_result(row, first_result + i));
  mica_op_erase(next);
}

// A use of a result that is now inside the op takes what its own region yields.
static void use_yielded_values(const mica_op *row) {
  mica_map *holders = mica_map_create(mica_context_scratch(mica_op_context(row)));
  for (size_t i = 0; i < mica_op_result_count(row); i++)
    MICA_EACH_USE (use, mica_op_result(row, i)) {
      const mica_region *region = region_holding(row, use, holders);
      if (region)
        mica_use_set(use, mica_op_operand(scf_terminator(row, mica_region_index(region)), i));
    }
}

// It starts from any op but the row's first, which the driver would not look at again when a later one changes.
static bool combine_row(mica_op *op, mica_rewriter *rewriter) {
  mica_op *first = op;
  while (continues_row(first, mica_op_previous(first)))
    first = mica_op_previous(first);
  if (first == op || mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "it does not follow an scf.if on the same condition or its opposite");
  mica_op *row = add_row_results(first);
  while (continues_row(row, mica_op_next(row)))
    absorb(row, mica_op_next(row));
  use_yielded_values(row);
  return true;
}

// An `scf.if` that is all of another's first region

// Whether every result is the same when either condition is false.
static bool can_combine(const mica_op *outer, const mica_op *inner) {
  for (size_t i = 0; i < mica_op_result_count(outer); i++) {
    const mica_value *value = mica_op_operand(scf_terminator(outer, IF_THEN), i);
    if (mica_value_op(value) != inner || mica_op_operand(scf_terminator(inner, IF_ELSE), mica_value_index(value)) !=
                                             mica_op_operand(scf_terminator(outer, IF_ELSE), i))
      return false;
  }
  return true;
}

static bool combine_nested(mica_op *op, mica_rewriter *rewriter) {
  mica_op *inner = mica_block_first_op(mica_op_entry(op, IF_THEN));
  if (!mica_op_is(inner, "scf.if") || mica_op_next(inner) != scf_terminator(op, IF_THEN) ||
      !only_yields(mica_op_entry(op, IF_ELSE)) || !only_yields(mica_op_entry(inner, IF_ELSE)) ||
      !can_combine(op, inner))
    return mica_rewriter_decline(rewriter, "it does more than hold one scf.if with the same else");
  // An `and` would be poison if the inner condition is, even when the outer one kept it from being tested.
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_op_set_operand(
      op, 0,
      MICA_BUILD_VALUE(builder, "arith.select",
                       MICA_OPERANDS(condition_of(op), condition_of(inner), scf_build_bool(builder, false))));
  return scf_replace_with_region(inner, IF_THEN, NULL);
}

// scf.execute_region

// Whether far more ops come after an op than before it.
static bool has_long_tail(const mica_op *op) {
  enum { SHORT_TAIL = 64 };
  const mica_op *before = op, *after = op;
  for (size_t i = 0; after && (before || i < SHORT_TAIL); i++) {
    before = before ? mica_op_previous(before) : NULL;
    after = mica_op_next(after);
  }
  return after != NULL;
}

// Moves a block's edges, its arguments and its ops up to `last` to a new block before it.
static void split_off_head(mica_op *last) {
  mica_block *block = mica_op_block(last), *head = mica_block_create(mica_op_context(last), NULL, NULL, 0);
  mica_block_insert(head, mica_block_region(block), block);
  mica_block_replace_uses(block, head);
  bool *all = MICA_SCRATCH(mica_op_context(last), bool, mica_block_argument_count(block));
  for (size_t i = 0; i < mica_block_argument_count(block); i++) {
    mica_value *old = mica_block_argument(block, i);
    mica_value_replace_uses(old, mica_block_append_argument(head, mica_value_type(old), mica_value_loc(old)));
    all[i] = true;
  }
  mica_block_erase_arguments(block, all);
  while (mica_op_block(last) != head)
    mica_op_move(mica_block_first_op(block), head, NULL);
}

// Ends the op's block after it, and returns a block with the rest. It moves the shorter half, so that a block which is
// split again and again is not moved each time. An entry block keeps its arguments, of which a caller may hold handles.
static mica_block *split_after(mica_op *op) {
  mica_block *block = mica_op_block(op);
  if (!mica_block_previous(block) || !has_long_tail(op))
    return mica_block_split(block, mica_op_next(op));
  split_off_head(op);
  return block;
}

// Puts the op's blocks between the two halves of its own, with a branch for the way in and for each way out.
static void splice_blocks(mica_op *op) {
  mica_block *tail = split_after(op);
  mica_builder *builder = mica_builder_before(op);
  MICA_BUILD(builder, "cf.br", MICA_SUCCESSORS(mica_op_entry(op, 0)));
  MICA_EACH_BLOCK (block, mica_op_region(op, 0)) {
    mica_op *yield = mica_block_last_op(block);
    if (!mica_op_is(yield, "scf.yield"))
      continue;
    mica_builder_set_before(builder, yield);
    MICA_BUILD(builder, "cf.br", .operands = mica_op_operands(yield), .operand_count = mica_op_operand_count(yield),
               MICA_SUCCESSORS(tail));
    mica_op_erase(yield);
  }
  mica_region_move_blocks(mica_op_region(op, 0), mica_block_region(tail), tail);
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    mica_block_append_argument(tail, mica_value_type(mica_op_result(op, i)), mica_op_loc(op));
  mica_op_replace(op, mica_block_arguments(tail), mica_op_result_count(op));
}

static bool inline_execute_region(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_attr(op, "no_inline"))
    return mica_rewriter_decline(rewriter, "it is marked no_inline");
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "a result is used before it");
  if (!mica_block_next(mica_op_entry(op, 0)) && mica_op_is(scf_terminator(op, 0), "scf.yield"))
    return scf_replace_with_region(op, 0, NULL);
  const mica_op *parent = mica_op_parent(op);
  if ((!mica_op_has_trait(parent, MICA_TRAIT_FUNCTION) && !mica_op_is(parent, "scf.execute_region")) ||
      mica_region_is_single_block(mica_op_parent_region(op)))
    return mica_rewriter_decline(rewriter, "its parent may hold only one block");
  if (!mica_dialect_find(mica_op_context(op), "cf"))
    return mica_rewriter_decline(rewriter, "the cf dialect is not registered");
  splice_blocks(op);
  return true;
}

const mica_pattern_def scf_conditional_patterns[] = {
    {MICA_PATTERN("inline-chosen-region", "scf.if, scf.index_switch"), .rewrite = inline_chosen_region},
    {MICA_PATTERN("inline-execute-region", "scf.execute_region"), .rewrite = inline_execute_region},
    {MICA_PATTERN("simplify-results", "scf.if, scf.index_switch, scf.execute_region"), .rewrite = scf_simplify_lanes},
    {MICA_PATTERN("swap-for-negation", "scf.if"), .rewrite = swap_for_negation},
    {MICA_PATTERN("combine-row-of-ifs", "scf.if"), .rewrite = combine_row},
    {MICA_PATTERN("propagate-if-condition", "scf.if"), .rewrite = propagate_condition},
    {MICA_PATTERN("select-results", "scf.if"), .rewrite = select_results},
    {MICA_PATTERN("drop-empty-else", "scf.if"), .rewrite = drop_empty_else},
    {MICA_PATTERN("combine-nested-ifs", "scf.if"), .rewrite = combine_nested},
    {0},
};
