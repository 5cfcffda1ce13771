// Turning control flow into edges. A branch has one for each successor. An op whose primitive is `FLOW` is flattened:
// it and the terminators of its regions get edges from the interfaces that tell the analyses where control goes.
#include "ir/data_layout.h"
#include "ir/walk.h"
#include "machine/translation.h"

#include <string.h>

// Whether a move would read a slot that an earlier one has written.
static bool moves_interfere(slot to, const slot *from, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (from[i] >= to && from[i] < slot_after(to, i))
      return true;
  return false;
}

static const code_move *prepend_move(const translation *work, slot to, slot from, const code_move *rest) {
  if (to == from)
    return rest;
  code_move *move = MICA_NEW(work->arena, code_move, 1);
  *move = (code_move){to, from, rest};
  return move;
}

// Has an edge pass values to the slots from `to` on, as if all at once.
static code_edge with_moves(const translation *work, code_edge edge, slot to, const slot *from, size_t count) {
  const bool is_staged = moves_interfere(to, from, count);
  const slot staging = work->function->staging;
  for (size_t i = count; i--;)
    edge.moves = prepend_move(work, slot_after(to, i), is_staged ? slot_after(staging, i) : from[i], edge.moves);
  for (size_t i = count; is_staged && i--;)
    edge.moves = prepend_move(work, slot_after(staging, i), from[i], edge.moves);
  return edge;
}

static bool has_condition(const mica_op *op) {
  return op_operand_count(op) && word_width(op_operand(op, 0)) == 1;
}

static void plan_condition(instruction *plan) {
  plan->opcode = OPCODE_BRANCH;
  plan->action = ACTION_BLAME;
  plan->first = plan->operands[0];
}

// Branches

void plan_branch(const translation *work, instruction *plan) {
  const size_t count = op_successor_count(plan->op);
  code_edge *edges = MICA_NEW(work->arena, code_edge, count);
  for (size_t i = 0; i < count; i++) {
    const mica_block *target = op_edges(plan->op)[i].block;
    mica_range passed = {0};
    if (!mica_branch_operands(plan->op, i, &passed) && target->argument_count)
      return;
    edges[i] = with_moves(work, edge_to_block(work, target), slot_of(work->function, target),
                          plan->operands + passed.start, passed.count);
  }
  plan->successors = edges;
  plan->action = plan->evaluate ? ACTION_CHOOSE : ACTION_REFUSE;
  plan->edges[0] = edges[0];
  if (count == 1 && !plan->evaluate) {
    plan->opcode = OPCODE_JUMP;
  } else if (count == 2 && has_condition(plan->op) && primitive_of(plan->op) == MICA_PRIMITIVE_FLOW) {
    plan_condition(plan);
    plan->edges[1] = edges[1];
  }
}

// Regions

slot flow_destination(const code *function, const mica_op *op, const mica_flow *flow) {
  const void *first = flow->target ? (void *)flow->target->first : op_result_count(op) ? op_result(op, 0) : NULL;
  return first ? slot_after(slot_of(function, first), flow->first_input) : NO_SLOT;
}

// `holder` is the instruction of the flattened op, and so the one after it is where control comes out.
static code_edge edge_of_flow(const translation *work, const instruction *holder, const instruction *from,
                              const mica_flow *flow) {
  const code_edge edge = flow->target ? edge_to_block(work, flow->target->first) : (code_edge){.target = holder + 1};
  return with_moves(work, edge, flow_destination(work->function, holder->op, flow),
                    from->operands + flow->operands.start, flow->operands.count);
}

// Lists the ways on from the op itself or one of its terminators, and returns how many there are.
static size_t list_flows(const mica_op *op, const mica_op *from, mica_arena *scratch, mica_flow **flows) {
  const mica_region_flow_interface *interface = kind_interface(op->kind, MICA_INTERFACE_REGION_FLOW);
  *flows = MICA_NEW(scratch, mica_flow, op_region_count(op) + 1);
  return interface ? interface->flows(op, from, NULL, *flows) : 0;
}

// Whether the op has one counter, which fits a word and has operands for its bounds.
static bool counts_in_words(const mica_op *op, mica_counter *counter) {
  return !mica_op_loop_counter(op, 1, counter) && mica_op_loop_counter(op, 0, counter) && counter->lower.value &&
         counter->upper.value && counter->step.value && word_width(counter->value) && !op_has_narrow_indices(op);
}

// The opcode that takes the ways on from the op or one of its terminators, if there is one.
static opcode opcode_of_flows(const mica_op *op, const mica_op *from, mica_arena *scratch) {
  mica_flow *flows;
  mica_counter counter;
  const size_t count = list_flows(op, from, scratch, &flows);
  for (size_t i = 0; i < count; i++)
    if (flows[i].target && !flows[i].target->first)
      return OPCODE_NONE;
  if (mica_op_loop_counter(op, 0, &counter))
    return count != 2 || !counts_in_words(op, &counter) ? OPCODE_NONE
           : from == op                                 ? OPCODE_FIRST_TURN
                                                        : OPCODE_NEXT_TURN;
  if (op_has(op, MICA_TRAIT_ALLOCATION_SCOPE))
    return OPCODE_NONE;
  return count == 2 && has_condition(from) ? OPCODE_BRANCH : count == 1 ? OPCODE_JUMP : OPCODE_NONE;
}

bool can_flatten(const mica_op *op, mica_arena *scratch) {
  bool holds = op_region_count(op) && !op_has(op, MICA_TRAIT_TERMINATOR) && primitive_of(op) == MICA_PRIMITIVE_FLOW &&
               opcode_of_flows(op, op, scratch) != OPCODE_NONE;
  for (const mica_block *block = op_first_block(op); holds && block; block = block_following(block))
    holds = block->last && op_has(block->last, MICA_TRAIT_TERMINATOR) &&
            (op_successor_count(block->last) || opcode_of_flows(op, block->last, scratch) != OPCODE_NONE);
  return holds;
}

bool find_main_flow(const mica_op *terminator, mica_arena *scratch, mica_flow *flow) {
  mica_flow *flows;
  if (op_successor_count(terminator) || op_region_count(terminator) ||
      opcode_of_flows(op_parent(terminator), terminator, scratch) == OPCODE_BRANCH)
    return false;
  list_flows(op_parent(terminator), terminator, scratch, &flows);
  *flow = flows[0];
  return true;
}

// The loop's staging is free to hold the height, since its hook does not run.
static void plan_counter(const translation *work, const instruction *holder, instruction *plan) {
  mica_counter counter;
  mica_op_loop_counter(holder->op, 0, &counter);
  plan->first = slot_of(work->function, counter.lower.value);
  plan->last = slot_of(work->function, counter.upper.value);
  plan->results = slot_of(work->function, counter.value);
  plan->mask = plan == holder ? word_sign_bit(counter.value, counter.sign) : word_mask(counter.value);
  plan->counter.step = slot_of(work->function, counter.step.value);
  plan->counter.stack_height = op_has(holder->op, MICA_TRAIT_ALLOCATION_SCOPE) ? holder->staging : NO_SLOT;
}

static void plan_ways(const translation *work, const instruction *holder, instruction *plan) {
  mica_flow *flows;
  const size_t count = list_flows(holder->op, plan->op, work->scratch, &flows);
  for (size_t i = 0; i < count; i++)
    plan->edges[i] = edge_of_flow(work, holder, plan, &flows[i]);
  plan->opcode = opcode_of_flows(holder->op, plan->op, work->scratch);
  if (plan->opcode == OPCODE_BRANCH)
    plan_condition(plan);
  else if (plan->opcode != OPCODE_JUMP)
    plan_counter(work, holder, plan);
}

void plan_flow(const translation *work, instruction *plan) {
  mica_map_set(work->flattened, plan->op, plan);
  plan_ways(work, plan, plan);
}

// A terminator that is meant for another op's region is valid in a function too, but need not give what that returns.
// A dialect's own may give another type, such as a tensor with more known sizes.
static bool can_leave(const mica_op *op) {
  if (!op_has(op_parent(op), MICA_TRAIT_FUNCTION))
    return true;
  const mica_type *type = mica_op_function_type(op_parent(op));
  bool fits = op_operand_count(op) == mica_type_result_count(type);
  const bool is_foreign = op->kind->dialect != op_parent(op)->kind->dialect;
  for (size_t i = 0; fits && is_foreign && i < op_operand_count(op); i++)
    fits = op_operand(op, i)->type == mica_type_results(type)[i];
  return fits;
}

void plan_exit(const translation *work, instruction *plan) {
  const instruction *holder = mica_map_get(work->flattened, op_parent(plan->op));
  if (holder)
    plan_ways(work, holder, plan);
  else if (can_leave(plan->op))
    plan->opcode = OPCODE_LEAVE;
}

// Jump threading, which takes a jump out of each turn of a `while` loop, and of any loop that ends with a conditional.
void plan_ending(instruction *plan) {
  if (plan->opcode != OPCODE_JUMP || plan->edges[0].moves)
    return;
  const code_edge jump = plan->edges[0];
  const bool is_pair = jump.target->opcode == OPCODE_BRANCH_IF_LESS || jump.target->opcode == OPCODE_BRANCH_IF_EQUAL;
  if (!is_pair && jump.target->opcode != OPCODE_NEXT_TURN)
    return;
  memcpy(plan, jump.target, (is_pair ? 2 : 1) * sizeof *plan);
  plan->edges[0].steps += jump.steps;
  plan->edges[1].steps += jump.steps;
}
