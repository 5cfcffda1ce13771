// What a float is, without any rounding: its class, its sign and its place in the order.
#include "number/float_encoding.h"

#include <inttypes.h>

mica_float_class mica_float_classify(const mica_number *number) {
  return float_unpack(number).kind;
}

// ---- Signs ----

bool mica_float_is_negative(const mica_number *number) {
  return float_layouts[number->format].family != FAMILY_EXPONENT_ONLY && mica_int_is_negative(number);
}

static void set_sign(mica_number *result, const mica_number *a, bool negative) {
  float_family family = float_layouts[a->format].family;
  uint128 bits = number_inline_bits(a), sign = (uint128)1 << (a->width - 1), magnitude = bits & ~sign;
  bool has_one_sign = family == FAMILY_EXPONENT_ONLY || (family == FAMILY_NAN_SIGN_ONLY && magnitude == 0);
  if (!has_one_sign)
    bits = negative ? magnitude | sign : magnitude;
  number_set_inline(result, a->width, a->format, bits);
}

void mica_float_neg(mica_number *result, const mica_number *a) {
  set_sign(result, a, !mica_float_is_negative(a));
}

void mica_float_abs(mica_number *result, const mica_number *a) {
  set_sign(result, a, false);
}

void mica_float_copysign(mica_number *result, const mica_number *magnitude, const mica_number *sign) {
  set_sign(result, magnitude, mica_float_is_negative(sign));
}

// ---- Order ----

static mica_order order_of(bool less, bool greater) {
  return less ? MICA_ORDER_LESS : greater ? MICA_ORDER_GREATER : MICA_ORDER_EQUAL;
}

// An integer that orders the values of one format, NaNs aside, with both zeros at 0.
static int128 rank(const float_parts *value, const float_layout *layout) {
  int128 binade = value->exponent - layout->min_exponent + layout->precision - 1;
  if (value->kind == MICA_CLASS_INFINITE)
    binade = ((int128)1 << layout->exponent_bits) - 1;
  int128 magnitude = (binade << (layout->precision - 1)) + (int128)value->significand;
  return value->negative ? -magnitude : magnitude;
}

SLOW_PATH static mica_order compare_parts(const mica_number *a, const mica_number *b) {
  float_parts left = float_unpack(a), right = float_unpack(b);
  if (left.kind == MICA_CLASS_NAN || right.kind == MICA_CLASS_NAN)
    return MICA_ORDER_UNORDERED;
  const float_layout *layout = &float_layouts[a->format];
  int128 left_rank = rank(&left, layout), right_rank = rank(&right, layout);
  return order_of(left_rank < right_rank, right_rank < left_rank);
}

// The same as `rank`, for f32 and f64. The processor's own comparison would depend on its mode.
static inline int64_t machine_rank(const mica_number *number) {
  const int64_t magnitude = (int64_t)(number->bits.words[0] & bits_low_mask(number->width - 1));
  return narrow_signed(number) < 0 ? -magnitude : magnitude;
}

mica_order mica_float_compare(const mica_number *a, const mica_number *b) {
  if (!float_is_machine(a->format))
    return compare_parts(a, b);
  const int64_t infinity = a->format == MICA_FLOAT_F32 ? 0x7F800000 : 0x7FF0000000000000;
  const int64_t left = machine_rank(a), right = machine_rank(b);
  return imaxabs(left) > infinity || imaxabs(right) > infinity ? MICA_ORDER_UNORDERED
                                                               : order_of(left < right, right < left);
}

static void choose(mica_number *result, const mica_number *a, const mica_number *b, mica_order wanted,
                   bool prefers_number) {
  mica_order order = mica_float_compare(a, b);
  if (order == MICA_ORDER_EQUAL)
    order = mica_float_is_negative(a) ? MICA_ORDER_LESS : MICA_ORDER_GREATER;
  mica_flags ignored;
  if (order != MICA_ORDER_UNORDERED)
    mica_number_copy(result, order == wanted ? a : b);
  else if (prefers_number)
    mica_number_copy(result, mica_float_classify(b) == MICA_CLASS_NAN ? a : b);
  else
    float_propagate_nan(result, a, b, NULL, &ignored);
}

void mica_float_minimum(mica_number *result, const mica_number *a, const mica_number *b) {
  choose(result, a, b, MICA_ORDER_LESS, false);
}

void mica_float_maximum(mica_number *result, const mica_number *a, const mica_number *b) {
  choose(result, a, b, MICA_ORDER_GREATER, false);
}

void mica_float_minnum(mica_number *result, const mica_number *a, const mica_number *b) {
  choose(result, a, b, MICA_ORDER_LESS, true);
}

void mica_float_maxnum(mica_number *result, const mica_number *a, const mica_number *b) {
  choose(result, a, b, MICA_ORDER_GREATER, true);
}
