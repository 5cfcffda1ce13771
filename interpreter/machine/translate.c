// Translating a region into instructions. Whatever an op's table and traits say is looked up here, once, and not each
// time the op runs. Blocks are taken from a worklist as edges reach them, so nesting needs no recursion.
#include "ir/data_layout.h"
#include "machine/structured.h"
#include "machine/translation.h"

const mica_evaluation_interface *evaluation_of(const mica_op *op) {
  const mica_evaluation_interface *own = kind_interface(op->kind, MICA_INTERFACE_EVALUATION);
  return own || !kind_interface(op->kind, MICA_INTERFACE_STRUCTURED) ? own : &structured_evaluation;
}

// Actions

static bool is_small_number(const mica_type *type) {
  return mica_type_width(type) && mica_type_width(type) <= INLINE_BITS;
}

static bool is_scalar(const mica_op *op) {
  const size_t count = op_operand_count(op);
  bool holds = op_result_count(op) <= 1 && (count == 1 || count == 2) && !op->has_tail && !op_has_narrow_indices(op);
  for (size_t i = 0; holds && i < count; i++)
    holds = is_small_number(op_operand(op, i)->type);
  return holds && (!op_result_count(op) || is_small_number(op_result(op, 0)->type));
}

// What an op with no result gives goes to the staging slot, which nothing reads. The mask stays zero unless the result
// fits a word, and the operands do too and have one width.
static void plan_scalar(instruction *plan, const mica_evaluation_interface *evaluation) {
  const mica_op *op = plan->op;
  const mica_value *first = op_operand(op, 0), *result = op_result_count(op) ? op_result(op, 0) : first;
  const mica_number zero = {.width = mica_type_width(result->type), .format = mica_type_float_format(result->type)};
  plan->first = plan->operands[0];
  plan->last = plan->operands[plan->operand_count - 1];
  plan->results = op_result_count(op) ? plan->outputs : plan->staging;
  plan->scalar.zero = (mica_datum){MICA_DATUM_NUMBER, .as.number = zero};
  if (!word_width(result) || !word_width(first) ||
      word_width(first) != word_width(op_operand(op, plan->operand_count - 1)))
    return;
  plan->mask = word_mask(result);
  plan->scalar.padding = 64 - word_width(first);
  plan->scalar.shortcut = evaluation && evaluation->shortcut ? evaluation->shortcut(op) : NULL;
  plan->opcode = plan->scalar.shortcut ? OPCODE_SHORTCUT : OPCODE_NONE;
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

static void plan_evaluate(const translation *work, instruction *plan) {
  plan->action = ACTION_EVALUATE;
  plan->bodies = MICA_NEW(work->arena, const code_region *, op_region_count(plan->op));
}

// Computing on each element of memory would give a copy, where a cast shares it. A type variable has no width.
static bool can_compute(const mica_op *op) {
  const mica_type *type = op_result_count(op) ? op_result(op, 0)->type : NULL;
  return !type || (mica_type_kind_of(type) != MICA_TYPE_MEMREF &&
                   !mica_attr_contains(mica_type_as_attr(type), MICA_CONTENT_TYPE_VARIABLE));
}

// For any op but a terminator.
static void plan_op(const translation *work, instruction *plan) {
  const mica_op *op = plan->op;
  const mica_evaluation_interface *evaluation = evaluation_of(op);
  const mica_compute_fn compute = evaluation && evaluation->compute ? evaluation->compute : op->kind->def.compute;
  if (plan->evaluate)
    plan_evaluate(work, plan);
  else if (op_has(op, MICA_TRAIT_CALL))
    plan_call(work, plan);
  else if (compute && can_compute(op))
    plan_compute(plan, compute);
  else if (op_has(op, MICA_TRAIT_NO_EFFECTS) && op->kind->def.fold)
    plan->action = ACTION_FOLD;
  if (is_scalar(op))
    plan_scalar(plan, evaluation);
  if (can_flatten(op, work->scratch))
    plan_flow(work, plan);
  else
    plan_primitive(plan);
}

// Blocks

// Gives an instruction its op and slots. Returns false if an operand has none, as in a function that is not isolated.
static bool start_instruction(const translation *work, instruction *plan, const mica_op *op) {
  const mica_evaluation_interface *evaluation = evaluation_of(op);
  const slot own_staging = slot_of(work->function, op);
  slot *operands = MICA_NEW(work->arena, slot, op_operand_count(op));
  *plan = (instruction){.operand_count = (uint32_t)op_operand_count(op),
                        .operands = operands,
                        .staging = own_staging != NO_SLOT ? own_staging : work->function->staging,
                        .outputs = op_result_count(op) ? slot_of(work->function, op_result(op, 0)) : 0,
                        .op = op,
                        .evaluate = evaluation ? evaluation->evaluate : NULL};
  for (size_t i = 0; i < plan->operand_count; i++)
    if ((operands[i] = slot_of(work->function, op_operand(op, i))) == NO_SLOT)
      return false;
  return true;
}

// A terminator that leaves its region runs its hook, if it has one, as an instruction before that.
static void translate_op(const translation *work, instruction *plan, const mica_op *op) {
  if (!start_instruction(work, plan, op))
    return;
  if (!op_has(op, MICA_TRAIT_TERMINATOR)) {
    plan_op(work, plan);
  } else if (op_successor_count(op)) {
    plan_branch(work, plan);
  } else if (plan->evaluate) {
    plan[1] = plan[0];
    plan_evaluate(work, plan);
    plan_exit(work, plan + 1);
  } else {
    plan_exit(work, plan);
  }
}

static void translate_block(const translation *work, const mica_block *block) {
  instruction *const start = (instruction *)edge_to_block(work, block).target, *next = start;
  for (const mica_op *op = block->first; op; op = op->next)
    if (!is_settled(work->function, op))
      translate_op(work, next++, op);
  if (!block->last || !op_has(block->last, MICA_TRAIT_TERMINATOR))
    *next = (instruction){.opcode = OPCODE_LEAVE, .op = block_parent(block)};
  else
    mica_list_push(work->endings, next - 1);
  for (instruction *plan = start; plan + 1 < next; plan++)
    plan_pair(plan, plan + 1);
}

code_edge edge_to_block(const translation *work, const mica_block *block) {
  code_edge *start = mica_map_get(work->starts, block);
  if (start)
    return *start;
  start = MICA_NEW(work->scratch, code_edge, 1);
  size_t instruction_count = 1; // A block may need one to leave by, or to end with a pair.
  for (const mica_op *op = block->first; op; op = op->next, start->steps++)
    instruction_count += !is_settled(work->function, op);
  start->steps += !start->steps;
  start->target = MICA_NEW(work->arena, instruction, instruction_count);
  mica_map_set(work->starts, block, start);
  mica_list_push(work->waiting, block);
  return *start;
}

static code_edge translate_from(mica_machine *machine, const code *function, const mica_block *entry) {
  mica_arena *scratch = &machine->stack;
  const mica_mark mark = arena_mark(scratch);
  const translation work = {.function = function,
                            .arena = &machine->lasting,
                            .scratch = scratch,
                            .starts = mica_map_create(scratch),
                            .flattened = mica_map_create(scratch),
                            .waiting = mica_list_create(scratch),
                            .endings = mica_list_create(scratch)};
  const code_edge start = edge_to_block(&work, entry);
  for (const mica_block *block; (block = mica_list_pop(work.waiting));)
    translate_block(&work, block);
  for (instruction *ending; (ending = mica_list_pop(work.endings));)
    plan_ending(ending);
  arena_rewind(scratch, mark);
  return start;
}

const code_region *code_of_region(mica_machine *machine, const code *function, const mica_region *region) {
  code_region *found = mica_map_get(function->regions, region);
  if (found || !region->first || slot_of(function, region->first) == NO_SLOT)
    return found;
  found = MICA_NEW(&machine->lasting, code_region, 1);
  *found = (code_region){translate_from(machine, function, region->first), slot_of(function, region->first)};
  mica_map_set(function->regions, region, found);
  return found;
}
