// Reading and writing memory as elements of another type than its own.
#ifndef MICA_DATA_REINTERPRET_H
#define MICA_DATA_REINTERPRET_H

#include "data/array.h"

// How many bytes an element takes, which is never zero. What is not made of numbers counts as a pointer.
int64_t element_bytes(const mica_type *type);

// The element of type `type` that starts at byte `place` of `base`, and lies within it. False if the machine has
// stopped.
bool reinterpret_read(const mica_array *base, uint64_t place, const mica_type *type, mica_datum *element);
bool reinterpret_write(mica_array *base, uint64_t place, const mica_type *type, const mica_datum *element);

#endif
