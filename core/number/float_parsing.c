// Decimal text to floats, rounded once. A literal is an integer times a power of ten, so its leading bits are one
// multiplication or division away: in machine words for ordinary literals, and by GMP for long or extreme ones.
#include "number/float_decimal.h"
#include "number/integer_wide.h"

#include <math.h>

const uint64_t decimal_fives[DECIMAL_WORD_FIVES + 1] = {
    1,
    5,
    25,
    125,
    625,
    3125,
    15625,
    78125,
    390625,
    1953125,
    9765625,
    48828125,
    244140625,
    1220703125,
    6103515625,
    30517578125,
    152587890625,
    762939453125,
    3814697265625,
    19073486328125,
    95367431640625,
    476837158203125,
    2384185791015625,
    11920928955078125,
    59604644775390625,
    298023223876953125,
    1490116119384765625,
    7450580596923828125,
};

enum {
  WORD_DIGITS = 19,      // So many always fit in 64 bits.
  DECIMAL_HORIZON = 5000 // Beyond 10^5000 and 10^-5000, no format tells one value from another.
};

// Rounds `digits * 10^exponent`, which is not zero, and clears `digits`.
SLOW_PATH static mica_flags round_wide(mica_number *result, mica_float_format format, bool negative, mpz_t digits,
                                       int64_t exponent) {
  int64_t least = -DECIMAL_HORIZON - (int64_t)mpz_sizeinbase(digits, 10);
  exponent = exponent < least ? least : exponent > DECIMAL_HORIZON ? DECIMAL_HORIZON : exponent;
  if (negative)
    mpz_neg(digits, digits);
  mpz_t fives;
  mpz_init(fives);
  mpz_ui_pow_ui(fives, 5, (unsigned long)(exponent < 0 ? -exponent : exponent));
  bool sticky = false;
  if (exponent >= 0) {
    mpz_mul(digits, digits, fives);
  } else {
    size_t shift = mpz_sizeinbase(fives, 2) + 128;
    mpz_mul_2exp(digits, digits, shift);
    mpz_tdiv_qr(digits, fives, digits, fives);
    sticky = mpz_sgn(fives) != 0;
    exponent -= (int64_t)shift;
  }
  mpz_clear(fives);
  return float_round_wide(result, format, digits, exponent, sticky, MICA_ROUND_NEAREST_EVEN);
}

// Divides the significand by 5^count, if that leaves more than `precision` bits. A division of single words is the
// quickest, and enough for f32.
static inline bool divide_by_fives(float_parts *value, int64_t count, int precision) {
  uint128 fives = decimal_power_of_five(count);
  int needed = bits_length(fives) + precision + 1;
  if (needed > 128)
    return false;
  int shift = (needed <= 64 ? 64 : 128) - bits_length(value->significand);
  uint128 dividend = value->significand << shift;
  value->significand = needed <= 64 ? (uint64_t)dividend / (uint64_t)fives : dividend / fives;
  value->sticky = value->significand * fives != dividend;
  value->exponent -= shift;
  return true;
}

static inline bool multiply_by_fives(float_parts *value, int64_t count) {
  uint128 fives = decimal_power_of_five(count);
  if (bits_length(fives) + bits_length(value->significand) > 128)
    return false;
  value->significand *= fives;
  return true;
}

static mica_flags round_by_integers(mica_number *result, mica_float_format format, bool negative, uint64_t digits,
                                    int64_t exponent) {
  float_parts value = {.significand = digits, .exponent = exponent, .negative = negative};
  bool scaled = digits == 0;
  if (!scaled && exponent >= -DECIMAL_MAX_FIVES && exponent <= DECIMAL_MAX_FIVES)
    scaled = exponent < 0 ? divide_by_fives(&value, -exponent, float_layouts[format].precision)
                          : multiply_by_fives(&value, exponent);
  if (scaled)
    return float_round(result, format, &value, MICA_ROUND_NEAREST_EVEN);
  mpz_t wide;
  mpz_init_set_ui(wide, digits);
  return round_wide(result, format, negative, wide, exponent);
}

// Whether a double lies halfway between two normal f32 values, the one case where rounding it again could go wrong.
static inline bool is_f32_tie(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return (bits & bits_low_mask(29)) == 1 << 28;
}

// Clinger's fast path: when the digits and the power of ten are both exact doubles, one operation rounds correctly.
mica_flags decimal_to_float(mica_number *result, mica_float_format format, bool negative, uint64_t digits,
                            int64_t exponent) {
  static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  uint64_t distance = (uint64_t)(exponent < 0 ? -exponent : exponent);
  if (!float_is_machine(format) || digits >> 53 || distance >= MICA_COUNT(tens))
    return round_by_integers(result, format, negative, digits, exponent);
  double whole = (double)(int64_t)float_mode_fence(digits) * (1 - 2 * negative), power = tens[distance];
  double value = exponent < 0 ? whole / power : whole * power;
  if (format == MICA_FLOAT_F32 && is_f32_tie(value))
    return round_by_integers(result, format, negative, digits, exponent);
  double residual = exponent < 0 ? fma(value, power, -whole) : fma(whole, power, -value);
  return float_write_machine(result, format, value, residual != 0);
}

// ---- Scanning ----

typedef struct scanner {
  const char *at, *end;
} scanner;

static inline bool accept(scanner *text, char character) {
  bool found = text->at != text->end && *text->at == character;
  text->at += found;
  return found;
}

static inline bool at_digit(const scanner *text) {
  return text->at != text->end && (unsigned)(*text->at - '0') < 10;
}

// Appends a run of digits to `value`, which may wrap, and returns their number.
static inline int64_t scan_digits(scanner *text, uint64_t *value) {
  const char *start = text->at;
  while (at_digit(text))
    *value = *value * 10 + (uint64_t)(*text->at++ - '0');
  return text->at - start;
}

// Reads the exponent if there is one. It stops growing once no number of digits could make up for it.
static inline bool scan_exponent(scanner *text, int64_t *exponent) {
  *exponent = 0;
  if (!accept(text, 'e') && !accept(text, 'E'))
    return true;
  bool negative = !accept(text, '+') && accept(text, '-'), found = at_digit(text);
  for (; at_digit(text); text->at++)
    if (*exponent < INT64_MAX / 100)
      *exponent = *exponent * 10 + (*text->at - '0');
  if (negative)
    *exponent = -*exponent;
  return found;
}

static int64_t count_leading_zeros(mica_str digits) {
  int64_t count = 0;
  for (size_t i = 0; i < digits.size && (digits.data[i] == '0' || digits.data[i] == '.'); i++)
    count += digits.data[i] == '0';
  return count;
}

static inline mica_flags parse(mica_number *result, mica_float_format format, mica_str text) {
  if (text.size == 0)
    return float_set_invalid(result, format);
  scanner rest = {text.data, text.data + text.size};
  bool negative = accept(&rest, '-');
  const char *start = rest.at;
  uint64_t digits = 0;
  int64_t whole_count = scan_digits(&rest, &digits);
  int64_t fraction_count = accept(&rest, '.') ? scan_digits(&rest, &digits) : 0;
  mica_str spelled = {start, (size_t)(rest.at - start)};
  int64_t exponent, count = whole_count + fraction_count;
  if (whole_count == 0 || !scan_exponent(&rest, &exponent) || rest.at != rest.end)
    return float_set_invalid(result, format);
  if (count <= WORD_DIGITS || count - count_leading_zeros(spelled) <= WORD_DIGITS)
    return decimal_to_float(result, format, negative, digits, exponent - fraction_count);
  mpz_t wide;
  wide_read_digits(wide, spelled, 10);
  return round_wide(result, format, negative, wide, exponent - fraction_count);
}

mica_flags mica_float_parse(mica_number *result, mica_float_format format, mica_str text) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, parse(result, format, text));
}
