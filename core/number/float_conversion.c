// Floats to other formats, to whole numbers, and from and to integers and C doubles. None of it needs more than
// shifting a significand.
#include "number/float_encoding.h"
#include "number/integer_wide.h"

static bool is_finite(const float_parts *value) {
  return value->kind != MICA_CLASS_NAN && value->kind != MICA_CLASS_INFINITE;
}

// ---- Between formats ----

// Formats with a single NaN have no payload to keep or lose, unless an IEEE one is squeezed into them.
static mica_flags convert_nan(mica_number *result, const float_parts *nan, float_family from,
                              mica_float_format format) {
  mica_flags flags = float_set_quiet_nan(result, format, nan->negative, nan->significand);
  if (float_is_signalling(nan))
    flags |= MICA_FLAG_INVALID;
  float_family to = float_layouts[format].family;
  if (to != FAMILY_IEEE && to != FAMILY_EXPLICIT_ONE)
    return flags | flags_inexact(from == FAMILY_IEEE || from == FAMILY_EXPLICIT_ONE);
  return flags | flags_inexact(nan->significand << (float_layouts[format].precision - 1) != 0);
}

static inline mica_flags convert(mica_number *result, const mica_number *a, mica_float_format format,
                                 mica_rounding rounding) {
  if (float_on_machine(a, rounding) && float_is_machine(format)) {
    double real = float_read_machine(a);
    if (isfinite(real) && float_is_in_range(format, real))
      return float_write_machine(result, format, real, false);
  }
  float_parts value = float_unpack(a);
  if (value.kind == MICA_CLASS_NAN)
    return convert_nan(result, &value, float_layouts[a->format].family, format);
  if (value.kind == MICA_CLASS_INFINITE)
    return float_set_infinity(result, format, value.negative);
  return float_round(result, format, &value, rounding);
}

mica_flags mica_float_convert(mica_number *result, const mica_number *a, mica_float_format format,
                              mica_rounding rounding) {
  const float_mode host = float_mode_enter();
  return float_mode_leave_with(host, convert(result, a, format, rounding));
}

mica_flags mica_float_set(mica_number *result, mica_float_format format, double value) {
  float_write_f64(result, value);
  return format == MICA_FLOAT_F64 ? 0 : mica_float_convert(result, result, format, MICA_ROUND_NEAREST_EVEN);
}

double mica_float_get(const mica_number *number) {
  if (number->format == MICA_FLOAT_F64)
    return float_read_f64(number);
  mica_number nearest = {0};
  mica_float_convert(&nearest, number, MICA_FLOAT_F64, MICA_ROUND_NEAREST_EVEN);
  return float_read_f64(&nearest);
}

bool mica_float_is(const mica_number *number, double value) {
  mica_number wanted = {0};
  return mica_float_set(&wanted, number->format, value) == 0 && mica_number_equal(number, &wanted) &&
         mica_float_classify(number) != MICA_CLASS_NAN;
}

// ---- Whole numbers ----

static mica_flags drop_fraction(float_parts *value, mica_rounding rounding) {
  return value->exponent < 0 ? float_drop_bits(value, -value->exponent, rounding) : 0;
}

mica_flags mica_float_round(mica_number *result, const mica_number *a, mica_rounding rounding) {
  float_parts value = float_unpack(a);
  if (!is_finite(&value))
    return mica_float_convert(result, a, a->format, rounding);
  mica_flags flags = drop_fraction(&value, rounding);
  return flags | float_round(result, a->format, &value, rounding);
}

SLOW_PATH static mica_flags from_wide(mica_number *result, const mica_number *integer, mica_sign sign,
                                      mica_float_format format, mica_rounding rounding) {
  mpz_t value;
  wide_read(value, integer, sign);
  return float_round_wide(result, format, value, 0, false, rounding);
}

mica_flags mica_float_from_int(mica_number *result, const mica_number *integer, mica_sign sign,
                               mica_float_format format, mica_rounding rounding) {
  if (!number_is_narrow(integer))
    return from_wide(result, integer, sign, format, rounding);
  bool negative = sign == MICA_AS_SIGNED && narrow_signed(integer) < 0;
  uint64_t magnitude = negative ? -(uint64_t)narrow_signed(integer) : integer->bits.words[0];
  if (format == MICA_FLOAT_F64 && magnitude >> 53 == 0) { // Exact, and so the same in any float mode.
    float_write_f64(result, (double)(negative ? -(int64_t)magnitude : (int64_t)magnitude));
    return 0;
  }
  return float_round(result, format, &(float_parts){.significand = magnitude, .negative = negative}, rounding);
}

static bool whole_number_fits(const float_parts *value, uint32_t width, mica_sign sign) {
  if (value->significand == 0)
    return true;
  int64_t length = bits_length(value->significand) + value->exponent;
  if (sign == MICA_AS_UNSIGNED)
    return !value->negative && length <= width;
  bool is_power_of_two = (value->significand & (value->significand - 1)) == 0;
  return length < width || (length == width && value->negative && is_power_of_two);
}

SLOW_PATH static void set_wide(mica_number *result, uint32_t width, const float_parts *value) {
  const uint64_t words[] = {(uint64_t)value->significand, (uint64_t)(value->significand >> 64)};
  mica_number_set_words(result, width, MICA_FLOAT_NONE, words, MICA_COUNT(words));
  wide_shl(result, result, (uint32_t)value->exponent);
  if (value->negative)
    mica_int_neg(result, result);
}

mica_flags mica_float_to_int(mica_number *result, const mica_number *a, uint32_t width, mica_sign sign,
                             mica_rounding rounding) {
  float_parts value = float_unpack(a);
  mica_flags flags = drop_fraction(&value, rounding);
  if (value.kind == MICA_CLASS_NAN) {
    mica_int_set(result, width, 0);
    return MICA_FLAG_INVALID;
  }
  if (value.kind == MICA_CLASS_INFINITE || !whole_number_fits(&value, width, sign)) {
    (value.negative ? mica_int_set_min : mica_int_set_max)(result, width, sign);
    return MICA_FLAG_INVALID;
  }
  if (width > 64) {
    set_wide(result, width, &value);
    return flags;
  }
  uint64_t magnitude = (uint64_t)value.significand << value.exponent;
  narrow_set(result, width, value.negative ? -magnitude : magnitude);
  return flags;
}
