// How a number keeps its bits. Up to 64 bits it is "narrow", and every operation on it is a few machine instructions
// around these helpers; anything wider goes to a function marked SLOW_PATH, which keeps the narrow code small.
#ifndef MICA_NUMBER_STORAGE_H
#define MICA_NUMBER_STORAGE_H

#include <mica/number.h>

#define SLOW_PATH __attribute__((noinline, cold))

typedef unsigned __int128 uint128;
typedef __int128 int128;

enum { NUMBER_INLINE_WIDTH = 128 };

// A number of that width with all bits zero, to be filled through `number_mutable_words`.
mica_number number_make(uint32_t width, mica_float_format format);

// Clears the bits of `made` that lie above its width, and moves it into `result`.
void number_finish(mica_number *result, mica_number *made);

static inline size_t number_word_count(uint32_t width) {
  return ((size_t)width + 63) / 64;
}

static inline uint64_t *number_mutable_words(mica_number *number) {
  return number->width > NUMBER_INLINE_WIDTH ? number->bits.heap : number->bits.words;
}

static inline bool number_is_narrow(const mica_number *number) {
  return number->width <= 64;
}

static inline uint128 number_inline_bits(const mica_number *number) {
  return (uint128)number->bits.words[1] << 64 | number->bits.words[0];
}

// Overwrites a number with bits that fit the width.
static inline void number_set_inline(mica_number *result, uint32_t width, mica_float_format format, uint128 bits) {
  if (__builtin_expect(result->width > NUMBER_INLINE_WIDTH, 0))
    mica_number_clear(result);
  result->width = width;
  result->format = format;
  result->bits.words[0] = (uint64_t)bits;
  result->bits.words[1] = (uint64_t)(bits >> 64);
}

static inline uint64_t bits_low_mask(uint32_t count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

// The number of bits up to the highest one.
static inline int bits_length(uint128 bits) {
  uint64_t high = (uint64_t)(bits >> 64);
  if (high)
    return 128 - __builtin_clzll(high);
  return bits ? 64 - __builtin_clzll((uint64_t)bits) : 0;
}

// The number of zeros below the lowest one, which must exist.
static inline int bits_trailing_zeros(uint128 bits) {
  uint64_t low = (uint64_t)bits;
  return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(bits >> 64));
}

// Overwrites a number with a narrow integer, cut to the width.
static inline void narrow_set(mica_number *result, uint32_t width, uint64_t bits) {
  number_set_inline(result, width, MICA_FLOAT_NONE, bits & bits_low_mask(width));
}

// The shift that brings a narrow integer's top bit to the top of a word. An `i0` is zero under any shift.
static inline uint32_t narrow_padding(const mica_number *number) {
  return (64 - number->width) & 63;
}

static inline int64_t narrow_signed(const mica_number *number) {
  return (int64_t)(number->bits.words[0] << narrow_padding(number)) >> narrow_padding(number);
}

static inline mica_flags flags_overflow(bool as_signed, bool as_unsigned) {
  return (as_signed ? MICA_FLAG_SIGNED_OVERFLOW : 0) | (as_unsigned ? MICA_FLAG_UNSIGNED_OVERFLOW : 0);
}

static inline mica_flags flags_inexact(bool inexact) {
  return inexact ? MICA_FLAG_INEXACT : 0;
}

#endif
