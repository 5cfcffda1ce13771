// Affine expressions as ops. Their divisions round down or up where `arith` truncates, and their divisors are positive.
#include "expand.h"

#include <mica/affine.h>

typedef struct expansion {
  mica_builder *builder;
  const mica_type *type;
  mica_value *const *inputs;
  size_t dimensions, symbols;
} expansion;

static mica_value *make_modulus(mica_builder *builder, mica_value *lhs, mica_value *rhs) {
  mica_value *remainder = make(builder, "arith.remsi", lhs, rhs);
  mica_value *is_negative = arith_make_comparison(builder, "slt", remainder, make_int(builder, lhs, 0));
  return make_select(builder, is_negative, make(builder, "arith.addi", remainder, rhs), remainder);
}

// Below zero, a floordiv b is -1 - (-1 - a) / b.
static mica_value *make_floor(mica_builder *builder, mica_value *lhs, mica_value *rhs) {
  mica_value *zero = make_int(builder, lhs, 0), *minus_one = make_int(builder, lhs, -1);
  mica_value *is_negative = arith_make_comparison(builder, "slt", lhs, zero);
  mica_value *dividend = make_select(builder, is_negative, make(builder, "arith.subi", minus_one, lhs), lhs);
  mica_value *quotient = make(builder, "arith.divsi", dividend, rhs);
  return make_select(builder, is_negative, make(builder, "arith.subi", minus_one, quotient), quotient);
}

// a ceildiv b is (a - 1) / b + 1 above zero, and otherwise -(-a / b). The division is unsigned, unlike MLIR's, since
// the negation of the least integer has no signed value.
static mica_value *make_ceiling(mica_builder *builder, mica_value *lhs, mica_value *rhs) {
  mica_value *zero = make_int(builder, lhs, 0), *one = make_int(builder, lhs, 1);
  mica_value *is_low = arith_make_comparison(builder, "sle", lhs, zero);
  mica_value *negated = make(builder, "arith.subi", zero, lhs), *lowered = make(builder, "arith.subi", lhs, one);
  mica_value *quotient = make(builder, "arith.divui", make_select(builder, is_low, negated, lowered), rhs);
  mica_value *if_low = make(builder, "arith.subi", zero, quotient),
             *if_high = make(builder, "arith.addi", quotient, one);
  return make_select(builder, is_low, if_low, if_high);
}

static mica_value *make_product(mica_builder *builder, mica_value *lhs, mica_value *rhs) {
  const mica_attr *flags = mica_attr_enum(mica_builder_context(builder), "arith.overflow", MICA_OVERFLOW_NSW);
  return MICA_BUILD_VALUE(builder, "arith.muli", MICA_OPERANDS(lhs, rhs), MICA_NAMED_ATTRS({"overflowFlags", flags}));
}

static mica_value *make_sum(mica_builder *builder, mica_value *lhs, mica_value *rhs) {
  return make(builder, "arith.addi", lhs, rhs);
}

static mica_value *expand(const expansion *work, const mica_attr *expression) {
  static mica_value *(*const makers[])(mica_builder *, mica_value *, mica_value *) = {
      [MICA_AFFINE_ADD] = make_sum,         [MICA_AFFINE_MUL] = make_product,      [MICA_AFFINE_MOD] = make_modulus,
      [MICA_AFFINE_FLOOR_DIV] = make_floor, [MICA_AFFINE_CEIL_DIV] = make_ceiling,
  };
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  const int64_t value = mica_affine_value(expression);
  if (kind == MICA_AFFINE_CONSTANT)
    return mica_builder_constant(work->builder, NULL, mica_attr_int(work->type, value), NULL);
  if (kind < MICA_AFFINE_ADD)
    return work->inputs[(size_t)value + (kind == MICA_AFFINE_SYMBOL ? work->dimensions : 0)];
  mica_value *lhs = expand(work, mica_attr_child(expression, 0)), *rhs = expand(work, mica_attr_child(expression, 1));
  return lhs && rhs ? makers[kind](work->builder, lhs, rhs) : NULL;
}

#define REFUSE(work, ...)                                                                                              \
  MICA_ERROR_AT(mica_builder_context((work)->builder), mica_builder_loc((work)->builder), __VA_ARGS__)

// Asked first, so that a refusal leaves no ops behind.
static bool can_expand(const expansion *work, const mica_attr *expression) {
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  if (kind == MICA_AFFINE_NULL)
    return REFUSE(work, "{} is no affine expression", expression);
  if (kind < MICA_AFFINE_ADD)
    return kind == MICA_AFFINE_CONSTANT ||
           (size_t)mica_affine_value(expression) < (kind == MICA_AFFINE_SYMBOL ? work->symbols : work->dimensions) ||
           REFUSE(work, "there is no value for {}", expression);
  const mica_attr *right = mica_attr_child(expression, 1);
  if (kind > MICA_AFFINE_MUL && mica_affine_kind_of(right) == MICA_AFFINE_CONSTANT && mica_affine_value(right) < 1)
    return REFUSE(work, "{} cannot be computed, since its divisor is not positive", expression);
  return can_expand(work, mica_attr_child(expression, 0)) && can_expand(work, right);
}

// Has no type if the builder or an input is NULL.
static expansion begin(mica_builder *builder, mica_value *const *inputs, size_t dimensions, size_t symbols) {
  mica_context *context = mica_builder_context(builder);
  expansion work = {builder, NULL, inputs, dimensions, symbols};
  if (context && !inputs && dimensions + symbols)
    REFUSE(&work, "an affine expression cannot be expanded with NULL for its array of inputs");
  for (size_t i = 0; i < dimensions + symbols; i++)
    if (!inputs || !inputs[i])
      return work;
  if (context)
    work.type = dimensions + symbols ? mica_value_type(inputs[0]) : mica_type_index(context);
  return work;
}

mica_value *mica_arith_expand_affine(mica_builder *builder, const mica_attr *expression, mica_value *const *inputs,
                                     size_t dimensions, size_t symbols) {
  const expansion work = begin(builder, inputs, dimensions, symbols);
  return work.type && expression && can_expand(&work, expression) ? expand(&work, expression) : NULL;
}
