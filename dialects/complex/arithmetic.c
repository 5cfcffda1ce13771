// What each op computes. Sums and products are rounded step by step in their own format, as lowered code does it. The
// other functions are the C library's, in double precision.
#include "ops.h"

#include <complex.h>
#include <math.h>

#define FORMULA(name) const complex_formula complex_##name = {compute_##name}

// Exact

static void compute_create(const mica_number *in, mica_number *out) {
  mica_number_copy(&out[REAL], &in[REAL]);
  mica_number_copy(&out[IMAGINARY], &in[IMAGINARY]);
}

static void compute_re(const mica_number *in, mica_number *out) {
  mica_number_copy(out, &in[REAL]);
}

static void compute_im(const mica_number *in, mica_number *out) {
  mica_number_copy(out, &in[IMAGINARY]);
}

static void compute_conj(const mica_number *in, mica_number *out) {
  mica_number_copy(&out[REAL], &in[REAL]);
  mica_float_neg(&out[IMAGINARY], &in[IMAGINARY]);
}

static void compute_neg(const mica_number *in, mica_number *out) {
  for (size_t part = 0; part < PARTS; part++)
    mica_float_neg(&out[part], &in[part]);
}

static bool are_equal(const mica_number *a, const mica_number *b) {
  return mica_float_compare(&a[REAL], &b[REAL]) == MICA_ORDER_EQUAL &&
         mica_float_compare(&a[IMAGINARY], &b[IMAGINARY]) == MICA_ORDER_EQUAL;
}

static void compute_eq(const mica_number *in, mica_number *out) {
  mica_int_set(out, 1, are_equal(in, in + PARTS));
}

static void compute_neq(const mica_number *in, mica_number *out) {
  mica_int_set(out, 1, !are_equal(in, in + PARTS));
}

FORMULA(create);
FORMULA(re);
FORMULA(im);
FORMULA(conj);
FORMULA(neg);
FORMULA(eq);
FORMULA(neq);

// Step by step

static void compute_add(const mica_number *in, mica_number *out) {
  for (size_t part = 0; part < PARTS; part++)
    mica_float_add(&out[part], &in[part], &in[PARTS + part], MICA_ROUND_NEAREST_EVEN);
}

static void compute_sub(const mica_number *in, mica_number *out) {
  for (size_t part = 0; part < PARTS; part++)
    mica_float_sub(&out[part], &in[part], &in[PARTS + part], MICA_ROUND_NEAREST_EVEN);
}

static void compute_mul(const mica_number *in, mica_number *out) {
  const mica_number *lhs = in, *rhs = in + PARTS;
  mica_number term = {0};
  mica_float_mul(&out[REAL], &lhs[REAL], &rhs[REAL], MICA_ROUND_NEAREST_EVEN);
  mica_float_mul(&term, &lhs[IMAGINARY], &rhs[IMAGINARY], MICA_ROUND_NEAREST_EVEN);
  mica_float_sub(&out[REAL], &out[REAL], &term, MICA_ROUND_NEAREST_EVEN);
  mica_float_mul(&out[IMAGINARY], &lhs[IMAGINARY], &rhs[REAL], MICA_ROUND_NEAREST_EVEN);
  mica_float_mul(&term, &lhs[REAL], &rhs[IMAGINARY], MICA_ROUND_NEAREST_EVEN);
  mica_float_add(&out[IMAGINARY], &out[IMAGINARY], &term, MICA_ROUND_NEAREST_EVEN);
}

FORMULA(add);
FORMULA(sub);
FORMULA(mul);

// In double precision

// `CMPLX` is not in every compiler's header, and arithmetic with `I` would lose infinities and signed zeros.
static double complex from_parts(double real, double imaginary) {
  return (union {
           double parts[PARTS];
           double complex whole;
         }){{real, imaginary}}
      .whole;
}

static double complex widen(const mica_number *parts) {
  return from_parts(mica_float_get(&parts[REAL]), mica_float_get(&parts[IMAGINARY]));
}

static void narrow(double complex value, mica_number *out) {
  mica_float_set(&out[REAL], out[REAL].format, creal(value));
  if (out[IMAGINARY].format)
    mica_float_set(&out[IMAGINARY], out[IMAGINARY].format, cimag(value));
}

// As `complex.mul` does it. C's own product turns some NaNs into infinities.
static double complex product(double complex z, double complex w) {
  return from_parts(creal(z) * creal(w) - cimag(z) * cimag(w), cimag(z) * creal(w) + creal(z) * cimag(w));
}

static double complex unit_of(double complex z) {
  return z == 0 ? z : z / cabs(z);
}

static double complex reciprocal_root(double complex z) {
  return z == 0 ? from_parts(INFINITY, NAN) : conj(csqrt(z)) / cabs(z);
}

// Subtracting one from `cexp`, or adding it before `clog`, would lose all of a small number.
static double complex exp_minus_one(double complex z) {
  const double x = creal(z), y = cimag(z), half_sine = sin(y / 2);
  return from_parts(expm1(x) * cos(y) - 2 * half_sine * half_sine, y == 0 ? y : exp(x) * sin(y));
}

static double complex log_of_one_plus(double complex z) {
  const double x = creal(z), y = cimag(z);
  return cabs(z) < 0.5 ? from_parts(log1p(x * (2 + x) + y * y) / 2, atan2(y, 1 + x)) : clog(1 + z);
}

// Zero has no logarithm, and its powers have a limit only where they shrink. Real powers stay exact and real.
static double complex power(double complex base, double complex exponent) {
  if (exponent == 0 || base == 1)
    return 1;
  if (base == 0)
    return creal(exponent) > 0 ? 0 : from_parts(NAN, NAN);
  const bool is_real = creal(base) > 0 && cimag(base) == 0 && cimag(exponent) == 0;
  return is_real ? pow(creal(base), creal(exponent)) : cexp(product(exponent, clog(base)));
}

static double complex arc_tangent(double complex y, double complex x) {
  return product(from_parts(-0.0, -1), clog((x + product(I, y)) / csqrt(product(x, x) + product(y, y))));
}

#define IN_DOUBLES(name, expression)                                                                                   \
  static void compute_##name(const mica_number *in, mica_number *out) {                                                \
    narrow(expression, out);                                                                                           \
  }                                                                                                                    \
  FORMULA(name)

IN_DOUBLES(div, widen(in) / widen(in + PARTS));
IN_DOUBLES(abs, cabs(widen(in)));
IN_DOUBLES(angle, carg(widen(in)));
IN_DOUBLES(sign, unit_of(widen(in)));
IN_DOUBLES(sqrt, csqrt(widen(in)));
IN_DOUBLES(rsqrt, reciprocal_root(widen(in)));
IN_DOUBLES(exp, cexp(widen(in)));
IN_DOUBLES(expm1, exp_minus_one(widen(in)));
IN_DOUBLES(log, clog(widen(in)));
IN_DOUBLES(log1p, log_of_one_plus(widen(in)));
IN_DOUBLES(pow, power(widen(in), widen(in + PARTS)));
IN_DOUBLES(sin, csin(widen(in)));
IN_DOUBLES(cos, ccos(widen(in)));
IN_DOUBLES(tan, ctan(widen(in)));
IN_DOUBLES(tanh, ctanh(widen(in)));
IN_DOUBLES(atan2, arc_tangent(widen(in), widen(in + PARTS)));

static double as_double(const mica_number *integer) {
  mica_number converted = {0};
  mica_float_from_int(&converted, integer, MICA_AS_SIGNED, MICA_FLOAT_F64, MICA_ROUND_NEAREST_EVEN);
  return mica_float_get(&converted);
}

IN_DOUBLES(powi, power(widen(in), as_double(&in[PARTS])));
