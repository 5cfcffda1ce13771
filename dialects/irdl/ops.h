// Finding one's way in IRDL that has been verified.
#ifndef MICA_IRDL_OPS_H
#define MICA_IRDL_OPS_H

#include <mica/core.h>

// The op of this name directly inside a definition, or NULL.
const mica_op *irdl_child(const mica_op *definition, const char *name);
// The `irdl.type` or `irdl.attribute` that a reference in a constraint means. References start outside the dialect.
const mica_op *irdl_resolve(mica_symbols *symbols, const mica_op *constraint, const mica_attr *reference);

#endif
