// Integers and floats as attributes, and splats of them. Integers of up to 64 bits never become a `mica_number`.
#include "attr/store.h"

#include "number/storage.h"

#include <mica/elements.h>

#include <string.h>

static bool is_integral(const mica_type *type) {
  return type_is(type, MICA_TYPE_INTEGER) || type_is(type, MICA_TYPE_INDEX);
}

static uint64_t low_word(const mica_attr *number) {
  return *(const uint64_t *)attr_bytes(number);
}

static int64_t sign_extend(uint64_t word, uint32_t width) {
  const uint32_t padding = width >= 64 ? 0 : (64 - width) & 63;
  return (int64_t)(word << padding) >> padding;
}

int64_t integer_extend(const mica_type *type, uint64_t word) {
  const scalar_layout *layout = type_scalar_layout(type);
  const bool is_boolean = layout->width == 1 && layout->signedness == MICA_SIGNLESS;
  return is_boolean || layout->signedness == MICA_UNSIGNED ? (int64_t)word : sign_extend(word, layout->width);
}

void number_from_raw(mica_number *number, const mica_type *type, const void *raw) {
  mica_number_load(number, type_scalar_layout(type)->width, type_scalar_layout(type)->format, raw);
}

// The table of small integers of this type, or NULL if it has none.
static attr_slot *small_integers(attr_store *store, const mica_type *type) {
  const uint32_t width = type_scalar_layout(type)->width;
  if (type_kind(type) == MICA_TYPE_INDEX)
    return store->small_integers[0];
  if (type_scalar_layout(type)->signedness != MICA_SIGNLESS)
    return NULL;
  if (width == 1)
    return store->small_integers[1];
  return width >= 8 && !(width & (width - 1)) ? store->small_integers[__builtin_ctz(width) - 1] : NULL;
}

static const mica_attr *narrow_integer(const mica_type *type, uint64_t word) {
  mica_context *context = type_context(type);
  const uint64_t index = (uint64_t)sign_extend(word, type_scalar_layout(type)->width) - (uint64_t)SMALL_INTEGER_LEAST;
  attr_slot *table = index < SMALL_INTEGER_COUNT ? small_integers(context->attrs, type) : NULL;
  const mica_attr *integer = table ? slot_read(&table[index]) : NULL;
  if (integer)
    return integer;
  integer = attr_intern_word(MICA_ATTR_INTEGER, type, word);
  return table ? slot_fill(&table[index], integer) : integer;
}

// The type of the numbers in a constant of this type, or NULL if it can have none.
static const mica_type *constant_element(const mica_type *type) {
  if (type_is(type, MICA_TYPE_VECTOR) || (type_is(type, MICA_TYPE_TENSOR) && type_has_static_shape(type)))
    type = type_element(type);
  return type && type_is_number(type) ? type : NULL;
}

static const mica_attr *splat(const mica_type *type, const mica_number *number) {
  const size_t size = type_raw_size(type_element(type));
  mica_arena *scratch = mica_context_scratch(type_context(type));
  const mica_mark mark = arena_mark(scratch);
  char *raw = mica_arena_allocate(scratch, size);
  mica_number_store(number, raw);
  const mica_attr *dense = mica_attr_dense(type, (mica_str){raw, size});
  arena_rewind(scratch, mark);
  return dense;
}

const mica_attr *mica_attr_number(const mica_type *type, const mica_number *number) {
  const mica_type *element = constant_element(type);
  if (!element || !number || type_scalar_layout(element)->width != number->width ||
      type_scalar_layout(element)->format != number->format)
    return NULL;
  if (element != type)
    return splat(type, number);
  if (number_is_narrow(number))
    return number->format ? attr_intern_word(MICA_ATTR_FLOAT, type, number->bits.words[0])
                          : narrow_integer(type, number->bits.words[0]);
  const mica_attr *child = as_attr(type);
  return attr_make(type_context(type), number->format ? MICA_ATTR_FLOAT : MICA_ATTR_INTEGER, &child, 1,
                   mica_number_words(number), number_word_count(number->width) * sizeof(uint64_t));
}

const mica_attr *mica_attr_int(const mica_type *type, int64_t value) {
  const mica_type *element = constant_element(type);
  if (!is_integral(element))
    return NULL;
  const uint32_t width = type_scalar_layout(element)->width;
  if (LIKELY(element == type && width <= 64))
    return narrow_integer(type, (uint64_t)value & bits_low_mask(width));
  mica_number number = {0};
  mica_int_set(&number, width, value);
  const mica_attr *attr = mica_attr_number(type, &number);
  mica_number_clear(&number);
  return attr;
}

const mica_attr *mica_attr_bool(mica_context *context, bool value) {
  return narrow_integer(mica_type_int(context, 1), value);
}

const mica_attr *mica_attr_float(const mica_type *type, double value) {
  const mica_type *element = constant_element(type);
  if (!type_is(element, MICA_TYPE_FLOAT))
    return NULL;
  mica_number number = {0};
  mica_float_set(&number, type_scalar_layout(element)->format, value);
  return mica_attr_number(type, &number);
}

bool mica_attr_get_number(const mica_attr *attr, mica_number *number) {
  if (!attr_is(attr, MICA_ATTR_INTEGER) && !attr_is(attr, MICA_ATTR_FLOAT))
    return attr_is(attr, MICA_ATTR_DENSE) && mica_elements_is_splat(attr) && mica_elements_get_number(attr, 0, number);
  const scalar_layout *layout = type_scalar_layout(as_type(attr->children[0]));
  if (LIKELY(layout->width <= 64))
    number_set_inline(number, layout->width, layout->format, low_word(attr));
  else
    mica_number_set_words(number, layout->width, layout->format, attr_bytes(attr), attr->size / sizeof(uint64_t));
  return true;
}

static bool is_narrow_integer(const mica_attr *attr) {
  return attr_is(attr, MICA_ATTR_INTEGER) && attr->size == sizeof(uint64_t);
}

bool mica_attr_get_int(const mica_attr *attr, int64_t *value) {
  if (!attr)
    return false;
  const bool is_unsigned = mica_type_signedness(mica_type_scalar(mica_attr_type(attr))) == MICA_UNSIGNED;
  if (LIKELY(is_narrow_integer(attr) && !is_unsigned)) {
    *value = sign_extend(low_word(attr), type_scalar_layout(as_type(attr->children[0]))->width);
    return true;
  }
  mica_number number = {0};
  const bool fits = mica_attr_get_number(attr, &number) && !number.format &&
                    mica_int_fits(&number, is_unsigned ? 63 : 64, is_unsigned ? MICA_AS_UNSIGNED : MICA_AS_SIGNED);
  if (fits)
    *value = is_unsigned ? (int64_t)mica_int_get_unsigned(&number) : mica_int_get(&number);
  mica_number_clear(&number);
  return fits;
}

bool mica_attr_is_int(const mica_attr *attr, int64_t value) {
  if (LIKELY(is_narrow_integer(attr)))
    return low_word(attr) == ((uint64_t)value & bits_low_mask(type_scalar_layout(as_type(attr->children[0]))->width));
  mica_number number = {0};
  const bool equal = mica_attr_get_number(attr, &number) && !number.format && mica_int_is(&number, value);
  mica_number_clear(&number);
  return equal;
}

int64_t mica_attr_int_value(const mica_attr *attr) {
  if (attr_is(attr, MICA_ATTR_ENUM))
    return (int64_t)low_word(attr);
  return attr_is(attr, MICA_ATTR_INTEGER) ? integer_extend(as_type(attr->children[0]), low_word(attr)) : 0;
}
