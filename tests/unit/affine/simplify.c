// Simplifying, with and without bounds.
#include "generate.h"

#include <stdio.h>

static const mica_attr *one_result(mica_context *context, const char *expression) {
  char text[200];
  snprintf(text, sizeof text, "(d0, d1)[s0, s1] -> (%s)", expression);
  return map_from(context, text);
}

static void check_result(const mica_attr *map, const char *expression) {
  char text[200];
  snprintf(text, sizeof text, "(d0, d1)[s0, s1] -> (%s)", expression);
  ck_assert_str_eq(map_text(map), text);
}

TEST_IN_CONTEXT(simplifying_keeps_the_value) {
  uint64_t seed = 6;
  size_t changed = 0;
  for (size_t i = 0; i < 10000; i++) {
    const mica_attr *map = random_map(context, &seed, 1, 2 + (int)(i % 4)), *simpler = mica_affine_simplify(map);
    changed += simpler != map;
    for (size_t j = 0; j < 4; j++) {
      int64_t inputs[INPUTS];
      random_inputs(&seed, inputs);
      if (value_of(simpler, 0, inputs) != value_of(map, 0, inputs))
        ck_abort_msg("%s became %s", map_text(map), map_text(simpler));
    }
  }
  ck_assert_uint_gt(changed, 2000);
}

TEST_IN_CONTEXT(simplified_expressions_are_written_as_mlir_writes_them) {
  static const char *const cases[][2] = {
      {"s0 + d1 * 2 + d0 - d1 + 3", "d0 + d1 + s0 + 3"},
      {"(d0 * 4 + 6) floordiv 8", "(d0 * 2 + 3) floordiv 4"},
      {"d0 mod 4 + d1 + (d0 floordiv 4) * 4", "d0 + d1"},
      {"(d0 mod 4) * 2", "d0 * 2 - (d0 floordiv 4) * 8"},
      {"(d0 * s0 + s0 * 4) floordiv s0", "d0 + 4"},
      {"(d0 - d0 mod s0) mod s0", "0"},
      {"d1 + s0 + d0 * s1 + d0", "d0 + d0 * s1 + s0 + d1"},
      {"d0 * 9223372036854775807 + d1 + d0", "d0 * 9223372036854775807 + d1 + d0"},
      {"d1 + d0 floordiv 0 + d1", "d1 + d0 floordiv 0 + d1"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++)
    check_result(mica_affine_simplify(one_result(context, cases[i][0])), cases[i][1]);
}

TEST_IN_CONTEXT(terms_that_mlir_confuses_stay_apart) {
  static const char *const cases[] = {"d0 * s0 + d1 + d0 mod s0",
                                      "(s0 floordiv 2 + s0 floordiv 3 + s0 floordiv 6) floordiv s0"};
  const int64_t inputs[INPUTS] = {7, 1, 6, 1};
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    const mica_attr *map = one_result(context, cases[i]);
    ck_assert_int_eq(value_of(mica_affine_simplify(map), 0, inputs), value_of(map, 0, inputs));
  }
}

static void random_bounds(uint64_t *seed, mica_affine_bounds *bounds) {
  for (size_t i = 0; i < INPUTS; i++) {
    const int64_t step = 1 + (int64_t)random_below(seed, 4);
    const int64_t first = (int64_t)random_below(seed, 3) + (i < DIMENSIONS ? -1 : 1);
    bounds[i] = (mica_affine_bounds){first * step, (first + (int64_t)random_below(seed, 4)) * step, (uint64_t)step};
  }
}

static void random_point(uint64_t *seed, const mica_affine_bounds *bounds, int64_t *inputs) {
  for (size_t i = 0; i < INPUTS; i++) {
    const uint64_t steps = (uint64_t)(bounds[i].max - bounds[i].min) / bounds[i].multiple_of;
    inputs[i] = bounds[i].min + (int64_t)(random_below(seed, steps + 1) * bounds[i].multiple_of);
  }
}

TEST_IN_CONTEXT(values_lie_within_their_bounds_and_survive_simplifying_by_them) {
  uint64_t seed = 7;
  size_t changed = 0;
  for (size_t i = 0; i < 6000; i++) {
    mica_affine_bounds known[INPUTS], found;
    random_bounds(&seed, known);
    const mica_attr *map = random_map(context, &seed, 1, 1 + (int)(i % 4));
    const mica_attr *simpler = mica_affine_simplify_within(map, known);
    mica_affine_find_bounds(map, known, &found);
    changed += simpler != map;
    for (size_t j = 0; j < 8; j++) {
      int64_t inputs[INPUTS];
      random_point(&seed, known, inputs);
      const int64_t value = value_of(map, 0, inputs);
      if (value < found.min || value > found.max || value % (int64_t)found.multiple_of)
        ck_abort_msg("%s is out of bounds", map_text(map));
      if (value_of(simpler, 0, inputs) != value)
        ck_abort_msg("%s became %s", map_text(map), map_text(simpler));
    }
  }
  ck_assert_uint_gt(changed, 600);
}

// As in a tiled loop: d0 steps by 8 with no known end, d1 is within a tile, s0 is at least 8 and s1 is anything.
static const mica_affine_bounds tiled[INPUTS] = {
    {0, INT64_MAX, 8}, {0, 7, 0}, {8, INT64_MAX, 0}, {INT64_MIN, INT64_MAX, 0}};

TEST_IN_CONTEXT(bounds_decide_divisions) {
  static const char *const cases[][2] = {
      {"d1 floordiv 8", "0"},    {"(d1 + 1) ceildiv 8", "1"}, {"d1 mod 8", "d1"},
      {"d1 mod s0", "d1"},       {"d0 mod 4", "0"},           {"(d0 + d1) floordiv 16", "d0 floordiv 16"},
      {"(d0 + d1) mod 8", "d1"}, {"d1 mod 7", "d1 mod 7"},    {"(d0 + s1) floordiv 8", "(d0 + s1) floordiv 8"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++)
    check_result(mica_affine_simplify_within(one_result(context, cases[i][0]), tiled), cases[i][1]);
}

TEST_IN_CONTEXT(bounds_see_through_terms_that_cancel_and_saturate_at_the_ends) {
  mica_affine_bounds found[3];
  mica_affine_find_bounds(one_result(context, "s1 + d1 * 2 - s1, (s1 mod 4) * 2, d0 * -3"), tiled, found);
  ck_assert(found[0].min == 0 && found[0].max == 14);
  ck_assert(found[1].min == 0 && found[1].max == 6 && found[1].multiple_of == 2);
  ck_assert(found[2].min == INT64_MIN && found[2].max == 0 && found[2].multiple_of == 24);
}

TEST_IN_CONTEXT(bounds_need_an_array_to_go_in) {
  mica_affine_find_bounds(one_result(context, "d0"), tiled, NULL);
  expect_error(context, "mica_affine_find_bounds was given a null 'results'");
}
