// Index lists, between the entries that users see and the operands and attribute that an op stores.
#include "definition/index_list.h"

#include <mica/elements.h>
#include <mica/type.h>

static bool has_narrow_entries(const field *list) {
  return mica_type_width(list->entry_type) == 32;
}

int64_t index_list_mark(const field *list) {
  return has_narrow_entries(list) ? INT32_MIN : INT64_MIN;
}

const mica_attr *index_list_attr(const field *list, const int64_t *elements, size_t count) {
  return mica_attr_int_array(list->entry_type, elements, count);
}

bool index_list_split(const mica_op_kind *kind, const field *list, mica_loc loc, const mica_index *indices,
                      size_t count, stored_indices *stored) {
  const int64_t mark = index_list_mark(list);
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
  stored->entries = index_list_attr(list, elements, count);
  return true;
}

// The elements of the attribute with a list's entries.
typedef struct entry_array {
  const void *items;
  size_t count;
  bool is_narrow;
} entry_array;

// It has no items if the attribute is missing or is not what the table asks for, which the check of attributes reports.
static entry_array entries_of(const mica_op *op, const field *list) {
  const mica_attr *entries = op_slot(op, (size_t)list->entries);
  if (!entries || entries->kind != MICA_ATTR_DENSE_ARRAY || entries->children[0] != as_attr(list->entry_type))
    return (entry_array){0};
  const bool is_narrow = has_narrow_entries(list);
  return (entry_array){attr_bytes(entries), entries->size / (is_narrow ? sizeof(int32_t) : sizeof(int64_t)), is_narrow};
}

static int64_t entry_at(const entry_array *entries, size_t index) {
  return entries->is_narrow ? ((const int32_t *)entries->items)[index] : ((const int64_t *)entries->items)[index];
}

mica_index *index_list_join(const mica_op *op, const field *list, size_t *count) {
  const entry_array entries = entries_of(op, list);
  const int64_t mark = index_list_mark(list);
  const mica_range operands = op_field_range(op, list);
  mica_index *indices = arena_take(mica_context_scratch(op_context(op)), entries.count * sizeof *indices);
  for (size_t i = 0, taken = 0; i < entries.count; i++) {
    indices[i] = (mica_index){.constant = entry_at(&entries, i)};
    if (indices[i].constant == mark && taken < operands.count)
      indices[i] = (mica_index){op_operand(op, operands.start + taken++), MICA_DYNAMIC};
  }
  *count = entries.count;
  return indices;
}

bool index_list_check(const mica_op *op, const field *list, size_t value_count) {
  const entry_array entries = entries_of(op, list);
  const int64_t mark = index_list_mark(list);
  size_t marks = 0;
  for (size_t i = 0; i < entries.count; i++)
    marks += entry_at(&entries, i) == mark;
  return !entries.items || marks == value_count ||
         MICA_OP_ERROR(op, "has {} operand{} in '{}', but '{}' has places for {}", value_count,
                       mica_plural(value_count), list->name, index_list_entries(op->kind, list)->name, marks);
}
