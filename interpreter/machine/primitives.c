// Choosing the opcode for an op that says it is a primitive on numbers or memory. With other types than the inner loop
// knows, it has none.
#include "ir/data_layout.h"
#include "machine/translation.h"

mica_machine_primitive primitive_of(const mica_op *op) {
  const mica_evaluation_interface *evaluation = evaluation_of(op);
  return evaluation && evaluation->primitive ? evaluation->primitive(op) : MICA_PRIMITIVE_NONE;
}

uint32_t word_width(const mica_value *value) {
  return mica_type_width(value->type) <= 64 ? mica_type_width(value->type) : 0;
}

uint64_t word_mask(const mica_value *value) {
  return UINT64_MAX >> (64 - word_width(value));
}

uint64_t word_sign_bit(const mica_value *value, mica_sign sign) {
  return (uint64_t)(sign == MICA_AS_SIGNED) << (word_width(value) - 1);
}

static bool computes_on_words(const instruction *plan) {
  return plan->mask && plan->operand_count == 2 && op_result_count(plan->op);
}

// How the inner loop does a primitive on two numbers. Every comparison comes down to one of two.
typedef struct operation {
  opcode on_integers, on_doubles;
  bool is_signed, is_swapped, is_negated;
} operation;

static const operation operations[] = {
    [MICA_PRIMITIVE_ADD] = {OPCODE_ADD, .on_doubles = OPCODE_ADD_F64},
    [MICA_PRIMITIVE_SUBTRACT] = {OPCODE_SUBTRACT, .on_doubles = OPCODE_SUBTRACT_F64},
    [MICA_PRIMITIVE_MULTIPLY] = {OPCODE_MULTIPLY, .on_doubles = OPCODE_MULTIPLY_F64},
    [MICA_PRIMITIVE_EQ] = {OPCODE_EQUAL, .is_negated = false},
    [MICA_PRIMITIVE_NE] = {OPCODE_EQUAL, .is_negated = true},
    [MICA_PRIMITIVE_SLT] = {OPCODE_LESS, .is_signed = true},
    [MICA_PRIMITIVE_SLE] = {OPCODE_LESS, .is_signed = true, .is_swapped = true, .is_negated = true},
    [MICA_PRIMITIVE_SGT] = {OPCODE_LESS, .is_signed = true, .is_swapped = true},
    [MICA_PRIMITIVE_SGE] = {OPCODE_LESS, .is_signed = true, .is_negated = true},
    [MICA_PRIMITIVE_ULT] = {OPCODE_LESS, .is_signed = false},
    [MICA_PRIMITIVE_ULE] = {OPCODE_LESS, .is_swapped = true, .is_negated = true},
    [MICA_PRIMITIVE_UGT] = {OPCODE_LESS, .is_swapped = true},
    [MICA_PRIMITIVE_UGE] = {OPCODE_LESS, .is_negated = true},
};

static bool is_comparison(const instruction *plan) {
  return plan->opcode == OPCODE_LESS || plan->opcode == OPCODE_EQUAL;
}

static void plan_operation(instruction *plan, const operation *how) {
  const uint32_t format = plan->scalar.zero.as.number.format;
  const opcode chosen = !format ? how->on_integers : format == MICA_FLOAT_F64 ? how->on_doubles : OPCODE_NONE;
  if (!chosen)
    return;
  plan->opcode = chosen;
  if (!is_comparison(plan))
    return;
  plan->first = plan->operands[how->is_swapped];
  plan->last = plan->operands[!how->is_swapped];
  plan->mask = word_sign_bit(op_operand(plan->op, 0), how->is_signed ? MICA_AS_SIGNED : MICA_AS_UNSIGNED);
  plan->scalar.is_negated = how->is_negated;
  if (plan->action == ACTION_COMPUTE_SCALAR) // That would take the operands as they are swapped.
    plan->action = ACTION_COMPUTE;
}

static void plan_assertion(instruction *plan) {
  if (plan->mask && !op_result_count(plan->op))
    plan->opcode = OPCODE_ASSERT;
}

// The operand at `array` is followed by the indices.
static void plan_access(instruction *plan, opcode access, size_t array, const mica_value *element) {
  if (plan->operand_count <= array || !word_width(element))
    return;
  plan->opcode = access;
  plan->first = plan->operands[array];
  plan->last = plan->operands[plan->operand_count - 1];
  plan->results = array ? plan->operands[0] : plan->outputs;
  plan->indices = plan->operands + array + 1;
  plan->rank = plan->operand_count - array - 1;
}

void plan_primitive(instruction *plan) {
  const mica_op *op = plan->op;
  const size_t primitive = primitive_of(op);
  if (primitive == MICA_PRIMITIVE_ASSERT)
    plan_assertion(plan);
  else if (primitive == MICA_PRIMITIVE_LOAD && op_result_count(op) == 1)
    plan_access(plan, OPCODE_LOAD, 0, op_result(op, 0));
  else if (primitive == MICA_PRIMITIVE_STORE && plan->operand_count && !op_result_count(op))
    plan_access(plan, OPCODE_STORE, 1, op_operand(op, 0));
  else if (primitive < MICA_COUNT(operations) && computes_on_words(plan))
    plan_operation(plan, &operations[primitive]);
}

void plan_pair(instruction *plan, const instruction *next) {
  if (!is_comparison(plan) || (next->opcode != OPCODE_ASSERT && next->opcode != OPCODE_BRANCH) ||
      op_operand(next->op, 0) != op_result(plan->op, 0) || !mica_value_has_one_use(op_result(plan->op, 0)))
    return;
  const bool is_negated = plan->scalar.is_negated;
  if (next->opcode == OPCODE_BRANCH) {
    plan->opcode = plan->opcode == OPCODE_LESS ? OPCODE_BRANCH_IF_LESS : OPCODE_BRANCH_IF_EQUAL;
    plan->edges[0] = next->edges[is_negated];
    plan->edges[1] = next->edges[!is_negated];
  } else if (plan->opcode == OPCODE_LESS && !is_negated) { // As a check of bounds is.
    plan->opcode = OPCODE_ASSERT_LESS;
  }
}
