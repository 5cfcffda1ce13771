// Stamps are kept in a map beside the IR, since an op has no spare bit and other threads may be reading it. The word of
// one that has ended serves the next, with a value that no word has had.
#include "ir/stamp.h"

#include "ir/misuse.h"

#include <mica/memory.h>
#include <mica/stamp.h>

typedef struct stamp_table {
  mica_arena *arena;
  mica_map *words; // By handle.
  mica_list *spare_words;
  uint64_t last_value;
} stamp_table;

static stamp_table *table_of(mica_context *context) {
  if (!context->stamps) {
    mica_arena *arena = mica_arena_create(context);
    stamp_table *table = MICA_NEW(arena, stamp_table, 1);
    *table = (stamp_table){arena, mica_map_create(arena), mica_list_create(arena), 0};
    context->stamps = table;
  }
  return context->stamps;
}

static const uint64_t *stamp_of(mica_context *context, const void *handle) {
  pthread_mutex_lock(&context->lock);
  stamp_table *table = table_of(context);
  uint64_t *word = mica_map_get(table->words, handle);
  if (!word) {
    word =
        mica_list_count(table->spare_words) ? mica_list_pop(table->spare_words) : MICA_NEW(table->arena, uint64_t, 1);
    *word = ++table->last_value;
    mica_map_set(table->words, handle, word);
  }
  pthread_mutex_unlock(&context->lock);
  return word;
}

const uint64_t *mica_op_stamp(const mica_op *op) {
  return USABLE(op) ? stamp_of(op_context(op), op) : NULL;
}

const uint64_t *mica_block_stamp(const mica_block *block) {
  return USABLE(block) ? stamp_of(block->context, block) : NULL;
}

const uint64_t *mica_value_stamp(const mica_value *value) {
  if (!USABLE(value))
    return NULL;
  return value->is_argument ? stamp_of(value_context(value), value) : mica_op_stamp(value_op(value));
}

void stamps_end(mica_context *context, const void *handle) {
  pthread_mutex_lock(&context->lock);
  stamp_table *table = context->stamps;
  uint64_t *word = mica_map_set(table->words, handle, NULL);
  if (word) {
    *word = 0;
    mica_list_push(table->spare_words, word);
  }
  pthread_mutex_unlock(&context->lock);
}

void stamps_free(mica_context *context) {
  if (context->stamps)
    mica_arena_destroy(context->stamps->arena);
}
