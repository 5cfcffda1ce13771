// Arrays as text, in the format of MLIR's runner utilities.
#ifndef MICA_TOOLS_PRINT_MEMREF_H
#define MICA_TOOLS_PRINT_MEMREF_H

#include <mica/run.h>

// Prints a line on the shape and layout of a memref or tensor, which a function takes as `type`.
void print_memref_shape(mica_array *array, const mica_type *type);
// Prints that and then its elements. Returns false if the machine has stopped.
bool print_memref(mica_array *array, const mica_type *type);

#endif
