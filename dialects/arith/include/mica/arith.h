// The `arith` dialect: constants, arithmetic, comparisons and casts, on scalars and on each element of vectors and
// tensors.
#ifndef MICA_ARITH_H
#define MICA_ARITH_H

#include <mica/dialect.h>
#include <mica/indices.h>
#include <mica/reduction.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_arith_dialect(void);

// The `predicate` of `arith.cmpi`, which is stored as an i64.
typedef enum mica_cmpi_predicate {
  MICA_CMPI_EQ,
  MICA_CMPI_NE,
  MICA_CMPI_SLT,
  MICA_CMPI_SLE,
  MICA_CMPI_SGT,
  MICA_CMPI_SGE,
  MICA_CMPI_ULT,
  MICA_CMPI_ULE,
  MICA_CMPI_UGT,
  MICA_CMPI_UGE,
} mica_cmpi_predicate;

// The flags of the enum `arith.overflow`.
enum { MICA_OVERFLOW_NSW = 1, MICA_OVERFLOW_NUW = 2 };

// The flags of the enum `arith.fastmath`.
enum {
  MICA_FASTMATH_REASSOC = 1,
  MICA_FASTMATH_NNAN = 2,
  MICA_FASTMATH_NINF = 4,
  MICA_FASTMATH_NSZ = 8,
  MICA_FASTMATH_ARCP = 16,
  MICA_FASTMATH_CONTRACT = 32,
  MICA_FASTMATH_AFN = 64,
};

// Builds an `arith.cmpi`. Like the builder, it and the next two quietly give no value when they are given none.
MICA_API mica_value *mica_arith_compare(mica_builder *builder, mica_cmpi_predicate predicate, mica_value *a,
                                        mica_value *b);
// Builds the op `name`, such as "arith.subi", on two indices, unless it folds. The answer is a value even if it is
// known.
MICA_API mica_index mica_arith_compute(mica_builder *builder, const char *name, mica_index a, mica_index b);
// The same for `a * b + c`.
MICA_API mica_index mica_arith_multiply_add(mica_builder *builder, mica_index a, mica_index b, mica_index c);

// The name of the op that combines two numbers in this way, or NULL if there is none.
MICA_API const char *mica_arith_reduction_op(mica_reduction reduction);

// Builds what `arith-expand` makes of an op with all its options on, and returns the value. The op stays. Quietly NULL,
// with nothing built, if it has no expansion.
MICA_API mica_value *mica_arith_expand_op(mica_builder *builder, const mica_op *op);

// Builds the ops that compute an affine expression, as MLIR's `lower-affine` does, and returns its value. `inputs` has
// the dimensions and then the symbols, which share one integer type: `index` if there are none. Returns NULL after a
// diagnostic if the expression has other inputs, or a constant divisor that is not positive.
MICA_API mica_value *mica_arith_expand_affine(mica_builder *builder, const mica_attr *expression,
                                              mica_value *const *inputs, size_t dimensions, size_t symbols);

#endif
