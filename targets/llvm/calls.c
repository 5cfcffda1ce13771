// Calls of functions, intrinsics and inline assembly. LLVM declares an intrinsic itself, and finds its overload.
#include "writer.h"

#include <mica/llvm_intrinsic.h>

#include <inttypes.h>
#include <string.h>

static const char *argument_text(writer *w, const mica_value *value, const char *attrs) {
  const char *type = type_text(w, mica_value_type(value));
  return TEXT(w, "%s%s %s", type, attrs, value_text(w, value));
}

static const char *arguments_text(writer *w, const mica_op *op, mica_value *const *values, size_t count) {
  mica_buffer *arguments = new_piece(w);
  for (size_t i = 0; i < count; i++)
    add_item(arguments, argument_text(w, values[i], parameter_attrs_text(w, op, "arg_attrs", i)));
  return piece_text(arguments);
}

static void put_bundles(writer *w, const mica_op *op) {
  const mica_attr *sizes = find_attr(op, "op_bundle_sizes");
  if (!mica_elements_count(sizes))
    return;
  mica_value *const *next = mica_op_field_values(op, "op_bundle_operands", NULL);
  mica_buffer *bundles = new_piece(w);
  for (uint64_t i = 0; i < mica_elements_count(sizes); i++) {
    mica_buffer *operands = new_piece(w);
    for (int64_t left = mica_elements_int(sizes, i); left > 0; left--)
      add_item(operands, typed_text(w, *next++));
    add_item(bundles, TEXT(w, "%s(%s)", string_text(w, mica_attr_child(mica_op_attr(op, "op_bundle_tags"), i)),
                           piece_text(operands)));
  }
  PUT(w, " [ %s ]", piece_text(bundles));
}

static void put_call(writer *w, const mica_op *op, const char *callee, const char *arguments) {
  const mica_attr *variadic = find_attr(op, "var_callee_type");
  const mica_attr *tail = find_attr(op, mica_op_is(op, "llvm.call") ? "TailCallKind" : "tail_call_kind");
  if (mica_attr_int_value(tail))
    PUT(w, "%s ", case_text(w, "llvm.tailcallkind", tail));
  PUT(w, "%s%s%s%s %s %s(%s)%s", mica_op_successor_count(op) ? "invoke" : "call", flags_text(w, op),
      convention_text(w, op), parameter_attrs_text(w, op, "res_attrs", 0),
      variadic ? type_text(w, mica_attr_as_type(variadic)) : result_type_text(w, op), callee, arguments,
      function_attrs_text(w, op));
  put_bundles(w, op);
}

void write_call(writer *w, const mica_op *op) {
  const mica_attr *callee = mica_op_attr(op, "callee");
  size_t count;
  mica_value *const *operands = mica_op_field_values(op, "callee_operands", &count);
  const char *target = callee ? symbol_text(w, '@', callee) : value_text(w, operands[0]);
  put_call(w, op, target, arguments_text(w, op, operands + !callee, count - !callee));
  if (mica_op_successor_count(op))
    PUT(w, " to %s unwind %s", successor_text(w, op, 0), successor_text(w, op, 1));
}

void write_named_intrinsic(writer *w, const mica_op *op) {
  size_t count;
  mica_value *const *arguments = mica_op_field_values(op, "args", &count);
  put_call(w, op, symbol_text(w, '@', mica_op_attr(op, "intrin")), arguments_text(w, op, arguments, count));
}

void write_assembly(writer *w, const mica_op *op) {
  static const keyword options[] = {{"has_side_effects", "sideeffect"}, {"is_align_stack", "alignstack"}, {0}};
  mica_buffer *arguments = new_piece(w);
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_attr *all = mica_op_attr(op, "operand_attrs");
    const mica_attr *attrs = i < mica_attr_child_count(all) ? mica_attr_child(all, i) : NULL;
    const mica_type *element = mica_attr_as_type(mica_dictionary_find(attrs, MICA_STR("elementtype")));
    add_item(arguments, argument_text(w, mica_op_operand(op, i),
                                      element ? TEXT(w, " elementtype(%s)", type_text(w, element)) : ""));
  }
  put_call(w, op,
           TEXT(w, "asm%s%s %s, %s", keywords_text(w, op, options),
                mica_attr_int_value(mica_op_attr(op, "asm_dialect")) ? " inteldialect" : "",
                string_text(w, mica_op_attr(op, "asm_string")), string_text(w, mica_op_attr(op, "constraints"))),
           piece_text(arguments));
}

// Ops that are intrinsics

typedef struct intrinsic_call {
  const mica_op *op;
  const mica_llvm_intrinsic_interface *intrinsic;
  mica_buffer *arguments;
  size_t count;
} intrinsic_call;

static void pass_attr(writer *w, intrinsic_call *call, const mica_attr *value) {
  const mica_type *type = mica_attr_type(value);
  add_item(call->arguments, type ? TEXT(w, "%s %s", type_text(w, type), constant_text(w, type, value))
                                 : TEXT(w, "metadata !{%s}", node_text(w, value)));
  call->count++;
}

static void pass_operands(writer *w, intrinsic_call *call, const mica_field *field) {
  const char *name = mica_field_name(field), *aligned = call->intrinsic->aligned;
  const int64_t alignment =
      aligned && !strcmp(name, aligned) ? mica_attr_int_value(find_attr(call->op, "alignment")) : 0;
  size_t count;
  mica_value *const *values = mica_op_field_values(call->op, name, &count);
  for (size_t i = 0; i < count; i++, call->count++)
    add_item(call->arguments, argument_text(w, values[i],
                                            alignment ? TEXT(w, " align %" PRId64, alignment)
                                                      : parameter_attrs_text(w, call->op, "arg_attrs", call->count)));
  if (!count && mica_field_arity_of(field) == MICA_ARITY_OPTIONAL)
    add_item(call->arguments, TEXT(w, "%s poison", result_type_text(w, call->op)));
}

static void pass_named(writer *w, intrinsic_call *call, const char *name) {
  const mica_field *field = mica_op_kind_find_field(mica_op_kind_of(call->op), name);
  if (field && mica_field_role_of(field) == MICA_FIELD_OPERAND)
    pass_operands(w, call, field);
  else if (find_attr(call->op, name))
    pass_attr(w, call, mica_op_attr(call->op, name));
  else
    REFUSE(w, "is to pass '{}' to '{}', but has no such operand or attribute", name, call->intrinsic->name);
}

static bool is_passed_by_default(const intrinsic_call *call, const mica_field *field) {
  const char *name = mica_field_name(field);
  if (mica_field_role_of(field) == MICA_FIELD_OPERAND)
    return mica_field_arity_of(field) != MICA_ARITY_GROUPS;
  return mica_field_arity_of(field) == MICA_ARITY_ONE && !mica_field_default(field) &&
         mica_attr_kind_of(mica_op_attr(call->op, name)) != MICA_ATTR_DENSE_ARRAY &&
         !(call->intrinsic->aligned && !strcmp(name, "alignment"));
}

static void pass_all(writer *w, intrinsic_call *call, mica_field_role role) {
  const mica_field *field;
  for (size_t i = 0; (field = mica_op_kind_field(mica_op_kind_of(call->op), role, i)); i++)
    if (is_passed_by_default(call, field))
      pass_named(w, call, mica_field_name(field));
}

void write_intrinsic(writer *w, const mica_op *op) {
  intrinsic_call call = {op, mica_op_interface(op, w->intrinsic), new_piece(w), 0};
  if (mica_op_result_count(op) > 1 || mica_op_region_count(op) || mica_op_successor_count(op))
    REFUSE(w, "is to be an intrinsic, which has at most one result, and no regions or successors");
  for (const char *const *name = call.intrinsic->arguments; name && *name; name++)
    pass_named(w, &call, *name);
  if (!call.intrinsic->arguments) {
    pass_all(w, &call, MICA_FIELD_OPERAND);
    pass_all(w, &call, MICA_FIELD_ATTR);
  }
  put_call(w, op, symbol_text(w, '@', mica_attr_string(w->context, mica_str_from(call.intrinsic->name))),
           piece_text(call.arguments));
}
