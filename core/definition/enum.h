// Compiling an enum's table. What is done with the result is in definition/schema.h.
#ifndef MICA_DEFINITION_ENUM_H
#define MICA_DEFINITION_ENUM_H

#include "definition/reader.h"
#include "definition/schema.h"

// Fills in the cases of a schema. Returns false after a diagnostic.
bool enum_compile(table_reader *reader, attr_schema *schema, const mica_enum_def *table);
// A word that may have hyphens in it.
bool enum_read_case_name(table_reader *reader, mica_str *name);

#endif
