// Runs programs, and holds one against another. Straight-line arithmetic has no state, so one machine serves thousands
// of inputs. Anything else gets the semantic check's trials, which start afresh each time.
#include "check/checker.h"

#include "definition/schema.h"
#include "semantics/survey.h"

enum { TRIALS = 8, WIDEST = 128 };

static bool is_plain_number(const mica_type *type) {
  return mica_type_width(type) && mica_type_width(type) <= WIDEST;
}

// Affine arithmetic is rewritten as if it could not overflow, so it is run on small numbers only.
static bool has_affine_maps(const mica_op *function) {
  MICA_EACH_NESTED_OP (op, function)
    for (size_t i = 0; i < op->kind->fields[FIELD_ATTR].count; i++) {
      const mica_attr_kind kind = mica_attr_kind_of(mica_op_property(op, i));
      if (kind == MICA_ATTR_AFFINE_MAP || kind == MICA_ATTR_AFFINE_SET)
        return true;
    }
  return false;
}

static bool is_arithmetic(const mica_op *op) {
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    const mica_type *type = mica_value_type(mica_op_result(op, i));
    if (!mica_type_width(type) && mica_type_kind_of(type) != MICA_TYPE_VECTOR)
      return false;
  }
  return mica_op_has_trait(op, MICA_TRAIT_RETURN) ||
         (mica_op_result_count(op) && !mica_op_region_count(op) && !mica_op_has_trait(op, MICA_TRAIT_CALL));
}

static bool suits_a_grid(const mica_op *function) {
  const mica_block *entry = mica_op_entry(function, 0);
  for (size_t i = 0; i < mica_block_argument_count(entry); i++)
    if (!is_plain_number(mica_value_type(mica_block_argument(entry, i))))
      return false;
  MICA_EACH_NESTED_OP (op, function)
    if (!is_arithmetic(op))
      return false;
  return true;
}

static grid grid_of_inputs(checker *check, const mica_op *function, bool wants_all) {
  const mica_type *type = mica_op_function_type(function);
  const mica_list **choices = MICA_NEW(check->work, const mica_list *, mica_type_input_count(type) + 1);
  for (size_t i = 0; i < mica_type_input_count(type); i++)
    choices[i] = inputs_for(check, function, mica_type_inputs(type)[i], wants_all);
  return grid_create(choices, mica_type_input_count(type), check->row_limit);
}

static void destroy_machine(void *machine) {
  mica_machine_destroy(machine);
}

static mica_machine *create_machine(checker *check, size_t rows) {
  mica_machine *machine = mica_machine_create(
      check->context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .step_limit = rows * STEP_LIMIT});
  mica_arena_defer(check->work, destroy_machine, machine);
  return machine;
}

runner runner_create(checker *check, const mica_op *function) {
  const bool is_tame = has_affine_maps(function);
  if (is_tame || !suits_a_grid(function))
    return (runner){check,
                    function,
                    {.count = mica_type_input_count(mica_op_function_type(function)) ? TRIALS : 1},
                    .is_tame = is_tame};
  grid inputs = grid_of_inputs(check, function, true);
  if (!inputs.is_whole)
    inputs = grid_of_inputs(check, function, false);
  return (runner){check, function, inputs, .machine = create_machine(check, inputs.count)};
}

static mica_datum *row_data(const runner *run, size_t row, size_t room) {
  mica_datum *data = MICA_NEW(run->check->work, mica_datum, run->inputs.width + room + 1);
  for (size_t i = 0; i < run->inputs.width; i++)
    if (mica_attr_get_number(grid_at(&run->inputs, row, i), &data[i].as.number))
      data[i].kind = MICA_DATUM_NUMBER;
  return data;
}

static mica_semantics_options trial_options(const checker *check) {
  return (mica_semantics_options){MICA_SEMANTICS_OPTIONS, check->options.seed, TRIALS, STEP_LIMIT};
}

trial runner_run(const runner *run, size_t row) {
  checker *check = run->check;
  const mica_semantics_options options = trial_options(check);
  if (!run->machine)
    return trial_run(run->function, run->is_tame ? 2 * row : row, &options, NULL, check->work);
  const size_t result_count = mica_type_result_count(mica_op_function_type(run->function));
  mica_datum *inputs = row_data(run, row, result_count), *results = inputs + run->inputs.width;
  const sight *nothing = sight_create_group(check->work, MICA_STR(""), "");
  mica_capture *capture = mica_capture_begin(check->context);
  trial done = {mica_machine_call(run->machine, run->function, inputs, results), .calls = nothing};
  done.reason = capture_end_with_message(capture, check->work);
  done.inputs = sight_of_call(run->function, inputs, check->work);
  if (done.status == MICA_RUN_FINISHED) {
    done.results = sight_of_results(run->function, results, check->work);
    done.memory = nothing;
  }
  return done;
}

static bool is_same_datum(const mica_datum *a, const mica_datum *b) {
  return a->kind == MICA_DATUM_POISON || (a->kind == MICA_DATUM_NUMBER && b->kind == MICA_DATUM_NUMBER &&
                                          mica_number_equal(&a->as.number, &b->as.number));
}

// Settles most rows of a grid without keeping a record. Its verdict is VERDICT_CHANGED if they need a closer look.
static verdict glance(const runner *before, const runner *after, size_t row) {
  const size_t width = before->inputs.width, count = mica_type_result_count(mica_op_function_type(before->function));
  mica_datum *inputs = row_data(before, row, 2 * count), *old = inputs + width, *rewritten = old + count;
  const mica_run_status status = mica_machine_call(before->machine, before->function, inputs, old);
  if (status == MICA_RUN_UNDEFINED)
    return VERDICT_UNKNOWN;
  bool is_kept =
      status == MICA_RUN_FINISHED && mica_machine_call(after->machine, after->function, inputs, rewritten) == status;
  for (size_t i = 0; is_kept && i < count; i++)
    is_kept = is_same_datum(&old[i], &rewritten[i]);
  return is_kept ? VERDICT_KEPT : VERDICT_CHANGED;
}

bool has_bounds(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR || mica_type_kind_of(type) == MICA_TYPE_MEMREF;
}

// An op on a tensor or memref that is poison as a whole gives poison, with no look at the bounds that it would break on
// any real one.
static bool may_hide_a_trap(const mica_op *function, const trial *done) {
  bool has_poison = false;
  for (size_t i = 0; done->results && i < mica_list_count(done->results->parts); i++) {
    const sight *result = mica_list_at(done->results->parts, i);
    has_poison |= !result->parts && result->datum.kind == MICA_DATUM_POISON;
  }
  MICA_EACH_NESTED_OP (op, function)
    if (has_poison && mica_op_result_count(op) && has_bounds(mica_value_type(mica_op_result(op, 0))))
      return true;
  return false;
}

static verdict look_closely(const runner *before, const runner *after, size_t row, finding *found, bool *is_hopeless) {
  const mica_semantics_options options = trial_options(before->check);
  const trial old = runner_run(before, row), rewritten = trial_is_binding(&old) ? runner_run(after, row) : old;
  *is_hopeless = rewritten.status == MICA_RUN_UNSUPPORTED || rewritten.status == MICA_RUN_EXHAUSTED;
  if (!trial_differs(&old, &rewritten, &options) ||
      (rewritten.status == MICA_RUN_UNDEFINED && may_hide_a_trap(before->function, &old)))
    return trial_is_binding(&rewritten) ? VERDICT_KEPT : VERDICT_UNKNOWN;
  found->before = old;
  found->after = rewritten;
  return VERDICT_CHANGED;
}

static verdict judge_function(checker *check, const mica_op *old, const mica_op *rewritten, finding *found) {
  const runner before = runner_create(check, old);
  const runner after = {check, rewritten, before.inputs,
                        before.machine ? create_machine(check, before.inputs.count) : NULL, before.is_tame};
  mica_capture *capture = mica_capture_begin(check->context);
  verdict whole = VERDICT_UNKNOWN;
  bool is_hopeless = false;
  for (size_t row = 0; row < before.inputs.count && whole != VERDICT_CHANGED && (whole == VERDICT_KEPT || !is_hopeless);
       row++) {
    const mica_mark mark = mica_arena_mark(check->work);
    verdict part = before.machine ? glance(&before, &after, row) : VERDICT_CHANGED;
    if (part == VERDICT_CHANGED)
      part = look_closely(&before, &after, row, found, &is_hopeless);
    if (part != VERDICT_CHANGED)
      mica_arena_rewind(check->work, mark);
    whole = part > whole ? part : whole;
  }
  capture_end_with_message(capture, check->work);
  return whole;
}

static bool has_floats(mica_value *const *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_value_type(values[i]);
    while (mica_type_element(type))
      type = mica_type_element(type);
    if (mica_type_float_format(type) != MICA_FLOAT_NONE)
      return true;
  }
  return false;
}

bool works_on_floats(const mica_op *op) {
  return has_floats(mica_op_operands(op), mica_op_operand_count(op)) ||
         has_floats(mica_op_results(op), mica_op_result_count(op));
}

// Flags on an op on floats, such as those of `fastmath`, allow results that the interpreter does not give.
static bool loosens_floats(const mica_op *op) {
  bool has_flags = false;
  for (size_t i = 0; i < op->kind->fields[FIELD_ATTR].count; i++) {
    const mica_attr *value = mica_op_property(op, i);
    has_flags |=
        mica_attr_kind_of(value) == MICA_ATTR_ENUM && value->class->schema->separator && mica_attr_int_value(value);
  }
  return has_flags && works_on_floats(op);
}

// Memory that comes from a tensor, and is not new, may or may not be shared with something else.
static bool lends_memory(const mica_op *op) {
  return mica_op_operand_count(op) && mica_op_result_count(op) && !mica_op_region_count(op) &&
         mica_type_kind_of(mica_value_type(mica_op_operand(op, 0))) == MICA_TYPE_TENSOR &&
         mica_type_kind_of(mica_value_type(mica_op_result(op, 0))) == MICA_TYPE_MEMREF &&
         !(mica_op_effects(op) & MICA_EFFECT_ALLOCATE);
}

// Whether the interpreter's result is the only right one.
static bool is_exact(const mica_op *function) {
  bool has_loan = false, has_change = false;
  MICA_EACH_NESTED_OP (op, function) {
    if (loosens_floats(op))
      return false;
    has_loan |= lends_memory(op);
    has_change |= !mica_op_region_count(op) && mica_op_effects(op) & (MICA_EFFECT_WRITE | MICA_EFFECT_FREE);
    has_change |= mica_op_has_trait(op, MICA_TRAIT_ON_STACK);
    has_change |= mica_op_interface(op, MICA_INTERFACE_STRUCTURED) && !mica_op_result_count(op);
  }
  return !has_loan || !has_change;
}

verdict judge_meaning(checker *check, mica_op *before, mica_op *after, finding *found) {
  const mica_list *olds = survey_list_subjects(before, check->work);
  const mica_map *news = survey_by_key(survey_list_subjects(after, check->work), check->work);
  const subject *next;
  verdict whole = VERDICT_UNKNOWN;
  for (size_t i = 0; whole != VERDICT_CHANGED && (next = mica_list_at(olds, i)); i++) {
    const subject *rewritten = mica_map_get(news, next->key);
    const verdict part = rewritten && is_exact(next->function)
                             ? judge_function(check, next->function, rewritten->function, found)
                             : VERDICT_UNKNOWN;
    if (part == VERDICT_KEPT)
      checker_note_ops(check, next->function, PROGRESS_JUDGED);
    whole = part > whole ? part : whole;
  }
  return whole;
}
