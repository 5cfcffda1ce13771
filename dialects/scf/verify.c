// The rules of the `scf` ops that neither their tables nor their flows state.
#include "ops.h"

#include <stdlib.h>

static const mica_type *operand_type(const mica_op *op, size_t index) {
  return mica_value_type(mica_op_operand(op, index));
}

static bool ends_with(const mica_op *op, size_t region, const char *region_name, const char *terminator) {
  const mica_op *last = scf_terminator(op, region);
  if (mica_op_is(last, terminator))
    return true;
  mica_diagnostic *error = MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "needs '{}' to end its {}", terminator, region_name);
  if (last)
    MICA_ADD_NOTE(error, mica_op_loc(last), "it ends with this '{}'", mica_op_name(last));
  return mica_diagnostic_emit(error);
}

bool scf_verify_for(const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  const size_t carried = mica_op_field_count(op, "initial");
  if (carried != mica_op_result_count(op))
    return MICA_OP_ERROR(op, "needs a result for each carried value, but has {} for {}", mica_op_result_count(op),
                         carried);
  if (!mica_block_argument_count(body))
    return MICA_OP_ERROR(op, "needs its body to take the counter as an argument");
  const mica_type *counter = mica_value_type(mica_block_argument(body, 0));
  return counter == operand_type(op, FOR_LOWER) ||
         MICA_OP_ERROR(op, "has bounds of type {}, but a counter of type {}", operand_type(op, FOR_LOWER), counter);
}

bool scf_verify_if(const mica_op *op) {
  return !mica_op_result_count(op) || mica_op_entry(op, IF_ELSE) ||
         MICA_OP_ERROR(op, "has results, so it needs an else region");
}

bool scf_verify_while(const mica_op *op) {
  return ends_with(op, WHILE_BEFORE, "first region", "scf.condition") &&
         ends_with(op, WHILE_AFTER, "second region", "scf.yield");
}

bool scf_verify_execute_region(const mica_op *op) {
  return mica_op_entry(op, 0) || MICA_OP_ERROR(op, "needs a block to run");
}

static int compare_cases(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

bool scf_verify_index_switch(const mica_op *op) {
  const mica_attr *cases = mica_op_attr(op, "cases");
  const size_t count = mica_op_region_count(op) - SWITCH_CASES;
  if (mica_elements_count(cases) != count)
    return MICA_OP_ERROR(op, "needs a region for each case, but has {} for {}", count, mica_elements_count(cases));
  int64_t *sorted = MICA_SCRATCH(mica_op_context(op), int64_t, count + 1);
  for (size_t i = 0; i < count; i++)
    sorted[i] = mica_elements_int(cases, i);
  qsort(sorted, count, sizeof *sorted, compare_cases);
  for (size_t i = 1; i < count; i++)
    if (sorted[i] == sorted[i - 1])
      return MICA_OP_ERROR(op, "has the case {} twice", sorted[i]);
  return true;
}

static bool verify_grid(const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  size_t rank;
  mica_value **steps = mica_op_field_values(op, "step", &rank);
  if (!rank)
    return MICA_OP_ERROR(op, "needs at least one dimension");
  if (mica_op_field_count(op, "lower") != rank || mica_op_field_count(op, "upper") != rank ||
      mica_block_argument_count(body) != rank)
    return MICA_OP_ERROR(op, "needs as many counters, lower bounds and upper bounds as it has steps: {}", rank);
  for (size_t i = 0; i < rank; i++) {
    const mica_type *counter = mica_value_type(mica_block_argument(body, i));
    int64_t step;
    if (mica_attr_get_int(mica_value_constant(steps[i]), &step) && step <= 0)
      return MICA_OP_ERROR(op, "needs positive steps, but step {} is {}", i, step);
    if (!mica_type_is_a(counter, "index"))
      return MICA_OP_ERROR(op, "needs counters of type index, but counter {} is {}", i, counter);
  }
  return true;
}

static bool verify_reduced(const mica_op *op, const mica_op *reduce) {
  size_t count;
  mica_value **initial = mica_op_field_values(op, "initial", &count);
  if (mica_op_result_count(op) != count || mica_op_operand_count(reduce) != count)
    return MICA_OP_ERROR(op, "needs as many initial values and reductions as results, but has {} and {} for {}", count,
                         mica_op_operand_count(reduce), mica_op_result_count(op));
  for (size_t i = 0; i < count; i++) {
    const mica_type *result = mica_value_type(mica_op_result(op, i));
    if (operand_type(reduce, i) != result)
      return MICA_OP_ERROR(reduce, "has {} as operand {}, but its loop gives {}", operand_type(reduce, i), i, result);
    if (mica_value_type(initial[i]) != result)
      return MICA_OP_ERROR(op, "starts result {}, which is {}, from {}", i, result, mica_value_type(initial[i]));
  }
  return true;
}

bool scf_verify_parallel(const mica_op *op) {
  return verify_grid(op) && ends_with(op, 0, "body", "scf.reduce") && verify_reduced(op, scf_terminator(op, 0));
}

bool scf_verify_reduce(const mica_op *op) {
  if (mica_op_region_count(op) != mica_op_operand_count(op))
    return MICA_OP_ERROR(op, "needs a region for each operand, but has {} for {}", mica_op_region_count(op),
                         mica_op_operand_count(op));
  for (size_t i = 0; i < mica_op_region_count(op); i++) {
    const mica_block *block = mica_op_entry(op, i);
    const mica_type *type = operand_type(op, i);
    if (mica_block_argument_count(block) != 2 || mica_value_type(mica_block_argument(block, 0)) != type ||
        mica_value_type(mica_block_argument(block, 1)) != type)
      return MICA_OP_ERROR(op, "needs region {} to take two arguments of type {}", i, type);
    if (!ends_with(op, i, "regions", "scf.reduce.return"))
      return false;
  }
  return true;
}

bool scf_verify_reduce_return(const mica_op *op) {
  const mica_block *block = mica_op_block(op);
  const mica_type *reduced = mica_block_argument_count(block) ? mica_value_type(mica_block_argument(block, 0)) : NULL;
  return !reduced || reduced == operand_type(op, 0) ||
         MICA_OP_ERROR(op, "returns {} from a reduction of {}", operand_type(op, 0), reduced);
}
