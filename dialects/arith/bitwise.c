// And, or, exclusive or, and shifts.
#include "parts.h"

static mica_outcome compute_andi(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_int_and(out, &in[0], &in[1]);
  return MICA_COMPUTED;
}

static mica_outcome compute_ori(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_int_or(out, &in[0], &in[1]);
  return MICA_COMPUTED;
}

static mica_outcome compute_xori(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_int_xor(out, &in[0], &in[1]);
  return MICA_COMPUTED;
}

static bool is_complement(const mica_value *value, const mica_value *of) {
  const mica_op *flip = defined_by(value, "arith.xori");
  return flip && lhs_of(flip) == of && mica_attr_is_int(mica_value_constant(rhs_of(flip)), -1);
}

// Whether `value` comes from another op of the same kind, which has taken in `operand` already.
static bool has_absorbed(const mica_op *op, const mica_value *value, const mica_value *operand) {
  const mica_op *inner = mica_value_op(value);
  return inner && mica_op_kind_of(inner) == mica_op_kind_of(op) && operand_beside(inner, operand);
}

// And and or are duals: what decides the result of one is the identity of the other.
static bool fold_and_or(const mica_op *op, mica_fold *fold, int64_t deciding) {
  mica_value *lhs = lhs_of(op), *rhs = rhs_of(op);
  if (rhs_is(fold, deciding) || is_complement(lhs, rhs) || is_complement(rhs, lhs))
    return fold_to_int(op, fold, deciding);
  if (rhs_is(fold, ~deciding) || has_absorbed(op, lhs, rhs))
    return mica_fold_to_value(fold, lhs);
  return has_absorbed(op, rhs, lhs) && mica_fold_to_value(fold, rhs);
}

static bool fold_andi(const mica_op *op, mica_fold *fold) {
  return fold_and_or(op, fold, 0);
}

static bool fold_ori(const mica_op *op, mica_fold *fold) {
  return fold_and_or(op, fold, -1);
}

static bool fold_xori(const mica_op *op, mica_fold *fold) {
  mica_value *lhs = lhs_of(op), *rhs = rhs_of(op);
  if (rhs_is(fold, 0))
    return mica_fold_to_value(fold, lhs);
  if (lhs == rhs)
    return fold_to_int(op, fold, 0);
  return mica_fold_to_value(fold, operand_beside(defined_by(lhs, "arith.xori"), rhs)) ||
         mica_fold_to_value(fold, operand_beside(defined_by(rhs, "arith.xori"), lhs));
}

static mica_outcome compute_shli(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_flags happened = mica_int_shl(out, &in[0], &in[1]);
  return happened & MICA_FLAG_INVALID ? MICA_POISON : unless_ruled_out(op, happened);
}

static mica_outcome shift_right(const mica_op *op, const mica_number *in, mica_number *out, mica_sign sign) {
  const mica_flags happened = mica_int_shr(out, &in[0], &in[1], sign);
  return happened & MICA_FLAG_INVALID ? MICA_POISON : unless_inexact(op, happened);
}

static mica_outcome compute_shrui(const mica_op *op, const mica_number *in, mica_number *out) {
  return shift_right(op, in, out, MICA_AS_UNSIGNED);
}

static mica_outcome compute_shrsi(const mica_op *op, const mica_number *in, mica_number *out) {
  return shift_right(op, in, out, MICA_AS_SIGNED);
}

static bool fold_shift(const mica_op *op, mica_fold *fold) {
  return rhs_is(fold, 0) && mica_fold_to_value(fold, lhs_of(op));
}

#define TOO_FAR "The result is poison if the amount, read as unsigned, is not less than the width, "

static const mica_op_def ops[] = {
    {MICA_OP("arith.andi", "The bits that are set in both integers."), INTEGER_BINARY,
     .traits = "pure, elementwise, commutative, idempotent", .fold = fold_andi, .compute = compute_andi},
    {MICA_OP("arith.ori", "The bits that are set in either integer."), INTEGER_BINARY,
     .traits = "pure, elementwise, commutative, idempotent", .fold = fold_ori, .compute = compute_ori},
    {MICA_OP("arith.xori", "The bits in which two integers differ."), INTEGER_BINARY,
     .traits = "pure, elementwise, commutative", .fold = fold_xori, .compute = compute_xori},
    {MICA_OP("arith.shli", "Shifts left."),
     .description = TOO_FAR "or if it overflows in a way that `nsw` or `nuw` rules out.", WRAPPING_BINARY,
     .traits = "pure, elementwise", .fold = fold_shift, .compute = compute_shli},
    {MICA_OP("arith.shrui", "Shifts right, filling with zeros."),
     .description = TOO_FAR "or with `exact` if a set bit is lost.", EXACT_BINARY, .traits = "pure, elementwise",
     .fold = fold_shift, .compute = compute_shrui},
    {MICA_OP("arith.shrsi", "Shifts right, filling with the sign."),
     .description = TOO_FAR "or with `exact` if a set bit is lost.", EXACT_BINARY, .traits = "pure, elementwise",
     .fold = fold_shift, .compute = compute_shrsi},
    {0},
};

static bool have_one_type(const mica_op *op, mica_rewriter *rewriter) {
  (void)op;
  return mica_value_type(mica_rewriter_value(rewriter, "x")) == mica_value_type(mica_rewriter_value(rewriter, "y")) ||
         mica_rewriter_decline(rewriter, "the operands are extended from different types");
}

// Bits are combined before they are extended.
#define NARROW(op, extend)                                                                                             \
  MICA_RULE("(" op " (" extend " $x) (" extend " $y)) -> (" extend " (" op " $x $y))"), .guard = have_one_type

static const mica_pattern_def patterns[] = {
    {NARROW("arith.andi", "arith.extui")},
    {NARROW("arith.andi", "arith.extsi")},
    {NARROW("arith.ori", "arith.extui")},
    {NARROW("arith.ori", "arith.extsi")},
    {NARROW("arith.xori", "arith.extui")},
    {NARROW("arith.xori", "arith.extsi")},
    {0},
};

const mica_dialect_def arith_bitwise_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
