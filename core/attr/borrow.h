// Constants whose bytes stay where they are, in a file that the caller keeps until the context is destroyed.
#ifndef MICA_ATTR_BORROW_H
#define MICA_ATTR_BORROW_H

#include <mica/context.h>

// Like `mica_pool_insert`, with no copy.
mica_constant_id pool_borrow(mica_context *context, mica_str bytes);
// Like `mica_attr_dense`. The data is copied only if it is not aligned for its elements, or must be changed.
const mica_attr *attr_dense_borrowing(const mica_type *type, mica_str data);
// Like `mica_resource_set`, but it does not even look at the data.
bool resource_borrow(mica_context *context, mica_str name, mica_str data, uint32_t alignment);

#endif
