// What the transformations of loops share.
#ifndef MICA_AFFINE_LOOPS_LOOPS_H
#define MICA_AFFINE_LOOPS_LOOPS_H

#include "ops.h"

#include <mica/affine_loops.h>
#include <mica/pass.h>
#include <mica/remark.h>

// Each says why something is not done, and is false: `REFUSE(loop, "tiled", "it carries values")`.
#define REFUSE(loop, done, reason) MICA_REMARK_AT(loop, MICA_REMARK_MISSED, "is not {}: {}", done, reason)
bool loop_refuse_for(const mica_op *loop, const char *done, const mica_dependence *dependence);

// bounds.c

// The two maps of a loop, restated over a list.
typedef struct loop_bounds {
  const mica_attr *lower, *upper;
  int64_t step;
} loop_bounds;

loop_bounds loop_read_bounds(input_list *inputs, const mica_op *loop);
// How many turns there are from the first lower bound to one of the upper ones. It is negative if that is the lower.
const mica_attr *loop_turns_to(const loop_bounds *bounds, size_t upper);
// The simplest map with these results.
applied_map loop_make_map(const input_list *inputs, const mica_attr *const *results, size_t count,
                          affine_choice choice);
// Whether an expression is known to be a constant.
bool loop_find_constant(const input_list *inputs, const mica_attr *expression, int64_t *constant);
// If not, a few turns may take a counter so far that the difference of its bounds overflows.
bool loop_has_modest_steps(const mica_op *loop);
// Unlike `mica_op_trip_count`, this also counts from `%i` to `%i + 4`.
bool loop_count_turns(const mica_op *loop, uint64_t *turns);
// Whether the number of turns is known to be a multiple of another.
bool loop_turns_divide_by(const mica_op *loop, int64_t divisor);

// Whether a public call was given what it needs: a loop, and a number that is positive. If not, that is an error.
bool loop_expect(const mica_op *loop, int64_t number, const char *call);
// Whether a multiple of the loop's step is small enough to be a step.
bool loop_can_scale_step(const mica_op *loop, int64_t factor);
void loop_set_step(mica_op *loop, int64_t step);
mica_value *loop_counter(const mica_op *loop);
mica_op *loop_yield(const mica_op *loop);
// Whether a bound takes the value.
bool loop_is_bounded_by(const mica_op *loop, const mica_value *value);
// Builds `value + offset`.
mica_value *loop_build_offset(mica_builder *builder, mica_value *value, int64_t offset);
// Builds an `affine.if` with empty regions, which asks whether each of the expressions is at least zero.
mica_op *loop_build_if(mica_builder *builder, const input_list *inputs, mica_list *sides, const mica_type *const *types,
                       size_t result_count);

// unroll.c

// Each check says why not, as something that is not `done`.
bool loop_can_unroll(const mica_op *loop, int64_t factor, const char *done);
bool loop_can_unroll_fully(const mica_op *loop);
void loop_unroll_fully(mica_op *loop);
// Returns the loop that has the turns that are left over, or NULL if none are.
mica_op *loop_peel_if_needed(mica_op *loop, int64_t multiple);
// Replaces a loop that has one turn, or none, by that. NULL is ignored.
void loop_promote_if_single(mica_op *loop);
// Gives a loop its copies and its step, once its turns are a multiple of `factor`.
void loop_repeat_body(mica_op *loop, int64_t factor);
// What stands for a value in a copy.
mica_value *loop_copy_of(const mica_map *mapping, mica_value *value);

// passes.c

typedef enum loop_selection {
  OUTERMOST_LOOPS,
  INNERMOST_LOOPS,
  LOOPS_OUTSIDE_IN,
  LOOPS_INSIDE_OUT,
  LOOPS_OF_BOTH_KINDS, // Inside out, and with each `affine.parallel`.
} loop_selection;

// Calls `visit` on the loops that there are when it starts, and frees what each call leaves in the scratch arena.
bool loop_visit(mica_op *root, loop_selection selection, void (*visit)(mica_op *loop, mica_pass *pass),
                mica_pass *pass);
// Whether an option is at least that. If not, it is an error.
bool loop_check_option(const mica_op *root, const mica_pass *pass, const char *name, int64_t value, int64_t least);
// Ends a rewrite that `mica_rewrite_begin` has allowed, and counts it.
void loop_end_rewrite(mica_context *context, mica_pass *pass, const char *statistic);

bool loop_run_tiling(mica_op *root, mica_pass *pass);
bool loop_run_unrolling(mica_op *root, mica_pass *pass);
bool loop_run_jamming(mica_op *root, mica_pass *pass);
bool loop_run_normalizing(mica_op *root, mica_pass *pass);
bool loop_run_parallelizing(mica_op *root, mica_pass *pass);
bool loop_run_fusion(mica_op *root, mica_pass *pass);
bool loop_run_hoisting(mica_op *root, mica_pass *pass);
bool loop_run_scalar_replacement(mica_op *root, mica_pass *pass);
bool loop_run_simplifying(mica_op *root, mica_pass *pass);

#endif
