// Affine maps as `arith` ops, judged by what those fold to.
#include "generate.h"

#include <mica/arith.h>
#include <mica/pass.h>

static mica_builder *builder_in(mica_op *module) {
  mica_builder *builder = mica_builder_create(mica_context_scratch(mica_op_context(module)));
  mica_builder_set_point(builder, mica_op_entry(module, 0), NULL);
  return builder;
}

static int64_t expand_and_fold(const mica_attr *map, const int64_t *inputs) {
  mica_context *context = mica_attr_context(map);
  mica_op *module = parse(context, "module {}");
  mica_builder *builder = builder_in(module);
  mica_value *values[INPUTS];
  for (size_t i = 0; i < INPUTS; i++)
    values[i] = mica_builder_constant(builder, NULL, mica_attr_int(mica_type_index(context), inputs[i]), NULL);
  mica_value *value =
      mica_arith_expand_affine(builder, mica_attr_child(map, 0), values, DIMENSIONS, INPUTS - DIMENSIONS);
  const mica_op *user = MICA_BUILD(builder, "u.use", MICA_OPERANDS(value));
  int64_t result = 0;
  if (!mica_op_verify(module) || !mica_op_run_passes(module, "canonicalize") ||
      !mica_attr_get_int(mica_value_constant(mica_op_operand(user, 0)), &result))
    ck_abort_msg("%s does not fold", map_text(map));
  mica_op_erase(module);
  return result;
}

TEST_IN_CONTEXT(the_ops_compute_what_the_map_does) {
  uint64_t seed = 8;
  for (size_t i = 0; i < 400; i++) {
    const mica_attr *map = random_map(context, &seed, 1, 1 + (int)(i % 4));
    int64_t inputs[INPUTS];
    random_inputs(&seed, inputs);
    if (expand_and_fold(map, inputs) != value_of(map, 0, inputs))
      ck_abort_msg("%s", map_text(map));
  }
}

TEST_IN_CONTEXT(divisions_are_right_at_the_ends_of_the_range) {
  static const char *const maps[] = {"(a) -> (a mod 3)", "(a) -> (a floordiv 3)", "(a) -> (a ceildiv 3)"};
  static const int64_t ends[] = {INT64_MIN, INT64_MIN + 1, -1, 0, INT64_MAX};
  for (size_t i = 0; i < MICA_COUNT(maps); i++)
    for (size_t j = 0; j < MICA_COUNT(ends); j++) {
      const int64_t inputs[INPUTS] = {ends[j]};
      int64_t wanted;
      ck_assert_int_eq(mica_affine_evaluate(map_from(context, maps[i]), inputs, &wanted), MICA_AFFINE_EVALUATED);
      ck_assert_int_eq(expand_and_fold(map_from(context, maps[i]), inputs), wanted);
    }
}

TEST_IN_CONTEXT(what_cannot_be_computed_is_refused_and_leaves_no_ops) {
  mica_op *module = parse(context, "%x = \"u.source\"() : () -> index");
  mica_value *x = mica_op_result(find(module, "u.source"), 0);
  const mica_attr *remainder = mica_attr_child(map_from(context, "(a) -> (a * 2 + a mod 0)"), 0);
  ck_assert_ptr_null(mica_arith_expand_affine(builder_in(module), remainder, &x, 1, 0));
  expect_error(context, "d0 mod 0 cannot be computed, since its divisor is not positive");
  const mica_attr *sum = mica_attr_child(map_from(context, "(a)[n] -> (a * 2 + n)"), 0);
  ck_assert_ptr_null(mica_arith_expand_affine(builder_in(module), sum, &x, 1, 0));
  expect_error(context, "there is no value for s0");
  ck_assert_ptr_null(mica_arith_expand_affine(builder_in(module), sum, NULL, 1, 1));
  expect_error(context, "NULL for its array of inputs");
  ck_assert_ptr_null(mica_op_next(mica_value_op(x)));
  ck_assert(mica_arith_expand_affine(builder_in(module), sum, (mica_value *[]){x, x}, 1, 1));
  ck_assert_contains(text_of(module), "%1 = arith.muli %0, %c2 overflow<nsw> : index\n  %2 = arith.addi %1, %0");
}
