// How an index list is stored: its values as the operands of a field, and all its entries in a dense array.
#ifndef MICA_DEFINITION_INDEX_LIST_H
#define MICA_DEFINITION_INDEX_LIST_H

#include "ir/layout.h"

#include <mica/indices.h>

static inline bool is_index_list(const field *candidate) {
  return candidate && candidate->entries != NO_FIELD;
}

// The attribute field with a list's entries.
static inline const field *index_list_entries(const mica_op_kind *kind, const field *list) {
  return &kind->fields[FIELD_ATTR].items[list->entries];
}

// The element that stands for a value: the least of the elements' type.
int64_t index_list_mark(const field *list);

// Whether a constant can be an element of a list with this mark.
static inline bool index_fits(int64_t mark, int64_t constant) {
  return constant > mark && constant <= -(mark + 1);
}

// The attribute with these elements.
const mica_attr *index_list_attr(const field *list, const int64_t *elements, size_t count);

// A list as an op stores it.
typedef struct stored_indices {
  const mica_attr *entries;
  mica_value **values; // In the scratch arena.
  size_t value_count;
} stored_indices;

// Returns false after a diagnostic at `loc`.
bool index_list_split(const mica_op_kind *kind, const field *list, mica_loc loc, const mica_index *indices,
                      size_t count, stored_indices *stored);
// An op's entries, in the scratch arena. In a broken op, a mark that has no operand stays as a constant.
mica_index *index_list_join(const mica_op *op, const field *list, size_t *count);
// Checks that an op has one mark for each of the list's values. Returns false after a diagnostic.
bool index_list_check(const mica_op *op, const field *list, size_t value_count);

#endif
