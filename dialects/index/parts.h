// What the files of the dialect share.
#ifndef MICA_INDEX_PARTS_H
#define MICA_INDEX_PARTS_H

#include <mica/core.h>
#include <mica/index.h>
#include <mica/range.h>
#include <mica/rewrite.h>
#include <mica/run.h>

extern const mica_dialect_def index_arithmetic_part;
extern const mica_int_range_interface index_binary_range, index_cast_range, index_cmp_range, index_sizeof_range;

// The user data of a binary op. That of a cast is its `mica_sign`.
typedef struct index_binary {
  mica_range_operation operation;
  mica_sign sign;
} index_binary;

// The width at which a result must also hold, if it is found with indices of `width` bits. Those have 64 unless the
// data layout says less, and the target may then yet have 32.
static inline uint32_t narrowest_target(uint32_t width) {
  return width == 64 ? 32 : width;
}

// An operation on two indices of either width. It returns what happened, as mica/number.h does.
typedef mica_flags (*index_operation)(const mica_op *op, mica_number *result, const mica_number *a,
                                      const mica_number *b);

// Applies an operation at the operands' width, and declines unless the result also holds for a narrow target.
mica_outcome index_compute(const mica_op *op, index_operation operation, const mica_number *in, mica_number *out);

// What `index.cmp` asks: whether the operands, read by `sign`, stand in one of these `mica_order`s.
typedef struct index_comparison {
  uint32_t orders;
  mica_sign sign;
} index_comparison;

index_comparison index_comparison_of(const mica_op *cmp);

// How the interpreter runs an op. It is a target with the width that the data layout gives.
#define RUNS_AS(hook) (&(const mica_evaluation_interface){MICA_IMPLEMENT_EVALUATION, .compute = (hook)})

#endif
