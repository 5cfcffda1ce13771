// Dense and sparse elements and dense arrays. Raw data is kept in one form, with the bits above an element's
// width cleared and a repeated element stored once, so that equal elements are the same attribute.
#include "attr/borrow.h"
#include "attr/store.h"
#include "context/missing.h"

#include <mica/elements.h>

#include <string.h>

static const mica_type *part_of(const mica_type *element) {
  return type_kind(element) == MICA_TYPE_COMPLEX ? type_element(element) : element;
}

size_t type_raw_size(const mica_type *element) {
  if (!element || !type_is_number(part_of(element)))
    return 0;
  const uint32_t width = type_scalar_layout(part_of(element))->width;
  return (size_t)(width ? (width + 7) / 8 : 1) << (part_of(element) != element);
}

static void clear_padding(const mica_type *element, char *data, size_t size) {
  const uint32_t width = type_scalar_layout(part_of(element))->width;
  const size_t step = type_raw_size(part_of(element));
  if (width == 8 * step)
    return;
  for (size_t last = step - 1; last < size; last += step)
    data[last] = (char)(data[last] & ((1 << width % 8) - 1));
}

static bool check_static(const mica_type *type) {
  return (type_is_shaped(type) && type_has_static_shape(type)) ||
         MICA_ERROR_AT(type_context(type), MICA_LOC_UNKNOWN,
                       "elements need a vector, tensor or memref type with a static shape, not {}", type);
}

static bool check_dense(const mica_type *type, size_t size) {
  if (!type || !check_static(type))
    return false;
  const size_t step = type_raw_size(type_element(type));
  if (!step)
    return MICA_ERROR_AT(type_context(type), MICA_LOC_UNKNOWN, "the elements of {} are not numbers", type);
  return size == step || (size % step == 0 && size / step == (uint64_t)mica_type_element_count(type)) ||
         MICA_ERROR_AT(type_context(type), MICA_LOC_UNKNOWN,
                       "{} bytes are neither one element of {}, which takes {}, nor all of them", size, type, step);
}

static bool repeats(const char *data, size_t size, size_t step) {
  return size > step && memcmp(data, data + step, size - step) == 0;
}

static const mica_attr *dense_of_constant(const mica_type *type, mica_constant_id id) {
  const mica_attr *child = as_attr(type);
  return id == MICA_CONSTANT_NONE ? NULL : attr_make(type_context(type), MICA_ATTR_DENSE, &child, 1, &id, sizeof id);
}

const mica_attr *attr_dense_from_reservation(const mica_type *type, void *reservation, size_t size) {
  mica_context *context = type_context(type);
  if (!check_dense(type, size)) {
    pool_abandon(context, reservation);
    return NULL;
  }
  const size_t step = type_raw_size(type_element(type));
  clear_padding(type_element(type), reservation, size);
  if (!repeats(reservation, size, step))
    return dense_of_constant(type, pool_commit(context, reservation, size));
  const mica_constant_id id = mica_pool_insert(context, (mica_str){reservation, step});
  pool_abandon(context, reservation);
  return dense_of_constant(type, id);
}

const mica_attr *mica_attr_dense(const mica_type *type, mica_str data) {
  if (!check_dense(type, data.size))
    return NULL;
  const size_t step = type_raw_size(type_element(type));
  const size_t size = repeats(data.data, data.size, step) ? step : data.size;
  void *reservation = pool_reserve(type_context(type), MICA_LOC_UNKNOWN, size);
  if (reservation && size)
    memcpy(reservation, data.data, size);
  return reservation ? attr_dense_from_reservation(type, reservation, size) : NULL;
}

const mica_attr *attr_dense_borrowing(const mica_type *type, mica_str data) {
  if (!check_dense(type, data.size))
    return NULL;
  const mica_type *element = type_element(type);
  const size_t part = type_raw_size(part_of(element)), sizes = part | sizeof(uint64_t), alignment = sizes & -sizes;
  if (type_scalar_layout(part_of(element))->width != 8 * part || (uintptr_t)data.data % alignment ||
      repeats(data.data, data.size, type_raw_size(element)))
    return mica_attr_dense(type, data);
  return dense_of_constant(type, pool_borrow(type_context(type), data));
}

const mica_attr *mica_attr_dense_strings(const mica_type *type, const mica_attr *const *strings, size_t count) {
  if (!GIVEN_ARRAY(mica_type_context(type), strings, count))
    return NULL;
  if (!type || !check_static(type) || !attrs_are_kind(strings, count, MICA_ATTR_STRING, "this element", "a string"))
    return NULL;
  mica_context *context = type_context(type);
  if (count != 1 && count != (uint64_t)mica_type_element_count(type))
    return REFUSE(context, "{} strings are neither one element of {} nor all of them", count, type);
  if (repeats((const char *)strings, count * sizeof *strings, sizeof *strings))
    count = 1;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const mica_attr **children = arena_take(scratch, (count + 1) * sizeof *children);
  children[0] = as_attr(type);
  for (size_t i = 0; i < count; i++)
    children[i + 1] = strings[i];
  const mica_attr *dense = attr_make(context, MICA_ATTR_DENSE_STRINGS, children, count + 1, NULL, 0);
  arena_rewind(scratch, mark);
  return dense;
}

static bool check_array_element(const mica_type *element) {
  return element &&
         ((type_is_number(element) && (mica_type_width(element) % 8 == 0 || mica_type_width(element) == 1)) ||
          MICA_ERROR_AT(type_context(element), MICA_LOC_UNKNOWN,
                        "a dense array holds booleans or numbers of whole bytes, not {}", element));
}

const mica_attr *mica_attr_dense_array(const mica_type *element, mica_str data) {
  if (!check_array_element(element))
    return NULL;
  mica_context *context = type_context(element);
  if (data.size % type_raw_size(element))
    return REFUSE(context, "{} bytes are not a whole number of elements of type {}", data.size, element);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  if (mica_type_width(element) <= 1) {
    data = mica_arena_copy(scratch, data);
    clear_padding(element, (char *)data.data, data.size);
  }
  const mica_attr *child = as_attr(element);
  const mica_attr *array = attr_make(context, MICA_ATTR_DENSE_ARRAY, &child, 1, data.data, data.size);
  arena_rewind(scratch, mark);
  return array;
}

const mica_attr *mica_attr_int_array(const mica_type *element, const int64_t *values, size_t count) {
  if (!GIVEN_ARRAY(mica_type_context(element), values, count))
    return NULL;
  if (!check_array_element(element))
    return NULL;
  if (type_kind(element) == MICA_TYPE_FLOAT)
    return REFUSE(type_context(element), "an array of integers cannot have elements of type {}", element);
  const size_t step = type_raw_size(element);
  mica_arena *scratch = mica_context_scratch(type_context(element));
  const mica_mark mark = arena_mark(scratch);
  char *raw = arena_take(scratch, count * step);
  for (size_t i = 0; i < count; i++)
    for (size_t byte = 0; byte < step; byte++)
      raw[i * step + byte] = (char)(values[i] >> (byte < 8 ? 8 * byte : 63));
  const mica_attr *array = mica_attr_dense_array(element, (mica_str){raw, count * step});
  arena_rewind(scratch, mark);
  return array;
}

// There is a row of indices for each value. With one dimension, the rows may be bare numbers.
static bool has_sparse_shapes(const mica_type *type, const mica_type *indices, const mica_type *values) {
  const size_t rank = mica_type_rank(type), index_rank = mica_type_rank(indices);
  const bool has_rows = index_rank == 2 ? (uint64_t)mica_type_shape(indices)[1] == rank : index_rank == 1 && rank == 1;
  return has_rows && mica_type_rank(values) == 1 && mica_type_shape(indices)[0] == mica_type_shape(values)[0];
}

static bool check_sparse_indices(const mica_type *type, const mica_attr *indices) {
  const shaped_layout *shape = type_shaped_layout(type);
  const uint64_t all = mica_elements_count(indices);
  const uint64_t count = mica_elements_is_splat(indices) && all ? shape->rank : all;
  for (uint64_t i = 0; i < count; i++) {
    const int64_t index = mica_elements_int(indices, i);
    if (index < 0 || index >= shape->sizes[i % shape->rank])
      return MICA_ERROR_AT(type_context(type), MICA_LOC_UNKNOWN, "the sparse index {} is outside dimension {} of {}",
                           index, i % shape->rank, type);
  }
  return true;
}

const mica_attr *mica_attr_sparse(const mica_type *type, const mica_attr *indices, const mica_attr *values) {
  if (!type || !indices || !values || !check_static(type))
    return NULL;
  mica_context *context = type_context(type);
  if (indices->kind != MICA_ATTR_DENSE || !type_is(mica_elements_type(indices), MICA_TYPE_INTEGER) ||
      (values->kind != MICA_ATTR_DENSE && values->kind != MICA_ATTR_DENSE_STRINGS) ||
      mica_elements_type(values) != type_element(type))
    return REFUSE(context, "sparse elements of {} need dense integer indices and dense values of its element", type);
  if (!has_sparse_shapes(type, mica_attr_type(indices), mica_attr_type(values)))
    return REFUSE(context, "sparse elements of {} need a row of {} indices for each value, but have {} and {}", type,
                  mica_type_rank(type), mica_attr_type(indices), mica_attr_type(values));
  const mica_attr *children[] = {as_attr(type), indices, values};
  return check_sparse_indices(type, indices) ? attr_make(context, MICA_ATTR_SPARSE, children, 3, NULL, 0) : NULL;
}

static bool is_dense(const mica_attr *attr) {
  return attr_is(attr, MICA_ATTR_DENSE) || attr_is(attr, MICA_ATTR_DENSE_STRINGS);
}

const mica_type *mica_elements_type(const mica_attr *elements) {
  if (attr_is(elements, MICA_ATTR_DENSE_ARRAY))
    return as_type(elements->children[0]);
  return is_dense(elements) ? type_element(as_type(elements->children[0])) : NULL;
}

uint64_t mica_elements_count(const mica_attr *elements) {
  if (attr_is(elements, MICA_ATTR_DENSE_ARRAY))
    return elements->size / type_raw_size(mica_elements_type(elements));
  const int64_t count = is_dense(elements) ? mica_type_element_count(as_type(elements->children[0])) : 0;
  return count == MICA_DYNAMIC ? UINT64_MAX : (uint64_t)count;
}

bool mica_elements_is_splat(const mica_attr *elements) {
  if (attr_is(elements, MICA_ATTR_DENSE_STRINGS))
    return elements->child_count == 2;
  return attr_is(elements, MICA_ATTR_DENSE) &&
         mica_elements_data(elements).size == type_raw_size(mica_elements_type(elements));
}

mica_str mica_elements_data(const mica_attr *elements) {
  if (attr_is(elements, MICA_ATTR_DENSE))
    return mica_pool_bytes(attr_context(elements), *(const mica_constant_id *)attr_bytes(elements));
  return attr_is(elements, MICA_ATTR_DENSE_ARRAY) ? attr_str(elements) : MICA_STR("");
}

// The raw data of one integer or float, or NULL.
static const unsigned char *raw_number(const mica_attr *elements, uint64_t index) {
  const mica_type *element = mica_elements_type(elements);
  if (!element || !type_is_number(element))
    return NULL;
  const mica_str data = mica_elements_data(elements);
  const size_t step = type_raw_size(element);
  if (index < data.size / step)
    return (const unsigned char *)data.data + index * step;
  return data.size == step && index < mica_elements_count(elements) ? (const unsigned char *)data.data : NULL;
}

bool mica_elements_get_number(const mica_attr *elements, uint64_t index, mica_number *number) {
  const unsigned char *raw = raw_number(elements, index);
  if (raw)
    number_from_raw(number, mica_elements_type(elements), raw);
  return raw;
}

const mica_attr *mica_elements_attr(const mica_attr *elements, uint64_t index) {
  mica_number number = {0};
  const mica_attr *attr = mica_elements_get_number(elements, index, &number)
                              ? mica_attr_number(mica_elements_type(elements), &number)
                              : NULL;
  mica_number_clear(&number);
  return attr;
}

int64_t mica_elements_int(const mica_attr *elements, uint64_t index) {
  const mica_type *element = mica_elements_type(elements);
  const unsigned char *raw = raw_number(elements, index);
  if (!raw || type_kind(element) == MICA_TYPE_FLOAT)
    return 0;
  const size_t step = type_raw_size(element);
  uint64_t word = 0;
  for (size_t byte = 0; byte < step && byte < sizeof word; byte++)
    word |= (uint64_t)raw[byte] << 8 * byte;
  return integer_extend(element, word);
}
