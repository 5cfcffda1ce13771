// Checking that an op has the operands, results, regions, blocks and successors that the fields of its table call for.
#include "definition/fields.h"
#include "definition/index_list.h"
#include "definition/plan.h"

static COLD bool refuse_total(const mica_op *op, field_role role, const char *limit, size_t wanted) {
  return MICA_OP_ERROR(op, "needs {}{} {}{}, but has {}", limit, wanted, field_role_name(role), mica_plural(wanted),
                       op_count_of(op, role));
}

static bool check_sum(const mica_op *op, const field *sizes, size_t total) {
  const size_list list = size_list_of(op_slot(op, sizes->index));
  if (!list.items)
    return MICA_OP_ERROR(op, "needs an attribute '{}' that is {}", sizes->name, sizes->constraint->text);
  uint64_t sum = 0;
  for (size_t i = 0; i < list.count; i++) {
    if (list.items[i] < 0)
      return MICA_OP_ERROR(op, "has a negative size in '{}'", sizes->name);
    sum += (uint64_t)list.items[i];
  }
  return sum == total || MICA_OP_ERROR(op, "has {} values, but its '{}' add up to {}", total, sizes->name, sum);
}

static bool check_segments(const mica_op *op, field_role role) {
  const field_list *list = &op->kind->fields[role];
  const field *sizes = &op->kind->fields[FIELD_ATTR].items[kind_segments(op->kind, role)];
  const size_t count = size_list_of(op_slot(op, sizes->index)).count;
  return check_sum(op, sizes, op_count_of(op, role)) &&
         (count == list->count ||
          MICA_OP_ERROR(op, "needs {} sizes in '{}', but has {}", list->count, sizes->name, count));
}

static bool check_total(const mica_op *op, field_role role) {
  const field_list *list = &op->kind->fields[role];
  const size_t total = op_count_of(op, role), fixed = list->count - list->varying;
  if (!list->varying)
    return total == fixed || refuse_total(op, role, "", fixed);
  if (kind_segments(op->kind, role) != NO_FIELD)
    return check_segments(op, role);
  if (total < fixed)
    return refuse_total(op, role, "at least ", fixed);
  return (total - fixed) % list->varying == 0 ||
         MICA_OP_ERROR(op, "needs equally many {}s in each of its {} variadic fields", field_role_name(role),
                       list->varying);
}

static bool check_groups_go_to_successors(const mica_op *op, const field *target, size_t count) {
  const field *operands = &op->kind->fields[FIELD_OPERAND].items[target->forwarded];
  const size_t groups = size_list_of(op_slot(op, (size_t)operands->group_sizes)).count;
  return groups == count || MICA_OP_ERROR(op, "has {} successors in '{}', but {} groups in '{}'", count, target->name,
                                          groups, operands->name);
}

static bool check_blocks(const mica_op *op, const field *holder, mica_range range) {
  for (size_t i = 0; i < range.count; i++) {
    const mica_block *first = op_regions(op)[range.start + i].first;
    if (first ? !first->next : holder->blocks != BLOCKS_ONE)
      continue;
    mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "needs {} one block in its ",
                                                holder->blocks == BLOCKS_ONE ? "exactly" : "at most");
    field_describe(error, holder, i);
    return mica_diagnostic_emit(error);
  }
  return true;
}

static bool check_field(const mica_op *op, const field *item) {
  const mica_range range = op_field_range(op, item);
  if (item->arity <= ARITY_OPTIONAL && range.count != 1 && (range.count || item->arity == ARITY_ONE))
    return MICA_OP_ERROR(op, "needs {} one {} '{}', but has {}", item->arity == ARITY_ONE ? "exactly" : "at most",
                         field_role_name(item->role), item->name, range.count);
  if (item->arity == ARITY_GROUPS)
    return check_sum(op, &op->kind->fields[FIELD_ATTR].items[item->group_sizes], range.count);
  if (is_index_list(item))
    return index_list_check(op, item, range.count);
  if (item->arity == ARITY_MANY && item->forwarded != NO_FIELD)
    return check_groups_go_to_successors(op, item, range.count);
  return item->blocks == BLOCKS_ANY || check_blocks(op, item, range);
}

static NOINLINE bool check_fields(const mica_op *op, field_role role) {
  const field_list *list = &op->kind->fields[role];
  if (!check_total(op, role))
    return false;
  const bool has_segments = kind_segments(op->kind, role) != NO_FIELD;
  for (size_t i = 0; i < list->count; i++) {
    const field *item = &list->items[i];
    const bool is_settled = item->arity == ARITY_ONE ? !has_segments : item->arity == ARITY_MANY;
    if ((!is_settled || role >= FIELD_REGION || is_index_list(item)) && !check_field(op, item))
      return false;
  }
  return true;
}

// Most roles of an op have no fields, or only single values, and then the total says it all.
static inline bool check_role(const mica_op *op, field_role role) {
  const field_list *list = &op->kind->fields[role];
  const bool is_plain = role <= FIELD_RESULT ? !list->varying : !list->count;
  return (is_plain && op_count_of(op, role) == list->count) || check_fields(op, role);
}

bool op_check_counts(const mica_op *op) {
  return check_role(op, FIELD_OPERAND) && check_role(op, FIELD_RESULT) && check_role(op, FIELD_REGION) &&
         check_role(op, FIELD_SUCCESSOR);
}
