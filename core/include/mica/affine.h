// Affine expressions, maps and sets, which are all attributes. mica/attribute.h gives the conventions.
#ifndef MICA_AFFINE_H
#define MICA_AFFINE_H

#include <mica/attribute.h>

typedef enum mica_affine_kind {
  MICA_AFFINE_NULL,
  MICA_AFFINE_CONSTANT,
  MICA_AFFINE_DIMENSION,
  MICA_AFFINE_SYMBOL,
  MICA_AFFINE_ADD,
  MICA_AFFINE_MUL,
  MICA_AFFINE_MOD,
  MICA_AFFINE_FLOOR_DIV,
  MICA_AFFINE_CEIL_DIV,
} mica_affine_kind;

// A constant with this value, or the dimension or symbol at this position.
MICA_API const mica_attr *mica_affine_leaf(mica_context *context, mica_affine_kind kind, int64_t value);
// `left kind right`, simplified as MLIR does it. If it stays binary, its children are its two sides.
MICA_API const mica_attr *mica_affine_binary(mica_affine_kind kind, const mica_attr *left, const mica_attr *right);
MICA_API mica_affine_kind mica_affine_kind_of(const mica_attr *expression);
// The value or position of a leaf.
MICA_API int64_t mica_affine_value(const mica_attr *expression);
// Whether an expression has no dimension in it.
MICA_API bool mica_affine_is_symbolic(const mica_attr *expression);

// The children of a map are its results.
MICA_API const mica_attr *mica_attr_affine_map(mica_context *context, size_t dimensions, size_t symbols,
                                               const mica_attr *const *results, size_t count);
// The children of a set are its constraints, each `== 0` if marked in `is_equality` and `>= 0` otherwise.
MICA_API const mica_attr *mica_attr_affine_set(mica_context *context, size_t dimensions, size_t symbols,
                                               const mica_attr *const *constraints, const bool *is_equality,
                                               size_t count);
MICA_API size_t mica_affine_dimension_count(const mica_attr *map_or_set);
MICA_API size_t mica_affine_symbol_count(const mica_attr *map_or_set);
MICA_API bool mica_affine_is_equality(const mica_attr *set, size_t index);

#endif
