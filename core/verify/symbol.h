// What the verifier needs of symbol tables.
#ifndef MICA_VERIFY_SYMBOL_H
#define MICA_VERIFY_SYMBOL_H

#include "ir/layout.h"

#include <mica/symbol.h>

static inline bool op_may_be_symbol_table(const mica_op *op) {
  return op_has(op, MICA_TRAIT_SYMBOL_TABLE) || (op_has(op, MICA_TRAIT_UNREGISTERED) && op_region_count(op) == 1);
}

// Returns false after a diagnostic if two symbols in `table` have one name.
bool symbols_check_names(mica_symbols *symbols, const mica_op *table);

#endif
