// Watching changes to the IR, and taking them back.
//
// Every change is a few primitive steps. The thread that makes one tells its listeners, latest first, and records it if
// it has a checkpoint open. With neither, that costs one test.
#ifndef MICA_CHANGE_H
#define MICA_CHANGE_H

#include <mica/base.h>

typedef enum mica_change_kind {
  // `op` is new and detached, with its operands and attributes. So is each op inside a clone.
  MICA_CHANGE_OP_CREATED,
  // `op` is now in `block`.
  MICA_CHANGE_OP_INSERTED,
  // `op` has left `block`, where it was before `next_op`. A move is this and then an insertion.
  MICA_CHANGE_OP_DETACHED,
  // `op` is about to be erased, and is still whole and in place. Ops inside it are told of first. Its operands and
  // successors are then dropped, and it is detached, with no further word.
  MICA_CHANGE_OP_ERASED,
  // Operand `index` of `op` was `value`, which may be NULL.
  MICA_CHANGE_OPERAND,
  // `op` had `index` operands. Those added or removed are NULL.
  MICA_CHANGE_OPERAND_COUNT,
  // Successor `index` of `op` was `block`.
  MICA_CHANGE_SUCCESSOR,
  // A property of `op`, or its dictionary of discardable attributes, was `attr`.
  MICA_CHANGE_ATTR,
  // The location of `op`, or else of the argument `value`, was `loc`.
  MICA_CHANGE_LOC,
  // The type of `value` was `type`.
  MICA_CHANGE_TYPE,
  // `block` is new, empty and detached.
  MICA_CHANGE_BLOCK_CREATED,
  // `block` is now in `region`.
  MICA_CHANGE_BLOCK_INSERTED,
  // `block` has left `region`, where it was before `next_block`.
  MICA_CHANGE_BLOCK_DETACHED,
  // `block` is about to be erased with its arguments, in the same way as an op.
  MICA_CHANGE_BLOCK_ERASED,
  // `value` is now argument `index` of `block`.
  MICA_CHANGE_ARGUMENT_INSERTED,
  // `value`, argument `index` of `block`, is about to be erased.
  MICA_CHANGE_ARGUMENT_ERASED,
} mica_change_kind;

// One step. Fields that its kind does not name mean nothing. Later releases may add kinds, and fields at the end.
typedef struct mica_change {
  mica_change_kind kind;
  size_t index;
  mica_op *op, *next_op;
  mica_block *block, *next_block;
  mica_region *region;
  mica_value *value;
  const mica_attr *attr;
  const mica_type *type;
  mica_loc loc;
} mica_change;

// A listener must not change the IR. `mica_context_activity` tells it which pass and pattern are at work.
typedef void (*mica_listener_fn)(const mica_change *change, void *user_data);

// Adds a listener to the calling thread's stack, or takes the latest off.
MICA_API void mica_listener_push(mica_context *context, mica_listener_fn listener, void *user_data);
MICA_API void mica_listener_pop(mica_context *context);

// How many steps the calling thread has made. If two readings are equal, it changed nothing between them.
MICA_API uint64_t mica_context_change_count(mica_context *context);

// Checkpoints belong to the calling thread, and nest. Each costs in proportion to the changes made while it is open.

MICA_API void mica_checkpoint_open(mica_context *context);
// Closes the innermost checkpoint and keeps its changes, which an outer one can still take back.
MICA_API void mica_checkpoint_commit(mica_context *context);
// Closes the innermost checkpoint and undoes its changes: handles from before it, erased ones too, are valid again,
// with their uses in the same order. What was made since is erased. Listeners see the undoing as changes, in which an
// op or block that comes back is created.
MICA_API void mica_checkpoint_rollback(mica_context *context);

#endif
