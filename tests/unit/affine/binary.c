// Making affine expressions: what is simplified on the way, and what is refused.
#include "generate.h"

#include <stdio.h>

TEST_IN_CONTEXT(making_an_expression_keeps_its_value) {
  uint64_t seed = 1;
  for (size_t i = 0; i < 20000; i++) {
    int64_t inputs[INPUTS], value;
    random_inputs(&seed, inputs);
    const mica_attr *expression = random_expression(context, &seed, inputs, 1 + (int)(i % 4), &value);
    if (value_of(mica_attr_affine_map(context, DIMENSIONS, SYMBOLS, &expression, 1), 0, inputs) != value)
      ck_abort_msg("expression %zu changed its value", i);
  }
}

TEST_IN_CONTEXT(expressions_take_their_usual_form) {
  const char *cases[][2] = {
      {"2 + d1 + d0", "d0 + d1 + 2"},
      {"d0 * 2 + d0 * 3", "d0 * 5"},
      {"d0 - (d0 floordiv 4) * 4", "d0 mod 4"},
      {"d0 - (d0 floordiv s0) * s0", "d0 mod s0"},
      {"d1 * 8 + d0 - (d0 floordiv 2) * 2", "d1 * 8 + d0 mod 2"},
      {"(d0 * 8 + d1) floordiv 4", "d0 * 2 + d1 floordiv 4"},
      {"(d0 * 8 + d1) mod 4", "d1 mod 4"},
      {"d0 * 9223372036854775807 * 2", "(d0 * 9223372036854775807) * 2"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    char texts[2][128];
    for (size_t j = 0; j < 2; j++)
      snprintf(texts[j], sizeof texts[j], "affine_map<(d0, d1)[s0] -> (%s)>", cases[i][j]);
    const mica_attr *map = mica_attr_from_text(context, mica_str_from(texts[0]));
    ck_assert_str_eq(mica_attr_text(map, mica_context_arena(context)).data, texts[1]);
  }
}

TEST_IN_CONTEXT(a_map_may_use_only_its_own_dimensions) {
  const mica_attr *second = mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 1);
  ck_assert_ptr_null(mica_attr_affine_map(context, 1, 5, &second, 1));
  expect_error(context, "uses dimension 1, but there are only 1");
  ck_assert(!mica_affine_leaf(context, MICA_AFFINE_ADD, 0) && !mica_affine_binary(MICA_AFFINE_SYMBOL, second, second));
  expect_error(context, "no binary kind");
}

TEST_IN_CONTEXT(multiplying_or_dividing_by_a_dimension_is_a_warning) {
  const mica_attr *d0 = mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 0);
  const mica_attr *d1 = mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 1);
  const mica_attr *s0 = mica_affine_leaf(context, MICA_AFFINE_SYMBOL, 0);
  ck_assert(mica_affine_binary(MICA_AFFINE_MUL, s0, d1));
  ck_assert_str_eq(take_diagnostics(context), "");
  ck_assert_int_eq(mica_affine_kind_of(mica_affine_binary(MICA_AFFINE_MUL, d0, d1)), MICA_AFFINE_MUL);
  expect_error(context, "warning: the product of d0 and d1 is not affine");
  for (mica_affine_kind kind = MICA_AFFINE_MOD; kind <= MICA_AFFINE_CEIL_DIV; kind++) {
    ck_assert_int_eq(mica_affine_kind_of(mica_affine_binary(kind, s0, d1)), kind);
    expect_error(context, "warning: dividing s0 by d1 is not affine");
  }
}
