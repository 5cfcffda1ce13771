// The nodes of the builtin types, and which node a type belongs to. A leaf's id spells its type, so the two are matched
// by name, once for each type.
#include "lattice/builtin.h"

#include "attr/store.h"
#include "definition/schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LEAF(id, parent, c_name_, hash_, denotation_)                                                                  \
  MICA_NODE(id, parent), .concrete = true, .c_name = (c_name_), .hash = (hash_), .denotation = (denotation_)

// Parents come first. A hash is the 64-bit FNV-1a of the id.
static const mica_node_def nodes[] = {
    {MICA_NODE("any", NULL)},
    {MICA_NODE("number", "any")},
    {MICA_NODE("fixed", "number")},
    {MICA_NODE("integer", "fixed")},
    {MICA_NODE("integer.signless", "integer")},
    {MICA_NODE("integer.signed", "integer")},
    {MICA_NODE("integer.unsigned", "integer")},
    {MICA_NODE("float", "number")},
    {MICA_NODE("complex", "any")},
    {MICA_NODE("tuple", "any")},
    {MICA_NODE("function", "any")},
    {MICA_NODE("shaped", "any")},
    {MICA_NODE("vector", "shaped")},
    {MICA_NODE("memref", "shaped")},
    {MICA_NODE("tensor", "shaped")},
    {LEAF("none", "any", "void", 0x3C0D17BAD169557B, NULL)},
    {LEAF("index", "fixed", "int64_t", 0x83CF8E8F9081468B, NULL)},
    {LEAF("i1", "integer.signless", "bool", 0x08B70307B55BF1AF, "bool")},
    {LEAF("i8", "integer.signless", "int8_t", 0x08B70A07B55BFD94, "int8")},
    {LEAF("i16", "integer.signless", "int16_t", 0x2AEBBF192B3B86FB, "int16")},
    {LEAF("i32", "integer.signless", "int32_t", 0x2AF2B3192B419145, "int32")},
    {LEAF("i64", "integer.signless", "int64_t", 0x2AE1AF192B331746, "int64")},
    {LEAF("i128", "integer.signless", "mica_number", 0x2A2A82C47632484D, NULL)},
    {LEAF("si8", "integer.signed", "int8_t", 0x8248CB195CED0C0B, "int8")},
    {LEAF("si16", "integer.signed", "int16_t", 0x4E9EC718E6B1D602, "int16")},
    {LEAF("si32", "integer.signed", "int32_t", 0x4EA54B18E6B721FC, "int32")},
    {LEAF("si64", "integer.signed", "int64_t", 0x4EB64718E6C58E63, "int64")},
    {LEAF("si128", "integer.signed", "mica_number", 0x499491500022D4CA, NULL)},
    {LEAF("ui8", "integer.unsigned", "uint8_t", 0x4C9CD9193E0B6459, "uint8")},
    {LEAF("ui16", "integer.unsigned", "uint16_t", 0x3A00D2E46D6F5D98, "uint16")},
    {LEAF("ui32", "integer.unsigned", "uint32_t", 0x39FA4EE46D6A119E, "uint32")},
    {LEAF("ui64", "integer.unsigned", "uint64_t", 0x3A0B46E46D787739, "uint64")},
    {LEAF("ui128", "integer.unsigned", "mica_number", 0xFED18225F4478854, NULL)},
    {LEAF("f4E2M1FN", "float", "mica_number", 0x894EA40DFEF6DB2A, "float4e2m1")},
    {LEAF("f6E2M3FN", "float", "mica_number", 0x42FF81E7F5C452F2, NULL)},
    {LEAF("f6E3M2FN", "float", "mica_number", 0x0577EC9E28D204C6, NULL)},
    {LEAF("f8E5M2", "float", "mica_number", 0x9829714934F8534E, "float8e5m2")},
    {LEAF("f8E4M3", "float", "mica_number", 0x9154D149319E90AA, NULL)},
    {LEAF("f8E4M3FN", "float", "mica_number", 0xFF3E1CF5AEBEF0BE, "float8e4m3fn")},
    {LEAF("f8E5M2FNUZ", "float", "mica_number", 0x52272AEC6F6E641D, "float8e5m2fnuz")},
    {LEAF("f8E4M3FNUZ", "float", "mica_number", 0x154A36CA2E0A7FB1, "float8e4m3fnuz")},
    {LEAF("f8E4M3B11FNUZ", "float", "mica_number", 0xA0CEE2194D61571D, NULL)},
    {LEAF("f8E3M4", "float", "mica_number", 0x65FE814919109FBA, NULL)},
    {LEAF("f8E8M0FNU", "float", "mica_number", 0xBF980FEB59F07C2A, "float8e8m0")},
    {LEAF("bf16", "float", "mica_number", 0x907F899BA44BFF4A, "bfloat16")},
    {LEAF("f16", "float", "mica_number", 0xDD5C4C18FF6A0FCA, "float16")},
    {LEAF("tf32", "float", "mica_number", 0xF20FFDEF1546F6A2, NULL)},
    {LEAF("f32", "float", "float", 0xDD635018FF703544, "float")},
    {LEAF("f64", "float", "double", 0xDD744C18FF7EA1AB, "double")},
    {LEAF("f80", "float", "mica_number", 0xDD44BC18FF563C39, NULL)},
    {LEAF("f128", "float", "mica_number", 0x8DD7487A012CE872, NULL)},
    {LEAF("tensor.i1", "tensor", "bool *", 0xBBA4F1E644D7528C, "tensor(bool)")},
    {LEAF("tensor.i8", "tensor", "int8_t *", 0xBBA4FAE644D761D7, "tensor(int8)")},
    {LEAF("tensor.i16", "tensor", "int16_t *", 0xB099C446F9E1920E, "tensor(int16)")},
    {LEAF("tensor.i32", "tensor", "int32_t *", 0xB0A03046F9E6B540, "tensor(int32)")},
    {LEAF("tensor.i64", "tensor", "int64_t *", 0xB0964446F9DE82B7, "tensor(int64)")},
    {LEAF("tensor.ui8", "tensor", "uint8_t *", 0x4AAC4A46C0B80B70, "tensor(uint8)")},
    {LEAF("tensor.ui16", "tensor", "uint16_t *", 0x9AEC0E3978D51D97, "tensor(uint16)")},
    {LEAF("tensor.ui32", "tensor", "uint32_t *", 0x9AF2FA3978DB1A49, "tensor(uint32)")},
    {LEAF("tensor.ui64", "tensor", "uint64_t *", 0x9AFD0E3978E390CA, "tensor(uint64)")},
    {LEAF("tensor.bf16", "tensor", "uint16_t *", 0x6DED03C3589CB069, "tensor(bfloat16)")},
    {LEAF("tensor.f16", "tensor", "uint16_t *", 0xB9B66F46FF2B1FD7, "tensor(float16)")},
    {LEAF("tensor.f32", "tensor", "float *", 0xB9BD5B46FF311C89, "tensor(float)")},
    {LEAF("tensor.f64", "tensor", "double *", 0xB9C76F46FF39930A, "tensor(double)")},
    {0},
};

static const char tensor_prefix[] = "tensor.";
static const char *const integer_prefixes[] = {[MICA_SIGNLESS] = "i", [MICA_SIGNED] = "si", [MICA_UNSIGNED] = "ui"};
static const char *const integer_bounds[] = {
    [MICA_SIGNLESS] = "integer.signless", [MICA_SIGNED] = "integer.signed", [MICA_UNSIGNED] = "integer.unsigned"};
static const char *const ids_by_kind[TYPE_KINDS] = {
    [MICA_TYPE_INDEX] = "index",   [MICA_TYPE_NONE] = "none",         [MICA_TYPE_COMPLEX] = "complex",
    [MICA_TYPE_TUPLE] = "tuple",   [MICA_TYPE_FUNCTION] = "function", [MICA_TYPE_VECTOR] = "vector",
    [MICA_TYPE_MEMREF] = "memref", [MICA_TYPE_OPAQUE] = "any",
};

const mica_node_def *lattice_builtin_nodes(void) {
  return nodes;
}

static bool is_builtin(const lattice_entry *entry) {
  return (uintptr_t)entry->node - (uintptr_t)nodes < sizeof nodes;
}

static const lattice_entry *leaf_or_bound(const mica_context *context, const char *leaf, const char *bound) {
  const lattice_entry *entry = lattice_find(context, mica_str_from(leaf));
  return entry && is_builtin(entry) ? entry : lattice_find(context, mica_str_from(bound));
}

static const lattice_entry *classify(const mica_type *type) {
  const mica_context *context = type_context(type);
  char id[32];
  switch (type_kind(type)) {
  case MICA_TYPE_INTEGER:
    snprintf(id, sizeof id, "%s%u", integer_prefixes[mica_type_signedness(type)], mica_type_width(type));
    return leaf_or_bound(context, id, integer_bounds[mica_type_signedness(type)]);
  case MICA_TYPE_FLOAT:
    return leaf_or_bound(context, mica_float_format_name(mica_type_float_format(type)), "float");
  case MICA_TYPE_TENSOR:
    snprintf(id, sizeof id, "%s%s", tensor_prefix, lattice_entry_of(type_element(type))->id);
    return leaf_or_bound(context, id, "tensor");
  case MICA_TYPE_VARIABLE:
    return lattice_find(context, mica_str_from(mica_type_variable_bound(type)));
  case MICA_TYPE_DIALECT:
    return as_attr(type)->class->node;
  default:
    return lattice_find(context, mica_str_from(ids_by_kind[type_kind(type)]));
  }
}

const lattice_entry *lattice_classify(const mica_type *type) {
  const lattice_entry *entry = classify(type);
  if (!entry)
    return lattice_root(type_context(type));
  atomic_store_explicit(&((mica_attr *)type)->memo, (uintptr_t)entry, memory_order_release);
  return entry;
}

static const mica_type *builtin_scalar(mica_context *context, const char *id) {
  const mica_float_format format = mica_float_format_find(mica_str_from(id));
  if (format)
    return mica_type_float(context, format);
  if (strcmp(id, "index") == 0)
    return mica_type_index(context);
  for (mica_signedness signedness = MICA_SIGNLESS; signedness <= MICA_UNSIGNED; signedness++) {
    const size_t length = strlen(integer_prefixes[signedness]);
    if (strncmp(id, integer_prefixes[signedness], length) == 0)
      return mica_type_integer(context, (uint32_t)strtoul(id + length, NULL, 10), signedness);
  }
  return strcmp(id, "none") == 0 ? mica_type_none(context) : NULL;
}

// A dialect's leaf admits one type if it is named after a type that has no parameters.
static const mica_type *dialect_singleton(mica_context *context, const lattice_entry *entry) {
  const mica_str name = mica_str_from(entry->id);
  const attr_schema *schema =
      schema_exists(context, true, name) ? schema_get(context, true, name, MICA_LOC_UNKNOWN) : NULL;
  if (!schema || schema->def.parameters || schema->class.node != entry)
    return NULL;
  return as_type(schema_instance(schema, NULL, 0, MICA_LOC_UNKNOWN));
}

const mica_type *lattice_sole_type(mica_context *context, const lattice_entry *entry) {
  if (!entry->hash)
    return NULL;
  return is_builtin(entry) ? builtin_scalar(context, entry->id) : dialect_singleton(context, entry);
}

const mica_type *lattice_tensor_element(mica_context *context, const lattice_entry *entry) {
  const size_t length = sizeof tensor_prefix - 1;
  if (!is_builtin(entry) || strncmp(entry->id, tensor_prefix, length) != 0)
    return NULL;
  return builtin_scalar(context, entry->id + length);
}

const mica_type *lattice_spell_out(const mica_type *type) {
  if (!type_is_unknown(type))
    return type;
  mica_context *context = type_context(type);
  const lattice_entry *bound = lattice_entry_of(type);
  const mica_type *element = strcmp(bound->id, "tensor") == 0 ? mica_type_variable(context, MICA_STR(""), "any")
                                                              : lattice_tensor_element(context, bound);
  const mica_type *spelled =
      element ? mica_type_tensor(element, NULL, MICA_UNRANKED, NULL) : lattice_sole_type(context, bound);
  return spelled ? spelled : type;
}
