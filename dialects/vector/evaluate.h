// The elements of vectors in the interpreter. A scalar counts as a vector with one element, and a vector that is poison
// as a whole as one whose elements are.
#ifndef DIALECTS_VECTOR_EVALUATE_H
#define DIALECTS_VECTOR_EVALUATE_H

#include "shape.h"

// Makes a datum whose elements are poison. Returns false after stopping the machine if it is too large.
bool vector_datum_create(mica_datum *datum, mica_machine *machine, const mica_type *type);
mica_datum vector_datum_get(const mica_datum *datum, const mica_type *type, uint64_t index);
void vector_datum_set(mica_datum *datum, const mica_type *type, uint64_t index, mica_datum element);

#endif
