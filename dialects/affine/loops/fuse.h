// The steps of fusing two loops, for the public call and the pass.
#ifndef MICA_AFFINE_LOOPS_FUSE_H
#define MICA_AFFINE_LOOPS_FUSE_H

#include "loops.h"

#define FUSED "fused with an earlier loop"

// The greatest gap between bounds, and delay, so that their sum fits an index of any width.
enum { GAP_LIMIT = INT32_MAX / 2 };

typedef struct fusion {
  mica_op *first, *second;
  int64_t delay;
  int64_t gaps[2]; // By how much the lower and the upper bound of the second loop are above those of the first.
  bool moves_up;   // The fused loop takes the place of the first, and not of the second.
} fusion;

// Each check says in a remark why it fails.

// Finds the gaps.
bool fusion_align(fusion *plan);
// The dependence between the two loops that needs the longest delay, or NULL if none needs any.
const mica_dependence *fusion_find_obstacle(const fusion *plan);
// Whether the delay is enough for that, which may be NULL, and the loops can be brought together. Sets `moves_up`.
bool fusion_is_legal(fusion *plan, const mica_dependence *obstacle);
mica_op *fusion_apply(const fusion *plan);

#endif
