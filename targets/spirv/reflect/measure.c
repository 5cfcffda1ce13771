// Sums up each type as it is made, from what its children already know: its size in a buffer, and how deep
// and large its tree is. The limits are checked against these figures, so nothing ever has to expand a tree
// to find it too big.
#include "reader.h"

// A sum or product of byte counts: NONE if either is, and otherwise at most TOO_LARGE.
#define TOO_LARGE ((uint64_t)1 << 62)

static uint64_t add_sizes(uint64_t a, uint64_t b) {
  return a == NONE || b == NONE ? NONE : a + b < TOO_LARGE ? a + b : TOO_LARGE;
}

static uint64_t multiply_sizes(uint64_t a, uint64_t b) {
  return a == NONE || b == NONE ? NONE : b == 0 || a < TOO_LARGE / b ? a * b : TOO_LARGE;
}

static uint64_t struct_size(const mica_reflect_type *type) {
  uint64_t size = 0;
  for (size_t i = 0; i < type->member_count; i++) {
    const uint64_t end = add_sizes(type->members[i].offset, type->members[i].type->properties[MICA_REFLECT_SIZE]);
    size = end > size ? end : size;
  }
  return size;
}

static uint64_t size_in_bytes(const mica_reflect_type *type) {
  const uint64_t *properties = type->properties;
  switch (type->kind) {
  case MICA_REFLECT_SIGNED:
  case MICA_REFLECT_UNSIGNED:
  case MICA_REFLECT_FLOAT:
    return (properties[MICA_REFLECT_WIDTH] + 7) / 8;
  case MICA_REFLECT_VECTOR:
    return multiply_sizes(properties[MICA_REFLECT_LENGTH], type->element->properties[MICA_REFLECT_SIZE]);
  case MICA_REFLECT_MATRIX:
  case MICA_REFLECT_ARRAY: {
    const mica_reflect_type *strided = properties[MICA_REFLECT_ROW_MAJOR] == 1 ? type->element : type;
    return multiply_sizes(strided->properties[MICA_REFLECT_LENGTH], properties[MICA_REFLECT_STRIDE]);
  }
  case MICA_REFLECT_STRUCT:
    return struct_size(type);
  case MICA_REFLECT_POINTER:
    return properties[MICA_REFLECT_STORAGE_CLASS] == SpvStorageClassPhysicalStorageBuffer ? sizeof(uint64_t) : NONE;
  default:
    return NONE;
  }
}

static void include_child(mica_reflect_type *type, const mica_reflect_type *child, mica_str name) {
  if (child->depth >= type->depth)
    type->depth = child->depth + 1;
  type->nodes = add_sizes(type->nodes, child->nodes);
  type->cost = add_sizes(type->cost, add_sizes(child->cost, name.size));
  type->cost = add_sizes(type->cost, multiply_sizes(child->nodes, REFLECT_INDENT_COST));
  if (!type->fault.cause)
    type->fault = child->fault;
}

mica_reflect_type *reflect_finish_type(reflect_reader *reader, const mica_reflect_type *draft) {
  mica_reflect_type *type = MICA_NEW(reader->result->arena, mica_reflect_type, 1);
  *type = *draft;
  type->depth = type->nodes = 1;
  type->cost = REFLECT_NODE_COST + type->name.size;
  if (type->kind == MICA_REFLECT_ARRAY)
    include_child(type, type->element, MICA_STR(""));
  for (size_t i = 0; i < type->member_count; i++)
    include_child(type, type->members[i].type, type->members[i].name);
  type->properties[MICA_REFLECT_SIZE] = size_in_bytes(type);
  type->hash = reflect_type_hash(type);

  if (type->properties[MICA_REFLECT_SIZE] == TOO_LARGE && !type->fault.cause)
    type->fault = (reflect_fault){reader->at, "the type's size in bytes does not fit in 62 bits"};
  if (type->depth > REFLECT_MAX_DEPTH)
    reflect_fail(reader, "structs and arrays nest deeper than the limit of %d", REFLECT_MAX_DEPTH);
  return type;
}
