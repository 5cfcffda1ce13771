// Permutations, substitution and evaluation.
#include "generate.h"

#define MAP(text) map_from(context, text)
#define is_written(map, text) ck_assert_str_eq(map_text(map), text)

TEST_IN_CONTEXT(maps_that_choose_dimensions_are_made_and_recognized) {
  is_written(mica_affine_identity(context, 2), "(d0, d1) -> (d0, d1)");
  is_written(mica_affine_minor_identity(context, 3, 1), "(d0, d1, d2) -> (d2)");
  is_written(mica_affine_projection(context, 3, (int64_t[]){2, 0}, 2), "(d0, d1, d2) -> (d2, d0)");
  static const struct {
    const char *map, *answers; // Identity, minor identity, permutation, projected, and projected with zeros.
  } cases[] = {
      {"() -> ()", "yyyyy"},          {"(a, b) -> (a, b)", "yyyyy"}, {"(a, b)[n] -> (a, b)", "yy---"},
      {"(a, b) -> (b, a)", "--yyy"},  {"(a, b) -> (b)", "-y-yy"},    {"(a, b) -> (a)", "---yy"},
      {"(a, b) -> (0, a)", "----y"},  {"(a, b) -> (a, a)", "-----"}, {"(a, b) -> (a, 1)", "-----"},
      {"(a, b) -> (a + b)", "-----"}, {"(a) -> (a, 0)", "-----"},    {"(a) : (a >= 0)", "-----"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    const mica_attr *map = MAP(cases[i].map);
    const bool answers[] = {mica_affine_is_identity(map), mica_affine_is_minor_identity(map),
                            mica_affine_is_permutation(map), mica_affine_is_projected_permutation(map, false),
                            mica_affine_is_projected_permutation(map, true)};
    for (size_t j = 0; j < MICA_COUNT(answers); j++)
      ck_assert_msg(answers[j] == (cases[i].answers[j] == 'y'), "question %zu of %s", j, cases[i].map);
  }
}

TEST_IN_CONTEXT(a_permutation_composed_with_its_inverse_is_the_identity) {
  uint64_t seed = 2;
  for (size_t rank = 0; rank < 12; rank++) {
    int64_t order[12] = {0};
    for (size_t i = 0; i < rank; i++) {
      const size_t other = random_below(&seed, i + 1);
      order[i] = order[other];
      order[other] = (int64_t)i;
    }
    const mica_attr *map = mica_affine_projection(context, rank, order, rank);
    ck_assert(mica_affine_is_permutation(map));
    ck_assert_ptr_eq(mica_affine_compose(mica_affine_invert(map, false), map), mica_affine_identity(context, rank));
  }
}

TEST_IN_CONTEXT(the_inverse_of_a_map_finds_each_loop_in_the_first_result_that_has_it) {
  is_written(mica_affine_invert(MAP("(i, j, k) -> (i, k, k + 1, j, i, j)"), false),
             "(d0, d1, d2, d3, d4, d5) -> (d0, d3, d1)");
  ck_assert_ptr_null(mica_affine_invert(MAP("(i, j, k) -> (i, k)"), false));
  is_written(mica_affine_invert(MAP("(i, j, k) -> (i, k)"), true), "(d0, d1) -> (d0, 0, d1)");
}

TEST_IN_CONTEXT(composing_applies_one_map_and_then_the_other) {
  uint64_t seed = 3;
  for (size_t i = 0; i < 2000; i++) {
    const mica_attr *outer = random_map(context, &seed, 1, 3), *inner = random_map(context, &seed, DIMENSIONS, 2);
    int64_t first[INPUTS], second[INPUTS];
    random_inputs(&seed, first);
    random_inputs(&seed, second);
    for (size_t j = 0; j < DIMENSIONS; j++)
      second[j] = value_of(inner, j, first);
    const int64_t all[] = {first[0], first[1], second[2], second[3], first[2], first[3]};
    if (value_of(mica_affine_compose(outer, inner), 0, all) != value_of(outer, 0, second))
      ck_abort_msg("%s after %s", map_text(outer), map_text(inner));
  }
  is_written(mica_affine_compose(MAP("(a) : (a - 4 == 0, a >= 0)"), MAP("(i, j) -> (i + j)")),
             "(d0, d1) : (d0 + d1 - 4 == 0, d0 + d1 >= 0)");
}

TEST_IN_CONTEXT(inputs_are_replaced_all_at_once) {
  const mica_attr *parts = MAP("(a, b)[n] -> (a * 2 + b + n, b, a)");
  const mica_attr *swapped[] = {mica_attr_child(parts, 1), mica_attr_child(parts, 2), NULL};
  const mica_attr *sum = mica_affine_substitute(mica_attr_child(parts, 0), swapped, 2, NULL, 0);
  is_written(mica_attr_affine_map(context, 2, 1, &sum, 1), "(d0, d1)[s0] -> (d1 * 2 + d0 + s0)");
  is_written(mica_affine_replace_inputs(parts, swapped, 3, 1), "(d0, d1, d2)[s0] -> (d1 * 2 + d0 + s0, d0, d1)");
}

TEST_IN_CONTEXT(folding_and_dropping_inputs_keeps_the_value) {
  uint64_t seed = 4;
  for (size_t i = 0; i < 2000; i++) {
    const mica_attr *map = random_map(context, &seed, 1, 4), *constants[INPUTS];
    int64_t inputs[INPUTS], left[INPUTS];
    bool is_used[INPUTS] = {0};
    random_inputs(&seed, inputs);
    for (size_t j = 0; j < INPUTS; j++)
      constants[j] = random_below(&seed, 2) ? mica_attr_int(mica_type_index(context), inputs[j]) : NULL;
    const mica_attr *folded = mica_affine_fold(map, constants);
    mica_affine_mark_used(folded, is_used);
    size_t count = 0;
    for (size_t j = 0; j < INPUTS; j++) {
      const bool uses = j < DIMENSIONS ? mica_affine_uses(folded, MICA_AFFINE_DIMENSION, j)
                                       : mica_affine_uses(folded, MICA_AFFINE_SYMBOL, j - DIMENSIONS);
      if (uses != is_used[j] || (uses && constants[j]))
        ck_abort_msg("input %zu of %s", j, map_text(folded));
      if (uses)
        left[count++] = inputs[j];
    }
    const mica_attr *small = mica_affine_keep_inputs(folded, is_used);
    if (mica_affine_dimension_count(small) + mica_affine_symbol_count(small) != count ||
        value_of(small, 0, left) != value_of(map, 0, inputs))
      ck_abort_msg("%s became %s", map_text(map), map_text(small));
  }
  is_written(mica_affine_keep_inputs(MAP("(a, b) -> (a + b, a)"), (bool[]){false, true}), "(d0) -> (d0, 0)");
}

TEST_IN_CONTEXT(evaluation_agrees_with_plain_arithmetic) {
  uint64_t seed = 5;
  for (size_t i = 0; i < 2000; i++) {
    const mica_attr *map = random_map(context, &seed, 2, 4);
    int64_t inputs[INPUTS], results[2];
    random_inputs(&seed, inputs);
    if (mica_affine_evaluate(map, inputs, results) != MICA_AFFINE_EVALUATED || results[0] != value_of(map, 0, inputs) ||
        results[1] != value_of(map, 1, inputs))
      ck_abort_msg("%s", map_text(map));
  }
}

TEST_IN_CONTEXT(evaluation_reports_overflow_and_bad_divisors) {
  static const struct {
    const char *map;
    int64_t inputs[2];
    mica_affine_status status;
  } cases[] = {
      {"(a)[n] -> (a + n)", {INT64_MAX, 1}, MICA_AFFINE_OVERFLOW},
      {"(a)[n] -> (a * n + 1)", {INT64_MIN, -1}, MICA_AFFINE_OVERFLOW},
      {"(a)[n] -> (a floordiv n)", {INT64_MIN, -1}, MICA_AFFINE_OVERFLOW},
      {"(a)[n] -> (a ceildiv n, a)", {1, 0}, MICA_AFFINE_BAD_DIVISOR},
      {"(a)[n] -> (a mod n)", {1, -2}, MICA_AFFINE_BAD_DIVISOR},
      {"(a)[n] -> (a mod n)", {INT64_MIN, INT64_MAX}, MICA_AFFINE_EVALUATED},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++)
    ck_assert_int_eq(mica_affine_evaluate(MAP(cases[i].map), cases[i].inputs, (int64_t[2]){0}), cases[i].status);
  ck_assert_str_eq(take_diagnostics(context), "");
  ck_assert_int_eq(mica_affine_evaluate(MAP("(a) -> (a)"), NULL, &(int64_t){0}), MICA_AFFINE_REFUSED);
  expect_error(context, "mica_affine_evaluate was given a null array");
}

TEST_IN_CONTEXT(maps_that_do_not_fit_are_refused) {
  ck_assert_ptr_null(mica_affine_compose(MAP("(a, b) -> (a)"), MAP("(a) -> (a)")));
  expect_error(context, "has 2 dimensions, so it cannot take the 1 results");
  ck_assert_ptr_null(mica_affine_projection(context, 2, (int64_t[]){2}, 1));
  expect_error(context, "uses dimension 2, but there are only 2");
  ck_assert_ptr_null(mica_affine_minor_identity(context, 2, 3));
  expect_error(context, "cannot give 3 of 2 dimensions");
  ck_assert_ptr_null(mica_affine_simplify(mica_attr_unit(context)));
  expect_error(context, "neither an affine map nor an affine set");
  ck_assert(!mica_affine_compose(NULL, NULL) && !mica_affine_invert(NULL, true) && !mica_affine_simplify(NULL) &&
            !mica_affine_fold(NULL, NULL) && !mica_affine_is_pure(NULL) && !mica_affine_is_permutation(NULL));
}
