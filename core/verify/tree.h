// The dominator tree of one region's blocks.
#ifndef MICA_VERIFY_TREE_H
#define MICA_VERIFY_TREE_H

#include "ir/tags.h"

// The steps at which a walk of the tree enters and leaves a node. Both are zero for a block that is not reached.
typedef struct tree_interval {
  uint32_t enter, leave;
} tree_interval;

typedef struct tree_node {
  mica_block *block;
  struct tree_node *parent, *first_child, *next_sibling;
  tree_interval interval;
} tree_node;

// A node for each block, in the region's order, and then one with no block. With `is_post`, for post-dominance.
// It replaces the tags of the region's blocks.
tree_node *tree_build(mica_arena *arena, tagger *tags, const mica_region *region, bool is_post);

static inline bool interval_dominates(tree_interval a, tree_interval b) {
  return !b.enter || (a.enter && a.enter <= b.enter && b.leave <= a.leave);
}

// Whether a value may be used in this block before it is defined.
static inline bool block_is_graph(const mica_block *block) {
  const mica_op *parent = block_parent(block);
  return parent && !block->previous && !block->next &&
         (op_has(parent, MICA_TRAIT_GRAPH) || op_has(parent, MICA_TRAIT_UNREGISTERED));
}

#endif
