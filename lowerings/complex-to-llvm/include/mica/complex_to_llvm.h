// The lowering of `complex` to `llvm`, where a number is a struct of its two parts.
#ifndef MICA_COMPLEX_TO_LLVM_H
#define MICA_COMPLEX_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `convert-complex-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_complex_to_llvm_passes(void);

#endif
