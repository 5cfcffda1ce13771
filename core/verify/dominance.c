// Questions about dominance across nested regions, answered from each region's tree, which is built on first need.
#include "ir/misuse.h"
#include "ir/walk.h"
#include "verify/tree.h"

#include <mica/dominance.h>

struct mica_dominance {
  mica_arena trees; // Its own, so that rewinding the caller's past a question loses nothing.
  mica_map *nodes;  // By block.
  bool is_post;
};

static void release(void *dominance) {
  arena_clear(&((mica_dominance *)dominance)->trees);
}

mica_dominance *mica_dominance_create(mica_arena *arena) {
  mica_dominance *dominance = MICA_NEW(arena, mica_dominance, 1);
  dominance->trees.context = arena->context;
  dominance->nodes = mica_map_create(arena);
  mica_arena_defer(arena, release, dominance);
  return dominance;
}

mica_dominance *mica_dominance_create_post(mica_arena *arena) {
  mica_dominance *dominance = mica_dominance_create(arena);
  dominance->is_post = true;
  return dominance;
}

static const tree_node *node_of(mica_dominance *dominance, const mica_block *block) {
  static const tree_node alone = {.interval = {1, 2}};
  if (!block->previous && !block->next)
    return &alone;
  const tree_node *found = mica_map_get(dominance->nodes, block);
  if (found)
    return found;
  tagger tags = tagger_open(context_thread(block->context));
  const tree_node *nodes = tree_build(&dominance->trees, &tags, block->region, dominance->is_post);
  tagger_close(&tags);
  for (const tree_node *node = nodes; node->block; node++)
    mica_map_set(dominance->nodes, node->block, node);
  return mica_map_get(dominance->nodes, block);
}

// `block`, or the block around it, in the same region as `other`. NULL if there is none.
static const mica_block *block_beside(const mica_block *block, const mica_block *other) {
  while (block && block != other && (!block->region || block->region != other->region))
    block = block_parent(block) ? block_parent(block)->block : NULL;
  return block;
}

static bool block_dominates(mica_dominance *dominance, const mica_block *a, const mica_block *b) {
  b = a ? block_beside(b, a) : NULL;
  return b && (a == b || interval_dominates(node_of(dominance, a)->interval, node_of(dominance, b)->interval));
}

// Whether `a` runs wholly before `b` starts, or for post-dominance after it ends.
static bool op_dominates_strictly(mica_dominance *dominance, const mica_op *a, const mica_op *b) {
  while (a->block && b && b->block && b->block->region != a->block->region)
    b = op_parent(b);
  if (!a->block || !b || !b->block)
    return false;
  if (a->block != b->block)
    return block_dominates(dominance, a->block, b->block);
  return block_is_graph(a->block) || (dominance->is_post ? op_is_before(b, a) : op_is_before(a, b));
}

bool mica_dominance_blocks(mica_dominance *dominance, const mica_block *a, const mica_block *b) {
  return USABLE(a) && USABLE(b) && block_dominates(dominance, a, b);
}

bool mica_dominance_ops(mica_dominance *dominance, const mica_op *a, const mica_op *b) {
  return USABLE(a) && USABLE(b) && (op_dominates_strictly(dominance, a, b) || mica_op_is_within(b, a));
}

bool mica_dominance_reaches(mica_dominance *dominance, const mica_value *value, const mica_op *user) {
  if (!USABLE(value) || !USABLE(user))
    return false;
  return value->is_argument ? block_dominates(dominance, value_block(value), user->block)
                            : op_dominates_strictly(dominance, value_op(value), user);
}

bool mica_dominance_is_reachable(mica_dominance *dominance, const mica_block *block) {
  return USABLE(block) && node_of(dominance, block)->interval.enter;
}

static mica_block *block_of(const tree_node *node) {
  return node ? node->block : NULL;
}

mica_block *mica_dominance_parent(mica_dominance *dominance, const mica_block *block) {
  return USABLE(block) ? block_of(node_of(dominance, block)->parent) : NULL;
}

mica_block *mica_dominance_first_child(mica_dominance *dominance, const mica_block *block) {
  return USABLE(block) ? block_of(node_of(dominance, block)->first_child) : NULL;
}

mica_block *mica_dominance_next_sibling(mica_dominance *dominance, const mica_block *block) {
  return USABLE(block) ? block_of(node_of(dominance, block)->next_sibling) : NULL;
}
