// Functions, and the wrappers of `llvm.emit_c_interface`.
#include "rules.h"

static mica_op *declare(const signature *own, const mica_attr *name) {
  mica_op *op = own->site->op;
  const mica_type *type = mica_llvm_type_function(own->lowered, mica_attr_int_value(mica_op_attr(op, "func.varargs")));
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

const mica_attr *c_interface_name(const mica_op *function) {
  mica_buffer *name = mica_buffer_create(mica_context_scratch(mica_op_context(function)));
  mica_buffer_printf(name, "_mlir_ciface_%s", name_of(mica_symbol_name(function)));
  return mica_attr_string(mica_op_context(function), mica_buffer_text(name));
}

// A plain function that is only declared is C's own under its own name, whatever it asks for.
static bool has_c_interface(const signature *own, const mica_op *function) {
  return mica_op_attr(own->site->op, "llvm.emit_c_interface") && own->convention != BARE &&
         (own->convention != PLAIN || mica_op_entry(function, 0));
}

// C calls a function that is defined here through `_mlir_ciface_NAME`, and defines that for one that is not. C that
// knows the plain convention may bring a wrapper of its own.
static bool add_c_interface(const signature *own, mica_op *function) {
  mica_context *context = mica_op_context(function);
  signature outer;
  if (mica_attr_int_value(mica_op_attr(own->site->op, "func.varargs")))
    return mica_rewriter_decline(own->site->rewriter, "a variadic function can have no C interface");
  mica_op *wrapper =
      signature_make(&outer, own->site, own->type, C_INTERFACE) ? declare(&outer, c_interface_name(function)) : NULL;
  if (!wrapper)
    return false;
  const bool is_defined = mica_op_entry(function, 0);
  if (!is_defined)
    mica_op_set_attr(function, "linkage", mica_attr_enum_case(context, "llvm.linkage", "private"));
  else if (own->convention == PLAIN)
    mica_op_set_attr(wrapper, "linkage", mica_attr_enum_case(context, "llvm.linkage", "weak"));
  if (is_defined ? !forward(&outer, wrapper, own, function) : !forward(own, function, &outer, wrapper))
    return false;
  signature_set_attrs(&outer, own->site->op, wrapper);
  return true;
}

static const mica_attr *no_effects(mica_context *context) {
  const mica_attr *none = mica_attr_enum(context, "llvm.mod_ref", 0), *all[] = {none, none, none, none, none, none};
  return mica_attr_get(context, "llvm.memory_effects", all, MICA_COUNT(all));
}

bool lower_func_definition(mica_llvm_site *site) {
  const mica_op *op = site->op;
  mica_context *context = mica_op_context(op);
  signature own;
  mica_op *function = make_own_signature(&own, site, mica_op_function_type(op), mica_symbol_name(op))
                          ? declare(&own, mica_symbol_name(op))
                          : NULL;
  if (!function)
    return false;
  if (mica_op_attr(op, "llvm.linkage"))
    set_if_admitted(function, "linkage", mica_op_attr(op, "llvm.linkage"));
  else if (mica_llvm_option(site->pass, "convention") && mica_op_entry(op, 0) &&
           mica_symbol_visibility(op) != MICA_PUBLIC)
    mica_op_set_attr(function, "linkage", mica_attr_enum_case(context, "llvm.linkage", "internal"));
  if (mica_op_attr(op, "llvm.readnone"))
    mica_op_set_attr(function, "memory_effects", no_effects(context));
  mica_region_move_blocks(mica_op_region(op, 0), mica_op_region(function, 0), NULL);
  signature_set_attrs(&own, op, function);
  return convert_body(&own, function) && (!has_c_interface(&own, function) || add_c_interface(&own, function));
}
