// Affine maps and sets, and reading expressions. binary.c makes the binary ones.
#include "affine/expression.h"
#include "context/missing.h"

#include <string.h>

const mica_attr *mica_affine_leaf(mica_context *context, mica_affine_kind kind, int64_t value) {
  if (kind != MICA_AFFINE_CONSTANT && ((kind != MICA_AFFINE_DIMENSION && kind != MICA_AFFINE_SYMBOL) || value < 0))
    return REFUSE(context, "an affine leaf is a constant, or a dimension or symbol at a position from zero");
  const affine_node node = {kind, value};
  return attr_make(context, MICA_ATTR_AFFINE_EXPR, NULL, 0, &node, sizeof node);
}

static const affine_node *node_of(expression e) {
  return attr_bytes(e);
}

mica_affine_kind mica_affine_kind_of(expression e) {
  return attr_is(e, MICA_ATTR_AFFINE_EXPR) ? (mica_affine_kind)node_of(e)->kind : MICA_AFFINE_NULL;
}

int64_t mica_affine_value(expression e) {
  return attr_is(e, MICA_ATTR_AFFINE_EXPR) ? node_of(e)->value : 0;
}

bool mica_affine_is_symbolic(expression e) {
  return attr_is(e, MICA_ATTR_AFFINE_EXPR) && !(e->contents & CONTENT_DIMENSION);
}

static bool check_positions(expression e, const affine_space *space) {
  const affine_node *node = node_of(e);
  if (e->child_count)
    return check_positions(e->children[0], space) && check_positions(e->children[1], space);
  const bool is_dimension = node->kind == MICA_AFFINE_DIMENSION;
  const uint64_t count = is_dimension ? space->dimensions : space->symbols;
  return node->kind == MICA_AFFINE_CONSTANT || (uint64_t)node->value < count ||
         MICA_ERROR_AT(attr_context(e), MICA_LOC_UNKNOWN, "an expression uses {} {}, but there are only {}",
                       is_dimension ? "dimension" : "symbol", node->value, count);
}

static bool check_expressions(const mica_attr *const *expressions, size_t count, const affine_space *space) {
  bool valid = attrs_are_kind(expressions, count, MICA_ATTR_AFFINE_EXPR, "this part", "an affine expression");
  for (size_t i = 0; valid && i < count; i++)
    valid = check_positions(expressions[i], space);
  return valid;
}

const mica_attr *mica_attr_affine_map(mica_context *context, size_t dimensions, size_t symbols,
                                      const mica_attr *const *results, size_t count) {
  if (!GIVEN_ARRAY(context, results, count))
    return NULL;
  const affine_space space = {dimensions, symbols};
  if (!check_expressions(results, count, &space))
    return NULL;
  return attr_make(context, MICA_ATTR_AFFINE_MAP, results, count, &space, sizeof space);
}

const mica_attr *mica_attr_affine_set(mica_context *context, size_t dimensions, size_t symbols,
                                      const mica_attr *const *constraints, const bool *is_equality, size_t count) {
  if (!GIVEN_ARRAY(context, constraints, count) || !GIVEN_ARRAY(context, is_equality, count))
    return NULL;
  if (!count) {
    const mica_attr *zero = mica_affine_leaf(context, MICA_AFFINE_CONSTANT, 0);
    return mica_attr_affine_set(context, dimensions, symbols, &zero, &(bool){true}, 1);
  }
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  affine_space *space = arena_take(scratch, sizeof *space + count);
  *space = (affine_space){dimensions, symbols};
  memcpy(space + 1, is_equality, count);
  const mica_attr *set =
      check_expressions(constraints, count, space)
          ? attr_make(context, MICA_ATTR_AFFINE_SET, constraints, count, space, sizeof *space + count)
          : NULL;
  arena_rewind(scratch, mark);
  return set;
}

size_t mica_affine_dimension_count(const mica_attr *map_or_set) {
  return space_of(map_or_set) ? space_of(map_or_set)->dimensions : 0;
}

size_t mica_affine_symbol_count(const mica_attr *map_or_set) {
  return space_of(map_or_set) ? space_of(map_or_set)->symbols : 0;
}

bool mica_affine_is_equality(const mica_attr *set, size_t index) {
  return attr_is(set, MICA_ATTR_AFFINE_SET) && index < set->child_count && ((const bool *)(space_of(set) + 1))[index];
}

bool mica_affine_is_pure(const mica_attr *affine) {
  const mica_affine_kind kind = mica_affine_kind_of(affine);
  if (!kind && !space_of(affine))
    return false;
  if (kind > MICA_AFFINE_ADD && !is_constant(right_of(affine)) &&
      !(kind == MICA_AFFINE_MUL && is_constant(left_of(affine))))
    return false;
  for (size_t i = 0; i < affine->child_count; i++)
    if (!mica_affine_is_pure(affine->children[i]))
      return false;
  return true;
}

bool mica_affine_uses(const mica_attr *affine, mica_affine_kind kind, size_t position) {
  if (is_input(affine))
    return is(affine, kind) && (size_t)mica_affine_value(affine) == position;
  for (size_t i = 0; i < mica_attr_child_count(affine); i++)
    if (mica_affine_uses(affine->children[i], kind, position))
      return true;
  return false;
}

const affine_space *affine_need_space(const mica_attr *attr) {
  if (attr && !space_of(attr))
    return REFUSE(attr_context(attr), "{} is neither an affine map nor an affine set", attr);
  return space_of(attr);
}

const affine_space *affine_need_inputs(const mica_attr *attr, const void *inputs, const char *call) {
  const affine_space *space = affine_need_space(attr);
  if (space && !inputs && space->dimensions + space->symbols)
    return REFUSE(attr_context(attr), "{} was given a null array for the inputs of {}", call, attr);
  return space;
}

const mica_attr *affine_transform(const mica_attr *map_or_set, affine_space space, affine_transform_fn transform,
                                  const void *data) {
  mica_context *context = attr_context(map_or_set);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const size_t count = map_or_set->child_count;
  expression *parts = MICA_NEW(scratch, expression, count);
  for (size_t i = 0; i < count; i++)
    parts[i] = transform(map_or_set->children[i], data);
  const mica_attr *result = map_or_set->kind == MICA_ATTR_AFFINE_MAP
                                ? mica_attr_affine_map(context, space.dimensions, space.symbols, parts, count)
                                : mica_attr_affine_set(context, space.dimensions, space.symbols, parts,
                                                       (const bool *)(space_of(map_or_set) + 1), count);
  arena_rewind(scratch, mark);
  return result;
}
