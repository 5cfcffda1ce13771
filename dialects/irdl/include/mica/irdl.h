// The `irdl` dialect, in which dialects are written as IR and need no compiler. docs/irdl.md tells how.
#ifndef MICA_IRDL_H
#define MICA_IRDL_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_irdl_dialect(void);

// Registers each `irdl.dialect` in or at `root`, which has been verified and may be erased afterwards. Returns false
// after a diagnostic, with none of them registered.
MICA_API bool mica_irdl_load(const mica_op *root);

#endif
