// Folding: finding an op's results among the values and constants that exist already, without making an op.
#ifndef MICA_FOLD_H
#define MICA_FOLD_H

#include <mica/base.h>
#include <mica/number.h>

// What one result folds to: a value or a constant, with the other NULL. This layout is fixed.
typedef struct mica_folded {
  mica_value *value;
  const mica_attr *constant;
} mica_folded;

// Writing a fold

typedef struct mica_fold mica_fold;

// An op's `fold` hook. It settles every result, or changes the op in place, and returns true; or it returns false. If
// it returns true and has done neither, the fold is ignored with a warning.
typedef bool (*mica_fold_fn)(const mica_op *op, mica_fold *fold);

// The constant that an operand is known to be, or NULL. Only `mica_fold_set_field` renews what is known.
MICA_API const mica_attr *mica_fold_constant(const mica_fold *fold, size_t operand);
// The same for the operand at this index within a field.
MICA_API const mica_attr *mica_fold_field_constant(const mica_fold *fold, const char *field, size_t index);
// Each settles the next result and returns true, or returns false if given NULL. A value or constant of the wrong type
// gets a warning, and nothing is folded. Nor is anything if no dialect's `materialize` hook can build a constant.
MICA_API bool mica_fold_to_value(mica_fold *fold, mica_value *value);
MICA_API bool mica_fold_to_constant(mica_fold *fold, const mica_attr *constant);

// Each simplifies the op in place, and returns whether that changed it. If the caller only asks what the op would fold
// to, or if a value is NULL, they change nothing. Join several with `|`, since any of them may find nothing to change.
MICA_API bool mica_fold_set_operand(mica_fold *fold, size_t index, mica_value *value);
// Replaces the operands of a field by any number of others, and keeps the op's segment sizes right.
MICA_API bool mica_fold_set_field(mica_fold *fold, const char *field, mica_value *const *values, size_t count);
// A NULL `value` removes the attribute, or restores a property's default.
MICA_API bool mica_fold_set_attr(mica_fold *fold, const char *name, const mica_attr *value);

// Arithmetic that an op states once serves its constant folding, on scalars and on each element of vectors and tensors,
// and the interpreter.

typedef enum mica_outcome {
  MICA_COMPUTED,
  MICA_POISON,    // The results are poison.
  MICA_UNDEFINED, // The op has undefined behaviour on these operands, so it is not folded.
  MICA_DECLINED,  // The hook has no answer.
} mica_outcome;

// An op's `compute` hook, which must depend on nothing but its arguments. Each result comes as a zero with the width
// and format of its type.
typedef mica_outcome (*mica_compute_fn)(const mica_op *op, const mica_number *operands, mica_number *results);

// Using folds

typedef enum mica_fold_status { MICA_NOT_FOLDED, MICA_FOLDED, MICA_FOLDED_IN_PLACE } mica_fold_status;

// The value of a constant op's result, or NULL for any other value.
MICA_API const mica_attr *mica_value_constant(const mica_value *value);
// Whether a constant stands for poison: see the `poison` hook of a dialect.
MICA_API bool mica_attr_is_poison(const mica_attr *attr);

// Tries the op's `fold` and `compute` hooks, in either order, and then its traits, which among other things move the
// constants of a commutative op to the right. `results` has room for each result, and is filled if the status is
// MICA_FOLDED. A constant op does not fold.
MICA_API mica_fold_status mica_op_fold(mica_op *op, mica_folded *results);
// Whether the op would fold, and to what, if its operands were these constants (NULL for unknown). Changes nothing.
MICA_API bool mica_op_fold_assuming(const mica_op *op, const mica_attr *const *constants, mica_folded *results);

#endif
