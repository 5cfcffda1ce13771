// Floats to text, byte for byte as MLIR spells them: six digits if those read back, or else as many as the format can
// need, or else the bits.
//
// MLIR's digits are not quite the correctly rounded ones. It writes the value as a whole number times a power of ten,
// cuts off as many digits as that number's length in bits shows to be spare, and only then rounds what is still too
// long, half up. So when the cut happens to be exact, the value is truncated. The whole number is never built here
// unless it has to be: its length can be estimated, and the digits that remain come from one multiplication.
#include "number/digits.h"
#include "number/float_decimal.h"
#include "number/integer_wide.h"

enum {
  SHORT_DIGITS = 6,
  MAX_PADDING = 3,    // More zeros than this between the digits and the point call for an exponent.
  MAX_DIGITS = 40,    // In 128 bits.
  MAX_ESTIMATED = 300 // A significand times so many fives is still a finite double.
};

// `odd * 2^exponent`, which is also a whole number of `length` bits times 10^-places.
typedef struct binary {
  uint128 odd;
  int64_t exponent, places, length;
} binary;

// `digits * 10^exponent`.
typedef struct decimal {
  uint128 digits;
  int64_t exponent;
} decimal;

// ---- Choosing digits ----

// 59/196 is just under log10(2).
static inline int64_t digits_in_bits(int64_t bits) {
  return bits * 59 / 196;
}

static inline uint128 power_of_ten(int64_t count) {
  return decimal_power_of_five(count) << count;
}

// The low 128 bits of `floor(odd * 5^fives * 2^twos)`, and its whole length.
SLOW_PATH static uint128 scale_wide(uint128 odd, int64_t fives, int64_t twos, int64_t *length) {
  const mp_limb_t limbs[] = {(uint64_t)odd, (uint64_t)(odd >> 64)};
  mpz_t view, value, power;
  mpz_inits(value, power, NULL);
  mpz_mul_2exp(value, mpz_roinit_n(view, limbs, 2), (mp_bitcnt_t)(twos > 0 ? twos : 0));
  mpz_ui_pow_ui(power, 5, (unsigned long)(fives < 0 ? -fives : fives));
  (fives < 0 ? mpz_tdiv_q : mpz_mul)(value, value, power);
  mpz_tdiv_q_2exp(value, value, (mp_bitcnt_t)(twos < 0 ? -twos : 0));
  uint128 low = wide_low_bits(value);
  *length = (int64_t)mpz_sizeinbase(value, 2);
  mpz_clears(value, power, NULL);
  return low;
}

static inline int64_t length_of_double(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return (int64_t)(bits >> 52) - 1022;
}

// The length in bits of `odd * 5^fives`. A double's exponent tells, unless the product is very near a power of two.
static inline int64_t length_with_fives(uint128 odd, int64_t fives) {
  if (odd >> 63 == 0 && fives <= MAX_ESTIMATED) {
    double estimate = (double)(int64_t)float_mode_fence((uint64_t)odd);
    int64_t left = fives;
    for (; left > DECIMAL_WORD_FIVES; left -= DECIMAL_WORD_FIVES)
      estimate *= (double)(int64_t)decimal_fives[DECIMAL_WORD_FIVES];
    estimate *= (double)(int64_t)decimal_fives[left];
    if (length_of_double(estimate * (1 - 0x1p-40)) == length_of_double(estimate * (1 + 0x1p-40)))
      return length_of_double(estimate);
  }
  int64_t length;
  scale_wide(odd, fives, 0, &length);
  return length;
}

static inline binary to_binary(const float_parts *parts) {
  int zeros = bits_trailing_zeros(parts->significand);
  binary value = {.odd = parts->significand >> zeros, .exponent = parts->exponent + zeros};
  value.places = value.exponent < 0 ? -value.exponent : 0;
  value.length = value.places ? length_with_fives(value.odd, value.places) : bits_length(value.odd) + value.exponent;
  return value;
}

// `floor(value * 10^places)`, which is known to fit.
static inline uint128 scale(const binary *value, int64_t places) {
  int64_t twos = value->exponent + places, length = bits_length(value->odd);
  if (places >= 0 && places <= DECIMAL_MAX_FIVES && length + bits_length(decimal_power_of_five(places)) <= 128) {
    uint128 product = value->odd * decimal_power_of_five(places);
    return twos < 0 ? product >> -twos : product << twos;
  }
  if (places < 0 && places >= -DECIMAL_MAX_FIVES && length + twos <= 128)
    return (twos < 0 ? value->odd >> -twos : value->odd << twos) / decimal_power_of_five(-places);
  return scale_wide(value->odd, places, twos, &length);
}

static inline void drop_digit(decimal *value) {
  value->digits = value->digits >> 64 ? value->digits / 10 : (uint64_t)value->digits / 10;
  value->exponent++;
}

// At most `count` digits, or 10^count where rounding carried. Inlined so that the short form's count is a constant.
__attribute__((always_inline)) static inline decimal to_decimal(const binary *value, int count) {
  int64_t spare_bits = value->length - (count * 196 + 58) / 59;
  int64_t places = value->places - (spare_bits > 0 ? digits_in_bits(spare_bits) : 0);
  decimal result = {scale(value, places), -places};
  uint128 limit = power_of_ten(count);
  while (result.digits >= limit * 10)
    drop_digit(&result);
  if (result.digits >= limit) {
    result.digits += 5;
    drop_digit(&result);
  }
  return result;
}

// ---- Writing them ----

static inline char *put(char *out, const char *text, int64_t size) {
  return (char *)memcpy(out, text, (size_t)size) + size;
}

static inline char *put_zeros(char *out, int64_t count) {
  return (char *)memset(out, '0', (size_t)count) + count;
}

static inline char *put_exponent(char *out, char letter, int64_t exponent, int least_digits) {
  *out++ = letter;
  *out++ = exponent < 0 ? '-' : '+';
  uint64_t magnitude = (uint64_t)(exponent < 0 ? -exponent : exponent);
  int count = 1 + (magnitude >= 10) + (magnitude >= 100) + (magnitude >= 1000);
  char *end = out + (count < least_digits ? least_digits : count);
  *out = '0';
  digits_prepend_decimal(end, magnitude);
  return end;
}

// As in 1.234560e+07, where the last digit is always zero.
static char *put_short(char *out, decimal value) {
  uint32_t digits = (uint32_t)value.digits;
  int64_t exponent = value.exponent + SHORT_DIGITS;
  for (; digits < 1000000; digits *= 10)
    exponent--;
  digits_prepend_decimal(out + 8, digits);
  out[0] = out[1];
  out[1] = '.';
  return put_exponent(out + 8, 'e', exponent, 2);
}

// As in 12.5, 0.00125 or 1.25E-4. Returns NULL if that would be a whole number, with no point to mark it as a float.
static char *put_long(char *out, decimal value, int precision) {
  char buffer[MAX_DIGITS], *end = buffer + sizeof buffer, *digits = end;
  for (; value.digits >> 64; value.digits /= 10)
    *--digits = (char)('0' + value.digits % 10);
  digits = digits_prepend_decimal(digits, (uint64_t)value.digits);
  for (; end[-1] == '0'; end--)
    value.exponent++;
  int64_t count = end - digits, whole = count + value.exponent;
  if (value.exponent >= 0 && value.exponent <= MAX_PADDING && whole <= precision)
    return NULL;
  if (value.exponent >= 0 || whole <= -MAX_PADDING) {
    out = put(put(out, digits, 1), ".", 1);
    out = count > 1 ? put(out, digits + 1, count - 1) : put_zeros(out, 1);
    return put_exponent(out, 'E', whole - 1, 1);
  }
  if (whole <= 0)
    return put(put_zeros(put(out, "0.", 2), -whole), digits, count);
  return put(put(put(out, digits, whole), ".", 1), digits + whole, count - whole);
}

static char *put_finite(char *out, const mica_number *number, const float_parts *parts) {
  *out = '-';
  out += parts->negative;
  if (parts->kind == MICA_CLASS_ZERO)
    return put(out, "0.000000e+00", 12);
  binary value = to_binary(parts);
  decimal brief = to_decimal(&value, SHORT_DIGITS);
  mica_number reread = {0};
  decimal_to_float(&reread, number->format, parts->negative, (uint64_t)brief.digits, brief.exponent);
  if (number_inline_bits(&reread) == number_inline_bits(number))
    return put_short(out, brief);
  int precision = 2 + (int)digits_in_bits(float_layouts[number->format].precision);
  return put_long(out, to_decimal(&value, precision), precision);
}

size_t mica_float_spell(const mica_number *number, char text[MICA_FLOAT_TEXT_SIZE]) {
  float_parts parts = float_unpack(number);
  bool finite = parts.kind != MICA_CLASS_NAN && parts.kind != MICA_CLASS_INFINITE;
  const float_mode host = float_mode_enter();
  char *end = finite ? put_finite(text, number, &parts) : NULL;
  float_mode_leave(host);
  if (end)
    return (size_t)(end - text);
  mica_number bits = *number;
  if (!finite && number->format == MICA_FLOAT_F80) // A missing leading bit makes a NaN at any exponent.
    bits.bits.words[1] |= 0x7FFF;
  digits_write_hex(&bits, text);
  return digits_hex_size(&bits);
}
