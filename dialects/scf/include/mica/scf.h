// The `scf` dialect: loops and conditionals that hold their code in regions.
#ifndef MICA_SCF_H
#define MICA_SCF_H

#include <mica/dialect.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_scf_dialect(void);

// For whatever takes a loop apart

// A loop frees its stack memory after each turn. This moves what has a fixed size, and is allocated at most once a
// turn, to the start of the scope around the loop.
MICA_API void mica_scf_hoist_stack_memory(mica_op *loop);
// Moves the regions of an `scf.reduce` to before it, where they combine `so_far` with its operands. Returns the
// combined values, in the scratch arena.
MICA_API mica_value **mica_scf_inline_reductions(mica_op *reduce, mica_value *const *so_far);

#endif
