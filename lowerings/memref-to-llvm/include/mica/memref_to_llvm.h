// The lowering of `memref` to `llvm`.
#ifndef MICA_MEMREF_TO_LLVM_H
#define MICA_MEMREF_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `finalize-memref-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_memref_to_llvm_passes(void);

#endif
