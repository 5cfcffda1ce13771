// The binary ops of `index`. Unless the data layout says that indices are narrow, each is computed for a 64-bit target
// and for a 32-bit one, and folds only if the narrow result is the low half of the wide one.
#include "parts.h"

static const mica_flags UNDEFINED = MICA_FLAG_DIVIDE_BY_ZERO | MICA_FLAG_SIGNED_OVERFLOW, POISON = MICA_FLAG_INVALID;

mica_outcome index_compute(const mica_op *op, index_operation operation, const mica_number *in, mica_number *out) {
  mica_number a = {0}, b = {0}, narrow = {0}, low_half = {0};
  mica_int_resize(&a, &in[0], narrowest_target(in[0].width), MICA_AS_SIGNED);
  mica_int_resize(&b, &in[1], a.width, MICA_AS_SIGNED);
  const mica_flags if_wide = operation(op, out, &in[0], &in[1]), if_narrow = operation(op, &narrow, &a, &b);
  if (if_wide & UNDEFINED)
    return MICA_UNDEFINED;
  if (if_wide & if_narrow & POISON)
    return MICA_POISON;
  mica_int_resize(&low_half, out, narrow.width, MICA_AS_SIGNED);
  const bool agree =
      !((if_wide | if_narrow) & (MICA_FLAG_DIVIDE_BY_ZERO | POISON)) && mica_number_equal(&low_half, &narrow);
  return agree ? MICA_COMPUTED : MICA_DECLINED;
}

static mica_flags apply(const mica_op *op, mica_number *result, const mica_number *a, const mica_number *b) {
  const index_binary *kind = mica_op_user_data(op);
  // clang-format off
  switch (kind->operation) {
  case MICA_RANGE_ADD: mica_int_add(result, a, b); break;
  case MICA_RANGE_SUB: mica_int_sub(result, a, b); break;
  case MICA_RANGE_MUL: mica_int_mul(result, a, b); break;
  case MICA_RANGE_DIV: return mica_int_div(result, a, b, kind->sign, MICA_ROUND_TOWARD_ZERO);
  case MICA_RANGE_CEIL_DIV: return mica_int_div(result, a, b, kind->sign, MICA_ROUND_UP);
  case MICA_RANGE_FLOOR_DIV: return mica_int_div(result, a, b, kind->sign, MICA_ROUND_DOWN);
  case MICA_RANGE_REM: return mica_int_rem(result, a, b, kind->sign) & MICA_FLAG_DIVIDE_BY_ZERO;
  case MICA_RANGE_MAX: mica_number_copy(result, mica_int_compare(a, b, kind->sign) > 0 ? a : b); break;
  case MICA_RANGE_MIN: mica_number_copy(result, mica_int_compare(a, b, kind->sign) < 0 ? a : b); break;
  case MICA_RANGE_SHL: return mica_int_shl(result, a, b) & POISON;
  case MICA_RANGE_SHR: return mica_int_shr(result, a, b, kind->sign);
  case MICA_RANGE_AND: mica_int_and(result, a, b); break;
  case MICA_RANGE_OR: mica_int_or(result, a, b); break;
  case MICA_RANGE_XOR: mica_int_xor(result, a, b); break;
  }
  // clang-format on
  return 0;
}

static mica_outcome compute_binary(const mica_op *op, const mica_number *in, mica_number *out) {
  return index_compute(op, apply, in, out);
}

static mica_outcome run_binary(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_flags happened = apply(op, out, &in[0], &in[1]);
  return happened & UNDEFINED ? MICA_UNDEFINED : happened & POISON ? MICA_POISON : MICA_COMPUTED;
}

// x op identity is x.
static bool fold_identity(const mica_op *op, mica_fold *fold, int64_t identity) {
  return mica_attr_is_int(mica_fold_constant(fold, 1), identity) && mica_fold_to_value(fold, mica_op_operand(op, 0));
}

static bool fold_with_zero(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, 0);
}

static bool fold_with_one(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, 1);
}

static bool fold_to_zero(mica_fold *fold) {
  const mica_attr *rhs = mica_fold_constant(fold, 1);
  return mica_attr_is_int(rhs, 0) && mica_fold_to_constant(fold, rhs);
}

static bool fold_mul(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, 1) || fold_to_zero(fold);
}

static bool fold_and(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, -1) || fold_to_zero(fold);
}

// The divisor is neither 0 nor -1 on any target.
static bool has_safe_divisor(const mica_op *op) {
  const uint32_t low_half = (uint32_t)mica_attr_int_value(mica_value_constant(mica_op_operand(op, 1)));
  return low_half != 0 && low_half != UINT32_MAX;
}

static const mica_speculation_interface speculation = {MICA_IMPLEMENT_SPECULATION, .is_speculatable = has_safe_divisor};

#define TABLE(operation, sign)                                                                                         \
  .operands = "lhs: index, rhs: index", .results = "result: index", .format = "$lhs `,` $rhs attr-dict",               \
  .compute = compute_binary, .user_data = (void *)(&(const index_binary){MICA_RANGE_##operation, MICA_AS_##sign})
#define BINARY(operation, sign)                                                                                        \
  TABLE(operation, sign), .interfaces = MICA_INTERFACES(RUNS_AS(run_binary), &index_binary_range)
#define DIVISION(operation, sign)                                                                                      \
  TABLE(operation, sign), .traits = "no_effects",                                                                      \
                          .interfaces = MICA_INTERFACES(&speculation, RUNS_AS(run_binary), &index_binary_range)
#define QUOTIENT(operation, sign)                                                                                      \
  DIVISION(operation, sign), .fold = fold_with_one,                                                                    \
                             .description = "Dividing by zero is undefined behaviour, and so is overflow."
#define REMAINDER(sign) DIVISION(REM, sign), .description = "Dividing by zero is undefined behaviour."
#define SHIFT(operation, sign)                                                                                         \
  BINARY(operation, sign), .traits = "pure", .fold = fold_with_zero,                                                   \
                           .description = "The result is poison unless the amount is less than the target's width."
#define COMMUTES .traits = "pure, commutative"
#define ABSORBS .traits = "pure, commutative, idempotent"

static const mica_op_def ops[] = {
    {MICA_OP("index.add", "Adds, and wraps."), BINARY(ADD, UNSIGNED), COMMUTES, .fold = fold_with_zero},
    {MICA_OP("index.sub", "Subtracts, and wraps."), BINARY(SUB, UNSIGNED), .traits = "pure", .fold = fold_with_zero},
    {MICA_OP("index.mul", "Multiplies, and wraps."), BINARY(MUL, UNSIGNED), COMMUTES, .fold = fold_mul},
    {MICA_OP("index.divs", "Divides as signed, rounding toward zero."), QUOTIENT(DIV, SIGNED)},
    {MICA_OP("index.divu", "Divides as unsigned, rounding down."), QUOTIENT(DIV, UNSIGNED)},
    {MICA_OP("index.ceildivs", "Divides as signed, rounding up."), QUOTIENT(CEIL_DIV, SIGNED)},
    {MICA_OP("index.ceildivu", "Divides as unsigned, rounding up."), QUOTIENT(CEIL_DIV, UNSIGNED)},
    {MICA_OP("index.floordivs", "Divides as signed, rounding down."), QUOTIENT(FLOOR_DIV, SIGNED)},
    {MICA_OP("index.rems", "The signed remainder, which has the sign of the dividend."), REMAINDER(SIGNED)},
    {MICA_OP("index.remu", "The unsigned remainder."), REMAINDER(UNSIGNED)},
    {MICA_OP("index.maxs", "The greater, as signed."), BINARY(MAX, SIGNED), ABSORBS},
    {MICA_OP("index.maxu", "The greater, as unsigned."), BINARY(MAX, UNSIGNED), ABSORBS},
    {MICA_OP("index.mins", "The lesser, as signed."), BINARY(MIN, SIGNED), ABSORBS},
    {MICA_OP("index.minu", "The lesser, as unsigned."), BINARY(MIN, UNSIGNED), ABSORBS},
    {MICA_OP("index.shl", "Shifts left."), SHIFT(SHL, UNSIGNED)},
    {MICA_OP("index.shrs", "Shifts right, filling with the sign."), SHIFT(SHR, SIGNED)},
    {MICA_OP("index.shru", "Shifts right, filling with zeros."), SHIFT(SHR, UNSIGNED)},
    {MICA_OP("index.and", "The bits that are set in both."), BINARY(AND, UNSIGNED), ABSORBS, .fold = fold_and},
    {MICA_OP("index.or", "The bits that are set in either."), BINARY(OR, UNSIGNED), ABSORBS, .fold = fold_with_zero},
    {MICA_OP("index.xor", "The bits that differ."), BINARY(XOR, UNSIGNED), COMMUTES, .fold = fold_with_zero},
    {0},
};

#define GATHER_CONSTANTS(op)                                                                                           \
  MICA_RULE("(" op " (" op " $x $a:(constant $_)) $b:(constant $_)) -> (" op " $x (" op " $a $b))")

static const mica_pattern_def patterns[] = {
    {GATHER_CONSTANTS("index.add")},  {GATHER_CONSTANTS("index.mul")},
    {GATHER_CONSTANTS("index.maxs")}, {GATHER_CONSTANTS("index.maxu")},
    {GATHER_CONSTANTS("index.mins")}, {GATHER_CONSTANTS("index.minu")},
    {GATHER_CONSTANTS("index.and")},  {GATHER_CONSTANTS("index.or")},
    {GATHER_CONSTANTS("index.xor")},  {0},
};

const mica_dialect_def index_arithmetic_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
