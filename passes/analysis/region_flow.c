// The values that control carries into, between and out of an op's regions.
#include "analysis/region_flow.h"

#include "ir/walk.h"

static mica_value *input_of(const mica_op *op, const mica_flow *flow, size_t index) {
  index += flow->first_input;
  if (!flow->target)
    return index < op_result_count(op) ? op_result(op, index) : NULL;
  const mica_block *entry = flow->target->first;
  return entry && index < entry->argument_count ? &entry->arguments[index]->value : NULL;
}

void handovers_from(const mica_op *op, const mica_op *from, handover_fn receive, void *user_data) {
  const mica_region_flow_interface *interface = kind_interface(op->kind, MICA_INTERFACE_REGION_FLOW);
  if (!interface || (from != op && (!op_has(from, MICA_TRAIT_TERMINATOR) || op_successor_count(from))))
    return;
  mica_flow *flows = heap_allocate_zeroed(op_context(op), (op_region_count(op) + 1) * sizeof *flows);
  for (size_t i = interface->flows(op, from, NULL, flows); i--;)
    for (size_t j = 0; j < flows[i].operands.count; j++)
      if (input_of(op, &flows[i], j))
        receive(&op_uses(from)[flows[i].operands.start + j], input_of(op, &flows[i], j), user_data);
  heap_free(op_context(op), flows);
}

void handovers_in(const mica_op *op, handover_fn receive, void *user_data) {
  handovers_from(op, op, receive, user_data);
  for (const mica_block *block = op_first_block(op); block; block = block_following(block))
    if (block->last)
      handovers_from(op, block->last, receive, user_data);
}
