// `flint-lower`: a full conversion, in which arrays and variables become memrefs and printing becomes calls.
// Stacks stay, for stacks.c to lower.
#include "flint.h"

#include <mica/arith.h>
#include <mica/convert.h>

static const mica_type *lower_type(const mica_type *type, const mica_conversion *conversion, void *user_data) {
  (void)conversion, (void)user_data;
  if (mica_type_is(type, "flint.array"))
    return mica_type_memref(flint_element(type), &(int64_t){MICA_DYNAMIC}, 1, NULL, NULL);
  if (mica_type_is(type, "flint.variable"))
    return mica_type_memref(flint_element(type), NULL, 0, NULL, NULL);
  return NULL;
}

// Small pieces of IR

static const mica_type *index_type(const mica_builder *builder) {
  return mica_type_index(mica_builder_context(builder));
}

static mica_value *build_number(mica_builder *builder, const mica_type *type, int value) {
  const mica_attr *number = mica_type_is_a(type, "float") ? mica_attr_float(type, value) : mica_attr_int(type, value);
  return mica_builder_constant(builder, NULL, number, type);
}

static mica_value *build_cast(mica_builder *builder, mica_value *value, const mica_type *type) {
  return MICA_BUILD_VALUE(builder, "arith.index_cast", MICA_OPERANDS(value), MICA_RESULTS(type));
}

static bool build_assertion(mica_builder *builder, mica_value *lhs, mica_cmpi_predicate predicate, mica_value *rhs,
                            const char *message) {
  mica_context *context = mica_builder_context(builder);
  mica_value *holds = mica_arith_compare(builder, predicate, lhs, rhs);
  return MICA_BUILD(builder, "cf.assert", MICA_OPERANDS(holds),
                    MICA_NAMED_ATTRS({"msg", mica_attr_string(context, mica_str_from(message))})) != NULL;
}

static void build_clearing(mica_builder *builder, mica_value *buffer, mica_value *size) {
  const mica_type *index = index_type(builder);
  mica_value *zero = build_number(builder, mica_type_element(mica_value_type(buffer)), 0);
  mica_value *first = build_number(builder, index, 0), *step = build_number(builder, index, 1);
  mica_op *loop = mica_scf_begin_for(builder, first, size, step, NULL, 0);
  MICA_BUILD(builder, "memref.store", MICA_OPERANDS(zero, buffer, mica_scf_counter(loop)));
  mica_scf_end(builder, loop, NULL, 0);
}

// Patterns

static const mica_type *lowered_result(const mica_op *op, mica_rewriter *rewriter) {
  return mica_rewriter_convert_type(rewriter, mica_value_type(mica_op_result(op, 0)));
}

static mica_value *lowered_container(const mica_op *op, mica_rewriter *rewriter) {
  return mica_rewriter_convert_value(rewriter, mica_op_field(op, "container"));
}

static bool lower_var(mica_op *op, mica_rewriter *rewriter) {
  mica_value *buffer =
      MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "memref.alloca", MICA_RESULTS(lowered_result(op, rewriter)));
  return mica_rewriter_replace(rewriter, op, &buffer, 1);
}

static bool lower_new(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *length = mica_op_field(op, "length");
  build_assertion(builder, length, MICA_CMPI_SGE, build_number(builder, mica_value_type(length), 0),
                  "the length is negative");
  mica_value *size = build_cast(builder, length, index_type(builder));
  mica_value *buffer =
      MICA_BUILD_VALUE(builder, "memref.alloc", MICA_OPERANDS(size), MICA_RESULTS(lowered_result(op, rewriter)));
  build_clearing(builder, buffer, size);
  return mica_rewriter_replace(rewriter, op, &buffer, 1);
}

static bool lower_free(mica_op *op, mica_rewriter *rewriter) {
  MICA_BUILD(mica_rewriter_builder(rewriter), "memref.dealloc", MICA_OPERANDS(lowered_container(op, rewriter)));
  return mica_rewriter_replace(rewriter, op, NULL, 0);
}

static bool lower_length(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *buffer = lowered_container(op, rewriter);
  mica_value *size =
      MICA_BUILD_VALUE(builder, "memref.dim", MICA_OPERANDS(buffer, build_number(builder, index_type(builder), 0)));
  mica_value *length = build_cast(builder, size, lowered_result(op, rewriter));
  return mica_rewriter_replace(rewriter, op, &length, 1);
}

// Read as unsigned, a negative index is above every length.
static bool lower_check(mica_op *op, mica_rewriter *rewriter) {
  return build_assertion(mica_rewriter_builder(rewriter), mica_op_field(op, "index"), MICA_CMPI_ULT,
                         mica_op_field(op, "length"), "the index is out of bounds") &&
         mica_rewriter_replace(rewriter, op, NULL, 0);
}

// A variable is an array that needs no index.
static bool lower_access(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  const bool is_store = mica_op_result_count(op) == 0;
  mica_value *operands[3];
  size_t count = 0;
  if (is_store)
    operands[count++] = mica_op_field(op, "value");
  operands[count++] = lowered_container(op, rewriter);
  if (mica_type_is(mica_value_type(mica_op_field(op, "container")), "flint.array"))
    operands[count++] = build_cast(builder, mica_op_field(op, "index"), index_type(builder));
  const mica_op *access =
      MICA_BUILD(builder, is_store ? "memref.store" : "memref.load", .operands = operands, .operand_count = count);
  return access && mica_rewriter_replace(rewriter, op, mica_op_results(access), mica_op_result_count(op));
}

static void build_call(mica_builder *builder, const char *name, mica_value *argument) {
  const mica_attr *text = mica_attr_string(mica_builder_context(builder), mica_str_from(name));
  MICA_BUILD(builder, "func.call", .operands = &argument, .operand_count = argument != NULL,
             MICA_NAMED_ATTRS({"callee", mica_attr_symbol_ref(&text, 1)}));
}

static bool lower_print(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *value = mica_op_field(op, "value");
  build_call(builder, mica_type_is_a(mica_value_type(value), "float") ? "printF64" : "printI64", value);
  build_call(builder, "printNewline", NULL);
  return mica_rewriter_replace(rewriter, op, NULL, 0);
}

static const mica_pattern_def lowerings[] = {
    {MICA_PATTERN("lower-var", "flint.var"), .rewrite = lower_var},
    {MICA_PATTERN("lower-new", "flint.new"), .rewrite = lower_new},
    {MICA_PATTERN("lower-free", "flint.free"), .rewrite = lower_free},
    {MICA_PATTERN("lower-length", "flint.length"), .rewrite = lower_length},
    {MICA_PATTERN("lower-check", "flint.check"), .rewrite = lower_check},
    {MICA_PATTERN("lower-access", "flint.get, flint.set, flint.load, flint.store"), .rewrite = lower_access},
    {MICA_PATTERN("lower-print", "flint.print"), .rewrite = lower_print},
    {MICA_PATTERN("lower-signature", NULL), .rewrite = mica_convert_signature, .benefit = -1},
    {0},
};

// The pass

// Declares a function of runtime.c, which takes one value or none, unless the module has it already.
static void declare(mica_op *module, mica_symbols *symbols, const char *name, const mica_type *input) {
  mica_context *context = mica_op_context(module);
  const mica_attr *text = mica_attr_string(context, mica_str_from(name));
  if (mica_symbols_find(symbols, module, text))
    return;
  const mica_type *signature = mica_type_function(context, &input, input != NULL, NULL, 0);
  mica_op *function = MICA_BUILD(mica_builder_create(mica_context_scratch(context)), "func.func",
                                 MICA_NAMED_ATTRS({"sym_name", text}, {"function_type", mica_type_as_attr(signature)}));
  mica_symbol_set_visibility(function, MICA_PRIVATE);
  mica_symbols_insert(symbols, module, function, NULL);
}

static void declare_runtime(mica_op *module) {
  mica_context *context = mica_op_context(module);
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(context));
  declare(module, symbols, "printI64", mica_type_int(context, 64));
  declare(module, symbols, "printF64", mica_type_float(context, MICA_FLOAT_F64));
  declare(module, symbols, "printNewline", NULL);
}

bool flint_lower(mica_op *module, mica_pass *pass) {
  (void)pass;
  mica_arena *arena = mica_context_scratch(mica_op_context(module));
  mica_conversion *conversion = mica_conversion_create(arena);
  mica_conversion_add_type_rule(conversion, lower_type, NULL);
  mica_conversion_set_illegal(conversion, "flint");
  mica_conversion_set_legal(conversion, "flint.new_stack, flint.drop, flint.count, flint.push, flint.pop");
  mica_conversion_set_dynamic(conversion, NULL, mica_conversion_has_legal_types, NULL);
  mica_patterns *patterns = mica_patterns_create(arena);
  declare_runtime(module);
  return mica_patterns_add(patterns, lowerings) &&
         mica_conversion_apply(conversion, module, patterns, MICA_CONVERT_FULLY);
}
