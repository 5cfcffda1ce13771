// Ways to make and look at numbers in a test.
#ifndef MICA_TESTS_NUMBERS_H
#define MICA_TESTS_NUMBERS_H

#include "random.h"
#include "test.h"

#include <mica/number.h>
#include <string.h>

#define SIGNED MICA_FLAG_SIGNED_OVERFLOW
#define UNSIGNED MICA_FLAG_UNSIGNED_OVERFLOW
#define NEAREST MICA_ROUND_NEAREST_EVEN

// Check records every assertion that passes, which is too slow for a property's inner loop.
#define EXPECT(condition) ((condition) ? (void)0 : (void)ck_abort_msg("expected %s", #condition))

// Random bits, with the long runs of zeros and ones that reach edge cases.
static inline uint64_t random_pattern(uint64_t *seed) {
  uint64_t word = random_word(seed), choice = random_word(seed);
  if (choice & 1)
    word >>= choice >> 8 & 63;
  if (choice & 2)
    word <<= choice >> 16 & 63;
  return choice & 4 ? ~word : word;
}

static inline void set_random(mica_number *number, uint32_t width, uint64_t *seed) {
  uint64_t words[8];
  for (size_t i = 0; i < MICA_COUNT(words); i++)
    words[i] = random_pattern(seed);
  mica_number_set_words(number, width, MICA_FLOAT_NONE, words, 1 + random_word(seed) % MICA_COUNT(words));
}

// An integer of up to 128 bits.
static inline mica_number integer(uint32_t width, int64_t value) {
  mica_number number = {0};
  mica_int_set(&number, width, value);
  return number;
}

// A float from a decimal literal, or from its bits in hexadecimal.
static inline mica_number literal(mica_float_format format, const char *text) {
  mica_number number = {0};
  if (strncmp(text, "0x", 2) == 0) {
    mica_int_parse(&number, mica_float_format_width(format), mica_str_from(text));
    mica_number_bitcast(&number, &number, format);
  } else {
    mica_float_parse(&number, format, mica_str_from(text));
  }
  return number;
}

typedef struct text {
  char data[256];
} text;

static inline bool append_text(mica_str piece, void *to) {
  strncat(((text *)to)->data, piece.data, piece.size);
  return true;
}

static inline void assert_hex(const mica_number *number, const char *expected) {
  text printed = {0};
  ck_assert(mica_number_print_hex(number, append_text, &printed));
  ck_assert_str_eq(printed.data, expected);
}

static inline void assert_decimal(const mica_number *number, mica_sign sign, const char *expected) {
  text printed = {0};
  ck_assert(mica_int_print(number, sign, append_text, &printed));
  ck_assert_str_eq(printed.data, expected);
}

static inline void assert_float(const mica_number *number, const char *expected) {
  mica_number wanted = literal(number->format, expected);
  text printed = {0};
  mica_number_print_hex(number, append_text, &printed);
  ck_assert_msg(mica_number_equal(number, &wanted), "%s : %s is not %s", printed.data,
                mica_float_format_name(number->format), expected);
}

#endif
