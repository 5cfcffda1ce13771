// Numbers as plain bits: making, copying and comparing them. A result is always built aside and then moved into place,
// which is what lets it be one of the operands.
#include "number/storage.h"

#include <mimalloc.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied as little-endian bytes");

static size_t byte_count(uint32_t width) {
  return ((size_t)width + 7) / 8;
}

mica_number number_make(uint32_t width, mica_float_format format) {
  mica_number made = {.width = width, .format = format};
  if (width > NUMBER_INLINE_WIDTH)
    made.bits.heap = mi_calloc(number_word_count(width), sizeof(uint64_t));
  return made;
}

void number_finish(mica_number *result, mica_number *made) {
  if (made->width % 64)
    number_mutable_words(made)[made->width / 64] &= bits_low_mask(made->width % 64);
  mica_number_clear(result);
  *result = *made;
}

void mica_number_clear(mica_number *number) {
  if (number->width > NUMBER_INLINE_WIDTH)
    mi_free(number->bits.heap);
  *number = (mica_number){0};
}

void mica_number_copy(mica_number *result, const mica_number *number) {
  mica_number_bitcast(result, number, number->format);
}

void mica_number_bitcast(mica_number *result, const mica_number *number, mica_float_format format) {
  if (number->width <= NUMBER_INLINE_WIDTH)
    number_set_inline(result, number->width, format, number_inline_bits(number));
  else
    mica_number_load(result, number->width, format, number->bits.heap);
}

const uint64_t *mica_number_words(const mica_number *number) {
  return number->width > NUMBER_INLINE_WIDTH ? number->bits.heap : number->bits.words;
}

SLOW_PATH static void set_bytes(mica_number *result, uint32_t width, mica_float_format format, const void *bytes,
                                size_t size) {
  mica_number made = number_make(width, format);
  if (size)
    memcpy(number_mutable_words(&made), bytes, size < byte_count(width) ? size : byte_count(width));
  number_finish(result, &made);
}

void mica_number_set_words(mica_number *result, uint32_t width, mica_float_format format, const uint64_t *words,
                           size_t count) {
  count = words ? count : 0;
  if (width <= 64)
    number_set_inline(result, width, format, count ? words[0] & bits_low_mask(width) : 0);
  else
    set_bytes(result, width, format, words, count * sizeof(uint64_t));
}

// A copy of constant size is one instruction, so the sizes of the machine's types are spelled out.
static void copy_narrow(void *to, const void *from, size_t size) {
  if (size == 8)
    memcpy(to, from, 8);
  else if (size == 4)
    memcpy(to, from, 4);
  else if (size == 1)
    memcpy(to, from, 1);
  else if (size)
    memcpy(to, from, size);
}

void mica_number_load(mica_number *result, uint32_t width, mica_float_format format, const void *bytes) {
  if (width > 64) {
    set_bytes(result, width, format, bytes, byte_count(width));
    return;
  }
  uint64_t word = 0;
  copy_narrow(&word, bytes, byte_count(width));
  number_set_inline(result, width, format, word & bits_low_mask(width));
}

void mica_number_store(const mica_number *number, void *bytes) {
  if (number_is_narrow(number))
    copy_narrow(bytes, number->bits.words, byte_count(number->width));
  else
    memcpy(bytes, mica_number_words(number), byte_count(number->width));
}

bool mica_number_equal(const mica_number *a, const mica_number *b) {
  if (a->width != b->width || a->format != b->format)
    return false;
  if (a->width <= NUMBER_INLINE_WIDTH)
    return number_inline_bits(a) == number_inline_bits(b);
  return memcmp(a->bits.heap, b->bits.heap, byte_count(a->width)) == 0;
}
