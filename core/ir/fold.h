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

enum {
  FOLDING_TRAITS =
      1U << MICA_TRAIT_COMMUTATIVE | 1U << MICA_TRAIT_IDEMPOTENT | 1U << MICA_TRAIT_INVOLUTION | 1U << MICA_TRAIT_CAST
};

static inline bool op_can_fold(const mica_op *op) {
  return (op->kind->def.fold || op->kind->def.compute || op->kind->traits & FOLDING_TRAITS) &&
         !op_has(op, MICA_TRAIT_CONSTANT) && !op_is_wrapped(op);
}

// `mica_op_fold` for an op that can fold. It may leave things in the scratch arena.
mica_fold_status op_fold(mica_op *op, mica_folded *results);

// Whether what a `fold` hook that returned true has settled can stand for the op's results. A mistake gets a warning.
bool fold_check_hook(const mica_fold *fold);

#endif
