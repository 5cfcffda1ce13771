// An op's operands and results by the names in its table.
#include "ir/field.h"

#include "context/missing.h"
#include "ir/change.h"
#include "ir/misuse.h"

#include <mica/elements.h>

#include <string.h>

static const field *find_field(const mica_op *op, const char *name) {
  const field *found = op_kind_field(op->kind, name);
  return found && found->role != FIELD_ATTR ? found : NULL;
}

static const char *nearest_field(const mica_op_kind *kind, const char *name, bool with_results) {
  const field_list *operands = &kind->fields[FIELD_OPERAND], *results = &kind->fields[FIELD_RESULT];
  const size_t count = operands->count + (with_results ? results->count : 0);
  const char **names = MICA_SCRATCH(kind->context, const char *, count);
  for (size_t i = 0; i < count; i++)
    names[i] = i < operands->count ? operands->items[i].name : results->items[i - operands->count].name;
  return mica_nearest_name(mica_str_from(name), names, count);
}

void field_refuse_name(const mica_op_kind *kind, mica_loc loc, const char *name, bool with_results, const char *call) {
  const field *other = op_kind_field(kind, name);
  const char *nearest = other ? NULL : nearest_field(kind, name, with_results);
  const char *hint = nearest                               ? "; did you mean '"
                     : !other || other->role != FIELD_ATTR ? ""
                     : with_results                        ? "; mica_op_attr reads an attribute"
                                                           : ", but an attribute";
  misuse_report(call, kind->context, loc,
                MICA_MESSAGE("was given '{}', which is no operand{} of '{}'{}{}{}", name,
                             with_results ? " or result" : "", kind->name, hint, nearest, nearest ? "'?" : ""));
}

static const field *need_field(const mica_op *op, const char *name, bool with_results, const char *call) {
  if (!USABLE_IN(op, call))
    return NULL;
  const field *found = find_field(op, name);
  if (found && (found->role == FIELD_OPERAND || (with_results && found->role == FIELD_RESULT)))
    return found;
  field_refuse_name(op->kind, op->loc, name, with_results, call);
  return NULL;
}

static const field *need_values(const mica_op *op, const char *name, const char *call) {
  return need_field(op, name, true, call);
}

const field *op_need_operands(const mica_op *op, const char *name, const char *call) {
  return need_field(op, name, false, call);
}

static mica_value *value_at(const mica_op *op, const field *holder, size_t index) {
  return holder->role == FIELD_OPERAND ? op_operand(op, index) : op_result(op, index);
}

bool mica_op_field_range(const mica_op *op, const char *name, mica_range *range) {
  WARN_IF_NULL(mica_op_context(op), name);
  const field *found = USABLE(op) ? find_field(op, name) : NULL;
  *range = found ? op_field_range(op, found) : (mica_range){0};
  return found != NULL;
}

static inline mica_value *first_value(const mica_op *op, const char *name, const char *call) {
  const field *found = need_values(op, name, call);
  const mica_range range = found ? op_field_range(op, found) : (mica_range){0};
  return range.count ? value_at(op, found, range.start) : NULL;
}

mica_value *mica_op_field(const mica_op *op, const char *name) {
  return first_value(op, name, __func__);
}

const mica_type *mica_op_field_type(const mica_op *op, const char *name) {
  const mica_value *value = first_value(op, name, __func__);
  return value ? value->type : NULL;
}

size_t mica_op_field_count(const mica_op *op, const char *name) {
  const field *found = need_values(op, name, __func__);
  return found ? op_field_range(op, found).count : 0;
}

mica_value *mica_op_field_at(const mica_op *op, const char *name, size_t index) {
  const field *found = need_values(op, name, __func__);
  const mica_range range = found ? op_field_range(op, found) : (mica_range){0};
  return found && OP_HAS_INDEX(op, index, range.count) ? value_at(op, found, range.start + index) : NULL;
}

const char *mica_use_field(const mica_use *use, size_t *index) {
  const field_list *fields = USABLE(use) ? &use_op(use)->kind->fields[FIELD_OPERAND] : NULL;
  for (size_t i = 0; fields && i < fields->count; i++) {
    const mica_range range = op_field_range(use_op(use), &fields->items[i]);
    if (use_index(use) >= range.start + range.count)
      continue;
    if (index)
      *index = use_index(use) - range.start;
    return fields->items[i].name;
  }
  return NULL;
}

mica_value **mica_op_field_values(const mica_op *op, const char *name, size_t *count) {
  const field *found = need_values(op, name, __func__);
  const mica_range range = found ? op_field_range(op, found) : (mica_range){0};
  mica_value **values = found ? MICA_SCRATCH(op_context(op), mica_value *, range.count) : NULL;
  for (size_t i = 0; i < range.count; i++)
    values[i] = value_at(op, found, range.start + i);
  if (count)
    *count = range.count;
  return values;
}

size_t mica_op_copy_field(const mica_op *op, const char *name, mica_value **values, size_t capacity) {
  if (!GIVEN_ARRAY(mica_op_context(op), values, capacity))
    return 0;
  const field *found = need_values(op, name, __func__);
  const mica_range range = found ? op_field_range(op, found) : (mica_range){0};
  for (size_t i = 0; i < range.count && i < capacity; i++)
    values[i] = value_at(op, found, range.start + i);
  return range.count;
}

// Adds to one number in a property that is an `array<i32>` of lengths.
static void adjust_length(mica_op *op, int32_t property, size_t index, int32_t change) {
  const mica_attr *lengths = property == NO_FIELD ? NULL : op_slot(op, (size_t)property);
  const mica_str data = mica_elements_data(lengths);
  if (!change || (index + 1) * sizeof(int32_t) > data.size)
    return;
  thread_state *thread = context_thread(op_context(op));
  const mica_mark mark = arena_mark(&thread->scratch);
  int32_t *copy = memcpy(arena_take(&thread->scratch, data.size), data.data, data.size);
  copy[index] += change;
  lengths = mica_attr_dense_array(mica_elements_type(lengths), (mica_str){(const char *)copy, data.size});
  arena_rewind(&thread->scratch, mark);
  change_set_slot(thread, op, (size_t)property, lengths);
}

// Stands for a whole field. No group has this index, so the lengths of its groups stay as they are.
enum { ALL_GROUPS = INT32_MAX };

void op_replace_run(mica_op *op, const operand_run *run, mica_value *const *values, size_t count) {
  const int32_t change = (int32_t)count - (int32_t)run->range.count;
  mica_op_splice_operands(op, run->range.start, run->range.count, values, count);
  adjust_length(op, op->kind->operand_segments, run->holder->index, change);
  if (run->holder->arity == ARITY_GROUPS)
    adjust_length(op, run->holder->group_sizes, run->group, change);
}

void mica_op_set_field(mica_op *op, const char *name, mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(mica_op_context(op), values, count))
    return;
  const field *found = need_values(op, name, __func__);
  if (found && found->role != FIELD_OPERAND)
    MISUSE(op_context(op), op->loc, "was given '{}', which is a result", name);
  else if (found)
    op_replace_run(op, &(operand_run){found, ALL_GROUPS, op_field_range(op, found)}, values, count);
}

bool field_admits_count(const mica_op_kind *kind, mica_loc loc, const field *holder, size_t count, const char *call) {
  if (count == 1 || holder->arity >= ARITY_MANY || (holder->arity == ARITY_OPTIONAL && !count))
    return true;
  return misuse_report(call, kind->context, loc,
                       MICA_MESSAGE("would give '{}' {} values for '{}', which takes {}", kind->name, count,
                                    holder->name, holder->arity == ARITY_ONE ? "one" : "at most one"));
}

void op_splice_field(mica_op *op, const field *holder, mica_range removed, mica_value *const *values, size_t count,
                     const char *call) {
  const mica_range whole = op_field_range(op, holder);
  for (size_t i = 0; i < count; i++)
    if (!value_fits(op_context(op), values[i], call))
      return;
  if (holder->arity == ARITY_GROUPS && count != removed.count)
    misuse_report(call, op_context(op), op->loc,
                  MICA_MESSAGE("cannot tell which group of '{}' grows or shrinks", holder->name));
  else if (field_admits_count(op->kind, op->loc, holder, whole.count - removed.count + count, call))
    op_replace_run(op, &(operand_run){holder, ALL_GROUPS, {whole.start + removed.start, removed.count}}, values, count);
}

void mica_op_splice_field(mica_op *op, const char *name, size_t start, size_t removed, mica_value *const *values,
                          size_t count) {
  if (!GIVEN_ARRAY(mica_op_context(op), values, count))
    return;
  const field *found = op_need_operands(op, name, __func__);
  const size_t length = found ? op_field_range(op, found).count : 0;
  if (found && OP_HAS_INDEX(op, start, length + 1) && OP_HAS_INDEX(op, removed, length - start + 1))
    op_splice_field(op, found, (mica_range){start, removed}, values, count, __func__);
}
