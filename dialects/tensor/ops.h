// What the files of the `tensor` dialect share.
#ifndef MICA_TENSOR_OPS_H
#define MICA_TENSOR_OPS_H

#include <mica/bounds.h>
#include <mica/core.h>
#include <mica/range.h>
#include <mica/rewrite.h>
#include <mica/run.h>

static inline const mica_type *result_type(const mica_op *op) {
  return mica_value_type(mica_op_result(op, 0));
}

// False for a type variable too. The rules and rewrites that need a shape wait until it is known.
static inline bool is_ranked(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR && mica_type_rank(type) != MICA_UNRANKED;
}

static inline bool is_static(const mica_type *type) {
  return is_ranked(type) && mica_type_element_count(type) != MICA_DYNAMIC;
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
// The shape of a tensor of slices: some outer sizes, and then the whole's with 1, or nothing, for each of `dimensions`.
int64_t *tensor_slices_shape(const mica_attr *dimensions, const int64_t *outer, size_t outer_rank, const int64_t *whole,
                             size_t whole_rank, bool drops_indexed);

// bounds.c
extern const mica_speculation_interface tensor_concat_speculation, tensor_element_speculation, tensor_slice_speculation,
    tensor_dim_speculation;
extern const mica_int_range_interface tensor_dim_range;
extern const mica_size_sum_interface tensor_pad_sizes, tensor_concat_sizes;

// Whether one dimension of a slice, or all of one, is sure to stay in bounds. An empty one may start past the end.
bool tensor_is_inside(int64_t offset, int64_t size, int64_t stride, int64_t extent);
bool tensor_slice_is_inside(const mica_slice *slice);
// Finds the row-major position that an op's indices pick, if they are constants in bounds. `fold` may be NULL.
bool tensor_find_position(const mica_op *op, const mica_fold *fold, uint64_t *position);

// fold.c
bool tensor_fold_splat(const mica_op *op, mica_fold *fold);
bool tensor_fold_from_elements(const mica_op *op, mica_fold *fold);
bool tensor_fold_rank(const mica_op *op, mica_fold *fold);
bool tensor_fold_dim(const mica_op *op, mica_fold *fold);
bool tensor_fold_extract(const mica_op *op, mica_fold *fold);
bool tensor_fold_insert(const mica_op *op, mica_fold *fold);
bool tensor_fold_cast(const mica_op *op, mica_fold *fold);
bool tensor_fold_bitcast(const mica_op *op, mica_fold *fold);
bool tensor_fold_reshape(const mica_op *op, mica_fold *fold);
bool tensor_fold_extract_slice(const mica_op *op, mica_fold *fold);
bool tensor_fold_insert_slice(const mica_op *op, mica_fold *fold);
bool tensor_fold_pad(const mica_op *op, mica_fold *fold);
bool tensor_fold_part_of_splat(const mica_op *op, mica_fold *fold);
bool tensor_fold_regrouping(const mica_op *op, mica_fold *fold);

// combine.c and refine.c
extern const mica_pattern_def tensor_combining_patterns[];
extern const mica_dialect_def tensor_refining_part;

// evaluate.c and evaluate_windows.c
extern const mica_evaluation_interface tensor_empty_evaluation, tensor_splat_evaluation,
    tensor_from_elements_evaluation, tensor_generate_evaluation, tensor_rank_evaluation, tensor_dim_evaluation,
    tensor_extract_evaluation, tensor_insert_evaluation, tensor_cast_evaluation, tensor_bitcast_evaluation,
    tensor_reshape_evaluation, tensor_collapse_shape_evaluation, tensor_expand_shape_evaluation,
    tensor_extract_slice_evaluation, tensor_insert_slice_evaluation, tensor_parallel_insert_slice_evaluation,
    tensor_pad_evaluation, tensor_concat_evaluation, tensor_gather_evaluation, tensor_scatter_evaluation;

#endif
