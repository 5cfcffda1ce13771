// Carries out the plan of `mem2reg` in one walk down the dominator trees, which keeps the value that each slot holds.
// Leaving a block takes back the stores in it. Branches get their new operands last, when it is known which of the new
// block arguments are read.
#include "promotion.h"

// A new block argument.
typedef struct merge {
  slot *variable;
  mica_value *argument;
  mica_value **incoming; // For each edge of its junction.
  struct junction *place;
  bool is_live;
} merge;

// A block with new arguments.
typedef struct junction {
  mica_block *block;
  merge *merges;
  size_t merge_count;
  size_t edge_count; // Of those met so far.
} junction;

// A branch to at least one junction.
typedef struct departure {
  mica_op *branch;
  size_t *edges; // For each successor that is a junction, which of its edges this is.
} departure;

typedef struct renamer {
  promotion *work;
  mica_list *history; // Pairs of a slot and what it held before.
  mica_list *junctions, *departures;
  mica_map *junction_at, *merge_of;
} renamer;

static void assign(const renamer *walk, slot *variable, mica_value *value) {
  mica_list_push(walk->history, variable);
  mica_list_push(walk->history, variable->current);
  variable->current = value;
}

static void take_back(const renamer *walk, size_t history_count) {
  while (mica_list_count(walk->history) > history_count) {
    mica_value *before = mica_list_pop(walk->history);
    ((slot *)mica_list_pop(walk->history))->current = before;
  }
}

static mica_value *add_argument(const renamer *walk, mica_block *block, const slot *variable) {
  walk->work->added_arguments++;
  return mica_block_append_argument(block, variable->type, mica_op_loc(variable->allocation));
}

// Block arguments

// NULL if no slot merges in the block.
static junction *junction_for(const renamer *walk, mica_block *block) {
  const mica_list *slots = mica_map_get(walk->work->merged_in, block);
  junction *place = slots ? mica_map_get(walk->junction_at, block) : NULL;
  if (!slots || place)
    return place;
  mica_arena *arena = walk->work->arena;
  size_t edges = 0;
  MICA_EACH_EDGE (edge, block)
    edges++;
  place = MICA_NEW(arena, junction, 1);
  *place = (junction){block, MICA_NEW(arena, merge, mica_list_count(slots)), mica_list_count(slots), 0};
  for (size_t i = 0; i < place->merge_count; i++) {
    slot *variable = mica_list_at(slots, i);
    place->merges[i] =
        (merge){variable, add_argument(walk, block, variable), MICA_NEW(arena, mica_value *, edges), place, false};
    mica_map_set(walk->merge_of, place->merges[i].argument, &place->merges[i]);
  }
  mica_map_set(walk->junction_at, block, place);
  mica_list_push(walk->junctions, place);
  return place;
}

static void note_edges(const renamer *walk, mica_op *branch) {
  departure *leaving = NULL;
  for (size_t i = 0; i < mica_op_successor_count(branch); i++) {
    junction *place = junction_for(walk, mica_op_successor(branch, i));
    if (!place)
      continue;
    if (!leaving) {
      leaving = MICA_NEW(walk->work->arena, departure, 1);
      *leaving = (departure){branch, MICA_NEW(walk->work->arena, size_t, mica_op_successor_count(branch))};
      mica_list_push(walk->departures, leaving);
    }
    for (size_t j = 0; j < place->merge_count; j++)
      place->merges[j].incoming[place->edge_count] = place->merges[j].variable->current;
    leaving->edges[i] = place->edge_count++;
  }
}

static void mark_live(mica_list *pending, merge *found) {
  if (!found || found->is_live)
    return;
  found->is_live = true;
  mica_list_push(pending, found);
}

static void find_live_merges(const renamer *walk) {
  mica_list *pending = mica_list_create(walk->work->arena);
  for (size_t i = 0; i < mica_list_count(walk->junctions); i++) {
    const junction *place = mica_list_at(walk->junctions, i);
    for (size_t j = 0; j < place->merge_count; j++)
      if (!walk->work->prunes || mica_value_first_use(place->merges[j].argument))
        mark_live(pending, &place->merges[j]);
  }
  for (const merge *live; (live = mica_list_pop(pending));)
    for (size_t i = 0; i < live->place->edge_count; i++)
      mark_live(pending, mica_map_get(walk->merge_of, live->incoming[i]));
}

// All of a branch's edges change in one step, since a switch may have thousands.
static void connect(const renamer *walk, const departure *leaving) {
  mica_arena *scratch = mica_context_scratch(walk->work->context);
  const mica_mark mark = mica_arena_mark(scratch);
  mica_op *branch = leaving->branch;
  mica_list *values = mica_list_create(scratch);
  size_t *counts = MICA_NEW(scratch, size_t, mica_op_successor_count(branch));
  for (size_t i = 0; i < mica_op_successor_count(branch); i++) {
    const junction *place = mica_map_get(walk->junction_at, mica_op_successor(branch, i));
    const size_t start = mica_list_count(values);
    mica_range passed;
    mica_branch_operands(branch, i, &passed);
    for (size_t j = 0; j < passed.count; j++)
      mica_list_push(values, mica_op_operand(branch, passed.start + j));
    for (size_t j = 0; place && j < place->merge_count; j++)
      if (place->merges[j].is_live)
        mica_list_push(values, place->merges[j].incoming[leaving->edges[i]]);
    counts[i] = mica_list_count(values) - start;
  }
  mica_branch_set_all_operands(branch, mica_list_items(values), counts);
  mica_arena_rewind(scratch, mark);
}

static void finish_junction(promotion *work, const junction *place) {
  const size_t count = mica_block_argument_count(place->block), own = count - place->merge_count;
  bool *is_dead = MICA_NEW(work->arena, bool, count);
  mica_op *first = mica_block_first_op(place->block);
  for (size_t i = 0; i < place->merge_count; i++) {
    work->added_arguments -= is_dead[own + i] = !place->merges[i].is_live;
    if (place->merges[i].is_live)
      slot_observe(place->merges[i].variable, place->merges[i].argument, first);
  }
  mica_block_erase_arguments(place->block, is_dead);
}

// Ops

typedef struct visit {
  const renamer *walk;
  mica_op *op;
  bool is_reachable;
  const mica_list *carried; // The slots whose values the op carries, or NULL.
} visit;

static void pass_carried(mica_op *op, const mica_list *carried) {
  const size_t count = mica_list_count(carried);
  mica_value **values = MICA_SCRATCH(mica_op_context(op), mica_value *, count);
  for (size_t i = 0; i < count; i++)
    values[i] = ((const slot *)mica_list_at(carried, i))->current;
  const mica_loop_interface *loop = mica_op_interface(op, MICA_INTERFACE_LOOP);
  if (loop && loop->initial)
    mica_op_splice_field(op, loop->initial, mica_op_field_count(op, loop->initial), 0, values, count);
  else
    mica_op_splice_operands(op, mica_op_operand_count(op), 0, values, count);
}

static void add_carried_results(const renamer *walk, mica_op *op, const mica_list *carried) {
  const size_t own = mica_op_result_count(op), count = own + mica_list_count(carried);
  const mica_type **types = MICA_SCRATCH(walk->work->context, const mica_type *, count);
  for (size_t i = 0; i < count; i++)
    types[i] = i < own ? mica_value_type(mica_op_result(op, i)) : ((const slot *)mica_list_at(carried, i - own))->type;
  const mica_op *wider = MICA_BUILD(mica_builder_before(op), NULL, .like = op, .operands = mica_op_operands(op),
                                    .operand_count = mica_op_operand_count(op), .result_types = types,
                                    .result_count = count, .region_count = mica_op_region_count(op));
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    mica_region_move_blocks(mica_op_region(op, i), mica_op_region(wider, i), NULL);
  mica_op_replace(op, mica_op_results(wider), own);
  for (size_t i = own; i < count; i++)
    assign(walk, mica_list_at(carried, i - own), mica_op_result(wider, i));
}

// Where control never comes, a value may be used before it is defined, so what is stored there is forgotten.
static void replace_access(const visit *at, mica_op *op, const mica_access_interface *access) {
  promotion *work = at->walk->work;
  slot *variable = mica_map_get(work->slot_at, mica_op_field(op, access->address));
  if (!variable || access->observe)
    return;
  mica_value *loaded = variable->current, *stored = access->stored ? mica_op_field(op, access->stored) : NULL;
  if (stored && at->is_reachable) {
    assign(at->walk, variable, stored);
    slot_observe(variable, stored, op);
  }
  work->has_stored_address |=
      stored && mica_value_op(stored) && mica_op_interface(mica_value_op(stored), MICA_INTERFACE_SLOT);
  mica_op_replace(op, &loaded, mica_op_result_count(op));
}

static bool rename_regions(void *data);

static void rename_block(const visit *at, mica_block *block) {
  const renamer *walk = at->walk;
  const junction *place = junction_for(walk, block);
  for (size_t i = 0; place && i < place->merge_count; i++)
    assign(walk, place->merges[i].variable, place->merges[i].argument);
  MICA_EACH_OP (op, block) {
    const mica_access_interface *access = mica_op_interface(op, MICA_INTERFACE_ACCESS);
    if (access)
      replace_access(at, op, access);
    else if (mica_op_region_count(op))
      mica_descend(rename_regions,
                   &(visit){walk, op, at->is_reachable, mica_map_set(walk->work->carried_by, op, NULL)});
  }
  mica_op *last = mica_block_last_op(block);
  if (at->carried && promotion_leaves_region(last))
    pass_carried(last, at->carried);
  if (last)
    note_edges(walk, last);
}

// Regions

// Walks the dominator tree by its links. `starts` has the length of the history where each open block began.
static void rename_tree(const visit *at, mica_block *block) {
  const renamer *walk = at->walk;
  mica_dominance *dominance = walk->work->dominance;
  mica_list *starts = mica_list_create(mica_context_scratch(walk->work->context));
  while (block) {
    size_t *start = MICA_SCRATCH(walk->work->context, size_t, 1);
    *start = mica_list_count(walk->history);
    mica_list_push(starts, start);
    rename_block(at, block);
    mica_block *next = mica_dominance_first_child(dominance, block);
    for (; !next && block; block = mica_dominance_parent(dominance, block)) {
      take_back(walk, *(const size_t *)mica_list_pop(starts));
      next = mica_dominance_next_sibling(dominance, block);
    }
    block = next;
  }
}

static void rename_region(const visit *at, const mica_region *region) {
  mica_block *entry = mica_region_first_block(region);
  if (!mica_block_next(entry)) {
    rename_block(at, entry);
    return;
  }
  rename_tree(at, entry);
  visit unreachable = *at;
  unreachable.is_reachable = false;
  MICA_EACH_BLOCK (block, region)
    if (!mica_dominance_is_reachable(at->walk->work->dominance, block)) {
      const size_t start = mica_list_count(at->walk->history);
      rename_block(&unreachable, block);
      take_back(at->walk, start);
    }
}

static bool rename_regions(void *data) {
  const visit *at = data;
  const renamer *walk = at->walk;
  mica_arena *scratch = mica_context_scratch(walk->work->context);
  const mica_mark mark = mica_arena_mark(scratch);
  const mica_carry_interface *carry = at->carried ? mica_op_interface(at->op, MICA_INTERFACE_CARRY) : NULL;
  const bool repeats = carry && mica_op_interface(at->op, MICA_INTERFACE_LOOP);
  if (carry && carry->prepare)
    carry->prepare(at->op);
  if (repeats)
    pass_carried(at->op, at->carried);
  for (size_t i = 0; i < mica_op_region_count(at->op); i++) {
    mica_block *entry = mica_op_entry(at->op, i);
    const size_t start = mica_list_count(walk->history);
    for (size_t j = 0; entry && repeats && j < mica_list_count(at->carried); j++)
      assign(walk, mica_list_at(at->carried, j), add_argument(walk, entry, mica_list_at(at->carried, j)));
    if (entry)
      rename_region(at, mica_op_region(at->op, i));
    take_back(walk, start);
  }
  if (carry)
    add_carried_results(walk, at->op, at->carried);
  mica_arena_rewind(scratch, mark);
  return true;
}

void promotion_rename(promotion *work, mica_op *root) {
  const renamer walk = {work,
                        mica_list_create(work->arena),
                        mica_list_create(work->arena),
                        mica_list_create(work->arena),
                        mica_map_create(work->arena),
                        mica_map_create(work->arena)};
  rename_regions(&(visit){&walk, root, true, NULL});
  find_live_merges(&walk);
  for (size_t i = 0; i < mica_list_count(walk.departures); i++)
    connect(&walk, mica_list_at(walk.departures, i));
  for (size_t i = 0; i < mica_list_count(walk.junctions); i++)
    finish_junction(work, mica_list_at(walk.junctions, i));
  for (size_t i = 0; i < mica_list_count(work->slots); i++) {
    const slot *variable = mica_list_at(work->slots, i);
    mica_op *initial = mica_value_op(variable->initial);
    slot_erase_observers(variable);
    mica_op_erase(variable->allocation);
    if (initial && mica_op_has_trait(initial, MICA_TRAIT_CONSTANT) && mica_op_is_dead(initial))
      mica_op_erase(initial);
  }
}
