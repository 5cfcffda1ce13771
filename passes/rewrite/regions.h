// Simplifying regions as wholes: unreachable blocks, values that only keep each other alive, and identical blocks.
// Each function marks its own steps, and says whether it changed anything. Those that take a tagger may replace
// the tags of values.
#ifndef MICA_REWRITE_REGIONS_H
#define MICA_REWRITE_REGIONS_H

#include "ir/tags.h"
#include "rewrite/monitor.h"

// An op is wide if it has more operands, results, successors, regions and blocks than this.
enum { WIDE_OP = 32 };

// In the tag of a block: something inside is known to have a lasting effect. Clearing it is always safe.
#define BLOCK_HAS_EFFECT (UINT32_C(1) << 31)

// Whether an op could be erased if it were unused. It trusts and sets BLOCK_HAS_EFFECT, so that asking at every level
// of a nest takes one walk.
bool op_with_effects_is_removable(tagger *tags, const mica_op *op);

static inline bool op_is_removable(tagger *tags, const mica_op *op) {
  return !op_has(op, MICA_TRAIT_TERMINATOR) && !op_has(op, MICA_TRAIT_SYMBOL) &&
         (op_has(op, MICA_TRAIT_NO_EFFECTS) || op_with_effects_is_removable(tags, op));
}

// Whether only the block's own ops use its values.
bool block_is_self_contained(const mica_block *block);
// Whether every op that leads to the block is a branch, whose operands for it are known.
bool block_has_only_branches(const mica_block *block);
// What an edge passes to an argument, or NULL if that is unknown.
mica_value *edge_passed_value(const mica_edge *edge, size_t index);
// The argument that a branch passes this operand to, or NULL.
mica_value *use_passed_argument(const mica_use *use);
// Erases arguments of blocks that only branches lead to, with the operands that are passed to them. Whatever else uses
// them is left with NULL.
void erase_passed_arguments(thread_state *thread, const mica_list *arguments);

// The blocks of a region, each before those that lead to it other than round a loop. Unreachable ones come first.
mica_list *region_post_order(mica_arena *arena, const mica_region *region);
// Clears the tags of the region's blocks.
bool region_erase_unreachable(const stepper *steps, tagger *tags, const mica_region *region);
// If a short search shows that a block is unreachable, erases it with those that lead to it or use its values.
bool block_erase_if_cut_off(const stepper *steps, mica_block *block);
// Erases a block's unused arguments, unless it or a branch to it is wide.
bool block_erase_unused_arguments(const stepper *steps, const mica_block *block);
// Erases the block arguments and cycles of ops, in the regions of `owners`, that no op with an effect depends on, with
// whatever else inside `root` only they use.
bool erase_dead_values(const stepper *steps, tagger *tags, const mica_op *root, const mica_list *owners);
// Erases the arguments that every branch passes the same value to.
bool region_drop_redundant_arguments(const stepper *steps, const mica_region *region);
// Merges blocks that are alike, and then drops redundant arguments. It replaces the tags of their values.
bool region_merge_blocks(const stepper *steps, tagger *tags, const mica_region *region);

#endif
