// Bounds of affine expressions by interval arithmetic, and the divisions that they decide.
//
// Nothing may overflow, so a bound that would is simply the end of the 64-bit range. In here a `multiple_of` of zero
// means that the number is zero.
#include "affine/expression.h"

#include "context/missing.h"

typedef mica_affine_bounds bounds;

typedef struct knowledge {
  const affine_space *space;
  const bounds *inputs;
} knowledge;

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b) {
  return a > b ? a : b;
}

// A divisor must be positive, so only a sum or a product can overflow.
static int64_t saturate(mica_affine_kind kind, int64_t a, int64_t b) {
  int64_t result;
  if (affine_compute(kind, a, b, &result) == MICA_AFFINE_EVALUATED)
    return result;
  const bool is_negative = kind == MICA_AFFINE_ADD ? a < 0 : (a < 0) != (b < 0);
  return is_negative ? INT64_MIN : INT64_MAX;
}

// All but a modulus move one way with each side while the other is held, so their extremes are at the corners.
static bounds of_corners(mica_affine_kind kind, bounds a, bounds b, uint64_t multiple_of) {
  bounds result = {INT64_MAX, INT64_MIN, multiple_of};
  for (int corner = 0; corner < 4; corner++) {
    const int64_t value = saturate(kind, corner & 1 ? a.min : a.max, corner & 2 ? b.min : b.max);
    result.min = least(result.min, value);
    result.max = greatest(result.max, value);
  }
  return result;
}

static bounds of_modulus(bounds a, bounds b) {
  const uint64_t multiple_of = greatest_common_divisor(a.multiple_of, b.multiple_of);
  const bool never_wraps =
      b.min == b.max && saturate(MICA_AFFINE_FLOOR_DIV, a.min, b.min) == saturate(MICA_AFFINE_FLOOR_DIV, a.max, b.min);
  if (never_wraps)
    return (bounds){saturate(MICA_AFFINE_MOD, a.min, b.min), saturate(MICA_AFFINE_MOD, a.max, b.min), multiple_of};
  return (bounds){0, a.min >= 0 ? least(a.max, b.max - 1) : b.max - 1, multiple_of};
}

static bounds of_binary(mica_affine_kind kind, bounds a, bounds b) {
  uint64_t product;
  if (kind == MICA_AFFINE_ADD)
    return of_corners(kind, a, b, greatest_common_divisor(a.multiple_of, b.multiple_of));
  if (kind == MICA_AFFINE_MUL)
    return of_corners(kind, a, b, __builtin_mul_overflow(a.multiple_of, b.multiple_of, &product) ? 1 : product);
  if (b.max < 1)
    return (bounds){INT64_MIN, INT64_MAX, 1};
  b.min = greatest(b.min, 1);
  if (kind == MICA_AFFINE_MOD)
    return of_modulus(a, b);
  const bool is_exact = b.min == b.max && a.multiple_of % (uint64_t)b.min == 0;
  return of_corners(kind, a, b, is_exact ? a.multiple_of / (uint64_t)b.min : 1);
}

static bounds bounds_of(expression e, const knowledge *known) {
  if (e->child_count)
    return of_binary(mica_affine_kind_of(e), bounds_of(left_of(e), known), bounds_of(right_of(e), known));
  if (is_constant(e))
    return (bounds){mica_affine_value(e), mica_affine_value(e), magnitude(mica_affine_value(e))};
  const bounds *given = &known->inputs[input_index(e, known->space)];
  return (bounds){given->min, given->max, given->multiple_of ? given->multiple_of : 1};
}

// Simplifying cancels terms, but may also take a modulus apart, so either form can give the tighter bound.
void mica_affine_find_bounds(const mica_attr *map_or_set, const bounds *inputs, bounds *results) {
  const knowledge known = {affine_need_inputs(map_or_set, inputs, __func__), inputs};
  if (!known.space || !GIVEN_ARRAY(attr_context(map_or_set), results, map_or_set->child_count))
    return;
  for (size_t i = 0; i < map_or_set->child_count; i++) {
    const bounds a = bounds_of(map_or_set->children[i], &known);
    const bounds b = bounds_of(mica_affine_simplify(map_or_set->children[i]), &known);
    results[i] = (bounds){greatest(a.min, b.min), least(a.max, b.max), a.multiple_of ? a.multiple_of : 1};
  }
}

// Simplifying

static expression simplify_division(expression e, const knowledge *known);

// In `(coarse + fine) / c`, `coarse` moves in steps that divide c or that c divides, and `fine` stays within one step.
// Then `fine` cannot change a quotient, or `coarse` a modulus.
static expression drop_summand(expression e, expression coarse, expression fine, const knowledge *known) {
  const uint64_t divisor = (uint64_t)mica_affine_value(right_of(e));
  const uint64_t step = greatest_common_divisor(bounds_of(coarse, known).multiple_of, divisor);
  if (is(e, MICA_AFFINE_MOD))
    return step == divisor ? mica_affine_binary(MICA_AFFINE_MOD, fine, right_of(e)) : NULL;
  const bounds rest = bounds_of(fine, known);
  const bool stays_within = is(e, MICA_AFFINE_FLOOR_DIV) && rest.min >= 0 && (uint64_t)rest.max < step;
  return stays_within ? mica_affine_binary(MICA_AFFINE_FLOOR_DIV, coarse, right_of(e)) : NULL;
}

static expression simplify_divided_sum(expression e, const knowledge *known) {
  const expression sum = left_of(e);
  for (size_t side = 0; side < 2; side++) {
    const expression simpler = drop_summand(e, sum->children[side], sum->children[1 - side], known);
    if (simpler)
      return simplify_division(simpler, known);
  }
  return e;
}

static expression simplify_division(expression e, const knowledge *known) {
  if (mica_affine_kind_of(e) <= MICA_AFFINE_MUL)
    return e;
  const bounds dividend = bounds_of(left_of(e), known), divisor = bounds_of(right_of(e), known);
  const bounds result = of_binary(mica_affine_kind_of(e), dividend, divisor);
  if (is(e, MICA_AFFINE_MOD) && dividend.min >= 0 && dividend.max < divisor.min)
    return left_of(e);
  if (result.min == result.max)
    return constant_like(e, result.min);
  if (!is_constant(right_of(e)) || divisor.min < 1)
    return e;
  if (is(e, MICA_AFFINE_MOD) && dividend.multiple_of % divisor.multiple_of == 0)
    return constant_like(e, 0);
  return is(left_of(e), MICA_AFFINE_ADD) ? simplify_divided_sum(e, known) : e;
}

static expression simplify_within(expression e, const void *known) {
  if (!e->child_count)
    return e;
  const expression left = simplify_within(left_of(e), known), right = simplify_within(right_of(e), known);
  return simplify_division(mica_affine_binary(mica_affine_kind_of(e), left, right), known);
}

const mica_attr *mica_affine_simplify_within(const mica_attr *map_or_set, const bounds *inputs) {
  const knowledge known = {affine_need_inputs(map_or_set, inputs, __func__), inputs};
  return known.space ? affine_transform(map_or_set, *known.space, simplify_within, &known) : NULL;
}
