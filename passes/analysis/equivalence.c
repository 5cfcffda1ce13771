// Comparing ops. Regions are walked twice in step: once to pair up what they define, and once to compare their uses.
#include "analysis/equivalence.h"

#include "ir/walk.h"

bool ops_have_same_form(const mica_op *a, const mica_op *b) {
  if (a->kind != b->kind || op_operand_count(a) != op_operand_count(b) || op_result_count(a) != op_result_count(b) ||
      op_successor_count(a) != op_successor_count(b) || op_region_count(a) != op_region_count(b))
    return false;
  for (size_t i = a->has_extra || b->has_extra ? kind_slot_count(a->kind) : 1; i--;)
    if (op_slot(a, i) != op_slot(b, i))
      return false;
  for (size_t i = 0; i < op_result_count(a); i++)
    if (op_result(a, i)->type != op_result(b, i)->type)
      return false;
  return true;
}

bool blocks_have_same_argument_types(const mica_block *a, const mica_block *b) {
  if (a->argument_count != b->argument_count)
    return false;
  for (size_t i = 0; i < a->argument_count; i++)
    if (a->arguments[i]->value.type != b->arguments[i]->value.type)
      return false;
  return true;
}

// What in the second op stands for something of the first. `pairs` may be NULL.
static const void *partner(const mica_map *pairs, const void *item) {
  const void *other = pairs ? mica_map_get(pairs, item) : NULL;
  return other ? other : item;
}

static bool have_same_uses(const mica_map *pairs, const mica_op *a, const mica_op *b) {
  for (size_t i = 0; i < op_successor_count(a); i++)
    if (partner(pairs, op_edges(a)[i].block) != op_edges(b)[i].block)
      return false;
  if (op_has(a, MICA_TRAIT_COMMUTATIVE) && op_operand_count(a) == 2 &&
      partner(pairs, op_operand(a, 0)) == op_operand(b, 1) && partner(pairs, op_operand(a, 1)) == op_operand(b, 0))
    return true;
  for (size_t i = 0; i < op_operand_count(a); i++)
    if (partner(pairs, op_operand(a, i)) != op_operand(b, i))
      return false;
  return true;
}

static bool pair_blocks(mica_map *pairs, const mica_block *a, const mica_block *b) {
  if (!blocks_have_same_argument_types(a, b))
    return false;
  mica_map_set(pairs, a, b);
  for (size_t i = 0; i < a->argument_count; i++)
    mica_map_set(pairs, a->arguments[i], b->arguments[i]);
  const mica_op *left = a->first, *right = b->first;
  for (; left && right && ops_have_same_form(left, right); left = left->next, right = right->next)
    for (size_t i = 0; i < op_result_count(left); i++)
      mica_map_set(pairs, op_result(left, i), op_result(right, i));
  return !left && !right;
}

static bool pair_children(mica_map *pairs, const mica_op *a, const mica_op *b) {
  for (size_t i = 0; i < op_region_count(a); i++) {
    const mica_block *left = op_regions(a)[i].first, *right = op_regions(b)[i].first;
    while (left && right && pair_blocks(pairs, left, right))
      left = left->next, right = right->next;
    if (left || right)
      return false;
  }
  return true;
}

static bool walk_in_step(mica_map *pairs, const mica_op *a, const mica_op *b, bool compares_uses) {
  for (const mica_op *left = a, *right = b; left; left = walk_next(left, a, true), right = walk_next(right, b, true))
    if (!(compares_uses ? have_same_uses(pairs, left, right) : pair_children(pairs, left, right)))
      return false;
  return true;
}

bool ops_are_equivalent(const mica_op *a, const mica_op *b) {
  if (!ops_have_same_form(a, b) || !have_same_uses(NULL, a, b))
    return false;
  if (!op_region_count(a))
    return true;
  mica_arena *scratch = mica_context_scratch(op_context(a));
  const mica_mark mark = arena_mark(scratch);
  mica_map *pairs = mica_map_create(scratch);
  const bool are_equivalent = walk_in_step(pairs, a, b, false) && walk_in_step(pairs, a, b, true);
  arena_rewind(scratch, mark);
  return are_equivalent;
}
