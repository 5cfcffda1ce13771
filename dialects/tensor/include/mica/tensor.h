// The `tensor` dialect: making, reading, slicing and reshaping tensors. mica/shape.h builds its commonest ops.
#ifndef MICA_TENSOR_H
#define MICA_TENSOR_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_tensor_dialect(void);

#endif
