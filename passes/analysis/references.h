// Finding the symbols that ops refer to, for every analysis and pass that needs to.
#ifndef MICA_ANALYSIS_REFERENCES_H
#define MICA_ANALYSIS_REFERENCES_H

#include "ir/layout.h"

#include <mica/symbol.h>

typedef struct reference_visitor {
  mica_symbols *symbols;
  // Hears of each symbol on the path of each reference. `holder` is the nearest symbol inside the root that is `user`
  // or is around it, or NULL.
  void (*on_reference)(mica_op *symbol, mica_op *user, mica_op *holder, void *user_data);
  // Optional. Hears of each symbol as it is defined, with the nearest one around it.
  void (*on_symbol)(mica_op *symbol, mica_op *holder, void *user_data);
  void *user_data;
  // Optional, and called on several threads. Whether a symbol is known to hold nothing that the visitor wants.
  bool (*skips)(const mica_op *symbol, void *user_data);
} reference_visitor;

// Goes through the ops inside `root`, in order. An unregistered op may or may not be a symbol table, so a name that is
// not found in one is looked for further out.
void references_visit(const mica_op *root, const reference_visitor *visitor);

// Its `sym_visibility`, unless its linkage makes it private.
mica_visibility symbol_effective_visibility(const mica_op *symbol);
// What names the group of symbols that it must stay with, or NULL.
const mica_attr *symbol_group(const mica_op *symbol);
// Whether no op outside `root` can refer to a symbol inside it.
bool symbol_is_confined(const mica_op *symbol, const mica_op *root);

static inline bool op_has_references(const mica_op *op) {
  for (size_t i = op->has_extra ? kind_slot_count(op->kind) : 1; i--;)
    if (op_slot(op, i) && op_slot(op, i)->contents & MICA_CONTENT_SYMBOL_REF)
      return true;
  return false;
}

#endif
