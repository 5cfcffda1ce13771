// Folding views of buffers into the indices of the ops that access them.
#ifndef MICA_VIEWS_TO_INDICES_H
#define MICA_VIEWS_TO_INDICES_H

#include <mica/pass.h>

// The array that holds `fold-memref-alias-ops`, for `mica_pass_register`.
MICA_API const mica_pass_def *mica_views_to_indices_passes(void);

#endif
