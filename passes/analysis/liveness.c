// Liveness by path exploration: from each use of a value, walk back to its definition. Unlike iterating over bit sets,
// that costs only as much as the sets hold.
#include "analysis/group.h"
#include "ir/misuse.h"
#include "ir/walk.h"

#include <mica/analysis.h>

typedef struct block_sets {
  group in, out;
} block_sets;

struct mica_liveness {
  mica_arena *arena;
  mica_map *sets; // By block.
  mica_list *pending;
};

mica_liveness *mica_liveness_create(mica_arena *arena) {
  mica_liveness *liveness = MICA_NEW(arena, mica_liveness, 1);
  *liveness = (mica_liveness){arena_create_within(arena), mica_map_create(arena), mica_list_create(arena)};
  return liveness;
}

// `op`, or the op around it, directly in `region`. NULL if there is none.
static const mica_op *op_in_region(const mica_op *op, const mica_region *region) {
  while (op && op->block && op->block->region != region)
    op = op_parent(op);
  return op && op->block ? op : NULL;
}

// Values are taken one at a time, so one that is in a set already is its last.
static bool add_once(mica_liveness *liveness, group *set, const mica_value *value) {
  const bool is_new = group_last(set) != value;
  if (is_new)
    group_add(liveness->arena, set, value);
  return is_new;
}

static void explore(mica_liveness *liveness, const mica_value *value, const mica_block *home) {
  for (const mica_use *use = value->first_use; use; use = use->next) {
    const mica_op *user = op_in_region(use_op(use), home->region);
    if (user && user->block != home)
      mica_list_push(liveness->pending, user->block);
  }
  for (const mica_block *block; (block = mica_list_pop(liveness->pending));) {
    if (block == home || !add_once(liveness, &((block_sets *)mica_map_get(liveness->sets, block))->in, value))
      continue;
    for (const mica_edge *edge = block->first_edge; edge; edge = edge->next) {
      add_once(liveness, &((block_sets *)mica_map_get(liveness->sets, edge->op->block))->out, value);
      mica_list_push(liveness->pending, edge->op->block);
    }
  }
}

static const block_sets *sets_of(mica_liveness *liveness, const mica_block *wanted) {
  static const block_sets empty;
  if (!wanted || (!wanted->previous && !wanted->next))
    return &empty;
  if (mica_map_get(liveness->sets, wanted))
    return mica_map_get(liveness->sets, wanted);
  for (const mica_block *block = wanted->region->first; block; block = block->next)
    mica_map_set(liveness->sets, block, MICA_NEW(liveness->arena, block_sets, 1));
  for (const mica_block *block = wanted->region->first; block; block = block->next) {
    for (size_t i = 0; i < block->argument_count; i++)
      explore(liveness, &block->arguments[i]->value, block);
    for (const mica_op *op = block->first; op; op = op->next)
      for (size_t i = 0; i < op_result_count(op); i++)
        explore(liveness, op_result(op, i), block);
  }
  return mica_map_get(liveness->sets, wanted);
}

mica_value *const *mica_liveness_in(mica_liveness *liveness, const mica_block *block, size_t *count) {
  return group_view(&sets_of(liveness, USABLE(block) ? block : NULL)->in, count);
}

mica_value *const *mica_liveness_out(mica_liveness *liveness, const mica_block *block, size_t *count) {
  return group_view(&sets_of(liveness, USABLE(block) ? block : NULL)->out, count);
}

bool mica_liveness_after(mica_liveness *liveness, const mica_value *value, const mica_op *op) {
  const mica_op *point = USABLE(value) && USABLE(op) ? op_in_region(op, value_block(value)->region) : NULL;
  if (!point)
    return false;
  // Control may go anywhere in the regions around `op`, so any use in those may still come.
  for (const mica_use *use = value->first_use; use; use = use->next) {
    const mica_op *user = op_in_region(use_op(use), point->block->region);
    if (user == point ? point != op && use_op(use) != point
                      : user && user->block == point->block && op_is_before(point, user))
      return true;
  }
  const group *out = &sets_of(liveness, point->block)->out;
  for (size_t i = 0; i < out->count; i++)
    if (out->items[i] == value)
      return true;
  return false;
}
