// The lowering of `vector`'s transfers and printing to loops and conditionals.
#ifndef MICA_VECTOR_TO_SCF_H
#define MICA_VECTOR_TO_SCF_H

#include <mica/pass.h>

// The array that holds `convert-vector-to-scf`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_vector_to_scf_passes(void);

#endif
