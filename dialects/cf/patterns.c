// The canonical patterns of the `cf` dialect: branches whose way is known, and blocks that only branch on.
#include "ops.h"

static bool replace_with_jump(mica_op *op, mica_rewriter *rewriter, cf_target target) {
  MICA_BUILD(mica_rewriter_builder(rewriter), "cf.br", .operands = target.values, .operand_count = target.count,
             MICA_SUCCESSORS(target.block));
  mica_op_erase(op);
  return true;
}

static bool is_same_target(cf_target a, cf_target b) {
  for (size_t i = 0; a.block == b.block && i < a.count; i++)
    if (a.values[i] != b.values[i])
      return false;
  return a.block == b.block;
}

// The edge into a block, if it has just one and that comes from another block.
static const mica_edge *only_edge(const mica_block *block) {
  const mica_edge *edge = mica_block_first_edge(block);
  return edge && !mica_edge_next(edge) && mica_op_block(mica_edge_op(edge)) != block ? edge : NULL;
}

// The only edge into the op's block, if it comes from a branch of the same kind on the same value.
static const mica_edge *earlier_test(const mica_op *op) {
  const mica_edge *edge = only_edge(mica_op_block(op));
  const mica_op *earlier = edge ? mica_edge_op(edge) : NULL;
  return mica_op_is(earlier, mica_op_name(op)) && mica_op_operand(earlier, 0) == mica_op_operand(op, 0) ? edge : NULL;
}

static bool take_constant_way(mica_op *op, mica_rewriter *rewriter) {
  const mica_branch_interface *branch = mica_op_interface(op, MICA_INTERFACE_BRANCH);
  const mica_attr *selector = mica_value_constant(mica_op_operand(op, 0));
  size_t successor;
  return (branch->choose(op, &selector, &successor) && replace_with_jump(op, rewriter, cf_target_of(op, successor))) ||
         mica_rewriter_decline(rewriter, "it does not branch on a constant");
}

// Blocks that only branch on

// Each edge that bypasses a jump gets a copy of its operands. It may gain this many.
enum { MOST_ADDED_OPERANDS = 128 };
// A chain of jumps that ends in a cycle stays as it is, up to this length.
enum { LONGEST_ENDLESS_CHAIN = 16 };

static bool is_cheap_to_copy(const mica_op *jump) {
  const mica_block *block = mica_op_block(jump);
  return mica_op_operand_count(jump) <= mica_block_argument_count(block) + MOST_ADDED_OPERANDS ||
         (only_edge(block) && !mica_op_is(mica_edge_op(only_edge(block)), "cf.br"));
}

// The `cf.br` that is all of a block, if no other op uses the block's arguments.
static mica_op *forwarding_jump(const mica_block *block) {
  mica_op *jump = mica_block_first_op(block);
  if (!mica_op_is(jump, "cf.br") || !is_cheap_to_copy(jump))
    return NULL;
  for (size_t i = 0; i < mica_block_argument_count(block); i++)
    MICA_EACH_USE (use, mica_block_argument(block, i))
      if (mica_use_op(use) != jump)
        return NULL;
  return jump;
}

// Where the jump in a target's block goes.
static cf_target target_beyond(cf_target via) {
  const cf_target end = cf_target_of(mica_block_first_op(via.block), 0);
  for (size_t i = 0; i < end.count; i++)
    if (mica_value_block(end.values[i]) == via.block)
      end.values[i] = via.values[mica_value_index(end.values[i])];
  return end;
}

// Has each jump of the chain that starts in a block go to the chain's end. It starts from the far end, so that no link
// is followed twice. Returns whether the block can be bypassed.
static bool shorten_chain(const mica_block *block) {
  mica_op *jump = forwarding_jump(block);
  if (!jump)
    return false;
  mica_arena *scratch = mica_context_scratch(mica_op_context(jump));
  const mica_mark mark = mica_arena_mark(scratch);
  mica_list *chain = mica_list_create(scratch);
  mica_map *seen = mica_map_create(scratch);
  for (; jump && !mica_map_set(seen, jump, jump); jump = forwarding_jump(mica_op_successor(jump, 0)))
    mica_list_push(chain, jump);
  const bool shortens = !jump || mica_list_count(chain) > LONGEST_ENDLESS_CHAIN;
  mica_list_pop(chain);
  while (shortens && (jump = mica_list_pop(chain))) {
    const cf_target end = target_beyond(cf_target_of(jump, 0));
    mica_op_set_successor(jump, 0, end.block);
    mica_branch_set_operands(jump, 0, end.values, end.count);
  }
  mica_arena_rewind(scratch, mark);
  return shortens;
}

static bool bypass_jumps(mica_op *op, mica_rewriter *rewriter) {
  const size_t count = mica_op_successor_count(op);
  size_t first = 0;
  while (first < count && !shorten_chain(mica_op_successor(op, first)))
    first++;
  if (first == count)
    return mica_rewriter_decline(rewriter, "no successor only branches on");
  mica_context *context = mica_op_context(op);
  mica_list *values = mica_list_create(mica_context_scratch(context));
  size_t *counts = MICA_SCRATCH(context, size_t, count);
  for (size_t i = 0; i < count; i++) {
    cf_target target = cf_target_of(op, i);
    if (i == first || (i > first && !mica_context_is_halted(context) && shorten_chain(target.block)))
      target = target_beyond(target);
    mica_op_set_successor(op, i, target.block);
    counts[i] = target.count;
    for (size_t j = 0; j < target.count; j++)
      mica_list_push(values, target.values[j]);
  }
  return mica_branch_set_all_operands(op, mica_list_items(values), counts);
}

// cf.br

static bool merge_successor(mica_op *op, mica_rewriter *rewriter) {
  if (!only_edge(mica_op_successor(op, 0)))
    return mica_rewriter_decline(rewriter, "the successor has another predecessor");
  const cf_target target = cf_target_of(op, 0);
  for (size_t i = 0; i < target.count; i++)
    if (mica_value_block(target.values[i]) == target.block)
      return mica_rewriter_decline(rewriter, "a value would come to use itself");
  mica_block *block = mica_op_block(op);
  mica_op_erase(op);
  mica_block_merge(target.block, block, NULL, target.values, target.count);
  return true;
}

// cf.cond_br

static bool has_other_predecessor(const mica_block *block, const mica_op *branch) {
  MICA_EACH_EDGE (edge, block)
    if (mica_edge_op(edge) != branch)
      return true;
  return false;
}

static bool select_arguments(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_successor(op, 0) != mica_op_successor(op, 1))
    return mica_rewriter_decline(rewriter, "its two successors differ");
  const cf_target target = cf_target_of(op, 0), other = cf_target_of(op, 1);
  if (!is_same_target(target, other) && has_other_predecessor(target.block, op))
    return mica_rewriter_decline(rewriter, "the block's arguments would have to stay");
  for (size_t i = 0; i < target.count; i++)
    if (target.values[i] != other.values[i])
      target.values[i] = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "arith.select",
                                          MICA_OPERANDS(mica_op_operand(op, 0), target.values[i], other.values[i]));
  return replace_with_jump(op, rewriter, target);
}

static bool repeat_earlier_way(mica_op *op, mica_rewriter *rewriter) {
  const mica_edge *edge = earlier_test(op);
  return (edge && replace_with_jump(op, rewriter, cf_target_of(op, mica_edge_index(edge)))) ||
         mica_rewriter_decline(rewriter, "it does not follow a branch on the same condition alone");
}

// In a block that only one way of a branch reaches, the condition is a constant.
static bool propagate_condition(mica_op *op, mica_rewriter *rewriter) {
  mica_value *condition = mica_op_operand(op, 0), *known[2] = {NULL, NULL};
  if (mica_value_has_one_use(condition) || mica_value_constant(condition))
    return mica_rewriter_decline(rewriter, "the condition is a constant, or has no other use");
  for (size_t way = 0; way < 2; way++) {
    if (!only_edge(mica_op_successor(op, way)))
      continue;
    MICA_EACH_OP (user, mica_op_successor(op, way))
      for (size_t i = 0; i < mica_op_operand_count(user); i++) {
        if (mica_op_operand(user, i) != condition)
          continue;
        if (!known[way])
          known[way] = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "arith.constant",
                                        MICA_NAMED_ATTRS({"value", mica_attr_bool(mica_op_context(op), way == 0)}));
        mica_op_set_operand(user, i, known[way]);
      }
  }
  return known[0] || known[1] ||
         mica_rewriter_decline(rewriter, "no block that only one way reaches uses the condition");
}

static bool avoid_unreachable(mica_op *op, mica_rewriter *rewriter) {
  for (size_t way = 0; way < 2; way++)
    if (mica_op_is(mica_block_first_op(mica_op_successor(op, way)), "ub.unreachable"))
      return replace_with_jump(op, rewriter, cf_target_of(op, 1 - way));
  return mica_rewriter_decline(rewriter, "neither successor starts with ub.unreachable");
}

// cf.switch

static const mica_attr *case_value(const mica_op *op, size_t successor) {
  return mica_elements_attr(mica_op_attr(op, "case_values"), successor - 1);
}

static bool repeat_earlier_case(mica_op *op, mica_rewriter *rewriter) {
  const mica_edge *edge = earlier_test(op);
  if (!edge || !mica_edge_index(edge))
    return mica_rewriter_decline(rewriter, "it does not follow one case of a switch on the same value");
  const mica_branch_interface *branch = mica_op_interface(op, MICA_INTERFACE_BRANCH);
  const mica_attr *flag = case_value(mica_edge_op(edge), mica_edge_index(edge));
  size_t successor;
  return branch->choose(op, &flag, &successor) && replace_with_jump(op, rewriter, cf_target_of(op, successor));
}

// Builds a switch like `op` with only the cases that have these values and successors.
static void build_switch(mica_builder *builder, const mica_op *op, const mica_list *values, const size_t *successors) {
  mica_context *context = mica_op_context(op);
  const size_t count = mica_list_count(values);
  mica_block **blocks = MICA_SCRATCH(context, mica_block *, count + 1);
  mica_named_values *groups = MICA_SCRATCH(context, mica_named_values, count);
  blocks[0] = mica_op_successor(op, 0);
  for (size_t i = 0; i < count; i++) {
    const cf_target target = cf_target_of(op, successors[i]);
    blocks[i + 1] = target.block;
    groups[i] = (mica_named_values){"case_arguments", target.values, target.count};
  }
  MICA_BUILD(builder, NULL, .like = op, .fields = groups, .field_count = count, .successors = blocks,
             .successor_count = count + 1,
             MICA_NAMED_ATTRS({"case_values", cf_case_values(mica_op_field_type(op, "flag"), values)}));
}

// Drops the cases that do what the default does, and those that an earlier case or switch has taken already.
static bool drop_needless_cases(mica_op *op, mica_rewriter *rewriter) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  mica_map *taken = mica_map_create(scratch);
  const mica_edge *edge = earlier_test(op);
  if (edge && !mica_edge_index(edge))
    for (size_t i = 1; i < mica_op_successor_count(mica_edge_op(edge)); i++)
      mica_map_set(taken, case_value(mica_edge_op(edge), i), op);
  const cf_target otherwise = cf_target_of(op, 0);
  const size_t count = mica_op_successor_count(op);
  mica_list *values = mica_list_create(scratch);
  size_t *kept = MICA_NEW(scratch, size_t, count);
  for (size_t i = 1; i < count; i++) {
    const mica_attr *value = case_value(op, i);
    if (mica_map_set(taken, value, op) ||
        (mica_op_successor(op, i) == otherwise.block && is_same_target(cf_target_of(op, i), otherwise)))
      continue;
    kept[mica_list_count(values)] = i;
    mica_list_push(values, value);
  }
  if (!mica_list_count(values))
    return replace_with_jump(op, rewriter, otherwise);
  if (mica_list_count(values) == count - 1)
    return mica_rewriter_decline(rewriter, "every case is needed");
  build_switch(mica_rewriter_builder(rewriter), op, values, kept);
  mica_op_erase(op);
  return true;
}

// cf.assert

static bool drop_true_assertion(mica_op *op, mica_rewriter *rewriter) {
  if (!mica_attr_is_int(mica_value_constant(mica_op_operand(op, 0)), 1))
    return mica_rewriter_decline(rewriter, "the condition is not the constant true");
  mica_op_erase(op);
  return true;
}

const mica_pattern_def cf_patterns[] = {
    {MICA_PATTERN("merge-successor", "cf.br"), .rewrite = merge_successor},
    {MICA_PATTERN("take-constant-way", "cf.cond_br, cf.switch"), .rewrite = take_constant_way},
    {MICA_PATTERN("bypass-jumps", "cf.br, cf.cond_br, cf.switch"), .rewrite = bypass_jumps},
    {MICA_PATTERN("select-arguments", "cf.cond_br"), .rewrite = select_arguments},
    {MICA_PATTERN("repeat-earlier-way", "cf.cond_br"), .rewrite = repeat_earlier_way},
    {MICA_PATTERN("propagate-branch-condition", "cf.cond_br"), .rewrite = propagate_condition},
    {MICA_PATTERN("avoid-unreachable", "cf.cond_br"), .rewrite = avoid_unreachable},
    {MICA_PATTERN("repeat-earlier-case", "cf.switch"), .rewrite = repeat_earlier_case},
    {MICA_PATTERN("drop-needless-cases", "cf.switch"), .rewrite = drop_needless_cases},
    {MICA_PATTERN("drop-true-assertion", "cf.assert"), .rewrite = drop_true_assertion},
    {0},
};
