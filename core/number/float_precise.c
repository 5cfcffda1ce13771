// Float operations through MPFR. It computes 128 bits, cut toward zero, and says whether more would follow; that is
// enough for `float_round` to round once to any format, so MPFR need know nothing of subnormals or odd encodings.
//
// MPFR keeps an exponent range, flags and caches for each thread, which the host may use too. A call leaves the first
// two as it found them, and frees the caches, since nothing else would when a thread ends.
#include "number/float_precise.h"

#include "number/integer_wide.h"

// An MPFR value with its limbs beside it, so that it needs no allocation. It cannot be moved.
typedef struct precise_value {
  mpfr_t value;
  mp_limb_t limbs[2];
} precise_value;

typedef struct host_state {
  mpfr_exp_t min_exponent, max_exponent;
  mpfr_flags_t flags;
} host_state;

static host_state borrow_mpfr(void) {
  host_state host = {mpfr_get_emin(), mpfr_get_emax(), mpfr_flags_save()};
  mpfr_set_emin(MPFR_EMIN_DEFAULT);
  mpfr_set_emax(MPFR_EMAX_DEFAULT);
  mpfr_clear_flags();
  return host;
}

static void return_mpfr(const host_state *host) {
  mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  mpfr_set_emin(host->min_exponent);
  mpfr_set_emax(host->max_exponent);
  mpfr_flags_restore(host->flags, MPFR_FLAGS_ALL);
}

static void load(precise_value *to, const float_parts *from) {
  static const int kinds[] = {
      [MICA_CLASS_ZERO] = MPFR_ZERO_KIND,      [MICA_CLASS_SUBNORMAL] = MPFR_REGULAR_KIND,
      [MICA_CLASS_NORMAL] = MPFR_REGULAR_KIND, [MICA_CLASS_INFINITE] = MPFR_INF_KIND,
      [MICA_CLASS_NAN] = MPFR_NAN_KIND,
  };
  int length = bits_length(from->significand), kind = kinds[from->kind];
  uint128 normalised = length ? from->significand << (128 - length) : 0;
  to->limbs[0] = (uint64_t)normalised;
  to->limbs[1] = (uint64_t)(normalised >> 64);
  (mpfr_custom_init_set)(to->value, from->negative ? -kind : kind, from->exponent + length, 128, to->limbs);
}

static int call_with_integer(const precise_function *function, mpfr_t out, const mpfr_t a, const mica_number *b,
                             mpfr_rnd_t direction) {
  mpz_t integer;
  wide_read(integer, b, MICA_AS_SIGNED);
  int error = function->with_integer(out, a, integer, direction);
  mpz_clear(integer);
  return error;
}

// Returns whether the result is inexact.
static bool call(const precise_function *function, mpfr_t out, const mica_number *const operands[3],
                 mpfr_rnd_t direction) {
  precise_value in[3];
  for (int i = 0; i < 3 && operands[i] && operands[i]->format != MICA_FLOAT_NONE; i++) {
    float_parts parts = float_unpack(operands[i]);
    load(&in[i], &parts);
  }
  if (function->unary)
    return function->unary(out, in[0].value, direction) != 0;
  if (function->binary)
    return function->binary(out, in[0].value, in[1].value, direction) != 0;
  if (function->ternary)
    return function->ternary(out, in[0].value, in[1].value, in[2].value, direction) != 0;
  return call_with_integer(function, out, in[0].value, operands[1], direction) != 0;
}

static mica_flags store_nan(mica_number *result, const mica_number *const operands[3]) {
  const mica_number *b = operands[1] && operands[1]->format != MICA_FLOAT_NONE ? operands[1] : NULL;
  mica_flags flags;
  if (float_propagate_nan(result, operands[0], b, operands[2], &flags))
    return flags;
  return float_set_invalid(result, operands[0]->format);
}

static mica_flags store_finite(mica_number *result, mica_float_format format, const precise_value *out, bool inexact,
                               mica_rounding rounding) {
  float_parts value = {.negative = mpfr_signbit(out->value) != 0, .sticky = inexact};
  if (mpfr_regular_p(out->value)) {
    value.significand = (uint128)out->limbs[1] << 64 | out->limbs[0];
    value.exponent = mpfr_get_exp(out->value) - 128;
  } else if (inexact) { // Too small even for MPFR.
    value.significand = 1;
    value.exponent = MPFR_EMIN_DEFAULT;
  }
  mica_flags flags = float_round(result, format, &value, rounding);
  bool only_lost_sign_of_zero = value.significand == 0 && mica_float_classify(result) == MICA_CLASS_ZERO;
  return only_lost_sign_of_zero ? 0 : flags;
}

SLOW_PATH mica_flags precise_apply(mica_number *result, const precise_function *function, const mica_number *a,
                                   const mica_number *b, const mica_number *c, mica_rounding rounding) {
  const mica_number *const operands[] = {a, b, c};
  host_state host = borrow_mpfr();
  precise_value out;
  load(&out, &(float_parts){.kind = MICA_CLASS_ZERO});
  bool inexact = call(function, out.value, operands, MPFR_RNDZ);
  if (rounding == MICA_ROUND_DOWN && mpfr_zero_p(out.value) && !inexact)
    call(function, out.value, operands, MPFR_RNDD); // In this mode alone, x - x is -0.

  mica_flags flags = mpfr_divby0_p() ? MICA_FLAG_DIVIDE_BY_ZERO : 0;
  if (mpfr_nan_p(out.value))
    flags = store_nan(result, operands);
  else if (mpfr_inf_p(out.value))
    flags |= float_set_infinity(result, a->format, mpfr_signbit(out.value) != 0);
  else
    flags = store_finite(result, a->format, &out, inexact, rounding);
  return_mpfr(&host);
  return flags;
}
