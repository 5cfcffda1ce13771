// The probes of what a table claims for its op, and passes take on trust. Each looks at a function that does nothing
// but return the results of one op, whose operands are arguments or constants.
#include "check/checker.h"

#include "semantics/survey.h"
#include "support/hash.h"

#include <mica/range.h>

#include <inttypes.h>

// That op, or NULL if the program is anything else.
static mica_op *only_op(const mica_op *program) {
  const mica_op *function = mica_block_first_op(mica_op_entry(program, 0));
  if (!function || mica_op_next(function) || !survey_is_function(function))
    return NULL;
  const mica_op *exit = mica_block_last_op(mica_op_entry(function, 0));
  mica_op *op = exit && mica_op_has_trait(exit, MICA_TRAIT_RETURN) ? mica_op_previous(exit) : NULL;
  if (!op || mica_op_has_trait(op, MICA_TRAIT_CONSTANT) || mica_op_operand_count(exit) != mica_op_result_count(op))
    return NULL;
  for (const mica_op *earlier = mica_op_previous(op); earlier; earlier = mica_op_previous(earlier))
    if (!mica_op_has_trait(earlier, MICA_TRAIT_CONSTANT))
      return NULL;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (mica_op_operand(exit, i) != mica_op_result(op, i))
      return NULL;
  return op;
}

// Returns true.
static bool refute(checker *check, const mica_op *op, const char *claim, const char *truth, finding *found) {
  found->message = CHECKER_FORMAT(check, "'%s' %s, but %s", mica_op_name(op), claim, truth);
  found->loc = checker_locate(mica_op_kind_of(op), "traits");
  found->directive = "command: run";
  return true;
}

// Traits

bool probe_commutation(checker *check, mica_op *program, finding *found) {
  const mica_op *op = only_op(program);
  if (!mica_op_has_trait(op, MICA_TRAIT_COMMUTATIVE) || mica_op_operand_count(op) < 2)
    return false;
  mica_op *copy = checker_copy(check, program), *swapped = only_op(copy);
  const size_t last = mica_op_operand_count(op) - 1;
  mica_value *first = mica_op_operand(swapped, 0);
  mica_op_set_operand(swapped, 0, mica_op_operand(swapped, last));
  mica_op_set_operand(swapped, last, first);
  const bool is_valid = checker_verify(check, copy, &found->detail);
  return (!is_valid || judge_meaning(check, program, copy, found) == VERDICT_CHANGED) &&
         refute(check, op, "is `commutative`",
                is_valid ? "swapping its operands changes its result" : "is invalid with its operands swapped", found);
}

// By MLIR's convention, an op on values is still pure if their dynamic sizes must agree.
static bool has_open_sizes(const mica_op *op) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_type *type = mica_value_type(mica_op_operand(op, i));
    if (mica_type_is_shaped(type) && mica_type_element_count(type) == MICA_DYNAMIC)
      return true;
  }
  return false;
}

// Any op is run here, which shows whether it can be.
bool probe_speculation(checker *check, mica_op *program, finding *found) {
  const mica_op *op = only_op(program);
  if (!op)
    return false;
  const bool is_claimed = mica_op_is_speculatable(op) && !mica_op_effects(op) && !has_open_sizes(op);
  const runner run = runner_create(check, mica_op_parent(op));
  for (size_t row = 0; row < run.inputs.count; row++) {
    const trial done = runner_run(&run, row);
    if (trial_is_binding(&done))
      checker_note_ops(check, program, PROGRESS_JUDGED);
    if (is_claimed && (done.status == MICA_RUN_UNDEFINED || done.status == MICA_RUN_ABORTED) && done.inputs) {
      found->before = done;
      return refute(check, op, "is said to be safe to speculate", "it can trap", found);
    }
    if (done.status == MICA_RUN_UNSUPPORTED || (!is_claimed && trial_is_binding(&done)))
      break;
  }
  return false;
}

// Effects

typedef struct effect_query {
  const mica_value *target;
  uint32_t effects;
} effect_query;

static void add_effects(uint32_t effects, mica_value *target, void *user_data) {
  effect_query *query = user_data;
  // Memory that a region's argument or a view stands for may be any.
  const bool is_other = target && target != query->target && !mica_value_op(target) &&
                        mica_op_has_trait(mica_block_parent(mica_value_block(target)), MICA_TRAIT_FUNCTION);
  query->effects |= is_other ? 0 : effects;
}

static uint32_t effects_on(const mica_op *op, const mica_value *target) {
  effect_query query = {target, 0};
  mica_op_list_effects(op, add_effects, &query);
  return query.effects;
}

// What one run shows of a function's arguments and results, less any results that may hold memory.
typedef struct footprint {
  bool has_finished, has_printed;
  sight *before, *after, *results;
} footprint;

static bool note_output(mica_str text, void *has_printed) {
  *(bool *)has_printed |= text.size > 0;
  return true;
}

static bool is_memory(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_MEMREF;
}

static bool holds_numbers(const mica_type *type) {
  return !is_memory(type) && mica_type_width(mica_type_scalar(type));
}

// The memory of argument `blanked`, if there is one, is poison at first, and is left out afterwards.
static footprint take_footprint(checker *check, const mica_op *function, size_t seed, size_t blanked) {
  footprint print = {true, false, sight_create_group(check->work, MICA_STR("@f("), ")"),
                     sight_create_group(check->work, MICA_STR(""), ""),
                     sight_create_group(check->work, MICA_STR(""), "")};
  const mica_type *type = mica_op_function_type(function);
  const size_t count = mica_type_input_count(type);
  mica_datum *data = MICA_NEW(check->work, mica_datum, count + mica_type_result_count(type)), poison = {0};
  mica_capture *capture = mica_capture_begin(check->context);
  mica_machine *machine =
      mica_machine_create(check->context, &(mica_machine_options){MICA_MACHINE_OPTIONS, .step_limit = STEP_LIMIT,
                                                                  .element_limit = STEP_LIMIT, .write = note_output,
                                                                  .write_data = &print.has_printed});
  input_source source = input_source_for(check->options.seed, seed);
  for (size_t i = 0; i < count && print.has_finished; i++) {
    print.has_finished = input_make(&source, machine, mica_type_inputs(type)[i], &data[i]);
    for (uint64_t j = 0; print.has_finished && i == blanked && j < mica_array_count(data[i].as.array); j++)
      mica_array_set(data[i].as.array, j, &poison);
    sight_add(print.before, print.has_finished ? &data[i] : &poison, check->work);
  }
  print.has_finished =
      print.has_finished && mica_machine_call(machine, function, data, data + count) == MICA_RUN_FINISHED;
  for (size_t i = 0; i < count && print.has_finished; i++)
    sight_add(print.after, is_memory(mica_type_inputs(type)[i]) ? &data[i] : &poison, check->work);
  for (size_t i = 0; i < mica_type_result_count(type) && print.has_finished; i++)
    sight_add(print.results, holds_numbers(mica_type_results(type)[i]) ? &data[count + i] : &poison, check->work);
  mica_machine_destroy(machine);
  capture_end_with_message(capture, check->work);
  return print;
}

static bool reads_argument(checker *check, const mica_op *function, size_t seed, size_t index, const footprint *plain) {
  const footprint blank = take_footprint(check, function, seed, index);
  bool differs = !blank.has_finished || !sight_is_refined_by(plain->results, blank.results);
  for (size_t i = 0; !differs && i < mica_list_count(plain->after->parts); i++)
    differs =
        i != index && !sight_is_refined_by(mica_list_at(plain->after->parts, i), mica_list_at(blank.after->parts, i));
  return differs;
}

// What the op does to one argument's memory without saying so, or NULL.
static const char *find_hidden_effect(checker *check, const mica_op *op, size_t seed, size_t index,
                                      const footprint *plain) {
  const uint32_t declared = effects_on(op, mica_block_argument(mica_op_block(op), index));
  const sight *before = mica_list_at(plain->before->parts, index), *after = mica_list_at(plain->after->parts, index);
  if (after->is_freed)
    return declared & MICA_EFFECT_FREE ? NULL : "it frees an operand";
  if (!(declared & MICA_EFFECT_WRITE) && !sight_is_refined_by(before, after))
    return "it writes to an operand";
  return !(declared & MICA_EFFECT_READ) && reads_argument(check, mica_op_parent(op), seed, index, plain)
             ? "it reads an operand"
             : NULL;
}

bool probe_effects(checker *check, mica_op *program, finding *found) {
  enum { SEEDS = 3 };
  const mica_op *op = only_op(program);
  const mica_type *type =
      op && mica_op_effects(op) != MICA_EFFECT_ANY ? mica_op_function_type(mica_op_parent(op)) : NULL;
  for (size_t seed = 0; type && seed < SEEDS; seed++) {
    const footprint plain = take_footprint(check, mica_op_parent(op), seed, SIZE_MAX);
    const char *hidden = plain.has_printed && !(mica_op_effects(op) & MICA_EFFECT_WRITE) ? "it prints" : NULL;
    for (size_t i = 0; plain.has_finished && !hidden && i < mica_type_input_count(type); i++)
      hidden = is_memory(mica_type_inputs(type)[i]) ? find_hidden_effect(check, op, seed, i, &plain) : NULL;
    if (hidden)
      return refute(check, op, "declares no such effect", hidden, found);
  }
  return false;
}

// Ranges

// One run, in which each operand and then each result is a range of one integer, or has no width.
typedef struct observation {
  mica_int_range *values;
  trial done;
} observation;

static mica_int_range range_of(const sight *seen) {
  mica_int_range range = {0};
  const mica_number *number = &seen->datum.as.number;
  if (!seen->parts && seen->datum.kind == MICA_DATUM_NUMBER && number->format == MICA_FLOAT_NONE &&
      number->width <= 64) {
    mica_int_range_set_full(&range, number->width);
    mica_int_range_bound(&range, mica_int_get(number), mica_int_get(number));
  }
  return range;
}

static bool covers(mica_int_range range, const mica_int_range *point) {
  return !range.width || !point->width || !mica_int_range_include(&range, point);
}

// The runs that finished on integers alone.
static mica_list *observe(checker *check, const mica_op *op) {
  const runner run = runner_create(check, mica_op_parent(op));
  const size_t operands = mica_op_operand_count(op), results = mica_op_result_count(op);
  mica_list *observations = mica_list_create(check->work);
  for (size_t row = 0; run.machine && row < run.inputs.count; row++) {
    observation *seen = MICA_NEW(check->work, observation, 1);
    *seen = (observation){MICA_NEW(check->work, mica_int_range, operands + results), runner_run(&run, row)};
    bool is_usable = seen->done.status == MICA_RUN_FINISHED;
    for (size_t i = 0; is_usable && i < operands; i++) {
      const mica_value *operand = mica_op_operand(op, i);
      is_usable = !mica_value_op(operand) &&
                  (seen->values[i] = range_of(mica_list_at(seen->done.inputs->parts, mica_value_index(operand)))).width;
    }
    for (size_t i = 0; is_usable && i < results; i++)
      seen->values[operands + i] = range_of(mica_list_at(seen->done.results->parts, i));
    if (is_usable)
      mica_list_push(observations, seen);
  }
  return observations;
}

static mica_str describe_ranges(checker *check, const mica_int_range *ranges, size_t operands, size_t count) {
  mica_buffer *words = mica_buffer_create(check->work);
  for (size_t i = 0; i < count; i++)
    mica_buffer_printf(words, "%s[%" PRId64 ", %" PRId64 "] (unsigned [%" PRIu64 ", %" PRIu64 "])",
                       i == operands ? " it infers "
                       : i           ? " and "
                                     : "from ",
                       ranges[i].smin, ranges[i].smax, ranges[i].umin, ranges[i].umax);
  return mica_buffer_text(words);
}

// Asks the interface about the operand ranges in `ranges`, and holds its answers against each run that lies in them.
static bool probe_one_range(checker *check, const mica_op *op, mica_int_range *ranges, const mica_list *observations,
                            finding *found) {
  const mica_int_range_interface *claim = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  const size_t operands = mica_op_operand_count(op), count = operands + mica_op_result_count(op);
  for (size_t i = operands; i < count; i++) {
    const mica_type *type = mica_value_type(mica_op_result(op, i - operands));
    mica_int_range_set_full(&ranges[i],
                            mica_type_float_format(type) || mica_type_width(type) > 64 ? 0 : mica_type_width(type));
  }
  if (claim->infer)
    claim->infer(op, ranges, ranges + operands);
  const mica_value *equal = claim->simplify ? claim->simplify(op, ranges) : NULL;
  const observation *seen;
  for (size_t row = 0; (seen = mica_list_at(observations, row)); row++) {
    size_t covered = 0;
    while (covered < count && covers(ranges[covered], &seen->values[covered]))
      covered++;
    bool is_unequal = false;
    for (size_t i = 0; covered == count && equal && i < operands; i++)
      is_unequal |= mica_op_operand(op, i) == equal && !covers(seen->values[i], &seen->values[operands]);
    if (is_unequal || (covered >= operands && covered < count)) {
      found->before = seen->done;
      found->detail = describe_ranges(check, ranges, operands, count);
      return refute(check, op, "has the `int_range` interface",
                    is_unequal ? "its `simplify` hook is wrong" : "its `infer` hook leaves out a result", found);
    }
  }
  return false;
}

// The ranges that are asked about are those that span two runs.
bool probe_ranges(checker *check, mica_op *program, finding *found) {
  enum { QUESTIONS = 24 };
  const mica_op *op = only_op(program);
  const mica_list *observations = mica_op_interface(op, MICA_INTERFACE_INT_RANGE) ? observe(check, op) : NULL;
  const size_t count = observations ? mica_list_count(observations) : 0;
  for (size_t question = 0; count && question < QUESTIONS; question++) {
    const uint64_t choice = hash_mix(hash_mix(check->options.seed, question), count);
    const observation *a = mica_list_at(observations, choice % count),
                      *b = mica_list_at(observations, choice / count % count);
    mica_int_range *ranges =
        MICA_NEW(check->work, mica_int_range, mica_op_operand_count(op) + mica_op_result_count(op));
    for (size_t i = 0; i < mica_op_operand_count(op); i++) {
      ranges[i] = a->values[i];
      if ((question >> i & 1) || question % 3 == 0) // Otherwise it is a constant, which is often a special case.
        mica_int_range_include(&ranges[i], &b->values[i]);
    }
    if (probe_one_range(check, op, ranges, observations, found))
      return true;
  }
  return false;
}
