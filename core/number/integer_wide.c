// Integers of more than 64 bits. Each operation reads its operands as true integers, lets GMP compute the true result,
// and wraps that to the width; whether it had to wrap is the overflow flag.
#include "number/integer_wide.h"

#include <mimalloc.h>

_Static_assert(GMP_NUMB_BITS == 64, "a limb is a word");

static void add_power_of_two(mpz_t value, int sign, uint32_t exponent) {
  mpz_t power;
  mpz_init_set_si(power, sign);
  mpz_mul_2exp(power, power, exponent);
  mpz_add(value, value, power);
  mpz_clear(power);
}

void wide_read(mpz_t value, const mica_number *number, mica_sign sign) {
  mpz_init(value);
  mpz_import(value, number_word_count(number->width), -1, sizeof(uint64_t), 0, 0, mica_number_words(number));
  if (sign == MICA_AS_SIGNED && mica_int_is_negative(number))
    add_power_of_two(value, -1, number->width);
}

void wide_read_digits(mpz_t value, mica_str digits, int base) {
  char *terminated = mi_malloc(digits.size + 1), *end = terminated;
  for (size_t i = 0; i < digits.size; i++)
    if (digits.data[i] != '.')
      *end++ = digits.data[i];
  *end = '\0';
  mpz_init_set_str(value, terminated, base);
  mi_free(terminated);
}

static mica_flags overflow_of(const mpz_t value, uint32_t width) {
  if (mpz_sgn(value) == 0)
    return 0;
  size_t length = mpz_sizeinbase(value, 2);
  bool negative = mpz_sgn(value) < 0;
  bool is_minimum = negative && length == width && mpz_scan1(value, 0) == length - 1;
  return flags_overflow(length >= width && !is_minimum, negative || length > width);
}

mica_flags wide_finish(mica_number *result, uint32_t width, mpz_t value) {
  mica_flags flags = overflow_of(value, width);
  mpz_fdiv_r_2exp(value, value, width);
  mica_number made = number_make(width, MICA_FLOAT_NONE);
  mpz_export(number_mutable_words(&made), NULL, -1, sizeof(uint64_t), 0, 0, value);
  mpz_clear(value);
  number_finish(result, &made);
  return flags;
}

uint128 wide_low_bits(const mpz_t value) {
  return (uint128)mpz_getlimbn(value, 1) << 64 | mpz_getlimbn(value, 0);
}

// Initialises `value` to the true result of an operation.
static void compute(mpz_t value, const mica_number *a, const mica_number *b, mica_sign sign, wide_operation operation) {
  mpz_t right;
  wide_read(value, a, sign);
  wide_read(right, b, sign);
  operation(value, value, right);
  mpz_clear(right);
}

// Both readings wrap to the same bits, and each knows its own overflow. Clears both.
static mica_flags finish_both(mica_number *result, uint32_t width, mpz_t as_signed, mpz_t as_unsigned) {
  mica_flags flags = overflow_of(as_signed, width) & MICA_FLAG_SIGNED_OVERFLOW;
  mpz_clear(as_signed);
  return flags | (wide_finish(result, width, as_unsigned) & MICA_FLAG_UNSIGNED_OVERFLOW);
}

SLOW_PATH mica_flags wide_wrap(mica_number *result, const mica_number *a, const mica_number *b,
                               wide_operation operation) {
  mpz_t as_signed, as_unsigned;
  compute(as_signed, a, b, MICA_AS_SIGNED, operation);
  compute(as_unsigned, a, b, MICA_AS_UNSIGNED, operation);
  return finish_both(result, a->width, as_signed, as_unsigned);
}

SLOW_PATH void wide_mul_high(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign) {
  mpz_t product;
  compute(product, a, b, sign, mpz_mul);
  mpz_fdiv_q_2exp(product, product, a->width);
  wide_finish(result, a->width, product);
}

SLOW_PATH mica_flags wide_div(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign,
                              mica_rounding rounding) {
  mpz_t quotient, remainder;
  wide_read(quotient, a, sign);
  wide_read(remainder, b, sign);
  if (rounding == MICA_ROUND_DOWN)
    mpz_fdiv_qr(quotient, remainder, quotient, remainder);
  else if (rounding == MICA_ROUND_UP)
    mpz_cdiv_qr(quotient, remainder, quotient, remainder);
  else
    mpz_tdiv_qr(quotient, remainder, quotient, remainder);
  mica_flags flags = flags_inexact(mpz_sgn(remainder) != 0);
  mpz_clear(remainder);
  wide_finish(result, a->width, quotient);
  return flags;
}

SLOW_PATH void wide_rem(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign) {
  mpz_t remainder;
  compute(remainder, a, b, sign, mpz_tdiv_r);
  wide_finish(result, a->width, remainder);
}

SLOW_PATH void wide_pow(mica_number *result, const mica_number *base, const mica_number *exponent) {
  mpz_t power, times, modulus;
  wide_read(power, base, MICA_AS_UNSIGNED);
  wide_read(times, exponent, MICA_AS_UNSIGNED);
  mpz_init(modulus);
  mpz_setbit(modulus, base->width);
  mpz_powm(power, power, times, modulus);
  mpz_clears(times, modulus, NULL);
  wide_finish(result, base->width, power);
}

SLOW_PATH mica_flags wide_shl(mica_number *result, const mica_number *a, uint32_t amount) {
  mpz_t as_signed, as_unsigned;
  wide_read(as_signed, a, MICA_AS_SIGNED);
  wide_read(as_unsigned, a, MICA_AS_UNSIGNED);
  mpz_mul_2exp(as_signed, as_signed, amount);
  mpz_mul_2exp(as_unsigned, as_unsigned, amount);
  return finish_both(result, a->width, as_signed, as_unsigned);
}

SLOW_PATH mica_flags wide_shr(mica_number *result, const mica_number *a, uint32_t amount, mica_sign sign) {
  mica_flags flags = flags_inexact(mica_int_trailing_zeros(a) < amount);
  mpz_t value;
  wide_read(value, a, sign);
  mpz_fdiv_q_2exp(value, value, amount);
  wide_finish(result, a->width, value);
  return flags;
}
