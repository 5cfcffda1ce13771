// What the files of the `scf` dialect share.
#ifndef MICA_SCF_OPS_H
#define MICA_SCF_OPS_H

#include <mica/arith.h>
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/rewrite.h>
#include <mica/run.h>
#include <mica/scf.h>

// The operands of `scf.for`, for hooks that run on every loop or are given an array by position. Other code goes by
// field. Those from FOR_INITIAL on start the values that it carries.
enum { FOR_LOWER, FOR_UPPER, FOR_STEP, FOR_INITIAL };
// The regions of `scf.if`, of `scf.while` and of `scf.index_switch`.
enum { IF_THEN, IF_ELSE };
enum { WHILE_BEFORE, WHILE_AFTER };
enum { SWITCH_DEFAULT, SWITCH_CASES };

// The last op of the first block of one of an op's regions, or NULL.
mica_op *scf_terminator(const mica_op *op, size_t region);

// parse.c and print.c
bool scf_parse_for(mica_parser *parser);
bool scf_parse_if(mica_parser *parser);
bool scf_parse_while(mica_parser *parser);
bool scf_parse_parallel(mica_parser *parser);
bool scf_parse_forall(mica_parser *parser);
bool scf_parse_execute_region(mica_parser *parser);
bool scf_parse_cases(mica_parser *parser, const char *const *fields, void *user_data);
void scf_print_for(mica_printer *printer, const mica_op *op);
void scf_print_if(mica_printer *printer, const mica_op *op);
void scf_print_while(mica_printer *printer, const mica_op *op);
void scf_print_parallel(mica_printer *printer, const mica_op *op);
void scf_print_forall(mica_printer *printer, const mica_op *op);
void scf_print_execute_region(mica_printer *printer, const mica_op *op);
void scf_print_cases(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data);

// verify.c
bool scf_verify_for(const mica_op *op);
bool scf_verify_if(const mica_op *op);
bool scf_verify_while(const mica_op *op);
bool scf_verify_parallel(const mica_op *op);
bool scf_verify_reduce(const mica_op *op);
bool scf_verify_reduce_return(const mica_op *op);
bool scf_verify_execute_region(const mica_op *op);
bool scf_verify_index_switch(const mica_op *op);

// flow.c
extern const void *const scf_for_interfaces[],
    *const scf_if_interfaces[], *const scf_while_interfaces[], *const scf_parallel_interfaces[],
                                                                   *const scf_execute_region_interfaces[],
                                                                       *const scf_index_switch_interfaces[];

extern const mica_region_flow_interface scf_grid_flow;

// The region that an `scf.index_switch` runs on a value.
size_t scf_switch_region(const mica_op *op, int64_t value);
// How a loop compares with its upper bound.
mica_sign scf_loop_sign(const mica_op *loop);
// Finds how many values one of a loop's counters takes, if that is constant.
bool scf_count_trips(const mica_op *loop, size_t dimension, uint64_t *count);
bool scf_for_trip_count(const mica_op *loop, uint64_t *count);

// evaluate.c
extern const mica_evaluation_interface scf_if_evaluation, scf_for_evaluation, scf_while_evaluation,
    scf_parallel_evaluation, scf_index_switch_evaluation, scf_execute_region_evaluation;

typedef bool (*scf_turn_fn)(const mica_op *op, mica_machine *machine, mica_datum *results);
// Runs a turn for each point of a grid, which is `rank` lower bounds, then as many upper bounds and steps. Returns
// false if the machine has stopped.
bool scf_run_grid(const mica_op *op, mica_machine *machine, const mica_datum *grid, size_t rank, scf_turn_fn run_turn,
                  mica_datum *results);

// forall.c, forall_patterns.c and forall_loops.c
extern const mica_dialect_def scf_forall_part;
extern const mica_pattern_def scf_forall_patterns[];

// How many counters an `scf.forall` has. The shared tensors follow them as its body's arguments.
size_t scf_forall_rank(const mica_op *forall);
// The first op in its terminator, or NULL. Each has the combining interface, and writes to one result.
mica_op *scf_first_write(const mica_op *forall);
const mica_combining_interface *scf_combining(const mica_op *op);
size_t scf_written_result(const mica_op *forall, const mica_op *write);
// Moves its body to where the builder is. `tensors` come as the shared ones, and leave as what the turn makes of them.
void scf_inline_turn(mica_op *forall, mica_builder *builder, mica_value *const *counters, mica_value **tensors);
bool scf_serialize_foralls(mica_op *root, mica_pass *pass);

// edit.c

// Whether a value that an op's terminator can see is defined inside the op.
bool scf_is_local(const mica_value *value, const mica_op *op);
mica_value *scf_build_bool(mica_builder *builder, bool value);
// Returns whether the value had any use to replace.
bool scf_replace_if_used(mica_value *value, mica_value *replacement);
// Gives an `scf.if` an else region that only yields, unless it has one.
void scf_add_missing_else(mica_op *op);
// Builds, before `op`, the same op with other results, and moves the regions to it.
mica_op *scf_rebuild(mica_op *op, const mica_type *const *types, size_t count);
// Replaces an op by one run of one of its regions. Returns true, for a pattern to return.
bool scf_replace_with_region(mica_op *op, size_t region, mica_value *const *arguments);

// stack.c

// Whether `mica_scf_hoist_stack_memory` would leave none behind.
bool scf_can_hoist_stack_memory(const mica_op *loop);

// Patterns and passes
extern const mica_pattern_def scf_conditional_patterns[];
extern const mica_dialect_def scf_loop_part, scf_grid_part;

bool scf_simplify_lanes(mica_op *op, mica_rewriter *rewriter);
bool scf_unroll(mica_op *root, mica_pass *pass);

#endif
