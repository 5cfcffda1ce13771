// Folds and patterns. An identity of algebra applies only as far as it is exact for floats, or as far as the op's
// fast-math flags allow.
#include "ops.h"

#include <mica/arith.h>

bool complex_fold_constants(const mica_op *op, mica_fold *fold) {
  mica_number in[2 * PARTS] = {0}, out[PARTS] = {0}; // No float is so wide that its number needs the heap.
  for (size_t i = 0; i < mica_op_operand_count(op) * PARTS; i++) {
    const mica_attr *constant = mica_fold_constant(fold, i / PARTS);
    if (mica_attr_kind_of(constant) != MICA_ATTR_ARRAY ||
        !mica_attr_get_number(mica_attr_child(constant, i % PARTS), &in[i]))
      return false;
  }
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  const bool is_complex = mica_type_kind_of(type) == MICA_TYPE_COMPLEX;
  const mica_type *part = is_complex ? mica_type_element(type) : type;
  for (size_t i = 0; i < PARTS; i++)
    mica_number_set_words(&out[i], mica_type_width(part), mica_type_float_format(part), NULL, 0);
  ((const complex_formula *)mica_op_user_data(op))->compute(in, out);
  const mica_attr *parts[] = {mica_attr_number(part, &out[REAL]), mica_attr_number(part, &out[IMAGINARY])};
  return mica_fold_to_constant(fold, is_complex ? mica_attr_array(mica_op_context(op), parts, PARTS) : parts[REAL]);
}

// Parts

static mica_value *operand_if_made_by(const mica_value *value, const char *name, size_t index) {
  const mica_op *maker = mica_value_op(value);
  return mica_op_is(maker, name) ? mica_op_operand(maker, index) : NULL;
}

bool complex_fold_create(const mica_op *op, mica_fold *fold) {
  mica_value *whole = operand_if_made_by(mica_op_field(op, "real"), "complex.re", 0);
  return whole == operand_if_made_by(mica_op_field(op, "imaginary"), "complex.im", 0) &&
         mica_fold_to_value(fold, whole);
}

static bool fold_part(const mica_op *op, mica_fold *fold, size_t part) {
  const mica_attr *constant = mica_fold_constant(fold, 0);
  if (mica_attr_kind_of(constant) == MICA_ATTR_ARRAY)
    return mica_fold_to_constant(fold, mica_attr_child(constant, part));
  return mica_fold_to_value(fold, operand_if_made_by(mica_op_operand(op, 0), "complex.create", part));
}

bool complex_fold_re(const mica_op *op, mica_fold *fold) {
  return fold_part(op, fold, REAL);
}

bool complex_fold_im(const mica_op *op, mica_fold *fold) {
  return fold_part(op, fold, IMAGINARY);
}

// Identities

static bool has_flags(const mica_op *op, int64_t flags) {
  return (mica_attr_int_value(mica_op_attr(op, "fastmath")) & flags) == flags;
}

static bool part_is(const mica_op *op, size_t part, double value) {
  const mica_attr *constant = mica_value_constant(mica_op_field(op, "rhs"));
  mica_number number = {0};
  return mica_attr_get_number(mica_attr_child(constant, part), &number) &&
         (mica_float_is(&number, value) ||
          (value == 0 && has_flags(op, MICA_FASTMATH_NSZ) && mica_float_is(&number, -value)));
}

static bool adds_nothing(const mica_op *op, mica_rewriter *rewriter) {
  const double zero = mica_op_is(op, "complex.add") ? -0.0 : 0.0;
  return (part_is(op, REAL, zero) && part_is(op, IMAGINARY, zero)) ||
         mica_rewriter_decline(rewriter, "the constant is not the zero that keeps every sign");
}

// The zero in `1 + 0i` makes a NaN of an infinity, and may change the sign of a zero.
static bool scales_by_one(const mica_op *op, mica_rewriter *rewriter) {
  return (has_flags(op, MICA_FASTMATH_NNAN | MICA_FASTMATH_NSZ) && part_is(op, REAL, 1) && part_is(op, IMAGINARY, 0)) ||
         mica_rewriter_decline(rewriter, "it needs the constant one, and the flags nnan and nsz");
}

static bool may_cancel(const mica_op *op, mica_rewriter *rewriter) {
  const int64_t flags = MICA_FASTMATH_REASSOC | MICA_FASTMATH_NNAN | MICA_FASTMATH_NSZ;
  return (has_flags(op, flags) && has_flags(mica_value_op(mica_rewriter_value(rewriter, "inner")), flags)) ||
         mica_rewriter_decline(rewriter, "both ops need the flags reassoc, nnan and nsz");
}

// Casts

static bool is_cast(const mica_op *op) {
  return mica_op_is(op, "complex.bitcast") || mica_op_is(op, "arith.bitcast");
}

static bool is_signless(const mica_type *type) {
  return mica_type_float_format(type) || mica_type_is_int(type, mica_type_width(type));
}

static bool merge_casts(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *inner = mica_value_op(mica_op_operand(op, 0));
  if (!is_cast(inner) || inner == op || (mica_op_is(op, "arith.bitcast") && mica_op_is(inner, "arith.bitcast")))
    return mica_rewriter_decline(rewriter, "these are not two casts with a complex.bitcast among them");
  mica_value *source = mica_op_operand(inner, 0);
  const mica_type *from = mica_value_type(source), *to = mica_value_type(mica_op_result(op, 0));
  const bool is_from_complex = mica_type_kind_of(from) == MICA_TYPE_COMPLEX;
  const bool is_to_complex = mica_type_kind_of(to) == MICA_TYPE_COMPLEX;
  const char *name = is_from_complex || is_to_complex ? "complex.bitcast" : "arith.bitcast";
  if (from != to && is_from_complex && is_to_complex)
    return mica_rewriter_decline(rewriter, "no op casts one complex type to another");
  if (from != to && !is_from_complex && !is_to_complex && !(is_signless(from) && is_signless(to)))
    return mica_rewriter_decline(rewriter, "arith.bitcast takes no integer with a sign");
  return mica_op_replace_by(op, from == to ? source
                                           : MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), name,
                                                              MICA_OPERANDS(source), MICA_RESULTS(to)));
}

const mica_pattern_def complex_patterns[] = {
    {MICA_RULE("(complex.re (complex.neg (complex.create $x $_))) -> (arith.negf $x)")},
    {MICA_RULE("(complex.im (complex.neg (complex.create $_ $y))) -> (arith.negf $y)")},
    {MICA_RULE("(complex.add $x (constant $_)) -> $x"), .guard = adds_nothing},
    {MICA_RULE("(complex.sub $x (constant $_)) -> $x"), .guard = adds_nothing},
    {MICA_RULE("(complex.mul $x (constant $_)) -> $x"), .guard = scales_by_one},
    {MICA_RULE("(complex.div $x (constant $_)) -> $x"), .guard = scales_by_one},
    {MICA_RULE("(complex.add $inner:(complex.sub $x $y) $y) -> $x"), .guard = may_cancel},
    {MICA_RULE("(complex.add $y $inner:(complex.sub $x $y)) -> $x"), .guard = may_cancel},
    {MICA_RULE("(complex.sub $inner:(complex.add $x $y) $y) -> $x"), .guard = may_cancel},
    {MICA_RULE("(complex.exp $inner:(complex.log $x)) -> $x"), .guard = may_cancel},
    {MICA_PATTERN("merge-complex-casts", "complex.bitcast, arith.bitcast"), .rewrite = merge_casts},
    {0},
};
