// Gathering the interfaces that a definition implements.
#ifndef MICA_DEFINITION_INTERFACE_H
#define MICA_DEFINITION_INTERFACE_H

#include "definition/reader.h"

// Lists by id the tables in `own`, which may be NULL, and then those attached to the entry. False after a diagnostic.
bool interfaces_gather(table_reader *reader, const definition *entry, const void *const *own, interface_list *list);

#endif
