// Cutting a run of items into shares.
#ifndef MICA_OPS_CUTS_H
#define MICA_OPS_CUTS_H

#include "support/vector.h"

// Share `i` is from cut `i` up to the next.
typedef VECTOR(const void *) share_cuts;

static inline size_t share_count(const share_cuts *cuts) {
  return cuts->count ? cuts->count - 1 : 0;
}

// Each gives no cuts if the items are too few to share, and otherwise a vector that the caller frees.
share_cuts cut_ops(mica_context *context, const mica_op *first, const mica_op *end);
share_cuts cut_blocks(mica_context *context, const mica_block *first);
share_cuts cut_array(mica_context *context, const void *items, size_t count, size_t item_size);

#endif
