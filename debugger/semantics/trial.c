// Runs one trial on a machine of its own, so that globals start afresh, and judges two trials against each other.
#include "semantics/trial.h"

#include "machine/machine.h"

#include <mica/print.h>

// The world outside the program. An external function is recorded, and answers with more seeded values. Each
// line of output is recorded as a call too, in whatever pieces it was written.
typedef struct world {
  mica_arena *arena;
  input_source source;
  sight *calls;
  mica_buffer *line; // The call that is still taking output, or NULL.
} world;

static void end_line(world *outside) {
  if (outside->line)
    mica_list_push(outside->calls->parts, sight_create_group(outside->arena, mica_buffer_text(outside->line), "\")"));
  outside->line = NULL;
}

static void add_to_line(world *outside, char byte) {
  if (!outside->line)
    mica_buffer_append(outside->line = mica_buffer_create(outside->arena), MICA_STR("print(\""));
  const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
  mica_buffer_printf(outside->line, is_plain ? "%c" : "\\%02X", (unsigned char)byte);
  if (byte == '\n')
    end_line(outside);
}

// Any NaN may become another, so its sign is left out.
static bool write_outside(mica_str text, void *user_data) {
  const mica_str negative_nan = MICA_STR("-nan");
  for (size_t i = 0; i < text.size; i++)
    if (text.size - i < negative_nan.size ||
        !mica_str_equal((mica_str){text.data + i, negative_nan.size}, negative_nan))
      add_to_line(user_data, text.data[i]);
  return true;
}

static bool make_all(world *outside, mica_machine *machine, const mica_type *const *types, size_t count,
                     mica_datum *data) {
  for (size_t i = 0; i < count; i++)
    if (!input_make(&outside->source, machine, types[i], &data[i]))
      return false;
  return true;
}

static bool call_outside(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                         mica_datum *results, void *user_data) {
  world *outside = user_data;
  end_line(outside);
  mica_list_push(outside->calls->parts, sight_of_call(function, arguments, outside->arena));
  const mica_type *type = mica_op_function_type(function);
  return make_all(outside, machine, mica_type_results(type), mica_type_result_count(type), results);
}

static void call(const mica_op *function, mica_machine *machine, world *outside, trial *run) {
  mica_arena *arena = outside->arena;
  const mica_type *type = mica_op_function_type(function);
  const size_t input_count = mica_type_input_count(type), result_count = mica_type_result_count(type);
  mica_datum *inputs = MICA_NEW(arena, mica_datum, input_count + result_count + 1), *results = inputs + input_count;
  if (!make_all(outside, machine, mica_type_inputs(type), input_count, inputs))
    return;
  run->inputs = sight_of_call(function, inputs, arena);
  machine->watches_whole_poison = true;
  run->status = mica_machine_call(machine, function, inputs, results);
  end_line(outside);
  run->steps = mica_machine_steps(machine);
  run->has_met_whole_poison = machine->has_met_whole_poison;
  if (run->status != MICA_RUN_FINISHED)
    return;
  run->results = sight_of_results(function, results, arena);
  sight *memory = sight_create_group(arena, MICA_STR(""), "");
  for (size_t i = 0; i < input_count; i++)
    if (mica_type_kind_of(mica_type_inputs(type)[i]) == MICA_TYPE_MEMREF)
      sight_add(memory, &(mica_datum){MICA_DATUM_ARRAY, .as.array = input_memory(inputs[i].as.array)}, arena);
  run->memory = memory;
}

// A made-up size could otherwise take gigabytes. Allowing more steps allows larger arrays too.
static uint64_t element_limit(const mica_semantics_options *options) {
  enum { LEAST = 1 << 20, ELEMENTS_PER_STEP = 64 };
  uint64_t limit;
  return __builtin_mul_overflow(options->step_limit, ELEMENTS_PER_STEP, &limit) ? 0 : limit > LEAST ? limit : LEAST;
}

mica_str capture_end_with_message(mica_capture *capture, mica_arena *arena) {
  mica_buffer *message = mica_capture_first(capture) ? mica_buffer_create(arena) : NULL;
  if (message)
    mica_diagnostic_print(mica_capture_first(capture), MICA_STYLE_MESSAGE, mica_write_buffer, message);
  mica_capture_end(capture, mica_context_is_halted(mica_arena_context(arena)));
  return message ? mica_buffer_text(message) : MICA_STR("");
}

trial trial_run(const mica_op *function, uint64_t index, const mica_semantics_options *options, mica_symbols *symbols,
                mica_arena *arena) {
  mica_context *context = mica_op_context(function);
  world outside = {arena, input_source_for(options->seed, index), sight_create_group(arena, MICA_STR(""), ""), NULL};
  trial run = {MICA_RUN_UNSUPPORTED, .calls = outside.calls};
  const mica_machine_options setup = {MICA_MACHINE_OPTIONS,     .step_limit = options->step_limit,
                                      .external = call_outside, .user_data = &outside,
                                      .symbols = symbols,       .write = write_outside,
                                      .write_data = &outside,   .element_limit = element_limit(options)};
  mica_capture *capture = mica_capture_begin(context);
  mica_machine *machine = mica_machine_create(context, &setup);
  call(function, machine, &outside, &run);
  mica_machine_destroy(machine);
  run.input_size = outside.source.made;
  run.reason = capture_end_with_message(capture, arena);
  return run;
}

bool trial_is_binding(const trial *run) {
  return run->status == MICA_RUN_FINISHED || run->status == MICA_RUN_ABORTED;
}

bool trial_differs(const trial *before, const trial *after, const mica_semantics_options *options) {
  enum { ENDLESS_FACTOR = 100 }; // No sound pass makes a function this much slower.
  if (!trial_is_binding(before) || after->status == MICA_RUN_UNSUPPORTED)
    return false;
  if (after->status == MICA_RUN_UNDEFINED && before->has_met_whole_poison)
    return false; // A whole op can give or pass on such poison. Its slices, loops and buffers cannot.
  if (after->status == MICA_RUN_EXHAUSTED)
    return after->steps >= options->step_limit && before->steps < options->step_limit / ENDLESS_FACTOR;
  if (after->status != before->status || !sight_is_refined_by(before->calls, after->calls))
    return true;
  return before->status == MICA_RUN_FINISHED &&
         !(sight_is_refined_by(before->results, after->results) && sight_is_refined_by(before->memory, after->memory));
}

static void write_clause(const char *verb, const sight *seen, const sight *other, mica_buffer *words) {
  if (!seen || (!seen->opening.size && !mica_list_count(seen->parts)))
    return;
  mica_buffer_append(words, mica_str_from(mica_buffer_text(words).size ? " and " : ""));
  mica_buffer_append(words, mica_str_from(verb));
  sight_write(seen, other, words);
}

mica_str trial_text(const trial *run, const trial *other, mica_arena *arena) {
  mica_buffer *words = mica_buffer_create(arena);
  write_clause("calls ", run->calls, other->calls, words);
  write_clause("returns ", run->results, other->results, words);
  write_clause("leaves in memory ", run->memory, other->memory, words);
  if (run->status != MICA_RUN_FINISHED) {
    mica_buffer_append(words, mica_str_from(mica_buffer_text(words).size ? " and stops: " : "stops: "));
    mica_buffer_append(words, run->reason);
  }
  return mica_buffer_text(words);
}
