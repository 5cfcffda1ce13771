// What the greedy driver needs to know of blocks and of ops with regions, and the erasing of unreachable blocks.
#include "rewrite/regions.h"

#include "ir/change.h"
#include "ir/effects.h"
#include "ir/walk.h"

// Removable ops

bool op_with_effects_is_removable(tagger *tags, const mica_op *root) {
  for (const mica_op *op = op_has(root, MICA_TRAIT_RECURSIVE_EFFECTS) ? op_first_child(root) : NULL; op;
       op = walk_next(op, root, op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS))) {
    const bool is_leaf = !op_has(op, MICA_TRAIT_NO_EFFECTS) && !op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS);
    if (block_tag(tags, op->block) & BLOCK_HAS_EFFECT || (is_leaf && op_has_lasting_effect(op))) {
      for (; op != root; op = op_parent(op))
        block_set_tag(tags, op->block, block_tag(tags, op->block) | BLOCK_HAS_EFFECT);
      return false;
    }
  }
  return !op_has_lasting_effect(root);
}

// The order of blocks, and unreachable ones

static size_t successor_count(const mica_block *block) {
  return block->last ? op_successor_count(block->last) : 0;
}

typedef struct block_visit {
  const mica_block *block;
  size_t successors_left;
  struct block_visit *from;
} block_visit;

static block_visit *enter_block(mica_arena *arena, const mica_block *block, block_visit *from) {
  block_visit *visit = MICA_NEW(arena, block_visit, 1);
  *visit = (block_visit){block, successor_count(block), from};
  return visit;
}

mica_list *region_post_order(mica_arena *arena, const mica_region *region) {
  mica_list *reached = mica_list_create(arena), *all = mica_list_create(arena);
  mica_map *seen = mica_map_create(arena);
  mica_map_set(seen, region->first, region);
  for (block_visit *visit = enter_block(arena, region->first, NULL); visit;) {
    if (!visit->successors_left) {
      mica_list_push(reached, visit->block);
      visit = visit->from;
      continue;
    }
    const mica_block *next = op_edges(visit->block->last)[--visit->successors_left].block;
    if (!mica_map_set(seen, next, region))
      visit = enter_block(arena, next, visit);
  }
  for (const mica_block *block = region->last; block; block = block->previous)
    if (!mica_map_get(seen, block))
      mica_list_push(all, block);
  for (size_t i = 0; i < mica_list_count(reached); i++)
    mica_list_push(all, mica_list_at(reached, i));
  return all;
}

enum { UNSEEN, PASSED_OVER, REACHED };

// Goes through the blocks in their order, which is that of memory too, and turns back only for one that it passed over.
static void mark_reachable(tagger *tags, mica_list *pending, const mica_region *region) {
  block_set_tag(tags, region->first, REACHED);
  for (mica_block *start = region->first; start; start = start->next) {
    if (start->next && start->next->next)
      __builtin_prefetch(start->next->next->last);
    const bool is_reached = block_tag(tags, start) == REACHED;
    block_set_tag(tags, start, is_reached ? REACHED : PASSED_OVER);
    for (const mica_block *block = is_reached ? start : NULL; block; block = mica_list_pop(pending))
      for (size_t i = successor_count(block); i--;) {
        mica_block *successor = op_edges(block->last)[i].block;
        if (block_tag(tags, successor) == PASSED_OVER)
          mica_list_push(pending, successor);
        block_set_tag(tags, successor, REACHED);
      }
  }
}

bool region_erase_unreachable(const stepper *steps, tagger *tags, const mica_region *region) {
  if (region->first == region->last)
    return false;
  mica_arena *scratch = &steps->thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  mica_list *blocks = mica_list_create(scratch);
  for (mica_block *block = region->first; block; block = block->next)
    block_set_tag(tags, block, UNSEEN);
  mark_reachable(tags, blocks, region);
  for (mica_block *block = region->first; block; block_set_tag(tags, block, 0), block = block->next)
    if (block_tag(tags, block) != REACHED)
      mica_list_push(blocks, block);
  const bool erases = mica_list_count(blocks) && step_begin(steps, region->op, "erase unreachable blocks");
  if (erases) {
    change_erase_blocks(steps->thread, mica_list_items(blocks), mica_list_count(blocks));
    step_end(steps);
  }
  arena_rewind(scratch, mark);
  return erases;
}

static bool is_used_elsewhere(const mica_value *value, const mica_block *block) {
  for (const mica_use *use = value->first_use; use; use = use->next)
    if (use_op(use)->block != block)
      return true;
  return false;
}

bool block_is_self_contained(const mica_block *block) {
  for (size_t i = 0; i < block->argument_count; i++)
    if (is_used_elsewhere(&block->arguments[i]->value, block))
      return false;
  for (const mica_op *op = block->first; op; op = op->next)
    for (size_t i = 0; i < op_result_count(op); i++)
      if (is_used_elsewhere(op_result(op, i), block))
        return false;
  return true;
}
