// Calls of functions, intrinsics and inline assembly, and the landing pads at which exceptions arrive.
#include "parts.h"

#include <string.h>

bool llvm_verify_bundles(const mica_op *op) {
  const uint64_t bundles = mica_elements_count(mica_op_attr(op, "op_bundle_sizes"));
  const size_t tags = mica_attr_child_count(mica_op_attr(op, "op_bundle_tags"));
  return tags == bundles || MICA_OP_ERROR(op, "has {} tags for {} operand bundles", tags, bundles);
}

// Whether a call's arguments and result suit the type of a function.
static bool agrees(const mica_op *op, const mica_type *function) {
  const mica_type *signature = mica_llvm_signature(function);
  const size_t first = !mica_op_attr(op, "callee"), count = mica_op_field_count(op, "callee_operands") - first;
  const size_t wanted = mica_type_input_count(signature);
  if (count < wanted || (count > wanted && !mica_llvm_is_variadic(function)))
    return MICA_OP_ERROR(op, "passes {} argument{} to a function of type {}", count, mica_plural(count), function);
  for (size_t i = 0; i < wanted; i++) {
    const mica_type *type = mica_value_type(mica_op_operand(op, first + i));
    if (type != mica_type_inputs(signature)[i])
      return MICA_OP_ERROR(op, "passes {} as argument #{} to a function of type {}", type, i, function);
  }
  const mica_type *result = llvm_result_type(op);
  if (result == (mica_type_result_count(signature) ? mica_type_results(signature)[0] : NULL))
    return true;
  return result ? MICA_OP_ERROR(op, "expects {} from a function of type {}", result, function)
                : MICA_OP_ERROR(op, "expects no result from a function of type {}", function);
}

static bool verify_call(const mica_op *op) {
  const mica_type *variadic = mica_attr_as_type(mica_op_attr(op, "var_callee_type"));
  const mica_value *first = mica_op_field(op, "callee_operands");
  if (!mica_op_attr(op, "callee") && !(first && llvm_is_pointer(mica_value_type(first))))
    return MICA_OP_ERROR(op, "needs a 'callee', or a pointer as its first operand");
  if (variadic && !mica_llvm_is_variadic(variadic))
    return MICA_OP_ERROR(op, "has {} after 'vararg', which is not variadic", variadic);
  return llvm_verify_bundles(op) && (!variadic || agrees(op, variadic));
}

static bool verify_callee(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_attr(op, "callee");
  if (!reference)
    return true;
  const mica_op *callee = mica_symbols_resolve(symbols, op, reference);
  if (!callee)
    return MICA_OP_ERROR(op, "calls {}, which is not declared", reference);
  const char *field = mica_op_is(callee, "llvm.func")         ? "function_type"
                      : mica_op_is(callee, "llvm.mlir.ifunc") ? "i_func_type"
                      : mica_op_is(callee, "llvm.mlir.alias") ? "alias_type"
                                                              : NULL;
  const mica_type *type = field ? mica_attr_as_type(mica_op_attr(callee, field)) : NULL;
  if (!mica_llvm_signature(type))
    return MICA_OP_ERROR(op, "calls {}, which is no function of the 'llvm' dialect", reference);
  if (mica_llvm_is_variadic(type) && !mica_op_attr(op, "var_callee_type"))
    return MICA_OP_ERROR(op, "calls a variadic function, so it needs 'vararg({})'", type);
  return agrees(op, type);
}

static bool verify_intrinsic_call(const mica_op *op) {
  return (strncmp(mica_attr_string_value(mica_op_attr(op, "intrin")).data, "llvm.", 5) == 0 ||
          MICA_OP_ERROR(op, "needs a name that starts with \"llvm.\"")) &&
         llvm_verify_bundles(op);
}

// Exceptions

static bool verify_invoke(const mica_op *op) {
  if (!verify_call(op) || !llvm_verify_weights(op))
    return false;
  return mica_op_is(mica_block_first_op(mica_op_successor(op, 1)), "llvm.landingpad") ||
         MICA_OP_ERROR(op, "must unwind to a block that starts with 'llvm.landingpad'");
}

static bool is_constant_clause(const mica_value *clause) {
  const mica_op *maker = mica_value_op(clause);
  if (mica_op_is(maker, "llvm.bitcast"))
    return mica_op_is(mica_value_op(mica_op_operand(maker, 0)), "llvm.mlir.addressof");
  return mica_type_is(mica_value_type(clause), "llvm.array") || mica_op_is(maker, "llvm.mlir.zero") ||
         mica_op_is(maker, "llvm.mlir.addressof");
}

static bool verify_landingpad(const mica_op *op) {
  const mica_op *function = llvm_enclosing_function(op);
  if (function && !mica_op_attr(function, "personality"))
    return MICA_OP_ERROR(op, "must be in a function that has a 'personality'");
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (!is_constant_clause(mica_op_operand(op, i)))
      return MICA_OP_ERROR(op, "needs null or the address of a global in clause #{}", i);
  return mica_op_operand_count(op) || mica_op_attr(op, "cleanup") || MICA_OP_ERROR(op, "needs a clause or 'cleanup'");
}

// Inline assembly

// Without `has_side_effects` it still touches memory through an operand marked `*`, or if it clobbers all memory.
static void list_assembly_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  const char *constraints = mica_attr_string_value(mica_op_attr(op, "constraints")).data;
  if (mica_op_attr(op, "has_side_effects") || strchr(constraints, '*') || strstr(constraints, "{memory}"))
    receive(MICA_EFFECT_READ | MICA_EFFECT_WRITE, NULL, receiver_data);
}

static bool verify_assembly(const mica_op *op) {
  return mica_attr_int_value(mica_op_attr(op, "tail_call_kind")) != LLVM_MUST_TAIL ||
         MICA_OP_ERROR(op, "cannot be 'musttail'");
}

static const mica_effects_interface assembly_effects = {MICA_IMPLEMENT_EFFECTS, .list = list_assembly_effects};

#define BUNDLES "op_bundle_operands**(op_bundle_sizes): @type"
#define ANY_CALL                                                                                                       \
  "op_bundle_sizes: dense_array<i32>, op_bundle_tags?: array<string>, arg_attrs?: array<dictionary>, "                 \
  "res_attrs?: array<dictionary>"
#define FUNCTION_CALL "callee?: flat_symbol, var_callee_type?: type<!llvm.func>, CConv: llvm.cconv = ccc, " ANY_CALL

static const mica_op_def ops[] = {
    {MICA_OP("llvm.call", "Calls a function by name, or else the one that its first operand points to."),
     .operands = "callee_operands*: @type, " BUNDLES, .results = "result?: @type",
     .attributes = FUNCTION_CALL ", " LLVM_FASTMATH ", TailCallKind: llvm.tailcallkind = none, "
                                 "memory_effects?: #llvm.memory_effects, convergent?: unit, no_unwind?: unit, "
                                 "will_return?: unit, no_inline?: unit, always_inline?: unit, inline_hint?: unit, " //
     LLVM_ALIASING,
     .traits = "call(callee, callee_operands)", .verify = verify_call, .verify_symbols = verify_callee,
     .parse = llvm_parse_call, .print = llvm_print_call},
    {MICA_OP("llvm.invoke", "Calls a function, and goes to one block if that returns and to another if it throws."),
     .operands = "callee_operands*: @type, normalDestOperands*: @type, unwindDestOperands*: @type, " BUNDLES,
     .results = "result?: @type", .attributes = FUNCTION_CALL ", " LLVM_WEIGHTS,
     .successors = "normalDest(normalDestOperands), unwindDest(unwindDestOperands)",
     .traits = "terminator, call(callee, callee_operands)", .verify = verify_invoke, .verify_symbols = verify_callee,
     .parse = llvm_parse_invoke, .print = llvm_print_invoke},
    {MICA_OP("llvm.landingpad", "Receives an exception that one of its clauses admits, or with `cleanup` any."),
     .operands = "clauses*: @type", .results = "res: @type", .attributes = "cleanup?: unit",
     .verify = verify_landingpad, .parse = llvm_parse_landingpad, .print = llvm_print_landingpad},
    {MICA_OP("llvm.call_intrinsic", "Calls an intrinsic by name."), .operands = "args*: @type, " BUNDLES,
     .results = "results?: @type", .attributes = "intrin: string, " LLVM_FASTMATH ", " ANY_CALL,
     .verify = verify_intrinsic_call, .parse = llvm_parse_intrinsic_call, .print = llvm_print_intrinsic_call},
    {MICA_OP("llvm.inline_asm", "Runs assembly code, with operands where LLVM's constraints say."),
     .operands = "arguments*: @type", .results = "res?: @type",
     .attributes = "asm_string: string, constraints: string, has_side_effects?: unit, is_align_stack?: unit, "
                   "tail_call_kind: llvm.tailcallkind = none, asm_dialect?: llvm.asm_dialect, operand_attrs?: array",
     .format = "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? "
               "(`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? "
               "(`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints operands `:` "
               "functional-type(operands, results)",
     .interfaces = MICA_INTERFACES(&assembly_effects), .verify = verify_assembly},
    {0},
};

const mica_dialect_def llvm_calls_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};
