// The lowering of `math` to calls of the C library.
#ifndef MICA_MATH_TO_LIBM_H
#define MICA_MATH_TO_LIBM_H

#include <mica/pass.h>

// The array that holds `convert-math-to-libm`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_math_to_libm_passes(void);

#endif
