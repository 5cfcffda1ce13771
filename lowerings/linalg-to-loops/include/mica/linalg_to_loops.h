// The lowering of structured ops on buffers, of any dialect, to loops around their bodies.
#ifndef MICA_LINALG_TO_LOOPS_H
#define MICA_LINALG_TO_LOOPS_H

#include <mica/pass.h>

// The array that holds `convert-linalg-to-loops`, `convert-linalg-to-affine-loops` and
// `convert-linalg-to-parallel-loops`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_linalg_to_loops_passes(void);

#endif
