// Finding how wide an index is, and doing arithmetic at that width on constants that all have 64 bits.
#include "ir/data_layout.h"

#include "ir/misuse.h"

#include <mica/attribute.h>
#include <mica/type.h>

enum { NARROWEST_INDEX = 8, UNSTATED = WIDEST_INDEX + 1 };

static uint32_t width_stated_by(const mica_data_layout_interface *layout, const mica_op *op, const mica_attr *attr) {
  const uint32_t width = layout && layout->index_width ? layout->index_width(op, attr) : 0;
  return width >= NARROWEST_INDEX && width <= WIDEST_INDEX ? width : UNSTATED;
}

static uint32_t width_stated_at(const mica_op *op) {
  uint32_t narrowest = width_stated_by(kind_interface(op->kind, MICA_INTERFACE_DATA_LAYOUT), op, NULL);
  const mica_attr *attrs = op_discardable(op);
  for (size_t i = 0; i < mica_dictionary_count(attrs); i++) {
    const mica_attr *attr = mica_dictionary_value(attrs, i);
    if (attr->kind != MICA_ATTR_DIALECT)
      continue;
    const uint32_t width = width_stated_by(mica_attr_interface(attr, MICA_INTERFACE_DATA_LAYOUT), op, attr);
    narrowest = width < narrowest ? width : narrowest;
  }
  return narrowest;
}

// `op` may be NULL.
static uint32_t find_index_width(const mica_op *op) {
  for (; op; op = op_parent(op)) {
    const uint32_t width = op_has(op, MICA_TRAIT_ISOLATED) ? width_stated_at(op) : UNSTATED;
    if (width != UNSTATED)
      return width;
  }
  return WIDEST_INDEX;
}

uint32_t mica_op_index_width(const mica_op *op) {
  if (!USABLE(op))
    return 0;
  return context_may_have_layout(op_context(op)) ? find_index_width(op) : WIDEST_INDEX;
}

static const mica_attr *entry_stated_at(const mica_op *op, const mica_attr *key) {
  const mica_data_layout_interface *layout = kind_interface(op->kind, MICA_INTERFACE_DATA_LAYOUT);
  const mica_attr *entry = layout && layout->entry ? layout->entry(op, NULL, key) : NULL, *attrs = op_discardable(op);
  for (size_t i = 0; !entry && i < mica_dictionary_count(attrs); i++) {
    const mica_attr *attr = mica_dictionary_value(attrs, i);
    layout = attr->kind == MICA_ATTR_DIALECT ? mica_attr_interface(attr, MICA_INTERFACE_DATA_LAYOUT) : NULL;
    entry = layout && layout->entry ? layout->entry(op, attr, key) : NULL;
  }
  return entry;
}

const mica_attr *mica_op_data_layout_entry(const mica_op *op, const mica_attr *key) {
  const mica_attr *entry = NULL;
  if (!USABLE(op) || !key || !context_may_have_layout(op_context(op)))
    return NULL;
  for (; op && !entry; op = op_parent(op))
    entry = op_has(op, MICA_TRAIT_ISOLATED) ? entry_stated_at(op, key) : NULL;
  return entry;
}

bool type_holds_indices(const mica_type *type) {
  return mica_type_kind_of(mica_type_scalar(type)) == MICA_TYPE_INDEX;
}

uint32_t mica_value_width(const mica_value *value) {
  if (!USABLE(value))
    return 0;
  if (context_may_have_layout(value_context(value)) && type_holds_indices(value->type))
    return find_index_width(block_parent(value_block(value)));
  return mica_type_width(mica_type_scalar(value->type));
}

bool op_holds_indices(const mica_op *op) {
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (op_operand(op, i) && type_holds_indices(op_operand(op, i)->type))
      return true;
  for (size_t i = 0; i < op_result_count(op); i++)
    if (type_holds_indices(op_result(op, i)->type))
      return true;
  return false;
}

// Arithmetic

void index_wrap(mica_number *index, uint32_t width) {
  mica_int_resize(index, index, width, MICA_AS_SIGNED);
  mica_int_resize(index, index, WIDEST_INDEX, MICA_AS_SIGNED);
}

const mica_attr *constant_wrap(const mica_op *op, const mica_attr *constant) {
  mica_number index = {0};
  if (!constant || !type_holds_indices(mica_attr_type(constant)) || !mica_attr_get_number(constant, &index) ||
      mica_int_fits(&index, NARROWEST_INDEX, MICA_AS_SIGNED))
    return constant;
  index_wrap(&index, find_index_width(op));
  const mica_attr *wrapped = mica_attr_number(mica_attr_type(constant), &index);
  return wrapped ? wrapped : constant;
}

static void resize_indices(const mica_op *op, mica_number *operands, mica_number *results, uint32_t width) {
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (type_holds_indices(op_operand(op, i)->type))
      mica_int_resize(&operands[i], &operands[i], width, MICA_AS_SIGNED);
  for (size_t i = 0; i < op_result_count(op); i++)
    if (type_holds_indices(op_result(op, i)->type))
      mica_int_resize(&results[i], &results[i], width, MICA_AS_SIGNED);
}

mica_outcome compute_with_narrow_indices(mica_compute_fn compute, const mica_op *op, mica_number *operands,
                                         mica_number *results) {
  resize_indices(op, operands, results, find_index_width(op));
  const mica_outcome outcome = compute(op, operands, results);
  resize_indices(op, operands, results, WIDEST_INDEX);
  return outcome;
}
