// Blocks, their arguments and the edges between them.
#include "context/missing.h"
#include "ir/change.h"
#include "ir/links.h"
#include "ir/misuse.h"
#include "ir/storage.h"

static thread_state *thread_of(const mica_block *block) {
  return context_thread(block->context);
}

mica_block *mica_block_create(mica_context *context, const mica_type *const *types, const mica_loc *locs,
                              size_t count) {
  if (!GIVEN_ARRAY(context, types, count))
    return NULL;
  for (size_t i = 0; i < count; i++)
    if (!types[i] || !attr_fits(context, types[i], __func__))
      return NULL;
  thread_state *thread = context_thread(context);
  mica_block *block = change_create_block(thread);
  block_reserve_arguments(thread, block, count);
  for (size_t i = 0; i < count; i++)
    change_insert_argument(thread, block, i, types[i], locs ? locs[i] : MICA_LOC_UNKNOWN);
  return block;
}

uint64_t mica_block_id(const mica_block *block) {
  if (!block)
    return USABLE(block);
  if (!block->id)
    ((mica_block *)block)->id = ++block->context->last_id;
  return block->id;
}

mica_context *mica_block_context(const mica_block *block) {
  return USABLE(block) || block ? block->context : NULL;
}

mica_region *mica_block_region(const mica_block *block) {
  return USABLE(block) ? block->region : NULL;
}

mica_op *mica_block_parent(const mica_block *block) {
  return USABLE(block) ? block_parent(block) : NULL;
}

mica_block *mica_block_next(const mica_block *block) {
  return USABLE(block) ? block->next : NULL;
}

mica_block *mica_block_previous(const mica_block *block) {
  return USABLE(block) ? block->previous : NULL;
}

mica_op *mica_block_first_op(const mica_block *block) {
  return USABLE(block) ? block->first : NULL;
}

mica_op *mica_block_last_op(const mica_block *block) {
  return USABLE(block) ? block->last : NULL;
}

// Arguments

size_t mica_block_argument_count(const mica_block *block) {
  return USABLE(block) ? block->argument_count : 0;
}

mica_value *mica_block_argument(const mica_block *block, size_t index) {
  return USABLE(block) && BLOCK_HAS_INDEX(block, index, block->argument_count) ? &block->arguments[index]->value : NULL;
}

mica_value **mica_block_arguments(const mica_block *block) {
  if (!USABLE(block))
    return NULL;
  mica_value **values = arena_take(&thread_of(block)->scratch, block->argument_count * sizeof *values);
  for (size_t i = 0; i < block->argument_count; i++)
    values[i] = &block->arguments[i]->value;
  return values;
}

size_t mica_block_copy_arguments(const mica_block *block, mica_value **values, size_t capacity) {
  if (!GIVEN_ARRAY(mica_block_context(block), values, capacity))
    return 0;
  const size_t count = USABLE(block) ? block->argument_count : 0;
  for (size_t i = 0; i < count && i < capacity; i++)
    values[i] = &block->arguments[i]->value;
  return count;
}

mica_value *mica_block_append_argument(mica_block *block, const mica_type *type, mica_loc loc) {
  if (!USABLE(block) || !USABLE(type) || !attr_fits(block->context, type, __func__))
    return NULL;
  return change_insert_argument(thread_of(block), block, block->argument_count, type, loc);
}

mica_value *mica_block_insert_argument(mica_block *block, size_t index, const mica_type *type, mica_loc loc) {
  if (!USABLE(block) || !BLOCK_HAS_INDEX(block, index, block->argument_count + 1U) || !USABLE(type) ||
      !attr_fits(block->context, type, __func__))
    return NULL;
  return change_insert_argument(thread_of(block), block, index, type, loc);
}

static void erase_arguments(mica_block *block, size_t start, const bool *erase, size_t count, const char *call) {
  for (size_t i = 0; i < count; i++) {
    const block_argument *argument = block->arguments[start + i];
    if (erase[i] && argument->value.first_use) {
      misuse_report(call, block->context, argument->loc,
                    MICA_MESSAGE("was given argument {}, which is still used by '{}'", start + i,
                                 use_op(argument->value.first_use)->kind->name));
      return;
    }
  }
  change_erase_arguments(thread_of(block), block, start, erase, count);
}

void mica_block_erase_argument(mica_block *block, size_t index) {
  if (USABLE(block) && BLOCK_HAS_INDEX(block, index, block->argument_count))
    erase_arguments(block, index, &(bool){true}, 1, __func__);
}

void mica_block_erase_arguments(mica_block *block, const bool *erase) {
  if (USABLE(block) && GIVEN_ARRAY(block->context, erase, block->argument_count))
    erase_arguments(block, 0, erase, block->argument_count, __func__);
}

// Position

static bool can_place(const mica_block *block, const mica_region *region, const mica_block *before, const char *call) {
  if (!USABLE_IN(block, call) || !USABLE_IN(region, call) || (before && !USABLE_IN(before, call)))
    return false;
  if (before && before->region != region)
    return misuse_report(call, block->context, block_loc(block),
                         MICA_MESSAGE("was given a position that is not in the region"));
  for (const mica_op *around = block->context->checks_handles ? region->op : NULL; around; around = op_parent(around))
    if (around->block == block)
      return misuse_report(call, block->context, block_loc(block), MICA_MESSAGE("would put a block inside itself"));
  return !region->op || context_is_same(block->context, op_context(region->op), call);
}

void mica_block_insert(mica_block *block, mica_region *region, mica_block *before) {
  if (!can_place(block, region, before, __func__))
    return;
  if (block->region)
    MISUSE(block->context, block_loc(block), "was given a block that is in a region already");
  else
    change_insert_block(thread_of(block), block, region, before);
}

void mica_block_move(mica_block *block, mica_region *region, mica_block *before) {
  if (!can_place(block, region, before, __func__) || before == block)
    return;
  mica_block_detach(block);
  change_insert_block(thread_of(block), block, region, before);
}

void mica_block_detach(mica_block *block) {
  if (USABLE(block) && block->region)
    change_detach_block(thread_of(block), block);
}

// Erasing. While their uses are checked, the blocks that are to go are marked as erased.

static bool survives(const mica_op *op) {
  while (op && !(op->block && op->block->is_erased))
    op = op_parent(op);
  return !op;
}

static const mica_op *surviving_user(const mica_value *value) {
  for (const mica_use *use = value->first_use; use; use = use->next)
    if (survives(use_op(use)))
      return use_op(use);
  return NULL;
}

static const mica_op *surviving_block_user(const mica_block *block) {
  const mica_op *user = NULL;
  for (const mica_edge *edge = block->first_edge; edge; edge = edge->next)
    if (survives(edge->op))
      return edge->op;
  for (size_t i = 0; i < block->argument_count && !user; i++)
    user = surviving_user(&block->arguments[i]->value);
  for (const mica_op *op = block->first; op && !user; op = op->next)
    for (size_t i = 0; i < op_result_count(op) && !user; i++)
      user = surviving_user(op_result(op, i));
  return user;
}

static void erase_blocks(mica_block *const *blocks, size_t count, const char *call) {
  size_t marked = 0;
  while (marked < count && USABLE_IN(blocks[marked], call))
    blocks[marked++]->is_erased = true;
  const mica_op *user = NULL;
  for (size_t i = 0; i < count && marked == count && !user; i++)
    user = surviving_block_user(blocks[i]);
  for (size_t i = 0; i < marked; i++)
    blocks[i]->is_erased = false;
  if (user)
    misuse_report(call, op_context(user), user->loc,
                  MICA_MESSAGE("was given a block that is still used by '{}'", user->kind->name));
  else if (count && marked == count)
    change_erase_blocks(thread_of(blocks[0]), blocks, count);
}

void mica_block_erase(mica_block *block) {
  erase_blocks(&block, 1, __func__);
}

void mica_block_erase_all(mica_block *const *blocks, size_t count) {
  if (!GIVEN_ARRAY(NULL, blocks, count))
    return;
  erase_blocks(blocks, count, __func__);
}

// Splitting and merging

static void move_ops(thread_state *thread, mica_op *first, mica_block *target, mica_op *before) {
  for (mica_op *op = first, *next; op; op = next) {
    next = op->next;
    change_detach_op(thread, op);
    change_insert_op(thread, op, target, before);
  }
}

mica_block *mica_block_split(mica_block *block, mica_op *first) {
  if (!USABLE(block) || (first && !USABLE(first)))
    return NULL;
  if (first && first->block != block) {
    MISUSE(block->context, first->loc, "was given an op that is not in the block");
    return NULL;
  }
  thread_state *thread = thread_of(block);
  mica_block *rest = change_create_block(thread);
  if (block->region)
    change_insert_block(thread, rest, block->region, block->next);
  move_ops(thread, first, rest, NULL);
  return rest;
}

static const char *merge_obstacle(const mica_block *source, const mica_block *target, const mica_op *before,
                                  size_t count) {
  if (source == target)
    return "the same block twice";
  if (source->first_edge)
    return "a block that is still branched to";
  if (before && before->block != target)
    return "a position that is not in the target";
  return count == source->argument_count ? NULL : "a number of values other than the block has arguments";
}

void mica_block_merge(mica_block *source, mica_block *target, mica_op *before, mica_value *const *arguments,
                      size_t count) {
  if (!USABLE(source) || !USABLE(target) || (before && !USABLE(before)) ||
      !context_is_same(source->context, target->context, __func__))
    return;
  const char *obstacle = merge_obstacle(source, target, before, count);
  if (obstacle) {
    MISUSE(source->context, block_loc(source), "was given {}", obstacle);
    return;
  }
  for (size_t i = 0; i < count; i++)
    if (source->arguments[i]->value.first_use && !GIVEN(source->context, arguments))
      return;
  for (size_t i = 0; i < count; i++)
    if (source->arguments[i]->value.first_use)
      mica_value_replace_uses(&source->arguments[i]->value, arguments[i]);
  move_ops(thread_of(source), source->first, target, before);
  erase_blocks(&source, 1, __func__);
}

// Edges

mica_edge *mica_block_first_edge(const mica_block *block) {
  return USABLE(block) ? block->first_edge : NULL;
}

mica_edge *mica_edge_next(const mica_edge *edge) {
  return USABLE(edge) && edge->block ? edge->next : NULL;
}

mica_op *mica_edge_op(const mica_edge *edge) {
  return USABLE(edge) ? edge->op : NULL;
}

size_t mica_edge_index(const mica_edge *edge) {
  return USABLE(edge) ? edge_index(edge) : 0;
}

void mica_block_replace_uses(mica_block *block, mica_block *replacement) {
  if (!USABLE(block) || !USABLE(replacement) || !context_is_same(block->context, replacement->context, __func__))
    return;
  while (block->first_edge && block != replacement)
    change_set_successor(thread_of(block), block->first_edge, replacement);
}
