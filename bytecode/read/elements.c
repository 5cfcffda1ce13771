// The builtin attributes that hold many elements. Each opens with a type.
#include "read/decoder.h"

#include "attr/borrow.h"
#include "attr/store.h"

#include <mica/elements.h>

// Booleans take a bit each, and one byte of equal bits is a splat.
static const mica_attr *unpack_bits(decoder *reader, const mica_type *type, mica_str bits) {
  if (bits.size == 1 && (*bits.data == 0 || *bits.data == '\xFF'))
    return mica_attr_dense(type, bits);
  const int64_t count = mica_type_element_count(type);
  if (count < 0 || ((uint64_t)count + 7) / 8 != bits.size)
    return (void)DECODE_FAIL(reader, "{} bytes are not the bits of {}", bits.size, type), NULL;
  char *bytes = pool_reserve(reader->context, reader->loc, (size_t)count);
  for (int64_t i = 0; bytes && i < count; i++)
    bytes[i] = (char)((uint8_t)bits.data[i / 8] >> i % 8 & 1);
  return bytes ? attr_dense_from_reservation(type, bytes, (size_t)count) : NULL;
}

static const mica_attr *decode_dense(decoder *reader, const mica_type *type) {
  const mica_str data = take_blob(reader);
  const mica_type *element = mica_type_element(type);
  if (reader->has_failed)
    return NULL;
  if (mica_type_width(element) == 1)
    return unpack_bits(reader, type, data);
  return decoder_lends(reader, data) ? attr_dense_borrowing(type, data) : mica_attr_dense(type, data);
}

static const mica_attr *decode_dense_array(decoder *reader, const mica_type *element) {
  const uint64_t count = take_number(reader);
  const mica_str data = take_blob(reader);
  const mica_attr *array = reader->has_failed ? NULL : mica_attr_dense_array(element, data);
  if (array && mica_elements_count(array) != count)
    return (void)DECODE_FAIL(reader, "{} bytes are not {} elements of type {}", data.size, count, element), NULL;
  return array;
}

static const mica_attr *decode_dense_strings(decoder *reader, const mica_type *type) {
  if (type_raw_size(mica_type_element(type)))
    return (void)DECODE_FAIL(reader, "the elements of {} are not strings", type), NULL;
  const int64_t all = mica_type_element_count(type);
  const size_t count = take_number(reader) ? 1 : checked_count(reader, all < 0 ? 0 : (uint64_t)all);
  const mica_attr **strings = decoder_allocate(reader, &reader->thread->scratch, count, sizeof *strings);
  for (size_t i = 0; strings && i < count; i++)
    strings[i] = mica_attr_string(reader->context, take_string(reader));
  return reader->has_failed ? NULL : mica_attr_dense_strings(type, strings, count);
}

static const mica_attr *decode_sparse(decoder *reader, const mica_type *type) {
  const mica_attr *indices = take_attr(reader), *values = take_attr(reader);
  return decoder_spend(reader, mica_elements_data(indices).size) ? mica_attr_sparse(type, indices, values) : NULL;
}

static const mica_attr *decode_dense_resource(decoder *reader, const mica_type *type) {
  const uint64_t index = take_number(reader);
  return check_index(reader, "resource", index, reader->resources.count) &&
                 decoder_spend(reader, reader->resources.items[index].size)
             ? mica_attr_dense_resource(type, reader->resources.items[index])
             : NULL;
}

const mica_attr *decode_elements(decoder *reader, attr_code code) {
  const mica_type *type = take_type(reader);
  if (!type)
    return NULL;
  switch (code) {
  case CODE_DENSE:
    return decode_dense(reader, type);
  case CODE_DENSE_ARRAY:
    return decode_dense_array(reader, type);
  case CODE_DENSE_STRINGS:
    return decode_dense_strings(reader, type);
  case CODE_SPARSE:
    return decode_sparse(reader, type);
  default:
    return decode_dense_resource(reader, type);
  }
}
