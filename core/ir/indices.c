// Reading, setting and folding the index lists of an op.
#include "definition/index_list.h"
#include "ir/misuse.h"

#include <mica/type.h>

static const field *need_list(const mica_op *op, const char *name, const char *call) {
  if (!USABLE_IN(op, call))
    return NULL;
  const field *found = op_kind_field(op->kind, mica_str_from(name));
  if (is_index_list(found))
    return found;
  misuse_report(call, op_context(op), op->loc,
                MICA_MESSAGE("was given '{}', which is no index list of '{}'", name, op->kind->name));
  return NULL;
}

mica_index *mica_op_indices(const mica_op *op, const char *name, size_t *count) {
  const field *list = need_list(op, name, __func__);
  size_t found = 0;
  mica_index *indices = list ? index_list_join(op, list, &found) : NULL;
  if (count)
    *count = found;
  return indices;
}

bool mica_op_set_indices(mica_op *op, const char *name, const mica_index *indices, size_t count) {
  const field *list = need_list(op, name, __func__);
  if (!list)
    return false;
  for (size_t i = 0; i < count; i++)
    if (!value_fits(op_context(op), indices[i].value, __func__))
      return false;
  stored_indices stored;
  if (!index_list_split(op->kind, list, op->loc, indices, count, &stored))
    return false;
  mica_op_set_field(op, name, stored.values, stored.value_count);
  mica_op_set_property(op, (size_t)list->entries, stored.entries);
  return true;
}

// Folding

// Whether `constant`, which may be NULL, is an integer that is not refused.
static bool get_entry(const mica_attr *constant, uint32_t refused, int64_t *entry) {
  return mica_attr_kind_of(constant) == MICA_ATTR_INTEGER && mica_attr_get_int(constant, entry) &&
         *entry != MICA_DYNAMIC && !(refused & MICA_REFUSE_NEGATIVE && *entry < 0) &&
         !(refused & MICA_REFUSE_ZERO && !*entry);
}

bool mica_indices_fold(mica_index *indices, size_t count, uint32_t refused) {
  bool has_changed = false;
  for (size_t i = 0; i < count; i++) {
    int64_t entry;
    if (get_entry(mica_value_constant(indices[i].value), refused, &entry)) {
      indices[i] = (mica_index){.constant = entry};
      has_changed = true;
    }
  }
  return has_changed;
}
