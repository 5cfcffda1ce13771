// The ops that the greedy driver has yet to look at. It listens to the IR, and takes in whatever a change touches.
#ifndef MICA_REWRITE_WORKLIST_H
#define MICA_REWRITE_WORKLIST_H

#include "rewrite/regions.h"

typedef VECTOR(const mica_region *) region_vector;

typedef struct worklist {
  stepper steps;
  mica_op *root;
  uint32_t pin;
  VECTOR(mica_op *) ops; // The last comes first.
  bool is_filling;
  // Also takes in the users of changed ops and the neighbours of removed edges, which a later round would find anyway.
  bool is_thorough;
  bool has_lost_edge; // Since it was filled, so some blocks may be unreachable.
  bool has_cycles;    // There may be a graph region, or one with several blocks.
} worklist;

// Starts listening. Returns false after a diagnostic if too many worklists are open.
bool worklist_open(worklist *list, mica_op *root);
void worklist_close(worklist *list);

// Takes in every op inside the root. On the way it moves constants to the top of their isolated region and merges equal
// ones, and lists the regions that have several blocks, outermost first.
void worklist_fill(worklist *list, bool bottom_up, region_vector *regions);
// Keeps only the first `count` ops that were added.
void worklist_truncate(worklist *list, size_t count);

static inline void worklist_push(worklist *list, mica_op *op) {
  if (op_is_pinned(op, list->pin))
    return;
  op_pin(op, list->pin);
  VECTOR_PUSH(list->steps.thread->context, list->ops, op);
}

// The next op that is still in the IR, or NULL.
static inline mica_op *worklist_pop(worklist *list) {
  while (list->ops.count) {
    mica_op *op = VECTOR_POP(list->ops);
    if (op_unpin(list->steps.thread, op, list->pin) && op->block)
      return op;
  }
  return NULL;
}

#endif
