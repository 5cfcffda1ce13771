// Functions, calls and returns, and the wrappers of `llvm.emit_c_interface`. signature.c has the conventions.
#include "signature.h"

#include <mica/func_to_llvm.h>

static const char *name_of(const mica_attr *string) {
  return mica_attr_string_value(string).data;
}

// Under the plain convention `main` is C's, which gives an exit status.
static bool make_own_signature(signature *made, const mica_llvm_site *site, const mica_type *type,
                               const mica_attr *name) {
  if (!signature_make(made, site, type, convention_of(site, type)))
    return false;
  const mica_type *status = mica_type_int(mica_type_context(type), 32);
  if (!made->packed && mica_llvm_option(site->pass, "convention") && mica_str_is(mica_attr_string_value(name), "main"))
    made->lowered = mica_type_function(mica_type_context(type), mica_type_inputs(made->lowered),
                                       mica_type_input_count(made->lowered), &status, 1);
  return true;
}

// Returns and calls

// The ranked descriptor that an unranked one points to is on the stack. So a function returns a copy on the heap, and
// its caller moves that to its own stack.
static mica_value *move_descriptor(const mica_llvm_site *site, const mica_type *type, mica_value *unranked,
                                   bool to_heap) {
  if (!is_memref(type) || mica_type_rank(type) != MICA_UNRANKED)
    return unranked;
  mica_builder *builder = site->builder;
  mica_context *context = mica_type_context(type);
  const mica_type *pointer = mica_llvm_pointer(context, 0);
  const mica_type *head = mica_llvm_descriptor_type(
      site, mica_type_memref(mica_type_element(type), NULL, 0, NULL, mica_type_memory_space(type)));
  mica_value *rank = mica_llvm_extract(builder, unranked, &(int64_t){0}, 1),
             *source = mica_llvm_extract(builder, unranked, &(int64_t){1}, 1);
  mica_value *head_size = mica_llvm_size_of(site, head, (mica_index){.constant = 1});
  mica_value *rest_size = mica_llvm_size_of(site, mica_llvm_array(site->index, 2), (mica_index){rank, MICA_DYNAMIC});
  mica_value *size = MICA_BUILD_VALUE(builder, "llvm.add", MICA_OPERANDS(head_size, rest_size));
  const mica_op *room =
      to_heap ? mica_llvm_call(site, "malloc", &size, 1, pointer)
              : MICA_BUILD(builder, "llvm.alloca", MICA_OPERANDS(size), MICA_RESULTS(pointer),
                           MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(mica_type_int(context, 8))},
                                            {"alignment", mica_attr_int(mica_type_int(context, 64), 16)}));
  mica_value *copy = room ? mica_op_result(room, 0) : NULL;
  MICA_BUILD(builder, "llvm.intr.memcpy", MICA_OPERANDS(copy, source, size),
             MICA_NAMED_ATTRS({"isVolatile", mica_attr_bool(context, false)}));
  if (!to_heap)
    mica_llvm_call(site, "free", &source, 1, NULL);
  return mica_llvm_insert(builder, unranked, copy, &(int64_t){1}, 1);
}

// The function is converted first, and its type then says what to return.
static bool lower_return(mica_llvm_site *site) {
  const mica_op *function = mica_op_parent(site->op);
  if (!mica_op_is(function, "llvm.func"))
    return mica_rewriter_decline(site->rewriter, "its function is not converted");
  const mica_type *lowered = mica_op_function_type(function);
  const size_t count = mica_op_operand_count(site->op);
  const mica_type **types = mica_value_types(mica_op_operands(site->op), count);
  if (!mica_type_result_count(lowered))
    return MICA_BUILD(site->builder, "llvm.return") != NULL;
  for (size_t i = 0; i < count; i++)
    site->operands[i] = move_descriptor(site, types[i], site->operands[i], true);
  const mica_type *packed = mica_type_results(lowered)[0];
  mica_value *result =
      count ? pack_results(site, packed, types, site->operands, count) : mica_llvm_int(site->builder, packed, 0);
  return MICA_BUILD(site->builder, "llvm.return", MICA_OPERANDS(result)) != NULL;
}

// Those that the new op has a field for become its properties.
static void copy_discardable(const mica_op *from, mica_op *to) {
  static const char *const consumed[] = {"llvm.linkage", "llvm.readnone", "llvm.bareptr", "func.varargs"};
  const mica_attr *attrs = mica_op_discardable(from);
  for (size_t i = 0; i < mica_dictionary_count(attrs); i++)
    mica_op_set_attr(to, name_of(mica_dictionary_name(attrs, i)), mica_dictionary_value(attrs, i));
  for (size_t i = 0; attrs && i < MICA_COUNT(consumed); i++)
    mica_op_set_attr(to, consumed[i], NULL);
  if (mica_op_attr(from, "no_inline"))
    mica_op_set_attr(to, "no_inline", mica_op_attr(from, "no_inline"));
}

static bool lower_call(mica_llvm_site *site) {
  const mica_op *op = site->op;
  const mica_attr *name = mica_op_is(op, "func.call") ? mica_attr_child(mica_op_attr(op, "callee"), 0) : NULL;
  const size_t first = !name, count = mica_op_operand_count(op) - first, result_count = mica_op_result_count(op);
  const mica_type *type = mica_type_function(mica_op_context(op), mica_value_types(mica_op_operands(op) + first, count),
                                             count, mica_value_types(mica_op_results(op), result_count), result_count);
  signature callee;
  if (!make_own_signature(&callee, site, type, name))
    return false;
  mica_op *call = signature_call(&callee, name ? name_of(name) : NULL, name ? NULL : site->operands[0],
                                 site->operands + first, site->results);
  if (!call)
    return false;
  copy_discardable(op, call);
  signature_set_attrs(&callee, op, call);
  for (size_t i = 0; i < result_count; i++) {
    const mica_type *result = mica_type_results(type)[i];
    site->results[i] = move_descriptor(site, result, in_form(site, result, site->results[i], site->types[i]), false);
  }
  return true;
}

static mica_value *build_address(mica_llvm_site *site) {
  const mica_type *type = mica_value_type(mica_op_result(site->op, 0));
  signature callee;
  return make_own_signature(&callee, site, type, NULL)
             ? MICA_BUILD_VALUE(site->builder, "llvm.mlir.addressof", MICA_RESULTS(site->types[0]),
                                MICA_NAMED_ATTRS({"global_name", mica_op_attr(site->op, "value")}))
             : NULL;
}

// Functions

static const mica_attr *linkage_named(mica_context *context, const char *name) {
  uint64_t linkage = 0;
  mica_enum_find_case(context, "llvm.linkage", mica_str_from(name), &linkage);
  return mica_attr_enum(context, "llvm.linkage", linkage);
}

static mica_op *declare(const signature *own, const mica_attr *name) {
  mica_op *op = own->site->op;
  const mica_type *type = mica_llvm_function(own->lowered, mica_attr_int_value(mica_op_attr(op, "func.varargs")));
  mica_builder_set_before(own->site->builder, op);
  mica_op *function = type ? MICA_BUILD(own->site->builder, "llvm.func",
                                        MICA_NAMED_ATTRS({"sym_name", name}, {"function_type", mica_type_as_attr(type)},
                                                         {"sym_visibility", mica_op_attr(op, "sym_visibility")}))
                           : NULL;
  if (function)
    copy_discardable(op, function);
  return function;
}

// Gives a block the arguments of a signature in place of its own.
static bool convert_block(const signature *own, mica_block *block) {
  const mica_llvm_site *site = own->site;
  const size_t count = mica_block_argument_count(block);
  bool *is_old = MICA_SCRATCH(mica_block_context(block), bool, count + mica_type_input_count(own->lowered));
  for (size_t i = 0; i < count; i++)
    for (size_t j = own->starts[i]; j < own->starts[i + 1]; j++)
      mica_block_append_argument(block, mica_type_inputs(own->lowered)[j],
                                 mica_value_loc(mica_block_argument(block, i)));
  mica_builder_set_point(site->builder, block, mica_block_first_op(block));
  mica_value **inputs = signature_receive(own, mica_block_arguments(block) + count);
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_type_inputs(own->type)[i];
    mica_value *input = in_form(site, type, inputs[i], mica_llvm_convert_type(site, type));
    if (!(is_old[i] =
              mica_rewriter_replace_value(site->rewriter, mica_block_argument(block, i), (mica_value_list){&input, 1})))
      return false;
  }
  mica_block_erase_arguments(block, is_old);
  return true;
}

// A block that a branch leads to is converted along with that branch.
static bool convert_body(const signature *own, const mica_op *function) {
  MICA_EACH_BLOCK (block, mica_op_region(function, 0)) {
    const size_t count = mica_block_argument_count(block);
    signature taken = *own;
    if (!count || mica_block_first_edge(block))
      continue;
    const mica_type *type = mica_type_function(mica_op_context(function),
                                               mica_value_types(mica_block_arguments(block), count), count, NULL, 0);
    if ((mica_block_previous(block) && !signature_make(&taken, own->site, type, DESCRIPTORS)) ||
        !convert_block(&taken, block))
      return false;
  }
  return true;
}

// Gives a function the body that calls the same function under another signature.
static bool forward(const signature *own, const mica_op *function, const signature *other, const mica_op *callee) {
  const mica_llvm_site *site = own->site;
  const size_t count = mica_type_result_count(own->type);
  mica_value **arguments = mica_block_arguments(mica_builder_add_block(
      site->builder, mica_op_region(function, 0), mica_type_inputs(own->lowered), mica_type_input_count(own->lowered)));
  mica_value **results = MICA_SCRATCH(mica_op_context(function), mica_value *, count);
  if (!signature_call(other, name_of(mica_symbol_name(callee)), NULL, signature_receive(own, arguments), results))
    return false;
  mica_value *packed = count ? pack_results(site, own->packed, mica_type_results(own->type), results, count) : NULL;
  if (signature_returns_by_pointer(own))
    MICA_BUILD(site->builder, "llvm.store", MICA_OPERANDS(packed, arguments[0]));
  else if (!count && mica_type_result_count(own->lowered))
    packed = mica_llvm_int(site->builder, mica_type_results(own->lowered)[0], 0);
  return MICA_BUILD(site->builder, "llvm.return", .operands = &packed,
                    .operand_count = mica_type_result_count(own->lowered)) != NULL;
}

// C calls a function that is defined here through `_mlir_ciface_NAME`, and defines that for one that is not.
static bool add_c_interface(const signature *own, mica_op *function) {
  mica_context *context = mica_op_context(function);
  signature outer;
  if (mica_attr_int_value(mica_op_attr(own->site->op, "func.varargs")))
    return mica_rewriter_decline(own->site->rewriter, "a variadic function can have no C interface");
  mica_buffer *name = mica_buffer_create(mica_context_scratch(context));
  mica_buffer_printf(name, "_mlir_ciface_%s", name_of(mica_symbol_name(function)));
  mica_op *wrapper = signature_make(&outer, own->site, own->type, C_INTERFACE)
                         ? declare(&outer, mica_attr_string(context, mica_buffer_text(name)))
                         : NULL;
  if (!wrapper)
    return false;
  const bool is_defined = mica_op_entry(function, 0);
  if (!is_defined)
    mica_op_set_attr(function, "linkage", linkage_named(context, "private"));
  if (is_defined ? !forward(&outer, wrapper, own, function) : !forward(own, function, &outer, wrapper))
    return false;
  signature_set_attrs(&outer, own->site->op, wrapper);
  return true;
}

static const mica_attr *no_effects(mica_context *context) {
  const mica_attr *none = mica_attr_enum(context, "llvm.mod_ref", 0), *all[] = {none, none, none, none, none, none};
  return mica_attr_get(context, "llvm.memory_effects", all, MICA_COUNT(all));
}

static bool lower_function(mica_llvm_site *site) {
  const mica_op *op = site->op;
  mica_context *context = mica_op_context(op);
  signature own;
  mica_op *function = make_own_signature(&own, site, mica_op_function_type(op), mica_symbol_name(op))
                          ? declare(&own, mica_symbol_name(op))
                          : NULL;
  if (!function)
    return false;
  if (mica_op_attr(op, "llvm.linkage"))
    mica_op_set_attr(function, "linkage", mica_op_attr(op, "llvm.linkage"));
  else if (mica_llvm_option(site->pass, "convention") && mica_op_entry(op, 0) &&
           mica_symbol_visibility(op) != MICA_PUBLIC)
    mica_op_set_attr(function, "linkage", linkage_named(context, "internal"));
  if (mica_op_attr(op, "llvm.readnone"))
    mica_op_set_attr(function, "memory_effects", no_effects(context));
  mica_region_move_blocks(mica_op_region(op, 0), mica_op_region(function, 0), NULL);
  signature_set_attrs(&own, op, function);
  return convert_body(&own, function) &&
         (!mica_op_attr(op, "llvm.emit_c_interface") || own.convention == BARE || add_c_interface(&own, function));
}

// One function can ask for bare pointers. Its calls must know that before it is replaced.
static bool mark_bare_calls(mica_op *root, const mica_pass *pass, void *user_data) {
  (void)pass, (void)user_data;
  mica_symbols *symbols = mica_symbols_create(mica_context_scratch(mica_op_context(root)));
  MICA_EACH_NESTED_OP (op, root) {
    const mica_op *callee =
        mica_op_is(op, "func.call") ? mica_symbols_resolve(symbols, op, mica_op_attr(op, "callee")) : NULL;
    if (callee && mica_op_attr(callee, "llvm.bareptr"))
      mica_op_set_attr(op, "llvm.bareptr", mica_op_attr(callee, "llvm.bareptr"));
  }
  return true;
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("func.func"), .lower = lower_function},
    {MICA_LLVM_RULE("func.return"), .lower = lower_return},
    {MICA_LLVM_RULE("func.call, func.call_indirect"), .lower = lower_call},
    {MICA_LLVM_RULE("func.constant"), .build = build_address},
    {0},
};

const mica_pass_def *mica_func_to_llvm_passes(void) {
  static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("func"), .rules = rules, .expand = mark_bare_calls};
  static const mica_pass_def passes[] = {
      {MICA_PASS("convert-func-to-llvm", "Turns functions and calls into those of `llvm`, with MLIR's convention."),
       MICA_LLVM_PASS(&lowering), .title = "ConvertFuncToLLVMPass", .anchor = "builtin.module",
       .options = MICA_LLVM_INDEX_OPTION ", use-bare-ptr-memref-call-conv: bool = false", .depends = "func, llvm",
       .gives_way = true},
      {0},
  };
  return passes;
}
