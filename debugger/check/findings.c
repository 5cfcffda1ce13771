// From a fault to its report: the reducer shrinks the program while the probe finds the same, and what is left is
// written as an IR test.
#include "check/draft.h"

#include "definition/registry.h"
#include "semantics/survey.h"

#include <mica/reduce.h>

typedef struct pursuit {
  checker *check;
  probe_fn *probe;
  mica_str message;
} pursuit;

static mica_verdict shows_again(const mica_op *root, mica_str text, void *user_data) {
  (void)text;
  const pursuit *chase = user_data;
  const mica_mark mark = mica_arena_mark(chase->check->work);
  finding found = {0};
  const bool shows =
      chase->probe(chase->check, (mica_op *)root, &found) && mica_str_equal(found.message, chase->message);
  mica_arena_rewind(chase->check->work, mark);
  return shows ? MICA_VERDICT_SHOWS : MICA_VERDICT_GONE;
}

// Fills in constants for the inputs of a trial. False unless they are all numbers or poison.
static bool build_inputs(draft *caller, const mica_type *type, const sight *inputs, mica_value **values) {
  for (size_t i = 0; i < mica_type_input_count(type); i++) {
    const sight *seen = mica_list_at(inputs->parts, i);
    const mica_type *input = mica_type_inputs(type)[i];
    const mica_attr *constant = seen->parts ? NULL
                                : seen->datum.kind == MICA_DATUM_POISON
                                    ? registry_poison(caller->check->context)
                                    : mica_attr_number(input, &seen->datum.as.number);
    if (!(values[i] = mica_builder_constant(caller->builder, NULL, constant, input)))
      return false;
  }
  return true;
}

// Adds a @main that calls the program's only function on the inputs that show the fault, so that its test does not
// depend on a seed.
static void add_caller(checker *check, mica_op *program, const sight *inputs) {
  const mica_op *function = mica_block_first_op(mica_op_entry(program, 0));
  const mica_type *type = mica_op_function_type(function);
  if (mica_op_kind_of(function) != check->function || mica_op_next(function) ||
      mica_str_is(mica_attr_string_value(mica_symbol_name(function)), "main"))
    return;
  draft caller = draft_begin_in(check, program, "main");
  mica_value **values = MICA_NEW(check->work, mica_value *, mica_type_input_count(type) + 1);
  const mica_attr *name = mica_symbol_name(function);
  const mica_op *call =
      build_inputs(&caller, type, inputs, values)
          ? MICA_BUILD(caller.builder, NULL, .kind = check->call, .operands = values,
                       .operand_count = mica_type_input_count(type), .result_types = mica_type_results(type),
                       .result_count = mica_type_result_count(type),
                       MICA_NAMED_ATTRS({mica_op_kind_trait_arguments(check->call, MICA_TRAIT_CALL)[0],
                                         mica_attr_symbol_ref(&name, 1)}))
          : NULL;
  if (!call || !draft_finish(&caller, call))
    mica_op_erase(caller.function);
}

static void write_test(checker *check, mica_op *program, const finding *found) {
  if (found->before.inputs)
    add_caller(check, program, found->before.inputs);
  const mica_str text =
      mica_op_text(program, &(mica_print_options){MICA_PRINT_OPTIONS, .generic = found->is_generic}, check->work);
  check->options.write(CHECKER_FORMAT(check, "// %s\n%s\n", found->directive, text.data), check->options.user_data);
}

static void emit(checker *check, const finding *found) {
  mica_diagnostic *error = MICA_DIAGNOSTIC(check->context, MICA_ERROR, found->loc, "{}", found->message);
  if (found->detail.size)
    MICA_ADD_NOTE(error, MICA_LOC_UNKNOWN, "{}", found->detail);
  if (found->after.inputs) {
    survey_add_outcomes(error, &found->before, &found->after, check->work);
  } else if (found->before.inputs) {
    mica_buffer *call = mica_buffer_create(check->work);
    sight_write(found->before.inputs, NULL, call);
    MICA_ADD_NOTE(error, MICA_LOC_UNKNOWN, "{} {}", mica_buffer_text(call),
                  trial_text(&found->before, &found->before, check->work));
  }
  mica_diagnostic_emit(error);
}

// The last look takes all inputs in order, if it can, and so ends at the simplest.
static void report(checker *check, probe_fn *probe, const mica_op *program, const finding *first) {
  enum { THOROUGH_ROWS = 100000 };
  mica_op *smallest = checker_copy(check, program);
  mica_op_reduce(smallest, NULL, shows_again, &(pursuit){check, probe, first->message});
  const size_t row_limit = check->row_limit;
  finding thorough = {0}, plain = {0};
  check->row_limit = THOROUGH_ROWS;
  const bool is_same = probe(check, smallest, &thorough) && mica_str_equal(thorough.message, first->message);
  check->row_limit = row_limit;
  const finding *last = is_same ? &thorough : probe(check, smallest, &plain) ? &plain : first;
  emit(check, last);
  if (check->options.write)
    write_test(check, smallest, last);
}

bool examine(checker *check, probe_fn *probe, mica_op *program) {
  const marks taken = checker_mark(check);
  finding found = {0};
  const bool has_fault = probe(check, program, &found);
  if (has_fault && !mica_string_map_set(check->reported, found.message, check))
    report(check, probe, program, &found);
  checker_rewind(check, taken);
  return has_fault;
}
