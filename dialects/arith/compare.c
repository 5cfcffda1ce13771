// Comparisons. A predicate is handled as the set of orders in which it holds, so that to negate one is to take the
// complement and to swap its operands is to mirror the set.
#include "parts.h"

#include <math.h>

enum {
  LESS = MICA_ORDER_LESS,
  EQUAL = MICA_ORDER_EQUAL,
  GREATER = MICA_ORDER_GREATER,
  ORDERED = LESS | EQUAL | GREATER,
  UNORDERED = MICA_ORDER_UNORDERED,
};

static const arith_comparison integer_predicates[] = {
    [MICA_CMPI_EQ] = {EQUAL, MICA_AS_UNSIGNED},    [MICA_CMPI_NE] = {LESS | GREATER, MICA_AS_UNSIGNED},
    [MICA_CMPI_SLT] = {LESS, MICA_AS_SIGNED},      [MICA_CMPI_SLE] = {LESS | EQUAL, MICA_AS_SIGNED},
    [MICA_CMPI_SGT] = {GREATER, MICA_AS_SIGNED},   [MICA_CMPI_SGE] = {GREATER | EQUAL, MICA_AS_SIGNED},
    [MICA_CMPI_ULT] = {LESS, MICA_AS_UNSIGNED},    [MICA_CMPI_ULE] = {LESS | EQUAL, MICA_AS_UNSIGNED},
    [MICA_CMPI_UGT] = {GREATER, MICA_AS_UNSIGNED}, [MICA_CMPI_UGE] = {GREATER | EQUAL, MICA_AS_UNSIGNED},
};

arith_comparison arith_comparison_of(const mica_op *cmpi) {
  return integer_predicates[(uint64_t)mica_attr_int_value(mica_op_property(cmpi, 0)) % MICA_COUNT(integer_predicates)];
}

// The predicate for a comparison that is neither always true nor always false.
static const mica_attr *predicate_for(const mica_op *op, arith_comparison wanted) {
  int64_t found = 0;
  while (integer_predicates[found].orders != wanted.orders ||
         (found > MICA_CMPI_NE && integer_predicates[found].sign != wanted.sign))
    found++;
  return mica_attr_int(mica_type_int(mica_op_context(op), 64), found);
}

static uint32_t float_orders(const mica_op *cmpf) {
  // clang-format off
  static const uint8_t orders[] = {
      0, EQUAL, GREATER, GREATER | EQUAL, LESS, LESS | EQUAL, LESS | GREATER, ORDERED,
      UNORDERED | EQUAL, UNORDERED | GREATER, UNORDERED | GREATER | EQUAL, UNORDERED | LESS,
      UNORDERED | LESS | EQUAL, UNORDERED | LESS | GREATER, UNORDERED, UNORDERED | ORDERED,
  };
  // clang-format on
  return orders[(uint64_t)mica_attr_int_value(mica_op_property(cmpf, 0)) % MICA_COUNT(orders)];
}

static mica_outcome compute_cmpi(const mica_op *op, const mica_number *in, mica_number *out) {
  const arith_comparison asked = arith_comparison_of(op);
  const int order = mica_int_compare(&in[0], &in[1], asked.sign);
  mica_int_set(out, 1, (asked.orders & (order < 0 ? LESS : order ? GREATER : EQUAL)) != 0);
  return MICA_COMPUTED;
}

static mica_outcome compute_cmpf(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_int_set(out, 1, (float_orders(op) & mica_float_compare(&in[0], &in[1])) != 0);
  return arith_float_outcome(op, mica_op_property(op, 1), in, in, 0);
}

// Folds a comparison if its answer is the same in all the orders that are possible.
static bool fold_if_decided(const mica_op *op, mica_fold *fold, uint32_t orders, uint32_t possible) {
  orders &= possible;
  return (!orders || orders == possible) && fold_to_int(op, fold, orders != 0);
}

// Nothing is below the least integer or above the greatest.
static uint32_t orders_against(const mica_attr *constant, mica_sign sign) {
  mica_number bound = {0};
  if (!mica_attr_get_number(constant, &bound))
    return ORDERED;
  const uint32_t possible =
      EQUAL | (mica_int_is_min(&bound, sign) ? 0 : LESS) | (mica_int_is_max(&bound, sign) ? 0 : GREATER);
  mica_number_clear(&bound);
  return possible;
}

// The boolean that `value` is an extension of, or NULL.
static mica_value *extended_boolean(const mica_value *value) {
  const mica_op *op = mica_value_op(value);
  const bool extends = mica_op_is(op, "arith.extui") || mica_op_is(op, "arith.extsi");
  return extends && width_of(lhs_of(op)) == 1 ? lhs_of(op) : NULL;
}

static bool fold_cmpi(const mica_op *op, mica_fold *fold) {
  const arith_comparison asked = arith_comparison_of(op);
  if (asked.orders == (LESS | GREATER) && rhs_is(fold, 0) && mica_fold_to_value(fold, extended_boolean(lhs_of(op))))
    return true;
  if (type_of(op) == mica_value_type(lhs_of(op)) &&
      ((asked.orders == EQUAL && rhs_is(fold, 1)) || (asked.orders == (LESS | GREATER) && rhs_is(fold, 0))))
    return mica_fold_to_value(fold, lhs_of(op));
  return fold_if_decided(op, fold, asked.orders,
                         lhs_of(op) == rhs_of(op) ? EQUAL : orders_against(mica_fold_constant(fold, 1), asked.sign));
}

static bool is_nan(const mica_attr *constant) {
  mica_number number = {0};
  return mica_attr_get_number(constant, &number) && mica_float_classify(&number) == MICA_CLASS_NAN;
}

static bool fold_cmpf(const mica_op *op, mica_fold *fold) {
  const bool has_nan = is_nan(mica_fold_constant(fold, 0)) || is_nan(mica_fold_constant(fold, 1));
  return fold_if_decided(op, fold, float_orders(op), has_nan ? UNORDERED : UNORDERED | ORDERED);
}

#define COMPARISON(bound, flags)                                                                                       \
  .operands = "lhs: T, rhs: T", .results = "result: shape(T, i1)", .where = "T: " bound,                               \
  .traits = "pure, elementwise", .format = "$predicate `,` $lhs `,` $rhs " flags " attr-dict `:` type($lhs)"

static const mica_op_def ops[] = {
    {MICA_OP("arith.cmpi", "Compares integers."), COMPARISON(INTEGER_LIKE, ""),
     .attributes = "predicate: arith.cmpi_predicate", .fold = fold_cmpi, .compute = compute_cmpi},
    {MICA_OP("arith.cmpf", "Compares floats."), COMPARISON("like<float>", FASTMATH_SYNTAX),
     .attributes = "predicate: arith.cmpf_predicate, " FASTMATH_FLAGS, .fold = fold_cmpf, .compute = compute_cmpf},
    {0},
};

// Patterns

static bool move_constant_right(mica_op *op, mica_rewriter *rewriter) {
  mica_value *lhs = lhs_of(op), *rhs = rhs_of(op);
  if (!mica_value_constant(lhs) || mica_value_constant(rhs))
    return mica_rewriter_decline(rewriter, "the only constant is not on the left");
  arith_comparison mirrored = arith_comparison_of(op);
  mirrored.orders =
      (mirrored.orders & EQUAL) | (mirrored.orders & LESS ? GREATER : 0) | (mirrored.orders & GREATER ? LESS : 0);
  mica_op_set_property(op, 0, predicate_for(op, mirrored));
  mica_op_set_operand(op, 0, rhs);
  mica_op_set_operand(op, 1, lhs);
  return true;
}

static bool bind_opposite(const mica_op *op, mica_rewriter *rewriter) {
  arith_comparison opposite = arith_comparison_of(mica_value_op(lhs_of(op)));
  opposite.orders ^= ORDERED;
  return mica_rewriter_bind(rewriter, "opposite", predicate_for(op, opposite));
}

// Extending by the sign keeps both orders, and extending by zeros keeps the unsigned one.
static bool extension_keeps_order(const mica_op *op, mica_rewriter *rewriter) {
  return (mica_value_type(mica_rewriter_value(rewriter, "x")) == mica_value_type(mica_rewriter_value(rewriter, "y")) &&
          (defined_by(lhs_of(op), "arith.extsi") || arith_comparison_of(op).sign == MICA_AS_UNSIGNED)) ||
         mica_rewriter_decline(rewriter, "the operands have different widths, or extending changes their order");
}

// Comparing a converted integer with a float constant

// What the least and the greatest integer convert to. Returns false if converting does not keep the order.
static bool convert_ends(mica_number ends[2], uint32_t width, mica_sign sign, mica_float_format format,
                         bool *is_exact) {
  mica_int_set_min(&ends[0], width, sign);
  mica_int_set_max(&ends[1], width, sign);
  *is_exact = !(mica_float_from_int(&ends[0], &ends[0], sign, format, MICA_ROUND_NEAREST_EVEN) |
                mica_float_from_int(&ends[1], &ends[1], sign, format, MICA_ROUND_NEAREST_EVEN));
  return ends[0].width >= 16 && mica_float_compare(&ends[0], &ends[1]) == MICA_ORDER_LESS;
}

// Restates `orders`, of a converted integer against `bound`, as orders of the integer against a new `bound`. Rounding
// cannot carry an integer across a bound that lies where every integer is still exact.
static bool restate_for_integers(arith_comparison *asked, mica_number *bound, uint32_t width) {
  mica_number ends[2] = {0};
  bool is_exact;
  if (!convert_ends(ends, width, asked->sign, bound->format, &is_exact))
    return false;
  const bool is_below = mica_float_compare(bound, &ends[0]) == MICA_ORDER_LESS;
  if (is_below || mica_float_compare(bound, &ends[1]) == MICA_ORDER_GREATER) {
    asked->orders = asked->orders & (is_below ? GREATER : LESS) ? ORDERED : 0;
    return true;
  }
  if (!is_exact && !(fabs(mica_float_get(bound)) < ldexp(1, (int)mica_float_format_precision(bound->format))))
    return false;
  const mica_flags happened = mica_float_to_int(bound, bound, width, asked->sign, MICA_ROUND_DOWN);
  if (happened & MICA_FLAG_INEXACT)
    asked->orders = (asked->orders & GREATER) | (asked->orders & LESS ? LESS | EQUAL : 0);
  return !(happened & MICA_FLAG_INVALID);
}

static mica_value *build_comparison(mica_builder *builder, const mica_op *op, arith_comparison asked,
                                    mica_value *integer, const mica_number *bound) {
  if (!asked.orders || asked.orders == ORDERED)
    return mica_builder_constant(builder, NULL, mica_attr_int(type_of(op), asked.orders != 0), NULL);
  mica_value *constant = mica_builder_constant(builder, NULL, mica_attr_number(mica_value_type(integer), bound), NULL);
  return MICA_BUILD_VALUE(builder, "arith.cmpi", MICA_OPERANDS(integer, constant),
                          MICA_NAMED_ATTRS({"predicate", predicate_for(op, asked)}));
}

static bool compare_before_converting(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *cast = mica_value_op(lhs_of(op));
  const bool is_signed = mica_op_is(cast, "arith.sitofp");
  mica_number bound = {0};
  if (!(is_signed || mica_op_is(cast, "arith.uitofp")) || !width_of(lhs_of(cast)) ||
      !mica_attr_get_number(mica_value_constant(rhs_of(op)), &bound))
    return mica_rewriter_decline(rewriter, "it does not compare a converted integer with a constant");
  arith_comparison asked = {float_orders(op) & ORDERED, is_signed ? MICA_AS_SIGNED : MICA_AS_UNSIGNED};
  mica_value *result = restate_for_integers(&asked, &bound, width_of(lhs_of(cast)))
                           ? build_comparison(mica_rewriter_builder(rewriter), op, asked, lhs_of(cast), &bound)
                           : NULL;
  mica_number_clear(&bound);
  if (!result)
    return mica_rewriter_decline(rewriter, "rounding may change the answer");
  return mica_op_replace_by(op, result);
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("move-constant-right", "arith.cmpi"), .rewrite = move_constant_right},
    {MICA_RULE("(arith.xori (arith.cmpi $x $y) (constant 1)) -> (arith.cmpi $x $y {predicate = $opposite})"),
     .guard = bind_opposite},
    {MICA_RULE(
         "(arith.cmpi (arith.extsi $x) (arith.extsi $y) {predicate = $p}) -> (arith.cmpi $x $y {predicate = $p})"),
     .guard = extension_keeps_order},
    {MICA_RULE(
         "(arith.cmpi (arith.extui $x) (arith.extui $y) {predicate = $p}) -> (arith.cmpi $x $y {predicate = $p})"),
     .guard = extension_keeps_order},
    {MICA_PATTERN("compare-before-converting", "arith.cmpf"), .rewrite = compare_before_converting},
    {0},
};

const mica_dialect_def arith_compare_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
