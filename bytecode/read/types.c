// The builtin types. The core's makers check what they are given.
#include "read/decoder.h"

static const mica_attr *take_type_as_attr(decoder *reader) {
  return as_attr(take_type(reader));
}

static const mica_type *const *take_types(decoder *reader, size_t *count) {
  return (const mica_type *const *)take_list(reader, take_type_as_attr, count);
}

static const mica_type *decode_integer(decoder *reader) {
  const uint64_t packed = take_number(reader), width = packed >> 2, signedness = packed & 3;
  if (signedness > MICA_UNSIGNED)
    return (void)DECODE_FAIL(reader, "an integer type cannot be both signed and unsigned"), NULL;
  return mica_type_integer(reader->context, width > UINT32_MAX ? UINT32_MAX : (uint32_t)width, signedness);
}

static const mica_type *decode_function(decoder *reader) {
  size_t input_count, result_count;
  const mica_type *const *inputs = take_types(reader, &input_count);
  const mica_type *const *results = take_types(reader, &result_count);
  return results ? mica_type_function(reader->context, inputs, input_count, results, result_count) : NULL;
}

static const mica_type *decode_tuple(decoder *reader) {
  size_t count;
  const mica_type *const *members = take_types(reader, &count);
  return members ? mica_type_tuple(reader->context, members, count) : NULL;
}

// Shaped types. What only some of a kind have comes first.

typedef struct shape {
  int64_t *sizes;
  size_t rank;
  const mica_type *element; // NULL if the reading has failed.
} shape;

static shape take_shape(decoder *reader, bool is_ranked) {
  shape taken = {.rank = is_ranked ? take_count(reader) : MICA_UNRANKED};
  if (is_ranked)
    taken.sizes = decoder_allocate(reader, &reader->thread->scratch, taken.rank, sizeof *taken.sizes);
  for (size_t i = 0; taken.sizes && i < taken.rank; i++)
    taken.sizes[i] = take_signed(reader);
  taken.element = take_type(reader);
  return reader->has_failed ? (shape){0} : taken;
}

static const mica_type *decode_tensor(decoder *reader, type_code code) {
  const mica_attr *encoding = code == CODE_ENCODED_TENSOR ? take_attr(reader) : NULL;
  const shape taken = take_shape(reader, code != CODE_UNRANKED_TENSOR);
  return mica_type_tensor(taken.element, taken.sizes, taken.rank, encoding);
}

static const mica_type *decode_memref(decoder *reader, bool is_ranked, bool has_space) {
  const mica_attr *space = has_space ? take_attr(reader) : NULL;
  const shape taken = take_shape(reader, is_ranked);
  return mica_type_memref(taken.element, taken.sizes, taken.rank, is_ranked ? take_attr(reader) : NULL, space);
}

static const mica_type *decode_vector(decoder *reader, bool is_scalable) {
  const size_t count = is_scalable ? take_count(reader) : 0;
  bool *flags = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *flags);
  for (size_t i = 0; flags && i < count; i++)
    flags[i] = take_byte(reader);
  const shape taken = take_shape(reader, true);
  if (count && count != taken.rank)
    return (void)DECODE_FAIL(reader, "a vector of rank {} has {} flags for its sizes", taken.rank, count), NULL;
  return mica_type_vector(taken.element, taken.sizes, taken.rank, count ? flags : NULL);
}

const mica_type *decode_builtin_type(decoder *reader, uint64_t code) {
  if (code >= CODE_BF16 && code <= CODE_F128)
    return mica_type_float(reader->context, CODED_FLOATS[code - CODE_BF16]);
  switch (code) {
  case CODE_INTEGER_TYPE:
    return decode_integer(reader);
  case CODE_INDEX:
    return mica_type_index(reader->context);
  case CODE_NONE:
    return mica_type_none(reader->context);
  case CODE_FUNCTION:
    return decode_function(reader);
  case CODE_TUPLE:
    return decode_tuple(reader);
  case CODE_COMPLEX:
    return mica_type_complex(take_type(reader));
  case CODE_TENSOR:
  case CODE_ENCODED_TENSOR:
  case CODE_UNRANKED_TENSOR:
    return decode_tensor(reader, code);
  case CODE_MEMREF:
  case CODE_MEMREF_IN_SPACE:
    return decode_memref(reader, true, code == CODE_MEMREF_IN_SPACE);
  case CODE_UNRANKED_MEMREF:
  case CODE_UNRANKED_MEMREF_IN_SPACE:
    return decode_memref(reader, false, code == CODE_UNRANKED_MEMREF_IN_SPACE);
  case CODE_VECTOR:
  case CODE_SCALABLE_VECTOR:
    return decode_vector(reader, code == CODE_SCALABLE_VECTOR);
  default:
    return (void)DECODE_FAIL(reader, "no builtin type has the code {}", code), NULL;
  }
}
