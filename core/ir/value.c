// Values and their uses.
#include "context/missing.h"
#include "ir/change.h"
#include "ir/misuse.h"

static thread_state *thread_of(const mica_value *value) {
  return context_thread(value_context(value));
}

uint64_t mica_value_id(const mica_value *value) {
  if (!value)
    return USABLE(value);
  if (!value->is_argument)
    return mica_op_id(value_op(value)) + 1 + value->index;
  block_argument *argument = value_argument(value);
  if (!argument->id)
    argument->id = ++value_context(value)->last_id;
  return argument->id;
}

const mica_type *mica_value_type(const mica_value *value) {
  return USABLE(value) ? value->type : NULL;
}

const mica_type **mica_value_types(mica_value *const *values, size_t count) {
  if (!GIVEN_ARRAY(NULL, values, count))
    return NULL;
  if (!count || !USABLE(values[0]))
    return NULL;
  const mica_type **types = arena_take(&thread_of(values[0])->scratch, count * sizeof *types);
  for (size_t i = 0; i < count; i++)
    types[i] = USABLE(values[i]) ? values[i]->type : NULL;
  return types;
}

void mica_value_copy_types(mica_value *const *values, size_t count, const mica_type **types) {
  if (!GIVEN_ARRAY(NULL, values, count) || !GIVEN_ARRAY(NULL, types, count))
    return;
  for (size_t i = 0; i < count; i++)
    types[i] = USABLE(values[i]) ? values[i]->type : NULL;
}

void mica_value_set_type(mica_value *value, const mica_type *type) {
  if (USABLE(value) && USABLE(type) && attr_fits(value_context(value), type, __func__))
    change_set_type(thread_of(value), value, type);
}

mica_op *mica_value_op(const mica_value *value) {
  return USABLE(value) ? value_op(value) : NULL;
}

mica_block *mica_value_block(const mica_value *value) {
  return USABLE(value) ? value_block(value) : NULL;
}

size_t mica_value_index(const mica_value *value) {
  return USABLE(value) ? value->index : 0;
}

mica_loc mica_value_loc(const mica_value *value) {
  if (!USABLE(value))
    return MICA_LOC_UNKNOWN;
  return value->is_argument ? value_argument(value)->loc : value_op(value)->loc;
}

void mica_value_set_loc(mica_value *value, mica_loc loc) {
  if (USABLE(value))
    change_set_loc(thread_of(value), value_op(value), value->is_argument ? value : NULL, loc);
}

bool mica_value_is_within(const mica_value *value, const mica_op *ancestor) {
  const mica_op *holder = USABLE(value) && USABLE(ancestor) ? block_parent(value_block(value)) : NULL;
  return holder && mica_op_is_within(holder, ancestor);
}

mica_use *mica_value_first_use(const mica_value *value) {
  return USABLE(value) ? value->first_use : NULL;
}

bool mica_value_has_one_use(const mica_value *value) {
  return USABLE(value) && value->first_use && !value->first_use->next;
}

void mica_value_replace_uses(mica_value *value, mica_value *replacement) {
  if (!USABLE(value) || !USABLE(replacement) || value == replacement ||
      !value_fits(value_context(value), replacement, __func__))
    return;
  thread_state *thread = thread_of(value);
  while (value->first_use)
    change_set_operand(thread, value->first_use, replacement);
}

mica_use *mica_use_next(const mica_use *use) {
  return USABLE(use) && use->value ? use->next : NULL;
}

mica_op *mica_use_op(const mica_use *use) {
  return USABLE(use) ? use_op(use) : NULL;
}

size_t mica_use_index(const mica_use *use) {
  return USABLE(use) ? use_index(use) : 0;
}

mica_value *mica_use_value(const mica_use *use) {
  return USABLE(use) ? use->value : NULL;
}

void mica_use_set(mica_use *use, mica_value *value) {
  const mica_op *op = USABLE(use) ? use_op(use) : NULL;
  if (op && USABLE(op) && value_fits(op_context(op), value, __func__))
    change_set_operand(context_thread(op_context(op)), use, value);
}
