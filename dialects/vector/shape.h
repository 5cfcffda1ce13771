// The dimensions of vectors, and windows on their elements. A scalar counts as a vector with no dimensions.
#ifndef DIALECTS_VECTOR_SHAPE_H
#define DIALECTS_VECTOR_SHAPE_H

#include "parts.h"

static inline bool is_vector_type(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_VECTOR;
}

static inline size_t vector_rank(const mica_type *type) {
  return is_vector_type(type) ? mica_type_rank(type) : 0;
}

static inline const mica_type *operand_type(const mica_op *op, size_t operand) {
  return mica_value_type(mica_op_operand(op, operand));
}

// The type of the one value of a field in a relation, or NULL until it is known to be a vector.
const mica_type *vector_in_relation(const mica_relation *relation, const char *field);
// Says that a result has this type. If it cannot, reports that.
bool vector_relate_result(mica_relation *relation, const char *field, const mica_type *type);

// The numbers of a dense array or an array of integers, in the scratch arena. `count` may be NULL.
int64_t *vector_numbers(mica_context *context, const mica_attr *array, size_t *count);

size_t vector_scalable_count(const mica_type *type);
// Whether dimension `i` of `a` and dimension `j` of `b` have one size, and are both scalable or both not.
bool vector_same_dimension(const mica_type *a, size_t i, const mica_type *b, size_t j);
// Whether a dimension has one element, whatever `vscale` is.
bool vector_is_unit_dimension(const mica_type *type, size_t dimension);
// Whether `vector.broadcast` can make a vector of the shape of `result` from `source`.
bool vector_can_broadcast(const mica_type *source, const mica_type *result);

// A vector type in the making, in the scratch arena.
typedef struct vector_shape {
  size_t rank;
  int64_t *sizes;
  bool *scalable;
} vector_shape;

// A shape with no dimensions yet, and room for `capacity`.
vector_shape vector_shape_create(mica_context *context, size_t capacity);
// Appends a dimension of a type.
void vector_shape_append(vector_shape *shape, const mica_type *type, size_t dimension);
// The shape of a type without its first `dropped` dimensions.
vector_shape vector_shape_of(const mica_type *type, size_t dropped);
const mica_type *vector_shape_type(vector_shape shape, const mica_type *element);
// The same, but the element itself if there are no dimensions.
const mica_type *vector_shape_type_or_scalar(vector_shape shape, const mica_type *element);

// The type of what a position with this many entries selects in a vector.
const mica_type *vector_part_type(const mica_type *whole, size_t entries);

// Elements of a vector, arranged in a shape of their own. The one at `position` is the vector's element number
// `offset + position · strides` in row-major order. A dimension of size 1 has the stride 0, so that equal windows have
// equal fields.
typedef struct window {
  size_t rank;
  int64_t *sizes;
  int64_t offset;
  int64_t *strides;
} window;

#define LARGEST_VSCALE 1024

// Whether the elements of a type can be counted without overflow, up to the largest `vscale`.
bool window_can_measure(const mica_type *type);
// All the elements of such a type, in order. The arrays are new, and in the scratch arena.
window window_whole(const mica_type *type, int64_t vscale);
int64_t window_count(window elements);
int64_t window_index(window elements, const int64_t *position);
// The position, in the scratch arena, of the element that comes `index`th in a window's own row-major order.
int64_t *window_position(mica_context *context, window elements, int64_t index);
// Moves to the next position in that order. After the last, it returns false and is at the first again.
bool window_advance(window elements, int64_t *position);
// Whether each element directly follows the one before it.
bool window_is_contiguous(window elements);

#endif
