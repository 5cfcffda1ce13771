// Growing arrays of any type. `VECTOR(T) v = {0}` is empty.
#ifndef MICA_SUPPORT_VECTOR_H
#define MICA_SUPPORT_VECTOR_H

#include "support/compiler.h"
#include "support/heap.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VECTOR(type)                                                                                                   \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    size_t count, capacity;                                                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

// Makes room for `extra` more items.
#define VECTOR_RESERVE(context, vector, extra)                                                                         \
  (UNLIKELY((vector).capacity - (vector).count < (extra))                                                              \
       ? (void)((vector).items = vector_grow(context, (vector).items, &(vector).capacity, (vector).count + (extra),    \
                                             sizeof *(vector).items))                                                  \
       : (void)0)
// Appends an item, whose expression must not touch the vector.
#define VECTOR_PUSH(context, vector, ...)                                                                              \
  (VECTOR_RESERVE(context, vector, 1), (void)((vector).items[(vector).count++] = (__VA_ARGS__)))
#define VECTOR_POP(vector) ((vector).items[--(vector).count])
#define VECTOR_LAST(vector) ((vector).items[(vector).count - 1])
#define VECTOR_FREE(context, vector)                                                                                   \
  (heap_free(context, (void *)(vector).items), (vector).items = NULL, (void)((vector).count = (vector).capacity = 0))

void *vector_grow(mica_context *context, const void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
