// Addresses at known distances from each other, and the values that lie there.
#include "places.h"

// A type that nests deeper is not taken apart.
enum { DEEPEST_MEMBER = 16 };

// Addresses

llvm_place llvm_allocated_place(const mica_op *alloca) {
  mica_llvm_layout layout = {.alignment = (uint64_t)mica_attr_int_value(mica_op_attr(alloca, "alignment"))};
  if (!layout.alignment &&
      !mica_llvm_type_layout(alloca, mica_attr_as_type(mica_op_attr(alloca, "elem_type")), &layout))
    layout.alignment = 1;
  return (llvm_place){mica_op_result(alloca, 0), layout.alignment};
}

uint64_t llvm_alignment_at(uint64_t alignment, int64_t offset) {
  const uint64_t both = alignment | (uint64_t)offset;
  return both & -both;
}

llvm_place llvm_build_offset(mica_builder *builder, llvm_place place, int64_t offset) {
  const mica_attr *byte = mica_type_as_attr(mica_type_int(mica_builder_context(builder), 8));
  if (offset)
    place.address =
        MICA_BUILD_VALUE(builder, "llvm.getelementptr", MICA_FIELDS(MICA_FIELD("base", place.address)),
                         MICA_INDEX_LISTS(MICA_INDICES("dynamicIndices", {.constant = offset})),
                         MICA_RESULTS(mica_value_type(place.address)), MICA_NAMED_ATTRS({"elem_type", byte}));
  return (llvm_place){place.address, llvm_alignment_at(place.alignment, offset)};
}

mica_value *llvm_build_load(mica_builder *builder, llvm_place place, const mica_type *type) {
  return MICA_BUILD_VALUE(builder, "llvm.load", MICA_OPERANDS(place.address), MICA_RESULTS(type),
                          MICA_NAMED_ATTRS(llvm_alignment(mica_builder_context(builder), place.alignment)));
}

void llvm_build_store(mica_builder *builder, llvm_place place, mica_value *value) {
  MICA_BUILD(builder, "llvm.store", MICA_OPERANDS(value, place.address),
             MICA_NAMED_ATTRS(llvm_alignment(mica_builder_context(builder), place.alignment)));
}

static bool add_elements(const mica_op *at, const mica_type *element, int64_t count, int64_t *offset) {
  mica_llvm_layout layout = {0};
  return (!count || mica_llvm_type_layout(at, element, &layout)) &&
         !__builtin_mul_overflow(count, layout.stride, &count) && !__builtin_add_overflow(*offset, count, offset);
}

static bool add_member(const mica_op *at, const mica_type *aggregate, int64_t index, int64_t *offset) {
  uint64_t start = 0;
  if (mica_type_is(aggregate, "llvm.array"))
    return add_elements(at, mica_llvm_member(aggregate, 0), index, offset);
  return (!index || mica_llvm_member_offset(at, aggregate, (uint64_t)index, &start)) &&
         !__builtin_add_overflow(*offset, start, offset);
}

static bool add_indices(const mica_op *op, int64_t *offset) {
  size_t count;
  mica_index *indices = mica_op_indices(op, "dynamicIndices", &count);
  const mica_type *type = mica_attr_as_type(mica_op_attr(op, "elem_type"));
  mica_indices_absorb_constants(indices, count, MICA_REFUSE_NONE);
  for (size_t i = 0; i < count; i++) {
    if (indices[i].value || !(i ? add_member : add_elements)(op, type, indices[i].constant, offset))
      return false;
    type = i ? mica_llvm_member(type, (uint64_t)indices[i].constant) : type;
  }
  return true;
}

bool llvm_constant_offset(const mica_op *op, int64_t *offset) {
  *offset = 0;
  if (!llvm_is_pointer(llvm_result_type(op)))
    return false;
  if (mica_op_is(op, "llvm.getelementptr"))
    return add_indices(op, offset);
  return mica_op_is(op, "llvm.bitcast") || mica_op_is(op, "llvm.addrspacecast") ||
         mica_op_is(op, "llvm.intr.launder.invariant.group") || mica_op_is(op, "llvm.intr.strip.invariant.group");
}

const mica_type *llvm_accessed_type(const mica_use *use) {
  const mica_op *op = mica_use_op(use);
  if (mica_op_is(op, "llvm.store") && mica_use_index(use) == 1)
    return mica_value_type(mica_op_operand(op, 0));
  return mica_op_is(op, "llvm.load") ? llvm_result_type(op) : NULL;
}

// Values

typedef struct scalar_list {
  const mica_op *at;
  mica_touch *items;
  size_t count;
} scalar_list;

static bool add_scalars(scalar_list *list, const mica_type *type, int64_t start, int depth) {
  mica_llvm_layout layout;
  if (list->count == MICA_TOUCH_LIMIT || depth > DEEPEST_MEMBER || !mica_llvm_type_layout(list->at, type, &layout) ||
      !layout.size)
    return false;
  if (!llvm_is_aggregate(type))
    list->items[list->count++] = (mica_touch){MICA_TOUCH_VALUE, start, (int64_t)layout.size, type};
  for (uint64_t i = 0; i < mica_llvm_member_count(type); i++) {
    int64_t offset = start;
    if (!add_member(list->at, type, (int64_t)i, &offset) ||
        !add_scalars(list, mica_llvm_member(type, i), offset, depth + 1))
      return false;
  }
  return true;
}

size_t llvm_list_scalars(const mica_op *at, const mica_type *type, mica_touch scalars[MICA_TOUCH_LIMIT]) {
  scalar_list list = {at, scalars, 0};
  return add_scalars(&list, type, 0, 0) ? list.count : 0;
}

uint32_t llvm_bit_count(const mica_op *at, const mica_type *type) {
  mica_llvm_layout layout;
  if (llvm_is_aggregate(type) || !mica_llvm_type_layout(at, type, &layout) || layout.size > LLVM_LONGEST_VALUE)
    return 0;
  if (llvm_is_pointer(type))
    return (uint32_t)layout.size * 8;
  return mica_type_width(mica_type_scalar(type)) * (uint32_t)(llvm_is_vector(type) ? mica_type_element_count(type) : 1);
}

static mica_value *build_step(mica_builder *builder, const char *name, mica_value *value, const mica_type *type) {
  return MICA_BUILD_OR_FOLD(builder, name, MICA_OPERANDS(value), MICA_RESULTS(type));
}

mica_value *llvm_build_cast(mica_builder *builder, mica_value *value, const mica_type *type) {
  if (mica_value_type(value) == type)
    return value;
  const uint32_t bits = llvm_bit_count(mica_builder_next_op(builder), type);
  const mica_type *integer = mica_type_int(mica_builder_context(builder), bits);
  if (llvm_is_pointer(mica_value_type(value)))
    value = build_step(builder, "llvm.ptrtoint", value, integer);
  if (!llvm_is_pointer(type))
    return build_step(builder, "llvm.bitcast", value, type);
  return build_step(builder, "llvm.inttoptr", build_step(builder, "llvm.bitcast", value, integer), type);
}

// Markers

bool llvm_is_marker(const mica_op *op) {
  return mica_op_is(op, "llvm.intr.lifetime.start") || mica_op_is(op, "llvm.intr.lifetime.end") ||
         mica_op_is(op, "llvm.intr.invariant.start") || mica_op_is(op, "llvm.intr.invariant.end") ||
         mica_op_is(op, "llvm.intr.dbg.declare") || mica_op_is(op, "llvm.intr.dbg.value");
}

// A variable that held the address must stop showing what it held before.
void llvm_drop_marker(mica_op *op) {
  if (mica_op_is(op, "llvm.intr.dbg.value")) {
    mica_op_set_operand(op, 0, llvm_build_undefined(mica_builder_before(op), mica_value_type(mica_op_operand(op, 0))));
    return;
  }
  mica_value *result = mica_op_is_used(op) ? llvm_build_undefined(mica_builder_before(op), llvm_result_type(op)) : NULL;
  mica_op_replace(op, &result, mica_op_result_count(op));
}
