// Running an instruction in full: by a hook of its op, or as a call.
#include "context/missing.h"
#include "ir/walk.h"
#include "machine/machine.h"
#include "shape/structured.h"

mica_datum *operands_stage(const instruction *running, mica_datum *slots) {
  mica_datum *staged = datum_at(slots, running->staging);
  for (size_t i = 0; i < running->operand_count; i++)
    datum_move(&staged[i], datum_at(slots, running->operands[i]));
  return staged;
}

// Returns false to have anything unusual done again by `arithmetic_compute`.
static bool compute_scalar(const instruction *running, mica_datum *slots) {
  const mica_datum *first = datum_at(slots, running->first), *last = datum_at(slots, running->last);
  if (first->kind != MICA_DATUM_NUMBER || last->kind != MICA_DATUM_NUMBER)
    return false;
  const mica_number operands[] = {first->as.number, last->as.number};
  mica_datum result = running->scalar.zero; // Its slot may be that of an operand.
  if (running->compute(running->op, operands, &result.as.number) != MICA_COMPUTED)
    return false;
  datum_move(datum_at(slots, running->outputs), &result);
  return true;
}

static bool meets_whole_poison(const instruction *running, const mica_datum *operands, const mica_datum *results) {
  for (size_t i = 0; i < op_result_count(running->op); i++)
    if (results[i].kind == MICA_DATUM_POISON && structured_indexes(op_result(running->op, i)->type))
      return true;
  return has_shapeless_operand(running->op, operands, running->operand_count);
}

static bool evaluate(mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const instruction *running = machine->running;
  const mica_mark mark = arena_mark(machine->scratch);
  const bool goes_on = running->evaluate(running->op, machine, operands, results);
  arena_rewind(machine->scratch, mark);
  if (goes_on && machine->watches_whole_poison)
    machine->has_met_whole_poison |= meets_whole_poison(running, operands, results);
  return goes_on;
}

static NOINLINE bool resolve_callee(mica_machine *machine, const instruction *running, const mica_datum *operands) {
  call_site *site = running->site;
  const mica_attr *reference = site->reference;
  if (!reference && operands[site->callee_operand].kind != MICA_DATUM_ATTR)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "calls a value that is no function");
  reference = reference ? reference : operands[site->callee_operand].as.attr;
  const mica_op *callee = mica_symbols_resolve(machine->symbols, running->op, reference);
  if (!callee || !op_has(callee, MICA_TRAIT_FUNCTION))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "calls {}, which is no known function", reference);
  const mica_type *type = mica_op_function_type(callee);
  bool fits = mica_type_input_count(type) == site->arguments.count &&
              mica_type_result_count(type) == op_result_count(running->op);
  for (size_t i = 0; fits && i < site->arguments.count; i++)
    fits = mica_type_inputs(type)[i] == op_operand(running->op, site->arguments.start + i)->type;
  for (size_t i = 0; fits && i < op_result_count(running->op); i++)
    fits = mica_type_results(type)[i] == op_result(running->op, i)->type;
  if (!fits)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "does not have the type of {}, which is {}", reference,
                             type);
  if (op_first_block(callee) && !(site->code = code_of(machine, callee)))
    return false;
  site->callee = callee;
  return true;
}

static bool call(mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const call_site *site = machine->running->site;
  if (UNLIKELY(!site->callee || !site->reference) && !resolve_callee(machine, machine->running, operands))
    return false;
  return execute_call(machine, site->callee, op_first_block(site->callee) ? site->code : NULL,
                      operands + site->arguments.start, results);
}

// A terminator that leaves a region decides for its parent, whose hook would have had the error.
static COLD bool blame(mica_machine *machine, const mica_datum *condition) {
  const instruction *running = machine->running;
  const bool leaves = op_has(running->op, MICA_TRAIT_TERMINATOR) && !op_successor_count(running->op);
  const instruction culprit = {.op = leaves ? op_parent(running->op) : running->op};
  machine->running = &culprit;
  mica_machine_check_control(machine, condition, 1);
  machine->running = running;
  return false;
}

bool action_run(mica_machine *machine, const instruction *running, mica_datum *slots) {
  machine->running = running;
  if (running->action == ACTION_REFUSE)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "cannot be run: it has no evaluation");
  if (running->action == ACTION_COMPUTE_SCALAR && compute_scalar(running, slots))
    return true;
  const mica_datum *operands = operands_stage(running, slots);
  mica_datum *results = datum_at(slots, running->outputs);
  switch (running->action) {
  case ACTION_CHOOSE:
    machine->successor = 0;
    return evaluate(machine, operands, results);
  case ACTION_EVALUATE:
    return evaluate(machine, operands, results);
  case ACTION_CALL:
    return call(machine, operands, results);
  case ACTION_FOLD:
    return arithmetic_fold(machine, running->op, operands, results);
  case ACTION_BLAME:
    return blame(machine, operands);
  default:
    return arithmetic_compute(machine, running, operands, results);
  }
}

// What hooks ask about control

bool mica_machine_check_control(mica_machine *machine, const mica_datum *data, size_t count) {
  if (!GIVEN_ARRAY(machine->context, data, count))
    return false;
  for (size_t i = 0; i < count; i++)
    if (data[i].kind != MICA_DATUM_NUMBER)
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "lets poison decide where control goes");
  return true;
}

bool mica_machine_jump(mica_machine *machine, size_t successor) {
  machine->successor = successor;
  return successor < op_successor_count(machine->running->op) ||
         MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "has no successor {} to jump to", successor);
}
