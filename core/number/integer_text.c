// Integers from and to text. What fits a word is done here, and longer digit strings by GMP, which stays quasi-linear
// on literals of a million digits.
#include "number/digits.h"
#include "number/integer_wide.h"

#include <mimalloc.h>

// The value of a digit in any base up to 16, or 16.
static inline unsigned digit_value(char character) {
  unsigned decimal = (unsigned char)character - (unsigned)'0';
  unsigned letter = ((unsigned char)character | 0x20u) - 'a';
  return decimal < 10 ? decimal : letter < 6 ? letter + 10 : 16;
}

SLOW_PATH static mica_flags parse_wide(mica_number *result, uint32_t width, mica_str digits, unsigned base,
                                       bool negative) {
  mpz_t value;
  wide_read_digits(value, digits, (int)base);
  if (negative)
    mpz_neg(value, value);
  return wide_finish(result, width, value);
}

static bool skip_prefix(mica_str *text, mica_str prefix) {
  if (text->size < prefix.size || memcmp(text->data, prefix.data, prefix.size) != 0)
    return false;
  *text = (mica_str){text->data + prefix.size, text->size - prefix.size};
  return true;
}

mica_flags mica_int_parse(mica_number *result, uint32_t width, mica_str text) {
  bool negative = skip_prefix(&text, MICA_STR("-"));
  unsigned base = skip_prefix(&text, MICA_STR("0x")) ? 16 : 10;
  uint64_t magnitude = 0;
  size_t count = 0;
  for (; count < text.size && digit_value(text.data[count]) < base; count++)
    magnitude = magnitude * base + digit_value(text.data[count]);
  if (count == 0 || count < text.size) {
    mica_int_set(result, width, 0);
    return MICA_FLAG_INVALID;
  }
  if (width > 64 || count > (base == 16 ? 16 : 19))
    return parse_wide(result, width, text, base, negative);
  int128 value = negative ? -(int128)magnitude : magnitude;
  narrow_set(result, width, (uint64_t)value);
  return flags_overflow(narrow_signed(result) != value, result->bits.words[0] != value);
}

SLOW_PATH static bool print_wide(const mica_number *number, mica_sign sign, mica_write_fn write, void *user_data) {
  mpz_t value;
  wide_read(value, number, sign);
  char *text = mpz_get_str(mi_malloc(mpz_sizeinbase(value, 10) + 2), 10, value);
  mpz_clear(value);
  bool written = write(mica_str_from(text), user_data);
  mi_free(text);
  return written;
}

bool mica_int_print(const mica_number *number, mica_sign sign, mica_write_fn write, void *user_data) {
  if (!write)
    return false;
  if (!number_is_narrow(number))
    return print_wide(number, sign, write, user_data);
  bool negative = sign == MICA_AS_SIGNED && narrow_signed(number) < 0;
  char buffer[24], *end = buffer + sizeof buffer;
  char *start = digits_prepend_decimal(end, negative ? -(uint64_t)narrow_signed(number) : number->bits.words[0]);
  if (negative)
    *--start = '-';
  return write((mica_str){start, (size_t)(end - start)}, user_data);
}

size_t digits_hex_size(const mica_number *number) {
  size_t length = number->width - mica_int_leading_zeros(number);
  return 2 + (length ? (length + 3) / 4 : 1);
}

void digits_write_hex(const mica_number *number, char *text) {
  const uint64_t *words = mica_number_words(number);
  *text++ = '0';
  *text++ = 'x';
  for (size_t i = digits_hex_size(number) - 2; i--;)
    *text++ = "0123456789ABCDEF"[words[i / 16] >> 4 * (i % 16) & 15];
}

bool mica_number_print_hex(const mica_number *number, mica_write_fn write, void *user_data) {
  if (!write)
    return false;
  size_t size = digits_hex_size(number);
  char *text = mi_malloc(size);
  digits_write_hex(number, text);
  bool written = write((mica_str){text, size}, user_data);
  mi_free(text);
  return written;
}
