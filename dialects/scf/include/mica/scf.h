// The `scf` dialect: loops and conditionals that hold their code in regions.
#ifndef MICA_SCF_H
#define MICA_SCF_H

#include <mica/dialect.h>
#include <mica/rewrite.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_scf_dialect(void);

// Building. Each `begin` leaves the builder in a new, empty block, and `mica_scf_end` closes that:
//
//     mica_op *loop = mica_scf_begin_for(builder, zero, size, one, &zero, 1);
//     mica_value *next = MICA_BUILD_VALUE(builder, "arith.addi",
//                                         MICA_OPERANDS(mica_scf_carried(loop)[0], mica_scf_counter(loop)));
//     mica_value **sum = mica_scf_end(builder, loop, &next, 1);
//
// As with any builder, each call quietly returns NULL if a value, type or op is NULL. Arrays that are returned are in
// the scratch arena.

// Makes an `scf.for` that carries `count` values, and enters its body.
MICA_API mica_op *mica_scf_begin_for(mica_builder *builder, mica_value *lower, mica_value *upper, mica_value *step,
                                     mica_value *const *initial, size_t count);
// Makes an `scf.if` with results of these types, and enters its then region.
MICA_API mica_op *mica_scf_begin_if(mica_builder *builder, mica_value *condition, const mica_type *const *types,
                                    size_t count);
// Enters the else region of an `scf.if` that has none yet, and returns its block.
MICA_API mica_block *mica_scf_begin_else(mica_builder *builder, mica_op *op);
// Makes an `scf.while` that carries `count` values and has results of these types, and enters its first region.
MICA_API mica_op *mica_scf_begin_while(mica_builder *builder, mica_value *const *initial, size_t count,
                                       const mica_type *const *types, size_t result_count);
// Ends the first region of an `scf.while` with a condition and a value for each result, and enters the second. Returns
// the arguments that the values become there.
MICA_API mica_value **mica_scf_begin_do(mica_builder *builder, mica_op *loop, mica_value *condition,
                                        mica_value *const *values, size_t count);
// Yields from the block of `op` that the builder is in, and moves the builder to after `op`. Returns the op's results,
// or NULL after a diagnostic if the builder is elsewhere.
MICA_API mica_value **mica_scf_end(mica_builder *builder, mica_op *op, mica_value *const *values, size_t count);

// The counter of an `scf.for`.
MICA_API mica_value *mica_scf_counter(const mica_op *loop);
// The arguments that hold the carried values in the first region of an `scf.for` or `scf.while`.
MICA_API mica_value **mica_scf_carried(const mica_op *loop);

// Loops over each point of a grid of any rank.
typedef struct mica_scf_grid {
  size_t size;
  mica_value *const *lower, *const *upper, *const *step; // Each has one for each dimension, outermost first.
  size_t rank;
  mica_value *const *initial; // One for each result.
  size_t count;
  // Builds one turn with no terminator, and writes `count` values. In a nest they come as the carried values and leave
  // as their next ones. In a parallel loop they come as NULL and leave as what this turn adds to each result.
  bool (*body)(mica_builder *builder, mica_value *const *counters, mica_value **values, void *user_data);
  // For a parallel loop with results: builds the combination of two values for the result at `index`.
  mica_value *(*combine)(mica_builder *builder, size_t index, mica_value *a, mica_value *b, void *user_data);
  void *user_data;
} mica_scf_grid;

#define MICA_SCF_GRID .size = sizeof(mica_scf_grid)

// Make a nest of `scf.for`, or one `scf.parallel`, and return its results. With a rank of zero the body is built in
// place. The builder ends up after it all. If a hook fails these return NULL, and leave no loop behind.
MICA_API mica_value **mica_scf_build_nest(mica_builder *builder, const mica_scf_grid *grid);
MICA_API mica_value **mica_scf_build_parallel(mica_builder *builder, const mica_scf_grid *grid);

// A pattern's `rewrite` hook for a loop or conditional of any dialect that has the carry interface, and whose values
// flow as those of `scf.for` or `scf.if` do. It drops the values that are unused, and forwards those that are invariant
// or repeat another. A loop that has no turns goes.
MICA_API bool mica_scf_simplify_carried(mica_op *op, mica_rewriter *rewriter);
// For the syntax of such a loop, whose fields are `initial` and `results`: `(%carried = %initial, ...) -> (types)`. It
// is written after a space and `keyword`, unless nothing is carried.
MICA_API bool mica_scf_parse_carried(mica_parser *parser);
MICA_API void mica_scf_print_carried(mica_printer *printer, const mica_op *loop, const char *keyword);

// For whatever takes a loop apart

// A loop frees its stack memory after each turn. This moves what has a fixed size, and is allocated at most once a
// turn, to the start of the scope around the loop.
MICA_API void mica_scf_hoist_stack_memory(mica_op *loop);
// Moves the regions of an `scf.reduce` to before it, where they combine `so_far` with its operands. Returns the
// combined values, in the scratch arena.
MICA_API mica_value **mica_scf_inline_reductions(mica_op *reduce, mica_value *const *so_far);
// Whether an op is an `scf.forall` whose writes each have a sequential twin (mica/shape.h).
MICA_API bool mica_scf_can_serialize(const mica_op *op);
// Replaces such an op by a nest of `scf.for`, and returns the outermost. NULL for any other op, which stays.
MICA_API mica_op *mica_scf_serialize(mica_op *forall);

#endif
