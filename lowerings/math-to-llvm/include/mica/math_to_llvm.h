// The lowering of `math` to the intrinsics of `llvm`, and to calls where it has none.
#ifndef MICA_MATH_TO_LLVM_H
#define MICA_MATH_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `convert-math-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_math_to_llvm_passes(void);

#endif
