// Natural loops. Headers are taken from the bottom of the dominator tree up, and each claims what reaches its back
// edges, stepping over the loops found already. Blocks are then laid out so that each loop is one stretch of one array.
#include "analysis/group.h"
#include "ir/misuse.h"

#include <mica/analysis.h>

struct mica_loop {
  const mica_loops *owner;
  mica_block *header;
  mica_loop *parent;
  mica_loop *outermost; // So far, or on the way to it.
  mica_block **blocks;
  size_t count, placed, depth;
};

struct mica_loops {
  mica_arena *arena;
  mica_dominance *dominance;
  mica_map *known; // Takes a block to its innermost loop, and a region that is done to itself.
};

mica_loops *mica_loops_create(mica_arena *arena) {
  mica_loops *loops = MICA_NEW(arena, mica_loops, 1);
  *loops = (mica_loops){arena_create_within(arena), mica_dominance_create(arena), mica_map_create(arena)};
  return loops;
}

// Halves the path as it goes.
static mica_loop *outermost(mica_loop *loop) {
  while (loop->outermost != loop)
    loop = loop->outermost = loop->outermost->outermost;
  return loop;
}

// Lists the predecessors of `block` that the header dominates.
static void push_predecessors(const mica_loops *loops, mica_list *pending, const mica_block *header,
                              const mica_block *block) {
  for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
    if (mica_dominance_is_reachable(loops->dominance, edge->op->block) &&
        mica_dominance_blocks(loops->dominance, header, edge->op->block))
      mica_list_push(pending, edge->op->block);
}

static void discover(mica_loops *loops, mica_list *pending, mica_block *header) {
  push_predecessors(loops, pending, header, header);
  if (!mica_list_count(pending))
    return;
  mica_loop *loop = MICA_NEW(loops->arena, mica_loop, 1);
  *loop = (mica_loop){.owner = loops, .header = header, .outermost = loop, .count = 1};
  mica_map_set(loops->known, header, loop);
  for (const mica_block *block; (block = mica_list_pop(pending));) {
    mica_loop *inner = mica_map_get(loops->known, block);
    if (!inner) {
      mica_map_set(loops->known, block, loop);
      loop->count++;
      push_predecessors(loops, pending, header, block);
    } else if ((inner = outermost(inner)) != loop) {
      inner->parent = inner->outermost = loop;
      loop->count += inner->count;
      push_predecessors(loops, pending, header, inner->header);
    }
  }
}

// A header is placed before any block that it dominates.
static void place(mica_loops *loops, mica_block *block) {
  mica_loop *loop = mica_map_get(loops->known, block);
  if (loop && loop->header == block) {
    mica_loop *parent = loop->parent;
    loop->blocks = parent ? parent->blocks + parent->placed : MICA_NEW(loops->arena, mica_block *, loop->count);
    loop->depth = mica_loop_depth(parent) + 1;
    if (parent)
      parent->placed += loop->count;
  }
  if (loop)
    loop->blocks[loop->placed++] = block;
}

static void find_loops(mica_loops *loops, const mica_region *region) {
  mica_arena *scratch = mica_context_scratch(loops->arena->context);
  const mica_mark mark = arena_mark(scratch);
  mica_list *order = mica_list_create(scratch), *pending = mica_list_create(scratch);
  mica_list_push(order, region->first);
  for (size_t i = 0; i < mica_list_count(order); i++)
    for (mica_block *child = mica_dominance_first_child(loops->dominance, mica_list_at(order, i)); child;
         child = mica_dominance_next_sibling(loops->dominance, child))
      mica_list_push(order, child);
  for (size_t i = mica_list_count(order); i--;)
    discover(loops, pending, mica_list_at(order, i));
  for (size_t i = 0; i < mica_list_count(order); i++)
    place(loops, mica_list_at(order, i));
  arena_rewind(scratch, mark);
}

const mica_loop *mica_loops_find(mica_loops *loops, const mica_block *block) {
  if (!USABLE(block) || !block->region)
    return NULL;
  if (!mica_map_set(loops->known, block->region, block->region))
    find_loops(loops, block->region);
  return mica_map_get(loops->known, block);
}

const mica_loop *mica_loop_parent(const mica_loop *loop) {
  return loop ? loop->parent : NULL;
}

size_t mica_loop_depth(const mica_loop *loop) {
  return loop ? loop->depth : 0;
}

mica_block *const *mica_loop_blocks(const mica_loop *loop, size_t *count) {
  *count = loop ? loop->count : 0;
  return loop ? loop->blocks : NULL;
}

bool mica_loop_contains(const mica_loop *loop, const mica_block *block) {
  if (!USABLE(block))
    return false;
  const mica_loop *inner = loop ? mica_map_get(loop->owner->known, block) : NULL;
  return inner && (uintptr_t)inner->blocks - (uintptr_t)loop->blocks < loop->count * sizeof *loop->blocks;
}
