// Bufferizes a module, one body at a time. Callees go before their callers, so that a call knows what it does.
// Functions that call each other start from the assumption that they do nothing, which is corrected until it bears
// itself out.
#include "transforms/bufferize/summary.h"

#include <mica/analysis.h>
#include <mica/rewrite.h>

// After this many corrections the worst is assumed.
enum { MOST_ROUNDS = 6 };

// Signatures

static bool mentions_tensor(const mica_type *type) {
  if (mica_type_kind_of(type) != MICA_TYPE_FUNCTION)
    return is_tensor_type(type);
  for (size_t i = 0; i < mica_type_input_count(type); i++)
    if (mentions_tensor(mica_type_inputs(type)[i]))
      return true;
  for (size_t i = 0; i < mica_type_result_count(type); i++)
    if (mentions_tensor(mica_type_results(type)[i]))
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
  if (!mentions_tensor(type) || mica_attr_contains(mica_type_as_attr(type), MICA_CONTENT_TYPE_VARIABLE) ||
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
  const mica_type *converted = !is_tensor_type(type) && mentions_tensor(type) ? boundary_type(self, type, NULL) : NULL;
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

// Lists the values in `root` whose types mention a tensor, and says whether any of those or of its functions' does.
static bool find_values(const mica_op *root, mica_list *values) {
  bool has_signature = false;
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true)) {
    has_signature |= mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && mentions_tensor(mica_op_function_type(op));
    for (size_t i = 0; op != root && i < mica_op_result_count(op); i++)
      if (mentions_tensor(mica_value_type(mica_op_result(op, i))))
        mica_list_push(values, mica_op_result(op, i));
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      MICA_EACH_BLOCK (block, mica_op_region(op, i))
        for (size_t j = 0; j < mica_block_argument_count(block); j++)
          if (mentions_tensor(mica_value_type(mica_block_argument(block, j))))
            mica_list_push(values, mica_block_argument(block, j));
  }
  return has_signature || mica_list_count(values);
}

static bool convert_boundaries(const bufferizer *self, mica_arena *arena, mica_op *root, const mica_list *values) {
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && !convert_signature(self, arena, op))
      return false;
  EACH_IN (mica_value, value, values)
    convert_function_value(self, value);
  return true;
}

// Bodies

static body *analyze(const bufferizer *self, mica_op *root) {
  body *analyzed = body_survey(self, root);
  if (!body_describe(analyzed))
    return NULL;
  body_find_places(analyzed);
  body_find_spans(analyzed);
  body_choose_copies(analyzed);
  return analyzed;
}

static void infer_results(const body *analyzed) {
  const mica_type *type = mica_op_function_type(analyzed->root);
  const size_t count = mica_type_result_count(type);
  const mica_type **results = MICA_NEW(analyzed->arena, const mica_type *, count);
  for (size_t i = 0; i < count; i++)
    results[i] = analyzed->results[i] ? analyzed->results[i]->buffer_type : mica_type_results(type)[i];
  set_function_type(analyzed->root, mica_type_function(analyzed->shared->context, mica_type_inputs(type),
                                                       mica_type_input_count(type), results, count));
}

static bool finish(body *analyzed) {
  if (!analyzed || !body_infer_layouts(analyzed))
    return false;
  body_find_places(analyzed);
  if (analyzed->summary) {
    summary_find_forwarded(mica_map_get(analyzed->shared->summaries, analyzed->root), analyzed);
    infer_results(analyzed);
  }
  return body_rewrite(analyzed);
}

static bool has_body(const mica_op *op) {
  return mica_op_region_count(op) && mica_op_entry(op, 0);
}

// Analyzes each function once, and says through `has_changed` whether a summary had to be corrected.
static bool analyze_all(const bufferizer *self, mica_op *const *functions, size_t count, body **bodies,
                        bool *has_changed) {
  for (size_t i = 0; i < count; i++) {
    summary *known = mica_map_get(self->summaries, functions[i]);
    if (!(bodies[i] = analyze(self, functions[i])))
      return false;
    if (known && has_changed)
      *has_changed |= summary_update(known, bodies[i]);
  }
  return true;
}

static void assume(const bufferizer *self, mica_op *const *functions, size_t count, bool is_best) {
  for (size_t i = 0; i < count; i++) {
    summary *known = mica_map_get(self->summaries, functions[i]);
    if (!known)
      continue;
    known->has_fixed_results = true;
    if (is_best)
      summary_assume_best(known);
    else
      summary_assume_worst(known, NULL);
  }
}

static bool bufferize_component(const bufferizer *self, mica_op *const *functions, size_t count, bool is_recursive) {
  body **bodies = MICA_SCRATCH(self->context, body *, count);
  bool has_changed = true;
  if (is_recursive)
    assume(self, functions, count, true);
  for (size_t round = 0; has_changed; round++) {
    has_changed = false;
    if (round == MOST_ROUNDS)
      assume(self, functions, count, false);
    if (!analyze_all(self, functions, count, bodies, round == MOST_ROUNDS ? NULL : &has_changed))
      return false;
    has_changed &= is_recursive;
  }
  for (size_t i = 0; i < count; i++)
    if (!finish(bodies[i]))
      return false;
  return true;
}

static bool bufferize_bodies(const bufferizer *self, mica_arena *arena, mica_op *root) {
  const mica_call_graph *graph = mica_call_graph_create(arena, root);
  mica_arena *scratch = mica_context_scratch(self->context);
  mica_list *others = mica_list_create(arena);
  mica_list_push(others, root);
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_has_trait(op, MICA_TRAIT_ISOLATED) && !mica_op_has_trait(op, MICA_TRAIT_FUNCTION))
      mica_list_push(others, op);
  size_t count;
  mica_op *const *functions;
  for (size_t i = 0; (functions = mica_call_graph_component(graph, i, &count)); i++) {
    const mica_mark mark = mica_arena_mark(scratch);
    if (has_body(*functions) &&
        !bufferize_component(self, functions, count, mica_call_graph_is_recursive(graph, *functions)))
      return false;
    mica_arena_rewind(scratch, mark);
  }
  // Inner ones go first, since the op itself may be replaced.
  for (mica_op *op; (op = mica_list_pop(others));)
    if (!finish(analyze(self, op)))
      return false;
  return true;
}

static bool run(bufferizer *self, mica_arena *arena, mica_op *root, const mica_list *values) {
  const mica_type *index = mica_type_index(self->context);
  mica_block *holder = mica_block_create(self->context, &index, NULL, 1);
  self->interface = mica_interface_get(self->context, "mica.bufferization");
  self->symbols = mica_symbols_create(arena);
  self->summaries = mica_map_create(arena);
  self->probe = mica_block_argument(holder, 0);
  const bool is_done = (!self->options.converts_functions || convert_boundaries(self, arena, root, values)) &&
                       bufferize_bodies(self, arena, root);
  mica_block_erase(holder);
  return is_done;
}

bool mica_op_bufferize(mica_op *root, const mica_bufferize_options *options) {
  bufferizer self = {.context = mica_op_context(root)};
  if (!self.context)
    return false;
  mica_table_read(&self.options, sizeof self.options, options);
  if (!self.options.copy || !self.options.convert)
    return MICA_OP_ERROR(root, "cannot be bufferized unless the options say how to copy and to convert");
  mica_arena *arena = mica_arena_create(self.context), *scratch = mica_context_scratch(self.context);
  const mica_mark mark = mica_arena_mark(scratch);
  mica_list *values = mica_list_create(arena);
  bool is_done = true;
  if (find_values(root, values) && mica_rewrite_begin(root, "bufferize")) {
    mica_checkpoint_open(self.context);
    is_done = run(&self, arena, root, values);
    (is_done ? mica_checkpoint_commit : mica_checkpoint_rollback)(self.context);
    mica_rewrite_end(self.context);
  }
  mica_arena_rewind(scratch, mark);
  mica_arena_destroy(arena);
  return is_done;
}
