// Reading an op's attributes by name, inside the library.
#ifndef MICA_IR_ATTRIBUTES_H
#define MICA_IR_ATTRIBUTES_H

#include <mica/base.h>

// Like `mica_op_attr`, for a name that comes from another op's table and so is no misspelling.
const mica_attr *op_find_attr(const mica_op *op, const char *name);

#endif
