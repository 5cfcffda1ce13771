// Taking vectors, arrays and structs apart, and putting them together.
#include "parts.h"

// A fold looks back through this many insertions, so that reading all of a long chain stays linear.
enum { LONGEST_SEARCH = 32 };

// Arrays and structs

// The field that the op's user data names has the type of the member at its position.
static bool relate_member(mica_relation *relation) {
  const mica_attr *position = mica_relation_attr(relation, "position");
  const mica_type *type = mica_relation_type(relation, "container", 0);
  if (mica_type_kind_of(type) == MICA_TYPE_VARIABLE)
    return true;
  for (uint64_t i = 0; i < mica_elements_count(position); i++) {
    const int64_t index = mica_elements_int(position, i);
    if ((uint64_t)index >= mica_llvm_member_count(type))
      return MICA_RELATION_ERROR(relation, "asks for member {} of {}, which has no such member", index, type);
    type = mica_llvm_member(type, (uint64_t)index);
  }
  return mica_relation_narrow(relation, mica_relation_user_data(relation), 0, type);
}

// How many indices two positions share, when the first is read from `start`.
static uint64_t shared_indices(const mica_attr *a, uint64_t start, const mica_attr *b) {
  uint64_t count = 0;
  while (start + count < mica_elements_count(a) && count < mica_elements_count(b) &&
         mica_elements_int(a, start + count) == mica_elements_int(b, count))
    count++;
  return count;
}

static const mica_attr *position_from(const mica_op *op, const mica_attr *outer, uint64_t start) {
  mica_buffer *indices = mica_buffer_create(mica_context_scratch(mica_op_context(op)));
  const mica_str own = mica_elements_data(mica_op_attr(op, "position"));
  if (outer)
    mica_buffer_append(indices, mica_elements_data(outer));
  mica_buffer_append(indices, (mica_str){own.data + start * sizeof(int64_t), own.size - start * sizeof(int64_t)});
  return mica_attr_dense_array(mica_type_int(mica_op_context(op), 64), mica_buffer_text(indices));
}

static bool read_from(mica_fold *fold, mica_value *container, const mica_attr *position) {
  const bool has_moved = mica_fold_set_attr(fold, "position", position);
  return mica_fold_set_operand(fold, 0, container) || has_moved;
}

static const mica_attr *constant_member(const mica_op *op, const mica_attr *constant) {
  const mica_attr *whole = constant;
  const mica_type *type = llvm_result_type(op);
  const mica_attr *position = mica_op_attr(op, "position");
  for (uint64_t i = 0; i < mica_elements_count(position); i++)
    if (mica_attr_kind_of(whole) == MICA_ATTR_ARRAY)
      whole = mica_attr_child(whole, (size_t)mica_elements_int(position, i));
  if (mica_attr_is(whole, "llvm.zero"))
    return llvm_zero(type);
  if (mica_attr_is(whole, "llvm.undef") || mica_attr_is(whole, "llvm.poison") || mica_attr_type(whole) == type)
    return whole;
  if (whole != constant || mica_attr_kind_of(whole) != MICA_ATTR_DENSE || mica_elements_type(whole) != type)
    return NULL;
  uint64_t flat = 0;
  const mica_type *level = mica_value_type(mica_op_operand(op, 0));
  for (uint64_t i = 0; i < mica_elements_count(position); i++, level = mica_llvm_member(level, 0))
    flat = flat * mica_llvm_member_count(level) + (uint64_t)mica_elements_int(position, i);
  mica_number number = {0};
  const mica_attr *element = mica_elements_get_number(whole, flat, &number) ? mica_attr_number(type, &number) : NULL;
  mica_number_clear(&number);
  return element;
}

static bool fold_extractvalue(const mica_op *op, mica_fold *fold) {
  const mica_attr *position = mica_op_attr(op, "position");
  mica_value *container = mica_op_operand(op, 0);
  const mica_op *maker = mica_value_op(container);
  if (mica_fold_constant(fold, 0))
    return mica_fold_to_constant(fold, constant_member(op, mica_fold_constant(fold, 0)));
  if (mica_op_is(maker, "llvm.extractvalue") && maker != op)
    return read_from(fold, mica_op_operand(maker, 0), position_from(op, mica_op_attr(maker, "position"), 0));
  uint64_t start = 0;
  for (int steps = 0; steps < LONGEST_SEARCH && mica_op_is(maker, "llvm.insertvalue"); steps++) {
    const mica_attr *written = mica_op_attr(maker, "position");
    const uint64_t shared = shared_indices(position, start, written);
    const bool is_inside = shared == mica_elements_count(written);
    if (!is_inside && start + shared == mica_elements_count(position))
      break;
    container = mica_op_field(maker, is_inside ? "value" : "container");
    start += is_inside ? shared : 0;
    if (start == mica_elements_count(position))
      return mica_fold_to_value(fold, container);
    maker = mica_value_op(container);
  }
  return container != mica_op_operand(op, 0) && read_from(fold, container, position_from(op, NULL, start));
}

// Vectors

static bool relate_shuffle(mica_relation *relation) {
  const mica_type *source = mica_relation_type(relation, "v1", 0);
  const int64_t count = (int64_t)mica_elements_count(mica_relation_attr(relation, "mask"));
  if (!llvm_is_vector(source))
    return true;
  return count ? mica_relation_narrow(relation, "res", 0, mica_type_with_shape(source, &count, 1))
               : MICA_RELATION_ERROR(relation, "needs at least one index in its mask");
}

static bool verify_shuffle(const mica_op *op) {
  const mica_attr *mask = mica_op_attr(op, "mask");
  for (uint64_t i = 0; mica_type_is_scalable(llvm_result_type(op), 0) && i < mica_elements_count(mask); i++)
    if (mica_elements_int(mask, i))
      return MICA_OP_ERROR(op, "can only repeat the first element of a scalable vector");
  return true;
}

static bool fold_shuffle(const mica_op *op, mica_fold *fold) {
  const mica_attr *mask = mica_op_attr(op, "mask");
  const int64_t count = (int64_t)mica_elements_count(mask), first = mica_elements_int(mask, 0);
  bool is_whole = llvm_result_type(op) == mica_value_type(mica_op_operand(op, 0)) && (!first || first == count) &&
                  !mica_type_is_scalable(llvm_result_type(op), 0);
  for (int64_t i = 0; is_whole && i < count; i++)
    is_whole = mica_elements_int(mask, (uint64_t)i) == first + i;
  return is_whole && mica_fold_to_value(fold, mica_op_operand(op, first != 0));
}

static const mica_op_def ops[] = {
    {MICA_OP("llvm.extractvalue", "A member of an array or struct."), .operands = "container: @aggregate",
     .results = "res: @type", .attributes = "position: dense_array<i64>", .traits = "pure",
     .format = "$container `` $position attr-dict `:` type($container) ` `", .relate = relate_member,
     .fold = fold_extractvalue, .user_data = "res"},
    {MICA_OP("llvm.insertvalue", "An array or struct with one member replaced."),
     .operands = "container: T, value: @type", .results = "res: T", .attributes = "position: dense_array<i64>",
     .where = "T: @aggregate", .traits = "pure",
     .format = "$value `,` $container `` $position attr-dict `:` type($container) ` `", .relate = relate_member,
     .user_data = "value"},
    {MICA_OP("llvm.extractelement", "An element of a vector."), .operands = "vector: T, position: integer.signless",
     .results = "res: element(T)", .where = "T: @vector", .traits = "pure",
     .format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"},
    {MICA_OP("llvm.insertelement", "A vector with one element replaced."),
     .operands = "vector: T, value: element(T), position: integer.signless", .results = "res: T", .where = "T: @vector",
     .traits = "pure",
     .format = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"},
    {MICA_OP("llvm.shufflevector",
             "Picks elements from two vectors, which are counted as one. An index of -1 is poison."),
     .operands = "v1: T, v2: T", .results = "res: @vector", .attributes = "mask: dense_array<i32>",
     .where = "T: @vector", .traits = "pure", .format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `",
     .relate = relate_shuffle, .verify = verify_shuffle, .fold = fold_shuffle},
    {0},
};

const mica_dialect_def llvm_aggregates_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};
