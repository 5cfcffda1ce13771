// The lowering of `scf` to `cf`. Registering the `scf` dialect registers it too.
#ifndef MICA_SCF_TO_CF_H
#define MICA_SCF_TO_CF_H

#include <mica/pass.h>

// The array that holds `convert-scf-to-cf`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_scf_to_cf_passes(void);

#endif
