// Roots, exponentials, logarithms and trigonometry. f32 and f64 call the C library, so that a folded or interpreted
// program agrees with the same program compiled; it has nothing for the other formats, which MPFR rounds correctly.
#include "number/float_precise.h"

#include <math.h>

static float reciprocal_root_f32(float value) {
  return 1 / sqrtf(value);
}

static double reciprocal_root_f64(double value) {
  return 1 / sqrt(value);
}

// MPFR gives +infinity for -0, where 1 / sqrt(-0) is -infinity.
static int reciprocal_root_precise(mpfr_ptr result, mpfr_srcptr value, mpfr_rnd_t direction) {
  return mpfr_zero_p(value) ? mpfr_ui_div(result, 1, value, direction) : mpfr_rec_sqrt(result, value, direction);
}

typedef struct math_function {
  precise_function precise;
  float (*unary_f32)(float);
  double (*unary_f64)(double);
  float (*binary_f32)(float, float);
  double (*binary_f64)(double, double);
} math_function;

#define UNARY(name)                                                                                                    \
  { {.unary = mpfr_##name}, .unary_f32 = name##f, .unary_f64 = (name) }
#define BINARY(name)                                                                                                   \
  { {.binary = mpfr_##name}, .binary_f32 = name##f, .binary_f64 = (name) }

static const math_function functions[] = {
    [MICA_MATH_SQRT] = UNARY(sqrt),
    [MICA_MATH_RSQRT] = {{.unary = reciprocal_root_precise},
                         .unary_f32 = reciprocal_root_f32,
                         .unary_f64 = reciprocal_root_f64},
    [MICA_MATH_CBRT] = UNARY(cbrt),
    [MICA_MATH_EXP] = UNARY(exp),
    [MICA_MATH_EXP2] = UNARY(exp2),
    [MICA_MATH_EXPM1] = UNARY(expm1),
    [MICA_MATH_LOG] = UNARY(log),
    [MICA_MATH_LOG2] = UNARY(log2),
    [MICA_MATH_LOG10] = UNARY(log10),
    [MICA_MATH_LOG1P] = UNARY(log1p),
    [MICA_MATH_SIN] = UNARY(sin),
    [MICA_MATH_COS] = UNARY(cos),
    [MICA_MATH_TAN] = UNARY(tan),
    [MICA_MATH_ASIN] = UNARY(asin),
    [MICA_MATH_ACOS] = UNARY(acos),
    [MICA_MATH_ATAN] = UNARY(atan),
    [MICA_MATH_SINH] = UNARY(sinh),
    [MICA_MATH_COSH] = UNARY(cosh),
    [MICA_MATH_TANH] = UNARY(tanh),
    [MICA_MATH_ASINH] = UNARY(asinh),
    [MICA_MATH_ACOSH] = UNARY(acosh),
    [MICA_MATH_ATANH] = UNARY(atanh),
    [MICA_MATH_ERF] = UNARY(erf),
    [MICA_MATH_ERFC] = UNARY(erfc),
    [MICA_MATH_POW] = BINARY(pow),
    [MICA_MATH_POWI] = {.precise = {.with_integer = mpfr_pow_z}},
    [MICA_MATH_ATAN2] = BINARY(atan2),
};

// Repeated squaring, in the order of the run-time routine that compiled code calls.
static void integer_power(mica_number *result, const mica_number *base, int64_t exponent) {
  mica_number one = {0}, square = *base;
  mica_float_set(&one, base->format, 1);
  mica_number power = one;
  for (uint64_t times = exponent < 0 ? -(uint64_t)exponent : (uint64_t)exponent; times; times >>= 1) {
    if (times & 1)
      mica_float_mul(&power, &power, &square, MICA_ROUND_NEAREST_EVEN);
    mica_float_mul(&square, &square, &square, MICA_ROUND_NEAREST_EVEN);
  }
  if (exponent < 0)
    mica_float_div(&power, &one, &power, MICA_ROUND_NEAREST_EVEN);
  mica_number_copy(result, &power);
}

static mica_flags apply_on_machine(mica_number *result, const math_function *function, const mica_number *a,
                                   const mica_number *b) {
  bool had_nan = isnan(float_read_machine(a)) || (b && isnan(float_read_machine(b)));
  if (a->format == MICA_FLOAT_F32)
    float_write_f32(result, b ? function->binary_f32(float_read_f32(a), float_read_f32(b))
                              : function->unary_f32(float_read_f32(a)));
  else
    float_write_f64(result, b ? function->binary_f64(float_read_f64(a), float_read_f64(b))
                              : function->unary_f64(float_read_f64(a)));
  return !had_nan && isnan(float_read_machine(result)) ? MICA_FLAG_INVALID : 0;
}

static inline mica_flags apply(mica_number *result, mica_math_function function, const mica_number *a,
                               const mica_number *b) {
  const math_function *entry = &functions[function];
  if (entry->precise.unary)
    b = NULL;
  if (float_is_machine(a->format) && function != MICA_MATH_POWI)
    return apply_on_machine(result, entry, a, b);
  if (float_is_machine(a->format) && mica_int_fits(b, 64, MICA_AS_SIGNED)) {
    integer_power(result, a, mica_int_get(b));
    return 0;
  }
  return precise_apply(result, &entry->precise, a, b, NULL, MICA_ROUND_NEAREST_EVEN) & MICA_FLAG_INVALID;
}

mica_flags mica_float_apply(mica_number *result, mica_math_function function, const mica_number *a,
                            const mica_number *b) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, apply(result, function, a, b));
}
