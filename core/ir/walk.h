// Stepping through nested IR by its parent links, with no stack.
#ifndef MICA_IR_WALK_H
#define MICA_IR_WALK_H

#include "ir/layout.h"

// Ops that were read together lie in order in memory, so a walk of a large IR gains by loading ahead of itself.
enum { PREFETCH_BYTES = 2048 };

static inline void prefetch_after(const mica_op *op) {
  __builtin_prefetch((const void *)((uintptr_t)op + PREFETCH_BYTES));
  __builtin_prefetch((const void *)((uintptr_t)op + PREFETCH_BYTES + CACHE_LINE));
}

static inline void prefetch_before(const mica_op *op) {
  __builtin_prefetch((const void *)((uintptr_t)op - PREFETCH_BYTES));
  __builtin_prefetch((const void *)((uintptr_t)op - PREFETCH_BYTES - CACHE_LINE));
}

// The first block of `region` or of a later region of its op, or NULL.
static inline mica_block *first_block_from(const mica_op *op, const mica_region *region) {
  for (const mica_region *end = op_regions(op) + op_region_count(op); region < end; region++)
    if (region->first)
      return region->first;
  return NULL;
}

static inline mica_block *op_first_block(const mica_op *op) {
  return op->has_tail ? first_block_from(op, op_regions(op)) : NULL;
}

// The next block of the same op, in this region or a later one, or NULL.
static inline mica_block *block_following(const mica_block *block) {
  return block->next || !block_parent(block) ? block->next : first_block_from(block->region->op, block->region + 1);
}

// The first op of `block` or of a following block, or NULL.
static inline mica_op *first_op_from(const mica_block *block) {
  while (block && !block->first)
    block = block_following(block);
  return block ? block->first : NULL;
}

static inline mica_op *op_first_child(const mica_op *op) {
  return first_op_from(op_first_block(op));
}

// The next op directly in the same parent, or NULL.
static inline mica_op *op_following(const mica_op *op) {
  prefetch_after(op);
  return op->next || !op->block ? op->next : first_op_from(block_following(op->block));
}

static inline mica_op *walk_next(const mica_op *op, const mica_op *root, bool enter) {
  mica_op *next = enter && op->has_tail ? op_first_child(op) : NULL;
  for (; !next && op && op != root; op = op_parent(op))
    next = op_following(op);
  return next;
}

// Where a post-order walk of `root` starts.
static inline mica_op *walk_post_first(const mica_op *root) {
  for (const mica_op *child; (child = op_first_child(root));)
    root = child;
  return (mica_op *)root;
}

// Reads nothing inside `op`, so all that came before it in the walk may be gone.
static inline mica_op *walk_post_next(const mica_op *op, const mica_op *root) {
  if (op == root)
    return NULL;
  const mica_op *following = op_following(op);
  return following ? walk_post_first(following) : op_parent(op);
}

// Gives an op in a block its `order`, which may change that of others.
void op_number(const mica_op *op);

// For two ops of one block.
static inline bool op_is_before(const mica_op *op, const mica_op *other) {
  if (UNLIKELY(!op->order))
    op_number(op);
  if (UNLIKELY(!other->order))
    op_number(other);
  return op->order < other->order;
}

#endif
