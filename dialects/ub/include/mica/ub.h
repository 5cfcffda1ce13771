// The `ub` dialect. Poison, and code that is never reached.
#ifndef MICA_UB_H
#define MICA_UB_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_ub_dialect(void);

#endif
