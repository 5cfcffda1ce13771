// Making a machine, starting it and stopping it.
#include "machine/machine.h"

#include "ir/misuse.h"
#include "ir/walk.h"
#include "support/float_mode.h"
#include "support/table.h"

enum { DEFAULT_CALL_LIMIT = 100000, CALLS_SHOWN = 20 };

mica_machine *mica_machine_create(mica_context *context, const mica_machine_options *options) {
  mica_machine *machine = heap_allocate(context, sizeof *machine);
  *machine = (mica_machine){.context = context, .lasting.context = context, .stack.context = context};
  table_read(&machine->options, sizeof machine->options, options);
  if (!machine->options.step_limit)
    machine->options.step_limit = UINT64_MAX;
  if (!machine->options.call_limit)
    machine->options.call_limit = DEFAULT_CALL_LIMIT;
  machine->symbols = machine->options.symbols ? machine->options.symbols : mica_symbols_create(&machine->lasting);
  machine->codes = mica_map_create(&machine->lasting);
  machine->state_by_op = mica_map_create(&machine->lasting);
  if (machine->options.checks_leaks) {
    machine->leaks = mica_list_create(&machine->lasting);
    machine->leak_by_op = mica_map_create(&machine->lasting);
  }
  return machine;
}

void mica_machine_destroy(mica_machine *machine) {
  if (!machine)
    return;
  boxes_free(machine);
  VECTOR_FREE(machine->context, machine->states);
  VECTOR_FREE(machine->context, machine->on_stack);
  arena_clear(&machine->stack);
  arena_clear(&machine->lasting);
  heap_free(machine->context, machine);
}

static const mica_datum *wrap_arguments(mica_machine *machine, const mica_op *function, const mica_datum *given) {
  const mica_type *type = mica_op_function_type(function);
  mica_datum *arguments = MICA_NEW(&machine->stack, mica_datum, mica_type_input_count(type));
  for (size_t i = 0; i < mica_type_input_count(type); i++) {
    arguments[i] = given[i];
    datum_wrap_indices(&arguments[i], mica_type_inputs(type)[i], function);
  }
  return arguments;
}

static bool start(mica_machine *machine, const mica_op *function, const mica_datum *arguments, mica_datum *results) {
  if (!op_has(function, MICA_TRAIT_FUNCTION))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "is no function, so it cannot be called");
  if (mica_attr_contains(mica_type_as_attr(mica_op_function_type(function)), MICA_CONTENT_TYPE_VARIABLE))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "is generic, so only an instance of it can run");
  const code *body = op_first_block(function) ? code_of(machine, function) : NULL;
  const mica_mark mark = arena_mark(&machine->stack);
  const bool has_finished =
      (body || !op_first_block(function)) &&
      execute_call(machine, function, body, wrap_arguments(machine, function, arguments), results);
  arena_rewind(&machine->stack, mark);
  return has_finished;
}

mica_run_status mica_machine_call(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                                  mica_datum *results) {
  if (!USABLE(machine) || !USABLE(function))
    return MICA_RUN_UNSUPPORTED;
  const instruction *running = machine->running, from_host = {.op = function};
  machine->running = running ? running : &from_host;
  machine->status = MICA_RUN_FINISHED;
  machine->scratch = mica_context_scratch(machine->context);
  const float_mode host = float_mode_enter(); // Shortcuts count on it.
  if (!start(machine, function, arguments, results) && machine->status == MICA_RUN_FINISHED)
    MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "could not be evaluated");
  float_mode_leave(host);
  if (machine->leaks && !running && machine->status == MICA_RUN_FINISHED &&
      !boxes_check_leaks(machine, function, arguments, results))
    machine->status = MICA_RUN_LEAKED;
  machine->running = running;
  return machine->status;
}

uint64_t mica_machine_steps(const mica_machine *machine) {
  return machine->steps;
}

mica_symbols *mica_machine_symbols(mica_machine *machine) {
  return machine->symbols;
}

mica_datum *mica_machine_state(mica_machine *machine, const mica_op *op) {
  if (!USABLE(op))
    return NULL;
  mica_datum *state = mica_map_get(machine->state_by_op, op);
  if (!state) {
    mica_map_set(machine->state_by_op, op, state = MICA_NEW(&machine->lasting, mica_datum, 1));
    VECTOR_PUSH(machine->context, machine->states, state);
  }
  return state;
}

// Stopping

bool machine_see_to_limits(mica_machine *machine) {
  enum { STEPS_BETWEEN_LOOKS = 1 << 12 }; // At the memory limit.
  const uint64_t limit = machine->options.step_limit;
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

mica_diagnostic *machine_error(mica_machine *machine, const char *format, const mica_part *arguments, size_t count) {
  return machine->running
             ? mica_diagnostic_create_at_op(machine->running->op, MICA_ERROR, format, arguments, count)
             : mica_diagnostic_create(machine->context, MICA_ERROR, MICA_LOC_UNKNOWN, format, arguments, count);
}

static mica_str function_around(const mica_op *op) {
  while (op && !op_has(op, MICA_TRAIT_FUNCTION))
    op = op_parent(op);
  return mica_attr_string_value(op ? mica_symbol_name(op) : NULL);
}

bool machine_fail(mica_machine *machine, mica_run_status status, mica_diagnostic *error) {
  size_t shown = 0;
  for (const frame *called = machine->frame; called && called->call && shown <= CALLS_SHOWN; called = called->caller)
    if (shown++ < CALLS_SHOWN)
      MICA_ADD_NOTE(error, called->call->loc, "called from @{}", function_around(called->call));
    else
      MICA_ADD_NOTE(error, called->call->loc, "and from {} more calls", machine->call_depth - shown);
  machine->status = status;
  return mica_diagnostic_emit(error);
}

COLD bool mica_machine_stop(mica_machine *machine, mica_run_status status, const char *format,
                            const mica_part *arguments, size_t count) {
  return machine_fail(machine, status, machine_error(machine, format, arguments, count));
}
