// The lowerings of `arith` and `index` to `llvm`.
#ifndef MICA_ARITH_TO_LLVM_H
#define MICA_ARITH_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `convert-arith-to-llvm` and `convert-index-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_arith_to_llvm_passes(void);

#endif
