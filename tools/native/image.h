// The image of a value: its bytes in memory, as compiled code has them. That of a memref or tensor is its descriptor.
#ifndef MICA_TOOLS_IMAGE_H
#define MICA_TOOLS_IMAGE_H

#include <mica/run.h>

typedef struct image_format {
  mica_machine *machine; // Owns the data.
  uint32_t index_width;
} image_format;

// Whether an op is a function whose inputs and results all have one, as numbers, complex numbers, vectors of fixed
// size, and memrefs and tensors of those do. If not, that is an error.
bool image_check_signature(const mica_op *function);
size_t image_size(const image_format *format, const mica_type *type);
// How many parameters a function takes for a value of this type, once it is lowered.
size_t image_parameter_count(const mica_type *type);

// Both return false if the machine has stopped. A memref that is written gets memory from `malloc`, which the program
// may free.
bool image_read(const image_format *format, const mica_type *type, const void *image, mica_datum *datum);
bool image_write(const image_format *format, const mica_type *type, void *image, const mica_datum *datum);
// Writes the elements of a memref to the memory from whose image it was read.
bool image_write_back(const image_format *format, const mica_type *type, const void *image, const mica_array *array);

#endif
