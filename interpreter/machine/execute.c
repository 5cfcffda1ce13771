// The machine's inner loop: instructions, blocks, regions and calls. A hook that enters a region is plain recursion.
#include "data/array.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "support/float_mode.h"

#include <string.h>

static inline mica_datum *stage(const instruction *running, mica_datum *slots) {
  mica_datum *staged = slots + running->staging;
  const slot *operands = running->operands;
  const size_t count = running->operand_count;
#pragma GCC unroll 3
  for (size_t i = 0; i < 3; i++)
    if (i < count)
      staged[i] = slots[operands[i]];
  for (size_t i = 3; i < count; i++)
    staged[i] = slots[operands[i]];
  return staged;
}

// The common cases of arithmetic. Each leaves anything unusual to be done again in full.

static inline bool are_numbers(const mica_datum *first, const mica_datum *last) {
  return first->kind == MICA_DATUM_NUMBER && last->kind == MICA_DATUM_NUMBER;
}

static inline int64_t extend(const mica_datum *datum, uint32_t padding) {
  return (int64_t)(datum->as.number.bits.words[0] << padding) >> padding;
}

static inline bool take_shortcut(const instruction *running, mica_datum *slots) {
  const scalar_plan *plan = &running->scalar;
  const mica_datum *first = &slots[plan->first], *last = &slots[plan->last];
  int64_t result;
  if (UNLIKELY(!are_numbers(first, last) ||
               !plan->shortcut(extend(first, plan->padding), extend(last, plan->padding), &result)))
    return false;
  datum_set_word(&slots[running->results], &plan->zero, (uint64_t)result & plan->result_mask);
  return true;
}

static bool compute_scalar(const instruction *running, mica_datum *slots) {
  const mica_datum *first = &slots[running->scalar.first], *last = &slots[running->scalar.last];
  const mica_number operands[] = {first->as.number, last->as.number};
  mica_datum *result = &slots[running->results];
  *result = running->scalar.zero;
  return are_numbers(first, last) && running->compute(running->op, operands, &result->as.number) == MICA_COMPUTED;
}

// Calls

static bool resolve_callee(mica_machine *machine, const instruction *running, const mica_datum *operands) {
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

static bool call(mica_machine *machine, const instruction *running, mica_datum *slots) {
  const mica_datum *operands = stage(running, slots);
  const call_site *site = running->site;
  if (UNLIKELY(!site->callee || !site->reference) && !resolve_callee(machine, running, operands))
    return false;
  return execute_call(machine, site->callee, op_first_block(site->callee) ? site->code : NULL,
                      operands + site->arguments.start, slots + running->results);
}

// Blocks

static COLD bool catch_up(mica_machine *machine, const code_block *block) {
  enum { STEPS_BETWEEN_LOOKS = 1 << 12 }; // At the memory limit.
  const uint64_t limit = machine->options.step_limit;
  machine->running = block->instructions;
  if (machine->steps > limit)
    return MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "is past the limit of {} steps", limit);
  if (machine->box_bytes > machine->collect_at)
    boxes_collect(machine);
  machine->look_at = limit - machine->steps > STEPS_BETWEEN_LOOKS ? machine->steps + STEPS_BETWEEN_LOOKS : limit;
  if (!context_is_halted(machine->context))
    return true;
  machine->look_at = 0;
  return MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "has no memory left");
}

static inline bool start_block(mica_machine *machine, const code_block *block) {
  return LIKELY((machine->steps += block->steps) <= machine->look_at) || catch_up(machine, block);
}

static const code_block *take_edge(const code_edge *edge, const mica_datum *operands, mica_datum *slots) {
  for (size_t i = 0; i < edge->operands.count; i++)
    slots[edge->target->arguments + i] = operands[edge->operands.start + i];
  return edge->target;
}

static ALWAYS_INLINE bool evaluate(mica_machine *machine, const instruction *running, const mica_datum *operands,
                                   mica_datum *slots) {
  const mica_mark mark = arena_mark(machine->scratch);
  const bool goes_on = running->evaluate(running->op, machine, operands, slots + running->results);
  arena_rewind(machine->scratch, mark);
  return goes_on;
}

static NOINLINE bool run_other(mica_machine *machine, const instruction *running, mica_datum *slots) {
  switch (running->action) {
  case ACTION_CALL:
    return call(machine, running, slots);
  case ACTION_FOLD:
    return arithmetic_fold(machine, running->op, stage(running, slots), slots + running->results);
  default:
    return (running->action != ACTION_COMPUTE && compute_scalar(running, slots)) ||
           arithmetic_compute(machine, running, stage(running, slots), slots + running->results);
  }
}

// Runs a block up to its terminator, which it returns. NULL if the machine has stopped.
static ALWAYS_INLINE const instruction *run_block(mica_machine *machine, const code_block *block, mica_datum *slots) {
  if (!start_block(machine, block))
    return NULL;
  for (const instruction *running = block->instructions;; running++) {
    if (running->scalar.shortcut && take_shortcut(running, slots))
      continue;
    machine->running = running;
    if (running->action >= ACTION_CHOOSE)
      return running;
    if (UNLIKELY(running->action == ACTION_EVALUATE ? !evaluate(machine, running, stage(running, slots), slots)
                                                    : !run_other(machine, running, slots)))
      return NULL;
  }
}

// Regions

// Follows a terminator that does more than leave, and all after it. Returns the one that leaves, or NULL.
static NOINLINE const instruction *follow_branches(mica_machine *machine, const instruction *last, mica_datum *slots) {
  while (last && last->action != ACTION_REFUSE) {
    const mica_datum *operands = stage(last, slots);
    machine->successor = 0;
    if (last->action == ACTION_CHOOSE && !evaluate(machine, last, operands, slots))
      return NULL;
    if (last->action == ACTION_LEAVE || !op_successor_count(last->op))
      return last;
    last = run_block(machine, take_edge(&last->edges[machine->successor], operands, slots), slots);
  }
  if (last)
    MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "cannot be run: it has no evaluation");
  return NULL;
}

// Returns the terminator that left the region, with its operands staged, or NULL.
static ALWAYS_INLINE const instruction *run_region(mica_machine *machine, const code_block *entry, mica_datum *slots) {
  const instruction *last = run_block(machine, entry, slots);
  if (UNLIKELY(!last || last->action != ACTION_LEAVE))
    return follow_branches(machine, last, slots);
  stage(last, slots);
  return last;
}

typedef struct descent {
  mica_machine *machine;
  const code_block *entry;
  const instruction *exit;
} descent;

static bool run_descended(void *data) {
  descent *region = data;
  return (region->exit = run_region(region->machine, region->entry, region->machine->frame->slots)) != NULL;
}

static NOINLINE const instruction *descend(mica_machine *machine, const code_block *entry) {
  descent region = {machine, entry, NULL};
  mica_descend(run_descended, &region);
  return region.exit;
}

static NOINLINE void end_scope(mica_machine *machine, const mica_op *holder, size_t stack_height) {
  if (op_has(holder, MICA_TRAIT_ALLOCATION_SCOPE) || op_has(holder, MICA_TRAIT_FUNCTION))
    while (machine->on_stack.count > stack_height)
      array_release(VECTOR_POP(machine->on_stack));
}

static ALWAYS_INLINE const instruction *enter(mica_machine *machine, const mica_op *holder, const code_block *entry) {
  enum { LEVELS_PER_DESCENT = 16 };
  const instruction *running = machine->running;
  const size_t stack_height = machine->on_stack.count;
  const instruction *exit = LIKELY(++machine->depth % LEVELS_PER_DESCENT)
                                ? run_region(machine, entry, machine->frame->slots)
                                : descend(machine, entry);
  machine->depth--;
  if (UNLIKELY(!exit) && machine->status == MICA_RUN_FINISHED) // A hook failed without saying why.
    MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "could not be evaluated");
  if (UNLIKELY(machine->on_stack.count > stack_height))
    end_scope(machine, holder, stack_height);
  machine->running = running;
  return exit;
}

static inline const code_block *entry_of(const mica_machine *machine, const mica_region *region) {
  const instruction *running = machine->running;
  if (LIKELY(region->op == running->op && running->action == ACTION_EVALUATE))
    return running->bodies[region - running->regions];
  return mica_map_get(machine->blocks, region->first);
}

mica_datum *mica_machine_arguments(mica_machine *machine, const mica_region *region) {
  if (!USABLE(region))
    return NULL;
  const code_block *entry = entry_of(machine, region);
  return entry ? machine->frame->slots + entry->arguments : NULL;
}

static NOINLINE const mica_datum *enter_fully(mica_machine *machine, const mica_region *region,
                                              const code_block *entry) {
  if (UNLIKELY(!entry)) {
    MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "enters a region that is empty, or is not inside it");
    return NULL;
  }
  const instruction *exit = enter(machine, region->op, entry);
  return exit ? machine->frame->slots + exit->staging : NULL;
}

// A region that only hands on values, as many an `else` does, needs none of that.
FLATTEN const mica_datum *mica_machine_enter(mica_machine *machine, const mica_region *region) {
  if (!USABLE(region))
    return NULL;
  const code_block *entry = entry_of(machine, region);
  if (!entry || entry->instructions->action != ACTION_LEAVE || machine->steps + entry->steps > machine->look_at)
    return enter_fully(machine, region, entry);
  machine->steps += entry->steps;
  return stage(entry->instructions, machine->frame->slots);
}

bool mica_machine_jump(mica_machine *machine, size_t successor) {
  machine->successor = successor;
  return successor < op_successor_count(machine->running->op) ||
         MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "has no successor {} to jump to", successor);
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
    slots[body->entry->arguments + i] = arguments[i];

  const frame called = {machine->frame, machine->frame ? machine->running->op : NULL, slots, body};
  machine->frame = &called;
  machine->call_depth++;
  const instruction *exit = enter(machine, function, body->entry);
  machine->call_depth--;
  machine->frame = called.caller;
  for (size_t i = 0; exit && i < exit->operand_count; i++)
    results[i] = slots[exit->staging + i];
  arena_rewind(&machine->stack, mark);
  return exit != NULL;
}
