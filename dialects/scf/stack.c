// The stack memory of a loop, which is freed after each turn. Whatever takes the loop apart must see to it that this
// memory does not pile up instead.
#include "ops.h"

// Whether each op inside runs at most once when this one does.
static bool runs_contents_once(const mica_op *op) {
  return mica_op_is(op, "scf.if") || mica_op_is(op, "scf.index_switch") ||
         (mica_op_is(op, "scf.execute_region") && !mica_block_next(mica_op_entry(op, 0)));
}

static bool is_fixed_stack_memory(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_ON_STACK) && !mica_op_operand_count(op);
}

// Whether the op, or one inside it, takes stack memory from the scope around it.
static bool takes_stack_memory(const mica_op *root) {
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, !mica_op_may_be_allocation_scope(op)))
    if (mica_op_has_trait(op, MICA_TRAIT_ON_STACK))
      return true;
  return false;
}

bool scf_can_hoist_stack_memory(const mica_op *loop) {
  bool has_fixed = false;
  for (const mica_op *op = mica_op_walk_next(loop, loop, true); op;
       op = mica_op_walk_next(op, loop, runs_contents_once(op))) {
    if (is_fixed_stack_memory(op))
      has_fixed = true;
    else if (!runs_contents_once(op) && takes_stack_memory(op))
      return false;
  }
  return !has_fixed || mica_op_allocation_entry(loop);
}

void mica_scf_hoist_stack_memory(mica_op *loop) {
  mica_block *entry = NULL;
  for (mica_op *op = mica_op_walk_next(loop, loop, true), *next; op; op = next) {
    next = mica_op_walk_next(op, loop, runs_contents_once(op));
    if (!is_fixed_stack_memory(op))
      continue;
    if (!entry && !(entry = mica_op_allocation_entry(loop)))
      return;
    mica_op_move(op, entry, mica_block_first_op(entry));
  }
}
