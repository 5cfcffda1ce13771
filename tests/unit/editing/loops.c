// The builders of `scf`, judged by running what they build.
#include "fixture.h"

#include <mica/arith.h>
#include <mica/run.h>
#include <mica/scf.h>

// Returns a builder in a function that must give one index.
static mica_builder *begin_function(mica_context *context) {
  mica_op *module = parse(context, "func.func @f() -> index { %zero = arith.constant 0 : index return %zero : index }");
  return mica_builder_before(find(module, "func.return"));
}

static int64_t run_with_result(mica_builder *builder, mica_value *result) {
  mica_op *exit = mica_builder_next_op(builder), *function = mica_op_parent(exit);
  mica_op_set_operand(exit, 0, result);
  ck_assert_msg(mica_op_verify(function), "%s", take_diagnostics(mica_op_context(exit)));
  mica_machine *machine = mica_machine_create(mica_op_context(exit), NULL);
  mica_datum datum = {0};
  ck_assert_int_eq(mica_machine_call(machine, function, NULL, &datum), MICA_RUN_FINISHED);
  const int64_t value = (int64_t)mica_int_get_unsigned(&datum.as.number);
  mica_machine_destroy(machine);
  return value;
}

static mica_value *number(mica_builder *builder, int64_t value) {
  return mica_builder_constant(builder, NULL, mica_attr_int(mica_type_index(mica_builder_context(builder)), value),
                               NULL);
}

static mica_value *apply(mica_builder *builder, const char *name, mica_value *a, mica_value *b) {
  return MICA_BUILD_VALUE(builder, name, MICA_OPERANDS(a, b));
}

static mica_value *is_below(mica_builder *builder, mica_value *a, int64_t limit) {
  const mica_attr *less = mica_attr_enum(mica_builder_context(builder), "arith.cmpi_predicate", MICA_CMPI_SLT);
  return MICA_BUILD_VALUE(builder, "arith.cmpi", MICA_OPERANDS(a, number(builder, limit)),
                          MICA_NAMED_ATTRS({"predicate", less}));
}

TEST_IN_CONTEXT(a_loop_carries_values_through_both_ways_of_a_conditional) {
  mica_builder *builder = begin_function(context);
  mica_value *one = number(builder, 1);
  const mica_type *index = mica_value_type(one);
  mica_op *loop = mica_scf_begin_for(builder, one, number(builder, 6), one, &one, 1);
  mica_value *counter = mica_scf_counter(loop), *so_far = mica_scf_carried(loop)[0];
  mica_op *choice = mica_scf_begin_if(builder, is_below(builder, counter, 4), &index, 1);
  mica_scf_end(builder, choice, (mica_value *[]){apply(builder, "arith.addi", so_far, counter)}, 1);
  ck_assert(mica_scf_begin_else(builder, choice));
  mica_value **chosen =
      mica_scf_end(builder, choice, (mica_value *[]){apply(builder, "arith.muli", so_far, counter)}, 1);
  ck_assert_int_eq(run_with_result(builder, mica_scf_end(builder, loop, chosen, 1)[0]), (1 + 1 + 2 + 3) * 4 * 5);
}

TEST_IN_CONTEXT(a_while_loop_passes_values_between_its_regions) {
  mica_builder *builder = begin_function(context);
  mica_value *three = number(builder, 3);
  const mica_type *index = mica_value_type(three);
  mica_op *loop = mica_scf_begin_while(builder, &three, 1, &index, 1);
  mica_value **carried = mica_scf_carried(loop);
  mica_value **passed = mica_scf_begin_do(builder, loop, is_below(builder, carried[0], 100), carried, 1);
  mica_value *next = apply(builder, "arith.muli", passed[0], three);
  ck_assert_int_eq(run_with_result(builder, mica_scf_end(builder, loop, &next, 1)[0]), 243);
}

// Appends the counters to a decimal number, or in a parallel loop makes one of them.
static bool append_digits(mica_builder *builder, mica_value *const *counters, mica_value **values, void *rank) {
  values[0] = values[0] ? values[0] : number(builder, 7);
  for (size_t i = 0; i < *(const size_t *)rank; i++)
    values[0] = apply(builder, "arith.addi", apply(builder, "arith.muli", values[0], number(builder, 10)), counters[i]);
  return true;
}

static mica_value *add(mica_builder *builder, size_t index, mica_value *a, mica_value *b, void *user_data) {
  (void)index, (void)user_data;
  return apply(builder, "arith.addi", a, b);
}

// Over {1, 2} and then {3, 5}, from 9.
static mica_scf_grid digits_grid(mica_builder *builder, size_t *rank) {
  static const int64_t numbers[] = {1, 3, 3, 6, 1, 2, 9};
  mica_value **values = MICA_SCRATCH(mica_builder_context(builder), mica_value *, MICA_COUNT(numbers));
  for (size_t i = 0; i < MICA_COUNT(numbers); i++)
    values[i] = number(builder, numbers[i]);
  return (mica_scf_grid){MICA_SCF_GRID,  .lower = values,       .upper = values + 2, .step = values + 4,
                         .rank = *rank,  .initial = values + 6, .count = 1,          .body = append_digits,
                         .combine = add, .user_data = rank};
}

TEST_IN_CONTEXT(grids_of_each_rank_visit_every_point) {
  static const int64_t in_order[] = {9, 912, 913152325}, summed[] = {9 + 7, 9 + 71 + 72, 9 + 713 + 715 + 723 + 725};
  for (size_t rank = 0; rank < 3; rank++) {
    mica_builder *builder = begin_function(context);
    const mica_scf_grid grid = digits_grid(builder, &rank);
    ck_assert_int_eq(run_with_result(builder, mica_scf_build_nest(builder, &grid)[0]), in_order[rank]);
    ck_assert_int_eq(run_with_result(builder, mica_scf_build_parallel(builder, &grid)[0]), summed[rank]);
  }
}

static bool give_up(mica_builder *builder, mica_value *const *counters, mica_value **values, void *user_data) {
  (void)values, (void)user_data;
  return !apply(builder, "arith.addi", counters[0], counters[1]);
}

TEST_IN_CONTEXT(a_grid_whose_body_fails_leaves_nothing_behind) {
  mica_builder *builder = begin_function(context);
  mica_scf_grid grid = digits_grid(builder, &(size_t){2});
  const mica_op *exit = mica_builder_next_op(builder);
  const char *before = text_of(mica_op_parent(exit));
  grid.body = give_up;
  ck_assert(!mica_scf_build_nest(builder, &grid) && !mica_scf_build_parallel(builder, &grid));
  ck_assert_str_eq(text_of(mica_op_parent(exit)), before);
  ck_assert_ptr_eq(mica_builder_next_op(builder), exit);
}

TEST_IN_CONTEXT(calls_out_of_order_are_named_and_null_values_pass_through) {
  mica_builder *builder = begin_function(context);
  mica_value *one = number(builder, 1);
  mica_op *none = mica_scf_begin_for(builder, one, NULL, one, NULL, 0);
  ck_assert(!none && !mica_scf_counter(none) && !mica_scf_carried(none) && !mica_scf_end(builder, none, NULL, 0));
  ck_assert(!mica_scf_begin_for(NULL, one, one, one, NULL, 0) && !mica_scf_build_nest(NULL, NULL));
  ck_assert_str_eq(take_diagnostics(context), "");
  ck_assert(!mica_scf_begin_for(builder, one, one, one, NULL, 1));
  expect_error(context, "NULL for its array of values");
  mica_op *outer = mica_scf_begin_for(builder, one, one, one, NULL, 0);
  mica_op *inner = mica_scf_begin_if(builder, is_below(builder, one, 2), NULL, 0);
  ck_assert(!mica_scf_end(builder, outer, NULL, 0));
  expect_error(context, "was given an 'scf.for', but the builder is not in one of its blocks");
  ck_assert(!mica_scf_begin_else(builder, outer));
  expect_error(context, "needs an 'scf.if'");
  ck_assert(!mica_scf_begin_do(builder, inner, one, NULL, 0));
  expect_error(context, "first region of an unfinished 'scf.while'");
  ck_assert(!mica_scf_counter(inner) && !mica_scf_carried(inner));
  expect_error(context, "carries no values");
  ck_assert(!mica_scf_build_nest(builder, &(mica_scf_grid){MICA_SCF_GRID}));
  expect_error(context, "mica_scf_build_nest needs a grid with a body");
}
