// Walks, and the order of ops in a block.
#include "ir/walk.h"

#include "context/missing.h"
#include "ir/misuse.h"

mica_op *mica_op_walk_next(const mica_op *op, const mica_op *root, bool enter) {
  return USABLE(op) ? walk_next(op, root, enter) : NULL;
}

typedef mica_walk_step (*visit_fn)(mica_op *op, void *user_data);

static bool walk_post_order(mica_op *root, visit_fn visit, void *user_data) {
  for (mica_op *op = walk_post_first(root), *next; op; op = next) {
    next = walk_post_next(op, root);
    if (visit(op, user_data) == MICA_WALK_STOP)
      return false;
  }
  return true;
}

static bool walk_pre_order(mica_op *root, visit_fn visit, void *user_data) {
  for (mica_op *op = root; op;) {
    // The visit may erase the op, so its neighbours are noted first.
    mica_op *following = op == root ? NULL : op_following(op);
    const mica_op *parent = following || op == root ? NULL : op_parent(op);
    const mica_walk_step step = visit(op, user_data);
    if (step == MICA_WALK_STOP)
      return false;
    mica_op *child = step == MICA_WALK_ON && op->has_tail ? op_first_child(op) : NULL;
    op = child ? child : following ? following : walk_next(parent, root, false);
  }
  return true;
}

bool mica_op_walk(mica_op *root, mica_walk_order order, visit_fn visit, void *user_data) {
  if (!USABLE(root) || !GIVEN(op_context(root), visit))
    return false;
  return (order == MICA_PRE_ORDER ? walk_pre_order : walk_post_order)(root, visit, user_data);
}

// Inserting an op among others only clears its number. It gets one when asked, from the gap between its neighbours'
// numbers; if that is too tight, a window around it doubles until its ops can be spread out (after Dietz and Sleator).

enum { TIGHTEST_STEP = 32 };

typedef struct window {
  mica_op *first, *last;
  size_t count;
} window;

// Takes in `more` ops on each side, and any beyond them that have no number.
static void widen(window *ops, size_t more) {
  for (size_t i = 0; ops->first->previous && (i < more || !ops->first->previous->order); i++, ops->count++)
    ops->first = ops->first->previous;
  for (size_t i = 0; ops->last->next && (i < more || !ops->last->next->order); i++, ops->count++)
    ops->last = ops->last->next;
}

void op_number(const mica_op *op) {
  window ops = {(mica_op *)op, (mica_op *)op, 1};
  for (widen(&ops, 0);; widen(&ops, ops.count)) {
    const mica_op *below = ops.first->previous, *above = ops.last->next;
    uint32_t number = below ? below->order : 0;
    const size_t step = ((above ? above->order : UINT32_MAX) - number) / (ops.count + 1);
    if (step < (ops.count < TIGHTEST_STEP ? ops.count : TIGHTEST_STEP) && (below || above))
      continue;
    for (mica_op *numbered = ops.first; numbered != above; numbered = numbered->next)
      numbered->order = number += (uint32_t)(step < ORDER_STEP ? step : ORDER_STEP);
    return;
  }
}

bool mica_op_is_before(const mica_op *op, const mica_op *other) {
  if (!USABLE(op) || !USABLE(other))
    return false;
  if (!op->block || op->block != other->block)
    return MISUSE(op_context(op), op->loc, "was given two ops that are not in one block");
  return op_is_before(op, other);
}
