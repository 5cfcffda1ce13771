// The constant pool. Each constant is one allocation with its header before it, so data can be decoded into a
// reservation and then entered without a copy. One that is borrowed has only the header.
#include "context/context.h"

#include "attr/borrow.h"
#include "support/hash.h"

#include <string.h>

typedef struct constant {
  intern_entry entry;
  mica_constant_id id;
  mica_str data;
  _Alignas(max_align_t) char room[];
} constant;

// Constants by id, in shelves that double in size and never move, so that reading takes no lock.
enum { SHELF_COUNT = 32 };

typedef struct constant_pool {
  intern_set by_content;
  constant **shelves[SHELF_COUNT];
  _Atomic size_t count;
} constant_pool;

static size_t shelf_of(size_t id) {
  return (size_t)(63 - __builtin_clzll(id + 1));
}

static constant **place_of(const constant_pool *pool, size_t id) {
  return &pool->shelves[shelf_of(id)][id + 1 - ((size_t)1 << shelf_of(id))];
}

static constant *header_of(void *reservation) {
  return (constant *)reservation - 1;
}

static bool has_bytes(const void *entry, const void *key) {
  return mica_str_equal(((const constant *)entry)->data, *(const mica_str *)key);
}

static void enter(mica_context *context, constant_pool *pool, constant *added) {
  const size_t id = pool->count, shelf = shelf_of(id);
  if (!pool->shelves[shelf])
    pool->shelves[shelf] = heap_allocate(context, sizeof(constant *) << shelf);
  added->id = (mica_constant_id)id;
  *place_of(pool, id) = added;
  pool->count = id + 1;
  intern_insert(context, &pool->by_content, &added->entry);
}

void pool_create(mica_context *context) {
  context->pool = MICA_NEW(mica_context_arena(context), constant_pool, 1);
}

void pool_destroy(mica_context *context) {
  constant_pool *pool = context->pool;
  for (size_t id = 0; id < pool->count; id++)
    heap_free(context, *place_of(pool, id));
  for (size_t shelf = 0; shelf < SHELF_COUNT && pool->shelves[shelf]; shelf++)
    heap_free(context, pool->shelves[shelf]);
  intern_free(context, &pool->by_content);
}

void *pool_reserve(mica_context *context, mica_loc loc, size_t size) {
  constant *reserved = heap_try_allocate(context, loc, size < SIZE_MAX / 2 ? sizeof *reserved + size : size);
  return reserved ? reserved->room : NULL;
}

void pool_abandon(mica_context *context, void *reservation) {
  if (reservation)
    heap_free(context, header_of(reservation));
}

static mica_constant_id commit(mica_context *context, constant *added, mica_str data) {
  added->entry.hash = (uint32_t)hash_bytes(data.data, data.size);
  added->data = data;
  pthread_mutex_lock(&context->lock);
  const constant *found = intern_find(&context->pool->by_content, added->entry.hash, has_bytes, &data);
  if (!found)
    enter(context, context->pool, added);
  pthread_mutex_unlock(&context->lock);
  if (!found)
    return added->id;
  heap_free(context, added);
  return found->id;
}

mica_constant_id pool_commit(mica_context *context, void *reservation, size_t size) {
  return commit(context, header_of(reservation), (mica_str){reservation, size});
}

mica_constant_id pool_borrow(mica_context *context, mica_str bytes) {
  return commit(context, heap_allocate(context, sizeof(constant)), bytes);
}

mica_constant_id mica_pool_insert(mica_context *context, mica_str bytes) {
  const constant *found =
      intern_find(&context->pool->by_content, (uint32_t)hash_bytes(bytes.data, bytes.size), has_bytes, &bytes);
  if (found)
    return found->id;
  void *reservation = pool_reserve(context, MICA_LOC_UNKNOWN, bytes.size);
  if (!reservation)
    return MICA_CONSTANT_NONE;
  if (bytes.size)
    memcpy(reservation, bytes.data, bytes.size);
  return pool_commit(context, reservation, bytes.size);
}

mica_str mica_pool_bytes(mica_context *context, mica_constant_id id) {
  const constant *found = id < context->pool->count ? *place_of(context->pool, id) : NULL;
  return found ? found->data : (mica_str){0};
}

size_t mica_pool_count(mica_context *context) {
  return context->pool->count;
}
