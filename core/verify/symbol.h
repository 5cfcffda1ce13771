// What the verifier, renaming and the analyses need of symbol tables.
#ifndef MICA_VERIFY_SYMBOL_H
#define MICA_VERIFY_SYMBOL_H

#include "ir/layout.h"

#include <mica/symbol.h>

static inline bool op_may_be_symbol_table(const mica_op *op) {
  return op_has(op, MICA_TRAIT_SYMBOL_TABLE) || (op_has(op, MICA_TRAIT_UNREGISTERED) && op_region_count(op) == 1);
}

// Returns false after a diagnostic if two symbols in `table` have one name.
bool symbols_check_names(mica_symbols *symbols, const mica_op *table);

// The table in which a reference starts, for an op in `scope`, which may be NULL. An unregistered op may or may not be
// a symbol table, so a name that is not found in one is looked for further out.
mica_op *symbols_starting_table(mica_symbols *symbols, mica_op *scope, const mica_attr *reference);

void symbol_set_name(mica_op *symbol, const mica_attr *name);
// Has the table indexed anew on its next use.
void symbols_forget(mica_symbols *symbols, const mica_op *table);

#endif
