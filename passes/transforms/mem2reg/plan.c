// Decides which slots `mem2reg` promotes. A slot needs a block argument in the iterated dominance frontier of its
// stores (Cytron and others, 1991), where an op with a store inside counts as a store, and has to carry the value.
#include "promotion.h"

#include "definition/op_kind.h"

#include <mica/rewrite.h>

typedef struct planner {
  promotion *work;
  mica_map *nestings;  // By region.
  mica_map *frontiers; // By block: a list of blocks.
  mica_map *stored_by; // By block or op: the last slot that was found to be stored to in it.
  mica_map *merged_by; // By block: the last slot that was found to merge there.
  mica_map *reaches;   // By block, for `slot_liveness`.
  mica_list *pending, *merges, *carriers;
} planner;

typedef struct nesting {
  size_t depth;
  size_t visible_from; // The least depth whose values come here unchanged by the ops in between.
  bool has_frontiers;
} nesting;

static void add_to(const promotion *work, mica_map *lists, const void *key, const void *item) {
  mica_list *list = mica_map_get(lists, key);
  if (!list)
    mica_map_set(lists, key, list = mica_list_create(work->arena));
  mica_list_push(list, item);
}

static void *last_of(const mica_list *list) {
  return list ? mica_list_at(list, mica_list_count(list) - 1) : NULL;
}

// Regions

static nesting *nesting_of(const planner *plan, const mica_op *op) {
  return mica_map_get(plan->nestings, mica_op_parent_region(op));
}

// An op whose flow is unknown might run its regions later, when the slot holds something else.
static void note_regions(const planner *plan, const mica_op *op, const nesting *outer) {
  const size_t depth = outer ? outer->depth + 1 : 0;
  const bool is_clear = outer && mica_op_interface(op, MICA_INTERFACE_REGION_FLOW);
  for (size_t i = 0; i < mica_op_region_count(op); i++) {
    nesting *inner = MICA_NEW(plan->work->arena, nesting, 1);
    *inner = (nesting){.depth = depth, .visible_from = is_clear ? outer->visible_from : depth};
    mica_map_set(plan->nestings, mica_op_region(op, i), inner);
  }
}

// A block is in the frontier of each block from a predecessor up to, but not including, its own dominator.
static void find_frontiers(const planner *plan, const mica_region *region) {
  mica_dominance *dominance = plan->work->dominance;
  MICA_EACH_BLOCK (block, region) {
    const mica_block *top = mica_dominance_parent(dominance, block);
    MICA_EACH_EDGE (edge, block) {
      const mica_block *runner = mica_op_block(mica_edge_op(edge));
      if (!mica_dominance_is_reachable(dominance, runner))
        continue;
      for (; runner != top && last_of(mica_map_get(plan->frontiers, runner)) != block;
           runner = mica_dominance_parent(dominance, runner))
        add_to(plan->work, plan->frontiers, runner, block);
    }
  }
}

static const mica_list *frontier_of(const planner *plan, const mica_block *block) {
  if (!mica_op_successor_count(mica_block_last_op(block)))
    return NULL;
  nesting *region = mica_map_get(plan->nestings, mica_block_region(block));
  if (!region->has_frontiers)
    find_frontiers(plan, mica_block_region(block));
  region->has_frontiers = true;
  return mica_map_get(plan->frontiers, block);
}

bool promotion_leaves_region(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) && !mica_op_successor_count(op) &&
         (mica_op_has_trait(op, MICA_TRAIT_RETURN) || mica_op_has_trait(op, MICA_TRAIT_PARENT));
}

static bool can_carry(const mica_op *op) {
  if (!mica_op_interface(op, MICA_INTERFACE_CARRY))
    return false;
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i))
      if (!mica_op_has_trait(mica_block_last_op(block), MICA_TRAIT_TERMINATOR))
        return false;
  return true;
}

static bool can_take_argument(const mica_block *block) {
  MICA_EACH_EDGE (edge, block)
    if (!mica_op_has_trait(mica_edge_op(edge), MICA_TRAIT_BRANCH))
      return false;
  return true;
}

// One slot

// Notes a store in its block, and in the ops and blocks around it as far as the slot's region.
static bool plan_store(planner *plan, const slot *variable, const mica_op *op) {
  for (;;) {
    const mica_block *block = mica_op_block(op);
    if (mica_map_set(plan->stored_by, block, variable) == variable)
      return true;
    mica_list_push(plan->pending, block);
    if (mica_block_region(block) == mica_op_parent_region(variable->allocation))
      return true;
    op = mica_block_parent(block);
    if (mica_map_set(plan->stored_by, op, variable) == variable)
      return true;
    if (!can_carry(op))
      return false;
    mica_list_push(plan->carriers, op);
  }
}

static bool plan_access(planner *plan, const slot *variable, const mica_use *use) {
  const mica_op *op = mica_use_op(use);
  const mica_access_interface *access = mica_op_interface(op, MICA_INTERFACE_ACCESS);
  mica_range address;
  if (!access || !mica_op_field_range(op, access->address, &address) || address.start != mica_use_index(use) ||
      (access->must_stay && access->must_stay(op)) ||
      nesting_of(plan, op)->visible_from > nesting_of(plan, variable->allocation)->depth)
    return false;
  if (mica_op_result_count(op) > 1 ||
      (mica_op_result_count(op) && mica_value_type(mica_op_result(op, 0)) != variable->type))
    return false;
  const mica_value *stored = access->stored ? mica_op_field(op, access->stored) : NULL;
  return !stored || (mica_value_type(stored) == variable->type && plan_store(plan, variable, op));
}

// Outside the blocks that the allocation dominates, the slot does not exist.
static bool plan_merges(planner *plan, const slot *variable, const liveness *live) {
  const mica_block *home = mica_op_block(variable->allocation);
  for (const mica_block *block; (block = mica_list_pop(plan->pending));) {
    const mica_list *frontier = block == home ? NULL : frontier_of(plan, block);
    for (size_t i = 0; frontier && i < mica_list_count(frontier); i++) {
      const mica_block *merge = mica_list_at(frontier, i);
      if (mica_map_set(plan->merged_by, merge, variable) == variable || merge == home ||
          !liveness_includes(live, merge) ||
          (mica_block_region(merge) == mica_block_region(home) &&
           !mica_dominance_blocks(plan->work->dominance, home, merge)))
        continue;
      if (!can_take_argument(merge))
        return false;
      mica_list_push(plan->merges, merge);
      if (mica_map_set(plan->stored_by, merge, variable) != variable)
        mica_list_push(plan->pending, merge);
    }
  }
  return true;
}

static bool can_promote(planner *plan, const slot *variable) {
  mica_list_truncate(plan->pending, 0);
  mica_list_truncate(plan->merges, 0);
  mica_list_truncate(plan->carriers, 0);
  MICA_EACH_USE (use, mica_op_result(variable->allocation, 0))
    if (!plan_access(plan, variable, use))
      return false;
  mica_arena *scratch = mica_context_scratch(plan->work->context);
  const mica_mark mark = mica_arena_mark(scratch);
  const bool prunes =
      plan->work->prunes && mica_op_successor_count(mica_block_last_op(mica_op_block(variable->allocation)));
  const liveness live =
      prunes ? slot_liveness(plan->work, variable->allocation, plan->reaches, scratch) : (liveness){0};
  const bool can_merge = plan_merges(plan, variable, &live);
  mica_arena_rewind(scratch, mark);
  return can_merge;
}

static mica_value *build_initial(const promotion *work, const slot *variable) {
  const mica_slot_interface *interface = mica_op_interface(variable->allocation, MICA_INTERFACE_SLOT);
  mica_arena *scratch = mica_context_scratch(work->context);
  const mica_mark mark = mica_arena_mark(scratch);
  mica_builder *builder = mica_builder_before(variable->allocation);
  mica_value *initial = interface->build_initial
                            ? interface->build_initial(builder, variable->allocation)
                            : mica_builder_constant(builder, NULL, registry_poison(work->context), variable->type);
  mica_arena_rewind(scratch, mark);
  return initial;
}

static void accept(const planner *plan, slot *variable) {
  promotion *work = plan->work;
  slot_find_observers(variable, work->arena);
  mica_list_push(work->slots, variable);
  mica_map_set(work->slot_at, mica_op_result(variable->allocation, 0), variable);
  for (const mica_block *block; (block = mica_list_pop(plan->merges));)
    add_to(work, work->merged_in, block, variable);
  for (const mica_op *op; (op = mica_list_pop(plan->carriers));)
    add_to(work, work->carried_by, op, variable);
}

// In a graph region, as an unknown op's might be, the order of ops says nothing about which runs first.
static bool is_ordered(const mica_op *op) {
  const mica_op *parent = mica_op_parent(op);
  return !mica_op_has_trait(parent, MICA_TRAIT_GRAPH) && !mica_op_has_trait(parent, MICA_TRAIT_UNREGISTERED);
}

static void prepare_slot(mica_op *allocation) {
  const mica_slot_interface *interface = mica_op_interface(allocation, MICA_INTERFACE_SLOT);
  mica_arena *scratch = mica_context_scratch(mica_op_context(allocation));
  const mica_mark mark = mica_arena_mark(scratch);
  if (interface->prepare && is_ordered(allocation))
    interface->prepare(allocation);
  mica_arena_rewind(scratch, mark);
}

static void plan_slot(planner *plan, mica_op *allocation) {
  const mica_slot_interface *interface = mica_op_interface(allocation, MICA_INTERFACE_SLOT);
  slot *variable = MICA_NEW(plan->work->arena, slot, 1);
  *variable = (slot){.allocation = allocation, .type = interface->held_type(allocation)};
  if (!variable->type || !is_ordered(allocation) || !can_promote(plan, variable) ||
      !mica_rewrite_begin(allocation, "promote-slot"))
    return;
  variable->current = variable->initial = build_initial(plan->work, variable);
  mica_rewrite_end(plan->work->context);
  if (variable->initial)
    accept(plan, variable);
}

void promotion_plan(promotion *work, mica_op *root) {
  mica_arena *arena = work->arena;
  planner plan = {work,
                  .nestings = mica_map_create(arena),
                  .frontiers = mica_map_create(arena),
                  .stored_by = mica_map_create(arena),
                  .merged_by = mica_map_create(arena),
                  .reaches = mica_map_create(arena),
                  .pending = mica_list_create(arena),
                  .merges = mica_list_create(arena),
                  .carriers = mica_list_create(arena)};
  mica_list *allocations = mica_list_create(arena);
  note_regions(&plan, root, NULL);
  MICA_EACH_NESTED_OP (op, root) {
    if (mica_op_region_count(op))
      note_regions(&plan, op, nesting_of(&plan, op));
    if (mica_op_interface(op, MICA_INTERFACE_SLOT))
      mica_list_push(allocations, op);
  }
  for (size_t i = 0; i < mica_list_count(allocations); i++)
    prepare_slot(mica_list_at(allocations, i));
  for (size_t i = 0; i < mica_list_count(allocations); i++)
    plan_slot(&plan, mica_list_at(allocations, i));
}
