// The maps that ops hold. Each table says where they and their inputs are, so that one piece of code verifies,
// simplifies or inlines them all.
#include "ops.h"

#include <string.h>

size_t affine_input_count(const mica_attr *map_or_set) {
  return mica_affine_dimension_count(map_or_set) + mica_affine_symbol_count(map_or_set);
}

mica_value *affine_input_of(const applied_map *applied, const mica_attr *expression) {
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  if (kind != MICA_AFFINE_DIMENSION && kind != MICA_AFFINE_SYMBOL)
    return NULL;
  const size_t first = kind == MICA_AFFINE_SYMBOL ? mica_affine_dimension_count(applied->map) : 0;
  return applied->inputs[first + (size_t)mica_affine_value(expression)];
}

const mica_attr *affine_with_results(const mica_attr *map, const mica_attr *const *results, size_t count) {
  return mica_attr_affine_map(mica_attr_context(map), mica_affine_dimension_count(map), mica_affine_symbol_count(map),
                              results, count);
}

const mica_attr *affine_with_constraints(const mica_attr *like, const mica_attr *const *constraints,
                                         const bool *is_equality, size_t count) {
  return mica_attr_affine_set(mica_attr_context(like), mica_affine_dimension_count(like),
                              mica_affine_symbol_count(like), constraints, is_equality, count);
}

const mica_attr *expression_by(mica_affine_kind kind, const mica_attr *expression, int64_t constant) {
  return mica_affine_binary(kind, expression,
                            mica_affine_leaf(mica_attr_context(expression), MICA_AFFINE_CONSTANT, constant));
}

const mica_attr *expression_plus(const mica_attr *expression, int64_t constant) {
  return expression_by(MICA_AFFINE_ADD, expression, constant);
}

const mica_attr *expression_minus(const mica_attr *a, const mica_attr *b) {
  return mica_affine_binary(MICA_AFFINE_ADD, a, expression_by(MICA_AFFINE_MUL, b, -1));
}

const affine_slot *affine_slot_at(const mica_op *op, size_t index) {
  const affine_slot *slots = mica_op_user_data(op);
  return slots[index].attr ? &slots[index] : NULL;
}

const mica_attr *affine_map_at(const mica_op *op, size_t index) {
  return mica_op_attr(op, affine_slot_at(op, index)->attr);
}

size_t affine_slot_start(const mica_op *op, size_t index) {
  const affine_slot *slots = mica_op_user_data(op);
  size_t start = slots[index].skipped;
  for (size_t i = 0; i < index; i++)
    if (!strcmp(slots[i].field, slots[index].field))
      start += slots[i].skipped + affine_input_count(mica_op_attr(op, slots[i].attr));
  return start;
}

applied_map affine_get_map(const mica_op *op, size_t index) {
  const affine_slot *slot = affine_slot_at(op, index);
  const mica_attr *map = mica_op_attr(op, slot->attr);
  return (applied_map){map, mica_op_field_values(op, slot->field, NULL) + affine_slot_start(op, index),
                       affine_input_count(map)};
}

void affine_set_map(mica_op *op, size_t index, const applied_map *applied) {
  const affine_slot *slot = affine_slot_at(op, index);
  mica_op_splice_field(op, slot->field, affine_slot_start(op, index), affine_input_count(mica_op_attr(op, slot->attr)),
                       applied->inputs, applied->count);
  mica_op_set_attr(op, slot->attr, applied->map);
}
