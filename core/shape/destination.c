// Ops that write into their operands: which result each init is tied to, and how such an op takes in a cast.
#include "context/missing.h"
#include "ir/misuse.h"

#include <mica/lattice.h>
#include <mica/shape.h>

static mica_range inits_of(const mica_op *op) {
  const mica_destination_interface *destination = kind_interface(op->kind, MICA_INTERFACE_DESTINATION);
  mica_range inits = {0};
  if (destination)
    mica_op_field_range(op, destination->inits, &inits);
  return inits;
}

static bool is_tensor(const mica_value *value) {
  return value && mica_type_is_a(value->type, "tensor");
}

bool mica_use_is_init(const mica_use *use) {
  if (!USABLE(use))
    return false;
  const mica_range inits = inits_of(use_op(use));
  return use_index(use) - inits.start < inits.count;
}

void mica_destination_list_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  for (size_t i = 0; USABLE(op) && EXPECTED(op_context(op), receive) && i < op_operand_count(op); i++)
    if (mica_type_is_a(op_operand(op, i)->type, "memref"))
      receive(MICA_EFFECT_READ | (mica_use_is_init(mica_op_use(op, i)) ? MICA_EFFECT_WRITE : 0), op_operand(op, i),
              receiver_data);
}

mica_value *mica_use_tied_result(const mica_use *use) {
  if (!USABLE(use) || !mica_use_is_init(use) || !is_tensor(mica_use_value(use)))
    return NULL;
  const mica_op *op = use_op(use);
  const mica_range inits = inits_of(op);
  size_t result = use_index(use) - inits.start;
  if (inits.count != op_result_count(op))
    for (size_t i = inits.start; i < use_index(use); i++)
      result -= !is_tensor(op_operand(op, i));
  return result < op_result_count(op) ? op_result(op, result) : NULL;
}

mica_use *mica_value_tied_init(const mica_value *value) {
  const mica_op *op = USABLE(value) ? value_op(value) : NULL;
  const mica_range inits = op ? inits_of(op) : (mica_range){0};
  if (!inits.count || !is_tensor(value))
    return NULL;
  if (inits.count == op_result_count(op))
    return &op_uses(op)[inits.start + value->index];
  for (size_t i = inits.start, result = 0; i < inits.start + inits.count; i++)
    if (is_tensor(op_operand(op, i)) && result++ == value->index)
      return &op_uses(op)[i];
  return NULL;
}

// Absorbing casts

// A value that stands to get a more precise type.
typedef struct retyping {
  mica_value *value;
  const mica_type *type;
} retyping;

static void swap_type(retyping *change) {
  const mica_type *old = change->value->type;
  change->value->type = change->type;
  change->type = old;
}

// Tries the types out behind the listeners' backs, since a pattern that declines must not have changed anything.
static bool would_be_valid(const mica_op *op, retyping *changes, size_t count) {
  for (size_t i = 0; i < count; i++)
    swap_type(&changes[i]);
  mica_capture *capture = mica_capture_begin(op_context(op));
  const mica_op_def *def = &op->kind->def;
  const bool is_valid =
      op_verify_table(op) && (!def->verify || def->verify(op)) && (!def->verify_regions || def->verify_regions(op));
  mica_capture_end(capture, false);
  while (count--)
    swap_type(&changes[count]);
  return is_valid;
}

static mica_value *before_cast(const mica_value *value) {
  return value ? mica_value_before_cast(value) : NULL;
}

static bool can_absorb_casts(const mica_op *op) {
  retyping *changes = MICA_SCRATCH(op_context(op), retyping, 2 * op_operand_count(op));
  size_t count = 0;
  for (size_t i = 0; i < op_operand_count(op); i++) {
    const mica_value *source = before_cast(op_operand(op, i));
    mica_value *result = source ? mica_use_tied_result(&op_uses(op)[i]) : NULL;
    if (source)
      changes[count++] = (retyping){op_operand(op, i), source->type};
    if (result)
      changes[count++] = (retyping){result, source->type};
  }
  return count && would_be_valid(op, changes, count);
}

bool mica_op_absorb_casts(mica_op *op) {
  const mica_destination_interface *destination =
      USABLE(op) ? kind_interface(op->kind, MICA_INTERFACE_DESTINATION) : NULL;
  if (!destination || destination->keeps_casts || kind_interface(op->kind, MICA_INTERFACE_LOOP) || op_is_wrapped(op) ||
      !can_absorb_casts(op))
    return false;
  for (size_t i = 0; i < op_operand_count(op); i++) {
    mica_value *source = before_cast(op_operand(op, i));
    mica_value *result = source ? mica_use_tied_result(&op_uses(op)[i]) : NULL;
    if (source)
      mica_op_set_operand(op, i, source);
    if (result)
      mica_value_retype(result, source->type);
  }
  return true;
}
