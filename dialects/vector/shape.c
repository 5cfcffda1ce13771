// The dimensions of vectors, and windows on their elements.
#include "shape.h"

const mica_type *vector_in_relation(const mica_relation *relation, const char *field) {
  const mica_type *type = mica_relation_type(relation, field, 0);
  return is_vector_type(type) ? type : NULL;
}

bool vector_relate_result(mica_relation *relation, const char *field, const mica_type *type) {
  const mica_type *stated = mica_relation_type(relation, field, 0);
  return mica_relation_narrow(relation, field, 0, type) ||
         MICA_RELATION_ERROR(relation, "gives {}, not {}", type, stated);
}

int64_t *vector_numbers(mica_context *context, const mica_attr *array, size_t *count) {
  const bool is_dense = mica_attr_kind_of(array) == MICA_ATTR_DENSE_ARRAY;
  const size_t length = is_dense ? mica_elements_count(array) : mica_attr_child_count(array);
  int64_t *numbers = MICA_SCRATCH(context, int64_t, length);
  for (size_t i = 0; i < length; i++)
    numbers[i] = is_dense ? mica_elements_int(array, i) : mica_attr_int_value(mica_attr_child(array, i));
  if (count)
    *count = length;
  return numbers;
}

// Dimensions

size_t vector_scalable_count(const mica_type *type) {
  size_t count = 0;
  for (size_t i = 0; i < vector_rank(type); i++)
    count += mica_type_is_scalable(type, i);
  return count;
}

bool vector_same_dimension(const mica_type *a, size_t i, const mica_type *b, size_t j) {
  return mica_type_shape(a)[i] == mica_type_shape(b)[j] && mica_type_is_scalable(a, i) == mica_type_is_scalable(b, j);
}

bool vector_is_unit_dimension(const mica_type *type, size_t dimension) {
  return mica_type_shape(type)[dimension] == 1 && !mica_type_is_scalable(type, dimension);
}

bool vector_can_broadcast(const mica_type *source, const mica_type *result) {
  if (!is_vector_type(result) || vector_rank(source) > vector_rank(result))
    return false;
  const size_t added = vector_rank(result) - vector_rank(source);
  for (size_t i = 0; i < vector_rank(source); i++)
    if (!vector_is_unit_dimension(source, i) && !vector_same_dimension(source, i, result, added + i))
      return false;
  return true;
}

// Making types

vector_shape vector_shape_create(mica_context *context, size_t capacity) {
  return (vector_shape){0, MICA_SCRATCH(context, int64_t, capacity), MICA_SCRATCH(context, bool, capacity)};
}

void vector_shape_append(vector_shape *shape, const mica_type *type, size_t dimension) {
  shape->sizes[shape->rank] = mica_type_shape(type)[dimension];
  shape->scalable[shape->rank++] = mica_type_is_scalable(type, dimension);
}

vector_shape vector_shape_of(const mica_type *type, size_t dropped) {
  vector_shape shape = vector_shape_create(mica_type_context(type), vector_rank(type));
  for (size_t i = dropped; i < vector_rank(type); i++)
    vector_shape_append(&shape, type, i);
  return shape;
}

const mica_type *vector_shape_type(vector_shape shape, const mica_type *element) {
  return mica_type_vector(element, shape.sizes, shape.rank, shape.scalable);
}

const mica_type *vector_shape_type_or_scalar(vector_shape shape, const mica_type *element) {
  return shape.rank ? vector_shape_type(shape, element) : element;
}

const mica_type *vector_part_type(const mica_type *whole, size_t entries) {
  return vector_shape_type_or_scalar(vector_shape_of(whole, entries), mica_type_element(whole));
}

// Windows

static int64_t scale_of(const mica_type *type, size_t dimension, int64_t vscale) {
  return mica_type_is_scalable(type, dimension) ? vscale : 1;
}

bool window_can_measure(const mica_type *type) {
  int64_t count = 4; // Leaves room to add a few indices.
  for (size_t i = 0; i < vector_rank(type); i++)
    if (__builtin_mul_overflow(count, mica_type_shape(type)[i], &count) ||
        __builtin_mul_overflow(count, scale_of(type, i, LARGEST_VSCALE), &count))
      return false;
  return true;
}

window window_whole(const mica_type *type, int64_t vscale) {
  const size_t rank = vector_rank(type);
  int64_t *sizes = MICA_SCRATCH(mica_type_context(type), int64_t, 2 * rank), *strides = sizes + rank, stride = 1;
  for (size_t i = rank; i-- > 0; stride *= sizes[i]) {
    sizes[i] = mica_type_shape(type)[i] * scale_of(type, i, vscale);
    strides[i] = sizes[i] > 1 ? stride : 0;
  }
  return (window){rank, sizes, 0, strides};
}

int64_t window_count(window elements) {
  int64_t count = 1;
  for (size_t i = 0; i < elements.rank; i++)
    count *= elements.sizes[i];
  return count;
}

int64_t window_index(window elements, const int64_t *position) {
  int64_t index = elements.offset;
  for (size_t i = 0; i < elements.rank; i++)
    index += position[i] * elements.strides[i];
  return index;
}

int64_t *window_position(mica_context *context, window elements, int64_t index) {
  int64_t *position = MICA_SCRATCH(context, int64_t, elements.rank);
  for (size_t i = elements.rank; index && i-- > 0; index /= elements.sizes[i])
    position[i] = index % elements.sizes[i];
  return position;
}

bool window_advance(window elements, int64_t *position) {
  for (size_t i = elements.rank; i-- > 0; position[i] = 0)
    if (++position[i] < elements.sizes[i])
      return true;
  return false;
}

bool window_is_contiguous(window elements) {
  int64_t stride = 1;
  for (size_t i = elements.rank; i-- > 0; stride *= elements.sizes[i])
    if (elements.sizes[i] > 1 && elements.strides[i] != stride)
      return false;
  return true;
}
