// How the interpreter takes branches and checks assertions.
#include "ops.h"

static bool is_defined(mica_machine *machine, const mica_datum *flag) {
  return flag->kind != MICA_DATUM_POISON ||
         MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "lets poison decide where control goes");
}

static bool evaluate_conditional(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                 mica_datum *results) {
  (void)op, (void)results;
  return is_defined(machine, operands) && mica_machine_jump(machine, !mica_int_get_unsigned(&operands[0].as.number));
}

static bool evaluate_switch(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  return is_defined(machine, operands) && mica_machine_jump(machine, cf_switch_successor(op, &operands[0].as.number));
}

static bool evaluate_assert(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  return is_defined(machine, operands) &&
         (mica_int_get_unsigned(&operands[0].as.number) ||
          MICA_MACHINE_STOP(machine, MICA_RUN_ABORTED, "failed: {}", mica_attr_string_value(mica_op_attr(op, "msg"))));
}

static bool holds(int64_t condition, int64_t same, int64_t *result) {
  *result = same;
  return condition != 0;
}

static mica_shortcut_fn assert_shortcut(const mica_op *op) {
  (void)op;
  return holds;
}

const mica_evaluation_interface cf_conditional_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                             .evaluate = evaluate_conditional};
const mica_evaluation_interface cf_switch_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_switch};
const mica_evaluation_interface cf_assert_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_assert,
                                                        .shortcut = assert_shortcut};
