// Maps that only choose among their dimensions: identities, permutations and projections.
#include "affine/expression.h"

// With no `positions`, the results are the last dimensions in order.
static const mica_attr *choose(mica_context *context, size_t dimensions, const int64_t *positions, size_t count) {
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  expression *results = MICA_NEW(scratch, expression, count);
  for (size_t i = 0; i < count; i++)
    results[i] =
        mica_affine_leaf(context, MICA_AFFINE_DIMENSION, positions ? positions[i] : (int64_t)(dimensions - count + i));
  const mica_attr *map = mica_attr_affine_map(context, dimensions, 0, results, count);
  arena_rewind(scratch, mark);
  return map;
}

const mica_attr *mica_affine_identity(mica_context *context, size_t dimensions) {
  return choose(context, dimensions, NULL, dimensions);
}

const mica_attr *mica_affine_minor_identity(mica_context *context, size_t dimensions, size_t count) {
  if (count > dimensions)
    return REFUSE(context, "a minor identity cannot give {} of {} dimensions", count, dimensions);
  return choose(context, dimensions, NULL, count);
}

const mica_attr *mica_affine_projection(mica_context *context, size_t dimensions, const int64_t *positions,
                                        size_t count) {
  if (count && !positions)
    return REFUSE(context, "mica_affine_projection was given a null array");
  return choose(context, dimensions, positions, count);
}

static bool has_few_enough_results(const mica_attr *map) {
  return attr_is(map, MICA_ATTR_AFFINE_MAP) && map->child_count <= space_of(map)->dimensions;
}

bool mica_affine_is_minor_identity(const mica_attr *map) {
  if (!has_few_enough_results(map))
    return false;
  const size_t first = space_of(map)->dimensions - map->child_count;
  for (size_t i = 0; i < map->child_count; i++)
    if (!is(map->children[i], MICA_AFFINE_DIMENSION) || (size_t)mica_affine_value(map->children[i]) != first + i)
      return false;
  return true;
}

bool mica_affine_is_identity(const mica_attr *map) {
  return mica_affine_is_minor_identity(map) && map->child_count == space_of(map)->dimensions;
}

bool mica_affine_is_projected_permutation(const mica_attr *map, bool allows_zeros) {
  if (!has_few_enough_results(map) || space_of(map)->symbols)
    return false;
  mica_arena *scratch = mica_context_scratch(attr_context(map));
  const mica_mark mark = arena_mark(scratch);
  bool *is_seen = MICA_NEW(scratch, bool, space_of(map)->dimensions), holds = true;
  for (size_t i = 0; holds && i < map->child_count; i++) {
    const expression result = map->children[i];
    if (is(result, MICA_AFFINE_DIMENSION) && !is_seen[mica_affine_value(result)])
      is_seen[mica_affine_value(result)] = true;
    else
      holds = allows_zeros && equals(result, 0);
  }
  arena_rewind(scratch, mark);
  return holds;
}

bool mica_affine_is_permutation(const mica_attr *map) {
  return mica_affine_is_projected_permutation(map, false) && map->child_count == space_of(map)->dimensions;
}

const mica_attr *mica_affine_invert(const mica_attr *map, bool fills_zeros) {
  if (!attrs_are_kind(&map, 1, MICA_ATTR_AFFINE_MAP, "what is inverted", "an affine map"))
    return NULL;
  mica_context *context = attr_context(map);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const size_t count = space_of(map)->dimensions;
  expression *results = MICA_NEW(scratch, expression, count);
  for (size_t i = 0; i < count && fills_zeros; i++)
    results[i] = constant_like(map, 0);
  for (size_t i = map->child_count; i--;)
    if (is(map->children[i], MICA_AFFINE_DIMENSION))
      results[mica_affine_value(map->children[i])] = mica_affine_leaf(context, MICA_AFFINE_DIMENSION, (int64_t)i);
  const mica_attr *inverse = mica_attr_affine_map(context, map->child_count, 0, results, count);
  arena_rewind(scratch, mark);
  return inverse;
}
