// A fold that is under way.
#ifndef MICA_IR_FOLD_H
#define MICA_IR_FOLD_H

#include "ir/layout.h"

#include <mica/fold.h>

struct mica_fold {
  mica_op *op;
  const mica_attr *const *constants; // One for each operand.
  mica_folded *results;
  size_t settled;
  bool may_change, has_changed;
  bool was_denied; // The hook tried a change in place, but the caller only asks.
};

// Whether what a `fold` hook that returned true has settled can stand for the op's results. A mistake gets a warning.
bool fold_check_hook(const mica_fold *fold);

#endif
