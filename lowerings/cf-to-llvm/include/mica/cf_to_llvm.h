// The lowering of `cf` to `llvm`.
#ifndef MICA_CF_TO_LLVM_H
#define MICA_CF_TO_LLVM_H

#include <mica/pass.h>

// The array that holds `convert-cf-to-llvm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_cf_to_llvm_passes(void);

#endif
