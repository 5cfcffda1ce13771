// Choosing the tiles of an op for a processor.
#ifndef MICA_TILES_SCHEDULE_H
#define MICA_TILES_SCHEDULE_H

#include <mica/base.h>

typedef struct processor {
  int64_t vector_bits, vector_registers;
  int64_t cache_bytes; // Of the largest cache that one core has to itself.
} processor;

processor this_processor(void);
// Cuts a structured op into tiles that fit the registers, if it could then be vectorized. Any other op stays.
void schedule(mica_op *op, const processor *target);

#endif
