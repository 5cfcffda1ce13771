// The dialect has a file for each family of ops, with their tables, arithmetic, folds and patterns. This is what they
// share: the shapes of tables, and the questions that folds ask about operands.
#ifndef MICA_ARITH_PARTS_H
#define MICA_ARITH_PARTS_H

#include <mica/arith.h>
#include <mica/core.h>
#include <mica/rewrite.h>

extern const mica_dialect_def arith_integer_part, arith_division_part, arith_bitwise_part, arith_float_part,
    arith_integer_cast_part, arith_float_cast_part, arith_compare_part, arith_select_part, arith_expand_part,
    arith_relax_part;

bool arith_attach_ranges(mica_context *context);
bool arith_attach_shortcuts(mica_context *context);
bool arith_attach_affine_forms(mica_context *context);

#define INTEGER_LIKE "like<integer.signless | index>"
#define OVERFLOW_FLAGS "overflowFlags: arith.overflow = none"
#define OVERFLOW_SYNTAX "(`overflow` `` $overflowFlags^)?"
#define FASTMATH_FLAGS "fastmath: arith.fastmath = none"
#define FASTMATH_SYNTAX "(`fastmath` `` $fastmath^)?"

#define BINARY(bound, flags)                                                                                           \
  .operands = "lhs: T, rhs: T", .results = "result: T", .where = "T: " bound,                                          \
  .format = "$lhs `,` $rhs " flags " attr-dict `:` type($result)"
#define INTEGER_BINARY BINARY(INTEGER_LIKE, "")
#define WRAPPING_BINARY BINARY(INTEGER_LIKE, OVERFLOW_SYNTAX), .attributes = OVERFLOW_FLAGS
#define EXACT_BINARY BINARY(INTEGER_LIKE, "(`exact` $isExact^)?"), .attributes = "isExact?: unit"

// A cast keeps the shape of its operand, and changes its elements to `to`.
#define CAST(from, to, flags)                                                                                          \
  .operands = "in: T", .results = "out: shape(T, " to ")", .where = "T: " from, .traits = "pure, elementwise",         \
  .format = "$in " flags " attr-dict `:` type($in) `to` type($out)"

static inline mica_value *lhs_of(const mica_op *op) {
  return mica_op_operand(op, 0);
}

static inline mica_value *rhs_of(const mica_op *op) {
  return mica_op_operand(op, 1);
}

static inline const mica_type *type_of(const mica_op *op) {
  return mica_value_type(mica_op_result(op, 0));
}

// The bits in each element of a value, or zero if that is unknown.
static inline uint32_t width_of(const mica_value *value) {
  return mica_value_width(value);
}

static inline mica_float_format format_of(const mica_value *value) {
  return mica_type_float_format(mica_type_scalar(mica_value_type(value)));
}

// The op that defines `value`, if it has this name.
static inline const mica_op *defined_by(const mica_value *value, const char *name) {
  const mica_op *op = mica_value_op(value);
  return mica_op_is(op, name) ? op : NULL;
}

// The other operand of a binary op that takes `value`. NULL if there is no op or it does not.
static inline mica_value *operand_beside(const mica_op *op, const mica_value *value) {
  return !op ? NULL : rhs_of(op) == value ? lhs_of(op) : lhs_of(op) == value ? rhs_of(op) : NULL;
}

static inline bool rhs_is(const mica_fold *fold, int64_t value) {
  const mica_attr *constant = mica_fold_constant(fold, 1);
  return constant && mica_attr_is_int(constant, value);
}

static inline bool fold_to_int(const mica_op *op, mica_fold *fold, int64_t value) {
  return mica_fold_to_constant(fold, mica_attr_int(type_of(op), value));
}

_Static_assert((int)MICA_OVERFLOW_NSW == (int)MICA_FLAG_SIGNED_OVERFLOW &&
                   (int)MICA_OVERFLOW_NUW == (int)MICA_FLAG_UNSIGNED_OVERFLOW,
               "an overflow flag is the bit of the overflow that it rules out");

// The overflows that an op with OVERFLOW_FLAGS promises not to have.
static inline mica_flags ruled_out(const mica_op *op) {
  return (mica_flags)mica_attr_int_value(mica_op_property(op, 0));
}

static inline mica_outcome unless_ruled_out(const mica_op *op, mica_flags happened) {
  return happened && happened & ruled_out(op) ? MICA_POISON : MICA_COMPUTED;
}

// For an op whose first property is `isExact`.
static inline mica_outcome unless_inexact(const mica_op *op, mica_flags happened) {
  return happened & MICA_FLAG_INEXACT && mica_op_property(op, 0) ? MICA_POISON : MICA_COMPUTED;
}

static inline bool has_fastmath(const mica_op *op, int64_t flags) {
  return (mica_attr_int_value(mica_op_attr(op, "fastmath")) & flags) == flags;
}

// The outcome of an op that made the float `result`, going by what happened and by its `fastmath`, which may be NULL.
mica_outcome arith_float_outcome(const mica_op *op, const mica_attr *fastmath, const mica_number *operands,
                                 const mica_number *result, mica_flags happened);

// Width rules for casts, as `verify_late` hooks.
bool arith_verify_widens(const mica_op *op);
bool arith_verify_narrows(const mica_op *op);

// What an integer predicate asks: whether the operands, read by `sign`, stand in one of these `mica_order`s.
typedef struct arith_comparison {
  uint32_t orders;
  mica_sign sign;
} arith_comparison;

arith_comparison arith_comparison_of(const mica_op *cmpi);

#endif
