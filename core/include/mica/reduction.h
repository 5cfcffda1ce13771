// The ways to combine many numbers into one, as atomic updates and parallel loops name them.
#ifndef MICA_REDUCTION_H
#define MICA_REDUCTION_H

#include <mica/attribute.h>

// These are the numbers that MLIR stores for them.
typedef enum mica_reduction {
  MICA_REDUCE_ADDF,
  MICA_REDUCE_ADDI,
  MICA_REDUCE_ANDI,
  MICA_REDUCE_ASSIGN, // Keeps the later of two values.
  MICA_REDUCE_MAXIMUMF,
  MICA_REDUCE_MAXNUMF,
  MICA_REDUCE_MAXS,
  MICA_REDUCE_MAXU,
  MICA_REDUCE_MINIMUMF,
  MICA_REDUCE_MINNUMF,
  MICA_REDUCE_MINS,
  MICA_REDUCE_MINU,
  MICA_REDUCE_MULF,
  MICA_REDUCE_MULI,
  MICA_REDUCE_ORI,
  MICA_REDUCE_XORI,
} mica_reduction;

// How it is written, such as "maxs". NULL if there is no such reduction.
MICA_API const char *mica_reduction_name(mica_reduction reduction);
// Whether it combines values of this type.
MICA_API bool mica_reduction_admits(mica_reduction reduction, const mica_type *type);
// The constant that it starts from, which for `addf` is +0. NULL for `assign`, and for a type that it does not admit.
MICA_API const mica_attr *mica_reduction_start(mica_reduction reduction, const mica_type *type);
// Combines two numbers of a type that it admits. `result` may be one of them.
MICA_API void mica_reduction_combine(mica_reduction reduction, mica_number *result, const mica_number *a,
                                     const mica_number *b);

#endif
