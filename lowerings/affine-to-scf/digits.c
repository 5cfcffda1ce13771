// Splits and joins the digits of an index with `arith`, by the weight of each: the product of the bounds after it.
#include "digits.h"

#include <mica/arith.h>
#include <mica/convert.h>
#include <mica/core.h>

// How many ops around a sum are looked at to put its terms in order.
enum { NEST_LIMIT = 16 };

static mica_value *build(mica_builder *builder, const char *name, mica_value *lhs, mica_value *rhs, uint64_t no_wrap) {
  const mica_attr *flags = no_wrap ? mica_attr_enum(mica_builder_context(builder), "arith.overflow", no_wrap) : NULL;
  return MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(lhs, rhs), MICA_NAMED_ATTRS({"overflowFlags", flags}));
}

static mica_value *build_constant(mica_builder *builder, int64_t value) {
  return mica_builder_constant(builder, NULL, mica_attr_int(mica_type_index(mica_builder_context(builder)), value),
                               NULL);
}

// The weight of each digit but the last.
static mica_value **build_weights(mica_builder *builder, const mica_op *op, size_t digits, uint64_t no_wrap) {
  size_t count;
  const mica_index *basis = mica_op_indices(op, "basis", &count);
  mica_value **weights = MICA_SCRATCH(mica_op_context(op), mica_value *, digits), *dynamic = NULL;
  uint64_t fixed = 1;
  for (size_t i = digits - 1; i--;) {
    const mica_index bound = basis[--count];
    if (bound.value)
      dynamic = dynamic ? build(builder, "arith.muli", dynamic, bound.value, no_wrap) : bound.value;
    else
      fixed *= (uint64_t)bound.constant;
    if (!dynamic)
      weights[i] = build_constant(builder, (int64_t)fixed);
    else if (fixed == 1)
      weights[i] = dynamic;
    else
      weights[i] = build(builder, "arith.muli", dynamic, build_constant(builder, (int64_t)fixed), no_wrap);
  }
  return weights;
}

static mica_value *build_modulus(mica_builder *builder, mica_value *lhs, mica_value *rhs, mica_value *zero) {
  mica_value *remainder = build(builder, "arith.remsi", lhs, rhs, 0);
  mica_value *is_negative = mica_arith_compare(builder, MICA_CMPI_SLT, remainder, zero);
  mica_value *raised = build(builder, "arith.addi", remainder, rhs, MICA_OVERFLOW_NSW);
  return MICA_BUILD_VALUE(builder, "arith.select", MICA_OPERANDS(is_negative, raised, remainder));
}

bool lower_affine_delinearize(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *linear = mica_op_field(op, "linear"), **digits = mica_op_results(op);
  const size_t count = mica_op_result_count(op);
  if (count == 1)
    return mica_rewriter_replace(rewriter, op, &linear, 1);
  mica_value **weights = build_weights(builder, op, count, MICA_OVERFLOW_NSW | MICA_OVERFLOW_NUW);
  mica_value *zero = build_constant(builder, 0);
  digits[0] = build(builder, "arith.floordivsi", linear, weights[0], 0);
  for (size_t i = 1; i < count; i++) {
    mica_value *rest = build_modulus(builder, linear, weights[i - 1], zero);
    digits[i] = i + 1 < count ? build(builder, "arith.divsi", rest, weights[i], 0) : rest;
  }
  return mica_rewriter_replace(rewriter, op, digits, count);
}

// How many loops around the op, from the inside out, leave a value as it is.
static size_t count_invariant_loops(const mica_op *op, const mica_value *value) {
  const mica_op *holder = mica_block_parent(mica_value_block(value));
  size_t count = 0;
  for (size_t depth = 0; depth < NEST_LIMIT && (op = mica_op_parent(op)) && op != holder; depth++)
    count += mica_op_interface(op, MICA_INTERFACE_LOOP) != NULL;
  return count;
}

// The terms that change least are added first, so that their sum can be hoisted.
bool lower_affine_linearize(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  size_t count;
  mica_value **terms = mica_op_field_values(op, "digits", &count), *sum = NULL;
  if (!count)
    return mica_rewriter_replace(rewriter, op, (mica_value *[]){build_constant(builder, 0)}, 1);
  const bool is_disjoint = !mica_attr_is_int(mica_op_attr(op, "disjoint"), 0);
  mica_value **weights = build_weights(builder, op, count, MICA_OVERFLOW_NSW | (is_disjoint ? MICA_OVERFLOW_NUW : 0));
  size_t *invariance = MICA_SCRATCH(mica_op_context(op), size_t, count);
  for (size_t i = 0; i < count; i++) {
    invariance[i] = count_invariant_loops(op, terms[i]);
    if (i + 1 < count)
      terms[i] = build(builder, "arith.muli", terms[i], weights[i], MICA_OVERFLOW_NSW);
  }
  for (size_t loops = NEST_LIMIT + 1; loops--;)
    for (size_t i = 0; i < count; i++)
      if (invariance[i] == loops)
        sum = sum ? build(builder, "arith.addi", sum, terms[i], MICA_OVERFLOW_NSW) : terms[i];
  return mica_rewriter_replace(rewriter, op, &sum, 1);
}
