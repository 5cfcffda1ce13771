// The lowering of `func` to `llvm`.
#ifndef MICA_FUNC_TO_LLVM_H
#define MICA_FUNC_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `convert-func-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_func_to_llvm_passes(void);

#endif
