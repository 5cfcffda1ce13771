// Correctly rounded operations on floats of any format, computed by MPFR.
#ifndef MICA_NUMBER_FLOAT_PRECISE_H
#define MICA_NUMBER_FLOAT_PRECISE_H

#include "number/float_encoding.h"

#include <mpfr.h>

// An MPFR function. Exactly one member is set.
typedef struct precise_function {
  int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  int (*ternary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  int (*with_integer)(mpfr_ptr, mpfr_srcptr, mpz_srcptr, mpfr_rnd_t);
} precise_function;

// Applies a function to as many of the operands as it takes; the others are NULL. Only in Mica's float mode, since
// MPFR makes estimates with doubles.
mica_flags precise_apply(mica_number *result, const precise_function *function, const mica_number *a,
                         const mica_number *b, const mica_number *c, mica_rounding rounding);

#endif
