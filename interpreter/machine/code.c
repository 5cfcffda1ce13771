// Translating a function for the machine. Whatever an op's table and traits say is looked up here, once, and not each
// time the op runs.
#include "ir/data_layout.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "machine/machine.h"
#include "machine/structured.h"

typedef struct translation {
  mica_machine *machine;
  mica_arena *arena;
  mica_map *slots; // By value, each plus one.
  code *result;
  slot shared_staging;
} translation;

static const mica_evaluation_interface *evaluation_of(const mica_op *op) {
  const mica_evaluation_interface *own = kind_interface(op->kind, MICA_INTERFACE_EVALUATION);
  return own || !kind_interface(op->kind, MICA_INTERFACE_STRUCTURED) ? own : &structured_evaluation;
}

static bool is_constant(const mica_op *op) {
  return op_has(op, MICA_TRAIT_CONSTANT) && op_constant(op) && !evaluation_of(op);
}

// Slots

static slot take_slots(const translation *work, size_t count) {
  return (work->result->slot_count += (uint32_t)count) - (uint32_t)count;
}

static void give_slot(const translation *work, const mica_value *value) {
  mica_map_set(work->slots, value, (void *)((uintptr_t)take_slots(work, 1) + 1));
}

static slot slot_of(const translation *work, const mica_value *value) {
  return (slot)((uintptr_t)mica_map_get(work->slots, value) - 1);
}

static bool place_constants(const translation *work, const mica_op *function) {
  for (const mica_op *op = function; op; op = walk_next(op, function, true))
    if (is_constant(op))
      give_slot(work, op_result(op, 0));
  mica_datum *constants = MICA_NEW(work->arena, mica_datum, work->result->slot_count);
  work->result->constants = constants;
  work->result->constant_count = work->result->slot_count;
  const instruction *running = work->machine->running;
  bool is_placed = true;
  for (const mica_op *op = function; op && is_placed; op = walk_next(op, function, true))
    if (is_constant(op)) {
      const instruction placing = {.op = op};
      work->machine->running = &placing;
      is_placed = mica_datum_set_constant(constants++, work->machine, op_constant(op));
      work->machine->running = running;
    }
  return is_placed;
}

static void place_block(const translation *work, const mica_block *block) {
  code_block *placed = MICA_NEW(work->arena, code_block, 1);
  placed->arguments = work->result->slot_count;
  mica_map_set(work->machine->blocks, block, placed);
  for (size_t i = 0; i < block->argument_count; i++)
    give_slot(work, &block->arguments[i]->value);
}

static void place_values(translation *work, const mica_op *function) {
  size_t most_operands = 0;
  for (const mica_op *op = function; op; op = walk_next(op, function, true)) {
    most_operands = op_operand_count(op) > most_operands ? op_operand_count(op) : most_operands;
    for (size_t i = 0; i < op_result_count(op) && !is_constant(op); i++)
      give_slot(work, op_result(op, i));
    for (const mica_block *block = op_first_block(op); block; block = block_following(block))
      place_block(work, block);
  }
  work->shared_staging = take_slots(work, most_operands);
}

// Instructions

static bool is_small_number(const mica_type *type) {
  return mica_type_width(type) && mica_type_width(type) <= INLINE_BITS;
}

static bool is_scalar(const mica_op *op) {
  bool holds = op_result_count(op) <= 1 && op_operand_count(op) - 1 <= 1 && !op->has_tail && !op_has_narrow_indices(op);
  for (size_t i = 0; holds && i < op_operand_count(op); i++)
    holds = is_small_number(op_operand(op, i)->type);
  return holds && (!op_result_count(op) || is_small_number(op_result(op, 0)->type));
}

// What an op with no result gives goes to the staging slot, which nothing reads.
static void plan_scalar(instruction *plan, const mica_evaluation_interface *evaluation) {
  const mica_op *op = plan->op;
  const mica_type *type = op_result_count(op) ? op_result(op, 0)->type : op_operand(op, 0)->type;
  const uint32_t width = mica_type_width(type), first = mica_type_width(op_operand(op, 0)->type);
  const uint32_t last = mica_type_width(op_operand(op, plan->operand_count - 1)->type);
  scalar_plan *scalar = &plan->scalar;
  *scalar =
      (scalar_plan){.first = plan->operands[0],
                    .last = plan->operands[plan->operand_count - 1],
                    .zero = {MICA_DATUM_NUMBER, .as.number = {.width = width, .format = mica_type_float_format(type)}}};
  plan->results = op_result_count(op) ? plan->results : plan->staging;
  if (evaluation && evaluation->shortcut && width <= 64 && first <= 64 && first == last) {
    scalar->shortcut = evaluation->shortcut(op);
    scalar->result_mask = UINT64_MAX >> (64 - width);
    scalar->padding = 64 - first;
  }
}

static void plan_compute(instruction *plan, mica_compute_fn compute) {
  plan->compute = compute;
  plan->action = is_scalar(plan->op) && op_result_count(plan->op) ? ACTION_COMPUTE_SCALAR : ACTION_COMPUTE;
}

static void plan_call(const translation *work, instruction *plan) {
  const char *const *fields = mica_op_trait_arguments(plan->op, MICA_TRAIT_CALL);
  mica_range callee;
  plan->action = ACTION_CALL;
  plan->site = MICA_NEW(work->arena, call_site, 1);
  mica_op_field_range(plan->op, fields[1], &plan->site->arguments);
  if (mica_op_field_range(plan->op, fields[0], &callee))
    plan->site->callee_operand = callee.start;
  else
    plan->site->reference = mica_op_attr(plan->op, fields[0]);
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

static void plan_terminator(const translation *work, instruction *plan) {
  const size_t count = op_successor_count(plan->op);
  code_edge *edges = MICA_NEW(work->arena, code_edge, count);
  bool is_known = true;
  for (size_t i = 0; i < count; i++) {
    edges[i].target = mica_map_get(work->machine->blocks, op_edges(plan->op)[i].block);
    is_known &= mica_branch_operands(plan->op, i, &edges[i].operands) || !op_edges(plan->op)[i].block->argument_count;
  }
  plan->edges = edges;
  plan->action = !is_known             ? ACTION_REFUSE
                 : plan->evaluate      ? ACTION_CHOOSE
                 : count > 1           ? ACTION_REFUSE
                 : count               ? ACTION_JUMP
                 : can_leave(plan->op) ? ACTION_LEAVE
                                       : ACTION_REFUSE;
  if (!count)
    plan->staging = take_slots(work, plan->operand_count);
}

static void plan_evaluate(const translation *work, instruction *plan) {
  const size_t count = op_region_count(plan->op);
  const code_block **bodies = MICA_NEW(work->arena, const code_block *, count);
  for (size_t i = 0; i < count; i++)
    bodies[i] = mica_map_get(work->machine->blocks, op_regions(plan->op)[i].first);
  plan->action = ACTION_EVALUATE;
  plan->regions = count ? op_regions(plan->op) : NULL;
  plan->bodies = bodies;
  if (count)
    plan->staging = take_slots(work, plan->operand_count);
}

// Computing on each element of memory would give a copy, where a cast shares it. A type variable has no width.
static bool can_compute(const mica_op *op) {
  const mica_type *type = op_result_count(op) ? op_result(op, 0)->type : NULL;
  return !type || (mica_type_kind_of(type) != MICA_TYPE_MEMREF &&
                   !mica_attr_contains(mica_type_as_attr(type), MICA_CONTENT_TYPE_VARIABLE));
}

static void choose_action(const translation *work, instruction *plan) {
  const mica_op *op = plan->op;
  const mica_evaluation_interface *evaluation = evaluation_of(op);
  const mica_compute_fn compute = evaluation && evaluation->compute ? evaluation->compute : op->kind->def.compute;
  plan->evaluate = evaluation ? evaluation->evaluate : NULL;
  if (is_scalar(op) && !op_has(op, MICA_TRAIT_TERMINATOR))
    plan_scalar(plan, evaluation);
  if (op_has(op, MICA_TRAIT_TERMINATOR))
    plan_terminator(work, plan);
  else if (plan->evaluate)
    plan_evaluate(work, plan);
  else if (op_has(op, MICA_TRAIT_CALL))
    plan_call(work, plan);
  else if (compute && can_compute(op))
    plan_compute(plan, compute);
  else
    plan->action = op_has(op, MICA_TRAIT_NO_EFFECTS) && op->kind->def.fold ? ACTION_FOLD : ACTION_REFUSE;
}

static instruction translate_op(const translation *work, const mica_op *op) {
  slot *operands = MICA_NEW(work->arena, slot, op_operand_count(op));
  instruction plan = {.action = ACTION_REFUSE,
                      .operand_count = (uint32_t)op_operand_count(op),
                      .operands = operands,
                      .results = op_result_count(op) ? slot_of(work, op_result(op, 0)) : 0,
                      .staging = work->shared_staging,
                      .op = op};
  // A function that is not isolated may use a value that has no slot in its frame.
  for (size_t i = 0; i < plan.operand_count; i++)
    if ((operands[i] = slot_of(work, op_operand(op, i))) == UINT32_MAX)
      return plan;
  choose_action(work, &plan);
  return plan;
}

static void translate_block(const translation *work, const mica_block *block) {
  code_block *translated = mica_map_get(work->machine->blocks, block);
  for (const mica_op *op = block->first; op; op = op->next)
    translated->steps++;
  instruction *next = MICA_NEW(work->arena, instruction, translated->steps + 1);
  translated->instructions = next;
  for (const mica_op *op = block->first; op; op = op->next)
    if (!is_constant(op))
      *next++ = translate_op(work, op);
  *next = (instruction){.action = ACTION_LEAVE, .op = block_parent(block)}; // For a block with no terminator.
  translated->steps += !translated->steps;
}

static bool translate(translation *work, const mica_op *function) {
  if (!place_constants(work, function))
    return false;
  place_values(work, function);
  for (const mica_op *op = function; op; op = walk_next(op, function, true))
    for (const mica_block *block = op_first_block(op); block; block = block_following(block))
      translate_block(work, block);
  work->result->entry = mica_map_get(work->machine->blocks, op_first_block(function));
  return true;
}

const code *code_of(mica_machine *machine, const mica_op *function) {
  const code *known = mica_map_get(machine->codes, function);
  if (known)
    return known;
  translation work = {machine, &machine->lasting, mica_map_create(&machine->lasting),
                      MICA_NEW(&machine->lasting, code, 1), 0};
  if (!translate(&work, function))
    return NULL;
  work.result->slots = work.slots;
  work.result->older = machine->latest_code;
  mica_map_set(machine->codes, function, work.result);
  return machine->latest_code = work.result;
}

const mica_datum *mica_machine_datum(mica_machine *machine, const mica_value *value) {
  const frame *call = machine->frame;
  const uintptr_t found = USABLE(value) && call ? (uintptr_t)mica_map_get(call->code->slots, value) : 0;
  return found ? &call->slots[found - 1] : NULL;
}
