// Instantiation. Starting from the calls in ordinary code, it copies a generic function once for each list of type
// arguments, verifies the copy, and goes on with the calls in that. Each instance remembers the call that first needed
// it, which gives an error its chain of notes.
//
// Generic code cannot branch on a type, so a function that keeps reaching itself with larger arguments always will.
// Calls are taken depth first, which finds that after a few instances however the recursion fans out.
#include "parts.h"

enum { MOST_GROWTH = 8 };

typedef struct instance {
  const mica_op *generic;
  const mica_attr *arguments;
  size_t size; // Of the arguments, in types and attributes.
  mica_op *function;
  mica_loc call;
  const struct instance *caller; // NULL if the call is in ordinary code.
} instance;

// The instances of one generic function.
typedef struct family {
  mica_map *by_arguments;
  size_t largest;
} family;

typedef struct pending_call {
  mica_op *op;
  const instance *caller;
} pending_call;

typedef struct instantiator {
  mica_context *context;
  mica_arena *arena;
  mica_symbols *symbols;
  mica_list *generics, *pending;
  mica_map *families, *sizes;
} instantiator;

static mica_str spell(const instance *made) {
  return generic_spell(mica_attr_string_value(mica_symbol_name(made->generic)), made->arguments);
}

// Ends a capture, with a note on each of its diagnostics for each call that led to an instance.
static void report_with_chain(mica_capture *capture, const instance *innermost) {
  for (const instance *made = innermost; made && mica_capture_first(capture); made = made->caller)
    mica_capture_add_note(capture, made->call, MICA_MESSAGE("in @{}, which is called here", spell(made)));
  mica_capture_end(capture, true);
}

static size_t measure(const instantiator *state, const mica_attr *attr) {
  size_t size = attr ? (uintptr_t)mica_map_get(state->sizes, attr) : 1;
  if (size)
    return size;
  for (size_t i = 0; i < mica_attr_child_count(attr); i++)
    size += measure(state, mica_attr_child(attr, i));
  size = size < UINT32_MAX ? size + 1 : UINT32_MAX;
  mica_map_set(state->sizes, attr, (const void *)(uintptr_t)size);
  return size;
}

static bool check_growth(family *kin, const instance *made) {
  if (made->size <= kin->largest)
    return true;
  const bool is_first = !kin->largest;
  kin->largest = made->size;
  size_t growth = 0, size = made->size;
  for (const instance *outer = made->caller; outer && !is_first; outer = outer->caller)
    if (outer->generic == made->generic && outer->size < size) {
      size = outer->size;
      growth++;
    }
  return growth < MOST_GROWTH ||
         MICA_OP_ERROR(made->generic, "would have instances without end, since @{} calls itself with ever larger types",
                       mica_attr_string_value(mica_symbol_name(made->generic)));
}

static const mica_attr *specialize(const instance *made, const mica_attr *attr, mica_loc loc) {
  return generic_substitute(attr, mica_op_attr(made->generic, "type_parameters"), made->arguments, loc);
}

static bool specialize_value(const instance *made, mica_value *value, mica_loc loc) {
  const mica_type *type = mica_attr_as_type(specialize(made, mica_type_as_attr(mica_value_type(value)), loc));
  if (type && type != mica_value_type(value))
    mica_value_set_type(value, type);
  return type != NULL;
}

static bool specialize_attributes(const instance *made, mica_op *op) {
  const mica_attr *properties = mica_op_properties(op), *discardable = mica_op_discardable(op);
  if (mica_attr_contains(properties, MICA_CONTENT_TYPE_VARIABLE)) {
    properties = specialize(made, properties, mica_op_loc(op));
    if (!properties || !mica_op_set_properties(op, properties))
      return false;
  }
  if (!mica_attr_contains(discardable, MICA_CONTENT_TYPE_VARIABLE))
    return true;
  discardable = specialize(made, discardable, mica_op_loc(op));
  mica_op_set_discardable(op, discardable);
  return discardable != NULL;
}

static bool specialize_op(const instance *made, mica_op *op) {
  bool valid = specialize_attributes(made, op);
  for (size_t i = 0; valid && i < mica_op_result_count(op); i++)
    valid = specialize_value(made, mica_op_result(op, i), mica_op_loc(op));
  for (size_t i = 0; i < mica_op_region_count(op); i++)
    MICA_EACH_BLOCK (block, mica_op_region(op, i))
      for (size_t j = 0; valid && j < mica_block_argument_count(block); j++)
        valid = specialize_value(made, mica_block_argument(block, j), mica_op_loc(op));
  return valid;
}

static void replace_by(mica_op *op, const char *name, const mica_attr *callee) {
  const size_t count = mica_op_result_count(op);
  mica_op *plain = MICA_BUILD(mica_builder_before(op), name, .operands = mica_op_operands(op),
                              .operand_count = mica_op_operand_count(op),
                              .result_types = mica_value_types(mica_op_results(op), count), .result_count = count,
                              MICA_NAMED_ATTRS({"callee", callee}));
  mica_op_set_discardable(plain, mica_op_discardable(op));
  mica_op_replace(op, mica_op_results(plain), count);
}

// A `func.func` that is the generic function in all but its name, and still has its type variables.
static mica_op *copy_function(const instantiator *state, const instance *made) {
  mica_op *generic = (mica_op *)made->generic;
  mica_builder *builder = mica_builder_create(mica_context_scratch(state->context));
  mica_builder_set_loc(builder, mica_op_loc(generic));
  mica_op *function = MICA_BUILD(builder, "func.func",
                                 MICA_NAMED_ATTRS({"sym_name", mica_attr_string(state->context, spell(made))},
                                                  {"function_type", mica_type_as_attr(mica_op_function_type(generic))},
                                                  {"arg_attrs", mica_op_attr(generic, "arg_attrs")},
                                                  {"res_attrs", mica_op_attr(generic, "res_attrs")},
                                                  {"no_inline", mica_op_attr(generic, "no_inline")}));
  mica_op_set_discardable(function, mica_op_discardable(generic));
  mica_symbol_set_visibility(function, MICA_PRIVATE);
  mica_region_clone_blocks(mica_op_region(generic, 0), mica_op_region(function, 0), NULL, NULL);
  MICA_EACH_BLOCK (block, mica_op_region(function, 0))
    if (mica_op_is(mica_block_last_op(block), "generic.return"))
      replace_by(mica_block_last_op(block), "func.return", NULL);
  mica_symbols_insert(state->symbols, mica_op_parent(generic), function, generic);
  return function;
}

static void reverse_from(mica_list *list, size_t first) {
  void **items = mica_list_items(list);
  for (size_t low = first, high = mica_list_count(list); low + 1 < high; low++, high--) {
    void *item = items[low];
    items[low] = items[high - 1];
    items[high - 1] = item;
  }
}

static bool visit(const instantiator *state, mica_op *op, const instance *inside) {
  const mica_attr *stray = inside ? NULL : generic_stray_variable_of_op(op, NULL);
  if (stray)
    return MICA_OP_ERROR(op, "uses {} outside any generic function", stray);
  if (mica_op_is(op, "generic.call")) {
    pending_call *call = MICA_NEW(state->arena, pending_call, 1);
    *call = (pending_call){op, inside};
    mica_list_push(state->pending, call);
  }
  return !mica_op_is(op, "generic.literal") || generic_lower_literal(op);
}

// Lowers the literals in code that is not generic, and stacks its calls so that the first is on top.
static bool scan(const instantiator *state, mica_op *root, const instance *inside) {
  const size_t first = mica_list_count(state->pending);
  bool valid = true;
  for (mica_op *op = mica_op_walk_next(root, root, true), *next; valid && op; op = next) {
    const bool is_generic = mica_op_is(op, "generic.func");
    next = mica_op_walk_next(op, root, !is_generic);
    if (is_generic)
      mica_list_push(state->generics, op);
    else
      valid = visit(state, op, inside);
  }
  reverse_from(state->pending, first);
  return valid;
}

static bool build_instance(const instantiator *state, instance *made) {
  mica_op *function = made->function = copy_function(state, made);
  for (mica_op *op = function; op; op = mica_op_walk_next(op, function, true))
    if (!specialize_op(made, op))
      return false;
  return mica_op_verify(function) && scan(state, function, made);
}

static family *family_of(const instantiator *state, const mica_op *generic) {
  family *kin = mica_map_get(state->families, generic);
  if (!kin) {
    kin = MICA_NEW(state->arena, family, 1);
    kin->by_arguments = mica_map_create(state->arena);
    mica_map_set(state->families, generic, kin);
  }
  return kin;
}

static const instance *instance_for(const instantiator *state, const pending_call *call) {
  const mica_attr *arguments;
  mica_capture *capture = mica_capture_begin(state->context);
  const mica_op *generic = generic_resolve_call(call->op, state->symbols, &arguments);
  report_with_chain(capture, call->caller);
  if (!generic)
    return NULL;
  family *kin = family_of(state, generic);
  instance *made = mica_map_get(kin->by_arguments, arguments);
  if (made)
    return made;
  made = MICA_NEW(state->arena, instance, 1);
  *made = (instance){generic, arguments, measure(state, arguments), NULL, mica_op_loc(call->op), call->caller};
  mica_map_set(kin->by_arguments, arguments, made);
  capture = mica_capture_begin(state->context);
  const bool valid = check_growth(kin, made) && build_instance(state, made);
  report_with_chain(capture, made);
  return valid ? made : NULL;
}

static bool resolve_calls(const instantiator *state) {
  mica_arena *scratch = mica_context_scratch(state->context);
  const mica_mark mark = mica_arena_mark(scratch);
  for (const pending_call *call; (call = mica_list_pop(state->pending));) {
    const instance *callee = instance_for(state, call);
    if (!callee || mica_context_is_halted(state->context))
      return false;
    const mica_attr *name = mica_symbol_name(callee->function);
    replace_by(call->op, "func.call", mica_attr_symbol_ref(&name, 1));
    mica_arena_rewind(scratch, mark);
  }
  return true;
}

static bool has_generic_ops(const mica_op *root) {
  const mica_dialect *dialect = mica_dialect_find(mica_op_context(root), "generic");
  MICA_EACH_NESTED_OP (op, root)
    if (dialect && mica_op_kind_dialect(mica_op_kind_of(op)) == dialect)
      return true;
  return false;
}

bool mica_generic_instantiate(mica_op *root) {
  if (!has_generic_ops(root))
    return true;
  mica_context *context = mica_op_context(root);
  const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
  mica_arena *arena = mica_arena_create(context);
  const instantiator state = {context,
                              arena,
                              mica_symbols_create(arena),
                              mica_list_create(arena),
                              mica_list_create(arena),
                              mica_map_create(arena),
                              mica_map_create(arena)};
  mica_checkpoint_open(context);
  const bool valid = scan(&state, root, NULL) && resolve_calls(&state);
  for (mica_op *generic; valid && (generic = mica_list_pop(state.generics));)
    mica_symbols_erase(state.symbols, generic);
  (valid ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  mica_arena_destroy(arena);
  mica_arena_rewind(mica_context_scratch(context), mark);
  return valid;
}
