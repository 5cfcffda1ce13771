// Checking that IR is well formed.
#ifndef MICA_VERIFY_H
#define MICA_VERIFY_H

#include <mica/base.h>

// Checks an op and all inside it: structure, dominance, terminators, isolation, symbols and each op's table. Returns
// false after a diagnostic. An unregistered op may have any trait, so no rule that depends on its traits is held
// against it.
MICA_API bool mica_op_verify(const mica_op *op);

#endif
