// Making binary affine expressions. Each is simplified a little as it is made, to the same form that MLIR's text has,
// since the printed maps must match. A rule that would overflow does not apply.
//
// Each `simplify_*` gives the simpler expression, or NULL if the plain one should be made.
#include "affine/expression.h"

// Whether `e` is `something kind constant`.
static bool ends_in_constant(expression e, mica_affine_kind kind) {
  return is(e, kind) && is_constant(right_of(e));
}

static uint64_t known_divisor(expression e);

static uint64_t find_divisor(expression e) {
  if (!e->child_count)
    return is_constant(e) ? magnitude(mica_affine_value(e)) : 1;
  const uint64_t left = known_divisor(left_of(e)), right = known_divisor(right_of(e));
  int64_t product;
  if (is(e, MICA_AFFINE_MUL))
    return __builtin_mul_overflow(left, right, &product) ? 1 : (uint64_t)product;
  if (is(e, MICA_AFFINE_ADD) || is(e, MICA_AFFINE_MOD))
    return greatest_common_divisor(left, right);
  return is_constant(right_of(e)) && right && left % right == 0 ? left / right : 1;
}

// A number of which the expression is always a multiple.
static uint64_t known_divisor(expression e) {
  _Atomic uintptr_t *memo = &((mica_attr *)e)->memo;
  if (!*memo)
    *memo = find_divisor(e) + 1;
  return *memo - 1;
}

static bool is_multiple(expression e, expression constant) {
  return known_divisor(e) % magnitude(mica_affine_value(constant)) == 0;
}

// The constant that two others come to, or NULL.
static expression combine(mica_affine_kind kind, expression a, expression b) {
  int64_t result;
  const mica_affine_status status = affine_compute(kind, mica_affine_value(a), mica_affine_value(b), &result);
  return status == MICA_AFFINE_EVALUATED ? constant_like(a, result) : NULL;
}

// (x + 2) + 3 is x + 5, and (x + 2) + y is (x + y) + 2. Likewise for products.
static expression move_constant_out(mica_affine_kind kind, expression left, expression right) {
  if (!ends_in_constant(left, kind))
    return NULL;
  if (is_constant(right))
    return mica_affine_binary(kind, left_of(left), combine(kind, right_of(left), right));
  return mica_affine_binary(kind, mica_affine_binary(kind, left_of(left), right), right_of(left));
}

static expression term_of(expression e) {
  return ends_in_constant(e, MICA_AFFINE_MUL) ? left_of(e) : e;
}

static expression coefficient_of(expression e) {
  return ends_in_constant(e, MICA_AFFINE_MUL) ? right_of(e) : constant_like(e, 1);
}

static expression simplify_add(expression left, expression right);

// x - (x floordiv q) * q is x mod q.
static expression recognize_remainder(expression left, expression right) {
  if (!is(right, MICA_AFFINE_MUL))
    return NULL;
  const expression inner = left_of(right), factor = right_of(right);
  if (equals(factor, -1) && is(inner, MICA_AFFINE_MUL)) {
    const expression quotient = left_of(inner);
    const bool matches =
        is(quotient, MICA_AFFINE_FLOOR_DIV) && left_of(quotient) == left && right_of(quotient) == right_of(inner);
    return matches ? mica_affine_binary(MICA_AFFINE_MOD, left, right_of(inner)) : NULL;
  }
  if (!is(inner, MICA_AFFINE_FLOOR_DIV))
    return NULL;
  const int64_t divisor = is_constant(right_of(inner)) ? mica_affine_value(right_of(inner)) : 0;
  if (divisor > 0 && left_of(inner) == left && equals(factor, -divisor))
    return mica_affine_binary(MICA_AFFINE_MOD, left, right_of(inner));
  if (!is(left, MICA_AFFINE_ADD))
    return NULL;
  return mica_affine_binary(MICA_AFFINE_ADD, left_of(left), simplify_add(right_of(left), right));
}

static expression simplify_add(expression left, expression right) {
  if (is_constant(left) && is_constant(right))
    return combine(MICA_AFFINE_ADD, left, right);
  if (is_constant(left) || (mica_affine_is_symbolic(left) && !mica_affine_is_symbolic(right)))
    return mica_affine_binary(MICA_AFFINE_ADD, right, left);
  if (equals(right, 0))
    return left;
  if (term_of(left) == term_of(right))
    return mica_affine_binary(MICA_AFFINE_MUL, term_of(left),
                              combine(MICA_AFFINE_ADD, coefficient_of(left), coefficient_of(right)));
  if (ends_in_constant(left, MICA_AFFINE_ADD))
    return move_constant_out(MICA_AFFINE_ADD, left, right);
  return recognize_remainder(left, right);
}

static expression simplify_mul(expression left, expression right) {
  if (!mica_affine_is_symbolic(left) && !mica_affine_is_symbolic(right))
    return NULL;
  if (is_constant(left) || !mica_affine_is_symbolic(right))
    return mica_affine_binary(MICA_AFFINE_MUL, right, left);
  if (equals(right, 1))
    return left;
  return equals(right, 0) ? right : move_constant_out(MICA_AFFINE_MUL, left, right);
}

static expression simplify_div(mica_affine_kind kind, expression left, expression right) {
  if (!is_constant(right) || equals(right, 0))
    return NULL;
  const int64_t divisor = mica_affine_value(right);
  if (divisor == 1)
    return left;
  if (ends_in_constant(left, MICA_AFFINE_MUL) && is_multiple(right_of(left), right))
    return mica_affine_binary(MICA_AFFINE_MUL, left_of(left), combine(kind, right_of(left), right));
  if (kind == MICA_AFFINE_FLOOR_DIV && is(left, MICA_AFFINE_ADD) &&
      (is_multiple(left_of(left), right) || is_multiple(right_of(left), right)))
    return mica_affine_binary(MICA_AFFINE_ADD, with_constant(kind, left_of(left), divisor),
                              with_constant(kind, right_of(left), divisor));
  return NULL;
}

static expression simplify_mod(expression left, expression right) {
  const int64_t modulus = is_constant(right) ? mica_affine_value(right) : 0;
  if (modulus < 1)
    return NULL;
  if (is_multiple(left, right))
    return constant_like(left, 0);
  if (is(left, MICA_AFFINE_ADD) && is_multiple(left_of(left), right))
    return mica_affine_binary(MICA_AFFINE_MOD, right_of(left), right);
  const bool is_nested = ends_in_constant(left, MICA_AFFINE_MOD) && mica_affine_value(right_of(left)) >= 1;
  if ((is(left, MICA_AFFINE_ADD) || is_nested) && is_multiple(right_of(left), right))
    return mica_affine_binary(MICA_AFFINE_MOD, left_of(left), right);
  return NULL;
}

static expression simplify(mica_affine_kind kind, expression left, expression right) {
  if (is_constant(left) && is_constant(right))
    return combine(kind, left, right);
  if (kind == MICA_AFFINE_ADD)
    return simplify_add(left, right);
  if (kind == MICA_AFFINE_MUL)
    return simplify_mul(left, right);
  return kind == MICA_AFFINE_MOD ? simplify_mod(left, right) : simplify_div(kind, left, right);
}

// Of two bare variables, dimensions go before symbols, and each in order of position.
static bool are_out_of_order(expression left, expression right) {
  if (left->child_count || right->child_count || is_constant(left) || is_constant(right))
    return false;
  if (mica_affine_kind_of(left) != mica_affine_kind_of(right))
    return is(left, MICA_AFFINE_SYMBOL);
  return mica_affine_value(left) > mica_affine_value(right);
}

static void warn_unless_affine(mica_affine_kind kind, expression left, expression right) {
  if (kind == MICA_AFFINE_ADD || mica_affine_is_symbolic(right) ||
      (kind == MICA_AFFINE_MUL && mica_affine_is_symbolic(left)))
    return;
  mica_diagnostic_emit(MICA_DIAGNOSTIC(
      attr_context(left), MICA_WARNING, MICA_LOC_UNKNOWN,
      kind == MICA_AFFINE_MUL
          ? "the product of {} and {} is not affine, since both hold a dimension, so its text cannot be read back"
          : "dividing {} by {} is not affine, since the divisor holds a dimension, so its text cannot be read back",
      left, right));
}

const mica_attr *mica_affine_binary(mica_affine_kind kind, const mica_attr *left, const mica_attr *right) {
  const mica_attr *sides[] = {left, right};
  if (!attrs_are_kind(sides, 2, MICA_ATTR_AFFINE_EXPR, "this operand", "an affine expression"))
    return NULL;
  if (kind < MICA_AFFINE_ADD || kind > MICA_AFFINE_CEIL_DIV)
    return REFUSE(attr_context(left), "{} is no binary kind of affine expression", kind);
  const expression simpler = simplify(kind, left, right);
  if (simpler)
    return simpler;
  warn_unless_affine(kind, left, right);
  if (kind <= MICA_AFFINE_MUL && are_out_of_order(left, right))
    sides[0] = right, sides[1] = left;
  const affine_node node = {kind, 0};
  return attr_make(attr_context(left), MICA_ATTR_AFFINE_EXPR, sides, 2, &node, sizeof node);
}
