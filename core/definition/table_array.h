// Checking the arrays of tables that plugins fill.
#ifndef MICA_DEFINITION_TABLE_ARRAY_H
#define MICA_DEFINITION_TABLE_ARRAY_H

#include <mica/base.h>

// Whether each table of an array opens with `macro`, and the array ends with `{0}`, which is known from a real table by
// having no pointer in its second word or at `other_offset`. Returns false after a diagnostic. The array may be NULL.
bool tables_are_sound(mica_context *context, const void *array, const char *macro, size_t other_offset);

#endif
