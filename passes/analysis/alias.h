// Where memory comes from, as alias analysis tells it.
#ifndef MICA_ANALYSIS_ALIAS_H
#define MICA_ANALYSIS_ALIAS_H

#include <mica/ir.h>

// Whether a value is new memory.
bool value_is_allocation(const mica_value *value);
// The symbol that a memref is the memory of: all that its op has, which has no effects. NULL for any other value.
const mica_attr *value_global(const mica_value *value);

#endif
