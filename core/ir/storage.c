// Allocating and freeing the IR. Small pieces come from the thread's arena and go back to its free lists, so a long
// pipeline's memory follows the live IR.
#include "ir/storage.h"

#include "ir/misuse.h"
#include "ir/recycling.h"
#include "ir/stamp.h"

#include <string.h>

// Heads a piece that is too large to recycle, so that the context can find it at the end.
typedef struct large_piece {
  struct large_piece *next, **link;
} large_piece;

static NOINLINE void *take_large(mica_context *context, size_t size) {
  large_piece *piece = heap_allocate(context, sizeof *piece + size);
  pthread_mutex_lock(&context->lock);
  *piece = (large_piece){context->large_pieces, &context->large_pieces};
  if (piece->next)
    piece->next->link = &piece->next;
  context->large_pieces = piece;
  pthread_mutex_unlock(&context->lock);
  return piece + 1;
}

static NOINLINE void give_large(mica_context *context, large_piece *piece) {
  pthread_mutex_lock(&context->lock);
  *piece->link = piece->next;
  if (piece->next)
    piece->next->link = piece->link;
  pthread_mutex_unlock(&context->lock);
  heap_free(context, piece);
}

// `size` is a whole number of words.
static inline void *take(thread_state *thread, size_t size) {
  const size_t words = size / sizeof(void *);
  if (UNLIKELY(words > RECYCLED_WORDS))
    return take_large(thread->context, size);
  void **piece = first_recycled(thread, words);
  if (!piece)
    return arena_take(&thread->graph, size);
  UNPOISON(piece, size);
  thread->recycled[words] = *piece;
  return piece;
}

static inline void give(thread_state *thread, void *piece, size_t size) {
  const size_t words = size / sizeof(void *);
  if (UNLIKELY(words > RECYCLED_WORDS)) {
    give_large(thread->context, (large_piece *)piece - 1);
  } else if (words) {
    if (!thread->recycled[words])
      thread->last_recycled[words] = piece;
    *(void **)piece = thread->recycled[words];
    thread->recycled[words] = piece;
    POISON(piece, size);
  }
}

void graph_destroy(mica_context *context) {
  while (context->large_pieces)
    give_large(context, context->large_pieces);
  epitaphs_free(context);
  stamps_free(context);
}

// Ops

static size_t op_size(size_t results, size_t operands, size_t successors, size_t regions) {
  const size_t tail = sizeof(op_tail) + successors * sizeof(mica_edge) + regions * sizeof(mica_region);
  return results * sizeof(mica_value) + sizeof(mica_op) + operands * sizeof(mica_use) +
         (successors || regions ? tail : 0);
}

static size_t extra_size(const mica_op_kind *kind) {
  return sizeof(op_extra) + kind_slot_count(kind) * sizeof(const mica_attr *);
}

static size_t use_array_size(size_t capacity) {
  return sizeof(use_array) + capacity * sizeof(mica_use);
}

op_extra *op_ensure_extra(thread_state *thread, mica_op *op) {
  if (op->has_extra)
    return op->extra;
  op_extra *extra = memset(take(thread, extra_size(op->kind)), 0, extra_size(op->kind));
  extra->slots[0] = op->first_slot;
  op->extra = extra;
  op->has_extra = true;
  return extra;
}

void op_store_slot(thread_state *thread, mica_op *op, size_t slot, const mica_attr *value) {
  attr_note_held(value);
  if (!op->has_extra && slot == 0)
    op->first_slot = value;
  else if (op->has_extra || value)
    op_ensure_extra(thread, op)->slots[slot] = value;
}

// Gives `to` the place of `from` in its value's list.
static void use_relocate(mica_use *to, const mica_use *from) {
  to->value = from->value;
  if (!to->value)
    return;
  to->next = from->next;
  to->link = from->link;
  *use_link_of(to) = to;
  if (to->next)
    to->next->link = (uintptr_t)&to->next;
}

static void spill_operands(thread_state *thread, mica_op *op, size_t capacity) {
  const size_t count = op_operand_count(op);
  use_array *array = take(thread, use_array_size(capacity));
  *array = (use_array){op, (uint32_t)count, (uint32_t)capacity};
  for (size_t i = 0; i < capacity; i++)
    array->uses[i] = (mica_use){.distance = i < USE_DISTANCE_LIMIT ? i : USE_DISTANCE_LIMIT, .is_spilled = true};
  for (size_t i = 0; i < count; i++)
    use_relocate(&array->uses[i], &op_uses(op)[i]);
  op_extra *extra = op_ensure_extra(thread, op);
  if (extra->operands)
    give(thread, extra->operands, use_array_size(extra->operands->capacity));
  extra->operands = array;
  op->operand_count = COUNT_IS_EXTRA;
}

void op_store_operand_count(thread_state *thread, mica_op *op, size_t count) {
  const size_t capacity = op->operand_count == COUNT_IS_EXTRA ? op->extra->operands->capacity : op->operand_capacity;
  if (count > capacity)
    spill_operands(thread, op, count > 2 * capacity ? count : 2 * capacity);
  if (op->operand_count == COUNT_IS_EXTRA)
    op->extra->operands->count = (uint32_t)count;
  else
    op->operand_count = (uint8_t)count;
}

static void init_tail(mica_op *op, size_t successors, size_t regions) {
  op->has_tail = true;
  *op_tail_of(op) = (op_tail){(uint32_t)successors, (uint32_t)regions};
  for (size_t i = 0; i < successors; i++)
    op_edges(op)[i] = (mica_edge){.op = op};
  for (size_t i = 0; i < regions; i++)
    op_regions(op)[i] = (mica_region){.op = op};
}

mica_op *op_allocate(thread_state *thread, const mica_op_kind *kind, mica_loc loc, size_t operands, size_t results,
                     size_t successors, size_t regions) {
  const uint8_t held = operands < COUNT_IS_EXTRA ? (uint8_t)operands : 0;
  mica_op *op = (mica_op *)((mica_value *)take(thread, op_size(results, held, successors, regions)) + results);
  *op = (mica_op){
      .kind = kind, .loc = loc, .operand_count = held, .operand_capacity = held, .result_count = (uint8_t)results};
  for (size_t i = 0; i < results; i++)
    *op_result(op, i) = (mica_value){.index = (uint32_t)i};
  for (size_t i = 0; i < held; i++)
    ((mica_use *)(op + 1))[i] = (mica_use){.distance = i};
  if (successors || regions)
    init_tail(op, successors, regions);
  if (UNLIKELY(held != operands))
    op_store_operand_count(thread, op, operands);
  if (UNLIKELY(results >= COUNT_IS_EXTRA)) {
    op_ensure_extra(thread, op)->result_count = (uint32_t)results;
    op->result_count = COUNT_IS_EXTRA;
  }
  const field_list *attrs = &kind->fields[FIELD_ATTR];
  op->first_slot = op->has_extra || !attrs->count ? op->first_slot : attrs->items[0].default_value;
  for (size_t i = !op->has_extra; i < attrs->count; i++)
    if (attrs->items[i].default_value)
      op_store_slot(thread, op, i, attrs->items[i].default_value);
  return op;
}

static NOINLINE void free_extra(thread_state *thread, const mica_op *op) {
  if (op->extra->operands)
    give(thread, op->extra->operands, use_array_size(op->extra->operands->capacity));
  give(thread, op->extra, extra_size(op->kind));
}

void op_free(thread_state *thread, mica_op *op) {
  const size_t results = op_result_count(op);
  const size_t size = op_size(results, op->operand_capacity, op_successor_count(op), op_region_count(op));
  stamp_end(thread, op);
  if (op->has_extra)
    free_extra(thread, op);
  give(thread, (mica_value *)op - results, size);
}

// Blocks

mica_block *block_allocate(thread_state *thread) {
  mica_block *block = first_recycled(thread, sizeof *block / sizeof(void *))
                          ? take(thread, sizeof *block)
                          : arena_take(&thread->blocks, sizeof *block);
  *block = (mica_block){.context = thread->context};
  return block;
}

void block_free(thread_state *thread, mica_block *block) {
  for (size_t i = 0; i < block->argument_count; i++)
    argument_free(thread, block->arguments[i]);
  give(thread, block->arguments, block->argument_capacity * sizeof *block->arguments);
  stamp_end(thread, block);
  give(thread, block, sizeof *block);
}

void block_reserve_arguments(thread_state *thread, mica_block *block, size_t count) {
  const size_t old_capacity = block->argument_capacity;
  if (count <= old_capacity)
    return;
  const size_t capacity = count > 2 * old_capacity ? count : 2 * old_capacity;
  block_argument **arguments = take(thread, capacity * sizeof *arguments);
  for (size_t i = 0; i < block->argument_count; i++)
    arguments[i] = block->arguments[i];
  give(thread, block->arguments, old_capacity * sizeof *arguments);
  block->arguments = arguments;
  block->argument_capacity = (uint32_t)capacity;
}

block_argument *argument_allocate(thread_state *thread, const mica_type *type, mica_loc loc) {
  block_argument *argument = take(thread, sizeof *argument);
  *argument = (block_argument){.value = {.type = type, .is_argument = true}, .loc = loc};
  return argument;
}

void argument_free(thread_state *thread, block_argument *argument) {
  stamp_end(thread, argument);
  give(thread, argument, sizeof *argument);
}
