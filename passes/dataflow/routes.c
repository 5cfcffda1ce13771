// How values travel without being computed on: along branches, into and out of regions, and through calls.
//
// Both directions read the same routes. Going forwards, an op passes its operands' facts along each time it is visited.
// Going backwards, it is asked once, and each route is kept as a supplier of the cell that it leads to.
#include "dataflow/solver.h"

// One op's turn.
typedef struct router {
  mica_dataflow *flow;
  const mica_op *op;
  const mica_attr *const *constants;
  bool *is_passed; // Going backwards, for each operand.
} router;

static void add_supplier(mica_dataflow *flow, cell *target, cell *source, bool closes_loop) {
  if (!target || !source)
    return;
  supplier *added = MICA_NEW(flow->arena, supplier, 1);
  *added = (supplier){target->suppliers, source, closes_loop};
  target->suppliers = added;
  if (target->fact && !added->next)
    VECTOR_PUSH(flow->context, flow->grown, target);
}

// Returns whether the target grew.
static bool pass_operand(const router *from, size_t index, cell *target, bool closes_loop) {
  const mica_value *operand = op_operand(from->op, index);
  if (!from->flow->def.backward)
    return dataflow_raise(from->flow, target, operand, fact_of(from->flow, operand), closes_loop);
  from->is_passed[index] = true;
  add_supplier(from->flow, target, cell_of(from->flow, operand), closes_loop);
  return false;
}

static void apply_control(mica_dataflow *flow, const mica_op *op, const mica_value *value) {
  const void *fact = flow->def.control ? flow->def.control(flow, op, value) : NULL;
  dataflow_raise(flow, cell_of(flow, value), value, fact ? fact : flow->def.unknown(flow, value), false);
}

// Gives a value that control comes to its operand, if `route` has one of its type. If not, `owner` may know about it.
static void pass_input(const router *from, const mica_flow *route, const mica_value *input, const mica_op *owner,
                       bool closes_loop) {
  const size_t offset = input->index - route->first_input, operand = route->operands.start + offset;
  if (offset < route->operands.count && op_operand(from->op, operand)->type == input->type)
    pass_operand(from, operand, cell_of(from->flow, input), closes_loop);
  else if (!from->flow->def.backward && owner)
    apply_control(from->flow, owner, input);
  else if (!from->flow->def.backward)
    dataflow_give_up(from->flow, input);
}

static void enter_block(const router *from, const mica_flow *route, const mica_block *block, const mica_op *owner) {
  const bool closes_loop = block->argument_count && block->first && !op_has(from->op, MICA_TRAIT_CALL) &&
                           site_of(from->flow, block->first) <= site_of(from->flow, from->op);
  dataflow_reach(from->flow, block);
  for (size_t i = 0; i < block->argument_count; i++)
    pass_input(from, route, &block->arguments[i]->value, owner, closes_loop);
}

void dataflow_open_regions(mica_dataflow *flow, const mica_op *op) {
  for (size_t i = 0; !flow->def.backward && i < op_region_count(op); i++)
    if (op_regions(op)[i].first)
      enter_block(&(router){.flow = flow, .op = op}, &(mica_flow){0}, op_regions(op)[i].first, NULL);
}

// Branches

static void route_branch(const router *from) {
  const mica_branch_interface *branch = mica_op_interface(from->op, MICA_INTERFACE_BRANCH);
  size_t chosen = 0;
  const bool is_decided =
      from->constants && branch && branch->choose && branch->choose(from->op, from->constants, &chosen);
  for (size_t i = 0; i < op_successor_count(from->op); i++) {
    const mica_block *successor = op_edges(from->op)[i].block;
    mica_flow route = {0};
    if (!mica_branch_operands(from->op, i, &route.operands) || route.operands.count != successor->argument_count)
      route.operands.count = 0;
    if (!is_decided || i == chosen)
      enter_block(from, &route, successor, NULL);
  }
}

// Regions

// Control leaves a region that needs no terminator by running off its end, which no interface describes.
static const mica_region_flow_interface *region_flow_of(const mica_dataflow *flow, const mica_op *op) {
  return op == flow->root || op_has(op, MICA_TRAIT_NO_TERMINATOR) ? NULL
                                                                  : mica_op_interface(op, MICA_INTERFACE_REGION_FLOW);
}

// `from` is `owner` itself, or a terminator that leaves one of its regions. One that is not registered may go anywhere.
static void route_regions(const router *from, const mica_op *owner) {
  const size_t region_count = op_region_count(owner);
  mica_flow *routes = MICA_SCRATCH(from->flow->context, mica_flow, region_count + 1);
  size_t count = 0;
  if (op_has(from->op, MICA_TRAIT_UNREGISTERED))
    for (count = 1; count <= region_count; count++)
      routes[count].target = &op_regions(owner)[count - 1];
  else
    count = region_flow_of(from->flow, owner)->flows(owner, from->op, from->constants, routes);
  for (const mica_flow *route = routes; route < routes + count; route++)
    if (route->target && route->target->first)
      enter_block(from, route, route->target->first, op_has(from->op, MICA_TRAIT_UNREGISTERED) ? NULL : owner);
    else
      for (size_t i = 0; i < op_result_count(owner); i++)
        pass_input(from, route, op_result(owner, i), NULL, false);
}

// What `control` says of a region's arguments may follow the op's operands, so the ways back in are taken again.
static void wake_exits(mica_dataflow *flow, const mica_op *op) {
  for (size_t i = 0; flow->def.control && !flow->def.backward && i < op_region_count(op); i++)
    for (const mica_block *block = op_regions(op)[i].first; block; block = block->next)
      if (block->last && !op_successor_count(block->last))
        dataflow_wake(flow, site_of(flow, block->last));
}

// Calls

static void route_call(const router *from, callee *target) {
  mica_dataflow *flow = from->flow;
  mica_flow route = {0};
  mica_op_field_range(from->op, mica_op_trait_arguments(from->op, MICA_TRAIT_CALL)[1], &route.operands);
  enter_block(from, &route, op_regions(target->op)->first, NULL);
  for (size_t i = 0; i < target->result_count; i++) {
    const mica_value *result = op_result(from->op, i);
    if (flow->def.backward)
      add_supplier(flow, cell_of(flow, result), &target->results[i], false);
    else if (result->type == target->types[i])
      dataflow_raise(flow, cell_of(flow, result), result, target->results[i].fact, false);
    else
      dataflow_give_up(flow, result);
  }
}

static void route_return(const router *from, callee *function) {
  mica_dataflow *flow = from->flow;
  const bool is_plain = op_has(from->op, MICA_TRAIT_RETURN) && op_operand_count(from->op) == function->result_count;
  bool has_grown = false;
  if (flow->def.backward && !(is_plain && function->is_internal))
    return;
  for (size_t i = 0; i < function->result_count; i++)
    if (is_plain) {
      has_grown |= pass_operand(from, i, &function->results[i], false);
    } else if (function->first_call) {
      const mica_value *like = op_result(function->first_call->op, i);
      has_grown |= dataflow_raise(flow, &function->results[i], like, flow->def.unknown(flow, like), false);
    }
  for (site *call = function->first_call; has_grown && call; call = call->next_call)
    dataflow_wake(flow, call);
}

// Any op

static bool ends_block(const mica_op *op) {
  return op_has(op, MICA_TRAIT_TERMINATOR) || (op_has(op, MICA_TRAIT_UNREGISTERED) && !op->next);
}

static void route_exit(const router *from) {
  const mica_op *parent = op_parent(from->op);
  if (op_successor_count(from->op))
    route_branch(from);
  else if (region_flow_of(from->flow, parent))
    route_regions(from, parent);
  else if (op_has(parent, MICA_TRAIT_FUNCTION) && site_of(from->flow, parent)->callee)
    route_return(from, site_of(from->flow, parent)->callee);
}

bool dataflow_route(mica_dataflow *flow, site *at, const mica_attr *const *constants) {
  const mica_op *op = at->op;
  const bool is_call = at->callee && at->callee->op != op, is_exit = ends_block(op) || op_successor_count(op);
  const bool is_structured = op_region_count(op) && region_flow_of(flow, op);
  if (op_region_count(op) && !is_structured && !(at->callee && at->callee->is_internal))
    dataflow_open_regions(flow, op);
  if (!is_call && !is_exit && !is_structured)
    return false;
  const router from = {flow, op, constants,
                       flow->def.backward ? MICA_SCRATCH(flow->context, bool, op_operand_count(op)) : NULL};
  if (is_call)
    route_call(&from, at->callee);
  if (is_exit)
    route_exit(&from);
  if (is_structured) {
    wake_exits(flow, op);
    route_regions(&from, op);
  }
  for (size_t i = 0; !flow->def.backward && !is_call && !is_structured && i < op_result_count(op); i++)
    dataflow_give_up(flow, op_result(op, i));
  for (size_t i = 0; flow->def.backward && i < op_operand_count(op); i++)
    if (!from.is_passed[i])
      apply_control(flow, op, op_operand(op, i));
  return true;
}
