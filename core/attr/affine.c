// Affine maps and sets, and reading expressions. affine_simplify.c makes the binary ones.
#include "attr/store.h"

#include <mica/affine.h>

#include <string.h>

const mica_attr *mica_affine_leaf(mica_context *context, mica_affine_kind kind, int64_t value) {
  if (kind != MICA_AFFINE_CONSTANT && ((kind != MICA_AFFINE_DIMENSION && kind != MICA_AFFINE_SYMBOL) || value < 0))
    return REFUSE(context, "an affine leaf is a constant, or a dimension or symbol at a position from zero");
  const affine_node node = {kind, value};
  return attr_make(context, MICA_ATTR_AFFINE_EXPR, NULL, 0, &node, sizeof node);
}

static const affine_node *node_of(const mica_attr *expression) {
  return attr_bytes(expression);
}

mica_affine_kind mica_affine_kind_of(const mica_attr *expression) {
  return attr_is(expression, MICA_ATTR_AFFINE_EXPR) ? (mica_affine_kind)node_of(expression)->kind : MICA_AFFINE_NULL;
}

int64_t mica_affine_value(const mica_attr *expression) {
  return attr_is(expression, MICA_ATTR_AFFINE_EXPR) ? node_of(expression)->value : 0;
}

bool mica_affine_is_symbolic(const mica_attr *expression) {
  return attr_is(expression, MICA_ATTR_AFFINE_EXPR) && !(expression->contents & CONTENT_DIMENSION);
}

static bool check_positions(const mica_attr *expression, const affine_space *space) {
  const affine_node *node = node_of(expression);
  if (expression->child_count)
    return check_positions(expression->children[0], space) && check_positions(expression->children[1], space);
  const bool is_dimension = node->kind == MICA_AFFINE_DIMENSION;
  const uint64_t count = is_dimension ? space->dimensions : space->symbols;
  return node->kind == MICA_AFFINE_CONSTANT || (uint64_t)node->value < count ||
         MICA_ERROR_AT(attr_context(expression), MICA_LOC_UNKNOWN, "an expression uses {} {}, but there are only {}",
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
  const affine_space space = {dimensions, symbols};
  if (!check_expressions(results, count, &space))
    return NULL;
  return attr_make(context, MICA_ATTR_AFFINE_MAP, results, count, &space, sizeof space);
}

const mica_attr *mica_attr_affine_set(mica_context *context, size_t dimensions, size_t symbols,
                                      const mica_attr *const *constraints, const bool *is_equality, size_t count) {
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

static const affine_space *space_of(const mica_attr *attr) {
  return attr_is(attr, MICA_ATTR_AFFINE_MAP) || attr_is(attr, MICA_ATTR_AFFINE_SET) ? attr_bytes(attr) : NULL;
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
