// Memory under another element type. It is seen as a row of numbers, with its vectors and complex numbers laid end to
// end. A number of the other type is one of those, or, if they are bytes, several; it is poison if any of them is.
#include "data/reinterpret.h"

enum { BYTE_BITS = 8, WORD_BYTES = 8 };

// An element as the numbers that it is made of.
typedef struct makeup {
  const mica_type *number;
  bool is_array;
  const int64_t *shape;
  size_t rank;
  uint64_t count, number_bytes;
} makeup;

static makeup makeup_of(const mica_type *type) {
  static const int64_t pair[] = {2};
  makeup found = {type, .count = 1};
  if (mica_type_kind_of(type) == MICA_TYPE_COMPLEX)
    found = (makeup){mica_type_element(type), true, pair, 1, .count = 2};
  else if (mica_type_kind_of(type) == MICA_TYPE_VECTOR)
    found = (makeup){mica_type_element(type), true, mica_type_shape(type), mica_type_rank(type),
                     .count = (uint64_t)mica_type_element_count(type)};
  const uint32_t width = mica_type_width(found.number);
  found.number_bytes = width ? (width + BYTE_BITS - 1) / BYTE_BITS : WORD_BYTES;
  return found;
}

int64_t element_bytes(const mica_type *type) {
  const makeup parts = makeup_of(type);
  int64_t bytes;
  return __builtin_mul_overflow(parts.count, parts.number_bytes, &bytes) || !bytes ? INT64_MAX : bytes;
}

// The numbers of the base

static bool get_part(const mica_datum *whole, uint64_t index, mica_datum *part) {
  if (whole->kind == MICA_DATUM_ARRAY)
    return mica_array_get(whole->as.array, index, part);
  *part = *whole;
  return true;
}

static bool get_number(const mica_array *base, const makeup *held, uint64_t index, mica_datum *number) {
  mica_datum whole;
  return mica_array_get(base, index / held->count, &whole) && get_part(&whole, index % held->count, number);
}

// A vector is a value, which others may share, so it is replaced and not changed.
static bool set_number(mica_array *base, const makeup *held, uint64_t index, const mica_datum *number) {
  if (!held->is_array)
    return mica_array_set(base, index, number);
  mica_datum old, part;
  mica_array *copy = mica_array_create(base->machine, held->number, held->shape, held->rank, MICA_STORAGE_VALUE);
  if (!copy || !mica_array_get(base, index / held->count, &old))
    return false;
  for (uint64_t i = 0; i < held->count; i++)
    if (!get_part(&old, i, &part) || !mica_array_set(copy, i, i == index % held->count ? number : &part))
      return false;
  return mica_array_set(base, index / held->count, &(mica_datum){MICA_DATUM_ARRAY, .as.array = copy});
}

// Numbers as bytes

static bool join_bytes(const mica_array *base, const makeup *held, uint64_t place, const makeup *wanted,
                       mica_datum *number) {
  mica_machine *machine = base->machine;
  const mica_mark mark = arena_mark(&machine->stack);
  const size_t count = wanted->number_bytes / WORD_BYTES + 1;
  uint64_t *words = MICA_NEW(&machine->stack, uint64_t, count), joined = 0;
  bool is_read = true;
  for (; joined < wanted->number_bytes; joined++) {
    if (!(is_read = get_number(base, held, place + joined, number)) || number->kind != MICA_DATUM_NUMBER)
      break;
    words[joined / WORD_BYTES] |= (number->as.number.bits.words[0] & UINT8_MAX) << joined % WORD_BYTES * BYTE_BITS;
  }
  if (joined == wanted->number_bytes) {
    mica_number whole = {0};
    mica_number_set_words(&whole, mica_type_width(wanted->number), mica_type_float_format(wanted->number), words,
                          count);
    mica_datum_set_number(number, machine, &whole);
    mica_number_clear(&whole);
  }
  arena_rewind(&machine->stack, mark);
  return is_read;
}

static bool split_bytes(mica_array *base, const makeup *held, uint64_t place, const makeup *wanted,
                        const mica_datum *number) {
  for (uint64_t i = 0; i < wanted->number_bytes; i++) {
    mica_datum byte = {number->kind == MICA_DATUM_NUMBER ? MICA_DATUM_NUMBER : MICA_DATUM_POISON,
                       .as.number.width = BYTE_BITS};
    if (byte.kind == MICA_DATUM_NUMBER)
      byte.as.number.bits.words[0] =
          mica_number_words(&number->as.number)[i / WORD_BYTES] >> i % WORD_BYTES * BYTE_BITS & UINT8_MAX;
    if (!set_number(base, held, place + i, &byte))
      return false;
  }
  return true;
}

// Elements

static bool can_reinterpret(const mica_array *base, const makeup *held, uint64_t place, const makeup *wanted) {
  const bool is_possible =
      held->number == wanted->number ? place % held->number_bytes == 0 : mica_type_is_int(held->number, BYTE_BITS);
  return (is_possible && mica_type_width(wanted->number)) ||
         MICA_MACHINE_STOP(base->machine, MICA_RUN_UNSUPPORTED, "cannot see this memory as numbers of type {}",
                           wanted->number);
}

static bool read_number(const mica_array *base, const makeup *held, uint64_t place, const makeup *wanted,
                        mica_datum *number) {
  return held->number == wanted->number ? get_number(base, held, place / held->number_bytes, number)
                                        : join_bytes(base, held, place, wanted, number);
}

bool reinterpret_read(const mica_array *base, uint64_t place, const mica_type *type, mica_datum *element) {
  const makeup held = makeup_of(base->element), wanted = makeup_of(type);
  if (!can_reinterpret(base, &held, place, &wanted))
    return false;
  if (!wanted.is_array)
    return read_number(base, &held, place, &wanted, element);
  mica_array *whole = mica_array_create(base->machine, wanted.number, wanted.shape, wanted.rank, MICA_STORAGE_VALUE);
  for (uint64_t i = 0; whole && i < wanted.count; i++, place += wanted.number_bytes)
    if (!read_number(base, &held, place, &wanted, element) || !mica_array_set(whole, i, element))
      return false;
  *element = (mica_datum){whole ? MICA_DATUM_ARRAY : MICA_DATUM_POISON, .as.array = whole};
  return whole != NULL;
}

bool reinterpret_write(mica_array *base, uint64_t place, const mica_type *type, const mica_datum *element) {
  const makeup held = makeup_of(base->element), wanted = makeup_of(type);
  bool is_written = can_reinterpret(base, &held, place, &wanted);
  mica_datum number;
  for (uint64_t i = 0; is_written && i < wanted.count; i++, place += wanted.number_bytes)
    is_written = get_part(element, i, &number) &&
                 (held.number == wanted.number ? set_number(base, &held, place / held.number_bytes, &number)
                                               : split_bytes(base, &held, place, &wanted, &number));
  return is_written;
}
