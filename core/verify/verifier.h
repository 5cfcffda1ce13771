// Verifying less than everything.
#ifndef MICA_VERIFY_VERIFIER_H
#define MICA_VERIFY_VERIFIER_H

#include "support/vector.h"

#include <mica/memory.h>
#include <mica/verify.h>

typedef VECTOR(const mica_op *) op_vector;

// Adds the ops in `root` whose uses of symbols are checked by a table around it.
void op_list_symbol_users(const mica_op *root, op_vector *users);
// Like `mica_op_verify`, and does that on the way.
bool op_verify_and_list(const mica_op *root, op_vector *users);
// Like `mica_op_verify`, for when the isolated ops inside are known to be valid. Their uses of symbols are checked.
// Those that `listed` takes to an `op_vector` of their users are not walked to find them.
bool op_verify_shallow(const mica_op *op, const mica_map *listed);

// The first two stages for one op, without the ops inside it. The second needs those to have passed the first.
bool op_verify_alone(const mica_op *op);
bool op_verify_around(const mica_op *op);

#endif
