// Vectors of any type. The items are on the heap, so a vector may grow while its arena is marked and rewound.
#include "container/vector.h"

#include "ir/misuse.h"
#include "support/vector.h"

#include <string.h>

static void release(void *data) {
  const arena_vector *vector = data;
  heap_free(vector->context, vector->items);
}

void *mica_vector_create(mica_arena *arena) {
  if (!USABLE(arena))
    return NULL;
  arena_vector *vector = MICA_NEW(arena, arena_vector, 1);
  vector->context = arena->context;
  mica_arena_defer(arena, release, vector);
  return vector;
}

// Returns where `items` are afterwards, since they may be the vector's own.
static const void *grow(arena_vector *vector, const void *items, size_t count, size_t item_size) {
  const uintptr_t offset = (uintptr_t)items - (uintptr_t)vector->items;
  vector->items = vector_grow(vector->context, vector->items, &vector->capacity, vector->count + count, item_size);
  return offset < vector->count * item_size ? vector->items + offset : items;
}

void *mica_vector_append(void *vector, const void *items, size_t count, size_t item_size) {
  if (!USABLE(vector))
    return NULL;
  arena_vector *whole = vector;
  if (!whole->items || whole->capacity - whole->count < count)
    items = grow(whole, items, count, item_size);
  char *first = whole->items + whole->count * item_size;
  whole->count += count;
  return items ? memmove(first, items, count * item_size) : memset(first, 0, count * item_size);
}
