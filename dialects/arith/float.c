// Arithmetic on floats, rounded to the nearest value and to even on a tie.
#include "parts.h"

#include <math.h>

static bool breaks_promise(int64_t fastmath, const mica_number *number) {
  const mica_float_class kind = mica_float_classify(number);
  return (kind == MICA_CLASS_NAN && fastmath & MICA_FASTMATH_NNAN) ||
         (kind == MICA_CLASS_INFINITE && fastmath & MICA_FASTMATH_NINF);
}

mica_outcome arith_float_outcome(const mica_op *op, const mica_attr *fastmath, const mica_number *operands,
                                 const mica_number *result, mica_flags happened) {
  // The formats of under eight bits have no NaN or infinity with which to say that there is no answer.
  if (result->width < 8 && happened & (MICA_FLAG_INVALID | MICA_FLAG_DIVIDE_BY_ZERO))
    return MICA_DECLINED;
  const int64_t promises = mica_attr_int_value(fastmath);
  for (size_t i = 0; promises && i < mica_op_operand_count(op); i++)
    if (breaks_promise(promises, &operands[i]))
      return MICA_POISON;
  return promises && breaks_promise(promises, result) ? MICA_POISON : MICA_COMPUTED;
}

static mica_outcome outcome(const mica_op *op, const mica_number *in, const mica_number *out, mica_flags happened) {
  return arith_float_outcome(op, mica_op_property(op, 0), in, out, happened);
}

static mica_outcome compute_negf(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_float_neg(out, in);
  return outcome(op, in, out, 0);
}

static mica_outcome compute_addf(const mica_op *op, const mica_number *in, mica_number *out) {
  return outcome(op, in, out, mica_float_add(out, &in[0], &in[1], MICA_ROUND_NEAREST_EVEN));
}

static mica_outcome compute_subf(const mica_op *op, const mica_number *in, mica_number *out) {
  return outcome(op, in, out, mica_float_sub(out, &in[0], &in[1], MICA_ROUND_NEAREST_EVEN));
}

static mica_outcome compute_mulf(const mica_op *op, const mica_number *in, mica_number *out) {
  return outcome(op, in, out, mica_float_mul(out, &in[0], &in[1], MICA_ROUND_NEAREST_EVEN));
}

static mica_outcome compute_divf(const mica_op *op, const mica_number *in, mica_number *out) {
  return outcome(op, in, out, mica_float_div(out, &in[0], &in[1], MICA_ROUND_NEAREST_EVEN));
}

static mica_outcome compute_remf(const mica_op *op, const mica_number *in, mica_number *out) {
  return outcome(op, in, out, mica_float_rem(out, &in[0], &in[1]));
}

// Here a NaN is any NaN.
static bool rhs_is_float(const mica_fold *fold, double value) {
  mica_number number = {0};
  return mica_attr_get_number(mica_fold_constant(fold, 1), &number) &&
         (isnan(value) ? mica_float_classify(&number) == MICA_CLASS_NAN : mica_float_is(&number, value));
}

static bool fold_identity(const mica_op *op, mica_fold *fold, double identity) {
  return rhs_is_float(fold, identity) && mica_fold_to_value(fold, lhs_of(op));
}

// -0 + +0 is +0, so only -0 is the identity of addition.
static bool fold_addf(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, -0.0);
}

static bool fold_subf(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, 0.0);
}

static bool fold_mulf(const mica_op *op, mica_fold *fold) {
  if ((rhs_is_float(fold, 0.0) || rhs_is_float(fold, -0.0)) && has_fastmath(op, MICA_FASTMATH_NNAN | MICA_FASTMATH_NSZ))
    return mica_fold_to_constant(fold, mica_fold_constant(fold, 1));
  return fold_identity(op, fold, 1.0);
}

static bool fold_divf(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, 1.0);
}

typedef struct extremum {
  void (*choose)(mica_number *result, const mica_number *a, const mica_number *b);
  double identity;
} extremum;

static mica_outcome compute_extremum(const mica_op *op, const mica_number *in, mica_number *out) {
  ((const extremum *)mica_op_user_data(op))->choose(out, &in[0], &in[1]);
  return outcome(op, in, out, 0);
}

static bool fold_extremum(const mica_op *op, mica_fold *fold) {
  return fold_identity(op, fold, ((const extremum *)mica_op_user_data(op))->identity);
}

#define FLOAT_BINARY BINARY("like<float>", FASTMATH_SYNTAX), .attributes = FASTMATH_FLAGS
#define EXTREMUM(choose, identity)                                                                                     \
  FLOAT_BINARY, .traits = "pure, elementwise, commutative, idempotent", .fold = fold_extremum,                         \
                .compute = compute_extremum, .user_data = (void *)(&(const extremum){choose, identity})

static const mica_op_def ops[] = {
    {MICA_OP("arith.negf", "Flips the sign of a float."), .operands = "operand: T", .results = "result: T",
     .attributes = FASTMATH_FLAGS, .where = "T: like<float>", .traits = "pure, elementwise, involution",
     .format = "$operand " FASTMATH_SYNTAX " attr-dict `:` type($result)", .compute = compute_negf},
    {MICA_OP("arith.addf", "Adds floats."), FLOAT_BINARY, .traits = "pure, elementwise, commutative", .fold = fold_addf,
     .compute = compute_addf},
    {MICA_OP("arith.subf", "Subtracts floats."), FLOAT_BINARY, .traits = "pure, elementwise", .fold = fold_subf,
     .compute = compute_subf},
    {MICA_OP("arith.mulf", "Multiplies floats."), FLOAT_BINARY, .traits = "pure, elementwise, commutative",
     .fold = fold_mulf, .compute = compute_mulf},
    {MICA_OP("arith.divf", "Divides floats."), FLOAT_BINARY, .traits = "pure, elementwise", .fold = fold_divf,
     .compute = compute_divf},
    {MICA_OP("arith.remf", "The remainder of floats, which has the sign of the dividend."), FLOAT_BINARY,
     .traits = "pure, elementwise", .compute = compute_remf},
    {MICA_OP("arith.maximumf", "The greater of two floats, or NaN if either is. -0 is below +0."),
     EXTREMUM(mica_float_maximum, -INFINITY)},
    {MICA_OP("arith.minimumf", "The lesser of two floats, or NaN if either is. -0 is below +0."),
     EXTREMUM(mica_float_minimum, INFINITY)},
    {MICA_OP("arith.maxnumf", "The greater of two floats, or the other if one is NaN."),
     EXTREMUM(mica_float_maxnum, NAN)},
    {MICA_OP("arith.minnumf", "The lesser of two floats, or the other if one is NaN."),
     EXTREMUM(mica_float_minnum, NAN)},
    {0},
};

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(arith.mulf (arith.negf $x) (arith.negf $y) {fastmath = $f}) -> (arith.mulf $x $y {fastmath = $f})")},
    {MICA_RULE("(arith.divf (arith.negf $x) (arith.negf $y) {fastmath = $f}) -> (arith.divf $x $y {fastmath = $f})")},
    {0},
};

const mica_dialect_def arith_float_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
