// The basic float operations. For f32 and f64 rounded to nearest, the processor does the work as long as the result is
// an ordinary number, and inexactness is found from the exact residual, which is far cheaper than reading the status
// register. Everything else goes to float_precise.c, so NaNs have the same bits on every machine.
//
// An f32 operation is done in f64 and rounded again, which for + - * / is known to equal rounding once.
#include "number/float_precise.h"

// Whether a value is far enough from underflow and overflow for residuals to be exact.
static inline bool is_moderate(double value) {
  return fabs(value) >= 0x1p-900 && fabs(value) <= 0x1p+1000;
}

// Taking the larger operand back from a sum is exact, so one of these shows any error.
static inline bool sum_is_inexact(double sum, double x, double y) {
  return (sum - x != y) | (sum - y != x);
}

static inline mica_flags add_or_subtract(mica_number *result, const mica_number *a, const mica_number *b,
                                         mica_rounding rounding, bool subtracts) {
  if (float_on_machine(a, rounding)) {
    double x = float_read_machine(a), y = subtracts ? -float_read_machine(b) : float_read_machine(b);
    double sum = x + y;
    if (isfinite(sum) && float_is_in_range(a->format, sum))
      return float_write_machine(result, a->format, sum, sum_is_inexact(sum, x, y));
  }
  static const precise_function functions[] = {{.binary = mpfr_add}, {.binary = mpfr_sub}};
  return precise_apply(result, &functions[subtracts], a, b, NULL, rounding);
}

mica_flags mica_float_add(mica_number *result, const mica_number *a, const mica_number *b, mica_rounding rounding) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, add_or_subtract(result, a, b, rounding, false));
}

mica_flags mica_float_sub(mica_number *result, const mica_number *a, const mica_number *b, mica_rounding rounding) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, add_or_subtract(result, a, b, rounding, true));
}

static inline mica_flags multiply(mica_number *result, const mica_number *a, const mica_number *b,
                                  mica_rounding rounding) {
  if (float_on_machine(a, rounding)) {
    double x = float_read_machine(a), y = float_read_machine(b), product = x * y;
    if (is_moderate(product) && float_is_in_range(a->format, product))
      return float_write_machine(result, a->format, product, a->format == MICA_FLOAT_F64 && fma(x, y, -product) != 0);
    if (product == 0 && (x == 0 || y == 0))
      return float_write_machine(result, a->format, product, false);
  }
  static const precise_function precise = {.binary = mpfr_mul};
  return precise_apply(result, &precise, a, b, NULL, rounding);
}

mica_flags mica_float_mul(mica_number *result, const mica_number *a, const mica_number *b, mica_rounding rounding) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, multiply(result, a, b, rounding));
}

static inline mica_flags divide(mica_number *result, const mica_number *a, const mica_number *b,
                                mica_rounding rounding) {
  if (float_on_machine(a, rounding)) {
    double x = float_read_machine(a), y = float_read_machine(b), quotient = x / y;
    if (is_moderate(x) && is_moderate(quotient) && float_is_in_range(a->format, quotient))
      return float_write_machine(result, a->format, quotient, fma(quotient, y, -x) != 0);
    if (quotient == 0 && x == 0)
      return float_write_machine(result, a->format, quotient, false);
  }
  static const precise_function precise = {.binary = mpfr_div};
  return precise_apply(result, &precise, a, b, NULL, rounding);
}

mica_flags mica_float_div(mica_number *result, const mica_number *a, const mica_number *b, mica_rounding rounding) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, divide(result, a, b, rounding));
}

// What rounding lost from `x + y`, by Knuth's two-sum.
static double sum_error(double x, double y) {
  double sum = x + y, y_part = sum - x;
  return (x - (sum - y_part)) + (y - y_part);
}

// Whether `rounded` differs from `x * y + z`, by Boldo and Muller's exact error of a fused multiply-add.
static bool fma_is_inexact(double rounded, double x, double y, double z) {
  double high = x * y, low = fma(x, y, -high), small = z + low;
  return ((high + small) - rounded) + sum_error(high, small) != -sum_error(z, low);
}

static inline mica_flags multiply_add(mica_number *result, const mica_number *a, const mica_number *b,
                                      const mica_number *c, mica_rounding rounding) {
  if (float_on_machine(a, rounding)) {
    double x = float_read_machine(a), y = float_read_machine(b), z = float_read_machine(c);
    double value = fma(x, y, z);
    if ((x == 0 || y == 0 || is_moderate(x * y)) && is_moderate(value) && float_is_in_range(a->format, value)) {
      bool inexact = fma_is_inexact(value, x, y, z);
      if (a->format == MICA_FLOAT_F32 && inexact) // Here rounding twice could differ.
        value = (double)fmaf((float)x, (float)y, (float)z);
      return float_write_machine(result, a->format, value, inexact);
    }
  }
  static const precise_function precise = {.ternary = mpfr_fma};
  return precise_apply(result, &precise, a, b, c, rounding);
}

mica_flags mica_float_fma(mica_number *result, const mica_number *a, const mica_number *b, const mica_number *c,
                          mica_rounding rounding) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, multiply_add(result, a, b, c, rounding));
}

static inline mica_flags modulo(mica_number *result, const mica_number *a, const mica_number *b) {
  if (float_is_machine(a->format)) {
    double rest = fmod(float_read_machine(a), float_read_machine(b));
    if (isfinite(rest))
      return float_write_machine(result, a->format, rest, false);
  }
  static const precise_function precise = {.binary = mpfr_fmod};
  return precise_apply(result, &precise, a, b, NULL, MICA_ROUND_NEAREST_EVEN);
}

mica_flags mica_float_rem(mica_number *result, const mica_number *a, const mica_number *b) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, modulo(result, a, b));
}
