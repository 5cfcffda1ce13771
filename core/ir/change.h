// The primitives through which every change to the IR goes. They check nothing. Each tells the thread's listeners, and
// writes in its journal how to undo the change if a checkpoint is open.
#ifndef MICA_IR_CHANGE_H
#define MICA_IR_CHANGE_H

#include "ir/layout.h"

// Announces a new op, with whatever is inside it.
void change_create_op(thread_state *thread, mica_op *op);
void change_insert_op(thread_state *thread, mica_op *op, mica_block *block, mica_op *before);
void change_detach_op(thread_state *thread, mica_op *op);
// Whatever still uses the op or something inside it is left with NULL.
void change_erase_op(thread_state *thread, mica_op *op);

void change_set_operand(thread_state *thread, mica_use *use, mica_value *value);
void change_set_operand_count(thread_state *thread, mica_op *op, size_t count);
void change_set_successor(thread_state *thread, mica_edge *edge, mica_block *block);
void change_set_slot(thread_state *thread, mica_op *op, size_t slot, const mica_attr *attr);
// Sets the location of an op, or with no op that of an argument.
void change_set_loc(thread_state *thread, mica_op *op, mica_value *argument, mica_loc loc);
void change_set_type(thread_state *thread, mica_value *value, const mica_type *type);

mica_block *change_create_block(thread_state *thread);
void change_insert_block(thread_state *thread, mica_block *block, mica_region *region, mica_block *before);
void change_detach_block(thread_state *thread, mica_block *block);
void change_erase_blocks(thread_state *thread, mica_block *const *blocks, size_t count);
mica_value *change_insert_argument(thread_state *thread, mica_block *block, size_t index, const mica_type *type,
                                   mica_loc loc);
// Erases those of the `count` arguments from `start` that `erase` marks. They must be unused.
void change_erase_arguments(thread_state *thread, mica_block *block, size_t start, const bool *erase, size_t count);

// For checkpoints

// A `mica_change` at half its size, since fields that no kind has together share their place.
typedef struct undo_step {
  mica_change_kind kind;
  uint32_t index;
  union {
    mica_op *op;
    mica_region *region;
  };
  union {
    mica_block *block;
    const mica_attr *attr;
    const mica_type *type;
    mica_loc loc;
  };
  union {
    mica_value *value;
    mica_op *next_op;
    mica_block *next_block;
  };
  // The use or edge that came before this one in its list, as an op and an index, since uses can move. NULL for none.
  mica_op *neighbour;
  uint32_t neighbour_index;
  bool is_quiet; // Part of an erasure, so listeners do not hear of it.
} undo_step;

// Takes back the latest change that is still in effect. No checkpoint may be open.
void change_undo(thread_state *thread, const undo_step *step);
// Frees what a change erased, now that it can no longer be taken back.
void change_settle(thread_state *thread, const undo_step *step);

// A dry run is a checkpoint that is always rolled back, and leaves no trace that a listener or a driver could see.
typedef struct dry_run {
  size_t listener_count;
  uint64_t change_count, rollback_count;
  bool is_watched;
} dry_run;

dry_run dry_run_begin(thread_state *thread);
void dry_run_end(thread_state *thread, const dry_run *before);

#endif
