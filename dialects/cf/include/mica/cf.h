// The `cf` dialect: branches between blocks.
#ifndef MICA_CF_H
#define MICA_CF_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_cf_dialect(void);

#endif
