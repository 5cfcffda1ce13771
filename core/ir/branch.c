// The operands that a branch passes to its successors.
#include "context/missing.h"
#include "definition/plan.h"
#include "ir/change.h"
#include "ir/field.h"
#include "ir/misuse.h"

#include <mica/elements.h>

// One successor

static operand_run forwarded_run(const mica_op *op, size_t successor) {
  const field_list *successors = &op->kind->fields[FIELD_SUCCESSOR];
  for (size_t i = 0; i < successors->count; i++) {
    const field *target = &successors->items[i];
    const mica_range targets = successors->varying ? op_field_range(op, target) : (mica_range){i, 1};
    const size_t group = successor - targets.start;
    if (group >= targets.count || target->forwarded == NO_FIELD)
      continue;
    const field *holder = &op->kind->fields[FIELD_OPERAND].items[target->forwarded];
    return (operand_run){
        holder, group, holder->arity == ARITY_GROUPS ? op_group_range(op, holder, group) : op_field_range(op, holder)};
  }
  return (operand_run){0};
}

bool mica_branch_operands(const mica_op *op, size_t successor, mica_range *operands) {
  const bool is_branch =
      USABLE(op) && op_has(op, MICA_TRAIT_BRANCH) && OP_HAS_INDEX(op, successor, op_successor_count(op));
  *operands = is_branch ? forwarded_run(op, successor).range : (mica_range){0};
  return is_branch;
}

static bool need_branch(const mica_op *op) {
  return op_has(op, MICA_TRAIT_BRANCH) || MICA_OP_ERROR(op, "is no branch, so it passes no values to a block");
}

static bool refuse_values(const mica_op *op, size_t successor) {
  return MICA_OP_ERROR(op, "can pass no values to successor {}", successor);
}

bool mica_branch_set_operands(mica_op *op, size_t successor, mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(mica_op_context(op), values, count))
    return false;
  if (!USABLE(op) || !need_branch(op) || !OP_HAS_INDEX(op, successor, op_successor_count(op)))
    return false;
  const operand_run run = forwarded_run(op, successor);
  if (run.holder)
    op_replace_run(op, &run, values, count);
  return !count || run.holder || refuse_values(op, successor);
}

bool mica_branch_append_operand(mica_op *op, const mica_block *block, mica_value *value) {
  if (!USABLE(op) || !USABLE(block) || !USABLE(value) || !need_branch(op))
    return false;
  for (size_t i = 0; i < op_successor_count(op); i++) {
    if (op_edges(op)[i].block != block)
      continue;
    operand_run run = forwarded_run(op, i);
    if (!run.holder)
      return refuse_values(op, i);
    run.range = (mica_range){run.range.start + run.range.count, 0};
    op_replace_run(op, &run, &value, 1);
  }
  return true;
}

// All successors at once. A switch holds their operands in one array and their counts in one attribute, so setting each
// in turn would copy both every time.

// The operands that a branch is to pass: those of successor `i` are from `starts[i]` to `starts[i + 1]`.
typedef struct passed_values {
  mica_value *const *values;
  size_t *starts;
} passed_values;

static bool can_pass(const mica_op *op, const size_t *counts) {
  const field_list *successors = &op->kind->fields[FIELD_SUCCESSOR];
  for (const field *each = successors->items; each < successors->items + successors->count; each++) {
    const mica_range targets = each->forwarded == NO_FIELD ? op_field_range(op, each) : (mica_range){0};
    for (size_t i = targets.start; i < targets.start + targets.count; i++)
      if (counts[i])
        return refuse_values(op, i);
  }
  return true;
}

// The successors that an operand field goes to. Unless it has a group for each, the first stands for them all.
static mica_range targets_of(const mica_op *op, const field *holder) {
  const field_list *successors = &op->kind->fields[FIELD_SUCCESSOR];
  for (const field *each = successors->items; each < successors->items + successors->count; each++)
    if (each->forwarded == (int32_t)holder->index) {
      const mica_range targets = op_field_range(op, each);
      return (mica_range){targets.start, holder->arity == ARITY_GROUPS ? targets.count : targets.count > 0};
    }
  return (mica_range){0};
}

// Adds a field's new operands to a list, and returns how many those are.
static int64_t list_field(const mica_op *op, const field *holder, const passed_values *passed, mica_list *operands) {
  const mica_range targets = targets_of(op, holder), old = op_field_range(op, holder);
  const size_t before = mica_list_count(operands);
  for (size_t i = 0; !targets.count && i < old.count; i++)
    mica_list_push(operands, op_operand(op, old.start + i));
  for (size_t i = passed->starts[targets.start]; i < passed->starts[targets.start + targets.count]; i++)
    mica_list_push(operands, passed->values[i]);
  return (int64_t)(mica_list_count(operands) - before);
}

static void set_sizes(mica_op *op, int32_t property, const int64_t *sizes, size_t count) {
  mica_context *context = op_context(op);
  change_set_slot(context_thread(context), op, (size_t)property,
                  mica_attr_int_array(mica_type_int(context, 32), sizes, count));
}

static void set_group_sizes(mica_op *op, const field *holder, const size_t *counts) {
  const mica_range targets = targets_of(op, holder);
  int64_t *sizes = MICA_SCRATCH(op_context(op), int64_t, targets.count);
  for (size_t i = 0; i < targets.count; i++)
    sizes[i] = (int64_t)counts[targets.start + i];
  if (targets.count)
    set_sizes(op, holder->group_sizes, sizes, targets.count);
}

static void set_operands(mica_op *op, const passed_values *passed, const size_t *counts) {
  const field_list *fields = &op->kind->fields[FIELD_OPERAND];
  mica_list *operands = mica_list_create(mica_context_scratch(op_context(op)));
  int64_t *sizes = MICA_SCRATCH(op_context(op), int64_t, fields->count);
  for (size_t i = 0; i < fields->count; i++)
    sizes[i] = list_field(op, &fields->items[i], passed, operands);
  mica_op_splice_operands(op, 0, op_operand_count(op), mica_list_items(operands), mica_list_count(operands));
  if (op->kind->operand_segments != NO_FIELD)
    set_sizes(op, op->kind->operand_segments, sizes, fields->count);
  for (size_t i = 0; i < fields->count; i++)
    if (fields->items[i].arity == ARITY_GROUPS)
      set_group_sizes(op, &fields->items[i], counts);
}

bool mica_branch_set_all_operands(mica_op *op, mica_value *const *values, const size_t *counts) {
  if (!USABLE(op) || !need_branch(op) || !GIVEN_ARRAY(op_context(op), counts, op_successor_count(op)) ||
      !can_pass(op, counts))
    return false;
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  const size_t count = op_successor_count(op);
  const passed_values passed = {values, MICA_NEW(scratch, size_t, count + 1)};
  for (size_t i = 0; i < count; i++)
    passed.starts[i + 1] = passed.starts[i] + counts[i];
  bool fits = GIVEN_ARRAY(op_context(op), values, passed.starts[count]);
  for (size_t i = 0; i < passed.starts[count] && fits; i++)
    fits = value_fits(op_context(op), values[i], __func__);
  if (fits)
    set_operands(op, &passed, counts);
  arena_rewind(scratch, mark);
  return fits;
}
