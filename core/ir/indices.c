// Reading, setting and folding the index lists of an op.
#include "context/missing.h"
#include "definition/index_list.h"
#include "ir/field.h"
#include "ir/fold.h"
#include "ir/misuse.h"

#include <mica/type.h>

const field *kind_need_index_list(const mica_op_kind *kind, mica_loc loc, const char *name, const char *call) {
  const field *found = op_kind_field(kind, name);
  if (is_index_list(found))
    return found;
  if (found)
    misuse_report(call, kind->context, loc,
                  MICA_MESSAGE("was given '{}', which is no index list of '{}'", name, kind->name));
  else
    field_refuse_name(kind, loc, name, false, call);
  return NULL;
}

static const field *need_list(const mica_op *op, const char *name, const char *call) {
  return USABLE_IN(op, call) ? kind_need_index_list(op->kind, op->loc, name, call) : NULL;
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
  if (!list || !GIVEN_ARRAY(op_context(op), indices, count))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!value_fits(op_context(op), indices[i].value, __func__))
      return false;
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  stored_indices stored;
  const bool fits = index_list_split(op->kind, list, op->loc, indices, count, &stored);
  if (fits) {
    mica_op_set_field(op, name, stored.values, stored.value_count);
    mica_op_set_property(op, (size_t)list->entries, stored.entries);
  }
  arena_rewind(scratch, mark);
  return fits;
}

// Folding

static bool is_refused(int64_t constant, uint32_t refused) {
  return (refused & MICA_REFUSE_NEGATIVE && constant < 0) || (refused & MICA_REFUSE_ZERO && !constant);
}

static bool fold_entries(mica_index *indices, size_t count, uint32_t refused, int64_t mark) {
  bool has_changed = false;
  for (size_t i = 0; i < count; i++) {
    const mica_attr *known = mica_value_constant(indices[i].value);
    int64_t constant;
    if (mica_attr_kind_of(known) != MICA_ATTR_INTEGER || !mica_attr_get_int(known, &constant) ||
        !index_fits(mark, constant) || is_refused(constant, refused))
      continue;
    indices[i] = (mica_index){.constant = constant};
    has_changed = true;
  }
  return has_changed;
}

bool mica_indices_absorb_constants(mica_index *indices, size_t count, uint32_t refused) {
  return GIVEN_ARRAY(NULL, indices, count) && fold_entries(indices, count, refused, MICA_DYNAMIC);
}

bool mica_fold_indices(mica_fold *fold, const char *name, uint32_t refused) {
  const mica_op *op = fold->op;
  const field *list = need_list(op, name, __func__);
  if (!list || !op_field_range(op, list).count)
    return false;
  size_t count;
  mica_index *indices = index_list_join(op, list, &count);
  stored_indices stored;
  return fold_entries(indices, count, refused, index_list_mark(list)) &&
         index_list_split(op->kind, list, op->loc, indices, count, &stored) &&
         mica_fold_set_field(fold, name, stored.values, stored.value_count) &&
         mica_fold_set_attr(fold, index_list_entries(op->kind, list)->name, stored.entries);
}
