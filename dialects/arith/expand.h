// Building the expansion of an op out of simpler ops.
#ifndef MICA_ARITH_EXPAND_H
#define MICA_ARITH_EXPAND_H

#include "parts.h"

static inline mica_value *make(mica_builder *builder, const char *name, mica_value *lhs, mica_value *rhs) {
  return MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(lhs, rhs));
}

static inline mica_value *make_select(mica_builder *builder, mica_value *condition, mica_value *a, mica_value *b) {
  return MICA_BUILD_VALUE(builder, "arith.select", MICA_OPERANDS(condition, a, b));
}

// A constant of the type that `like` has.
static inline mica_value *make_int(mica_builder *builder, const mica_value *like, int64_t value) {
  return mica_builder_constant(builder, NULL, mica_attr_int(mica_value_type(like), value), NULL);
}

static inline mica_value *make_with(mica_builder *builder, const char *name, mica_value *lhs, int64_t rhs) {
  return make(builder, name, lhs, make_int(builder, lhs, rhs));
}

// Casts each element to the type `scalar`.
static inline mica_value *make_cast(mica_builder *builder, const char *name, mica_value *value,
                                    const mica_type *scalar) {
  return MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(value),
                          MICA_RESULTS(mica_type_with_scalar(mica_value_type(value), scalar)));
}

// Reads each element as an integer.
static inline mica_value *make_bits(mica_builder *builder, mica_value *value) {
  return make_cast(builder, "arith.bitcast", value, mica_type_int(mica_builder_context(builder), width_of(value)));
}

// `arith.cmpi` or `arith.cmpf`, as suits the operands.
mica_value *arith_make_comparison(mica_builder *builder, const char *predicate, mica_value *lhs, mica_value *rhs);
// Converts each element to another float format, through f32 if the two are equally wide.
mica_value *arith_make_conversion(mica_builder *builder, mica_value *value, mica_float_format format);

// Expands an `arith.extf` or `arith.truncf` of bf16, f8E8M0FNU or f4E2M1FN into integer ops, or makes nothing and
// returns NULL.
mica_value *arith_expand_conversion(mica_builder *builder, const mica_op *op);

#endif
