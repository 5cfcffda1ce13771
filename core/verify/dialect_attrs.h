// Has each dialect check the discardable attributes that are named after it.
#ifndef MICA_VERIFY_DIALECT_ATTRS_H
#define MICA_VERIFY_DIALECT_ATTRS_H

#include "ir/layout.h"

static inline bool op_may_have_dialect_attrs(const mica_op *op) {
  return op_discardable(op) || op_has(op, MICA_TRAIT_FUNCTION);
}

// The op has passed the checks of its table.
bool verify_dialect_attrs(const mica_op *op);

#endif
