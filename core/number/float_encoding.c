// The float formats, and the way between their bits and values.
//
// A "magnitude" here is the exponent field followed by the fraction, without sign or explicit leading bit. Magnitudes
// count through a format's values in order, so rounding up is adding one, even from the subnormals into the normals.
#include "number/float_encoding.h"

#include "number/integer_wide.h"

const float_layout float_layouts[FLOAT_FORMAT_COUNT] = {
    [MICA_FLOAT_F4E2M1FN] = {"f4E2M1FN", 4, 2, 2, 0, FAMILY_FINITE},
    [MICA_FLOAT_F6E2M3FN] = {"f6E2M3FN", 6, 4, 2, 0, FAMILY_FINITE},
    [MICA_FLOAT_F6E3M2FN] = {"f6E3M2FN", 6, 3, 3, -2, FAMILY_FINITE},
    [MICA_FLOAT_F8E5M2] = {"f8E5M2", 8, 3, 5, -14, FAMILY_IEEE},
    [MICA_FLOAT_F8E4M3] = {"f8E4M3", 8, 4, 4, -6, FAMILY_IEEE},
    [MICA_FLOAT_F8E4M3FN] = {"f8E4M3FN", 8, 4, 4, -6, FAMILY_NAN_ALL_ONES},
    [MICA_FLOAT_F8E5M2FNUZ] = {"f8E5M2FNUZ", 8, 3, 5, -15, FAMILY_NAN_SIGN_ONLY},
    [MICA_FLOAT_F8E4M3FNUZ] = {"f8E4M3FNUZ", 8, 4, 4, -7, FAMILY_NAN_SIGN_ONLY},
    [MICA_FLOAT_F8E4M3B11FNUZ] = {"f8E4M3B11FNUZ", 8, 4, 4, -10, FAMILY_NAN_SIGN_ONLY},
    [MICA_FLOAT_F8E3M4] = {"f8E3M4", 8, 5, 3, -2, FAMILY_IEEE},
    [MICA_FLOAT_F8E8M0FNU] = {"f8E8M0FNU", 8, 1, 8, -127, FAMILY_EXPONENT_ONLY},
    [MICA_FLOAT_BF16] = {"bf16", 16, 8, 8, -126, FAMILY_IEEE},
    [MICA_FLOAT_F16] = {"f16", 16, 11, 5, -14, FAMILY_IEEE},
    [MICA_FLOAT_TF32] = {"tf32", 19, 11, 8, -126, FAMILY_IEEE},
    [MICA_FLOAT_F32] = {"f32", 32, 24, 8, -126, FAMILY_IEEE},
    [MICA_FLOAT_F64] = {"f64", 64, 53, 11, -1022, FAMILY_IEEE},
    [MICA_FLOAT_F80] = {"f80", 80, 64, 15, -16382, FAMILY_EXPLICIT_ONE},
    [MICA_FLOAT_F128] = {"f128", 128, 113, 15, -16382, FAMILY_IEEE},
};

const char *mica_float_format_name(mica_float_format format) {
  return (unsigned)format >= FLOAT_FORMAT_COUNT ? NULL : float_layouts[format].name;
}

uint32_t mica_float_format_width(mica_float_format format) {
  return (unsigned)format >= FLOAT_FORMAT_COUNT ? 0 : (uint32_t)float_layouts[format].width;
}

uint32_t mica_float_format_precision(mica_float_format format) {
  return (unsigned)format >= FLOAT_FORMAT_COUNT ? 0 : (uint32_t)float_layouts[format].precision;
}

mica_float_format mica_float_format_find(mica_str name) {
  if (name.size == 0 || name.size >= sizeof float_layouts[0].name || name.data[name.size - 1] == '\0')
    return MICA_FLOAT_NONE;
  char padded[sizeof float_layouts[0].name] = {0};
  memcpy(padded, name.data, name.size);
  mica_float_format format = FLOAT_FORMAT_COUNT - 1;
  while (format != MICA_FLOAT_NONE && memcmp(float_layouts[format].name, padded, sizeof padded) != 0)
    format--;
  return format;
}

// ---- Magnitudes ----

static inline bool has_infinity(const float_layout *layout) {
  return layout->family == FAMILY_IEEE || layout->family == FAMILY_EXPLICIT_ONE;
}

static inline uint128 leading_one(const float_layout *layout) {
  return (uint128)1 << (layout->precision - 1);
}

// The exponent of the last bit of the least normal number, and of every subnormal.
static inline int least_exponent(const float_layout *layout) {
  return layout->min_exponent - (layout->precision - 1);
}

static inline uint128 largest_magnitude(const float_layout *layout) {
  uint128 all_ones = (leading_one(layout) << layout->exponent_bits) - 1;
  if (has_infinity(layout))
    return all_ones - leading_one(layout);
  return all_ones - (layout->family == FAMILY_NAN_ALL_ONES || layout->family == FAMILY_EXPONENT_ONLY);
}

static inline void pack(mica_number *result, mica_float_format format, bool negative, uint128 magnitude) {
  const float_layout *layout = &float_layouts[format];
  if (layout->family == FAMILY_EXPLICIT_ONE && magnitude >= leading_one(layout))
    magnitude = magnitude >> 63 << 64 | leading_one(layout) | (uint64_t)magnitude;
  if (layout->family == FAMILY_EXPONENT_ONLY)
    negative = false;
  number_set_inline(result, (uint32_t)layout->width, format, (uint128)negative << (layout->width - 1) | magnitude);
}

void mica_float_set_largest(mica_number *result, mica_float_format format) {
  pack(result, format, false, largest_magnitude(&float_layouts[format]));
}

// ---- Unpacking ----

// Whether the exponent field and fraction are an infinity or a NaN.
static inline bool is_special(const float_layout *layout, uint32_t field, uint128 fraction, bool negative) {
  bool top_field = field == (1u << layout->exponent_bits) - 1;
  switch (layout->family) {
  case FAMILY_NAN_ALL_ONES:
    return top_field && fraction == leading_one(layout) - 1;
  case FAMILY_NAN_SIGN_ONLY:
    return negative && field == 0 && fraction == 0;
  case FAMILY_FINITE:
    return false;
  default:
    return top_field;
  }
}

static float_parts unpack_special(const float_layout *layout, uint128 fraction, bool negative, bool malformed) {
  if (has_infinity(layout) && fraction == 0 && !malformed)
    return (float_parts){.kind = MICA_CLASS_INFINITE, .negative = negative};
  uint128 payload = fraction << 1 << (128 - layout->precision);
  return (float_parts){.kind = MICA_CLASS_NAN,
                       .negative = negative && layout->family != FAMILY_NAN_SIGN_ONLY,
                       .significand = has_infinity(layout) ? payload : payload | FLOAT_QUIET_BIT};
}

float_parts float_unpack(const mica_number *number) {
  const float_layout *layout = &float_layouts[number->format];
  bool explicit_one = layout->family == FAMILY_EXPLICIT_ONE, exponent_only = layout->family == FAMILY_EXPONENT_ONLY;
  uint128 bits = number_inline_bits(number), one = leading_one(layout), fraction = bits & (one - 1);
  uint32_t sign_and_field = (uint32_t)(bits >> (layout->precision - !explicit_one));
  uint32_t field = sign_and_field & ((1u << layout->exponent_bits) - 1);
  bool negative = sign_and_field != field;
  bool normal = explicit_one ? (bits & one) != 0 : field != 0 || exponent_only;
  bool malformed = field != 0 && !normal; // x87 treats a missing leading bit as a NaN.
  if (malformed || is_special(layout, field, fraction, negative))
    return unpack_special(layout, fraction, negative, malformed);
  return (float_parts){
      .significand = normal ? fraction | one : fraction,
      .exponent = least_exponent(layout) + (int)field - (field != 0 && !exponent_only),
      .kind = normal     ? MICA_CLASS_NORMAL
              : fraction ? MICA_CLASS_SUBNORMAL
                         : MICA_CLASS_ZERO,
      .negative = negative,
  };
}

// ---- Special values ----

mica_flags float_set_quiet_nan(mica_number *result, mica_float_format format, bool negative, uint128 payload) {
  const float_layout *layout = &float_layouts[format];
  if (layout->family == FAMILY_FINITE) {
    pack(result, format, negative, largest_magnitude(layout));
    return MICA_FLAG_INVALID;
  }
  if (layout->family == FAMILY_NAN_SIGN_ONLY) {
    pack(result, format, true, 0);
    return 0;
  }
  uint128 fraction = has_infinity(layout) ? (payload | FLOAT_QUIET_BIT) >> (129 - layout->precision) : 0;
  pack(result, format, negative, largest_magnitude(layout) + 1 + fraction);
  return 0;
}

mica_flags float_set_invalid(mica_number *result, mica_float_format format) {
  float_set_quiet_nan(result, format, false, 0);
  return MICA_FLAG_INVALID;
}

mica_flags float_set_infinity(mica_number *result, mica_float_format format, bool negative) {
  const float_layout *layout = &float_layouts[format];
  if (has_infinity(layout))
    pack(result, format, negative, largest_magnitude(layout) + 1);
  else
    float_set_quiet_nan(result, format, negative, 0);
  return flags_inexact(!has_infinity(layout));
}

bool float_propagate_nan(mica_number *result, const mica_number *a, const mica_number *b, const mica_number *c,
                         mica_flags *flags) {
  const mica_number *operands[] = {a, b ? b : a, c ? c : a};
  float_parts first = {0};
  *flags = 0;
  for (size_t i = 0; i < MICA_COUNT(operands); i++) {
    float_parts operand = float_unpack(operands[i]);
    if (first.kind != MICA_CLASS_NAN)
      first = operand;
    if (float_is_signalling(&operand))
      *flags = MICA_FLAG_INVALID;
  }
  if (first.kind == MICA_CLASS_NAN)
    float_set_quiet_nan(result, a->format, first.negative, first.significand);
  return first.kind == MICA_CLASS_NAN;
}

// ---- Rounding ----

// Whether to round the magnitude up. `lost` is what was dropped, as a fraction of the last bit with its point above.
static inline bool rounds_away(mica_rounding rounding, bool negative, bool odd, uint128 lost) {
  const uint128 half = (uint128)1 << 127;
  if (rounding == MICA_ROUND_NEAREST_EVEN)
    return (lost | odd) > half;
  if (rounding == MICA_ROUND_NEAREST_AWAY)
    return lost >= half;
  return lost && rounding == (negative ? MICA_ROUND_DOWN : MICA_ROUND_UP);
}

inline mica_flags float_drop_bits(float_parts *value, int64_t count, mica_rounding rounding) {
  uint128 lost = (count > 128 ? value->significand != 0 : value->significand << (128 - count)) | value->sticky;
  uint128 kept = count >= 128 ? 0 : value->significand >> count;
  value->significand = kept + rounds_away(rounding, value->negative, kept & 1, lost);
  value->exponent += count;
  value->sticky = false;
  return flags_inexact(lost != 0);
}

// Zero, or the least value of a format that has none. Reports if that or the sign makes it differ.
static mica_flags set_zero(mica_number *result, mica_float_format format, bool negative) {
  float_family family = float_layouts[format].family;
  bool loses_sign = negative && family == FAMILY_NAN_SIGN_ONLY;
  pack(result, format, negative && !loses_sign, 0);
  return flags_inexact(loses_sign || family == FAMILY_EXPONENT_ONLY);
}

static mica_flags set_overflowed(mica_number *result, mica_float_format format, bool negative, mica_rounding rounding) {
  if (rounds_away(rounding, negative, true, ~(uint128)0))
    float_set_infinity(result, format, negative);
  else
    pack(result, format, negative, largest_magnitude(&float_layouts[format]));
  return MICA_FLAG_OVERFLOW | MICA_FLAG_INEXACT;
}

mica_flags float_round(mica_number *result, mica_float_format format, const float_parts *value,
                       mica_rounding rounding) {
  const float_layout *layout = &float_layouts[format];
  bool exponent_only = layout->family == FAMILY_EXPONENT_ONLY;
  if (value->significand == 0)
    return set_zero(result, format, value->negative);
  if (exponent_only && value->negative)
    return float_set_invalid(result, format);

  // Count the binades above the lowest one, which the subnormals share, and cut the significand to match.
  int64_t binade = value->exponent + bits_length(value->significand) - 1 - layout->min_exponent;
  if (binade >= 1 << layout->exponent_bits)
    return set_overflowed(result, format, value->negative, rounding);
  binade = binade < 0 ? 0 : binade;
  int64_t excess = least_exponent(layout) + binade - value->exponent;
  float_parts rounded = *value;
  mica_flags flags = 0;
  if (excess > 0)
    flags = float_drop_bits(&rounded, excess, rounding);
  else
    rounded.significand <<= -excess;

  if (flags && rounded.significand < leading_one(layout))
    flags |= MICA_FLAG_UNDERFLOW;
  if (rounded.significand == 0)
    return flags | set_zero(result, format, value->negative);
  uint128 magnitude = ((uint128)binade << (layout->precision - 1)) + rounded.significand - exponent_only;
  if (magnitude > largest_magnitude(layout))
    return set_overflowed(result, format, value->negative, rounding);
  pack(result, format, value->negative, magnitude);
  return flags;
}

mica_flags float_round_wide(mica_number *result, mica_float_format format, mpz_t integer, int64_t exponent, bool sticky,
                            mica_rounding rounding) {
  size_t length = mpz_sizeinbase(integer, 2), excess = length > 128 ? length - 128 : 0;
  float_parts value = {.exponent = exponent + (int64_t)excess,
                       .negative = mpz_sgn(integer) < 0,
                       .sticky = sticky || mpz_scan1(integer, 0) < excess};
  mpz_tdiv_q_2exp(integer, integer, excess);
  value.significand = wide_low_bits(integer);
  mpz_clear(integer);
  return float_round(result, format, &value, rounding);
}
