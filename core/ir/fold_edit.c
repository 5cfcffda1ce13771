// What a `fold` hook does with its handle: read what is known of the operands, settle results, or change the op.
#include "ir/fold.h"

#include "context/missing.h"
#include "ir/field.h"
#include "ir/misuse.h"

const mica_attr *mica_fold_constant(const mica_fold *fold, size_t operand) {
  return OP_HAS_INDEX(fold->op, operand, op_operand_count(fold->op)) ? fold->constants[operand] : NULL;
}

const mica_attr *mica_fold_field_constant(const mica_fold *fold, const char *name, size_t index) {
  const field *found = op_need_operands(fold->op, name, __func__);
  const mica_range range = found ? op_field_range(fold->op, found) : (mica_range){0};
  return found && OP_HAS_INDEX(fold->op, index, range.count) ? fold->constants[range.start + index] : NULL;
}

static bool settle(mica_fold *fold, mica_folded result) {
  if (!OP_HAS_INDEX(fold->op, fold->settled, op_result_count(fold->op)))
    return false;
  fold->results[fold->settled++] = result;
  return true;
}

bool mica_fold_to_value(mica_fold *fold, mica_value *value) {
  return value && settle(fold, (mica_folded){.value = value});
}

bool mica_fold_to_constant(mica_fold *fold, const mica_attr *constant) {
  return constant && settle(fold, (mica_folded){.constant = constant});
}

// In place

static bool may_change(mica_fold *fold) {
  fold->was_denied = !fold->may_change;
  return fold->may_change;
}

static uint64_t change_count(const mica_fold *fold) {
  return context_thread(op_context(fold->op))->change_count;
}

// Setting what is there already is no change. If it counted as one, a driver would fold the op for ever.
static bool has_changed_since(mica_fold *fold, uint64_t count) {
  const bool has_changed = change_count(fold) != count;
  fold->has_changed |= has_changed;
  return has_changed;
}

bool mica_fold_set_operand(mica_fold *fold, size_t index, mica_value *value) {
  if (!may_change(fold) || !value)
    return false;
  const uint64_t before = change_count(fold);
  mica_op_set_operand(fold->op, index, value);
  return has_changed_since(fold, before);
}

bool mica_fold_set_attr(mica_fold *fold, const char *name, const mica_attr *value) {
  if (!may_change(fold) || !USABLE(name))
    return false;
  const uint64_t before = change_count(fold);
  mica_op_set_attr(fold->op, name, value);
  return has_changed_since(fold, before);
}

static void read_constants_again(mica_fold *fold) {
  const mica_attr **constants = MICA_SCRATCH(op_context(fold->op), const mica_attr *, op_operand_count(fold->op));
  for (size_t i = 0; i < op_operand_count(fold->op); i++)
    constants[i] = value_constant(op_operand(fold->op, i));
  fold->constants = constants;
}

bool mica_fold_set_field(mica_fold *fold, const char *name, mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(mica_op_context(fold->op), values, count))
    return false;
  const field *found = op_need_operands(fold->op, name, __func__);
  if (!found || !may_change(fold))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!values[i])
      return false;
  const uint64_t before = change_count(fold);
  op_splice_field(fold->op, found, (mica_range){0, op_field_range(fold->op, found).count}, values, count, __func__);
  read_constants_again(fold);
  return has_changed_since(fold, before);
}
