// Types as LLVM spells them.
#include "writer.h"

#include <inttypes.h>
#include <string.h>

static const char *const float_names[] = {
    [MICA_FLOAT_BF16] = "bfloat", [MICA_FLOAT_F16] = "half",     [MICA_FLOAT_F32] = "float",
    [MICA_FLOAT_F64] = "double",  [MICA_FLOAT_F80] = "x86_fp80", [MICA_FLOAT_F128] = "fp128",
};

const char *address_space_text(const writer *w, uint64_t space) {
  return space ? TEXT(w, " addrspace(%" PRIu64 ")", space) : "";
}

static const char *members_text(writer *w, const mica_type *type) {
  mica_buffer *members = new_piece(w);
  for (uint64_t i = 0; i < mica_llvm_member_count(type); i++)
    add_item(members, type_text(w, mica_llvm_member(type, i)));
  const brackets around = brackets_of(type);
  return TEXT(w, "%s%s%s", around.open, piece_text(members), around.close);
}

static const char *struct_text(writer *w, const mica_type *type) {
  if (!mica_llvm_struct_name(type))
    return members_text(w, type);
  if (!mica_map_set(w->known_structs, type, type))
    mica_list_push(w->structs, type);
  return symbol_text(w, '%', mica_llvm_struct_name(type));
}

static const char *function_text(writer *w, const mica_type *type) {
  const mica_type *signature = mica_llvm_signature(type);
  mica_buffer *inputs = new_piece(w);
  for (size_t i = 0; i < mica_type_input_count(signature); i++)
    add_item(inputs, type_text(w, mica_type_inputs(signature)[i]));
  if (mica_llvm_is_variadic(type))
    add_item(inputs, "...");
  const char *result = mica_type_result_count(signature) ? type_text(w, mica_type_results(signature)[0]) : "void";
  return TEXT(w, "%s (%s)", result, piece_text(inputs));
}

static const char *extension_text(writer *w, const mica_type *type) {
  const mica_attr *types = mica_type_parameter(type, "types"), *integers = mica_type_parameter(type, "integers");
  mica_buffer *parts = new_piece(w);
  add_item(parts, string_text(w, mica_type_parameter(type, "name")));
  for (size_t i = 0; i < mica_attr_child_count(types); i++)
    add_item(parts, type_text(w, mica_attr_as_type(mica_attr_child(types, i))));
  for (size_t i = 0; i < mica_attr_child_count(integers); i++)
    add_item(parts, TEXT(w, "%" PRId64, mica_attr_int_value(mica_attr_child(integers, i))));
  return TEXT(w, "target(%s)", piece_text(parts));
}

// NULL for a type of another dialect. Those with no parameters have the names that LLVM gives them.
static const char *dialect_type_text(writer *w, const mica_type *type) {
  static const char prefix[] = "llvm.";
  if (mica_type_is(type, "llvm.ptr"))
    return TEXT(w, "ptr%s", address_space_text(w, mica_llvm_address_space(type)));
  if (mica_type_is(type, "llvm.struct"))
    return struct_text(w, type);
  if (mica_type_is(type, "llvm.array"))
    return TEXT(w, "[%" PRIu64 " x %s]", mica_llvm_member_count(type), type_text(w, mica_llvm_member(type, 0)));
  if (mica_type_is(type, "llvm.func"))
    return function_text(w, type);
  if (mica_type_is(type, "llvm.target"))
    return extension_text(w, type);
  return strncmp(mica_type_name(type), prefix, strlen(prefix)) ? NULL : mica_type_name(type) + strlen(prefix);
}

static const char *builtin_type_text(writer *w, const mica_type *type) {
  enum { WIDEST = 1 << 23 };
  const uint32_t width = mica_type_width(type);
  const mica_float_format format = mica_type_float_format(type);
  switch (mica_type_kind_of(type)) {
  case MICA_TYPE_INTEGER:
    return width && width <= WIDEST ? TEXT(w, "i%" PRIu32, width) : NULL;
  case MICA_TYPE_FLOAT:
    return format < MICA_COUNT(float_names) ? float_names[format] : NULL;
  case MICA_TYPE_VECTOR:
    return mica_type_rank(type) != 1
               ? NULL
               : TEXT(w, "<%s%" PRId64 " x %s>", mica_type_is_scalable(type, 0) ? "vscale x " : "",
                      mica_type_shape(type)[0], type_text(w, mica_type_element(type)));
  default:
    return NULL;
  }
}

const char *type_text(writer *w, const mica_type *type) {
  const char *spelled =
      mica_type_kind_of(type) == MICA_TYPE_DIALECT ? dialect_type_text(w, type) : builtin_type_text(w, type);
  if (!spelled)
    REFUSE(w, "uses {}, which is no type of LLVM's", type);
  return spelled ? spelled : "";
}

const char *result_type_text(writer *w, const mica_op *op) {
  return mica_op_result_count(op) ? type_text(w, mica_value_type(mica_op_result(op, 0))) : "void";
}

// The list grows as the members of its structs are named.
const char *struct_definitions_text(writer *w) {
  mica_buffer *definitions = new_piece(w);
  for (size_t i = 0; i < mica_list_count(w->structs); i++) {
    const mica_type *type = mica_list_at(w->structs, i);
    mica_buffer_printf(definitions, "%s = type %s\n", struct_text(w, type),
                       mica_llvm_struct_is_opaque(type) ? "opaque" : members_text(w, type));
  }
  return piece_text(definitions);
}
