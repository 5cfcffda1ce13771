// The values of affine expressions, with every step checked.
#include "affine/expression.h"
#include "context/missing.h"

static mica_affine_status divide(mica_affine_kind kind, int64_t a, int64_t b, int64_t *result) {
  if (!b || (kind == MICA_AFFINE_MOD && b < 0))
    return MICA_AFFINE_BAD_DIVISOR;
  if (a == INT64_MIN && b == -1)
    return MICA_AFFINE_OVERFLOW;
  const bool is_inexact = a % b != 0, is_negative = (a < 0) != (b < 0);
  if (kind == MICA_AFFINE_MOD)
    *result = a % b + (is_inexact && is_negative ? b : 0);
  else if (kind == MICA_AFFINE_FLOOR_DIV)
    *result = a / b - (is_inexact && is_negative);
  else
    *result = a / b + (is_inexact && !is_negative);
  return MICA_AFFINE_EVALUATED;
}

mica_affine_status affine_compute(mica_affine_kind kind, int64_t a, int64_t b, int64_t *result) {
  if (kind > MICA_AFFINE_MUL)
    return divide(kind, a, b, result);
  const bool overflows =
      kind == MICA_AFFINE_ADD ? __builtin_add_overflow(a, b, result) : __builtin_mul_overflow(a, b, result);
  return overflows ? MICA_AFFINE_OVERFLOW : MICA_AFFINE_EVALUATED;
}

static mica_affine_status evaluate(expression e, const affine_space *space, const int64_t *inputs, int64_t *result) {
  if (!e->child_count) {
    *result = is_constant(e) ? mica_affine_value(e) : inputs[input_index(e, space)];
    return MICA_AFFINE_EVALUATED;
  }
  int64_t sides[2];
  for (size_t i = 0; i < 2; i++) {
    const mica_affine_status status = evaluate(e->children[i], space, inputs, &sides[i]);
    if (status != MICA_AFFINE_EVALUATED)
      return status;
  }
  return affine_compute(mica_affine_kind_of(e), sides[0], sides[1], result);
}

mica_affine_status mica_affine_evaluate(const mica_attr *map_or_set, const int64_t *inputs, int64_t *results) {
  const affine_space *space = affine_need_inputs(map_or_set, inputs, __func__);
  if (space && !GIVEN_ARRAY(attr_context(map_or_set), results, map_or_set->child_count))
    return MICA_AFFINE_REFUSED;
  mica_affine_status status = space ? MICA_AFFINE_EVALUATED : MICA_AFFINE_REFUSED;
  for (size_t i = 0; status == MICA_AFFINE_EVALUATED && i < map_or_set->child_count; i++)
    status = evaluate(map_or_set->children[i], space, inputs, &results[i]);
  return status;
}
