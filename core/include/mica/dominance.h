// Dominance and post-dominance. A region's tree is computed when it is first asked about, and holds until its blocks or
// edges change. A block that the entry cannot reach is dominated by every block.
#ifndef MICA_DOMINANCE_H
#define MICA_DOMINANCE_H

#include <mica/base.h>

typedef struct mica_dominance mica_dominance;

// Each lives as long as `arena`. With the second, every query below is about post-dominance.
MICA_API mica_dominance *mica_dominance_create(mica_arena *arena);
MICA_API mica_dominance *mica_dominance_create_post(mica_arena *arena);

// Whether `a` is `b` or dominates it. `b` may be nested more deeply.
MICA_API bool mica_dominance_blocks(mica_dominance *dominance, const mica_block *a, const mica_block *b);
// The same for ops. In a graph region all ops of a block dominate each other.
MICA_API bool mica_dominance_ops(mica_dominance *dominance, const mica_op *a, const mica_op *b);
// Whether `user` may take `value` as an operand.
MICA_API bool mica_dominance_reaches(mica_dominance *dominance, const mica_value *value, const mica_op *user);
MICA_API bool mica_dominance_is_reachable(mica_dominance *dominance, const mica_block *block);

// The tree of a region's reachable blocks. Children are in the region's order. Each is NULL if there is no such block.
MICA_API mica_block *mica_dominance_parent(mica_dominance *dominance, const mica_block *block);
MICA_API mica_block *mica_dominance_first_child(mica_dominance *dominance, const mica_block *block);
MICA_API mica_block *mica_dominance_next_sibling(mica_dominance *dominance, const mica_block *block);

#endif
