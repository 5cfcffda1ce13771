// The builders of mica/affine_ops.h.
#include "fixture.h"

#include <mica/affine_ops.h>

static mica_op *empty_function(mica_context *context) {
  return find(parse(context, "func.func @f(%n: index) { return }"), "func.func");
}

static mica_builder *builder_in(mica_op *function) {
  return mica_builder_before(mica_block_last_op(mica_op_entry(function, 0)));
}

static mica_index argument_of(const mica_op *function) {
  return (mica_index){.value = mica_block_argument(mica_op_entry(function, 0), 0)};
}

TEST_IN_CONTEXT(maps_that_fold_build_nothing) {
  mica_op *function = empty_function(context);
  const mica_index n = argument_of(function);
  const mica_attr *sum = parse_attr(context, "affine_map<(a, b) -> (a + b)>");
  const mica_index five = mica_affine_build_apply(builder_in(function), sum, (mica_index[]){{NULL, 2}, {NULL, 3}});
  ck_assert(!five.value && five.constant == 5);
  ck_assert(mica_affine_build_apply(builder_in(function), sum, (mica_index[]){n, {NULL, 0}}).value == n.value);
  ck_assert(
      mica_affine_build_max(builder_in(function), parse_attr(context, "affine_map<(a) -> (a - 1, a)>"), &n).value ==
      n.value);
  ck_assert(mica_op_is(mica_block_first_op(mica_op_entry(function, 0)), "func.return"));
}

TEST_IN_CONTEXT(built_maps_are_composed_with_those_of_their_inputs) {
  mica_op *function = empty_function(context);
  const mica_index n = argument_of(function);
  const mica_index doubled =
      mica_affine_build_apply(builder_in(function), parse_attr(context, "affine_map<(a) -> (a * 2)>"), &n);
  const mica_index least = mica_affine_build_min(
      builder_in(function), parse_attr(context, "affine_map<(a, b) -> (a + b, 8)>"), (mica_index[]){doubled, n});
  const mica_op *op = mica_value_op(least.value);
  ck_assert(mica_op_is(op, "affine.min") && mica_op_operand(op, 0) == n.value);
  ck_assert(mica_op_attr(op, "map") == parse_attr(context, "affine_map<()[n] -> (n * 3, 8)>"));
}

TEST_IN_CONTEXT(a_map_with_the_wrong_results_is_refused_and_the_failure_passes_on_quietly) {
  mica_op *function = empty_function(context);
  const mica_index failed =
      mica_affine_build_apply(builder_in(function), parse_attr(context, "affine_map<() -> (1, 2)>"), NULL);
  expect_error(context, "mica_affine_build_apply needs a map with one result");
  const mica_index next =
      mica_affine_build_min(builder_in(function), parse_attr(context, "affine_map<(a) -> (a, 1)>"), &failed);
  ck_assert(!next.value && next.constant == MICA_DYNAMIC);
}
