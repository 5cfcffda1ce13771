// The `memref` dialect: buffers on the heap, on the stack and in globals.
#ifndef MICA_MEMREF_H
#define MICA_MEMREF_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_memref_dialect(void);

#endif
