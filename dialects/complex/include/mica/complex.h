// The `complex` dialect: arithmetic and elementary functions on complex numbers.
#ifndef MICA_COMPLEX_H
#define MICA_COMPLEX_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_complex_dialect(void);

#endif
