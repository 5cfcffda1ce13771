// Integers of more than 64 bits, computed by GMP.
#ifndef MICA_NUMBER_INTEGER_WIDE_H
#define MICA_NUMBER_INTEGER_WIDE_H

#include "number/storage.h"

#include <gmp.h>

typedef void (*wide_operation)(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);

// Initialises `value` to what an integer of any width is when read with that sign. The caller clears it.
void wide_read(mpz_t value, const mica_number *number, mica_sign sign);

// Initialises `value` to the digits, skipping any '.' among them. The caller clears it.
void wide_read_digits(mpz_t value, mica_str digits, int base);

// Wraps `value` to the width and clears it. Reports how it did not fit.
mica_flags wide_finish(mica_number *result, uint32_t width, mpz_t value);

// The low 128 bits of the magnitude.
uint128 wide_low_bits(const mpz_t value);

// Applies a ring operation, and reports both overflows.
mica_flags wide_wrap(mica_number *result, const mica_number *a, const mica_number *b, wide_operation operation);

// The wide cases of the public functions. Divisors are not zero, amounts are within the width, and exponents are not
// negative.
void wide_mul_high(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign);
mica_flags wide_div(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign,
                    mica_rounding rounding);
void wide_rem(mica_number *result, const mica_number *a, const mica_number *b, mica_sign sign);
void wide_pow(mica_number *result, const mica_number *base, const mica_number *exponent);
mica_flags wide_shl(mica_number *result, const mica_number *a, uint32_t amount);
mica_flags wide_shr(mica_number *result, const mica_number *a, uint32_t amount, mica_sign sign);

#endif
