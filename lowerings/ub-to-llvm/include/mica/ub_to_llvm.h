// The lowering of `ub` to `llvm`.
#ifndef MICA_UB_TO_LLVM_H
#define MICA_UB_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `convert-ub-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_ub_to_llvm_passes(void);

#endif
