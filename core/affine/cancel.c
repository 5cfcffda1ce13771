// Dividing by what is not a constant: `(s0 * 4 + d0 * s0) floordiv s0` is `d0 + 4`. A linear form cannot see this, so
// it is done first.
#include "affine/expression.h"

// `e / symbol` if that is sure to leave no remainder, or NULL.
static expression divide_exactly(expression e, expression symbol) {
  if (e == symbol || equals(e, 0))
    return constant_like(e, e == symbol);
  if (!is(e, MICA_AFFINE_ADD) && !is(e, MICA_AFFINE_MUL) && !is(e, MICA_AFFINE_MOD))
    return NULL;
  const expression left = divide_exactly(left_of(e), symbol);
  if (!is(e, MICA_AFFINE_MUL))
    return left ? mica_affine_binary(mica_affine_kind_of(e), left, divide_exactly(right_of(e), symbol)) : NULL;
  return left ? mica_affine_binary(MICA_AFFINE_MUL, left, right_of(e))
              : mica_affine_binary(MICA_AFFINE_MUL, left_of(e), divide_exactly(right_of(e), symbol));
}

// `e kind symbol` without that division, or NULL. Two divisions that round the same way can swap places, and a sum can
// be divided term by term if only one term is rounded.
static expression divide(mica_affine_kind kind, expression e, expression symbol) {
  const expression exact = divide_exactly(e, symbol);
  if (exact)
    return exact;
  if (is(e, kind))
    return mica_affine_binary(kind, divide(kind, left_of(e), symbol), right_of(e));
  if (!is(e, MICA_AFFINE_ADD))
    return NULL;
  const expression right = divide_exactly(right_of(e), symbol);
  if (right)
    return mica_affine_binary(MICA_AFFINE_ADD, divide(kind, left_of(e), symbol), right);
  const expression left = divide_exactly(left_of(e), symbol);
  return left ? mica_affine_binary(MICA_AFFINE_ADD, left, divide(kind, right_of(e), symbol)) : NULL;
}

// Whether `sum` is `x - x mod divisor` for some x, where the modulus is among the terms of its `part`.
static bool is_rounded_down(expression sum, expression part, expression divisor) {
  if (is(part, MICA_AFFINE_ADD))
    return is_rounded_down(sum, left_of(part), divisor) || is_rounded_down(sum, right_of(part), divisor);
  if (!is(part, MICA_AFFINE_MUL) || !equals(right_of(part), -1))
    return false;
  const expression modulus = left_of(part);
  if (!is(modulus, MICA_AFFINE_MOD) || right_of(modulus) != divisor)
    return false;
  const expression excess =
      mica_affine_binary(MICA_AFFINE_ADD, modulus, with_constant(MICA_AFFINE_MUL, left_of(modulus), -1));
  return equals(mica_affine_simplify(mica_affine_binary(MICA_AFFINE_ADD, sum, excess)), 0);
}

// The dividend must also show the symbol as it was first written, since MLIR looks no further.
static expression cancel_divisor(expression e, expression left, expression right) {
  const mica_affine_kind kind = mica_affine_kind_of(e);
  const bool is_by_symbol = is(right, MICA_AFFINE_SYMBOL);
  if (kind != MICA_AFFINE_MOD)
    return is_by_symbol && divide(kind, left_of(e), right) ? divide(kind, left, right) : NULL;
  const bool is_zero = (is_by_symbol && divide_exactly(left_of(e), right)) || is_rounded_down(left, left, right);
  return is_zero ? constant_like(e, 0) : NULL;
}

expression affine_cancel_symbols(expression e) {
  if (!e->child_count)
    return e;
  const mica_affine_kind kind = mica_affine_kind_of(e);
  const expression left = affine_cancel_symbols(left_of(e)), right = affine_cancel_symbols(right_of(e));
  const expression cancelled = left && right && kind > MICA_AFFINE_MUL ? cancel_divisor(e, left, right) : NULL;
  return cancelled ? cancelled : mica_affine_binary(kind, left, right);
}
