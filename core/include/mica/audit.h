// Checks for a host that lets its users change the IR, and then hands it to code that relies on its being valid.
//
// To verify everything after each rewrite would be quadratic, so an audit verifies only what was touched: each such op
// without the ops inside it, and the op around it if the end of a block has changed. It leaves symbols, and dominance
// between the blocks of one region, to `mica_op_verify`.
#ifndef MICA_AUDIT_H
#define MICA_AUDIT_H

#include <mica/base.h>

typedef struct mica_audit mica_audit;

// Starts to note the calling thread's changes in `root`, which is valid and must outlast the audit. An audit is a
// listener, and nests with others.
MICA_API mica_audit *mica_audit_begin(const mica_op *root);
// Frees the audit. If it `verifies`, returns false after a diagnostic if the changes have left the IR invalid, or
// have an op outside the root use something inside.
MICA_API bool mica_audit_end(mica_audit *audit, bool verifies);

// Checks that no op outside `root`, such as a clone that is in no block, uses a value or block inside it. Passes follow
// uses, and `mica_op_verify` sees only the ops inside. Returns false after a diagnostic.
MICA_API bool mica_op_verify_users(const mica_op *root);

#endif
