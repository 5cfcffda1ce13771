// Merging blocks that do the same and go to the same places. Where they use different values from outside, the block
// that stays takes a new argument. Arguments that are passed the same value by every branch are then dropped.
#include "rewrite/regions.h"

#include "analysis/equivalence.h"
#include "ir/walk.h"

#include <string.h>

// Merging two blocks can make their predecessors alike. A later round goes on where this many sweeps stop.
enum { SWEEP_LIMIT = 16 };

// Blocks that can be merged into the first.
typedef struct cluster {
  struct cluster *same_hash;
  mica_list *blocks;
} cluster;

// Numbers the block's values in their tags, and returns a hash of its ops and successors, or zero if it
// cannot be merged.
static uint64_t summarize(tagger *tags, const mica_block *block) {
  uint64_t hash = 0;
  uint32_t number = 0;
  for (size_t i = 0; i < block->argument_count; i++)
    value_set_tag(tags, &block->arguments[i]->value, number++);
  for (const mica_op *op = block->first; op; op = op->next) {
    if (op_first_block(op))
      return 0;
    hash = hash_mix(hash, op_form_hash(op));
    for (size_t i = 0; i < op_result_count(op); i++)
      value_set_tag(tags, op_result(op, i), number++);
    for (size_t i = 0; i < op_successor_count(op); i++)
      hash = hash_pointer(hash, op_edges(op)[i].block);
  }
  // Blocks that can take more arguments are never in a cluster with those that cannot.
  return block_is_self_contained(block) ? hash << 2 | (block_has_only_branches(block) ? 1 : 2) : 0;
}

// A branch cannot pass on its own result.
static bool can_be_passed(const mica_value *value, const mica_block *block) {
  return (value->is_argument || !op_successor_count(value_op(value))) && block_has_only_branches(block);
}

static bool operands_agree(const tagger *tags, const mica_op *a, const mica_op *b, size_t index) {
  const mica_value *left = op_operand(a, index), *right = op_operand(b, index);
  const bool is_local = value_block(left) == a->block;
  if (left->type != right->type || is_local != (value_block(right) == b->block))
    return false;
  if (is_local)
    return value_tag(tags, left) == value_tag(tags, right);
  return left == right || (can_be_passed(left, a->block) && can_be_passed(right, b->block));
}

static bool blocks_agree(const tagger *tags, const mica_block *a, const mica_block *b) {
  const mica_op *left = a->first, *right = b->first;
  for (; left && right; left = left->next, right = right->next) {
    if (!ops_have_same_form(left, right))
      return false;
    for (size_t i = 0; i < op_operand_count(left); i++)
      if (!operands_agree(tags, left, right, i))
        return false;
    for (size_t i = 0; i < op_successor_count(left); i++)
      if (op_edges(left)[i].block != op_edges(right)[i].block)
        return false;
  }
  return !left && !right && blocks_have_same_argument_types(a, b);
}

// Merging

// The values that one operand has in each block of a cluster, and the argument that stands for them.
typedef struct column {
  mica_value **values;
  mica_value *argument;
} column;

static mica_value *argument_for(mica_arena *arena, mica_list *columns, mica_value **values, size_t count,
                                mica_block *leader) {
  column *known;
  for (size_t i = 0; (known = mica_list_at(columns, i)); i++)
    if (memcmp(known->values, values, count * sizeof *values) == 0)
      return known->argument;
  known = MICA_NEW(arena, column, 1);
  *known = (column){values, mica_block_append_argument(leader, values[0]->type, mica_value_loc(values[0]))};
  mica_list_push(columns, known);
  return known->argument;
}

// Has the first block take as arguments the values in which the blocks differ, and returns their columns.
static mica_list *abstract_differences(mica_arena *arena, mica_block *const *blocks, size_t count) {
  mica_list *columns = mica_list_create(arena);
  mica_op **ops = MICA_NEW(arena, mica_op *, count);
  for (size_t i = 0; i < count; i++)
    ops[i] = blocks[i]->first;
  while (ops[0]) {
    for (size_t operand = 0; operand < op_operand_count(ops[0]); operand++) {
      mica_value **values = MICA_NEW(arena, mica_value *, count);
      bool differs = false;
      for (size_t i = 0; i < count; i++)
        differs |= (values[i] = op_operand(ops[i], operand)) != op_operand(ops[0], operand);
      if (differs && value_block(values[0]) != blocks[0])
        mica_op_set_operand(ops[0], operand, argument_for(arena, columns, values, count, blocks[0]));
    }
    for (size_t i = 0; i < count; i++)
      ops[i] = ops[i]->next;
  }
  return columns;
}

static void pass_columns(mica_arena *arena, const mica_edge *edge, const mica_list *columns, size_t row) {
  mica_range passed;
  mica_branch_operands(edge->op, mica_edge_index(edge), &passed);
  const size_t count = passed.count + mica_list_count(columns);
  mica_value **values = MICA_NEW(arena, mica_value *, count);
  for (size_t i = 0; i < count; i++)
    values[i] = i < passed.count ? op_operand(edge->op, passed.start + i)
                                 : ((const column *)mica_list_at(columns, i - passed.count))->values[row];
  mica_branch_set_operands(edge->op, mica_edge_index(edge), values, count);
}

static bool merge(const stepper *steps, mica_block *const *blocks, size_t count) {
  if (count < 2 || !step_begin(steps, block_parent(blocks[0]), "merge identical blocks"))
    return false;
  const mica_list *columns = abstract_differences(&steps->thread->scratch, blocks, count);
  for (size_t i = 0; i < count && mica_list_count(columns); i++)
    for (const mica_edge *edge = blocks[i]->first_edge; edge; edge = edge->next)
      pass_columns(&steps->thread->scratch, edge, columns, i);
  for (size_t i = 1; i < count; i++)
    mica_block_replace_uses(blocks[i], blocks[0]);
  mica_block_erase_all(blocks + 1, count - 1);
  step_end(steps);
  return true;
}

static void add_to_cluster(mica_arena *arena, tagger *tags, mica_map *by_hash, mica_list *clusters, mica_block *block) {
  const void *hash = (const void *)(uintptr_t)summarize(tags, block);
  if (!hash)
    return;
  cluster *home = mica_map_get(by_hash, hash);
  while (home && !blocks_agree(tags, mica_list_at(home->blocks, 0), block))
    home = home->same_hash;
  if (!home) {
    home = MICA_NEW(arena, cluster, 1);
    *home = (cluster){mica_map_set(by_hash, hash, home), mica_list_create(arena)};
    mica_list_push(clusters, home->blocks);
  }
  mica_list_push(home->blocks, block);
}

static bool merge_once(const stepper *steps, tagger *tags, const mica_region *region) {
  mica_arena *arena = &steps->thread->scratch;
  const mica_mark mark = arena_mark(arena);
  mica_map *by_hash = mica_map_create(arena);
  mica_list *clusters = mica_list_create(arena), *blocks;
  for (mica_block *block = region->first->next; block; block = block->next)
    add_to_cluster(arena, tags, by_hash, clusters, block);
  bool has_merged = false;
  for (size_t i = 0; (blocks = mica_list_at(clusters, i)); i++)
    has_merged |= merge(steps, mica_list_items(blocks), mica_list_count(blocks));
  arena_rewind(arena, mark);
  return has_merged;
}

// Redundant arguments

// The value that every branch passes to an argument, or NULL.
static mica_value *only_passed_value(const mica_block *block, size_t index) {
  mica_value *value = block->first_edge ? edge_passed_value(block->first_edge, index) : NULL;
  for (const mica_edge *edge = block->first_edge; edge && value; edge = edge->next)
    value = edge_passed_value(edge, index) == value ? value : NULL;
  return value && value_block(value) != block ? value : NULL;
}

static bool drop_redundant_arguments(const stepper *steps, const mica_region *region) {
  if (!step_begin(steps, region->op, "drop redundant block arguments"))
    return false;
  const mica_mark mark = arena_mark(&steps->thread->scratch);
  mica_list *redundant = mica_list_create(&steps->thread->scratch);
  for (const mica_block *block = region->first; block; block = block->next)
    for (size_t i = 0; i < block->argument_count; i++) {
      mica_value *value = only_passed_value(block, i);
      if (value) {
        mica_value_replace_uses(&block->arguments[i]->value, value);
        mica_list_push(redundant, block->arguments[i]);
      }
    }
  const bool has_dropped = mica_list_count(redundant);
  erase_passed_arguments(steps->thread, redundant);
  arena_rewind(&steps->thread->scratch, mark);
  step_end_if(steps, has_dropped);
  return has_dropped;
}

bool region_merge_blocks(const stepper *steps, tagger *tags, const mica_region *region) {
  size_t sweeps = 0;
  while (sweeps < SWEEP_LIMIT && merge_once(steps, tags, region))
    sweeps++;
  return drop_redundant_arguments(steps, region) || sweeps;
}
