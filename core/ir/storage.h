// The memory of ops, blocks and their parts. What is given back is recycled by size.
#ifndef MICA_IR_STORAGE_H
#define MICA_IR_STORAGE_H

#include "ir/layout.h"

// The op's `op_extra`, which is made if it has none.
op_extra *op_ensure_extra(thread_state *thread, mica_op *op);
// Adds NULL operands at the end, or removes some that are NULL. Uses keep their places in their lists.
void op_store_operand_count(thread_state *thread, mica_op *op, size_t count);

mica_block *block_allocate(thread_state *thread);
// Frees a block and its arguments, but not its ops.
void block_free(thread_state *thread, mica_block *block);
void block_reserve_arguments(thread_state *thread, mica_block *block, size_t count);

block_argument *argument_allocate(thread_state *thread, const mica_type *type, mica_loc loc);
void argument_free(thread_state *thread, block_argument *argument);

#endif
