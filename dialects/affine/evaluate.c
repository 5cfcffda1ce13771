// How the interpreter computes maps, and runs loops and conditions. access.c has the ops on memory.
#include "ops.h"

int64_t affine_choose(const int64_t *values, size_t count, affine_choice choice) {
  int64_t chosen = values[0];
  for (size_t i = 1; i < count; i++)
    if (choice == TAKES_LEAST ? values[i] < chosen : values[i] > chosen)
      chosen = values[i];
  return chosen;
}

bool affine_set_holds(const mica_attr *set, const int64_t *sides) {
  for (size_t i = 0; i < mica_attr_child_count(set); i++)
    if (sides[i] < 0 || (sides[i] && mica_affine_is_equality(set, i)))
      return false;
  return true;
}

bool affine_set_index(mica_number *index, int64_t value) {
  mica_int_set(index, index->width, value);
  return mica_int_get(index) == value;
}

mica_outcome affine_compute_function(const mica_op *op, const mica_number *operands, mica_number *results) {
  const mica_attr *map = affine_map_at(op, 0);
  const size_t count = mica_op_operand_count(op), result_count = mica_attr_child_count(map);
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_mark mark = mica_arena_mark(scratch);
  int64_t *inputs = MICA_NEW(scratch, int64_t, count + result_count), *values = inputs + count;
  for (size_t i = 0; i < count; i++)
    inputs[i] = mica_int_get(&operands[i]);
  const mica_affine_status status = mica_affine_evaluate(map, inputs, values);
  const bool fits = affine_set_index(results, affine_choose(values, result_count, affine_slot_at(op, 0)->choice));
  mica_arena_rewind(scratch, mark);
  if (status == MICA_AFFINE_BAD_DIVISOR)
    return MICA_UNDEFINED;
  return status == MICA_AFFINE_EVALUATED && fits ? MICA_COMPUTED : MICA_POISON;
}

// Maps that must have a value

bool affine_read_indices(mica_machine *machine, const mica_datum *data, size_t count, int64_t *indices) {
  for (size_t i = 0; i < count; i++) {
    if (data[i].kind != MICA_DATUM_NUMBER)
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "uses poison as an index");
    indices[i] = mica_int_get(&data[i].as.number);
  }
  return true;
}

int64_t *affine_run_map(mica_machine *machine, const mica_attr *map, const mica_datum **operands) {
  const size_t count = affine_input_count(map);
  int64_t *inputs = MICA_SCRATCH(mica_attr_context(map), int64_t, count + mica_attr_child_count(map) + 1);
  if (!affine_read_indices(machine, *operands, count, inputs))
    return NULL;
  *operands += count;
  const mica_affine_status status = mica_affine_evaluate(map, inputs, inputs + count);
  if (status == MICA_AFFINE_EVALUATED)
    return inputs + count;
  MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "{} in {}",
                    status == MICA_AFFINE_OVERFLOW ? "overflows" : "has a divisor that is not positive", map);
  return NULL;
}

// Conditions and loops

// Returns false if there is nothing to copy from, because the machine has stopped.
static bool copy(mica_datum *to, const mica_datum *from, size_t count) {
  for (size_t i = 0; from && i < count; i++)
    to[i] = from[i];
  return from != NULL;
}

static bool run_if(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_attr *set = affine_map_at(op, 0);
  const int64_t *sides = affine_run_map(machine, set, &operands);
  if (!sides)
    return false;
  const mica_region *chosen = mica_op_region(op, affine_set_holds(set, sides) ? IF_THEN : IF_ELSE);
  return !mica_region_first_block(chosen) ||
         copy(results, mica_machine_enter(machine, chosen), mica_op_result_count(op));
}

typedef struct counter {
  int64_t value, lower, upper, step;
} counter;

// Each counter at its lower bound, or NULL after stopping the machine. Moves `operands` past the inputs of the bounds.
static counter *start_counters(const mica_op *loop, mica_machine *machine, const mica_datum **operands, size_t count) {
  const int64_t *lower = affine_run_map(machine, affine_map_at(loop, LOWER_BOUND), operands);
  const int64_t *upper = lower ? affine_run_map(machine, affine_map_at(loop, UPPER_BOUND), operands) : NULL;
  counter *counters = upper ? MICA_SCRATCH(mica_op_context(loop), counter, count + 1) : NULL;
  for (size_t i = 0; counters && i < count; i++) {
    const mica_range from = affine_counter_bound(loop, LOWER_BOUND, i), to = affine_counter_bound(loop, UPPER_BOUND, i);
    const int64_t first = affine_choose(lower + from.start, from.count, TAKES_GREATEST);
    counters[i] =
        (counter){first, first, affine_choose(upper + to.start, to.count, TAKES_LEAST), affine_counter_step(loop, i)};
  }
  return counters;
}

// Goes to the next point in row-major order, and says whether there is one. A step that would wrap is past the bound.
static bool advance(counter *counters, size_t count) {
  for (size_t i = count; i--;) {
    counter *at = &counters[i];
    if (!__builtin_add_overflow(at->value, at->step, &at->value) && at->value < at->upper)
      return true;
    at->value = at->lower;
  }
  return false;
}

static bool run_for(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  counter *only = start_counters(op, machine, &operands, 1);
  if (!only)
    return false;
  const mica_region *body = mica_op_region(op, 0);
  const size_t count = mica_op_result_count(op);
  mica_datum *arguments = mica_machine_arguments(machine, body);
  const mica_datum *carried = operands;
  for (bool goes_on = only->lower < only->upper; goes_on; goes_on = carried && advance(only, 1)) {
    mica_datum_set_index(&arguments[0], only->value);
    copy(arguments + 1, carried, count);
    carried = mica_machine_enter(machine, body);
  }
  return copy(results, carried, count);
}

static void reduce(mica_machine *machine, mica_reduction reduction, mica_datum *total, const mica_datum *value) {
  if (reduction == MICA_REDUCE_ASSIGN || value->kind == MICA_DATUM_POISON) {
    *total = *value;
  } else if (total->kind == MICA_DATUM_NUMBER) {
    mica_number combined = {0};
    mica_reduction_combine(reduction, &combined, &total->as.number, &value->as.number);
    mica_datum_set_number(total, machine, &combined);
    mica_number_clear(&combined);
  }
}

static bool start_totals(const mica_op *op, mica_machine *machine, mica_datum *totals) {
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    const mica_attr *start = mica_reduction_start(affine_reduction_at(op, i), mica_value_type(mica_op_result(op, i)));
    totals[i] = (mica_datum){0};
    if (start && !mica_datum_set_constant(&totals[i], machine, start))
      return false;
  }
  return true;
}

static bool run_parallel(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const size_t rank = affine_counter_count(op);
  counter *counters = start_counters(op, machine, &operands, rank);
  if (!counters || !start_totals(op, machine, results))
    return false;
  for (size_t i = 0; i < rank; i++)
    if (counters[i].lower >= counters[i].upper)
      return true;
  mica_datum *arguments = mica_machine_arguments(machine, mica_op_region(op, 0));
  do {
    for (size_t i = 0; i < rank; i++)
      mica_datum_set_index(&arguments[i], counters[i].value);
    const mica_datum *values = mica_machine_enter(machine, mica_op_region(op, 0));
    if (!values)
      return false;
    for (size_t i = 0; i < mica_op_result_count(op); i++)
      reduce(machine, affine_reduction_at(op, i), &results[i], &values[i]);
  } while (advance(counters, rank));
  return true;
}

const mica_evaluation_interface affine_if_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = run_if};
const mica_evaluation_interface affine_for_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = run_for};
const mica_evaluation_interface affine_parallel_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = run_parallel};
