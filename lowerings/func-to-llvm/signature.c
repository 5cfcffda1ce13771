// The calling conventions. Each gives a form to every input and result, and the rest follows from that: a caller puts
// its values in those forms, and spreads each memref over several arguments or stores it behind one.
#include "signature.h"

static bool is_aggregate(const mica_type *type) {
  return mica_type_is(type, "llvm.struct") || mica_type_is(type, "llvm.array");
}

static bool are_plain(const mica_type *const *types, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (is_memref(types[i]) &&
        (mica_type_rank(types[i]) == MICA_UNRANKED || mica_type_layout(types[i]) || mica_type_memory_space(types[i])))
      return false;
  return true;
}

calling_convention convention_of(const mica_llvm_site *site, const mica_type *type) {
  if (mica_llvm_option(site->pass, "use-bare-ptr-memref-call-conv"))
    return BARE;
  if (mica_llvm_option(site->pass, "convention") && are_plain(mica_type_inputs(type), mica_type_input_count(type)) &&
      are_plain(mica_type_results(type), mica_type_result_count(type)))
    return PLAIN;
  return mica_op_attr(site->op, "llvm.bareptr") ? BARE : DESCRIPTORS;
}

// Forms

static bool is_all_static(const mica_type *memref) {
  const size_t rank = mica_type_rank(memref);
  if (rank == MICA_UNRANKED)
    return false;
  int64_t *strides = MICA_SCRATCH(mica_type_context(memref), int64_t, rank), offset;
  bool is_static = mica_type_get_strides(memref, strides, &offset) && offset != MICA_DYNAMIC;
  for (size_t i = 0; i < rank; i++)
    is_static &= strides[i] != MICA_DYNAMIC && mica_type_shape(memref)[i] != MICA_DYNAMIC;
  return is_static;
}

static const mica_type *form_of(const signature *self, const mica_type *type) {
  if (!is_memref(type) || self->convention == PLAIN)
    return mica_llvm_convert_type(self->site, type);
  const mica_type *descriptor = mica_llvm_descriptor_type(self->site, type);
  if (!descriptor || self->convention != BARE)
    return descriptor;
  if (is_all_static(type))
    return mica_llvm_member(descriptor, MICA_LLVM_ALIGNED);
  mica_rewriter_decline(self->site->rewriter,
                        "a bare pointer stands only for a memref whose type states its whole layout");
  return NULL;
}

static const mica_type **forms_of(const signature *self, const mica_type *const *types, size_t count) {
  const mica_type **forms = MICA_SCRATCH(mica_type_context(self->type), const mica_type *, count + 1);
  for (size_t i = 0; i < count; i++)
    if (!(forms[i] = form_of(self, types[i])))
      return NULL;
  return forms;
}

mica_value *in_form(const mica_llvm_site *site, const mica_type *type, mica_value *value, const mica_type *form) {
  return is_memref(type) ? mica_llvm_memref_change_form(site, type, value, form) : value;
}

// Spreading. A form has numbers and pointers at most two levels down.

typedef struct leaf {
  const mica_type *type;
  int64_t position[2];
  size_t depth;
} leaf;

typedef MICA_VECTOR(leaf) leaf_vector;

static void add_leaves(leaf_vector *leaves, leaf parent) {
  if (!is_aggregate(parent.type))
    MICA_VECTOR_PUSH(leaves, parent);
  for (uint64_t i = 0; i < mica_llvm_member_count(parent.type); i++) {
    leaf child = parent;
    child.type = mica_llvm_member(parent.type, i);
    child.position[child.depth++] = (int64_t)i;
    add_leaves(leaves, child);
  }
}

static bool is_behind_pointer(const signature *self, size_t input) {
  return self->convention == C_INTERFACE && is_memref(mica_type_inputs(self->type)[input]);
}

// The arguments that stand for one input.
static const leaf_vector *leaves_of(const signature *self, size_t input) {
  mica_context *context = mica_type_context(self->type);
  leaf_vector *leaves = mica_vector_create(mica_context_scratch(context));
  if (is_behind_pointer(self, input))
    MICA_VECTOR_PUSH(leaves, {.type = mica_llvm_type_pointer(context, 0)});
  else if (is_memref(mica_type_inputs(self->type)[input]))
    add_leaves(leaves, (leaf){.type = self->inputs[input]});
  else
    MICA_VECTOR_PUSH(leaves, {.type = self->inputs[input]});
  return leaves;
}

bool signature_returns_by_pointer(const signature *self) {
  return self->convention == C_INTERFACE && mica_type_is(self->packed, "llvm.struct");
}

bool signature_make(signature *made, const mica_llvm_site *site, const mica_type *type, calling_convention convention) {
  mica_context *context = mica_type_context(type);
  const size_t input_count = mica_type_input_count(type), result_count = mica_type_result_count(type);
  *made = (signature){site, convention, type, .starts = MICA_SCRATCH(context, size_t, input_count + 1)};
  if (!(made->inputs = forms_of(made, mica_type_inputs(type), input_count)) ||
      !(made->results = forms_of(made, mica_type_results(type), result_count)))
    return false;
  made->packed =
      result_count > 1 ? mica_llvm_type_struct(context, made->results, result_count, false) : made->results[0];
  mica_list *arguments = mica_list_create(mica_context_scratch(context));
  if (signature_returns_by_pointer(made))
    mica_list_push(arguments, mica_llvm_type_pointer(context, 0));
  made->starts[0] = mica_list_count(arguments);
  for (size_t i = 0; i < input_count; i++) {
    const leaf_vector *leaves = leaves_of(made, i);
    for (size_t j = 0; j < leaves->count; j++)
      mica_list_push(arguments, leaves->items[j].type);
    made->starts[i + 1] = mica_list_count(arguments);
  }
  made->lowered = mica_type_function(context, mica_list_items(arguments), mica_list_count(arguments), &made->packed,
                                     made->packed && !signature_returns_by_pointer(made));
  return true;
}

// Crossing

static mica_value *receive(const signature *self, size_t input, mica_value *const *arguments) {
  mica_builder *builder = self->site->builder;
  if (is_behind_pointer(self, input))
    return MICA_BUILD_VALUE(builder, "llvm.load", MICA_OPERANDS(*arguments), MICA_RESULTS(self->inputs[input]));
  const leaf_vector *leaves = leaves_of(self, input);
  mica_value *whole =
      leaves->items[0].depth ? MICA_BUILD_VALUE(builder, "llvm.mlir.poison", MICA_RESULTS(self->inputs[input])) : NULL;
  for (size_t i = 0; i < leaves->count; i++)
    whole = mica_llvm_insert(builder, whole, arguments[i], leaves->items[i].position, leaves->items[i].depth);
  return whole;
}

mica_value **signature_receive(const signature *self, mica_value *const *arguments) {
  mica_value **inputs = MICA_SCRATCH(mica_type_context(self->type), mica_value *, mica_type_input_count(self->type));
  for (size_t i = 0; i < mica_type_input_count(self->type); i++)
    inputs[i] = receive(self, i, arguments + self->starts[i]);
  return inputs;
}

// Only a wrapper needs this, and it has no loop.
static mica_value *make_room(const mica_llvm_site *site, const mica_type *type) {
  return MICA_BUILD_VALUE(site->builder, "llvm.alloca", MICA_OPERANDS(mica_llvm_int(site->builder, site->index, 1)),
                          MICA_RESULTS(mica_llvm_type_pointer(mica_type_context(type), 0)),
                          MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}));
}

static void pass(const signature *self, size_t input, mica_value *value, mica_value **arguments) {
  mica_builder *builder = self->site->builder;
  const leaf_vector *leaves = leaves_of(self, input);
  value = in_form(self->site, mica_type_inputs(self->type)[input], value, self->inputs[input]);
  if (is_behind_pointer(self, input))
    MICA_BUILD(builder, "llvm.store", MICA_OPERANDS(value, *arguments = make_room(self->site, self->inputs[input])));
  else
    for (size_t i = 0; i < leaves->count; i++)
      arguments[i] = mica_llvm_extract(builder, value, leaves->items[i].position, leaves->items[i].depth);
}

mica_op *signature_call(const signature *self, const char *name, mica_value *address, mica_value *const *inputs,
                        mica_value **results) {
  const mica_llvm_site *site = self->site;
  const size_t count = mica_type_input_count(self->lowered), result_count = mica_type_result_count(self->type);
  const mica_type *result = mica_type_result_count(self->lowered) ? mica_type_results(self->lowered)[0] : NULL;
  mica_value **operands = MICA_SCRATCH(mica_type_context(self->type), mica_value *, count + 1),
             **arguments = operands + 1;
  operands[0] = address;
  if (signature_returns_by_pointer(self))
    arguments[0] = make_room(site, self->packed);
  for (size_t i = 0; i < mica_type_input_count(self->type); i++)
    pass(self, i, inputs[i], arguments + self->starts[i]);
  mica_op *call = name ? mica_llvm_call(site, name, arguments, count, result)
                       : MICA_BUILD(site->builder, "llvm.call", MICA_FIELDS({"callee_operands", operands, count + 1}),
                                    .result_types = &result, .result_count = result != NULL);
  if (!call || !result_count)
    return call;
  mica_value *packed =
      result ? mica_op_result(call, 0)
             : MICA_BUILD_VALUE(site->builder, "llvm.load", MICA_OPERANDS(arguments[0]), MICA_RESULTS(self->packed));
  for (size_t i = 0; i < result_count; i++)
    results[i] = mica_llvm_extract(site->builder, packed, &(int64_t){(int64_t)i}, result_count > 1);
  return call;
}

mica_value *pack_results(const mica_llvm_site *site, const mica_type *packed, const mica_type *const *types,
                         mica_value *const *values, size_t count) {
  if (count == 1)
    return in_form(site, types[0], values[0], packed);
  mica_value *whole = MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(packed));
  for (size_t i = 0; i < count; i++)
    whole = mica_llvm_insert(site->builder, whole, in_form(site, types[i], values[i], mica_llvm_member(packed, i)),
                             &(int64_t){(int64_t)i}, 1);
  return whole;
}

// Attributes

// C expects a narrow integer to come extended.
static const mica_attr *with_extension(const mica_attr *attrs, const mica_type *type) {
  mica_context *context = mica_type_context(type);
  const uint32_t width = mica_type_kind_of(type) == MICA_TYPE_INTEGER ? mica_type_width(type) : 0;
  if (!width || width >= 32 || mica_dictionary_find(attrs, MICA_STR("llvm.zeroext")) ||
      mica_dictionary_find(attrs, MICA_STR("llvm.signext")))
    return attrs;
  const char *name = width == 1 || mica_type_signedness(type) == MICA_UNSIGNED ? "llvm.zeroext" : "llvm.signext";
  return mica_dictionary_with(attrs, mica_attr_string(context, mica_str_from(name)), mica_attr_unit(context));
}

static const mica_attr *attrs_at(const mica_op *op, const char *name, size_t index) {
  const mica_attr *all = mica_op_attr(op, name);
  return index < mica_attr_child_count(all) ? mica_attr_child(all, index) : NULL;
}

static void set_dictionaries(mica_op *op, const char *name, const mica_attr **dictionaries, size_t count) {
  mica_context *context = mica_op_context(op);
  bool has_any = false;
  for (size_t i = 0; i < count; i++) {
    has_any |= mica_dictionary_count(dictionaries[i]) != 0;
    dictionaries[i] = dictionaries[i] ? dictionaries[i] : mica_attr_dictionary(context, NULL, NULL, 0);
  }
  if (has_any)
    mica_op_set_attr(op, name, mica_attr_array(context, dictionaries, count));
}

// What is said of a memref holds for its pointer, unless that is one of a descriptor's two. A call by name follows its
// function in how it extends arguments. And a caller relies on no extension of a result, since compilers differ in
// that.
void signature_set_attrs(const signature *self, const mica_op *from, mica_op *to) {
  const bool extends = mica_llvm_option(self->site->pass, "convention") && !mica_op_attr(to, "callee");
  const size_t count = mica_type_input_count(self->lowered);
  const mica_attr **attrs = MICA_SCRATCH(mica_op_context(to), const mica_attr *, count);
  for (size_t i = 0; i < mica_type_input_count(self->type); i++) {
    const mica_type *type = mica_type_inputs(self->type)[i];
    const mica_attr *own = is_memref(type) && self->convention == DESCRIPTORS ? NULL : attrs_at(from, "arg_attrs", i);
    attrs[self->starts[i]] = extends ? with_extension(own, type) : own;
  }
  set_dictionaries(to, "arg_attrs", attrs, count);
  if (mica_type_result_count(self->type) != 1 || is_aggregate(self->packed))
    return;
  const mica_attr *own = attrs_at(from, "res_attrs", 0);
  if (extends && mica_op_region_count(to) && mica_op_entry(to, 0))
    own = with_extension(own, mica_type_results(self->type)[0]);
  set_dictionaries(to, "res_attrs", &own, 1);
}
