// Calls, returns and the addresses of functions.
#include "rules.h"

// The ranked descriptor that an unranked one points to is on the stack. So a function returns a copy on the heap, and
// its caller moves that to its own stack.
static mica_value *move_descriptor(const mica_llvm_site *site, const mica_type *type, mica_value *unranked,
                                   bool to_heap) {
  if (!is_memref(type) || mica_type_rank(type) != MICA_UNRANKED)
    return unranked;
  mica_builder *builder = site->builder;
  mica_context *context = mica_type_context(type);
  const mica_type *pointer = mica_llvm_type_pointer(context, 0);
  const mica_type *head = mica_llvm_descriptor_type(
      site, mica_type_memref(mica_type_element(type), NULL, 0, NULL, mica_type_memory_space(type)));
  mica_value *rank = mica_llvm_extract(builder, unranked, &(int64_t){0}, 1),
             *source = mica_llvm_extract(builder, unranked, &(int64_t){1}, 1);
  mica_value *head_size = mica_llvm_size_of(site, head, (mica_index){.constant = 1});
  mica_value *rest_size =
      mica_llvm_size_of(site, mica_llvm_type_array(site->index, 2), (mica_index){rank, MICA_DYNAMIC});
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
bool lower_func_return(mica_llvm_site *site) {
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

bool lower_func_call(mica_llvm_site *site) {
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

mica_value *build_func_address(mica_llvm_site *site) {
  const mica_type *type = mica_value_type(mica_op_result(site->op, 0));
  signature callee;
  return make_own_signature(&callee, site, type, mica_attr_child(mica_op_attr(site->op, "value"), 0))
             ? MICA_BUILD_VALUE(site->builder, "llvm.mlir.addressof", MICA_RESULTS(site->types[0]),
                                MICA_NAMED_ATTRS({"global_name", mica_op_attr(site->op, "value")}))
             : NULL;
}
