// LLVM rounds the size of a number, and of a row of a vector, up to a power of two. Within a row it packs the elements
// bit by bit.
#include "image.h"

#include <mica/core.h>

#include <stdlib.h>
#include <string.h>

enum { WIDEST_ALIGNMENT = 16, BUFFER_ALIGNMENT = 64, POINTERS_IN_DESCRIPTOR = 2 };

static bool has_descriptor(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_MEMREF || mica_type_kind_of(type) == MICA_TYPE_TENSOR;
}

static bool image_exists(const mica_type *type) {
  if (has_descriptor(type))
    return !has_descriptor(mica_type_element(type)) && image_exists(mica_type_element(type));
  for (size_t i = 0; mica_type_kind_of(type) == MICA_TYPE_VECTOR && i < mica_type_rank(type); i++)
    if (mica_type_is_scalable(type, i))
      return false;
  return mica_type_kind_of(type) == MICA_TYPE_COMPLEX || mica_type_width(mica_type_scalar(type));
}

static bool all_have_images(const mica_op *function, const mica_type *const *types, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!image_exists(types[i]))
      return MICA_OP_ERROR(function, "has {} in its signature, which native code cannot pass", types[i]);
  return true;
}

bool image_check_signature(const mica_op *function) {
  const mica_type *signature = mica_op_function_type(function);
  if (!signature)
    return MICA_OP_ERROR(function, "is no function, so it cannot be called");
  return all_have_images(function, mica_type_inputs(signature), mica_type_input_count(signature)) &&
         all_have_images(function, mica_type_results(signature), mica_type_result_count(signature));
}

// Sizes

static size_t round_up(size_t size, size_t unit) {
  return (size + unit - 1) / unit * unit;
}

static size_t power_of_two_bytes(size_t bits) {
  size_t bytes = 1;
  while (8 * bytes < bits)
    bytes *= 2;
  return bytes;
}

static uint32_t width_of(const image_format *format, const mica_type *number) {
  return mica_type_kind_of(number) == MICA_TYPE_INDEX ? format->index_width : mica_type_width(number);
}

static size_t row_length(const mica_type *vector) {
  return mica_type_rank(vector) ? (size_t)mica_type_shape(vector)[mica_type_rank(vector) - 1] : 1;
}

static size_t row_size(const image_format *format, const mica_type *vector) {
  return power_of_two_bytes(row_length(vector) * width_of(format, mica_type_element(vector)));
}

static size_t index_size(const image_format *format) {
  return power_of_two_bytes(format->index_width);
}

// After its two pointers, a descriptor has the offset, the sizes and the strides.
static size_t indices_in_descriptor(size_t rank) {
  return 1 + 2 * rank;
}

static size_t descriptor_size(const image_format *format, size_t rank) {
  return POINTERS_IN_DESCRIPTOR * sizeof(void *) + indices_in_descriptor(rank) * index_size(format);
}

// What stands for a memref of no rank.
typedef struct unranked {
  int64_t rank; // Only its low bytes are set if an index is narrower.
  void *descriptor;
} unranked;

size_t image_size(const image_format *format, const mica_type *type) {
  if (has_descriptor(type))
    return mica_type_rank(type) == MICA_UNRANKED
               ? sizeof(unranked)
               : round_up(descriptor_size(format, mica_type_rank(type)), sizeof(void *));
  if (mica_type_kind_of(type) == MICA_TYPE_VECTOR)
    return (size_t)mica_type_element_count(type) / row_length(type) * row_size(format, type);
  if (mica_type_kind_of(type) == MICA_TYPE_COMPLEX)
    return 2 * image_size(format, mica_type_element(type));
  const uint32_t width = width_of(format, type);
  return width <= 8 * WIDEST_ALIGNMENT ? power_of_two_bytes(width) : round_up((width + 7) / 8, WIDEST_ALIGNMENT);
}

size_t image_parameter_count(const mica_type *type) {
  if (!has_descriptor(type))
    return 1;
  return mica_type_rank(type) == MICA_UNRANKED ? 2
                                               : POINTERS_IN_DESCRIPTOR + indices_in_descriptor(mica_type_rank(type));
}

// Numbers

static int64_t read_index(const image_format *format, const void *image) {
  mica_number number = {0};
  mica_number_load(&number, format->index_width, MICA_FLOAT_NONE, image);
  return mica_int_get(&number);
}

static void write_index(const image_format *format, void *image, int64_t value) {
  memcpy(image, &value, index_size(format));
}

static void read_number(const image_format *format, const mica_type *type, const void *image, mica_datum *datum) {
  mica_number number = {0};
  if (mica_type_kind_of(type) == MICA_TYPE_INDEX)
    mica_int_set(&number, 64, read_index(format, image));
  else
    mica_number_load(&number, mica_type_width(type), mica_type_float_format(type), image);
  mica_datum_set_number(datum, format->machine, &number);
  mica_number_clear(&number);
}

static void write_number(const image_format *format, const mica_type *type, void *image, const mica_datum *datum) {
  if (datum->kind != MICA_DATUM_NUMBER)
    memset(image, 0, image_size(format, type));
  else if (mica_type_kind_of(type) == MICA_TYPE_INDEX)
    write_index(format, image, mica_int_get(&datum->as.number));
  else
    mica_number_store(&datum->as.number, image);
}

// Vectors and complex numbers

static size_t part_count(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_COMPLEX ? 2 : (size_t)mica_type_element_count(type);
}

static size_t first_bit_of_part(const image_format *format, const mica_type *type, size_t index) {
  const mica_type *part = mica_type_element(type);
  if (mica_type_kind_of(type) == MICA_TYPE_COMPLEX)
    return 8 * index * image_size(format, part);
  return 8 * (index / row_length(type)) * row_size(format, type) + index % row_length(type) * width_of(format, part);
}

static void copy_bits(uint8_t *to, size_t to_bit, const uint8_t *from, size_t from_bit, size_t count) {
  for (; count; count--, to_bit++, from_bit++) {
    const unsigned bit = from[from_bit / 8] >> from_bit % 8 & 1U;
    to[to_bit / 8] = (uint8_t)((to[to_bit / 8] & ~(1U << to_bit % 8)) | bit << to_bit % 8);
  }
}

static bool read_parts(const image_format *format, const mica_type *type, const void *image, mica_datum *datum) {
  const mica_type *element = mica_type_element(type);
  const bool is_complex = mica_type_kind_of(type) == MICA_TYPE_COMPLEX;
  mica_array *parts = mica_array_create(format->machine, element, is_complex ? &(int64_t){2} : mica_type_shape(type),
                                        is_complex ? 1 : mica_type_rank(type), MICA_STORAGE_VALUE);
  uint8_t *bytes = MICA_SCRATCH(mica_type_context(type), uint8_t, image_size(format, element));
  for (size_t i = 0; parts && i < part_count(type); i++) {
    copy_bits(bytes, 0, image, first_bit_of_part(format, type, i), width_of(format, element));
    read_number(format, element, bytes, datum);
    mica_array_set(parts, i, datum);
  }
  *datum = (mica_datum){MICA_DATUM_ARRAY, .as.array = parts};
  return parts != NULL;
}

static void write_parts(const image_format *format, const mica_type *type, void *image, const mica_datum *datum) {
  const mica_type *element = mica_type_element(type);
  uint8_t *bytes = MICA_SCRATCH(mica_type_context(type), uint8_t, image_size(format, element));
  mica_datum part = {0};
  for (size_t i = 0; datum->kind == MICA_DATUM_ARRAY && i < part_count(type); i++) {
    mica_array_get(datum->as.array, i, &part);
    write_number(format, element, bytes, &part);
    copy_bits(image, first_bit_of_part(format, type, i), bytes, 0, width_of(format, element));
  }
}

// Memrefs and tensors

// How far past its origin the element of this number lies, in elements.
static int64_t position_of(const mica_array *array, uint64_t index) {
  int64_t position = mica_array_offset(array);
  for (size_t i = mica_array_rank(array); i-- > 0; index /= (uint64_t)mica_array_shape(array)[i])
    position += (int64_t)(index % (uint64_t)mica_array_shape(array)[i]) * mica_array_stride(array, i);
  return position;
}

// The positions from `first` up to `end` hold the origin and every element.
typedef struct extent {
  int64_t first, end;
} extent;

static extent extent_of(const mica_view_spec *view) {
  extent reach = {view->offset, view->offset + 1};
  for (size_t i = 0; i < view->rank; i++)
    *(view->strides[i] < 0 ? &reach.first : &reach.end) += view->shape[i] ? (view->shape[i] - 1) * view->strides[i] : 0;
  return (extent){reach.first < 0 ? reach.first : 0, reach.end > 0 ? reach.end : 0};
}

static bool read_buffer(const image_format *format, const mica_type *element, size_t rank, const void *descriptor,
                        mica_datum *datum) {
  char *const *pointers = descriptor;
  int64_t *indices = MICA_SCRATCH(mica_type_context(element), int64_t, indices_in_descriptor(rank));
  for (size_t i = 0; i < indices_in_descriptor(rank); i++)
    indices[i] = read_index(format, (const char *)(pointers + POINTERS_IN_DESCRIPTOR) + i * index_size(format));
  mica_view_spec view = {MICA_VIEW_SPEC, .rank = rank, .offset = indices[0], .shape = indices + 1,
                         .strides = indices + 1 + rank};
  const extent reach = extent_of(&view);
  const int64_t size = (int64_t)image_size(format, element);
  view.offset -= reach.first;
  mica_array *base =
      mica_array_create(format->machine, element, &(int64_t){reach.end - reach.first}, 1, MICA_STORAGE_HEAP);
  mica_array *array = base ? mica_array_view(base, &view) : NULL;
  for (uint64_t i = 0; array && i < mica_array_count(array); i++)
    if (!image_read(format, element, pointers[1] + (position_of(array, i) + reach.first) * size, datum) ||
        !mica_array_set(array, i, datum))
      return false;
  *datum = (mica_datum){MICA_DATUM_ARRAY, .as.array = array};
  return array != NULL;
}

static bool write_elements(const image_format *format, const mica_type *element, char *origin, const mica_array *array,
                           int64_t shift) {
  const int64_t size = (int64_t)image_size(format, element);
  mica_datum datum;
  for (uint64_t i = 0; i < mica_array_count(array); i++)
    if (!mica_array_get(array, i, &datum) ||
        !image_write(format, element, origin + (position_of(array, i) + shift) * size, &datum))
      return false;
  return true;
}

static bool write_buffer(const image_format *format, const mica_type *element, void *descriptor,
                         const mica_array *array) {
  const size_t rank = mica_array_rank(array);
  int64_t *indices = MICA_SCRATCH(mica_type_context(element), int64_t, indices_in_descriptor(rank));
  indices[0] = mica_array_offset(array);
  for (size_t i = 0; i < rank; i++) {
    indices[1 + i] = mica_array_shape(array)[i];
    indices[1 + rank + i] = mica_array_stride(array, i);
  }
  const extent reach = extent_of(
      &(mica_view_spec){.rank = rank, .offset = indices[0], .shape = indices + 1, .strides = indices + 1 + rank});
  const int64_t size = (int64_t)image_size(format, element);
  char **pointers = descriptor;
  pointers[0] = aligned_alloc(BUFFER_ALIGNMENT, round_up((size_t)((reach.end - reach.first) * size), BUFFER_ALIGNMENT));
  if (!pointers[0])
    return MICA_MACHINE_STOP(format->machine, MICA_RUN_EXHAUSTED, "the system has no memory for an array");
  pointers[1] = pointers[0] - reach.first * size;
  for (size_t i = 0; i < indices_in_descriptor(rank); i++)
    write_index(format, (char *)(pointers + POINTERS_IN_DESCRIPTOR) + i * index_size(format), indices[i]);
  return write_elements(format, element, pointers[1], array, 0);
}

bool image_read(const image_format *format, const mica_type *type, const void *image, mica_datum *datum) {
  const unranked *outer = image;
  if (has_descriptor(type) && mica_type_rank(type) == MICA_UNRANKED)
    return read_buffer(format, mica_type_element(type), (size_t)read_index(format, outer), outer->descriptor, datum);
  if (has_descriptor(type))
    return read_buffer(format, mica_type_element(type), mica_type_rank(type), image, datum);
  if (!mica_type_width(type))
    return read_parts(format, type, image, datum);
  read_number(format, type, image, datum);
  return true;
}

bool image_write(const image_format *format, const mica_type *type, void *image, const mica_datum *datum) {
  if (has_descriptor(type) && mica_type_rank(type) == MICA_UNRANKED) {
    const size_t rank = mica_array_rank(datum->as.array);
    unranked *outer = image;
    *outer = (unranked){(int64_t)rank, MICA_SCRATCH(mica_type_context(type), char, descriptor_size(format, rank))};
    image = outer->descriptor;
  }
  if (has_descriptor(type))
    return write_buffer(format, mica_type_element(type), image, datum->as.array);
  if (mica_type_width(type))
    write_number(format, type, image, datum);
  else
    write_parts(format, type, image, datum);
  return true;
}

bool image_write_back(const image_format *format, const mica_type *type, const void *image, const mica_array *array) {
  char *const *pointers = mica_type_rank(type) == MICA_UNRANKED ? ((const unranked *)image)->descriptor : image;
  const int64_t offset = read_index(format, pointers + POINTERS_IN_DESCRIPTOR);
  return write_elements(format, mica_type_element(type), pointers[1], array, offset - mica_array_offset(array));
}
