// Finds where a slot's value can still be loaded, so that it gets no block arguments elsewhere. Those would be dropped
// in the end, but a switch in a loop whose cases have variables of their own would first get one for each on every
// edge.
#include "promotion.h"

// The search gives up after this many edges for each access, which keeps it linear in the IR.
enum { EDGES_PER_ACCESS = 64 };

// Maps each block to its first load or store of the slot. Returns their count, or zero if one is in a nested region.
static size_t find_first_accesses(const mica_op *allocation, mica_map *firsts) {
  size_t count = 0;
  MICA_EACH_USE (use, mica_op_result(allocation, 0)) {
    const mica_op *op = mica_use_op(use), *first = mica_map_get(firsts, mica_op_block(op));
    const mica_access_interface *access = mica_op_interface(op, MICA_INTERFACE_ACCESS);
    if (mica_op_parent_region(op) != mica_op_parent_region(allocation))
      return 0;
    if ((access->stored || mica_op_result_count(op)) && (!first || mica_op_is_before(op, first)))
      mica_map_set(firsts, mica_op_block(op), op);
    count++;
  }
  return count;
}

// NULL if it takes more edges than the budget.
static const mica_map *find_live_blocks(const mica_op *allocation, const mica_map *firsts, size_t budget,
                                        mica_arena *arena) {
  mica_map *live = mica_map_create(arena);
  mica_list *pending = mica_list_create(arena);
  MICA_EACH_USE (use, mica_op_result(allocation, 0))
    if (mica_op_result_count(mica_use_op(use)) &&
        mica_map_get(firsts, mica_op_block(mica_use_op(use))) == mica_use_op(use))
      mica_list_push(pending, mica_op_block(mica_use_op(use)));
  for (const mica_block *block; (block = mica_list_pop(pending));) {
    if (block == mica_op_block(allocation) || mica_map_set(live, block, block))
      continue;
    MICA_EACH_EDGE (edge, block) {
      if (!budget--)
        return NULL;
      if (!mica_map_get(firsts, mica_op_block(mica_edge_op(edge))))
        mica_list_push(pending, mica_op_block(mica_edge_op(edge)));
    }
  }
  return live;
}

// A coarser answer. On a ladder of cleanups, each variable is live all the way down to its own rung, which is too far
// to search, and would get an argument on every rung below.

// Positions in a region: that of a block, and the least and greatest of those that control can get to from it.
typedef struct reach {
  size_t own, least, greatest;
} reach;

// Gives the position of `goal` to each block that leads there, as its least or greatest, unless it has one already.
static void spread_back(const mica_map *reaches, const mica_block *goal, bool is_least, mica_list *pending) {
  const size_t position = ((const reach *)mica_map_get(reaches, goal))->own;
  for (const mica_block *block = goal; block; block = mica_list_pop(pending)) {
    reach *from = mica_map_get(reaches, block);
    size_t *bound = is_least ? &from->least : &from->greatest;
    if (*bound)
      continue;
    *bound = position;
    MICA_EACH_EDGE (edge, block)
      mica_list_push(pending, mica_op_block(mica_edge_op(edge)));
  }
}

static void find_reaches(const mica_region *region, mica_map *reaches, mica_arena *arena) {
  mica_list *pending = mica_list_create(arena);
  size_t count = 0;
  MICA_EACH_BLOCK (block, region) {
    reach *added = MICA_NEW(arena, reach, 1);
    added->own = ++count;
    mica_map_set(reaches, block, added);
  }
  MICA_EACH_BLOCK (block, region)
    spread_back(reaches, block, true, pending);
  for (const mica_block *block = mica_region_last_block(region); block; block = mica_block_previous(block))
    spread_back(reaches, block, false, pending);
}

static liveness span_loads(const mica_op *allocation, const mica_map *reaches) {
  liveness live = {.reaches = reaches, .first_load = SIZE_MAX};
  MICA_EACH_USE (use, mica_op_result(allocation, 0)) {
    if (!mica_op_result_count(mica_use_op(use)))
      continue;
    const size_t position = ((const reach *)mica_map_get(reaches, mica_op_block(mica_use_op(use))))->own;
    live.first_load = position < live.first_load ? position : live.first_load;
    live.last_load = position > live.last_load ? position : live.last_load;
  }
  return live;
}

// Either answer

liveness slot_liveness(const promotion *work, const mica_op *allocation, mica_map *reaches, mica_arena *arena) {
  mica_map *firsts = mica_map_create(arena);
  const size_t count = find_first_accesses(allocation, firsts);
  const mica_map *blocks = count ? find_live_blocks(allocation, firsts, EDGES_PER_ACCESS * count, arena) : NULL;
  if (blocks || !count)
    return (liveness){.blocks = blocks};
  if (!mica_map_get(reaches, mica_op_block(allocation)))
    find_reaches(mica_op_parent_region(allocation), reaches, work->arena);
  return span_loads(allocation, reaches);
}

bool liveness_includes(const liveness *live, const mica_block *block) {
  if (!live->reaches)
    return !live->blocks || mica_map_get(live->blocks, block);
  const reach *from = mica_map_get(live->reaches, block);
  return from->least <= live->last_load && from->greatest >= live->first_load;
}
