// Analyses of the IR. Each is made in an arena and holds until the IR that it describes changes, and the arrays that it
// returns live as long as it does. Inside a pass, ask for the cached one: it is made again only after a change.
//
// Memory effects and speculation are in mica/interfaces.h, and need no cache.
#ifndef MICA_ANALYSIS_H
#define MICA_ANALYSIS_H

#include <mica/dominance.h>
#include <mica/ir.h>
#include <mica/pass.h>

// Natural loops among the blocks of a region. A cycle with several entries is no loop.

typedef struct mica_loops mica_loops;
typedef struct mica_loop mica_loop;

// A region's loops are found when it is first asked about.
MICA_API mica_loops *mica_loops_create(mica_arena *arena);
// The innermost loop that holds a block, among those of the block's own region. NULL if there is none.
MICA_API const mica_loop *mica_loops_find(mica_loops *loops, const mica_block *block);
// The loop around this one, or NULL.
MICA_API const mica_loop *mica_loop_parent(const mica_loop *loop);
// One for an outermost loop, and zero for NULL.
MICA_API size_t mica_loop_depth(const mica_loop *loop);
// Its blocks, with those of inner loops. The first is the header, which dominates the rest.
MICA_API mica_block *const *mica_loop_blocks(const mica_loop *loop, size_t *count);
MICA_API bool mica_loop_contains(const mica_loop *loop, const mica_block *block);

// Liveness. A use inside an op's regions counts as a use by that op.

typedef struct mica_liveness mica_liveness;

// A region's sets are computed when it is first asked about.
MICA_API mica_liveness *mica_liveness_create(mica_arena *arena);
// The values of the block's region that are live as control enters or leaves the block, in order of definition. A
// block's own arguments are not live into it.
MICA_API mica_value *const *mica_liveness_in(mica_liveness *liveness, const mica_block *block, size_t *count);
MICA_API mica_value *const *mica_liveness_out(mica_liveness *liveness, const mica_block *block, size_t *count);
// Whether a value that is defined by the time `op` has run may be used after that.
MICA_API bool mica_liveness_after(mica_liveness *liveness, const mica_value *value, const mica_op *op);

// The uses of symbols by the ops inside a root

typedef struct mica_symbol_uses mica_symbol_uses;

MICA_API mica_symbol_uses *mica_symbol_uses_create(mica_arena *arena, const mica_op *root);
// The ops that refer to a symbol, in order, once for each reference. `@a::@b` refers to both.
MICA_API mica_op *const *mica_symbol_uses_of(const mica_symbol_uses *uses, const mica_op *symbol, size_t *count);
// Whether nothing outside the root can refer to the symbol, so that those are all its uses.
MICA_API bool mica_symbol_uses_are_complete(const mica_symbol_uses *uses, const mica_op *symbol);

// Calls. Both are for ops with the `call` trait, and give NULL or false for others.

// The reference to the function that is called, also if it comes from a constant operand. NULL if it is unknown.
MICA_API const mica_attr *mica_call_callee(const mica_op *call);
// Finds the operands that are passed.
MICA_API bool mica_call_arguments(const mica_op *call, mica_range *operands);

// The call graph of the functions inside a root. A function that refers to another in any way may call it.

typedef struct mica_call_graph mica_call_graph;

MICA_API mica_call_graph *mica_call_graph_create(mica_arena *arena, const mica_op *root);
// The functions that one may call, or be called by, each once.
MICA_API mica_op *const *mica_call_graph_callees(const mica_call_graph *graph, const mica_op *function, size_t *count);
MICA_API mica_op *const *mica_call_graph_callers(const mica_call_graph *graph, const mica_op *function, size_t *count);
// The functions of a strongly connected component, or NULL past the last. Callees come before their callers.
MICA_API mica_op *const *mica_call_graph_component(const mica_call_graph *graph, size_t index, size_t *count);
// Whether a function may call itself, through any others.
MICA_API bool mica_call_graph_is_recursive(const mica_call_graph *graph, const mica_op *function);

// Aliasing

typedef enum mica_alias { MICA_MAY_ALIAS, MICA_NO_ALIAS, MICA_MUST_ALIAS } mica_alias;

// Whether two values point to the same memory. It looks through casts, views, branches and regions for their
// allocations, for a bounded number of steps. Two views of one allocation may alias, unless constants show that one
// ends before the other starts.
MICA_API mica_alias mica_value_alias(const mica_value *a, const mica_value *b);
// The union of the `mica_effect`s that an op may have on the memory that a value points to.
MICA_API uint32_t mica_op_effects_on(const mica_op *op, const mica_value *memory);
// The union of those that it has beside the effects of the ops inside.
MICA_API uint32_t mica_op_own_effects(const mica_op *op);
// Whether the program may end or hang within an op, as in an assertion, a call, branches or a loop with no counter.
// What follows it may be safe only because of that.
MICA_API bool mica_op_may_never_finish(const mica_op *op);

// Equivalence. Ops are equivalent if they have the same name, attributes, result types, operands and successors, and
// their regions differ only in the identity of what they define. Their effects do not come into it.

#define MICA_EQUIVALENCE_OPTIONS .size = sizeof(mica_equivalence_options)

typedef struct mica_equivalence_options {
  size_t size;
  bool compares_locations;  // Those of ops and of block arguments must be the same too.
  bool keeps_operand_order; // Otherwise the two operands of a commutative op may be swapped.
  // Takes values and blocks from outside the ops to those that stand for them, in either op. May be NULL.
  const mica_map *mapping;
} mica_equivalence_options;

// `options` may be NULL.
MICA_API bool mica_op_is_equivalent(const mica_op *op, const mica_op *other, const mica_equivalence_options *options);
// A hash that equivalent ops share. It looks one level into regions, and differs from run to run.
MICA_API uint64_t mica_op_hash(const mica_op *op, const mica_equivalence_options *options);

// Cached analyses of a pass's op

typedef enum mica_analysis_kind {
  MICA_ANALYSIS_DOMINANCE,
  MICA_ANALYSIS_POST_DOMINANCE,
  MICA_ANALYSIS_LOOPS,
  MICA_ANALYSIS_LIVENESS,
  MICA_ANALYSIS_SYMBOL_USES,
  MICA_ANALYSIS_CALL_GRAPH,
} mica_analysis_kind;

// The table of one of the above, for `mica_pass_analysis` and its kin, or NULL for an unknown kind. Only the last two
// can be shared between threads by `mica_pass_outer_analysis`, since the others grow as they are asked.
MICA_API const mica_analysis_def *mica_analysis_builtin(mica_analysis_kind kind);

// `mica_loops *loops = MICA_PASS_ANALYSIS(pass, LOOPS);`
#define MICA_PASS_ANALYSIS(pass, kind) mica_pass_analysis(pass, mica_analysis_builtin(MICA_ANALYSIS_##kind))

#endif
