// The types of dialects whose tables name a shape and an element.
#ifndef MICA_DEFINITION_SHAPED_H
#define MICA_DEFINITION_SHAPED_H

#include "definition/reader.h"
#include "definition/schema.h"

// Finds those two among a schema's parameters, if its table names them. Returns false after a diagnostic.
bool schema_compile_shape(table_reader *reader, attr_schema *schema);
// The instance with these parameters, which fit their constraints. NULL after a diagnostic at `loc`.
const mica_attr *schema_intern_shaped(const attr_schema *schema, const mica_attr *const *parameters, mica_loc loc);
// `type_reshaped` for such a type.
const mica_type *schema_reshaped(const mica_type *shaped, const mica_type *element, const int64_t *shape, size_t rank);

#endif
