// Index lists, between the entries that users see and the operands and attribute that an op stores.
#include "definition/index_list.h"

#include "definition/constraint.h"

#include <mica/elements.h>
#include <mica/type.h>

static const mica_type *element_type(const mica_op_kind *kind, const field *list) {
  return constraint_summarize(index_list_entries(kind, list)->constraint).type;
}

int64_t index_list_mark(const mica_op_kind *kind, const field *list) {
  return mica_type_width(element_type(kind, list)) == 32 ? INT32_MIN : INT64_MIN;
}

const mica_attr *index_list_attr(const mica_op_kind *kind, const field *list, const int64_t *elements, size_t count) {
  return mica_attr_int_array(element_type(kind, list), elements, count);
}

bool index_list_split(const mica_op_kind *kind, const field *list, mica_loc loc, const mica_index *indices,
                      size_t count, stored_indices *stored) {
  const int64_t mark = index_list_mark(kind, list);
  int64_t *elements = MICA_SCRATCH(kind->context, int64_t, count);
  *stored = (stored_indices){.values = MICA_SCRATCH(kind->context, mica_value *, count)};
  for (size_t i = 0; i < count; i++) {
    elements[i] = indices[i].value ? mark : indices[i].constant;
    if (indices[i].value)
      stored->values[stored->value_count++] = indices[i].value;
    else if (!index_fits(mark, elements[i]))
      return MICA_ERROR_AT(kind->context, loc, "'{}' cannot hold the constant {} in '{}'", kind->name, elements[i],
                           list->name);
  }
  stored->entries = index_list_attr(kind, list, elements, count);
  return true;
}

// NULL if the attribute is missing or is not what the table asks for, which the check of attributes reports.
static const mica_attr *sound_entries(const mica_op *op, const field *list) {
  const mica_attr *entries = op_slot(op, (size_t)list->entries);
  const bool is_array = mica_attr_kind_of(entries) == MICA_ATTR_DENSE_ARRAY;
  return is_array && mica_elements_type(entries) == element_type(op->kind, list) ? entries : NULL;
}

mica_index *index_list_join(const mica_op *op, const field *list, size_t *count) {
  const mica_attr *entries = sound_entries(op, list);
  const int64_t mark = index_list_mark(op->kind, list);
  const mica_range operands = op_field_range(op, list);
  *count = mica_elements_count(entries);
  mica_index *indices = MICA_SCRATCH(op_context(op), mica_index, *count);
  for (size_t i = 0, taken = 0; i < *count; i++) {
    indices[i].constant = mica_elements_int(entries, i);
    if (indices[i].constant == mark && taken < operands.count)
      indices[i] = (mica_index){op_operand(op, operands.start + taken++), MICA_DYNAMIC};
  }
  return indices;
}

bool index_list_check(const mica_op *op, const field *list, size_t value_count) {
  const mica_attr *entries = sound_entries(op, list);
  const int64_t mark = index_list_mark(op->kind, list);
  size_t marks = 0;
  for (size_t i = 0, count = mica_elements_count(entries); i < count; i++)
    marks += mica_elements_int(entries, i) == mark;
  return !entries || marks == value_count ||
         MICA_OP_ERROR(op, "has {} operand{} in '{}', but '{}' has places for {}", value_count,
                       mica_plural(value_count), list->name, index_list_entries(op->kind, list)->name, marks);
}
