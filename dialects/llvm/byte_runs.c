// `memset`, `memcpy` and their kin on a fixed number of bytes: doing a part of one, or doing it by a load and a store.
#include "places.h"

#include <string.h>

size_t llvm_run_place_count(const mica_op *op) {
  if (mica_op_is(op, "llvm.intr.memset") || mica_op_is(op, "llvm.intr.memset.inline"))
    return 1;
  const bool is_copy = mica_op_is(op, "llvm.intr.memcpy") || mica_op_is(op, "llvm.intr.memmove") ||
                       mica_op_is(op, "llvm.intr.memcpy.inline");
  return is_copy ? 2 : 0;
}

// The length is the third operand, or else an attribute.
static bool has_length_operand(const mica_op *op) {
  return mica_op_operand_count(op) > 2;
}

int64_t llvm_run_length(const mica_op *op) {
  if (!llvm_run_place_count(op) || llvm_is_volatile(op))
    return 0;
  const mica_attr *length =
      has_length_operand(op) ? mica_value_constant(mica_op_operand(op, 2)) : mica_op_attr(op, "len");
  int64_t size;
  return mica_attr_get_int(length, &size) && size > 0 && size < LLVM_INDEX_LIMIT ? size : 0;
}

llvm_place llvm_run_place(const mica_op *op, size_t operand) {
  const int64_t bytes = mica_attr_int_value(llvm_argument_attr(op, operand, "llvm.align"));
  return (llvm_place){mica_op_operand(op, operand), bytes > 0 ? (uint64_t)bytes : 1};
}

// By a value

static bool fills_with_zero(const mica_op *op) {
  return mica_attr_is_int(mica_value_constant(mica_op_field(op, "val")), 0);
}

// A value must hold each bit, so it has no padding.
bool llvm_run_suits(const mica_op *op, int64_t size, const mica_type *type) {
  mica_touch scalars[MICA_TOUCH_LIMIT];
  mica_llvm_layout layout;
  uint64_t bits = 0;
  for (size_t i = llvm_list_scalars(op, type, scalars); i--;)
    bits += llvm_bit_count(op, scalars[i].type);
  return mica_llvm_type_layout(op, type, &layout) && layout.size == (uint64_t)size && bits == 8 * layout.size &&
         (!llvm_is_aggregate(type) || llvm_run_place_count(op) == 2 || fills_with_zero(op));
}

static mica_value *build_repeated(mica_builder *builder, const mica_type *integer, int64_t byte) {
  char bytes[LLVM_LONGEST_VALUE];
  memset(bytes, (int)byte, sizeof bytes);
  mica_number number = {0};
  mica_number_load(&number, mica_type_width(integer), MICA_FLOAT_NONE, bytes);
  const mica_attr *constant = mica_attr_number(integer, &number);
  mica_number_clear(&number);
  return llvm_materialize(builder, constant, integer, NULL);
}

// A byte times 0x0101... is that byte in each place.
static mica_value *build_filling(mica_builder *builder, const mica_op *op, const mica_type *type) {
  mica_value *value = mica_op_field(op, "val");
  if (fills_with_zero(op) && type != mica_value_type(value))
    return llvm_materialize(builder, llvm_zero(type), type, NULL);
  const mica_type *integer = mica_type_int(mica_op_context(op), llvm_bit_count(op, type));
  int64_t byte;
  if (integer == mica_value_type(value))
    return llvm_build_cast(builder, value, type);
  if (mica_attr_get_int(mica_value_constant(value), &byte))
    return llvm_build_cast(builder, build_repeated(builder, integer, byte), type);
  value = MICA_BUILD_VALUE(builder, "llvm.zext", MICA_OPERANDS(value), MICA_RESULTS(integer));
  value = MICA_BUILD_VALUE(builder, "llvm.mul", MICA_OPERANDS(value, build_repeated(builder, integer, 1)));
  return llvm_build_cast(builder, value, type);
}

void llvm_build_run_by_value(mica_builder *builder, const mica_op *op, const llvm_place *places,
                             const mica_type *type) {
  llvm_build_store(builder, places[0],
                   llvm_run_place_count(op) == 2 ? llvm_build_load(builder, places[1], type)
                                                 : build_filling(builder, op, type));
}

// By a shorter op

// Of what the op promised of its addresses, only their alignment is still known.
static const mica_attr *promises_for(const mica_op *op, const llvm_place *places) {
  mica_context *context = mica_op_context(op);
  const mica_attr *old = mica_op_attr(op, "arg_attrs"), *name = mica_attr_string(context, MICA_STR("llvm.align"));
  const size_t count = mica_attr_child_count(old);
  const mica_attr **all = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    all[i] = i < llvm_run_place_count(op)
                 ? mica_dictionary_with(NULL, name, llvm_alignment(context, places[i].alignment).value)
                 : mica_attr_child(old, i);
  return old ? mica_attr_array(context, all, count) : NULL;
}

void llvm_build_shorter_run(mica_builder *builder, const mica_op *op, const llvm_place *places, int64_t size) {
  mica_value *length = has_length_operand(op) ? llvm_build_size(builder, size) : NULL;
  mica_op *shorter = mica_builder_insert(builder, mica_op_clone(op, NULL));
  for (size_t i = 0; i < llvm_run_place_count(op); i++)
    mica_op_set_operand(shorter, i, places[i].address);
  mica_op_set_attr(shorter, "arg_attrs", promises_for(op, places));
  if (length)
    mica_op_set_operand(shorter, 2, length);
  else
    mica_op_set_attr(shorter, "len", mica_attr_int(mica_type_int(mica_op_context(op), 64), size));
}
