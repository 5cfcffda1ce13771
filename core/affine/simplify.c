// Simplifying an affine expression by way of its linear form: a constant plus multiples of atoms. An atom is an input,
// or a local: a quotient, or a product or modulus that is not linear. `x mod c` is `x - c * (x floordiv c)`, so it
// cancels against that quotient.
//
// The order in which the terms are written out again is MLIR's, since the printed maps must match. If a coefficient
// overflows or a constant divisor is not positive, the expression stays as it was.
#include "affine/expression.h"

#include <stdlib.h>

// Atoms are ordered by group, and then by position or, for locals, by when they were first met.
typedef enum atom_group { DIMENSIONS, SYMBOLS, LOCALS } atom_group;

typedef struct term {
  expression atom;
  atom_group group;
  int64_t rank, coefficient;
} term;

typedef struct linear_form {
  term *terms; // In order, and none has a coefficient of zero.
  size_t count;
  int64_t constant;
} linear_form;

typedef struct flattener {
  mica_arena *scratch;
  mica_map *locals; // From a local to its term.
  bool has_failed;
} flattener;

static int compare_numbers(int64_t a, int64_t b) {
  return (a > b) - (a < b);
}

static int compare_atoms(const term *a, const term *b) {
  return a->group != b->group ? compare_numbers(a->group, b->group) : compare_numbers(a->rank, b->rank);
}

static int64_t multiply_add(flattener *state, int64_t base, int64_t value, int64_t factor) {
  int64_t result;
  state->has_failed |= __builtin_mul_overflow(value, factor, &result) || __builtin_add_overflow(base, result, &result);
  return result;
}

// `a + b * factor`
static linear_form add_multiple(flattener *state, linear_form a, linear_form b, int64_t factor) {
  linear_form sum = {MICA_NEW(state->scratch, term, a.count + b.count), 0,
                     multiply_add(state, a.constant, b.constant, factor)};
  for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
    const int order = i == a.count ? 1 : j == b.count ? -1 : compare_atoms(&a.terms[i], &b.terms[j]);
    term next = order <= 0 ? a.terms[i] : b.terms[j];
    const int64_t own = order <= 0 ? a.terms[i++].coefficient : 0, added = order >= 0 ? b.terms[j++].coefficient : 0;
    next.coefficient = multiply_add(state, own, added, factor);
    if (next.coefficient)
      sum.terms[sum.count++] = next;
  }
  return sum;
}

static linear_form form_of_atom(flattener *state, expression atom, atom_group group, int64_t rank) {
  term *only = MICA_NEW(state->scratch, term, 1);
  *only = (term){atom, group, rank, 1};
  return (linear_form){only, 1, 0};
}

static linear_form form_of_local(flattener *state, expression local) {
  state->has_failed |= !local;
  if (!local)
    return (linear_form){0};
  if (!mica_map_get(state->locals, local))
    mica_map_set(state->locals, local,
                 form_of_atom(state, local, LOCALS, (int64_t)mica_map_count(state->locals)).terms);
  return (linear_form){mica_map_get(state->locals, local), 1, 0};
}

static expression write_out(const flattener *state, linear_form form) {
  expression sum = mica_affine_leaf(state->scratch->context, MICA_AFFINE_CONSTANT, 0);
  for (size_t i = 0; i < form.count; i++)
    sum = mica_affine_binary(MICA_AFFINE_ADD, sum,
                             with_constant(MICA_AFFINE_MUL, form.terms[i].atom, form.terms[i].coefficient));
  return with_constant(MICA_AFFINE_ADD, sum, form.constant);
}

// Divides a form and a positive divisor by all that they have in common.
static linear_form cancel(const flattener *state, linear_form form, int64_t *divisor) {
  uint64_t common = greatest_common_divisor(magnitude(form.constant), (uint64_t)*divisor);
  for (size_t i = 0; i < form.count; i++)
    common = greatest_common_divisor(magnitude(form.terms[i].coefficient), common);
  const linear_form reduced = {MICA_NEW(state->scratch, term, form.count), form.count, form.constant / (int64_t)common};
  for (size_t i = 0; i < form.count; i++) {
    reduced.terms[i] = form.terms[i];
    reduced.terms[i].coefficient /= (int64_t)common;
  }
  *divisor /= (int64_t)common;
  return reduced;
}

static linear_form form_of_quotient(flattener *state, mica_affine_kind kind, linear_form dividend, int64_t divisor) {
  dividend = cancel(state, dividend, &divisor);
  return divisor == 1 ? dividend : form_of_local(state, with_constant(kind, write_out(state, dividend), divisor));
}

static linear_form flatten(flattener *state, expression e) {
  const mica_affine_kind kind = mica_affine_kind_of(e);
  if (is_constant(e))
    return (linear_form){.constant = mica_affine_value(e)};
  if (is_input(e))
    return form_of_atom(state, e, kind == MICA_AFFINE_SYMBOL ? SYMBOLS : DIMENSIONS, mica_affine_value(e));
  const linear_form left = flatten(state, left_of(e)), right = flatten(state, right_of(e));
  if (kind == MICA_AFFINE_ADD)
    return add_multiple(state, left, right, 1);
  if (!is_constant(right_of(e)))
    return form_of_local(state, mica_affine_binary(kind, write_out(state, left), write_out(state, right)));
  if (kind == MICA_AFFINE_MUL)
    return add_multiple(state, (linear_form){0}, left, right.constant);
  state->has_failed |= right.constant < 1;
  if (state->has_failed)
    return (linear_form){0};
  if (kind != MICA_AFFINE_MOD)
    return form_of_quotient(state, kind, left, right.constant);
  return add_multiple(state, left, form_of_quotient(state, MICA_AFFINE_FLOOR_DIV, left, right.constant),
                      -right.constant);
}

// In an expression that is not pure, the terms in one input stand together: d0, d0 * s0, s0, d1 and so on. Locals that
// are more than one step from their inputs come last.

typedef enum standing { DIMENSION, DIMENSION_WITH_CONSTANT, DIMENSION_WITH_INPUT, SYMBOL } standing;

typedef struct sort_key {
  int64_t fields[4]; // Most significant first.
} sort_key;

static sort_key key_of(const term *item) {
  const expression atom = item->atom;
  const int64_t place = item->rank;
  if (item->group != LOCALS)
    return (sort_key){{item->rank, item->group == DIMENSIONS ? DIMENSION : SYMBOL, 0, -1}};
  if (!atom->child_count || !is_input(left_of(atom)) || right_of(atom)->child_count)
    return (sort_key){{INT64_MAX, 0, 0, place}};
  const int64_t position = mica_affine_value(left_of(atom));
  if (is(left_of(atom), MICA_AFFINE_SYMBOL))
    return (sort_key){{position, SYMBOL, 0, place}};
  if (is_constant(right_of(atom)))
    return (sort_key){{position, DIMENSION_WITH_CONSTANT, 0, -place}};
  return (sort_key){{position, DIMENSION_WITH_INPUT, mica_affine_value(right_of(atom)), place}};
}

static int compare_by_input(const void *a, const void *b) {
  const sort_key left = key_of(a), right = key_of(b);
  int order = 0;
  for (size_t i = 0; i < MICA_COUNT(left.fields) && !order; i++)
    order = compare_numbers(left.fields[i], right.fields[i]);
  return order;
}

static expression simplify_in(mica_arena *scratch, expression e) {
  flattener state = {scratch, mica_map_create(scratch), false};
  const linear_form form = flatten(&state, e);
  if (state.has_failed)
    return e;
  const expression plain = write_out(&state, form);
  if (plain == e || form.count < 2 || mica_affine_is_pure(e))
    return plain;
  qsort(form.terms, form.count, sizeof *form.terms, compare_by_input);
  return write_out(&state, form);
}

// A long sum may nest too deeply once it is written out from left to right. That is no fault of the caller's.
static expression simplify(expression e, const void *unused) {
  (void)unused;
  if (!e->child_count)
    return e;
  mica_arena *scratch = mica_context_scratch(attr_context(e));
  const mica_mark mark = arena_mark(scratch);
  mica_capture *quiet = mica_capture_begin(attr_context(e));
  const expression cancelled = mica_affine_is_pure(e) ? e : affine_cancel_symbols(e);
  const expression simpler = cancelled ? simplify_in(scratch, cancelled) : NULL;
  mica_capture_end(quiet, false);
  arena_rewind(scratch, mark);
  return simpler ? simpler : e;
}

const mica_attr *mica_affine_simplify(const mica_attr *affine) {
  if (attr_is(affine, MICA_ATTR_AFFINE_EXPR))
    return simplify(affine, NULL);
  return affine_need_space(affine) ? affine_transform(affine, *space_of(affine), simplify, NULL) : NULL;
}
