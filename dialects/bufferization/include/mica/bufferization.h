// The `bufferization` dialect: the ops that stand between tensors and the buffers that hold them.
#ifndef MICA_BUFFERIZATION_H
#define MICA_BUFFERIZATION_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_bufferization_dialect(void);

#endif
