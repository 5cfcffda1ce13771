// Replacing the inputs of affine expressions, and what comes down to that: composing, folding and renumbering.
#include "affine/expression.h"
#include "context/missing.h"

typedef struct replacements {
  const expression *dimensions, *symbols;
  size_t dimension_count, symbol_count;
} replacements;

static const mica_attr *replace_leaf(const mica_attr *e, void *user_data) {
  const replacements *given = user_data;
  if (!is_input(e))
    return NULL;
  const size_t position = (size_t)mica_affine_value(e);
  if (is(e, MICA_AFFINE_DIMENSION))
    return position < given->dimension_count ? given->dimensions[position] : NULL;
  return position < given->symbol_count ? given->symbols[position] : NULL;
}

static expression substitute(expression e, const void *given) {
  return mica_attr_substitute(e, replace_leaf, (void *)given);
}

const mica_attr *mica_affine_substitute(const mica_attr *e, const mica_attr *const *dimensions, size_t dimension_count,
                                        const mica_attr *const *symbols, size_t symbol_count) {
  if (!attrs_are_kind(&e, 1, MICA_ATTR_AFFINE_EXPR, "what is substituted in", "an affine expression"))
    return NULL;
  if ((dimension_count && !dimensions) || (symbol_count && !symbols))
    return REFUSE(attr_context(e), "mica_affine_substitute was given a null array");
  return substitute(e, &(replacements){dimensions, symbols, dimension_count, symbol_count});
}

const mica_attr *mica_affine_replace_inputs(const mica_attr *map_or_set, const mica_attr *const *inputs,
                                            size_t dimensions, size_t symbols) {
  const affine_space *old = affine_need_inputs(map_or_set, inputs, __func__);
  if (!old)
    return NULL;
  const replacements given = {inputs, old->symbols ? inputs + old->dimensions : NULL, old->dimensions, old->symbols};
  return affine_transform(map_or_set, (affine_space){dimensions, symbols}, substitute, &given);
}

static const mica_attr *shift_symbol(const mica_attr *e, void *distance) {
  return is(e, MICA_AFFINE_SYMBOL)
             ? mica_affine_leaf(attr_context(e), MICA_AFFINE_SYMBOL, mica_affine_value(e) + *(const int64_t *)distance)
             : NULL;
}

// Writes the results of a map, with its symbols numbered from `first`. False if one cannot be made.
static bool shift_symbols(const mica_attr *map, uint64_t first, expression *results) {
  for (size_t i = 0; i < map->child_count; i++)
    results[i] = mica_attr_substitute(map->children[i], shift_symbol, &(int64_t){(int64_t)first});
  return attrs_are_present(results, map->child_count);
}

const mica_attr *mica_affine_compose(const mica_attr *outer, const mica_attr *inner) {
  const affine_space *space = affine_need_space(outer);
  if (!space || !attrs_are_kind(&inner, 1, MICA_ATTR_AFFINE_MAP, "what is applied first", "an affine map"))
    return NULL;
  if (space->dimensions != inner->child_count)
    return REFUSE(attr_context(outer), "{} has {} dimensions, so it cannot take the {} results of {}", outer,
                  space->dimensions, inner->child_count, inner);
  mica_arena *scratch = mica_context_scratch(attr_context(outer));
  const mica_mark mark = arena_mark(scratch);
  expression *inputs = MICA_NEW(scratch, expression, space->dimensions + space->symbols);
  const mica_attr *composed = shift_symbols(inner, space->symbols, inputs)
                                  ? mica_affine_replace_inputs(outer, inputs, space_of(inner)->dimensions,
                                                               space->symbols + space_of(inner)->symbols)
                                  : NULL;
  arena_rewind(scratch, mark);
  return composed;
}

const mica_attr *mica_affine_fold(const mica_attr *map_or_set, const mica_attr *const *constants) {
  const affine_space *space = affine_need_inputs(map_or_set, constants, __func__);
  if (!space)
    return NULL;
  mica_arena *scratch = mica_context_scratch(attr_context(map_or_set));
  const mica_mark mark = arena_mark(scratch);
  expression *inputs = MICA_NEW(scratch, expression, space->dimensions + space->symbols);
  int64_t value;
  for (size_t i = 0; i < space->dimensions + space->symbols; i++)
    if (mica_attr_get_int(constants[i], &value))
      inputs[i] = constant_like(map_or_set, value);
  const mica_attr *folded = mica_affine_replace_inputs(map_or_set, inputs, space->dimensions, space->symbols);
  arena_rewind(scratch, mark);
  return folded;
}

static void mark_used(const mica_attr *part, const affine_space *space, bool *is_used) {
  if (is_input(part))
    is_used[input_index(part, space)] = true;
  for (size_t i = 0; i < part->child_count; i++)
    mark_used(part->children[i], space, is_used);
}

void mica_affine_mark_used(const mica_attr *map_or_set, bool *is_used) {
  if (affine_need_inputs(map_or_set, is_used, __func__))
    mark_used(map_or_set, space_of(map_or_set), is_used);
}

const mica_attr *mica_affine_keep_inputs(const mica_attr *map_or_set, const bool *is_kept) {
  const affine_space *space = affine_need_inputs(map_or_set, is_kept, __func__);
  if (!space)
    return NULL;
  mica_context *context = attr_context(map_or_set);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  expression *inputs = MICA_NEW(scratch, expression, space->dimensions + space->symbols);
  int64_t dimensions = 0, symbols = 0;
  for (size_t i = 0; i < space->dimensions + space->symbols; i++)
    inputs[i] = !is_kept[i]             ? constant_like(map_or_set, 0)
                : i < space->dimensions ? mica_affine_leaf(context, MICA_AFFINE_DIMENSION, dimensions++)
                                        : mica_affine_leaf(context, MICA_AFFINE_SYMBOL, symbols++);
  const mica_attr *kept = mica_affine_replace_inputs(map_or_set, inputs, (size_t)dimensions, (size_t)symbols);
  arena_rewind(scratch, mark);
  return kept;
}
