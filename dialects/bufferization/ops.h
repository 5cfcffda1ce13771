// What the files of the `bufferization` dialect share.
#ifndef MICA_BUFFERIZATION_OPS_H
#define MICA_BUFFERIZATION_OPS_H

#include <mica/core.h>
#include <mica/rewrite.h>
#include <mica/run.h>

static inline bool is_buffer(const mica_type *type) {
  return mica_type_is_a(type, "memref");
}

// simplify.c
extern const mica_pattern_def bufferization_patterns[];

bool bufferization_fold_to_tensor(const mica_op *op, mica_fold *fold);
bool bufferization_fold_to_buffer(const mica_op *op, mica_fold *fold);
bool bufferization_fold_clone(const mica_op *op, mica_fold *fold);

// buffers/
extern const mica_dialect_def buffer_deallocation_part, buffer_placement_part, buffer_results_part;

// evaluate.c
extern const mica_evaluation_interface bufferization_copy_evaluation, bufferization_alloc_tensor_evaluation,
    bufferization_dealloc_tensor_evaluation, bufferization_materialize_evaluation, bufferization_dealloc_evaluation;

#endif
