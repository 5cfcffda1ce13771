// How the interpreter runs loops and conditionals. It mostly turns `if`, `for` and `while` into jumps, and their hooks
// define what those must do.
#include "ops.h"

#include <mica/data_layout.h>

// Returns false if there is nothing to copy from, because the machine has stopped.
static bool copy(mica_datum *to, const mica_datum *from, size_t count) {
  for (size_t i = 0; from && i < count; i++)
    to[i] = from[i];
  return from != NULL;
}

static bool is_true(const mica_datum *condition) {
  return condition->as.number.bits.words[0] != 0;
}

// Conditionals

static bool run_once(const mica_op *op, mica_machine *machine, size_t region, mica_datum *results) {
  const mica_region *chosen = mica_op_region(op, region);
  const size_t count = mica_op_result_count(op);
  return (!count && !mica_region_first_block(chosen)) || copy(results, mica_machine_enter(machine, chosen), count);
}

static bool evaluate_if(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  return mica_machine_check_control(machine, operands, 1) &&
         run_once(op, machine, is_true(operands) ? IF_THEN : IF_ELSE, results);
}

static bool evaluate_index_switch(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                  mica_datum *results) {
  return mica_machine_check_control(machine, operands, 1) &&
         run_once(op, machine, scf_switch_region(op, mica_int_get(&operands[0].as.number)), results);
}

static bool evaluate_execute_region(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                    mica_datum *results) {
  (void)operands;
  return run_once(op, machine, 0, results);
}

// Loops

static bool is_valid_step(mica_machine *machine, const mica_number *step, mica_sign sign) {
  return (!mica_int_is(step, 0) && (sign == MICA_AS_UNSIGNED || !mica_int_is_negative(step))) ||
         MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has a step that is not positive");
}

// Takes a step, and says whether the counter is still below the bound. One that would wrap is not.
static bool advance(mica_number *counter, const mica_number *step, const mica_number *upper, mica_sign sign) {
  const mica_flags wrapped = sign == MICA_AS_SIGNED ? MICA_FLAG_SIGNED_OVERFLOW : MICA_FLAG_UNSIGNED_OVERFLOW;
  return !(mica_int_add(counter, counter, step) & wrapped) && mica_int_compare(counter, upper, sign) < 0;
}

// Runs every turn, given that there is a first. Returns what the last one yields, or NULL.
static const mica_datum *run_turns(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                   mica_sign sign) {
  const mica_region *body = mica_op_region(op, 0);
  const mica_datum *carried = operands + FOR_INITIAL;
  const size_t count = mica_op_result_count(op);
  mica_datum *arguments = mica_machine_arguments(machine, body);
  // A datum may be wider than its value, as that of a narrow index is.
  const uint32_t width = mica_value_width(mica_op_operand(op, FOR_LOWER));
  mica_number counter = {0}, step = {0}, upper = {0}, shown = {0};
  mica_int_resize(&counter, &operands[FOR_LOWER].as.number, width, sign);
  mica_int_resize(&step, &operands[FOR_STEP].as.number, width, sign);
  mica_int_resize(&upper, &operands[FOR_UPPER].as.number, width, sign);
  do {
    mica_int_resize(&shown, &counter, operands[FOR_LOWER].as.number.width, MICA_AS_SIGNED);
    mica_datum_set_number(&arguments[0], machine, &shown);
    copy(arguments + 1, carried, count);
    carried = mica_machine_enter(machine, body);
  } while (carried && advance(&counter, &step, &upper, sign));
  mica_number_clear(&counter);
  mica_number_clear(&step);
  mica_number_clear(&upper);
  mica_number_clear(&shown);
  return carried;
}

static bool evaluate_for(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_number *lower = &operands[FOR_LOWER].as.number;
  const mica_sign sign = scf_loop_sign(op);
  if (!mica_machine_check_control(machine, operands, FOR_INITIAL))
    return false;
  if (mica_int_compare(lower, &operands[FOR_UPPER].as.number, sign) >= 0)
    return copy(results, operands + FOR_INITIAL, mica_op_result_count(op));
  return is_valid_step(machine, &operands[FOR_STEP].as.number, sign) &&
         copy(results, run_turns(op, machine, operands, sign), mica_op_result_count(op));
}

static bool evaluate_while(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_region *before = mica_op_region(op, WHILE_BEFORE), *after = mica_op_region(op, WHILE_AFTER);
  mica_datum *tested = mica_machine_arguments(machine, before), *passed = mica_machine_arguments(machine, after);
  const size_t tested_count = mica_op_operand_count(op), passed_count = mica_op_result_count(op);
  while (copy(tested, operands, tested_count)) {
    const mica_datum *condition = mica_machine_enter(machine, before);
    if (!condition || !mica_machine_check_control(machine, condition, 1))
      return false;
    if (!is_true(condition))
      return copy(results, condition + 1, passed_count);
    copy(passed, condition + 1, passed_count);
    operands = mica_machine_enter(machine, after);
  }
  return false;
}

// One turn of a parallel loop, whose values are then combined with the totals so far.
static bool run_lane(const mica_op *op, mica_machine *machine, mica_datum *totals) {
  const mica_datum *values = mica_machine_enter(machine, mica_op_region(op, 0));
  for (size_t i = 0; values && i < mica_op_result_count(op); i++) {
    const mica_region *reduction = mica_op_region(scf_terminator(op, 0), i);
    copy(mica_machine_arguments(machine, reduction), (const mica_datum[]){totals[i], values[i]}, 2);
    if (!copy(&totals[i], mica_machine_enter(machine, reduction), 1))
      return false;
  }
  return values != NULL;
}

// The turns run in row-major order. The counters are the body's own arguments, which nothing else changes.
bool scf_run_grid(const mica_op *op, mica_machine *machine, const mica_datum *grid, size_t rank, scf_turn_fn run_turn,
                  mica_datum *results) {
  const mica_datum *lower = grid, *upper = lower + rank, *step = upper + rank;
  mica_datum *counters = mica_machine_arguments(machine, mica_op_region(op, 0));
  if (!mica_machine_check_control(machine, grid, 3 * rank))
    return false;
  copy(counters, lower, rank);
  for (size_t i = 0; i < rank; i++)
    if (mica_int_compare(&lower[i].as.number, &upper[i].as.number, MICA_AS_SIGNED) >= 0)
      return true;
  for (size_t i = 0; i < rank; i++)
    if (!is_valid_step(machine, &step[i].as.number, MICA_AS_SIGNED))
      return false;
  while (run_turn(op, machine, results)) {
    size_t i = rank;
    while (i-- && !advance(&counters[i].as.number, &step[i].as.number, &upper[i].as.number, MICA_AS_SIGNED))
      counters[i] = lower[i];
    if (i == SIZE_MAX)
      return true;
  }
  return false;
}

static bool evaluate_parallel(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                              mica_datum *results) {
  const size_t rank = mica_block_argument_count(mica_op_entry(op, 0));
  copy(results, operands + 3 * rank, mica_op_result_count(op));
  return scf_run_grid(op, machine, operands, rank, run_lane, results);
}

static mica_machine_primitive as_flow(const mica_op *op) {
  (void)op;
  return MICA_PRIMITIVE_FLOW;
}

const mica_evaluation_interface scf_if_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_if,
                                                     .primitive = as_flow};
const mica_evaluation_interface scf_for_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_for,
                                                      .primitive = as_flow};
const mica_evaluation_interface scf_while_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_while,
                                                        .primitive = as_flow};
const mica_evaluation_interface scf_parallel_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_parallel};
const mica_evaluation_interface scf_index_switch_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                               .evaluate = evaluate_index_switch};
const mica_evaluation_interface scf_execute_region_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                 .evaluate = evaluate_execute_region};
