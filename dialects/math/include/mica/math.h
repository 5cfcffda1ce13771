// The `math` dialect. Elementary functions, rounding and bit counts.
#ifndef MICA_MATH_H
#define MICA_MATH_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_math_dialect(void);

#endif
