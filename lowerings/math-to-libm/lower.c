// `convert-math-to-libm`: each op becomes a `func.call` for each of its elements. A narrow float goes through `f32`.
//
// The functions are declared first, since a private symbol that has one's name must move out of the way with its own
// uses alone.
#include <mica/pass.h>

#include <mica/convert.h>
#include <mica/core.h>

#include <string.h>

enum { MOST_OPERANDS = 3, MOST_ELEMENTS = 1 << 16 };

// The ops that have the name of their function.
static const char *const same_names[] = {
    "acos",  "acosh", "asin",  "asinh",     "atan", "atan2", "atanh", "cbrt", "ceil", "cos",
    "cosh",  "erf",   "erfc",  "exp",       "exp2", "expm1", "floor", "fma",  "log",  "log2",
    "log10", "log1p", "round", "roundeven", "sin",  "sinh",  "sqrt",  "tan",  "tanh", "trunc",
};

static const char *function_for(const mica_op *op) {
  static const char prefix[] = "math.";
  if (strncmp(mica_op_name(op), prefix, strlen(prefix)) != 0)
    return NULL;
  for (size_t i = 0; i < MICA_COUNT(same_names); i++)
    if (strcmp(mica_op_name(op) + strlen(prefix), same_names[i]) == 0)
      return same_names[i];
  return mica_op_is(op, "math.absf") ? "fabs" : mica_op_is(op, "math.powf") ? "pow" : NULL;
}

static bool has_known_elements(const mica_type *type) {
  bool holds = !mica_type_is_shaped(type) || mica_type_kind_of(type) == MICA_TYPE_VECTOR;
  for (size_t i = 0; holds && mica_type_is_shaped(type) && i < mica_type_rank(type); i++)
    holds = !mica_type_is_scalable(type, i);
  return holds;
}

typedef struct callee {
  const mica_attr *name; // NULL if the op stays.
  const mica_type *number, *signature;
} callee;

static callee callee_of(const mica_op *op) {
  const char *function = function_for(op);
  const mica_type *type = function ? mica_value_type(mica_op_result(op, 0)) : NULL;
  const uint32_t width = mica_type_width(mica_type_scalar(type));
  if (!width || width > 64 || !has_known_elements(type))
    return (callee){0};
  mica_context *context = mica_op_context(op);
  mica_buffer *name = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_printf(name, "%s%s", function, width == 64 ? "" : "f");
  const mica_type *number = mica_type_float(context, width == 64 ? MICA_FLOAT_F64 : MICA_FLOAT_F32);
  const mica_type *inputs[MOST_OPERANDS] = {number, number, number};
  return (callee){mica_attr_string(context, mica_buffer_text(name)), number,
                  mica_type_function(context, inputs, mica_op_operand_count(op), &number, 1)};
}

// Declarations

static bool is_declaration_of(const mica_op *symbol, callee wanted) {
  return mica_op_is(symbol, "func.func") && !mica_op_entry(symbol, 0) &&
         mica_op_function_type(symbol) == wanted.signature;
}

static const mica_attr *free_name(const mica_op *symbol, mica_symbols *symbols) {
  mica_context *context = mica_op_context(symbol);
  for (size_t attempt = 0;; attempt++) {
    mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
    mica_buffer_printf(text, "local%.0zu.%s", attempt, mica_attr_string_value(mica_symbol_name(symbol)).data);
    const mica_attr *name = mica_attr_string(context, mica_buffer_text(text));
    if (!mica_symbols_find(symbols, mica_op_parent(symbol), name))
      return name;
  }
}

static bool make_way(mica_op *root, const mica_list *ops, mica_symbols *symbols) {
  mica_map *names = mica_map_create(mica_context_scratch(mica_op_context(root)));
  for (size_t i = 0; i < mica_list_count(ops); i++) {
    const mica_op *op = mica_list_at(ops, i);
    const callee wanted = callee_of(op);
    const mica_op *taker = mica_symbols_find(symbols, mica_symbol_scope(op), wanted.name);
    if (!taker || is_declaration_of(taker, wanted))
      continue;
    if (mica_symbol_visibility(taker) == MICA_PUBLIC || !mica_op_region_count(taker) || !mica_op_entry(taker, 0)) {
      mica_diagnostic *error =
          MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "needs the C library's {}, but that name is taken", wanted.name);
      MICA_ADD_NOTE(error, mica_op_loc(taker), "by this '{}', which other code may know by it", mica_op_name(taker));
      return mica_diagnostic_emit(error);
    }
    mica_map_set(names, taker, free_name(taker, symbols));
  }
  return !mica_map_count(names) || mica_symbols_rename(symbols, root, names);
}

static void declare(const mica_op *op, mica_symbols *symbols) {
  mica_context *context = mica_op_context(op);
  mica_op *module = mica_symbol_scope(op);
  const callee wanted = callee_of(op);
  if (mica_symbols_find(symbols, module, wanted.name))
    return;
  mica_op *function =
      MICA_BUILD(mica_builder_create(mica_context_scratch(context)), "func.func",
                 MICA_NAMED_ATTRS({"sym_name", wanted.name}, {"function_type", mica_type_as_attr(wanted.signature)},
                                  {"llvm.readnone", mica_attr_unit(context)}));
  mica_symbol_set_visibility(function, MICA_PRIVATE);
  mica_symbols_insert(symbols, module, function, mica_block_first_op(mica_op_entry(module, 0)));
}

// Calls

static mica_value *convert(mica_builder *builder, const char *cast, mica_value *value, const mica_type *type) {
  return mica_value_type(value) == type ? value
                                        : MICA_BUILD_VALUE(builder, cast, MICA_OPERANDS(value), MICA_RESULTS(type));
}

// The elements of a vector, or a scalar itself.
static mica_value **build_elements(mica_builder *builder, mica_value **value, size_t count) {
  if (!mica_type_is_shaped(mica_value_type(*value)))
    return value;
  const mica_type **types = MICA_SCRATCH(mica_builder_context(builder), const mica_type *, count);
  for (size_t i = 0; i < count; i++)
    types[i] = mica_type_element(mica_value_type(*value));
  return mica_op_results(
      MICA_BUILD(builder, "vector.to_elements", MICA_OPERANDS(*value), .result_types = types, .result_count = count));
}

static bool lower(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  const callee function = callee_of(op);
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  const int64_t count = mica_type_is_shaped(type) ? mica_type_element_count(type) : 1;
  if (count < 0 || count > MOST_ELEMENTS)
    return mica_rewriter_decline(rewriter, "its vector is too long to have a call for each element");
  const size_t operand_count = mica_op_operand_count(op);
  mica_value **operands = mica_op_operands(op), **elements[MOST_OPERANDS], *arguments[MOST_OPERANDS];
  for (size_t i = 0; i < operand_count; i++)
    elements[i] = build_elements(builder, &operands[i], (size_t)count);
  mica_value **results = MICA_SCRATCH(mica_op_context(op), mica_value *, (size_t)count);
  for (int64_t index = 0; index < count; index++) {
    for (size_t i = 0; i < operand_count; i++)
      arguments[i] = convert(builder, "arith.extf", elements[i][index], function.number);
    mica_value *result = MICA_BUILD_VALUE(builder, "func.call", .operands = arguments, .operand_count = operand_count,
                                          MICA_RESULTS(function.number),
                                          MICA_NAMED_ATTRS({"callee", mica_attr_symbol_ref(&function.name, 1)}));
    results[index] = convert(builder, "arith.truncf", result, mica_type_scalar(type));
  }
  if (mica_type_is_shaped(type))
    results[0] = MICA_BUILD_VALUE(builder, "vector.from_elements", .operands = results, .operand_count = (size_t)count,
                                  MICA_RESULTS(type));
  return mica_rewriter_replace(rewriter, op, results, 1);
}

// The pass

static bool may_stay(const mica_op *op, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  return !callee_of(op).name;
}

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  static const mica_pattern_def patterns[] = {{MICA_PATTERN("call the C library", NULL), .rewrite = lower}, {0}};
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  mica_list *ops = mica_list_create(scratch);
  MICA_EACH_NESTED_OP (op, root)
    if (callee_of(op).name)
      mica_list_push(ops, op);
  mica_symbols *symbols = mica_symbols_create(scratch);
  if (!make_way(root, ops, symbols))
    return false;
  for (size_t i = 0; i < mica_list_count(ops); i++)
    declare(mica_list_at(ops, i), symbols);
  mica_conversion *conversion = mica_conversion_create(scratch);
  mica_conversion_set_legal(conversion, NULL);
  mica_conversion_set_dynamic(conversion, "math", may_stay, NULL);
  mica_patterns *set = mica_patterns_create(scratch);
  return mica_patterns_add(set, patterns) && mica_conversion_apply(conversion, root, set, MICA_CONVERT_PARTIALLY);
}

const mica_pass_def math_to_libm_passes[] = {
    {MICA_PASS("convert-math-to-libm", "Turns the ops of `math` that the C library has into calls."),
     .title = "ConvertMathToLibmPass", .anchor = "builtin.module",
     .description = "Ops on tensors, scalable vectors and floats of more than 64 bits stay.",
     .depends = "arith, func, math, vector", .run = run, .gives_way = true},
    {0},
};
