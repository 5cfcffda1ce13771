// Comparing ops. Regions are walked twice in step: once to pair up what they define, and once to compare their uses.
#include "analysis/equivalence.h"

#include "ir/misuse.h"
#include "ir/walk.h"
#include "support/table.h"

#include <mica/analysis.h>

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

// Comparing

typedef struct comparison {
  mica_equivalence_options options;
  mica_map *pairs; // Takes what the first op's regions define to what the second's do. May be NULL.
} comparison;

static inline mica_equivalence_options read_options(const mica_equivalence_options *given) {
  mica_equivalence_options options = {0};
  if (given)
    table_read(&options, sizeof options, given);
  return options;
}

// `map` and `item` may be NULL.
static inline const void *mapped(const mica_map *map, const void *item) {
  const void *other = map && item ? mica_map_get(map, item) : NULL;
  return other ? other : item;
}

static inline bool correspond(const comparison *state, const void *a, const void *b) {
  const void *partner = mapped(state->pairs, a);
  return partner != a ? partner == b : mapped(state->options.mapping, a) == mapped(state->options.mapping, b);
}

static bool have_same_uses(const comparison *state, const mica_op *a, const mica_op *b) {
  for (size_t i = 0; i < op_successor_count(a); i++)
    if (!correspond(state, op_edges(a)[i].block, op_edges(b)[i].block))
      return false;
  if (op_has(a, MICA_TRAIT_COMMUTATIVE) && op_operand_count(a) == 2 && !state->options.keeps_operand_order &&
      correspond(state, op_operand(a, 0), op_operand(b, 1)) && correspond(state, op_operand(a, 1), op_operand(b, 0)))
    return true;
  for (size_t i = 0; i < op_operand_count(a); i++)
    if (!correspond(state, op_operand(a, i), op_operand(b, i)))
      return false;
  return true;
}

static bool are_alike(const comparison *state, const mica_op *a, const mica_op *b) {
  return ops_have_same_form(a, b) && (!state->options.compares_locations || a->loc == b->loc);
}

static bool pair_blocks(const comparison *state, const mica_block *a, const mica_block *b) {
  if (!blocks_have_same_argument_types(a, b))
    return false;
  mica_map_set(state->pairs, a, b);
  for (size_t i = 0; i < a->argument_count; i++) {
    if (state->options.compares_locations && a->arguments[i]->loc != b->arguments[i]->loc)
      return false;
    mica_map_set(state->pairs, a->arguments[i], b->arguments[i]);
  }
  const mica_op *left = a->first, *right = b->first;
  for (; left && right && are_alike(state, left, right); left = left->next, right = right->next)
    for (size_t i = 0; i < op_result_count(left); i++)
      mica_map_set(state->pairs, op_result(left, i), op_result(right, i));
  return !left && !right;
}

static bool pair_children(const comparison *state, const mica_op *a, const mica_op *b) {
  for (size_t i = 0; i < op_region_count(a); i++) {
    const mica_block *left = op_regions(a)[i].first, *right = op_regions(b)[i].first;
    while (left && right && pair_blocks(state, left, right))
      left = left->next, right = right->next;
    if (left || right)
      return false;
  }
  return true;
}

static bool walk_in_step(const comparison *state, const mica_op *a, const mica_op *b, bool compares_uses) {
  for (const mica_op *left = a, *right = b; left; left = walk_next(left, a, true), right = walk_next(right, b, true))
    if (!(compares_uses ? have_same_uses(state, left, right) : pair_children(state, left, right)))
      return false;
  return true;
}

bool mica_op_is_equivalent(const mica_op *op, const mica_op *other, const mica_equivalence_options *options) {
  comparison state = {.options = read_options(options)};
  if (!USABLE(op) || !USABLE(other) || !are_alike(&state, op, other) || !have_same_uses(&state, op, other))
    return false;
  if (!op_region_count(op))
    return true;
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  state.pairs = mica_map_create(scratch);
  const bool are_equivalent = walk_in_step(&state, op, other, false) && walk_in_step(&state, op, other, true);
  arena_rewind(scratch, mark);
  return are_equivalent;
}

// Hashing

// Takes no account of the operands' order, which may not matter, nor of those that `holder`'s own blocks define.
static inline uint64_t shallow_hash(const mica_op *op, const mica_op *holder, const mica_map *mapping) {
  uint64_t operands = 0;
  for (size_t i = 0; i < op_operand_count(op); i++) {
    const mica_value *operand = op_operand(op, i);
    if (!holder || !operand || block_parent(value_block(operand)) != holder)
      operands += hash_pointer(0, mapped(mapping, operand));
  }
  return hash_mix(op_form_hash(op), operands);
}

uint64_t mica_op_hash(const mica_op *op, const mica_equivalence_options *options) {
  if (!USABLE(op))
    return 0;
  const mica_map *mapping = read_options(options).mapping;
  uint64_t hash = shallow_hash(op, NULL, mapping);
  for (const mica_op *child = op->has_tail ? op_first_child(op) : NULL; child; child = op_following(child))
    hash = hash_mix(hash, shallow_hash(child, op, mapping));
  return hash;
}
