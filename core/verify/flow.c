// The rules for where control goes, and for the values that go with it.
#include "verify/flow.h"

#include "ir/walk.h"

bool flow_check_placement(const mica_op *op) {
  if (op->next)
    return MICA_OP_ERROR(op, "ends a block, so no op may follow it");
  for (size_t i = 0; i < op_successor_count(op); i++) {
    const mica_block *target = op_edges(op)[i].block;
    if (!target)
      return MICA_OP_ERROR(op, "has no block for successor {}", i);
    if (!op->block || target->region != op->block->region)
      return MICA_OP_ERROR(op, "branches to a block of another region");
  }
  return true;
}

bool flow_check_branch(const mica_op *op) {
  for (size_t successor = 0; successor < op_successor_count(op); successor++) {
    const mica_block *target = op_edges(op)[successor].block;
    mica_range passed;
    mica_branch_operands(op, successor, &passed);
    if (passed.count != target->argument_count)
      return MICA_OP_ERROR(op, "passes {} value{} to successor {}, which takes {}", passed.count,
                           mica_plural(passed.count), successor, target->argument_count);
    for (size_t i = 0; i < passed.count; i++) {
      const mica_type *given = op_operand(op, passed.start + i)->type, *taken = target->arguments[i]->value.type;
      if (given != taken)
        return MICA_OP_ERROR(op, "passes {} to argument {} of successor {}, which takes {}", given, i, successor,
                             taken);
    }
  }
  return true;
}

bool flow_check_region(const mica_region *region) {
  if (region->first->next && op_has(region->op, MICA_TRAIT_GRAPH))
    return MICA_OP_ERROR(region->op, "has graph regions, which hold one block at most");
  if (!region->first->first_edge)
    return true;
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(region->op, MICA_ERROR, "has a region whose first block is branched to");
  MICA_ADD_NOTE(error, region->first->first_edge->op->loc, "the branch is here");
  return mica_diagnostic_emit(error);
}

static bool may_have(const mica_op *op, mica_trait trait) {
  return op_has(op, trait) || op_has(op, MICA_TRAIT_UNREGISTERED);
}

bool block_lacks_terminator(const mica_block *block) {
  const mica_op *parent = block_parent(block);
  if (!parent || (block->last && may_have(block->last, MICA_TRAIT_TERMINATOR)))
    return false;
  return block->previous || block->next || !may_have(parent, MICA_TRAIT_NO_TERMINATOR);
}

bool flow_check_block_end(const mica_block *block) {
  if (!block_lacks_terminator(block))
    return true;
  return block->last ? MICA_OP_ERROR(block->last, "is the last op of its block, but is no terminator")
                     : MICA_OP_ERROR(block_parent(block), "has an empty block, where a terminator is needed");
}

// Control flow through regions

static bool refuse_flow(const mica_op *op, const mica_op *from, const mica_flow *flow, mica_diagnostic *error) {
  if (flow->target)
    MICA_APPEND(error, ", on the way into region {}", (size_t)(flow->target - op_regions(op)));
  else
    MICA_APPEND(error, ", on the way to its results");
  if (from != op)
    MICA_ADD_NOTE(error, from->loc, "the values come from this '{}'", from->kind->name);
  return mica_diagnostic_emit(error);
}

static bool check_flow(const mica_op *op, const mica_op *from, const mica_flow *flow) {
  const mica_block *entry = flow->target ? flow->target->first : NULL;
  if (flow->target && !entry)
    return true;
  const size_t inputs = entry ? entry->argument_count : op_result_count(op), count = flow->operands.count;
  if (flow->first_input + count != inputs || flow->operands.start + count > op_operand_count(from))
    return refuse_flow(op, from, flow,
                       MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "passes {} value{} but needs {}", count, mica_plural(count),
                                          inputs < flow->first_input ? 0 : inputs - flow->first_input));
  for (size_t i = 0; i < count; i++) {
    const size_t input = flow->first_input + i;
    const mica_type *given = op_operand(from, flow->operands.start + i)->type;
    const mica_type *taken = entry ? entry->arguments[input]->value.type : op_result(op, input)->type;
    if (given != taken)
      return refuse_flow(op, from, flow,
                         MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "passes {} as value {} but needs {}", given, i, taken));
  }
  return true;
}

static bool check_flows_from(const mica_op *op, const mica_region_flow_interface *interface, const mica_op *from,
                             mica_flow *flows) {
  const size_t count = interface->flows(op, from, NULL, flows);
  for (size_t i = 0; i < count; i++)
    if (!check_flow(op, from, &flows[i]))
      return false;
  return true;
}

// Other terminators branch within the region, or never go on.
static bool leaves_region(const mica_op *op) {
  return op && op_has(op, MICA_TRAIT_TERMINATOR) && !op_successor_count(op) &&
         (op_has(op, MICA_TRAIT_RETURN) || op_has(op, MICA_TRAIT_PARENT));
}

bool flow_check_region_flows(const mica_op *op, const mica_region_flow_interface *interface) {
  mica_flow *flows = MICA_SCRATCH(op_context(op), mica_flow, op_region_count(op) + 1);
  if (!check_flows_from(op, interface, op, flows))
    return false;
  for (const mica_block *block = op_first_block(op); block; block = block_following(block))
    if (leaves_region(block->last) && !check_flows_from(op, interface, block->last, flows))
      return false;
  return true;
}
