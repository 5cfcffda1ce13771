// Arithmetic on sizes, strides and offsets, in which whatever is unknown or too large is MICA_DYNAMIC.
#ifndef MICA_SHAPE_NUMBERS_H
#define MICA_SHAPE_NUMBERS_H

#include <mica/indices.h>
#include <mica/memory.h>
#include <mica/type.h>

static inline int64_t size_add(int64_t a, int64_t b) {
  int64_t sum;
  return a == MICA_DYNAMIC || b == MICA_DYNAMIC || __builtin_add_overflow(a, b, &sum) ? MICA_DYNAMIC : sum;
}

static inline int64_t size_multiply(int64_t a, int64_t b) {
  int64_t product;
  if (!a || !b)
    return 0;
  return a == MICA_DYNAMIC || b == MICA_DYNAMIC || __builtin_mul_overflow(a, b, &product) ? MICA_DYNAMIC : product;
}

static inline size_t count_dynamic(const int64_t *sizes, size_t count) {
  size_t dynamic = 0;
  for (size_t i = 0; i < count; i++)
    dynamic += sizes[i] == MICA_DYNAMIC;
  return dynamic;
}

static inline int64_t index_constant(mica_index index) {
  return index.value ? MICA_DYNAMIC : index.constant;
}

// A ranked memref's strides and then its offset, in the scratch arena. NULL for any other type or layout.
static inline int64_t *type_strides(const mica_type *type) {
  const size_t rank = mica_type_rank(type);
  if (mica_type_kind_of(type) != MICA_TYPE_MEMREF || rank == MICA_UNRANKED)
    return NULL;
  int64_t *strides = MICA_SCRATCH(mica_type_context(type), int64_t, rank + 1);
  return mica_type_get_strides(type, strides, &strides[rank]) ? strides : NULL;
}

// A memref like another, with this shape, and with these strides and then an offset.
static inline const mica_type *type_with_strides(const mica_type *like, const int64_t *shape, size_t rank,
                                                 const int64_t *strides) {
  return mica_type_memref(mica_type_element(like), shape, rank,
                          mica_attr_strided(mica_type_context(like), strides[rank], strides, rank),
                          mica_type_memory_space(like));
}

// A shaped type like another, with this shape and no layout.
static inline const mica_type *type_with_shape_alone(const mica_type *like, const int64_t *shape, size_t rank) {
  return mica_type_layout(like)
             ? mica_type_memref(mica_type_element(like), shape, rank, NULL, mica_type_memory_space(like))
             : mica_type_with_shape(like, shape, rank);
}

static inline bool type_has_rank(const mica_type *type) {
  return mica_type_is_shaped(type) && mica_type_rank(type) != MICA_UNRANKED;
}

#endif
