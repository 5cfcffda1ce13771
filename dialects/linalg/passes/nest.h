// What the passes share that put a `linalg.generic` with other loops or operands in the place of structured ops.
#ifndef MICA_LINALG_PASSES_NEST_H
#define MICA_LINALG_PASSES_NEST_H

#include "ops.h"

#include <mica/pass.h>

// A `linalg.generic` in the making. Its arrays are in the scratch arena, to change at will.
typedef struct draft {
  size_t input_count, operand_count, loop_count;
  mica_value **operands;
  const mica_attr **maps;
  bool *is_reduction;
  mica_block *body; // It is taken from wherever it is, and may end with any dialect's terminator.
} draft;

draft draft_of(const mica_op *op, const mica_structure *nest);
// Returns NULL, quietly, if an operand is.
mica_op *draft_build(mica_builder *builder, const draft *made);
// The same just before a `linalg.generic` that it is to replace, whose discardable attributes it gets.
mica_op *draft_build_for(mica_op *op, const draft *made);

// Whether an op is a `linalg.generic` that names no library call, which would count on its operands as they are.
bool is_plain_generic(const mica_op *op);

// The loop that alone indexes a dimension, and so has its size. SIZE_MAX if there is none.
size_t sole_loop(const mica_attr *map, size_t dimension);
// Adds `amount` to the count of a loop for each dimension that it alone indexes.
void count_sole_loops(const mica_attr *map, int64_t amount, int64_t *counts);

// Whether only `linalg.index` tells a body where it is, so that it can move to other loops.
bool body_can_move(const mica_block *body);
// Fits a body to other loops. `map` takes those, and `symbols`, to its present ones.
void body_reindex(mica_block *body, const mica_attr *map, mica_value *const *symbols);

// Runs `change` as one rewrite. It returns an op that it has built, and if that is not valid all is undone and this is
// NULL: a size that was dynamic may have hidden that two others disagree.
mica_op *attempt_rewrite(mica_op *op, const char *name, mica_op *(*change)(mica_op *op, void *data), void *data);
// The ops inside `root` that pass a test, outer and earlier ones first, in the scratch arena.
mica_list *gather_ops(mica_op *root, bool (*is_wanted)(const mica_op *op));
// Transforms those from last to first, and frees what each leaves in the scratch arena.
void transform_each(mica_op *root, bool (*is_wanted)(const mica_op *op), void (*transform)(mica_op *op, void *data),
                    void *data);
// Ends a pass as the greedy driver ends those of MLIR: it folds, erases what is dead and merges equal blocks.
bool tidy_up(mica_op *root);

// operands.c: rids each `linalg.generic` inside `root` of the operands that it can do without.
void prune_operands(mica_op *root);
// fuse.c
bool can_consume(const mica_op *op);
// Why an op's body cannot be computed wherever one of its results is read, or NULL if it can.
const char *producer_obstacle(const mica_op *op, const mica_structure *nest);
// reshapes.c
extern const mica_pattern_def reshape_sinking_patterns[];

// The passes, which are listed in nest.c.
bool run_elementwise_fusion(mica_op *root, mica_pass *pass);
bool run_elementwise_conversion(mica_op *root, mica_pass *pass);
bool run_unit_folding(mica_op *root, mica_pass *pass);
bool run_size_resolution(mica_op *root, mica_pass *pass);

#endif
