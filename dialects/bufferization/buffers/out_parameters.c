// `buffer-results-to-out-params`: has the caller allocate a function's memref results, and pass them as arguments.
//
// The function copies each result into its argument. If the result is an allocation that the caller could make as well,
// that op can move to the caller, and then nothing is copied.
#include "buffers/graph.h"

// What becomes of one result.
typedef struct outcome {
  bool is_converted;
  mica_op *allocation; // The one that moves to the callers, or NULL.
} outcome;

typedef struct converter {
  mica_pass *pass;
  mica_op *function;
  const mica_type *type; // As it was.
  mica_list *returns;
  outcome *outcomes;
} converter;

static size_t result_count(const converter *c) {
  return mica_type_result_count(c->type);
}

// Planning

// It must run once, and every way out must return it.
static mica_op *find_allocation(const converter *c, size_t index) {
  const mica_op *only = mica_list_count(c->returns) == 1 ? mica_list_at(c->returns, 0) : NULL;
  mica_op *op = only ? mica_value_op(mica_op_operand(only, index)) : NULL;
  if (!mica_op_is(op, "memref.alloc") || mica_op_block(op) != mica_op_entry(c->function, 0))
    return NULL;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (mica_value_op(mica_op_operand(op, i)))
      return NULL;
  for (size_t i = 0; i < index; i++)
    if (c->outcomes[i].allocation == op)
      return NULL;
  return mica_pass_option_int(c->pass, mica_op_operand_count(op) ? "hoist-dynamic-allocs" : "hoist-static-allocs")
             ? op
             : NULL;
}

static bool plan_results(const converter *c) {
  bool has_any = false;
  for (size_t i = 0; i < result_count(c); i++) {
    const mica_type *type = mica_type_results(c->type)[i];
    if (mica_type_kind_of(type) != MICA_TYPE_MEMREF)
      continue;
    outcome *planned = &c->outcomes[i];
    planned->allocation = find_allocation(c, i);
    planned->is_converted = planned->allocation || (mica_type_element_count(type) != MICA_DYNAMIC &&
                                                    mica_type_refines(type_without_layout(type), type));
    if (planned->is_converted)
      MICA_REMARK_AT(c->function, MICA_REMARK_PASSED, "takes result {} as an argument", i);
    else
      MICA_REMARK_AT(c->function, MICA_REMARK_FAILED, "keeps result {}, since its callers cannot allocate {}", i, type);
    has_any |= planned->is_converted;
  }
  return has_any;
}

static bool list_returns(const converter *c) {
  MICA_EACH_BLOCK (block, mica_op_region(c->function, 0)) {
    mica_op *last = mica_block_last_op(block);
    if (mica_op_has_trait(last, MICA_TRAIT_RETURN))
      mica_list_push(c->returns, last);
    else if (!mica_op_successor_count(last) && mica_op_operand_count(last))
      return false;
  }
  return true;
}

// Rewriting

// Sorts what stands for each result onto the end of one list or the other.
static void split(const converter *c, const void *array, mica_list *converted, mica_list *kept) {
  for (size_t i = 0; i < result_count(c); i++)
    mica_list_push(c->outcomes[i].is_converted ? converted : kept, ((const void *const *)array)[i]);
}

static mica_list *list_of(const converter *c, const void *array, size_t count) {
  mica_list *list = mica_list_create(mica_context_scratch(mica_op_context(c->function)));
  for (size_t i = 0; i < count; i++)
    mica_list_push(list, ((const void *const *)array)[i]);
  return list;
}

// The caller owns an argument, so nothing says any longer who frees it.
static const mica_attr *as_argument_attrs(mica_context *context, const mica_attr *attrs, bool is_tagged) {
  attrs = mica_dictionary_with(attrs, mica_attr_string(context, MICA_STR(MANUAL_DEALLOCATION)), NULL);
  const mica_attr *tag = mica_attr_string(context, MICA_STR("bufferize.result"));
  return is_tagged ? mica_dictionary_with(attrs, tag, mica_attr_unit(context)) : attrs;
}

// For the function, and for a call that has attributes of its own.
static void move_result_attrs(const converter *c, const mica_op *from, mica_op *to) {
  mica_context *context = mica_op_context(to);
  const size_t count = mica_type_input_count(c->type);
  const mica_attr **results = function_attr_list(from, "res_attrs", result_count(c));
  const bool is_tagged = to == c->function && mica_pass_option_int(c->pass, "add-result-attr");
  for (size_t i = 0; i < result_count(c); i++)
    if (c->outcomes[i].is_converted)
      results[i] = as_argument_attrs(context, results[i], is_tagged);
  mica_list *arguments = list_of(c, function_attr_list(from, "arg_attrs", count), count), *kept = list_of(c, NULL, 0);
  split(c, results, arguments, kept);
  function_set_attr_list(to, "arg_attrs", mica_list_items(arguments), mica_list_count(arguments));
  function_set_attr_list(to, "res_attrs", mica_list_items(kept), mica_list_count(kept));
}

static mica_value *allocate_for_call(const converter *c, mica_builder *builder, size_t index,
                                     mica_value *const *given) {
  const mica_type *type = mica_type_results(c->type)[index];
  if (!c->outcomes[index].allocation)
    return mica_builder_cast(builder,
                             MICA_BUILD_VALUE(builder, "memref.alloc", MICA_RESULTS(type_without_layout(type))), type);
  mica_op *copy = mica_builder_insert(builder, mica_op_clone(c->outcomes[index].allocation, NULL));
  for (size_t i = 0; i < mica_op_operand_count(copy); i++)
    mica_op_set_operand(copy, i, given[mica_value_index(mica_op_operand(copy, i))]);
  return mica_op_result(copy, 0);
}

static void rewrite_call(const converter *c, mica_op *call) {
  mica_builder *builder = mica_builder_before(call);
  const char *field = mica_op_trait_arguments(call, MICA_TRAIT_CALL)[1];
  mica_value **given = mica_op_field_values(call, field, NULL), **results = mica_op_results(call);
  mica_list *arguments = list_of(c, given, mica_type_input_count(c->type)), *types = list_of(c, NULL, 0);
  for (size_t i = 0; i < result_count(c); i++)
    if (c->outcomes[i].is_converted)
      mica_list_push(arguments, results[i] = allocate_for_call(c, builder, i, given));
    else
      mica_list_push(types, mica_value_type(results[i]));
  mica_op *shorter = MICA_BUILD(builder, NULL, .like = call,
                                MICA_FIELDS({field, mica_list_items(arguments), mica_list_count(arguments)}),
                                .result_types = mica_list_items(types), .result_count = mica_list_count(types));
  move_result_attrs(c, call, shorter);
  for (size_t i = 0, kept = 0; i < result_count(c); i++)
    if (!c->outcomes[i].is_converted)
      results[i] = mica_op_result(shorter, kept++);
  mica_op_replace(call, results, result_count(c));
}

static void rewrite_body(const converter *c, mica_block *entry) {
  for (size_t i = 0; i < result_count(c); i++) {
    if (!c->outcomes[i].is_converted)
      continue;
    mica_value *target = mica_block_append_argument(entry, mica_type_results(c->type)[i], mica_op_loc(c->function));
    if (c->outcomes[i].allocation)
      mica_op_replace(c->outcomes[i].allocation, &target, 1);
    EACH_IN (mica_op, exit, c->returns)
      if (mica_op_operand(exit, i) != target)
        MICA_BUILD(mica_builder_before(exit), "memref.copy", MICA_OPERANDS(mica_op_operand(exit, i), target));
  }
  EACH_IN (mica_op, exit, c->returns) {
    mica_list *kept = list_of(c, NULL, 0);
    split(c, mica_op_operands(exit), list_of(c, NULL, 0), kept);
    mica_op_splice_operands(exit, 0, result_count(c), mica_list_items(kept), mica_list_count(kept));
  }
}

static void rewrite_signature(const converter *c) {
  mica_list *inputs = list_of(c, mica_type_inputs(c->type), mica_type_input_count(c->type)),
            *kept = list_of(c, NULL, 0);
  split(c, mica_type_results(c->type), inputs, kept);
  const mica_type *type = mica_type_function(mica_op_context(c->function), mica_list_items(inputs),
                                             mica_list_count(inputs), mica_list_items(kept), mica_list_count(kept));
  mica_op_set_attr(c->function, "function_type", mica_type_as_attr(type));
  move_result_attrs(c, c->function, c->function);
}

// The pass

static bool returns_memref(const mica_type *type) {
  for (size_t i = 0; i < mica_type_result_count(type); i++)
    if (mica_type_kind_of(mica_type_results(type)[i]) == MICA_TYPE_MEMREF)
      return true;
  return false;
}

static const char *find_obstacle(const converter *c, const mica_symbol_uses *uses, mica_symbols *symbols) {
  if (!mica_op_entry(c->function, 0))
    return "it is defined elsewhere";
  if (!mica_symbol_uses_are_complete(uses, c->function) && !mica_pass_option_int(c->pass, "modify-public-functions"))
    return "it may be called from elsewhere";
  if (!function_is_only_called(c->function, uses, symbols))
    return "it is named other than by a call";
  if (mica_attr_contains(mica_type_as_attr(c->type), MICA_CONTENT_TYPE_VARIABLE))
    return "it is generic";
  return list_returns(c) ? NULL : "it ends in an op that is not understood";
}

static void convert(mica_op *function, mica_pass *pass, const mica_symbol_uses *uses, mica_symbols *symbols) {
  mica_context *context = mica_op_context(function);
  const mica_type *type = mica_op_function_type(function);
  const converter c = {pass, function, type, mica_list_create(mica_context_scratch(context)),
                       MICA_SCRATCH(context, outcome, mica_type_result_count(type))};
  const char *reason = find_obstacle(&c, uses, symbols);
  if (reason)
    MICA_REMARK_AT(function, MICA_REMARK_MISSED, "keeps its results, since {}", reason);
  if (reason || !plan_results(&c))
    return;
  size_t count;
  mica_op *const *calls = mica_symbol_uses_of(uses, function, &count);
  for (size_t i = 0; i < count; i++)
    rewrite_call(&c, calls[i]);
  rewrite_body(&c, mica_op_entry(function, 0));
  rewrite_signature(&c);
}

static bool run(mica_op *root, mica_pass *pass) {
  const mica_symbol_uses *uses = MICA_PASS_ANALYSIS(pass, SYMBOL_USES);
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(mica_op_context(root)));
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && mica_op_function_type(op) &&
        returns_memref(mica_op_function_type(op)))
      convert(op, pass, uses, symbols);
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("buffer-results-to-out-params", "Has callers allocate a function's memref results, as arguments."),
     .options = "add-result-attr: bool, hoist-static-allocs: bool, hoist-dynamic-allocs: bool, "
                "modify-public-functions: bool",
     .anchor = "symbol_table", .run = run, .gives_way = true},
    {0},
};

const mica_dialect_def buffer_results_part = {MICA_DIALECT_PART, .passes = passes, .gives_way = true};
