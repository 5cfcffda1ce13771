// The ops that the greedy driver has yet to look at. It listens to the IR, and takes in whatever a change touches.
#ifndef MICA_REWRITE_WORKLIST_H
#define MICA_REWRITE_WORKLIST_H

#include "rewrite/regions.h"

// In the tag of a block: it has lost an edge since anyone asked whether it is reachable.
#define BLOCK_LOST_EDGE (UINT32_C(1) << 30)

typedef struct op_queue {
  VECTOR(mica_op *) ops;
  size_t taken;
} op_queue;

// One for ops with regions, one for branches, and those for wide ops, each 16 times as wide as the one before.
enum { REGION_QUEUE, BRANCH_QUEUE, FIRST_WIDE_QUEUE, QUEUE_COUNT = FIRST_WIDE_QUEUE + 6 };

typedef struct worklist {
  stepper steps;
  mica_op *root;
  uint32_t pin;
  tagger tags;           // A block's counts the changes in it, beside its two flags.
  VECTOR(mica_op *) ops; // The last comes first.
  bool is_filling;
  // Also takes in the users of changed ops, and the ends of blocks that lose an edge or an argument's last use, which a
  // later round would find anyway.
  bool is_thorough;
  // It has given up MLIR's order for one that does not repeat work: see worklist_order.c.
  bool is_frugal;
  op_queue waiting[QUEUE_COUNT]; // The ops that it has put off, in order of their turn.
  // The count of changes at which the round's work is to be reviewed. Each look at a wide op brings that nearer.
  int64_t review_at;
  bool has_lost_edge; // So some blocks may be unreachable.
  // The ops that have a graph region or one with several blocks. Those that are in the list alone have been erased.
  mica_list *owners;
  mica_map *is_owner;
  mica_map *is_part;        // The ops that are settled by themselves, as long as they exist.
  uint64_t created, erased; // Counts of ops.
} worklist;

// Starts listening, and takes memory from the scratch arena. Returns false after a diagnostic if too many worklists are
// open.
bool worklist_open(worklist *list, mica_op *root);
void worklist_close(worklist *list);

// Takes in every op inside `scope`, but not inside its parts. On the way it moves constants to the top of their
// isolated region and merges equal ones.
void worklist_fill(worklist *list, const mica_op *scope, bool bottom_up);
void worklist_add_owner(worklist *list, const mica_op *op);
// Starts afresh, on other code.
void worklist_forget_owners(worklist *list);
// The owners that are still there, each once.
const mica_list *worklist_owners(worklist *list);
// Keeps only the first `count` ops that were added, and those that have been put off.
void worklist_truncate(worklist *list, size_t count);
void worklist_clear(worklist *list);

// worklist_order.c

// Turns frugal, and takes in the ops of `scope` afresh.
void worklist_reorder(worklist *list, const mica_op *scope);
// Takes in the ops of a graph region's block, each after those whose results it uses.
void worklist_push_in_order_of_use(worklist *list, const mica_block *block);
// Returns whether a pinned op has gone to wait for its turn.
bool worklist_put_off(worklist *list, mica_op *op);
// The waiting op whose turn it is, still pinned, or NULL.
mica_op *worklist_take_waiting(worklist *list);

static inline void worklist_push(worklist *list, mica_op *op) {
  if (op_is_pinned(op, list->pin))
    return;
  op_pin(op, list->pin);
  VECTOR_PUSH(list->steps.thread->context, list->ops, op);
}

enum { PREFETCH_DISTANCE = 8 };

// Starts to load an op with its result and first two operands, which lie in at most three cache lines.
static inline void prefetch_op(const mica_op *op) {
  const mica_use *second_use = (const mica_use *)(op + 1) + 1;
  __builtin_prefetch(op_result(op, 0));
  __builtin_prefetch(&op->first_slot);
  __builtin_prefetch(second_use);
}

// Whether the op must wait, or its width may have to be counted.
static inline bool op_may_be_costly(const worklist *list, const mica_op *op) {
  if (op->operand_count > WIDE_OP || op->result_count > WIDE_OP)
    return !op->is_erased;
  return op->has_tail && (list->is_frugal || op_region_count(op) || op_successor_count(op) > 2) && !op->is_erased;
}

// The next op that is still in the IR, or NULL.
static inline mica_op *worklist_pop(worklist *list) {
  while (list->ops.count) {
    mica_op *op = VECTOR_POP(list->ops);
    if (list->ops.count >= PREFETCH_DISTANCE)
      prefetch_op(list->ops.items[list->ops.count - PREFETCH_DISTANCE]);
    if (op_may_be_costly(list, op) && worklist_put_off(list, op))
      continue;
    if (op_unpin(list->steps.thread, op, list->pin) && op->block)
      return op;
  }
  for (mica_op *op; list->is_frugal && (op = worklist_take_waiting(list));)
    if (op_unpin(list->steps.thread, op, list->pin) && op->block)
      return op;
  return NULL;
}

#endif
