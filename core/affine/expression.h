// What the files of the affine algebra share.
#ifndef MICA_AFFINE_EXPRESSION_H
#define MICA_AFFINE_EXPRESSION_H

#include "attr/store.h"

#include <mica/affine.h>

typedef const mica_attr *expression;

static inline bool is(expression e, mica_affine_kind kind) {
  return mica_affine_kind_of(e) == kind;
}

static inline bool is_constant(expression e) {
  return is(e, MICA_AFFINE_CONSTANT);
}

static inline bool is_input(expression e) {
  return is(e, MICA_AFFINE_DIMENSION) || is(e, MICA_AFFINE_SYMBOL);
}

static inline bool equals(expression e, int64_t value) {
  return is_constant(e) && mica_affine_value(e) == value;
}

static inline expression left_of(expression e) {
  return e->children[0];
}

static inline expression right_of(expression e) {
  return e->children[1];
}

static inline expression constant_like(const mica_attr *attr, int64_t value) {
  return mica_affine_leaf(attr_context(attr), MICA_AFFINE_CONSTANT, value);
}

// Is NULL if `left` is.
static inline expression with_constant(mica_affine_kind kind, expression left, int64_t value) {
  return left ? mica_affine_binary(kind, left, constant_like(left, value)) : NULL;
}

static inline uint64_t magnitude(int64_t value) {
  return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  return b ? greatest_common_divisor(b, a % b) : a;
}

// NULL for what is neither a map nor a set.
static inline const affine_space *space_of(const mica_attr *attr) {
  return attr_is(attr, MICA_ATTR_AFFINE_MAP) || attr_is(attr, MICA_ATTR_AFFINE_SET) ? attr_bytes(attr) : NULL;
}

// The place of a dimension or symbol in an array of inputs.
static inline size_t input_index(expression input, const affine_space *space) {
  return (size_t)mica_affine_value(input) + (is(input, MICA_AFFINE_SYMBOL) ? space->dimensions : 0);
}

// Like `space_of`, with a diagnostic for an attribute of another kind.
const affine_space *affine_need_space(const mica_attr *attr);
// The same, for a call that takes an array with an element for each input.
const affine_space *affine_need_inputs(const mica_attr *attr, const void *inputs, const char *call);

// A map or set like this one, in `space`, with what `transform` makes of each expression. That may fail with NULL.
typedef expression (*affine_transform_fn)(expression e, const void *data);
const mica_attr *affine_transform(const mica_attr *map_or_set, affine_space space, affine_transform_fn transform,
                                  const void *data);

// `a kind b`
mica_affine_status affine_compute(mica_affine_kind kind, int64_t a, int64_t b, int64_t *result);

// Cancels the symbols that divide what they are the divisor of.
expression affine_cancel_symbols(expression e);

#endif
