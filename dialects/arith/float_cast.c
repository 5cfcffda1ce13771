// Casts between float formats, and between floats and integers. Two casts merge only if the first is exact, since
// rounding twice can differ from rounding once.
#include "parts.h"

#include <math.h>

static mica_rounding rounding_of(const mica_op *op) {
  return (mica_rounding)mica_attr_int_value(mica_op_attr(op, "roundingmode"));
}

static mica_outcome compute_convert(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_flags happened = mica_float_convert(out, in, out->format, rounding_of(op));
  const bool is_finite = mica_float_classify(in) < MICA_CLASS_INFINITE;
  return arith_float_outcome(op, mica_op_attr(op, "fastmath"), in, out, is_finite ? happened : MICA_FLAG_INVALID);
}

// A scale counts as the power of two that f8E8M0FNU holds for it: its exponent alone.
static mica_flags convert_scale(mica_number *result, const mica_number *scale, mica_float_format format) {
  mica_float_convert(result, scale, MICA_FLOAT_F8E8M0FNU, MICA_ROUND_TOWARD_ZERO);
  return mica_float_convert(result, result, format, MICA_ROUND_NEAREST_EVEN);
}

static mica_outcome compute_scaling_extf(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_number scale = {0};
  mica_flags happened = convert_scale(&scale, &in[1], out->format);
  happened |= mica_float_convert(out, &in[0], out->format, MICA_ROUND_NEAREST_EVEN);
  happened |= mica_float_mul(out, out, &scale, MICA_ROUND_NEAREST_EVEN);
  return arith_float_outcome(op, mica_op_attr(op, "fastmath"), in, out, happened);
}

static mica_outcome compute_scaling_truncf(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_number scaled[2] = {{0}, in[1]};
  convert_scale(&scaled[0], &in[1], in[0].format);
  mica_float_div(&scaled[0], &in[0], &scaled[0], MICA_ROUND_NEAREST_EVEN);
  return compute_convert(op, scaled, out);
}

static mica_outcome from_integer(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_sign sign = *(const mica_sign *)mica_op_user_data(op);
  return arith_float_outcome(op, NULL, in, out,
                             mica_float_from_int(out, in, sign, out->format, MICA_ROUND_NEAREST_EVEN));
}

static mica_outcome to_integer(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_sign sign = *(const mica_sign *)mica_op_user_data(op);
  return mica_float_to_int(out, in, out->width, sign, MICA_ROUND_TOWARD_ZERO) & MICA_FLAG_INVALID ? MICA_POISON
                                                                                                  : MICA_COMPUTED;
}

// Whether `wide` has every value of `narrow`. Precision and the values at the edges settle it.
static bool format_includes(mica_float_format wide, mica_float_format narrow) {
  if (!wide || !narrow || mica_float_format_precision(wide) < mica_float_format_precision(narrow))
    return false;
  mica_number edges[4] = {0}, converted = {0};
  mica_float_set_largest(&edges[0], narrow);
  mica_number_set_words(&edges[1], edges[0].width, narrow, (const uint64_t[]){1}, 1);
  mica_float_set(&edges[2], narrow, -0.0);
  mica_float_set(&edges[3], narrow, -INFINITY);
  for (size_t i = 0; i < MICA_COUNT(edges); i++) {
    mica_float_convert(&converted, &edges[i], wide, MICA_ROUND_NEAREST_EVEN);
    mica_float_convert(&converted, &converted, narrow, MICA_ROUND_NEAREST_EVEN);
    if (mica_float_classify(&edges[i]) == MICA_CLASS_NAN ? mica_float_classify(&converted) != MICA_CLASS_NAN
                                                         : !mica_number_equal(&converted, &edges[i]))
      return false;
  }
  return true;
}

// `contract` on both casts allows the rounding between them to be left out.
static bool fold_extf(const mica_op *op, mica_fold *fold) {
  const mica_op *inner = defined_by(lhs_of(op), "arith.truncf");
  return inner && has_fastmath(op, MICA_FASTMATH_CONTRACT) && has_fastmath(inner, MICA_FASTMATH_CONTRACT) &&
         mica_value_type(lhs_of(inner)) == type_of(op) && mica_fold_to_value(fold, lhs_of(inner));
}

static bool fold_truncf(const mica_op *op, mica_fold *fold) {
  const mica_op *inner = defined_by(lhs_of(op), "arith.extf");
  mica_value *source = inner ? lhs_of(inner) : NULL;
  if (!source || !format_includes(format_of(lhs_of(op)), format_of(source)))
    return false;
  if (mica_value_type(source) == type_of(op))
    return mica_fold_to_value(fold, source);
  const uint32_t width = width_of(mica_op_result(op, 0));
  return width && width < width_of(source) && mica_fold_set_operand(fold, 0, source);
}

#define ROUNDING "roundingmode?: arith.rounding_mode, "
#define ROUNDING_SYNTAX "($roundingmode^)? "
#define OPTIONAL_FASTMATH "fastmath?: arith.fastmath"
#define SCALING_CAST(flags)                                                                                            \
  .operands = "in: T, scale: like<float>", .results = "out: shape(T, float)", .where = "T: like<float>",               \
  .traits = "pure, elementwise",                                                                                       \
  .format = "$in `,` $scale " flags " attr-dict `:` type($in) `,` type($scale) `to` type($out)"
#define READ(sign) .user_data = (void *)(&(const mica_sign){sign})
#define FROM_INTEGER CAST("like<integer.signless>", "float", ""), .compute = from_integer
#define TO_INTEGER                                                                                                     \
  CAST("like<float>", "integer.signless", ""), .description = "The result is poison if it does not fit.",              \
                                               .compute = to_integer

static const mica_op_def ops[] = {
    {MICA_OP("arith.extf", "Converts a float to a wider format."), CAST("like<float>", "float", FASTMATH_SYNTAX),
     .attributes = OPTIONAL_FASTMATH, .verify_late = arith_verify_widens, .fold = fold_extf,
     .compute = compute_convert},
    {MICA_OP("arith.truncf", "Rounds a float to a narrower format, by default to the nearest value."),
     CAST("like<float>", "float", ROUNDING_SYNTAX FASTMATH_SYNTAX), .attributes = ROUNDING OPTIONAL_FASTMATH,
     .verify_late = arith_verify_narrows, .fold = fold_truncf, .compute = compute_convert},
    {MICA_OP("arith.scaling_extf", "Widens a float, and multiplies it by the power of two in a scale."),
     SCALING_CAST(FASTMATH_SYNTAX), .attributes = OPTIONAL_FASTMATH, .verify_late = arith_verify_widens,
     .compute = compute_scaling_extf},
    {MICA_OP("arith.scaling_truncf", "Divides a float by the power of two in a scale, and narrows it."),
     SCALING_CAST(ROUNDING_SYNTAX FASTMATH_SYNTAX), .attributes = ROUNDING OPTIONAL_FASTMATH,
     .verify_late = arith_verify_narrows, .compute = compute_scaling_truncf},
    {MICA_OP("arith.uitofp", "The float nearest to an unsigned integer."), FROM_INTEGER, READ(MICA_AS_UNSIGNED)},
    {MICA_OP("arith.sitofp", "The float nearest to a signed integer."), FROM_INTEGER, READ(MICA_AS_SIGNED)},
    {MICA_OP("arith.fptoui", "Rounds a float toward zero, to an unsigned integer."), TO_INTEGER,
     READ(MICA_AS_UNSIGNED)},
    {MICA_OP("arith.fptosi", "Rounds a float toward zero, to a signed integer."), TO_INTEGER, READ(MICA_AS_SIGNED)},
    {0},
};

static bool rounds_only_once(const mica_op *op, mica_rewriter *rewriter) {
  const uint32_t width = width_of(mica_rewriter_value(rewriter, "x"));
  const mica_float_format between = format_of(lhs_of(op));
  return (width && format_includes(between, MICA_FLOAT_F16) && width <= mica_float_format_precision(between) &&
          rounding_of(op) == MICA_ROUND_NEAREST_EVEN) ||
         mica_rewriter_decline(rewriter, "rounding twice may differ from rounding once");
}

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(arith.truncf (arith.sitofp $x)) -> (arith.sitofp $x)"), .guard = rounds_only_once},
    {MICA_RULE("(arith.truncf (arith.uitofp $x)) -> (arith.uitofp $x)"), .guard = rounds_only_once},
    {0},
};

const mica_dialect_def arith_float_cast_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
