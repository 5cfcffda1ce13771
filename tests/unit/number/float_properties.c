// Floats against independent judges: the processor with its rounding modes and status flags, and the C library.
#include "numbers.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum operation { ADD, SUB, MUL, DIV, FMA, NARROW, OPERATION_COUNT } operation;

static mica_number random_float(mica_float_format format, uint64_t *seed) {
  mica_number number = {0};
  uint64_t choice = random_word(seed), bits = random_pattern(seed);
  if (choice % 2)
    mica_float_set(&number, format, ldexp((double)((int64_t)bits >> (choice >> 8) % 64), -20));
  else
    mica_number_set_words(&number, mica_float_format_width(format), format, &bits, 1);
  return number;
}

static mica_flags compute(mica_number *result, operation what, const mica_number in[3], mica_rounding rounding) {
  static mica_flags (*const binary[])(mica_number *, const mica_number *, const mica_number *,
                                      mica_rounding) = {mica_float_add, mica_float_sub, mica_float_mul, mica_float_div};
  if (what == NARROW)
    return mica_float_convert(result, &in[0], MICA_FLOAT_F32, rounding);
  if (what == FMA)
    return mica_float_fma(result, &in[0], &in[1], &in[2], rounding);
  return binary[what](result, &in[0], &in[1], rounding);
}

static double processor_f64(operation what, const volatile double in[3]) {
  switch (what) {
  case ADD:
    return in[0] + in[1];
  case SUB:
    return in[0] - in[1];
  case MUL:
    return in[0] * in[1];
  case DIV:
    return in[0] / in[1];
  case FMA:
    return fma(in[0], in[1], in[2]);
  default:
    return (double)(float)in[0];
  }
}

// Rounding to f64 first is harmless, except in a fused multiply-add.
static double processor_f32(operation what, const volatile double in[3]) {
  return (double)(what == FMA ? fmaf((float)in[0], (float)in[1], (float)in[2]) : (float)processor_f64(what, in));
}

static mica_flags processor_flags(void) {
  return (fetestexcept(FE_INEXACT) ? MICA_FLAG_INEXACT : 0) | (fetestexcept(FE_OVERFLOW) ? MICA_FLAG_OVERFLOW : 0) |
         (fetestexcept(FE_UNDERFLOW) ? MICA_FLAG_UNDERFLOW : 0) | (fetestexcept(FE_INVALID) ? MICA_FLAG_INVALID : 0) |
         (fetestexcept(FE_DIVBYZERO) ? MICA_FLAG_DIVIDE_BY_ZERO : 0);
}

static void check_against_processor(operation what, const mica_number in[3], mica_rounding rounding) {
  static const int modes[] = {FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
  const volatile double values[] = {mica_float_get(&in[0]), mica_float_get(&in[1]), mica_float_get(&in[2])};
  if (isnan(values[0]) || isnan(values[1]) || isnan(values[2]))
    return;
  fesetround(modes[rounding]);
  feclearexcept(FE_ALL_EXCEPT);
  volatile double expected = (in->format == MICA_FLOAT_F32 ? processor_f32 : processor_f64)(what, values);
  mica_flags expected_flags = processor_flags();
  fesetround(FE_TONEAREST);
  if (fabs(expected) == DBL_MIN || fabs(expected) == FLT_MIN) // IEEE 754 leaves this case to the processor.
    expected_flags &= ~(mica_flags)MICA_FLAG_UNDERFLOW;

  mica_number result = {0};
  mica_flags flags = compute(&result, what, in, rounding);
  bool same = isnan(expected) ? mica_float_classify(&result) == MICA_CLASS_NAN : mica_float_is(&result, expected);
  if (!same || flags != expected_flags)
    ck_abort_msg("operation %d, mode %d on %a, %a, %a gave %a with flags %u, not %a with %u", what, rounding, values[0],
                 values[1], values[2], mica_float_get(&result), flags, expected, expected_flags);
}

TEST(arithmetic_and_flags_match_the_processor) {
  uint64_t seed = 1;
  for (int i = 0; i < 6000; i++) {
    mica_float_format format = i % 2 ? MICA_FLOAT_F32 : MICA_FLOAT_F64;
    mica_number in[3];
    for (size_t j = 0; j < MICA_COUNT(in); j++)
      in[j] = random_float(format, &seed);
    for (operation what = ADD; what < OPERATION_COUNT; what++)
      for (mica_rounding rounding = NEAREST; rounding <= MICA_ROUND_TOWARD_ZERO; rounding++)
        check_against_processor(what, in, rounding);
  }
}

TEST(rounding_to_whole_numbers_matches_the_c_library) {
  static double (*const expected[])(double) = {nearbyint, floor, ceil, trunc, round};
  uint64_t seed = 2;
  for (int i = 0; i < 20000; i++) {
    mica_rounding rounding = i % 5;
    mica_number number = random_float(MICA_FLOAT_F64, &seed), whole = {0}, converted = {0};
    double value = mica_float_get(&number), truth = expected[rounding](value);
    mica_flags flags = mica_float_to_int(&converted, &number, i % 2 ? 64 : 100, MICA_AS_SIGNED, rounding);
    double limit = ldexp(1, (int)converted.width - 1);
    EXPECT(!(flags & MICA_FLAG_INVALID) == (truth >= -limit && truth < limit));
    if (flags & MICA_FLAG_INVALID)
      continue;
    EXPECT(flags == (truth != value ? MICA_FLAG_INEXACT : 0));
    EXPECT(mica_float_round(&whole, &number, rounding) == flags && mica_float_is(&whole, truth));
    EXPECT(mica_float_from_int(&whole, &converted, MICA_AS_SIGNED, MICA_FLOAT_F64, NEAREST) == 0);
    EXPECT(mica_float_get(&whole) == truth);
  }
}

TEST(literals_round_as_the_c_library_does) {
  uint64_t seed = 3;
  for (int i = 0; i < 20000; i++) {
    char spelled[80];
    int range = i % 4 ? 50 : 350;
    unsigned long long whole = random_word(&seed) >> random_word(&seed) % 64, fraction = random_word(&seed);
    int exponent = (int)(random_word(&seed) % (2 * range)) - range;
    snprintf(spelled, sizeof spelled, "-%llu.%llue%d", whole, i % 3 ? fraction % 1000 : fraction, exponent);
    mica_number single = literal(MICA_FLOAT_F32, spelled), twice = literal(MICA_FLOAT_F64, spelled);
    EXPECT(mica_float_is(&single, (double)strtof(spelled, NULL)));
    EXPECT(mica_float_is(&twice, strtod(spelled, NULL)));
  }
}

TEST(every_spelling_reads_back_to_the_same_bits) {
  uint64_t seed = 4;
  for (mica_float_format format = MICA_FLOAT_NONE + 1; mica_float_format_name(format); format++) {
    for (int i = 0; i < 1500; i++) {
      mica_number number = random_float(format, &seed);
      if (i % 2) {
        set_random(&number, number.width, &seed);
        mica_number_bitcast(&number, &number, format);
      }
      if (format == MICA_FLOAT_F80) // Normalise x87's redundant encodings.
        mica_float_convert(&number, &number, format, NEAREST);
      text spelled = {0};
      EXPECT(mica_float_spell(&number, spelled.data) <= MICA_FLOAT_TEXT_SIZE);
      mica_number back = literal(format, spelled.data);
      EXPECT(mica_number_equal(&number, &back));
    }
  }
}

TEST(small_formats_order_and_convert_as_their_values_do) {
  uint64_t seed = 5;
  for (mica_float_format format = MICA_FLOAT_NONE + 1; format <= MICA_FLOAT_F32; format++) {
    for (int i = 0; i < 1000; i++) {
      mica_number a = random_float(format, &seed), b = random_float(format, &seed), back = {0};
      double x = mica_float_get(&a), y = mica_float_get(&b);
      mica_order order = x < y ? MICA_ORDER_LESS : x > y ? MICA_ORDER_GREATER : MICA_ORDER_EQUAL;
      EXPECT(mica_float_compare(&a, &b) == (isunordered(x, y) ? MICA_ORDER_UNORDERED : order));
      EXPECT(isnan(x) || (mica_float_set(&back, format, x) == 0 && mica_number_equal(&a, &back)));
      EXPECT(mica_float_is(&a, x) == !isnan(x));
    }
  }
}

TEST(functions_agree_between_the_c_library_and_wide_formats) {
  static const mica_float_format formats[] = {MICA_FLOAT_F32, MICA_FLOAT_F64, MICA_FLOAT_F128};
  for (mica_math_function function = MICA_MATH_SQRT; function <= MICA_MATH_ATAN2; function++) {
    double results[MICA_COUNT(formats)];
    for (size_t i = 0; i < MICA_COUNT(formats); i++) {
      mica_number a = literal(formats[i], function == MICA_MATH_ACOSH ? "1.75" : "0.75");
      mica_number b = function == MICA_MATH_POWI ? integer(32, -5) : literal(formats[i], "2.5");
      ck_assert_uint_eq(mica_float_apply(&a, function, &a, function >= MICA_MATH_POW ? &b : NULL), 0);
      results[i] = mica_float_get(&a);
    }
    ck_assert_double_eq_tol(results[0], results[2], 1e-6);
    ck_assert_double_eq_tol(results[1], results[2], 1e-14);
  }
}
