// The lowering of `complex` to `arith` and `math` ops on the parts of its numbers.
#ifndef MICA_COMPLEX_TO_STANDARD_H
#define MICA_COMPLEX_TO_STANDARD_H

#include <mica/pass.h>

// The array that holds `convert-complex-to-standard`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_complex_to_standard_passes(void);

#endif
