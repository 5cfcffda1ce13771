// How the interpreter takes branches and checks assertions.
#include "ops.h"

static bool evaluate_conditional(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                 mica_datum *results) {
  (void)op, (void)results;
  return mica_machine_check_control(machine, operands, 1) &&
         mica_machine_jump(machine, !mica_int_get_unsigned(&operands[0].as.number));
}

static bool evaluate_switch(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  return mica_machine_check_control(machine, operands, 1) &&
         mica_machine_jump(machine, cf_switch_successor(op, &operands[0].as.number));
}

static bool evaluate_assert(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  return mica_machine_check_control(machine, operands, 1) &&
         (mica_int_get_unsigned(&operands[0].as.number) ||
          MICA_MACHINE_STOP(machine, MICA_RUN_ABORTED, "failed: {}", mica_attr_string_value(mica_op_attr(op, "msg"))));
}

static mica_machine_primitive as_flow(const mica_op *op) {
  (void)op;
  return MICA_PRIMITIVE_FLOW;
}

static mica_machine_primitive as_assertion(const mica_op *op) {
  (void)op;
  return MICA_PRIMITIVE_ASSERT;
}

const mica_evaluation_interface cf_conditional_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                             .evaluate = evaluate_conditional, .primitive = as_flow};
const mica_evaluation_interface cf_switch_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_switch};
const mica_evaluation_interface cf_assert_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_assert,
                                                        .primitive = as_assertion};
