// Calling functions and entering the regions that hooks ask for. Each starts the inner loop anew, by plain recursion.
#include "data/array.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "support/float_mode.h"

#include <string.h>

// Regions

typedef struct descent {
  mica_machine *machine;
  const code_region *region;
  const instruction *exit;
} descent;

static bool run_descended(void *data) {
  descent *run = data;
  return (run->exit = execute_region(run->machine, run->region)) != NULL;
}

static const instruction *descend(mica_machine *machine, const code_region *region) {
  descent run = {machine, region, NULL};
  mica_descend(run_descended, &run);
  return run.exit;
}

void stack_release(mica_machine *machine, size_t height) {
  while (machine->on_stack.count > height)
    array_release(VECTOR_POP(machine->on_stack));
}

// Returns the terminator that left the region, or NULL.
static const instruction *enter(mica_machine *machine, const mica_op *holder, const code_region *region) {
  enum { LEVELS_PER_DESCENT = 16 };
  const instruction *running = machine->running;
  const size_t stack_height = machine->on_stack.count;
  const instruction *exit =
      LIKELY(++machine->depth % LEVELS_PER_DESCENT) ? execute_region(machine, region) : descend(machine, region);
  machine->depth--;
  if (UNLIKELY(!exit) && machine->status == MICA_RUN_FINISHED) // A hook failed without saying why.
    MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "could not be evaluated");
  if (UNLIKELY(machine->on_stack.count > stack_height) &&
      (op_has(holder, MICA_TRAIT_ALLOCATION_SCOPE) || op_has(holder, MICA_TRAIT_FUNCTION)))
    stack_release(machine, stack_height);
  machine->running = running;
  return exit;
}

static const code_region *find_region(mica_machine *machine, const mica_region *region) {
  const instruction *running = machine->running;
  if (UNLIKELY(region->op != running->op || running->action != ACTION_EVALUATE))
    return machine->frame ? code_of_region(machine, machine->frame->code, region) : NULL;
  const code_region **body = &running->bodies[region - op_regions(running->op)];
  return LIKELY(*body) ? *body : (*body = code_of_region(machine, machine->frame->code, region));
}

mica_datum *mica_machine_arguments(mica_machine *machine, const mica_region *region) {
  const code_region *found = USABLE(region) ? find_region(machine, region) : NULL;
  return found ? datum_at(machine->frame->slots, found->arguments) : NULL;
}

const mica_datum *mica_machine_enter(mica_machine *machine, const mica_region *region) {
  if (!USABLE(region))
    return NULL;
  const code_region *found = find_region(machine, region);
  if (UNLIKELY(!found))
    MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "enters a region that is empty, or is not inside it");
  const instruction *exit = found ? enter(machine, region->op, found) : NULL;
  return exit ? operands_stage(exit, machine->frame->slots) : NULL;
}

// Functions

static bool call_external(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                          mica_datum *results) {
  if (!machine->options.external)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "calls @{}, which has no body",
                             mica_attr_string_value(mica_symbol_name(function)));
  if (!machine->options.external(machine, function, arguments, results, machine->options.user_data))
    return false;
  float_mode_enter(); // The host's function may have set another.
  const mica_type *type = mica_op_function_type(function);
  for (size_t i = 0; i < mica_type_result_count(type); i++)
    datum_wrap_indices(&results[i], mica_type_results(type)[i], function);
  return true;
}

bool execute_call(mica_machine *machine, const mica_op *function, const code *body, const mica_datum *arguments,
                  mica_datum *results) {
  if (!body)
    return call_external(machine, function, arguments, results);
  if (machine->call_depth == machine->options.call_limit)
    return MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "is past the limit of {} nested calls", machine->call_depth);
  const mica_mark mark = arena_mark(&machine->stack);
  mica_datum *slots = arena_take(&machine->stack, body->slot_count * sizeof *slots);
  memcpy(slots, body->constants, body->constant_count * sizeof *slots);
  for (size_t i = body->constant_count; i < body->slot_count; i++)
    slots[i].kind = MICA_DATUM_POISON;
  for (size_t i = 0; i < op_first_block(function)->argument_count; i++)
    datum_move(datum_at(slots, body->entry->arguments) + i, &arguments[i]);

  const frame called = {machine->frame, machine->frame ? machine->running->op : NULL, slots, body};
  machine->frame = &called;
  machine->call_depth++;
  const instruction *exit = enter(machine, function, body->entry);
  machine->call_depth--;
  machine->frame = called.caller;
  for (size_t i = 0; exit && i < exit->operand_count; i++)
    datum_move(&results[i], datum_at(slots, exit->operands[i]));
  arena_rewind(&machine->stack, mark);
  return exit != NULL;
}
