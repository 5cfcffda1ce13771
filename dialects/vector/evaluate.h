// The elements of vectors in the interpreter. A scalar counts as a vector with one element, and a vector that is poison
// as a whole as one whose elements are.
#ifndef DIALECTS_VECTOR_EVALUATE_H
#define DIALECTS_VECTOR_EVALUATE_H

#include "shape.h"

// Makes a datum whose elements are poison. Returns false after stopping the machine if it is too large.
static inline bool vector_datum_create(mica_datum *datum, mica_machine *machine, const mica_type *type) {
  *datum = (mica_datum){0};
  if (!is_vector_type(type))
    return true;
  mica_array *array = mica_array_create(machine, mica_type_element(type), mica_type_shape(type), mica_type_rank(type),
                                        MICA_STORAGE_VALUE);
  if (array)
    *datum = (mica_datum){MICA_DATUM_ARRAY, .as.array = array};
  return array != NULL;
}

static inline mica_datum vector_datum_get(const mica_datum *datum, const mica_type *type, uint64_t index) {
  mica_datum element = *datum;
  if (datum->kind == MICA_DATUM_ARRAY && is_vector_type(type))
    mica_array_get(datum->as.array, index, &element);
  return element;
}

static inline void vector_datum_set(mica_datum *datum, const mica_type *type, uint64_t index, mica_datum element) {
  if (is_vector_type(type))
    mica_array_set(datum->as.array, index, &element);
  else
    *datum = element;
}

#endif
