// Affine expressions, maps and sets, which are all attributes, and their algebra. mica/attribute.h gives the
// conventions.
//
// The inputs of a map or set are its dimensions and then its symbols, and an array for them has an element for each.
// Simplifying keeps the value wherever nothing overflows 64 bits and every divisor is positive.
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
// `left kind right`, simplified as MLIR does it. If it stays binary, its children are its two sides. A product of
// two sides that hold dimensions, or a divisor that holds one, is not affine and gets a warning.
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

// Whether an expression, map or set multiplies and divides by constants alone.
MICA_API bool mica_affine_is_pure(const mica_attr *affine);
// Whether an expression, map or set uses the dimension or symbol at this position.
MICA_API bool mica_affine_uses(const mica_attr *affine, mica_affine_kind kind, size_t position);

// Maps that only choose among their dimensions

// `(d0, d1) -> (d0, d1)`
MICA_API const mica_attr *mica_affine_identity(mica_context *context, size_t dimensions);
// The map to the last `count` dimensions: `(d0, d1, d2) -> (d1, d2)`.
MICA_API const mica_attr *mica_affine_minor_identity(mica_context *context, size_t dimensions, size_t count);
// The map to the dimensions at these positions. Composed with another map, it selects and reorders that one's results.
MICA_API const mica_attr *mica_affine_projection(mica_context *context, size_t dimensions, const int64_t *positions,
                                                 size_t count);
// These two allow symbols that are not used.
MICA_API bool mica_affine_is_identity(const mica_attr *map);
MICA_API bool mica_affine_is_minor_identity(const mica_attr *map);
// Whether a map has no symbols, and gives each of its dimensions exactly once.
MICA_API bool mica_affine_is_permutation(const mica_attr *map);
// The same for at most once. With `allows_zeros` a result may be 0, if there are no more results than dimensions.
MICA_API bool mica_affine_is_projected_permutation(const mica_attr *map, bool allows_zeros);
// The map from the results of `map` back to its dimensions, each taken from the first result that is just that
// dimension. If there is none it is 0 with `fills_zeros`, and otherwise the call quietly returns NULL.
MICA_API const mica_attr *mica_affine_invert(const mica_attr *map, bool fills_zeros);

// Substituting

// An expression with its dimensions and symbols replaced all at once. One that is NULL or past its count stays.
MICA_API const mica_attr *mica_affine_substitute(const mica_attr *expression, const mica_attr *const *dimensions,
                                                 size_t dimension_count, const mica_attr *const *symbols,
                                                 size_t symbol_count);
// The same for a map or set, with a replacement or NULL for each input. The result has the given numbers of inputs.
MICA_API const mica_attr *mica_affine_replace_inputs(const mica_attr *map_or_set, const mica_attr *const *replacements,
                                                     size_t dimensions, size_t symbols);
// `outer` of the results of the map `inner`. It has the dimensions of `inner`, and the symbols of `outer` and then
// those of `inner`.
MICA_API const mica_attr *mica_affine_compose(const mica_attr *outer_map_or_set, const mica_attr *inner);
// Puts in the inputs that have an integer attribute in `constants`, which are then unused. The others have NULL.
MICA_API const mica_attr *mica_affine_fold(const mica_attr *map_or_set, const mica_attr *const *constants);
// Sets `is_used` for each input that is used. It clears none, so one array can serve several maps.
MICA_API void mica_affine_mark_used(const mica_attr *map_or_set, bool *is_used);
// Drops the inputs that are not marked and renumbers the rest. One that is dropped though it is used becomes 0.
MICA_API const mica_attr *mica_affine_keep_inputs(const mica_attr *map_or_set, const bool *is_kept);

// Evaluating

typedef enum mica_affine_status {
  MICA_AFFINE_EVALUATED,
  MICA_AFFINE_OVERFLOW,    // A step does not fit in 64 bits.
  MICA_AFFINE_BAD_DIVISOR, // It divides by zero, or has a modulus below one.
  MICA_AFFINE_REFUSED,     // There is no map or set, or an array is missing.
} mica_affine_status;

// Computes each result of a map, or the left side of each constraint of a set. Only a refusal is a diagnostic.
MICA_API mica_affine_status mica_affine_evaluate(const mica_attr *map_or_set, const int64_t *inputs, int64_t *results);

// Simplifying

// Collects like terms in an expression, or in each of a map or set, and cancels common factors in divisions. The result
// is written as MLIR's `simplifyAffineExpr` writes it.
MICA_API const mica_attr *mica_affine_simplify(const mica_attr *affine);

// What is known of a number. This layout is fixed.
typedef struct mica_affine_bounds {
  int64_t min, max;     // Both are possible. INT64_MIN and INT64_MAX say nothing.
  uint64_t multiple_of; // 0 and 1 say nothing.
} mica_affine_bounds;

// Finds bounds, not always the tightest, for each result of a map or each constraint's left side in a set.
MICA_API void mica_affine_find_bounds(const mica_attr *map_or_set, const mica_affine_bounds *inputs,
                                      mica_affine_bounds *results);
// Removes the divisions and moduli that the bounds of the inputs decide: `(d0 * 4 + d1) floordiv 4` is `d0` if `d1` is
// from 0 to 3.
MICA_API const mica_attr *mica_affine_simplify_within(const mica_attr *map_or_set, const mica_affine_bounds *inputs);

#endif
