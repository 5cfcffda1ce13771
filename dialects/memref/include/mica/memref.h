// The `memref` dialect: buffers on the heap, on the stack and in globals.
#ifndef MICA_MEMREF_H
#define MICA_MEMREF_H

#include <mica/dialect.h>
#include <mica/run.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_memref_dialect(void);

// Copies elements as `memref.dma_start` does, for the evaluation of an op that states its places in another way.
// `operands` are a buffer of the ranked type `from` and its indices, the same for `to`, and the count. `spacing` is
// NULL, or the stride and the length of a run. Returns false if the machine has stopped.
MICA_API bool mica_memref_run_dma(mica_machine *machine, const mica_type *from, const mica_type *to,
                                  const mica_datum *operands, const mica_datum *spacing);

#endif
