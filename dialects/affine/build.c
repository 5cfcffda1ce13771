// Builds the ops that compute a map, composed and folded, for the patterns and passes of any dialect.
#include "ops.h"

static const mica_index failure = {NULL, MICA_DYNAMIC};

// Puts the constant entries into the map, whose other inputs are the values. The map is NULL if an entry has failed.
static applied_map apply_to_indices(const mica_attr *map, const mica_index *inputs) {
  mica_context *context = mica_attr_context(map);
  const size_t count = affine_input_count(map);
  const mica_attr **constants = MICA_SCRATCH(context, const mica_attr *, count + 1);
  bool *is_value = MICA_SCRATCH(context, bool, count + 1);
  applied_map applied = {.inputs = MICA_SCRATCH(context, mica_value *, count + 1)};
  for (size_t i = 0; i < count; i++) {
    if ((is_value[i] = inputs[i].value != NULL))
      applied.inputs[applied.count++] = inputs[i].value;
    else if (inputs[i].constant == MICA_DYNAMIC)
      return applied;
    else
      constants[i] = mica_attr_int(mica_type_index(context), inputs[i].constant);
  }
  applied.map = mica_affine_keep_inputs(mica_affine_fold(map, constants), is_value);
  return applied;
}

static mica_index build_simplest(mica_builder *builder, const char *name, const applied_map *applied) {
  const mica_attr *only = mica_attr_child_count(applied->map) == 1 ? mica_attr_child(applied->map, 0) : NULL;
  if (mica_affine_kind_of(only) == MICA_AFFINE_CONSTANT && mica_affine_value(only) != MICA_DYNAMIC)
    return (mica_index){.constant = mica_affine_value(only)};
  mica_value *value = affine_input_of(applied, only);
  if (!value)
    value = MICA_BUILD_VALUE(builder, only ? "affine.apply" : name, MICA_NAMED_ATTRS({"map", applied->map}),
                             MICA_FIELDS({"inputs", applied->inputs, applied->count}));
  return (mica_index){value, MICA_DYNAMIC};
}

static mica_index build(mica_builder *builder, const mica_attr *map, const mica_index *inputs, affine_choice choice,
                        const char *call) {
  mica_context *context = mica_builder_context(builder);
  if (!context || !map)
    return failure;
  const size_t results = mica_attr_kind_of(map) == MICA_ATTR_AFFINE_MAP ? mica_attr_child_count(map) : 0;
  if (!results || (choice == TAKES_ALL && results > 1)) {
    MICA_ERROR_AT(context, mica_builder_loc(builder), "{} needs a map with {}, not {}", call,
                  choice == TAKES_ALL ? "one result" : "results", map);
    return failure;
  }
  if (!inputs && affine_input_count(map)) {
    MICA_ERROR_AT(context, mica_builder_loc(builder), "{} was given a null 'inputs'", call);
    return failure;
  }
  applied_map applied = apply_to_indices(map, inputs);
  if (!applied.map)
    return failure;
  applied = affine_simplify_applied(applied, choice);
  return build_simplest(builder, choice == TAKES_LEAST ? "affine.min" : "affine.max", &applied);
}

mica_index mica_affine_build_apply(mica_builder *builder, const mica_attr *map, const mica_index *inputs) {
  return build(builder, map, inputs, TAKES_ALL, __func__);
}

mica_index mica_affine_build_min(mica_builder *builder, const mica_attr *map, const mica_index *inputs) {
  return build(builder, map, inputs, TAKES_LEAST, __func__);
}

mica_index mica_affine_build_max(mica_builder *builder, const mica_attr *map, const mica_index *inputs) {
  return build(builder, map, inputs, TAKES_GREATEST, __func__);
}
