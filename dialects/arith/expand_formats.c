// Conversions of bf16, f8E8M0FNU and f4E2M1FN as integer ops on the bits of an f32, for targets that lack those
// formats.
#include "expand.h"

enum {
  FRACTION_BITS = 23,
  HALF = 0x3F000000, // 0.5
  QUIET_NAN = 0x7FC00000,
  INFINITE = 0x7F800000,
  TINIEST_SCALE = 0x00400000, // 2 to the -127th, which is subnormal.
};

static mica_value *compare_with(mica_builder *builder, const char *predicate, mica_value *bits, int64_t other) {
  return arith_make_comparison(builder, predicate, bits, make_int(builder, bits, other));
}

// `constant` where `condition` holds, and `bits` elsewhere.
static mica_value *replace_where(mica_builder *builder, mica_value *bits, mica_value *condition, int64_t constant) {
  return make_select(builder, condition, make_int(builder, bits, constant), bits);
}

// Each of these takes the narrow bits in an i32 to those of an f32.

static mica_value *widen_bf16(mica_builder *builder, mica_value *bits) {
  return make_with(builder, "arith.shli", bits, 16);
}

static mica_value *widen_f8e8m0(mica_builder *builder, mica_value *bits) {
  mica_value *wide = make_with(builder, "arith.shli", bits, FRACTION_BITS);
  wide = replace_where(builder, wide, compare_with(builder, "eq", bits, 0), TINIEST_SCALE);
  return replace_where(builder, wide, compare_with(builder, "eq", bits, 0xFF), QUIET_NAN);
}

// From 1.0 up, the three bits of the magnitude line up with the exponent and first fraction bit of an f32.
static mica_value *widen_f4e2m1(mica_builder *builder, mica_value *bits) {
  mica_value *magnitude = make_with(builder, "arith.andi", bits, 7);
  mica_value *normal =
      make_with(builder, "arith.addi", make_with(builder, "arith.shli", magnitude, FRACTION_BITS - 1), HALF);
  mica_value *small = make_with(builder, "arith.muli", magnitude, HALF);
  mica_value *wide = make_select(builder, compare_with(builder, "ult", magnitude, 2), small, normal);
  return make(builder, "arith.ori", wide,
              make_with(builder, "arith.shli", make_with(builder, "arith.andi", bits, 8), 28));
}

// Each of these takes the bits of an f32 to the narrow ones, at the low end of an i32.

// Adding just under half a unit, and the last bit that is kept, rounds to the nearest and ties to even.
static mica_value *narrow_bf16(mica_builder *builder, mica_value *bits) {
  mica_value *high = make_with(builder, "arith.shrui", bits, 16);
  mica_value *bias = make_with(builder, "arith.addi", make_with(builder, "arith.andi", high, 1), 0x7FFF);
  mica_value *rounded = make_with(builder, "arith.shrui", make(builder, "arith.addi", bits, bias), 16);
  mica_value *is_nan = compare_with(builder, "ugt", make_with(builder, "arith.andi", bits, INT32_MAX), INFINITE);
  return make_select(builder, is_nan, make_with(builder, "arith.ori", high, 0x40), rounded);
}

// Both zeros become the least scale, and any other negative number a NaN.
static mica_value *narrow_f8e8m0(mica_builder *builder, mica_value *bits, mica_rounding rounding) {
  bits = replace_where(builder, bits, compare_with(builder, "eq", bits, INT32_MIN), 0);
  mica_value *rounded = bits;
  if (rounding == MICA_ROUND_NEAREST_EVEN) {
    rounded = make_with(builder, "arith.addi", bits, 1 << (FRACTION_BITS - 1));
    rounded = replace_where(builder, rounded, compare_with(builder, "ult", bits, TINIEST_SCALE * 3 / 2), 0);
  }
  mica_value *exponent = make_with(builder, "arith.shrui", rounded, FRACTION_BITS);
  return replace_where(builder, exponent, compare_with(builder, "uge", bits, INFINITE), 0xFF);
}

// The magnitude is how many midpoints between the format's values are passed. A tie goes to the even side.
static mica_value *narrow_f4e2m1(mica_builder *builder, mica_value *bits) {
  static const int64_t midpoints[] = {0x3E800000, 0x3F400000, 0x3FA00000, 0x3FE00000,
                                      0x40200000, 0x40600000, 0x40A00000};
  mica_value *magnitude = make_with(builder, "arith.andi", bits, INT32_MAX), *narrow = make_int(builder, bits, 0);
  for (size_t i = 0; i < MICA_COUNT(midpoints); i++)
    narrow = replace_where(builder, narrow, compare_with(builder, i % 2 ? "uge" : "ugt", magnitude, midpoints[i]),
                           (int64_t)i + 1);
  return make(builder, "arith.ori", narrow,
              make_with(builder, "arith.andi", make_with(builder, "arith.shrui", bits, 28), 8));
}

static mica_value *expand_extf(mica_builder *builder, const mica_op *op) {
  mica_context *context = mica_builder_context(builder);
  const mica_float_format from = format_of(lhs_of(op));
  mica_value *bits = make_cast(builder, "arith.extui", make_bits(builder, lhs_of(op)), mica_type_int(context, 32));
  bits = (from == MICA_FLOAT_BF16        ? widen_bf16
          : from == MICA_FLOAT_F8E8M0FNU ? widen_f8e8m0
                                         : widen_f4e2m1)(builder, bits);
  mica_value *single = make_cast(builder, "arith.bitcast", bits, mica_type_float(context, MICA_FLOAT_F32));
  return arith_make_conversion(builder, single, format_of(mica_op_result(op, 0)));
}

// A source that is wider than f32 would be rounded twice.
static mica_value *expand_truncf(mica_builder *builder, const mica_op *op) {
  const mica_float_format to = format_of(mica_op_result(op, 0));
  const mica_rounding rounding = (mica_rounding)mica_attr_int_value(mica_op_attr(op, "roundingmode"));
  if (width_of(lhs_of(op)) > 32 ||
      !(rounding == MICA_ROUND_NEAREST_EVEN || (rounding == MICA_ROUND_TOWARD_ZERO && to == MICA_FLOAT_F8E8M0FNU)))
    return NULL;
  mica_value *bits = make_bits(builder, arith_make_conversion(builder, lhs_of(op), MICA_FLOAT_F32));
  bits = to == MICA_FLOAT_BF16        ? narrow_bf16(builder, bits)
         : to == MICA_FLOAT_F8E8M0FNU ? narrow_f8e8m0(builder, bits, rounding)
                                      : narrow_f4e2m1(builder, bits);
  bits = make_cast(builder, "arith.trunci", bits,
                   mica_type_int(mica_builder_context(builder), mica_float_format_width(to)));
  return make_cast(builder, "arith.bitcast", bits, mica_type_scalar(type_of(op)));
}

mica_value *arith_expand_conversion(mica_builder *builder, const mica_op *op) {
  return (mica_op_is(op, "arith.extf") ? expand_extf : expand_truncf)(builder, op);
}
