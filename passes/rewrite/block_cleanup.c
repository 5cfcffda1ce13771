// Erasing what has died around one block, at a cost that does not depend on its region. Each such death can cause the
// next, and the searches of whole regions would take a round for every link of that chain.
#include "rewrite/regions.h"

#include "ir/change.h"

// How many edges to follow backwards before taking a block to be reachable.
enum { SEARCH_LIMIT = 32 };

typedef struct block_set {
  const mica_region *region;
  mica_list *blocks;
  mica_map *has;
} block_set;

// Adds the block of the region that holds an op. Returns false if that is the entry block, or there is none.
static bool add_block_of(const block_set *set, const mica_op *op) {
  while (op && op->block && op->block->region != set->region)
    op = op_parent(op);
  if (!op || !op->block || !op->block->previous)
    return false;
  if (!mica_map_set(set->has, op->block, op->block))
    mica_list_push(set->blocks, op->block);
  return true;
}

static bool add_users(const block_set *set, const mica_value *value) {
  for (const mica_use *use = value->first_use; use; use = use->next)
    if (!add_block_of(set, use_op(use)))
      return false;
  return true;
}

// Adds the blocks that lead to one or use its values, which are unreachable if it is.
static bool add_dependants(const block_set *set, const mica_block *block) {
  bool has_added = true;
  for (const mica_edge *edge = block->first_edge; edge && has_added; edge = edge->next)
    has_added = add_block_of(set, edge->op);
  for (size_t i = 0; i < block->argument_count && has_added; i++)
    has_added = add_users(set, &block->arguments[i]->value);
  for (const mica_op *op = block->first; op && has_added; op = op->next)
    for (size_t i = 0; i < op_result_count(op) && has_added; i++)
      has_added = add_users(set, op_result(op, i));
  return has_added;
}

// Whether all ways back from the set end soon, and none at the entry block.
static bool is_cut_off(const block_set *set) {
  size_t followed = 0;
  const mica_block *block;
  for (size_t i = 0; (block = mica_list_at(set->blocks, i)); i++)
    for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
      if (++followed > SEARCH_LIMIT || !add_block_of(set, edge->op))
        return false;
  return true;
}

bool block_erase_if_cut_off(const stepper *steps, mica_block *block) {
  if (!block->previous)
    return false;
  mica_arena *scratch = &steps->thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  const block_set dead = {block->region, mica_list_create(scratch), mica_map_create(scratch)};
  bool erases = add_block_of(&dead, block->last) && is_cut_off(&dead);
  for (size_t i = 0; erases && i < mica_list_count(dead.blocks); i++)
    erases = add_dependants(&dead, mica_list_at(dead.blocks, i));
  erases = erases && step_begin(steps, block_parent(block), "erase unreachable blocks");
  if (erases) {
    change_erase_blocks(steps->thread, mica_list_items(dead.blocks), mica_list_count(dead.blocks));
    step_end(steps);
  }
  arena_rewind(scratch, mark);
  return erases;
}

static bool has_few_narrow_branches(const mica_block *block) {
  size_t count = 0;
  for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
    if (++count > SEARCH_LIMIT || !op_has(edge->op, MICA_TRAIT_BRANCH) ||
        op_operand_count(edge->op) + op_successor_count(edge->op) > WIDE_OP)
      return false;
  return true;
}

bool block_erase_unused_arguments(const stepper *steps, const mica_block *block) {
  if (!block->previous || !block->argument_count || !has_few_narrow_branches(block))
    return false;
  mica_arena *scratch = &steps->thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  mica_list *unused = mica_list_create(scratch);
  for (size_t i = 0; i < block->argument_count; i++)
    if (!block->arguments[i]->value.first_use)
      mica_list_push(unused, block->arguments[i]);
  const bool erases = mica_list_count(unused) && step_begin(steps, block_parent(block), "erase dead values");
  if (erases) {
    erase_passed_arguments(steps->thread, unused);
    step_end(steps);
  }
  arena_rewind(scratch, mark);
  return erases;
}
