// Merging blocks that do the same and go to the same places. Where they use different values from outside, the block
// that stays takes a new argument. Arguments that are passed the same value by every branch are then dropped.
#include "rewrite/regions.h"

#include "analysis/equivalence.h"
#include "ir/walk.h"

#include <stdlib.h>
#include <string.h>

enum {
  // Merging two blocks can make their predecessors alike. Sweeps after this many look only at those.
  WHOLE_SWEEPS = 8,
  // Sweeps stop when they have read this many times what the first did, and more than a little. A later round goes on.
  MOST_READINGS = 16,
  LITTLE_WORK = 1 << 16,
  // Every edge into a merged block must pass each new argument, so blocks that differ in more values stay apart.
  MOST_NEW_ARGUMENTS = 128,
};

typedef struct merger {
  const stepper *steps;
  tagger *tags; // A value's is its number in its block.
  mica_arena *arena;
  uint64_t work; // How many ops, operands and edges it has read.
  // Each block's place in the region, once sweeps look only at predecessors. The driver's listener changes their tags.
  mica_map *places;
} merger;

// Blocks that can be merged into the first.
typedef struct cluster {
  struct cluster *same_hash;
  mica_list *blocks;
  mica_list *columns; // The values in which they differ.
} cluster;

// Clusters

// A branch cannot pass on its own result.
static bool can_be_passed(const mica_value *value) {
  return value->is_argument || !op_successor_count(value_op(value));
}

// What an operand of another block must have in common with this one: its number, its type, or its identity.
static uint64_t operand_key(const tagger *tags, const mica_op *op, size_t index, bool takes_arguments) {
  const mica_value *value = op_operand(op, index);
  if (value_block(value) == op->block)
    return (uint64_t)value_tag(tags, value) << 1 | 1;
  return takes_arguments && can_be_passed(value) ? (uintptr_t)value->type : (uintptr_t)value;
}

static bool can_be_merged(merger *state, const mica_block *block) {
  for (const mica_op *op = block->first; op; op = op->next) {
    state->work += 1 + op_operand_count(op) + op_successor_count(op);
    if (op_first_block(op))
      return false;
  }
  return block_is_self_contained(block);
}

// Numbers the block's values, and returns a hash of all that it must share with another. That is never zero.
static uint64_t summarize(tagger *tags, const mica_block *block, bool takes_arguments) {
  uint64_t hash = 0;
  uint32_t number = 0;
  for (size_t i = 0; i < block->argument_count; i++) {
    value_set_tag(tags, &block->arguments[i]->value, number++);
    hash = hash_pointer(hash, block->arguments[i]->value.type);
  }
  for (const mica_op *op = block->first; op; op = op->next) {
    hash = hash_mix(hash, op_form_hash(op));
    for (size_t i = 0; i < op_operand_count(op); i++)
      hash = hash_mix(hash, operand_key(tags, op, i, takes_arguments));
    for (size_t i = 0; i < op_result_count(op); i++) {
      value_set_tag(tags, op_result(op, i), number++);
      hash = hash_pointer(hash, op_result(op, i)->type);
    }
    for (size_t i = 0; i < op_successor_count(op); i++)
      hash = hash_pointer(hash, op_edges(op)[i].block);
  }
  // Blocks that can take more arguments are never in a cluster with those that cannot.
  return hash << 2 | (takes_arguments ? 1 : 2);
}

static bool blocks_agree(const tagger *tags, const mica_block *a, const mica_block *b, bool takes_arguments) {
  const mica_op *left = a->first, *right = b->first;
  for (; left && right; left = left->next, right = right->next) {
    if (!ops_have_same_form(left, right))
      return false;
    for (size_t i = 0; i < op_operand_count(left); i++)
      if (operand_key(tags, left, i, takes_arguments) != operand_key(tags, right, i, takes_arguments))
        return false;
    for (size_t i = 0; i < op_successor_count(left); i++)
      if (op_edges(left)[i].block != op_edges(right)[i].block)
        return false;
  }
  return !left && !right && blocks_have_same_argument_types(a, b);
}

static void add_to_cluster(merger *state, mica_map *by_hash, mica_list *clusters, mica_block *block) {
  const bool takes_arguments = block_has_only_branches(block);
  const void *hash = (const void *)(uintptr_t)summarize(state->tags, block, takes_arguments);
  cluster *home = mica_map_get(by_hash, hash);
  while (home && !blocks_agree(state->tags, mica_list_at(home->blocks, 0), block, takes_arguments))
    home = home->same_hash;
  if (!home) {
    home = MICA_NEW(state->arena, cluster, 1);
    *home = (cluster){mica_map_set(by_hash, hash, home), mica_list_create(state->arena), NULL};
    mica_list_push(clusters, home);
  }
  mica_list_push(home->blocks, block);
}

// Differences

// The values that some operands have in each block of a cluster, and those operands in the first block.
typedef struct column {
  mica_value **values;
  mica_list *uses;
} column;

static column *column_for(mica_arena *arena, const cluster *alike, mica_value *const *values) {
  const size_t count = mica_list_count(alike->blocks);
  column *known;
  for (size_t i = 0; (known = mica_list_at(alike->columns, i)); i++)
    if (memcmp(known->values, values, count * sizeof *values) == 0)
      return known;
  known = MICA_NEW(arena, column, 1);
  *known =
      (column){memcpy(MICA_NEW(arena, mica_value *, count), values, count * sizeof *values), mica_list_create(arena)};
  mica_list_push(alike->columns, known);
  return known;
}

// Returns false if there are too many.
static bool find_columns(mica_arena *arena, cluster *alike) {
  mica_block *const *blocks = mica_list_items(alike->blocks);
  const size_t count = mica_list_count(alike->blocks);
  mica_op **ops = MICA_NEW(arena, mica_op *, count);
  mica_value **values = MICA_NEW(arena, mica_value *, count);
  alike->columns = mica_list_create(arena);
  for (size_t i = 0; i < count; i++)
    ops[i] = blocks[i]->first;
  while (ops[0]) {
    for (size_t operand = 0; operand < op_operand_count(ops[0]); operand++) {
      bool differs = false;
      for (size_t i = 0; i < count; i++)
        differs |= (values[i] = op_operand(ops[i], operand)) != op_operand(ops[0], operand);
      if (differs && value_block(values[0]) != blocks[0])
        mica_list_push(column_for(arena, alike, values)->uses, &op_uses(ops[0])[operand]);
      if (mica_list_count(alike->columns) > MOST_NEW_ARGUMENTS)
        return false;
    }
    for (size_t i = 0; i < count; i++)
      ops[i] = ops[i]->next;
  }
  return true;
}

// The clusters among some blocks that are worth merging.
static mica_list *find_clusters(merger *state, const mica_list *blocks) {
  mica_map *by_hash = mica_map_create(state->arena);
  mica_list *all = mica_list_create(state->arena), *chosen = mica_list_create(state->arena);
  for (size_t i = 0; i < mica_list_count(blocks); i++)
    if (can_be_merged(state, mica_list_at(blocks, i)))
      add_to_cluster(state, by_hash, all, mica_list_at(blocks, i));
  cluster *alike;
  for (size_t i = 0; (alike = mica_list_at(all, i)); i++)
    if (mica_list_count(alike->blocks) > 1 && find_columns(state->arena, alike))
      mica_list_push(chosen, alike);
  return chosen;
}

// Merging. All clusters of a sweep go in one step, so that a switch which leads to many is rewritten once.

// A block's place in a cluster.
typedef struct member {
  const cluster *alike;
  size_t row;
} member;

// Has the first block take the differences as arguments, and notes in `members` the blocks whose edges must pass them.
static void add_arguments(mica_arena *arena, const cluster *alike, mica_map *members) {
  const column *each;
  for (size_t i = 0; (each = mica_list_at(alike->columns, i)); i++) {
    mica_value *argument = mica_block_append_argument(mica_list_at(alike->blocks, 0), each->values[0]->type,
                                                      mica_value_loc(each->values[0]));
    for (size_t j = 0; j < mica_list_count(each->uses); j++)
      mica_use_set(mica_list_at(each->uses, j), argument);
  }
  for (size_t row = 0; mica_list_count(alike->columns) && row < mica_list_count(alike->blocks); row++) {
    member *place = MICA_NEW(arena, member, 1);
    *place = (member){alike, row};
    mica_map_set(members, mica_list_at(alike->blocks, row), place);
  }
}

static void pass_columns(merger *state, mica_op *branch, const mica_map *members) {
  const mica_mark mark = arena_mark(state->arena);
  mica_list *values = mica_list_create(state->arena);
  size_t *counts = MICA_NEW(state->arena, size_t, op_successor_count(branch));
  for (size_t i = 0; i < op_successor_count(branch); i++) {
    const member *target = mica_map_get(members, op_edges(branch)[i].block);
    mica_range passed;
    mica_branch_operands(branch, i, &passed);
    counts[i] = passed.count + (target ? mica_list_count(target->alike->columns) : 0);
    for (size_t j = 0; j < passed.count; j++)
      mica_list_push(values, op_operand(branch, passed.start + j));
    for (size_t j = 0; j < counts[i] - passed.count; j++)
      mica_list_push(values, ((const column *)mica_list_at(target->alike->columns, j))->values[target->row]);
  }
  state->work += op_successor_count(branch) + mica_list_count(values);
  mica_branch_set_all_operands(branch, mica_list_items(values), counts);
  arena_rewind(state->arena, mark);
}

static void pass_to_cluster(merger *state, const cluster *alike, const mica_map *members, mica_map *done) {
  const mica_block *block;
  for (size_t i = 0; mica_list_count(alike->columns) && (block = mica_list_at(alike->blocks, i)); i++)
    for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
      if (!mica_map_set(done, edge->op, edge->op))
        pass_columns(state, edge->op, members);
}

static void merge(merger *state, const mica_list *clusters) {
  mica_map *members = mica_map_create(state->arena), *done = mica_map_create(state->arena);
  mica_list *copies = mica_list_create(state->arena);
  const cluster *alike;
  for (size_t i = 0; (alike = mica_list_at(clusters, i)); i++)
    add_arguments(state->arena, alike, members);
  for (size_t i = 0; (alike = mica_list_at(clusters, i)); i++)
    pass_to_cluster(state, alike, members, done);
  for (size_t i = 0; (alike = mica_list_at(clusters, i)); i++)
    for (size_t j = 1; j < mica_list_count(alike->blocks); j++) {
      mica_block_replace_uses(mica_list_at(alike->blocks, j), mica_list_at(alike->blocks, 0));
      mica_list_push(copies, mica_list_at(alike->blocks, j));
    }
  mica_block_erase_all(mica_list_items(copies), mica_list_count(copies));
}

// Sweeps

typedef struct placed_block {
  uintptr_t place;
  const mica_block *block;
} placed_block;

static int compare_places(const void *a, const void *b) {
  const uintptr_t left = ((const placed_block *)a)->place, right = ((const placed_block *)b)->place;
  return (left > right) - (left < right);
}

// Lists the blocks that lead to those which others were merged into, each once and in the region's order.
static void list_predecessors(merger *state, const mica_list *clusters, mica_list *blocks) {
  VECTOR(placed_block) found = {0};
  mica_context *context = state->steps->thread->context;
  const cluster *alike;
  for (size_t i = 0; (alike = mica_list_at(clusters, i)); i++)
    for (const mica_edge *edge = mica_block_first_edge(mica_list_at(alike->blocks, 0)); edge; edge = edge->next)
      VECTOR_PUSH(context, found,
                  (placed_block){(uintptr_t)mica_map_get(state->places, edge->op->block), edge->op->block});
  state->work += found.count;
  if (found.count)
    qsort(found.items, found.count, sizeof *found.items, compare_places);
  for (size_t i = 0; i < found.count; i++)
    if (found.items[i].block->previous && (!i || found.items[i].block != found.items[i - 1].block))
      mica_list_push(blocks, found.items[i].block);
  VECTOR_FREE(context, found);
}

static void list_all(const mica_region *region, mica_list *blocks) {
  for (const mica_block *block = region->first->next; block; block = block->next)
    mica_list_push(blocks, block);
}

static mica_map *number_blocks(mica_arena *arena, const mica_region *region) {
  mica_map *places = mica_map_create(arena);
  uintptr_t place = 0;
  for (const mica_block *block = region->first; block; block = block->next)
    mica_map_set(places, block, (const void *)++place);
  return places;
}

// Merges what is alike among some blocks. It leaves those for the next sweep in the list.
static bool sweep(merger *state, const mica_region *region, mica_list *blocks) {
  const mica_mark mark = arena_mark(state->arena);
  const mica_list *clusters = find_clusters(state, blocks);
  const bool merges = mica_list_count(clusters) && step_begin(state->steps, region->op, "merge identical blocks");
  if (merges) {
    merge(state, clusters);
    step_end(state->steps);
    mica_list_truncate(blocks, 0);
    if (state->places)
      list_predecessors(state, clusters, blocks);
    else
      list_all(region, blocks);
  }
  arena_rewind(state->arena, mark);
  return merges;
}

static bool merge_alike(const stepper *steps, tagger *tags, const mica_region *region) {
  merger state = {steps, tags, &steps->thread->scratch, 0, NULL};
  const mica_mark mark = arena_mark(state.arena);
  mica_list *blocks = mica_list_create(state.arena);
  list_all(region, blocks);
  const bool has_merged = sweep(&state, region, blocks);
  const uint64_t most_work = LITTLE_WORK + MOST_READINGS * state.work;
  bool goes_on = has_merged;
  for (size_t count = 2; goes_on && state.work < most_work && !context_is_halted(steps->thread->context); count++) {
    if (count == WHOLE_SWEEPS)
      state.places = number_blocks(state.arena, region);
    goes_on = sweep(&state, region, blocks);
  }
  arena_rewind(state.arena, mark);
  return has_merged;
}

bool region_merge_blocks(const stepper *steps, tagger *tags, const mica_region *region) {
  const bool has_merged = merge_alike(steps, tags, region);
  return region_drop_redundant_arguments(steps, region) || has_merged;
}
