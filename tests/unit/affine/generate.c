#include "generate.h"

#include <stdio.h>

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

static int64_t evaluate(const mica_attr *expression, const int64_t *dimensions, const int64_t *symbols) {
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  if (kind == MICA_AFFINE_CONSTANT)
    return mica_affine_value(expression);
  if (!mica_attr_child_count(expression))
    return (kind == MICA_AFFINE_SYMBOL ? symbols : dimensions)[mica_affine_value(expression)];
  return compute(kind, evaluate(mica_attr_child(expression, 0), dimensions, symbols),
                 evaluate(mica_attr_child(expression, 1), dimensions, symbols));
}

int64_t value_of(const mica_attr *map, size_t result, const int64_t *inputs) {
  return evaluate(mica_attr_child(map, result), inputs, inputs + mica_affine_dimension_count(map));
}

void random_inputs(uint64_t *seed, int64_t *inputs) {
  for (size_t i = 0; i < INPUTS; i++)
    inputs[i] = i < DIMENSIONS ? (int64_t)random_below(seed, 21) - 10 : 1 + (int64_t)random_below(seed, 6);
}

static const mica_attr *input_leaf(mica_context *context, const int64_t *inputs, uint64_t index, int64_t *value) {
  *value = inputs[index];
  return index < DIMENSIONS ? mica_affine_leaf(context, MICA_AFFINE_DIMENSION, (int64_t)index)
                            : mica_affine_leaf(context, MICA_AFFINE_SYMBOL, (int64_t)index - DIMENSIONS);
}

// A symbol, or more often a constant from `least` to 6.
static const mica_attr *random_factor(mica_context *context, uint64_t *seed, const int64_t *inputs, int64_t least,
                                      int64_t *value) {
  if (!random_below(seed, 4))
    return input_leaf(context, inputs, DIMENSIONS + random_below(seed, SYMBOLS), value);
  *value = least + (int64_t)random_below(seed, (uint64_t)(7 - least));
  return mica_affine_leaf(context, MICA_AFFINE_CONSTANT, *value);
}

const mica_attr *random_expression(mica_context *context, uint64_t *seed, const int64_t *inputs, int depth,
                                   int64_t *value) {
  if (!depth)
    return random_below(seed, 4) ? input_leaf(context, inputs, random_below(seed, INPUTS), value)
                                 : random_factor(context, seed, inputs, -6, value);
  static const mica_affine_kind kinds[] = {MICA_AFFINE_ADD,       MICA_AFFINE_ADD,     MICA_AFFINE_ADD,
                                           MICA_AFFINE_MUL,       MICA_AFFINE_MUL,     MICA_AFFINE_MOD,
                                           MICA_AFFINE_FLOOR_DIV, MICA_AFFINE_CEIL_DIV};
  const mica_affine_kind kind = kinds[random_below(seed, MICA_COUNT(kinds))];
  int64_t a, b;
  const mica_attr *left = random_expression(context, seed, inputs, depth - 1, &a);
  const mica_attr *right = kind == MICA_AFFINE_ADD
                               ? random_expression(context, seed, inputs, (int)random_below(seed, (uint64_t)depth), &b)
                               : random_factor(context, seed, inputs, kind == MICA_AFFINE_MUL ? -6 : 1, &b);
  *value = compute(kind, a, b);
  return mica_affine_binary(kind, left, right);
}

const mica_attr *random_map(mica_context *context, uint64_t *seed, size_t results, int depth) {
  const mica_attr **parts = MICA_NEW(mica_context_arena(context), const mica_attr *, results);
  for (size_t i = 0; i < results; i++)
    parts[i] = random_expression(context, seed, (const int64_t[INPUTS]){1, 1, 1, 1}, depth, &(int64_t){0});
  return mica_attr_affine_map(context, DIMENSIONS, SYMBOLS, parts, results);
}

const mica_attr *map_from(mica_context *context, const char *text) {
  char whole[256];
  snprintf(whole, sizeof whole, "affine_%s<%s>", strchr(text, ':') ? "set" : "map", text);
  const mica_attr *map = mica_attr_from_text(context, mica_str_from(whole));
  ck_assert_msg(map != NULL, "%s", take_diagnostics(context));
  return map;
}

const char *map_text(const mica_attr *map) {
  ck_assert_ptr_nonnull(map);
  mica_arena *arena = mica_context_arena(mica_attr_context(map));
  const mica_str whole = mica_attr_text(map, arena);
  const size_t opening = strlen("affine_map<");
  return mica_arena_copy(arena, (mica_str){whole.data + opening, whole.size - opening - 1}).data;
}
