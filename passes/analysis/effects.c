// Two questions for the passes that move ops past each other.
#include "ir/effects.h"
#include "ir/misuse.h"

#include <mica/analysis.h>

uint32_t mica_op_own_effects(const mica_op *op) {
  return USABLE(op) ? op_own_effects(op) : MICA_EFFECT_ANY;
}

// No effect stands for ending the program, so an op that may do that says that it writes any memory.
static void note_unknown_write(uint32_t effects, mica_value *target, void *is_found) {
  *(bool *)is_found |= !target && effects & MICA_EFFECT_WRITE;
}

static bool may_cycle(const mica_op *op) {
  return mica_op_successor_count(op) ||
         (mica_op_interface(op, MICA_INTERFACE_LOOP) && !mica_op_loop_counter(op, 0, &(mica_counter){0}));
}

bool mica_op_may_never_finish(const mica_op *op) {
  if (!USABLE(op))
    return true;
  bool may = false;
  mica_op_list_effects(op, note_unknown_write, &may);
  for (const mica_op *each = op; each && !may; each = mica_op_walk_next(each, op, true))
    may = may_cycle(each);
  return may;
}
