// The `index` dialect. Arithmetic on `index` that holds whether the target has 32 bits or 64.
#ifndef MICA_INDEX_H
#define MICA_INDEX_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_index_dialect(void);

#endif
