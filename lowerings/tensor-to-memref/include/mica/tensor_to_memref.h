// Bufferization (mica/bufferize.h) for Mica's own dialects, and the passes that go with it.
#ifndef MICA_TENSOR_TO_MEMREF_H
#define MICA_TENSOR_TO_MEMREF_H

#include <mica/pass.h>

// The array that holds `one-shot-bufferize`, `eliminate-empty-tensors`, `empty-tensor-to-alloc-tensor` and
// `convert-bufferization-to-memref`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_tensor_to_memref_passes(void);

#endif
