// The analysis of constants, after Wegman and Zadeck. A fact is a constant, or VARIES.
#include "ir/data_layout.h"
#include "ir/misuse.h"

#include <mica/core.h>
#include <mica/dataflow.h>

static const char VARIES[1];

// Up to this many operands need no allocation.
enum { FEW = 4 };

static const void *unknown(mica_dataflow *flow, const mica_value *value) {
  (void)flow, (void)value;
  return VARIES;
}

static const void *join(mica_dataflow *flow, const void *known, const void *arriving) {
  (void)flow, (void)known, (void)arriving;
  return VARIES;
}

static const mica_attr *constant_of(mica_dataflow *flow, const mica_value *value, const void *fact) {
  (void)flow, (void)value;
  return fact == VARIES ? NULL : fact;
}

// An op is looked at again only when its operands change, so the fact of any other value cannot be relied on.
static const void *fact_of_folded(const mica_op *op, const void *const *inputs, mica_folded folded) {
  for (size_t i = 0; folded.value && i < op_operand_count(op); i++)
    if (op_operand(op, i) == folded.value)
      return inputs[i];
  const mica_attr *constant = folded.value ? value_constant(folded.value) : folded.constant;
  if (!constant)
    return VARIES;
  return context_may_have_layout(op_context(op)) ? constant_wrap(op, constant) : constant;
}

static bool transfer(mica_dataflow *flow, const mica_op *op, const void *const *inputs, const void **outputs) {
  if (op_has(op, MICA_TRAIT_CONSTANT))
    return (outputs[0] = mica_value_constant(op_result(op, 0)));

  const size_t input_count = op_operand_count(op), output_count = op_result_count(op);
  if (output_count == 1 && mica_dataflow_fact(flow, op_result(op, 0)) == VARIES)
    return false;
  const mica_attr *few[FEW],
      **constants = input_count <= FEW ? few : MICA_SCRATCH(op_context(op), const mica_attr *, input_count);
  mica_folded only, *folded = output_count == 1 ? &only : MICA_SCRATCH(op_context(op), mica_folded, output_count);
  for (size_t i = 0; i < input_count; i++)
    constants[i] = constant_of(flow, NULL, inputs[i]);
  if (!mica_op_fold_assuming(op, constants, folded))
    return false;
  for (size_t i = 0; i < output_count; i++)
    outputs[i] = fact_of_folded(op, inputs, folded[i]);
  return true;
}

mica_dataflow *mica_dataflow_solve_constants(const mica_op *root, mica_arena *arena) {
  static const mica_dataflow_def def = {MICA_DATAFLOW, .unknown = unknown, .join = join, .transfer = transfer,
                                        .constant = constant_of};
  return USABLE(root) ? mica_dataflow_solve(&def, root, arena) : NULL;
}
