// The lowering of `affine` to `arith`, `scf`, `memref` and `vector`.
#ifndef MICA_AFFINE_TO_SCF_H
#define MICA_AFFINE_TO_SCF_H

#include <mica/pass.h>

// The array that holds `lower-affine`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_affine_to_scf_passes(void);

#endif
