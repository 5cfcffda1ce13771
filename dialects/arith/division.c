// Quotients and remainders of integers. They can have undefined behaviour, so they are speculated only with a divisor
// that is known to be safe.
#include "parts.h"

typedef struct division {
  mica_sign sign;
  mica_rounding rounding;
} division;

static mica_outcome compute_quotient(const mica_op *op, const mica_number *in, mica_number *out) {
  const division *kind = mica_op_user_data(op);
  const mica_flags happened = mica_int_div(out, &in[0], &in[1], kind->sign, kind->rounding);
  if (happened & (MICA_FLAG_DIVIDE_BY_ZERO | MICA_FLAG_SIGNED_OVERFLOW))
    return MICA_UNDEFINED;
  return kind->rounding == MICA_ROUND_TOWARD_ZERO ? unless_inexact(op, happened) : MICA_COMPUTED;
}

static mica_outcome compute_remainder(const mica_op *op, const mica_number *in, mica_number *out) {
  const division *kind = mica_op_user_data(op);
  return mica_int_rem(out, &in[0], &in[1], kind->sign) & MICA_FLAG_DIVIDE_BY_ZERO ? MICA_UNDEFINED : MICA_COMPUTED;
}

// x / 1 is x, and (a * b) / b is a if the product did not wrap.
static bool fold_quotient(const mica_op *op, mica_fold *fold) {
  if (rhs_is(fold, 1))
    return mica_fold_to_value(fold, lhs_of(op));
  const division *kind = mica_op_user_data(op);
  const mica_op *product = defined_by(lhs_of(op), "arith.muli");
  return product && ruled_out(product) & (kind->sign == MICA_AS_SIGNED ? MICA_OVERFLOW_NSW : MICA_OVERFLOW_NUW) &&
         mica_fold_to_value(fold, operand_beside(product, rhs_of(op)));
}

static bool fold_remainder(const mica_op *op, mica_fold *fold) {
  return rhs_is(fold, 1) && fold_to_int(op, fold, 0);
}

// Machines trap on the remainder of the minimum by -1 as they do on its quotient.
static bool has_safe_divisor(const mica_op *op) {
  const division *kind = mica_op_user_data(op);
  mica_number divisor = {0};
  const bool is_safe = mica_attr_get_number(mica_value_constant(rhs_of(op)), &divisor) && !mica_int_is(&divisor, 0) &&
                       !(kind->sign == MICA_AS_SIGNED && mica_int_is(&divisor, -1));
  mica_number_clear(&divisor);
  return is_safe;
}

static const mica_speculation_interface speculation = {MICA_IMPLEMENT_SPECULATION, .is_speculatable = has_safe_divisor};

#define DIVISION(sign, rounding)                                                                                       \
  .traits = "no_effects, elementwise", .interfaces = MICA_INTERFACES(&speculation),                                    \
  .user_data = (void *)(&(const division){sign, rounding})
#define QUOTIENT(sign, rounding) DIVISION(sign, rounding), .fold = fold_quotient, .compute = compute_quotient
#define REMAINDER(sign) DIVISION(sign, MICA_ROUND_TOWARD_ZERO), .fold = fold_remainder, .compute = compute_remainder

#define BY_ZERO "Dividing by zero is undefined behaviour."
#define BY_ZERO_OR_OVERFLOW "Dividing by zero, or the least integer by -1, is undefined behaviour."
#define EXACT " With `exact`, the result is poison if there is a remainder."

static const mica_op_def ops[] = {
    {MICA_OP("arith.divui", "Divides unsigned integers, rounding down."), .description = BY_ZERO EXACT, EXACT_BINARY,
     QUOTIENT(MICA_AS_UNSIGNED, MICA_ROUND_TOWARD_ZERO)},
    {MICA_OP("arith.divsi", "Divides signed integers, rounding toward zero."), .description = BY_ZERO_OR_OVERFLOW EXACT,
     EXACT_BINARY, QUOTIENT(MICA_AS_SIGNED, MICA_ROUND_TOWARD_ZERO)},
    {MICA_OP("arith.ceildivui", "Divides unsigned integers, rounding up."), .description = BY_ZERO, INTEGER_BINARY,
     QUOTIENT(MICA_AS_UNSIGNED, MICA_ROUND_UP)},
    {MICA_OP("arith.ceildivsi", "Divides signed integers, rounding up."), .description = BY_ZERO_OR_OVERFLOW,
     INTEGER_BINARY, QUOTIENT(MICA_AS_SIGNED, MICA_ROUND_UP)},
    {MICA_OP("arith.floordivsi", "Divides signed integers, rounding down."), .description = BY_ZERO_OR_OVERFLOW,
     INTEGER_BINARY, QUOTIENT(MICA_AS_SIGNED, MICA_ROUND_DOWN)},
    {MICA_OP("arith.remui", "The remainder of unsigned integers."), .description = BY_ZERO, INTEGER_BINARY,
     REMAINDER(MICA_AS_UNSIGNED)},
    {MICA_OP("arith.remsi", "The remainder of signed integers, which has the sign of the dividend."),
     .description = BY_ZERO, INTEGER_BINARY, REMAINDER(MICA_AS_SIGNED)},
    {0},
};

const mica_dialect_def arith_division_part = {MICA_DIALECT_PART, .ops = ops};
