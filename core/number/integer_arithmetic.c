// Integer arithmetic, in machine words up to 64 bits and through integer_wide.c beyond. A narrow operand is shifted to
// the top of its word, so that the processor's own overflow flags are right for any width.
#include "number/integer_wide.h"

static inline uint64_t at_top(const mica_number *number) {
  return number->bits.words[0] << narrow_padding(number);
}

static inline void set_from_top(mica_number *result, const mica_number *like, uint64_t top) {
  number_set_inline(result, like->width, MICA_FLOAT_NONE, top >> narrow_padding(like));
}

mica_flags mica_int_add(mica_number *result, const mica_number *a, const mica_number *b) {
  if (!number_is_narrow(a))
    return wide_wrap(result, a, b, mpz_add);
  int64_t ignored;
  uint64_t sum;
  mica_flags flags = flags_overflow(__builtin_add_overflow((int64_t)at_top(a), (int64_t)at_top(b), &ignored),
                                    __builtin_add_overflow(at_top(a), at_top(b), &sum));
  set_from_top(result, a, sum);
  return flags;
}

mica_flags mica_int_sub(mica_number *result, const mica_number *a, const mica_number *b) {
  if (!number_is_narrow(a))
    return wide_wrap(result, a, b, mpz_sub);
  int64_t ignored;
  uint64_t difference;
  mica_flags flags = flags_overflow(__builtin_sub_overflow((int64_t)at_top(a), (int64_t)at_top(b), &ignored),
                                    __builtin_sub_overflow(at_top(a), at_top(b), &difference));
  set_from_top(result, a, difference);
  return flags;
}

mica_flags mica_int_mul(mica_number *result, const mica_number *a, const mica_number *b) {
  if (!number_is_narrow(a))
    return wide_wrap(result, a, b, mpz_mul);
  int64_t ignored;
  uint64_t product;
  mica_flags flags = flags_overflow(__builtin_mul_overflow((int64_t)at_top(a), narrow_signed(b), &ignored),
                                    __builtin_mul_overflow(at_top(a), b->bits.words[0], &product));
  set_from_top(result, a, product);
  return flags;
}

mica_flags mica_int_neg(mica_number *result, const mica_number *a) {
  mica_number zero = number_make(a->width, MICA_FLOAT_NONE);
  mica_flags flags = mica_int_sub(result, &zero, a);
  mica_number_clear(&zero);
  return flags;
}

void mica_int_mul_high(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign) {
  if (!number_is_narrow(a)) {
    wide_mul_high(result, a, b, sign);
    return;
  }
  uint128 product = sign == MICA_AS_SIGNED ? (uint128)((int128)narrow_signed(a) * narrow_signed(b))
                                           : (uint128)a->bits.words[0] * b->bits.words[0];
  narrow_set(result, a->width, (uint64_t)(product >> a->width));
}

// ---- Division ----

// The two divisions that have no answer.
static inline mica_flags division_fault(const mica_number *a, const mica_number *b, mica_sign sign) {
  if (mica_int_is(b, 0))
    return MICA_FLAG_DIVIDE_BY_ZERO;
  bool overflows = sign == MICA_AS_SIGNED && mica_int_is(b, -1) && mica_int_is_min(a, sign);
  return overflows ? MICA_FLAG_SIGNED_OVERFLOW : 0;
}

static mica_flags divide_signed(mica_number *result, const mica_number *a, const mica_number *b,
                                mica_rounding rounding) {
  int64_t dividend = narrow_signed(a), divisor = narrow_signed(b);
  int64_t quotient = dividend / divisor;
  bool inexact = dividend % divisor != 0, negative = (dividend < 0) != (divisor < 0);
  if (inexact && rounding == (negative ? MICA_ROUND_DOWN : MICA_ROUND_UP))
    quotient += negative ? -1 : 1;
  narrow_set(result, a->width, (uint64_t)quotient);
  return flags_inexact(inexact);
}

mica_flags mica_int_div(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign,
                        mica_rounding rounding) {
  mica_flags fault = division_fault(a, b, sign);
  if (fault) {
    mica_int_set_min(result, a->width, fault == MICA_FLAG_SIGNED_OVERFLOW ? MICA_AS_SIGNED : MICA_AS_UNSIGNED);
    return fault;
  }
  if (!number_is_narrow(a))
    return wide_div(result, a, b, sign, rounding);
  if (sign == MICA_AS_SIGNED)
    return divide_signed(result, a, b, rounding);
  uint64_t dividend = a->bits.words[0], divisor = b->bits.words[0];
  bool inexact = dividend % divisor != 0;
  narrow_set(result, a->width, dividend / divisor + (inexact && rounding == MICA_ROUND_UP));
  return flags_inexact(inexact);
}

mica_flags mica_int_rem(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign) {
  mica_flags fault = division_fault(a, b, sign);
  if (fault)
    mica_int_set(result, a->width, 0);
  else if (!number_is_narrow(a))
    wide_rem(result, a, b, sign);
  else if (sign == MICA_AS_SIGNED)
    narrow_set(result, a->width, (uint64_t)(narrow_signed(a) % narrow_signed(b)));
  else
    narrow_set(result, a->width, a->bits.words[0] % b->bits.words[0]);
  return fault;
}

// ---- Powers ----

// Only 1 and -1 have a whole reciprocal.
static mica_flags negative_power(mica_number *result, const mica_number *base, const mica_number *exponent) {
  mica_flags flags = mica_int_is(base, 0) ? MICA_FLAG_DIVIDE_BY_ZERO : 0;
  bool odd = mica_int_get_unsigned(exponent) & 1;
  if (mica_int_is(base, -1))
    mica_int_set(result, base->width, odd ? -1 : 1);
  else
    mica_int_set(result, base->width, mica_int_is(base, 1));
  return flags;
}

mica_flags mica_int_pow(mica_number *result, const mica_number *base, const mica_number *exponent) {
  if (mica_int_is_negative(exponent))
    return negative_power(result, base, exponent);
  if (!number_is_narrow(base)) {
    wide_pow(result, base, exponent);
    return 0;
  }
  uint64_t power = 1, square = base->bits.words[0];
  for (uint64_t times = mica_int_get_unsigned(exponent); times; times >>= 1, square *= square)
    if (times & 1)
      power *= square;
  narrow_set(result, base->width, power);
  return 0;
}

// ---- Shifts ----

// The amount, or the width if it is at least that.
static inline uint32_t clamp_amount(const mica_number *amount, uint32_t width) {
  if (!number_is_narrow(amount) && !mica_int_fits(amount, 64, MICA_AS_UNSIGNED))
    return width;
  uint64_t count = mica_int_get_unsigned(amount);
  return count < width ? (uint32_t)count : width;
}

mica_flags mica_int_shl(mica_number *result, const mica_number *a, const mica_number *amount) {
  uint32_t count = clamp_amount(amount, a->width);
  if (count == a->width) {
    bool loses = !mica_int_is(a, 0);
    mica_int_set(result, a->width, 0);
    return MICA_FLAG_INVALID | flags_overflow(loses, loses);
  }
  if (!number_is_narrow(a))
    return wide_shl(result, a, count);
  uint64_t top = at_top(a), shifted = top << count;
  set_from_top(result, a, shifted);
  return flags_overflow((int64_t)shifted >> count != (int64_t)top, shifted >> count != top);
}

mica_flags mica_int_shr(mica_number *result, const mica_number *a, const mica_number *amount, mica_sign sign) {
  uint32_t count = clamp_amount(amount, a->width);
  if (count == a->width) {
    bool loses = !mica_int_is(a, 0);
    mica_int_set(result, a->width, sign == MICA_AS_SIGNED && mica_int_is_negative(a) ? -1 : 0);
    return MICA_FLAG_INVALID | flags_inexact(loses);
  }
  if (!number_is_narrow(a))
    return wide_shr(result, a, count, sign);
  uint64_t bits = a->bits.words[0];
  narrow_set(result, a->width, sign == MICA_AS_SIGNED ? (uint64_t)(narrow_signed(a) >> count) : bits >> count);
  return flags_inexact(bits & bits_low_mask(count));
}
