// What needs only a look at an integer's words: special values, order, counts of bits, bitwise operations and changes
// of width.
#include "number/storage.h"

// ---- Counting ----

bool mica_int_is_negative(const mica_number *number) {
  uint32_t top = number->width - 1;
  return number->width && (mica_number_words(number)[top / 64] >> top % 64 & 1);
}

// The length of the integer without its leading zeros, or its leading ones if `fill` is all ones.
static uint32_t length_without(const mica_number *number, uint64_t fill) {
  const uint64_t *words = mica_number_words(number);
  for (uint32_t i = (uint32_t)number_word_count(number->width); i--;) {
    uint64_t word = (words[i] ^ fill) & bits_low_mask(number->width - 64 * i);
    if (word)
      return 64 * i + (uint32_t)bits_length(word);
  }
  return 0;
}

// The word that extends an integer upward.
static uint64_t fill_of(const mica_number *number, mica_sign sign) {
  return sign == MICA_AS_SIGNED && mica_int_is_negative(number) ? UINT64_MAX : 0;
}

uint32_t mica_int_leading_zeros(const mica_number *number) {
  return number->width - length_without(number, 0);
}

uint32_t mica_int_trailing_zeros(const mica_number *number) {
  const uint64_t *words = mica_number_words(number);
  for (uint32_t i = 0; i < number_word_count(number->width); i++)
    if (words[i])
      return 64 * i + (uint32_t)bits_trailing_zeros(words[i]);
  return number->width;
}

uint32_t mica_int_population(const mica_number *number) {
  const uint64_t *words = mica_number_words(number);
  uint32_t count = 0;
  for (size_t i = 0; i < number_word_count(number->width); i++)
    count += (uint32_t)__builtin_popcountll(words[i]);
  return count;
}

bool mica_int_fits(const mica_number *number, uint32_t width, mica_sign sign) {
  if (width >= number->width)
    return true;
  if (sign == MICA_AS_UNSIGNED || width == 0)
    return length_without(number, 0) <= width;
  return length_without(number, fill_of(number, sign)) < width;
}

// ---- Values ----

// Makes an integer whose low `width_given` bits come from `words` and the others from `fill`.
SLOW_PATH static void extend(mica_number *result, uint32_t width, const uint64_t *words, uint32_t width_given,
                             uint64_t fill) {
  mica_number made = number_make(width, MICA_FLOAT_NONE);
  uint64_t *out = number_mutable_words(&made);
  for (uint32_t i = 0; i < number_word_count(width); i++)
    out[i] = 64 * i < width_given ? words[i] | (fill & ~bits_low_mask(width_given - 64 * i)) : fill;
  number_finish(result, &made);
}

static void set_word(mica_number *result, uint32_t width, uint64_t word, uint64_t fill) {
  if (width <= 64)
    narrow_set(result, width, word);
  else
    extend(result, width, (const uint64_t[]){word}, 64, fill);
}

void mica_int_set(mica_number *result, uint32_t width, int64_t value) {
  set_word(result, width, (uint64_t)value, value < 0 ? UINT64_MAX : 0);
}

void mica_int_set_unsigned(mica_number *result, uint32_t width, uint64_t value) {
  set_word(result, width, value, 0);
}

int64_t mica_int_get(const mica_number *number) {
  return number_is_narrow(number) ? narrow_signed(number) : (int64_t)mica_int_get_unsigned(number);
}

uint64_t mica_int_get_unsigned(const mica_number *number) {
  return mica_number_words(number)[0];
}

// The signed extremes are the unsigned ones with the top bit flipped.
static void set_extreme(mica_number *result, uint32_t width, int64_t unsigned_extreme, mica_sign sign) {
  mica_int_set(result, width, unsigned_extreme);
  if (sign == MICA_AS_SIGNED && width)
    number_mutable_words(result)[(width - 1) / 64] ^= (uint64_t)1 << (width - 1) % 64;
}

void mica_int_set_min(mica_number *result, uint32_t width, mica_sign sign) {
  set_extreme(result, width, 0, sign);
}

void mica_int_set_max(mica_number *result, uint32_t width, mica_sign sign) {
  set_extreme(result, width, -1, sign);
}

bool mica_int_is_min(const mica_number *number, mica_sign sign) {
  if (sign == MICA_AS_UNSIGNED || number->width == 0)
    return mica_int_is(number, 0);
  return mica_int_trailing_zeros(number) == number->width - 1;
}

bool mica_int_is_max(const mica_number *number, mica_sign sign) {
  if (sign == MICA_AS_UNSIGNED || number->width == 0)
    return mica_int_is(number, -1);
  return !mica_int_is_negative(number) && mica_int_population(number) == number->width - 1;
}

bool mica_int_is(const mica_number *number, int64_t value) {
  if (number_is_narrow(number))
    return number->bits.words[0] == ((uint64_t)value & bits_low_mask(number->width));
  return mica_int_get(number) == value && mica_int_fits(number, 64, MICA_AS_SIGNED);
}

SLOW_PATH static int compare_wide(const mica_number *a, const mica_number *b, mica_sign sign) {
  if (fill_of(a, sign) != fill_of(b, sign))
    return mica_int_is_negative(a) ? -1 : 1;
  const uint64_t *left = mica_number_words(a), *right = mica_number_words(b);
  for (size_t i = number_word_count(a->width); i--;)
    if (left[i] != right[i])
      return left[i] < right[i] ? -1 : 1;
  return 0;
}

int mica_int_compare(const mica_number *a, const mica_number *b, mica_sign sign) {
  if (!number_is_narrow(a))
    return compare_wide(a, b, sign);
  uint64_t bias = (uint64_t)(sign == MICA_AS_SIGNED) << 63 >> narrow_padding(a);
  uint64_t left = a->bits.words[0] ^ bias, right = b->bits.words[0] ^ bias;
  return (left > right) - (left < right);
}

SLOW_PATH static mica_flags resize_wide(mica_number *result, const mica_number *a, uint32_t width, mica_sign sign) {
  mica_flags flags =
      flags_overflow(!mica_int_fits(a, width, MICA_AS_SIGNED), !mica_int_fits(a, width, MICA_AS_UNSIGNED));
  extend(result, width, mica_number_words(a), a->width, fill_of(a, sign));
  return flags;
}

mica_flags mica_int_resize(mica_number *result, const mica_number *a, uint32_t width, mica_sign sign) {
  if (!number_is_narrow(a) || width > 64)
    return resize_wide(result, a, width, sign);
  int64_t as_signed = narrow_signed(a);
  uint64_t as_unsigned = a->bits.words[0];
  bool truncates = width < a->width;
  narrow_set(result, width, sign == MICA_AS_SIGNED ? (uint64_t)as_signed : as_unsigned);
  return truncates ? flags_overflow(narrow_signed(result) != as_signed, result->bits.words[0] != as_unsigned) : 0;
}

// ---- Bitwise operations ----

typedef enum bitwise_operation { BITWISE_AND, BITWISE_OR, BITWISE_XOR, BITWISE_NOT } bitwise_operation;

static inline uint64_t combine(bitwise_operation operation, uint64_t a, uint64_t b) {
  switch (operation) {
  case BITWISE_AND:
    return a & b;
  case BITWISE_OR:
    return a | b;
  case BITWISE_XOR:
    return a ^ b;
  default:
    return ~a;
  }
}

SLOW_PATH static void bitwise_wide(mica_number *result, const mica_number *a, const mica_number *b,
                                   bitwise_operation operation) {
  mica_number made = number_make(a->width, MICA_FLOAT_NONE);
  uint64_t *out = number_mutable_words(&made);
  const uint64_t *left = mica_number_words(a), *right = mica_number_words(b);
  for (size_t i = 0; i < number_word_count(made.width); i++)
    out[i] = combine(operation, left[i], right[i]);
  number_finish(result, &made);
}

static inline void bitwise(mica_number *result, const mica_number *a, const mica_number *b,
                           bitwise_operation operation) {
  if (number_is_narrow(a))
    narrow_set(result, a->width, combine(operation, a->bits.words[0], b->bits.words[0]));
  else
    bitwise_wide(result, a, b, operation);
}

void mica_int_and(mica_number *result, const mica_number *a, const mica_number *b) {
  bitwise(result, a, b, BITWISE_AND);
}

void mica_int_or(mica_number *result, const mica_number *a, const mica_number *b) {
  bitwise(result, a, b, BITWISE_OR);
}

void mica_int_xor(mica_number *result, const mica_number *a, const mica_number *b) {
  bitwise(result, a, b, BITWISE_XOR);
}

void mica_int_not(mica_number *result, const mica_number *a) {
  bitwise(result, a, a, BITWISE_NOT);
}
