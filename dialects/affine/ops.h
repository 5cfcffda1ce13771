// What the files of the `affine` dialect share.
#ifndef MICA_AFFINE_DIALECT_OPS_H
#define MICA_AFFINE_DIALECT_OPS_H

#include <mica/affine_ops.h>
#include <mica/core.h>
#include <mica/dependence.h>
#include <mica/range.h>
#include <mica/rewrite.h>
#include <mica/run.h>

// The regions of `affine.if`, the maps of a loop, and those of `affine.dma_start`.
enum { IF_THEN, IF_ELSE };
enum { LOWER_BOUND, UPPER_BOUND };
enum { DMA_SOURCE, DMA_TARGET, DMA_TAG, DMA_BUFFER_LIMIT };

// affine.c

// How many results of one of the maps of an `affine.parallel` bound each counter.
const mica_attr *affine_bound_groups(const mica_op *op, size_t slot);
bool affine_is_disjoint(const mica_op *linearize);
mica_reduction affine_reduction_at(const mica_op *parallel, size_t result);

// maps.c

// The root of a pattern for all that have one.
#define OPS_WITH_MAPS                                                                                                  \
  "affine.apply, affine.min, affine.max, affine.for, affine.if, affine.parallel, affine.load, affine.store, "          \
  "affine.vector_load, affine.vector_store, affine.prefetch, affine.dma_start, affine.dma_wait"

// What an op takes of a map's results.
typedef enum affine_choice { TAKES_ALL, TAKES_LEAST, TAKES_GREATEST } affine_choice;

// Where an op keeps a map or set. The `user_data` of its table lists these, and ends with `{0}`.
typedef struct affine_slot {
  const char *attr;
  const char *field; // Has the inputs, after those of any earlier slot with the same field.
  affine_choice choice;
  size_t skipped; // How many other operands of the field come just before the inputs.
} affine_slot;

// A map or set with a value for each of its inputs.
typedef struct applied_map {
  const mica_attr *map;
  mica_value **inputs;
  size_t count;
} applied_map;

size_t affine_input_count(const mica_attr *map_or_set);
// The input that an expression of a map is, or NULL if it is anything else.
mica_value *affine_input_of(const applied_map *applied, const mica_attr *expression);
// A map with the same inputs and other results.
const mica_attr *affine_with_results(const mica_attr *map, const mica_attr *const *results, size_t count);
// Likewise a set.
const mica_attr *affine_with_constraints(const mica_attr *like, const mica_attr *const *constraints,
                                         const bool *is_equality, size_t count);
// Arithmetic on expressions that have one list of inputs.
const mica_attr *expression_by(mica_affine_kind kind, const mica_attr *expression, int64_t constant);
const mica_attr *expression_plus(const mica_attr *expression, int64_t constant);
const mica_attr *expression_minus(const mica_attr *a, const mica_attr *b);
// NULL past the op's last slot.
const affine_slot *affine_slot_at(const mica_op *op, size_t index);
const mica_attr *affine_map_at(const mica_op *op, size_t index);
// Where the inputs of a slot start within their field.
size_t affine_slot_start(const mica_op *op, size_t index);
// The inputs are in the scratch arena.
applied_map affine_get_map(const mica_op *op, size_t index);
void affine_set_map(mica_op *op, size_t index, const applied_map *applied);

// roles.c

// What a value may stand for in a map. A symbol may be a dimension too.
typedef enum affine_role { ROLE_NONE, ROLE_DIMENSION, ROLE_SYMBOL } affine_role;

bool affine_is_counter(const mica_value *value);
// The role to give a value in a new map: symbol if it surely is one, and dimension if it surely is one or can be
// nothing better. With `ROLE_NONE`, it should keep the role that it has.
affine_role affine_role_of(const mica_value *value);
bool affine_verify_roles(const mica_op *op);
extern const mica_inline_interface affine_keeps_roles;

// compose.c

// The most results of a minimum or maximum that are compared in pairs.
enum { RESULT_LIMIT = 16 };

// The inputs of a new map, each once.
typedef struct input_list {
  mica_context *context;
  mica_list *values[2]; // Dimensions and symbols.
  mica_map *leaves[2];  // By value.
} input_list;

input_list affine_new_inputs(mica_context *context);
// The expression for a value, which joins the list unless it is a constant.
const mica_attr *affine_input_leaf(input_list *list, mica_value *value, bool is_symbol);
// A map with the same results, over the inputs in the list. With `is_symbolic` all that it takes are symbols.
const mica_attr *affine_restate(input_list *list, const applied_map *applied, bool is_symbolic);
// The map with these results over all the inputs in the list.
applied_map affine_apply_results(const input_list *list, const mica_attr *const *results, size_t count);

// False only in a graph region, for the result of the op itself or of a later one.
bool affine_is_defined_before(const mica_value *value, const mica_op *op);
// What the loop around a counter says of it. Nothing is known of other values.
mica_affine_bounds *affine_input_bounds(const applied_map *applied);
// The same function in its simplest form, with the ops that compute its inputs composed in.
applied_map affine_simplify_applied(applied_map applied, affine_choice choice);
// Puts the results of an `affine.min` or `affine.max` that makes the same choice in the place of its value. The
// map is NULL if there is no such op.
applied_map affine_merge_extrema(applied_map applied, affine_choice choice);

// flow.c, for `affine.for` and `affine.parallel` alike.

size_t affine_counter_count(const mica_op *loop);
int64_t affine_counter_step(const mica_op *loop, size_t counter);
// The results of one of the loop's two maps that bound a counter.
mica_range affine_counter_bound(const mica_op *loop, size_t slot, size_t counter);

// evaluate.c

int64_t affine_choose(const int64_t *values, size_t count, affine_choice choice);
// Whether a set holds, given the left side of each constraint.
bool affine_set_holds(const mica_attr *set, const int64_t *sides);
// Keeps the number's width, and says whether the value fits in that.
bool affine_set_index(mica_number *index, int64_t value);
// Returns false after stopping the machine if one is poison.
bool affine_read_indices(mica_machine *machine, const mica_datum *data, size_t count, int64_t *indices);
// Computes a map or set of the next operands, and moves past those. The results are in the scratch arena, or NULL after
// stopping the machine.
int64_t *affine_run_map(mica_machine *machine, const mica_attr *map, const mica_datum **operands);

// digits.c

// An index in a mixed basis, the highest digit first. That one's bound may be missing.
typedef struct numeral {
  mica_value **digits;
  mica_index *bounds;
  size_t count;
} numeral;

// The arrays are in the scratch arena.
numeral affine_read_numeral(const mica_op *op);
// False for a missing one.
bool affine_is_bound(mica_index bound);

// Hooks, interfaces and patterns, for the tables

mica_outcome affine_compute_function(const mica_op *op, const mica_number *operands, mica_number *results);
mica_outcome affine_compute_digits(const mica_op *op, const mica_number *operands, mica_number *results);
bool affine_fold_function(const mica_op *op, mica_fold *fold);
bool affine_fold_access(const mica_op *op, mica_fold *fold);
bool affine_fold_digits(const mica_op *op, mica_fold *fold);

extern const mica_affine_interface affine_least_form, affine_greatest_form, affine_condition_form, affine_loop_form;
extern const mica_subscripts_interface affine_subscripts, affine_vector_subscripts;
extern const mica_speculation_interface affine_function_speculation;
extern const mica_int_range_interface affine_function_range, affine_counter_range;
extern const mica_evaluation_interface affine_if_evaluation, affine_for_evaluation, affine_parallel_evaluation;
extern const void *const affine_for_interfaces[];
extern const void *const affine_if_interfaces[];
extern const void *const affine_parallel_interfaces[];
extern const void *const affine_load_interfaces[];
extern const void *const affine_store_interfaces[];
extern const void *const affine_vector_load_interfaces[];
extern const void *const affine_vector_store_interfaces[];
extern const void *const affine_dma_start_interfaces[];
extern const void *const affine_hint_interfaces[];
extern const void *const affine_delinearize_interfaces[];
extern const void *const affine_linearize_interfaces[];
extern const mica_dialect_def affine_digit_part, affine_loop_part;
extern const mica_pattern_def affine_map_patterns[];

// parse.c and print.c
bool affine_parse_for(mica_parser *parser);
bool affine_parse_if(mica_parser *parser);
bool affine_parse_parallel(mica_parser *parser);
bool affine_parse_dma(mica_parser *parser);
bool affine_parse_disjoint(mica_parser *parser, const char *const *fields, void *user_data);
void affine_print_for(mica_printer *printer, const mica_op *op);
void affine_print_if(mica_printer *printer, const mica_op *op);
void affine_print_parallel(mica_printer *printer, const mica_op *op);
void affine_print_dma(mica_printer *printer, const mica_op *op);
void affine_print_disjoint(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data);

// verify.c
bool affine_verify_apply(const mica_op *op);
bool affine_verify_extremum(const mica_op *op);
bool affine_verify_for(const mica_op *op);
bool affine_verify_if(const mica_op *op);
bool affine_verify_parallel(const mica_op *op);
bool affine_verify_yield(const mica_op *op);
bool affine_verify_access(const mica_op *op);
bool affine_verify_dma_start(const mica_op *op);
bool affine_verify_dma_wait(const mica_op *op);
bool affine_verify_delinearize(const mica_op *op);
bool affine_verify_linearize(const mica_op *op);

#endif
