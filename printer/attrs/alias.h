// Aliases such as `#map1` and `#loc7`: choosing them in the rehearsal, defining them, and using them.
#ifndef MICA_ATTRS_ALIAS_H
#define MICA_ATTRS_ALIAS_H

#include "text/printer.h"

void aliases_create(mica_printer *printer);

// Each notes that the text will hold something. A location that only ops have may be defined at the end.
void alias_visit(mica_printer *printer, const mica_attr *attr);
void alias_visit_loc(mica_printer *printer, mica_loc loc, bool may_defer);

// A share's visits wait for its turn, since their order decides the aliases.
typedef struct alias_visits {
  VECTOR(struct alias_visit) list;
} alias_visits;

// Makes them in a table, and empties the list.
void alias_replay(struct aliases *table, alias_visits *visits);
// Starts to fetch what visiting a location will need.
void alias_expect_loc(const struct aliases *table, mica_loc loc);

// Names all that was visited, and writes the definitions that come before the IR.
void print_leading_aliases(mica_printer *printer);
void print_deferred_aliases(mica_printer *printer);

// Each writes the alias and returns true, if there is one. Only the second uses one that is not defined yet.
bool print_defined_alias(mica_printer *printer, const mica_attr *attr);
bool print_loc_alias(mica_printer *printer, mica_loc loc);

static inline bool print_alias(mica_printer *printer, const mica_attr *attr) {
  return attr->contents & CONTENT_ALIAS && printer->aliases && print_defined_alias(printer, attr);
}

#endif
