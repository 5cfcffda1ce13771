// The types with which tensors pass between functions. They are all converted before any body is, but for the layouts
// of results that are left to be inferred.
#include "transforms/bufferize/summary.h"

#include "ir/walk.h"

static bool type_mentions_tensor(const mica_type *type) {
  if (mica_type_kind_of(type) != MICA_TYPE_FUNCTION)
    return is_tensor_type(type);
  for (size_t i = 0; i < mica_type_input_count(type); i++)
    if (type_mentions_tensor(mica_type_inputs(type)[i]))
      return true;
  for (size_t i = 0; i < mica_type_result_count(type); i++)
    if (type_mentions_tensor(mica_type_results(type)[i]))
      return true;
  return false;
}

// The type with which a value passes between functions. `function`, which may be NULL, has this type and may state
// layouts. NULL after a diagnostic.
static const mica_type *boundary_type(const bufferizer *self, const mica_type *type, const mica_op *function) {
  if (mica_type_kind_of(type) != MICA_TYPE_FUNCTION)
    return is_tensor_type(type) ? buffer_type_by_rule(type, self->options.function_layout) : type;
  const size_t inputs = mica_type_input_count(type), results = mica_type_result_count(type);
  const mica_type **types = MICA_SCRATCH(self->context, const mica_type *, inputs + results);
  for (size_t i = 0; i < inputs + results; i++) {
    const mica_type *old = i < inputs ? mica_type_inputs(type)[i] : mica_type_results(type)[i - inputs];
    const mica_attr *layout = function_argument_hint(function, i, "bufferization.buffer_layout");
    types[i] = layout && is_tensor_type(old)
                   ? mica_type_memref(mica_type_element(old), mica_type_shape(old), mica_type_rank(old), layout, NULL)
                   : boundary_type(self, old, NULL);
  }
  return mica_type_function(self->context, types, inputs, types + inputs, results);
}

static void set_function_type(mica_op *function, const mica_type *type) {
  mica_op_set_attr(function, "function_type", mica_type_as_attr(type));
}

static bool convert_signature(const bufferizer *self, mica_arena *arena, mica_op *function) {
  const mica_type *type = mica_op_function_type(function);
  if (!type_mentions_tensor(type) || mica_attr_contains(mica_type_as_attr(type), MICA_CONTENT_TYPE_VARIABLE) ||
      (self->options.excludes && self->options.excludes(function, self->options.user_data)))
    return true;
  const mica_type *converted = boundary_type(self, type, function);
  if (!converted)
    return MICA_OP_ERROR(function, "has a tensor in its type that no buffer can hold");
  summary *known = MICA_NEW(arena, summary, 1);
  *known = (summary){type, .has_fixed_results = self->options.function_layout != MICA_LAYOUT_INFER};
  known->passages = MICA_NEW(arena, passage, summary_passage_count(known));
  summary_assume_worst(known, function);
  mica_map_set(self->summaries, function, known);
  set_function_type(function, converted);
  return true;
}

// A function that is passed as a value must have the type that any other would.
static void convert_function_value(const bufferizer *self, mica_value *value) {
  const mica_type *type = mica_value_type(value);
  const mica_type *converted =
      !is_tensor_type(type) && type_mentions_tensor(type) ? boundary_type(self, type, NULL) : NULL;
  if (!converted)
    return;
  mica_value_set_type(value, converted);
  const mica_attr *name = mica_value_constant(value);
  const mica_op *function = mica_attr_kind_of(name) == MICA_ATTR_SYMBOL_REF
                                ? mica_symbols_resolve(self->symbols, mica_value_op(value), name)
                                : NULL;
  summary *known = function ? mica_map_get(self->summaries, function) : NULL;
  if (known)
    known->has_fixed_results = true;
}

void body_infer_results(const body *analyzed) {
  const mica_type *type = mica_op_function_type(analyzed->root);
  const size_t count = mica_type_result_count(type);
  const mica_type **results = MICA_NEW(analyzed->arena, const mica_type *, count);
  for (size_t i = 0; i < count; i++)
    results[i] = analyzed->results[i] ? analyzed->results[i]->buffer_type : mica_type_results(type)[i];
  set_function_type(analyzed->root, mica_type_function(analyzed->shared->context, mica_type_inputs(type),
                                                       mica_type_input_count(type), results, count));
}

// The census

static bool note_value(census *found, mica_value *value) {
  if (mica_type_kind_of(value->type) != MICA_TYPE_FUNCTION)
    return is_tensor_type(value->type);
  if (!type_mentions_tensor(value->type))
    return false;
  mica_list_push(found->function_values, value);
  return true;
}

static void note_holder(census *found, mica_op *op, const mica_op *root) {
  const bool is_function = op_has(op, MICA_TRAIT_FUNCTION);
  found->has_tensors |= is_function && type_mentions_tensor(mica_op_function_type(op));
  if (op != root && is_function)
    mica_list_push(found->functions, op);
  else if (op == root || op_has(op, MICA_TRAIT_ISOLATED))
    mica_list_push(found->other_bodies, op);
  for (const mica_block *block = op_first_block(op); block; block = block_following(block))
    for (size_t i = 0; i < block->argument_count; i++)
      found->has_tensors |= note_value(found, &block->arguments[i]->value);
}

census census_take(mica_arena *arena, mica_op *root) {
  census found = {mica_list_create(arena), mica_list_create(arena), mica_list_create(arena), false};
  for (mica_op *op = root; op; op = walk_next(op, root, true)) {
    for (size_t i = 0; op != root && i < op_result_count(op); i++)
      found.has_tensors |= note_value(&found, op_result(op, i));
    if (op->has_tail || op_has(op, MICA_TRAIT_FUNCTION))
      note_holder(&found, op, root);
  }
  return found;
}

bool convert_boundaries(const bufferizer *self, mica_arena *arena, const census *found) {
  EACH_IN (mica_op, function, found->functions)
    if (!convert_signature(self, arena, function))
      return false;
  EACH_IN (mica_value, value, found->function_values)
    convert_function_value(self, value);
  return true;
}
