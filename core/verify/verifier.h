// Verifying less than everything.
#ifndef MICA_VERIFY_VERIFIER_H
#define MICA_VERIFY_VERIFIER_H

#include <mica/verify.h>

// Like `mica_op_verify`, for when the isolated ops inside are known to be valid. Their uses of symbols are checked.
bool op_verify_shallow(const mica_op *op);

// The first two stages for one op, without the ops inside it. The second needs those to have passed the first.
bool op_verify_alone(const mica_op *op);
bool op_verify_around(const mica_op *op);

#endif
