// What the files of the `tensor` dialect share.
#ifndef MICA_TENSOR_OPS_H
#define MICA_TENSOR_OPS_H

#include <mica/core.h>
#include <mica/rewrite.h>
#include <mica/run.h>

static inline const mica_type *field_type(const mica_op *op, const char *field) {
  return mica_value_type(mica_op_field(op, field));
}

static inline const mica_type *result_type(const mica_op *op) {
  return mica_value_type(mica_op_result(op, 0));
}

// False for a type variable too. The rules and rewrites that need a shape wait until it is known.
static inline bool is_ranked(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR && mica_type_rank(type) != MICA_UNRANKED;
}

// verify.c
bool tensor_verify_sizes(const mica_op *op);
bool tensor_verify_from_elements(const mica_op *op);
bool tensor_verify_body(const mica_op *op);
bool tensor_verify_dim(const mica_op *op);
bool tensor_verify_indices(const mica_op *op);
bool tensor_verify_cast(const mica_op *op);
bool tensor_verify_bitcast(const mica_op *op);
bool tensor_verify_reshape(const mica_op *op);
bool tensor_verify_parallel_insert(const mica_op *op);
bool tensor_verify_pad(const mica_op *op);
bool tensor_verify_concat(const mica_op *op);
bool tensor_verify_gather(const mica_op *op);
bool tensor_verify_scatter(const mica_op *op);

// What can be told of the result's shape from the operands, in the scratch arena. NULL if a concatenation's clash.
int64_t *tensor_padded_shape(const mica_type *source, const mica_index *low, const mica_index *high);
int64_t *tensor_concatenated_shape(const mica_op *op);

#endif
