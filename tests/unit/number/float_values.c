// Known values: the corners of the odd formats, NaNs, and the spellings that MLIR prints.
#include "numbers.h"

#include <math.h>

#define INEXACT MICA_FLAG_INEXACT
#define TOO_LARGE (MICA_FLAG_OVERFLOW | MICA_FLAG_INEXACT)
#define TOO_SMALL (MICA_FLAG_UNDERFLOW | MICA_FLAG_INEXACT)

TEST(formats_are_found_by_name) {
  for (mica_float_format format = MICA_FLOAT_NONE + 1; mica_float_format_name(format); format++)
    ck_assert_int_eq(mica_float_format_find(mica_str_from(mica_float_format_name(format))), format);
  ck_assert_int_eq(mica_float_format_find(MICA_STR("f3")), MICA_FLOAT_NONE);
  ck_assert_int_eq(mica_float_format_find(MICA_STR("f32\0")), MICA_FLOAT_NONE);
  ck_assert_uint_eq(mica_float_format_width(MICA_FLOAT_TF32), 19);
  ck_assert_uint_eq(mica_float_format_precision(MICA_FLOAT_BF16), 8);
}

TEST(each_format_has_its_published_largest_value) {
  static const double largest[] = {
      [MICA_FLOAT_F4E2M1FN] = 6,       [MICA_FLOAT_F6E2M3FN] = 7.5,      [MICA_FLOAT_F6E3M2FN] = 28,
      [MICA_FLOAT_F8E5M2] = 57344,     [MICA_FLOAT_F8E4M3] = 240,        [MICA_FLOAT_F8E4M3FN] = 448,
      [MICA_FLOAT_F8E5M2FNUZ] = 57344, [MICA_FLOAT_F8E4M3FNUZ] = 240,    [MICA_FLOAT_F8E4M3B11FNUZ] = 30,
      [MICA_FLOAT_F8E3M4] = 15.5,      [MICA_FLOAT_F8E8M0FNU] = 0x1p127, [MICA_FLOAT_BF16] = 0x1.FEp127,
      [MICA_FLOAT_F16] = 65504,        [MICA_FLOAT_TF32] = 0x1.FFCp127,
  };
  for (mica_float_format format = MICA_FLOAT_NONE + 1; format < MICA_COUNT(largest); format++) {
    mica_number number = {0};
    mica_float_set_largest(&number, format);
    ck_assert_double_eq(mica_float_get(&number), largest[format]);
  }
}

TEST(literals_are_rounded_once_into_their_format) {
  static const struct {
    const char *text, *hex;
    mica_float_format format;
    mica_flags flags;
  } cases[] = {
      {"0.1", "0x3FFB999999999999999999999999999A", MICA_FLOAT_F128, INEXACT},
      {"0.1", "0x3FFBCCCCCCCCCCCCCCCD", MICA_FLOAT_F80, INEXACT},
      {"1.00000005960464477539062500000001", "0x3F800001", MICA_FLOAT_F32, INEXACT},
      {"1.000000059604644775390625", "0x3F800000", MICA_FLOAT_F32, INEXACT},
      {"16777217.0", "0x4B800000", MICA_FLOAT_F32, INEXACT},
      {"-0.375", "0xBFD8000000000000", MICA_FLOAT_F64, 0},
      {"0.1", "0x3FB999999999999A", MICA_FLOAT_F64, INEXACT},
      {"0.00000000000000000000000025E24", "0x3E800000", MICA_FLOAT_F32, 0},
      {"-0.e+99999999999999999999", "0x80000000", MICA_FLOAT_F32, 0},
      {"1.e99999999999999999999", "0x7F800000", MICA_FLOAT_F32, TOO_LARGE},
      {"-1.e-99999999999999999999", "0x80000000", MICA_FLOAT_F32, TOO_SMALL},
      {"100", "0x7", MICA_FLOAT_F4E2M1FN, TOO_LARGE},
      {"464", "0x7E", MICA_FLOAT_F8E4M3FN, INEXACT},
      {"-465", "0xFF", MICA_FLOAT_F8E4M3FN, TOO_LARGE},
      {"-0.0", "0x0", MICA_FLOAT_F8E4M3FNUZ, INEXACT},
      {"1000", "0x80", MICA_FLOAT_F8E4M3FNUZ, TOO_LARGE},
      {"0.0", "0x0", MICA_FLOAT_F8E8M0FNU, INEXACT},
      {"3.0", "0x81", MICA_FLOAT_F8E8M0FNU, INEXACT},
      {"-1.0", "0xFF", MICA_FLOAT_F8E8M0FNU, MICA_FLAG_INVALID},
      {"", "0x7E00", MICA_FLOAT_F16, MICA_FLAG_INVALID},
      {".5", "0x7E00", MICA_FLOAT_F16, MICA_FLAG_INVALID},
      {"1.5e", "0x7E00", MICA_FLOAT_F16, MICA_FLAG_INVALID},
      {"1,5", "0x7E00", MICA_FLOAT_F16, MICA_FLAG_INVALID},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    mica_number number = {0};
    ck_assert_uint_eq(mica_float_parse(&number, cases[i].format, mica_str_from(cases[i].text)), cases[i].flags);
    assert_hex(&number, cases[i].hex);
  }
}

TEST(floats_are_spelled_as_mlir_spells_them) {
  static const struct {
    mica_float_format format;
    const char *text, *spelling;
  } cases[] = {
      {MICA_FLOAT_F32, "-0.0", "-0.000000e+00"},
      {MICA_FLOAT_F32, "0.1", "1.000000e-01"},
      {MICA_FLOAT_F32, "0x310D488D", "2.05594408E-9"},
      {MICA_FLOAT_F32, "1234567.0", "0x4996B438"},
      {MICA_FLOAT_F32, "0xFF800000", "0xFF800000"},
      {MICA_FLOAT_F64, "0.989659375", "0.989659375"},
      {MICA_FLOAT_F64, "1.23456789e20", "1.23456789E+20"},
      {MICA_FLOAT_F64, "1.23456789e-3", "0.0012345678899999999"},
      {MICA_FLOAT_F64, "1.23456789e-4", "1.23456789E-4"},
      {MICA_FLOAT_F64, "0xFFEFFFFFFFFFFFFF", "-1.7976931348623157E+308"},
      {MICA_FLOAT_F8E5M2, "0x9E", "-5.859380e-03"},
      {MICA_FLOAT_F8E8M0FNU, "0x0", "5.877470e-39"},
      {MICA_FLOAT_F80, "0x3FFF8000000000000001", "1.00000000000000000011"},
      {MICA_FLOAT_F80, "0x3FFF0000000000000001", "0x7FFF0000000000000001"},
      {MICA_FLOAT_F128, "0x1", "6.475180e-4966"},
      {MICA_FLOAT_F128, "0x3FFB999999999999A000000000000000", "0.100000000000000005551115123125782702"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    mica_number number = literal(cases[i].format, cases[i].text);
    text spelled = {0};
    mica_float_spell(&number, spelled.data);
    ck_assert_str_eq(spelled.data, cases[i].spelling);
  }
}

TEST(nans_have_the_same_bits_on_every_machine) {
  mica_number zero = literal(MICA_FLOAT_F32, "0"), signalling = literal(MICA_FLOAT_F32, "0xFF800001");
  mica_number quiet = literal(MICA_FLOAT_F32, "0x7FC00002"), result = {0};
  ck_assert_uint_eq(mica_float_div(&result, &zero, &zero, NEAREST), MICA_FLAG_INVALID);
  assert_float(&result, "0x7FC00000");
  ck_assert_uint_eq(mica_float_rem(&result, &zero, &zero), MICA_FLAG_INVALID);
  assert_float(&result, "0x7FC00000");
  ck_assert_uint_eq(mica_float_sub(&result, &zero, &signalling, NEAREST), MICA_FLAG_INVALID);
  assert_float(&result, "0xFFC00001");
  ck_assert_uint_eq(mica_float_mul(&result, &quiet, &signalling, NEAREST), MICA_FLAG_INVALID);
  assert_float(&result, "0x7FC00002");
  ck_assert_uint_eq(mica_float_round(&result, &quiet, NEAREST), 0);
  assert_float(&result, "0x7FC00002");
}

TEST(conversions_report_what_a_special_value_loses) {
  static const struct {
    mica_float_format from, to;
    const char *text, *result;
    mica_flags flags;
  } cases[] = {
      {MICA_FLOAT_F32, MICA_FLOAT_F16, "0xFFC00000", "0xFE00", 0},
      {MICA_FLOAT_F32, MICA_FLOAT_F16, "0x7FC00001", "0x7E00", INEXACT},
      {MICA_FLOAT_F16, MICA_FLOAT_F32, "0x7C01", "0x7FC02000", MICA_FLAG_INVALID},
      {MICA_FLOAT_F16, MICA_FLOAT_F80, "0x7C00", "0x7FFF8000000000000000", 0},
      {MICA_FLOAT_F16, MICA_FLOAT_F8E4M3FN, "0xFC00", "0xFF", INEXACT},
      {MICA_FLOAT_F16, MICA_FLOAT_F8E4M3FNUZ, "0x7E00", "0x80", INEXACT},
      {MICA_FLOAT_F16, MICA_FLOAT_F4E2M1FN, "0x7E00", "6", MICA_FLAG_INVALID | INEXACT},
      {MICA_FLOAT_F8E4M3FNUZ, MICA_FLOAT_F32, "0x80", "0x7FC00000", 0},
      {MICA_FLOAT_F8E8M0FNU, MICA_FLOAT_F32, "0xFF", "0x7FC00000", 0}, // MLIR makes this an infinity.
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    mica_number number = literal(cases[i].from, cases[i].text);
    ck_assert_uint_eq(mica_float_convert(&number, &number, cases[i].to, NEAREST), cases[i].flags);
    assert_float(&number, cases[i].result);
  }
}

TEST(a_tie_goes_where_the_mode_says) {
  static const char *const sums[] = {"-2048", "-2050", "-2048", "-2048", "-2050"};
  mica_number a = literal(MICA_FLOAT_F16, "-2048"), b = literal(MICA_FLOAT_F16, "-1"), result = {0};
  for (mica_rounding rounding = NEAREST; rounding <= MICA_ROUND_NEAREST_AWAY; rounding++) {
    ck_assert_uint_eq(mica_float_add(&result, &a, &b, rounding), INEXACT);
    assert_float(&result, sums[rounding]);
    ck_assert_uint_eq(mica_float_sub(&result, &a, &a, rounding), 0);
    assert_float(&result, rounding == MICA_ROUND_DOWN ? "-0.0" : "0.0");
  }
}

TEST(a_remainder_has_the_sign_of_the_dividend) {
  for (mica_float_format format = MICA_FLOAT_BF16; mica_float_format_name(format); format++) {
    mica_number a = literal(format, "-7.5"), b = literal(format, "2");
    ck_assert_uint_eq(mica_float_rem(&a, &a, &b), 0);
    assert_float(&a, "-1.5");
  }
}

TEST(minimum_and_maximum_order_zeros_and_differ_on_nan) {
  static const struct {
    void (*choose)(mica_number *, const mica_number *, const mica_number *);
    const char *a, *b, *chosen;
  } cases[] = {
      {mica_float_minimum, "0.0", "-0.0", "-0.0"},   {mica_float_maximum, "-0.0", "0.0", "0.0"},
      {mica_float_minnum, "-0.0", "0.0", "-0.0"},    {mica_float_maxnum, "-2", "-1", "-1"},
      {mica_float_minimum, "1", "0x7C01", "0x7E01"}, {mica_float_minnum, "1", "0x7C01", "1"},
      {mica_float_maxnum, "0x7E00", "1", "1"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    mica_number a = literal(MICA_FLOAT_F16, cases[i].a), b = literal(MICA_FLOAT_F16, cases[i].b);
    cases[i].choose(&b, &a, &b);
    assert_float(&b, cases[i].chosen);
  }
}

TEST(a_sign_changes_only_where_the_format_has_both) {
  mica_number number = literal(MICA_FLOAT_F128, "2"), other = literal(MICA_FLOAT_F128, "3");
  mica_float_neg(&number, &number);
  mica_float_copysign(&other, &other, &number);
  assert_float(&other, "-3");
  mica_float_abs(&number, &number);
  assert_float(&number, "2");
  number = literal(MICA_FLOAT_F8E5M2FNUZ, "0.0");
  mica_float_neg(&number, &number);
  assert_hex(&number, "0x0");
  number = literal(MICA_FLOAT_F8E8M0FNU, "4.0");
  mica_float_abs(&number, &number);
  assert_float(&number, "4.0");
}

TEST(integers_convert_with_one_rounding_and_saturate) {
  mica_number whole = {0}, number = {0};
  mica_int_parse(&whole, 200, MICA_STR("0x80000000000004000000000000000000000000000000000001"));
  ck_assert_uint_eq(mica_float_from_int(&number, &whole, MICA_AS_UNSIGNED, MICA_FLOAT_F64, NEAREST), INEXACT);
  ck_assert(mica_float_is(&number, 0x1.0000000000001p199));
  ck_assert_uint_eq(mica_float_to_int(&whole, &number, 8, MICA_AS_SIGNED, NEAREST), MICA_FLAG_INVALID);
  ck_assert(mica_int_is(&whole, 127));
  number = literal(MICA_FLOAT_F32, "-0.75");
  ck_assert_uint_eq(mica_float_to_int(&whole, &number, 8, MICA_AS_UNSIGNED, MICA_ROUND_TOWARD_ZERO), INEXACT);
  ck_assert_uint_eq(mica_float_to_int(&whole, &number, 8, MICA_AS_UNSIGNED, NEAREST), MICA_FLAG_INVALID);
  ck_assert(mica_int_is(&whole, 0));
}

TEST(functions_handle_the_ends_of_their_domains) {
  static const struct {
    mica_math_function function;
    const char *argument, *result;
  } cases[] = {
      {MICA_MATH_SQRT, "2", "0x3FFF6A09E667F3BCC908B2FB1366EA95"},
      {MICA_MATH_EXP, "1e4000", "1e9999"},
      {MICA_MATH_EXP, "-1e4000", "0"},
      {MICA_MATH_LOG, "0", "-1e9999"},
      {MICA_MATH_RSQRT, "-0.0", "-1e9999"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    mica_number number = literal(MICA_FLOAT_F128, cases[i].argument);
    ck_assert_uint_eq(mica_float_apply(&number, cases[i].function, &number, NULL), 0);
    assert_float(&number, cases[i].result);
  }
  for (mica_float_format format = MICA_FLOAT_BF16; mica_float_format_name(format); format++) {
    mica_number number = literal(format, "-1");
    ck_assert_uint_eq(mica_float_apply(&number, MICA_MATH_SQRT, &number, NULL), MICA_FLAG_INVALID);
    ck_assert(isnan(mica_float_get(&number)));
  }
}
