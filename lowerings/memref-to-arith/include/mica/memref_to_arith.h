// The lowering of views of memrefs to arithmetic on their offsets, sizes and strides.
#ifndef MICA_MEMREF_TO_ARITH_H
#define MICA_MEMREF_TO_ARITH_H

#include <mica/pass.h>

// The array that holds `expand-strided-metadata`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_memref_to_arith_passes(void);

#endif
