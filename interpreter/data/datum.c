// Datums from numbers, and as text.
#include "context/missing.h"
#include "data/array.h"
#include "ir/data_layout.h"

#include <mica/print.h>

#include <string.h>

static COLD void adopt_words(mica_machine *machine, mica_number *number) {
  const size_t size = (number->width + (size_t)63) / 64 * sizeof(uint64_t);
  box *words = box_create(machine, sizeof *words + size, false);
  number->bits.heap = memcpy(words + 1, number->bits.heap, size);
}

void mica_datum_set_number(mica_datum *datum, mica_machine *machine, const mica_number *number) {
  datum->kind = MICA_DATUM_NUMBER;
  datum->as.number = *number;
  if (UNLIKELY(number->width > INLINE_BITS))
    adopt_words(machine, &datum->as.number);
}

void mica_datum_set_index(mica_datum *datum, int64_t index) {
  *datum = (mica_datum){MICA_DATUM_NUMBER, .as.number = {.width = WIDEST_INDEX, .bits.words = {(uint64_t)index}}};
}

bool mica_datum_set_array(mica_datum *datum, mica_array *array) {
  *datum = (mica_datum){array ? MICA_DATUM_ARRAY : MICA_DATUM_POISON, .as.array = array};
  return array != NULL;
}

void datum_wrap_indices(mica_datum *datum, const mica_type *type, const mica_op *op) {
  const uint32_t width = type_holds_indices(type) ? mica_op_index_width(op) : WIDEST_INDEX;
  if (width == WIDEST_INDEX)
    return;
  if (datum->kind == MICA_DATUM_NUMBER)
    index_wrap(&datum->as.number, width);
  mica_array *array = datum->kind == MICA_DATUM_ARRAY ? mica_array_base(datum->as.array) : NULL;
  mica_datum element;
  for (uint64_t i = 0; array && array->elements && !array->is_sealed && i < array->count; i++)
    if (mica_array_get(array, i, &element) && element.kind == MICA_DATUM_NUMBER) {
      index_wrap(&element.as.number, width);
      mica_array_set(array, i, &element);
    }
}

// Printing

typedef struct sink {
  mica_write_fn write;
  void *user_data;
  uint32_t depth;
} sink;

static bool put(const sink *out, const char *text) {
  return out->write(mica_str_from(text), out->user_data);
}

static bool print_number(const sink *out, const mica_number *number) {
  char text[MICA_FLOAT_TEXT_SIZE];
  if (number->format != MICA_FLOAT_NONE)
    return out->write((mica_str){text, mica_float_spell(number, text)}, out->user_data);
  return mica_int_print(number, number->width == 1 ? MICA_AS_UNSIGNED : MICA_AS_SIGNED, out->write, out->user_data);
}

static bool print_datum(sink out, const mica_datum *datum);

static bool print_dimension(sink out, const mica_array *array, size_t dimension, uint64_t *next) {
  enum { DEEPEST = 64 }; // Memory may hold itself.
  mica_datum element;
  if (out.depth++ > DEEPEST)
    return put(&out, "...");
  if (dimension == array->rank)
    return mica_array_get(array, (*next)++, &element) && print_datum(out, &element);
  bool is_written = put(&out, "[");
  for (int64_t i = 0; is_written && i < array->shape[dimension]; i++)
    is_written = (!i || put(&out, ", ")) && print_dimension(out, array, dimension + 1, next);
  return is_written && put(&out, "]");
}

static bool print_datum(sink out, const mica_datum *datum) {
  switch (datum->kind) {
  case MICA_DATUM_NUMBER:
    return print_number(&out, &datum->as.number);
  case MICA_DATUM_ARRAY:
    return array_base(datum->as.array)->elements ? print_dimension(out, datum->as.array, 0, &(uint64_t){0})
                                                 : put(&out, "freed");
  case MICA_DATUM_ATTR:
    return mica_attr_print(datum->as.attr, out.write, out.user_data);
  default:
    return put(&out, "poison");
  }
}

bool mica_datum_print(const mica_datum *datum, mica_write_fn write, void *user_data) {
  if (!GIVEN(NULL, write))
    return false;
  return print_datum((sink){write, user_data, 0}, datum);
}
