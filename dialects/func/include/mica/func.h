// The `func` dialect: functions and calls.
#ifndef MICA_FUNC_H
#define MICA_FUNC_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_func_dialect(void);

#endif
