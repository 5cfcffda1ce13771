// The lowering of `vector` to `llvm`.
#ifndef MICA_VECTOR_TO_LLVM_H
#define MICA_VECTOR_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `convert-vector-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_vector_to_llvm_passes(void);

#endif
