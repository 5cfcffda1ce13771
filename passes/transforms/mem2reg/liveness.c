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

const mica_map *promotion_live_blocks(const mica_op *allocation, mica_arena *arena) {
  mica_map *firsts = mica_map_create(arena), *live = mica_map_create(arena);
  mica_list *pending = mica_list_create(arena);
  size_t budget = EDGES_PER_ACCESS * find_first_accesses(allocation, firsts);
  if (!budget)
    return NULL;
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
