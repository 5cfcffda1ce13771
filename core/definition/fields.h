// Reading the lists of fields in a table.
#ifndef MICA_DEFINITION_FIELDS_H
#define MICA_DEFINITION_FIELDS_H

#include "definition/reader.h"

// Reads a string into `fields[role]`. `fields` has a list for each role, and those that it names must be read first.
// `member` is the string's name in the table.
bool fields_read(table_reader *reader, field_list *fields, field_role role, const char *member, const char *text);
// Adds an attribute that the table implies, written as in a table, unless it has one of that name. Returns its index,
// or NO_FIELD after a diagnostic.
int32_t fields_imply_attr(table_reader *reader, field_list *fields, const char *text);

const field *field_list_find(const field_list *list, mica_str name);
// The property that a string in a file names, or NULL.
const field *kind_find_property(const mica_op_kind *kind, const mica_attr *name);
// The name that `name` is most likely a misspelling of, or NULL.
const char *field_list_nearest(const field_list *list, mica_str name);
// "operand", "result" and so on.
const char *field_role_name(field_role role);

#endif
