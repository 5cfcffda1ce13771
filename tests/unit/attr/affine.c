// Affine expressions: simplifying one never changes its value.
#include "fixture.h"

#include <stdio.h>

enum { LEAVES = 4 };

static int64_t floor_divide(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static int64_t compute(mica_affine_kind kind, int64_t a, int64_t b) {
  switch (kind) {
  case MICA_AFFINE_ADD:
    return a + b;
  case MICA_AFFINE_MUL:
    return a * b;
  case MICA_AFFINE_MOD:
    return a - b * floor_divide(a, b);
  case MICA_AFFINE_FLOOR_DIV:
    return floor_divide(a, b);
  default:
    return -floor_divide(-a, b);
  }
}

// `inputs` has two dimensions and then two symbols.
static int64_t evaluate(const mica_attr *expression, const int64_t *inputs) {
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  if (kind == MICA_AFFINE_CONSTANT)
    return mica_affine_value(expression);
  if (!mica_attr_child_count(expression))
    return inputs[mica_affine_value(expression) + (kind == MICA_AFFINE_SYMBOL ? 2 : 0)];
  return compute(kind, evaluate(mica_attr_child(expression, 0), inputs),
                 evaluate(mica_attr_child(expression, 1), inputs));
}

// Makes an expression, and works out its value without it.
static const mica_attr *generate(mica_context *context, uint64_t *seed, const int64_t *inputs, int depth,
                                 int64_t *value) {
  if (!depth) {
    const int64_t leaf = (int64_t)random_below(seed, LEAVES + 2), constant = (int64_t)random_below(seed, 13) - 6;
    *value = leaf < LEAVES ? inputs[leaf] : constant;
    if (leaf >= LEAVES)
      return mica_affine_leaf(context, MICA_AFFINE_CONSTANT, constant);
    return mica_affine_leaf(context, leaf < 2 ? MICA_AFFINE_DIMENSION : MICA_AFFINE_SYMBOL, leaf % 2);
  }
  const mica_affine_kind kind = MICA_AFFINE_ADD + random_below(seed, 5);
  int64_t a, b = 1 + (int64_t)random_below(seed, 6);
  const mica_attr *left = generate(context, seed, inputs, depth - 1, &a);
  const mica_attr *right = kind > MICA_AFFINE_MUL
                               ? mica_affine_leaf(context, MICA_AFFINE_CONSTANT, b)
                               : generate(context, seed, inputs, (int)random_below(seed, (uint64_t)depth), &b);
  *value = compute(kind, a, b);
  return mica_affine_binary(kind, left, right);
}

TEST_IN_CONTEXT(simplification_keeps_the_value) {
  uint64_t seed = 1;
  for (size_t i = 0; i < 20000; i++) {
    int64_t inputs[LEAVES], value;
    for (size_t j = 0; j < LEAVES; j++)
      inputs[j] = (int64_t)random_below(&seed, 21) - 10;
    const mica_attr *expression = generate(context, &seed, inputs, 1 + (int)(i % 4), &value);
    if (evaluate(expression, inputs) != value)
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
