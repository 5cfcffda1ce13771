// The elements of vectors in the interpreter.
#include "evaluate.h"

bool vector_datum_create(mica_datum *datum, mica_machine *machine, const mica_type *type) {
  *datum = (mica_datum){0};
  return !is_vector_type(type) ||
         mica_datum_set_array(datum, mica_array_create(machine, mica_type_element(type), mica_type_shape(type),
                                                       mica_type_rank(type), MICA_STORAGE_VALUE));
}

mica_datum vector_datum_get(const mica_datum *datum, const mica_type *type, uint64_t index) {
  mica_datum element = *datum;
  if (datum->kind == MICA_DATUM_ARRAY && is_vector_type(type))
    mica_array_get(datum->as.array, index, &element);
  return element;
}

void vector_datum_set(mica_datum *datum, const mica_type *type, uint64_t index, mica_datum element) {
  if (is_vector_type(type))
    mica_array_set(datum->as.array, index, &element);
  else
    *datum = element;
}
