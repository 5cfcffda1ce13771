// The inside of a public vector, which a buffer is too. It grows as support/vector.h's do, but an arena frees it.
#ifndef MICA_CONTAINER_VECTOR_H
#define MICA_CONTAINER_VECTOR_H

#include <mica/container.h>

// Callers see the first two fields through a struct type of their own.
typedef struct __attribute__((may_alias)) arena_vector {
  char *items;
  size_t count, capacity;
  mica_context *context;
} arena_vector;

#endif
