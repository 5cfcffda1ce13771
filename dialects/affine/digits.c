// The arithmetic of `affine.delinearize_index` and `affine.linearize_index`. An index or digit that is outside its
// bound makes poison when the op runs. A fold, which may put any value in the place of poison, does the arithmetic
// anyway.
#include "ops.h"

#include <string.h>

static const mica_index no_bound = {NULL, MICA_DYNAMIC};

static bool splits(const mica_op *op) {
  return mica_op_is(op, "affine.delinearize_index");
}

numeral affine_read_numeral(const mica_op *op) {
  numeral read = {.count = mica_op_field_count(op, "digits"), .digits = mica_op_field_values(op, "digits", NULL)};
  size_t given;
  const mica_index *basis = mica_op_indices(op, "basis", &given);
  read.bounds = MICA_SCRATCH(mica_op_context(op), mica_index, read.count + 1);
  read.bounds[0] = no_bound;
  if (given)
    memcpy(read.bounds + read.count - given, basis, given * sizeof *basis);
  return read;
}

bool affine_is_bound(mica_index bound) {
  return bound.value || bound.constant != MICA_DYNAMIC;
}

// Makes each bound a constant, given the values of the op's operands.
static numeral read_with_values(const mica_op *op, const int64_t *operands) {
  const numeral read = affine_read_numeral(op);
  const int64_t *next = operands + (splits(op) ? 1 : read.count);
  for (size_t i = 0; i < read.count; i++)
    if (read.bounds[i].value)
      read.bounds[i].constant = *next++;
  return read;
}

static bool is_within(int64_t digit, mica_index bound) {
  return !affine_is_bound(bound) || (digit >= 0 && digit < bound.constant);
}

// Splitting divides by the weight of each digit, which is the product of the bounds after it. A bound that is only
// known as a value fails this test.
static bool has_valid_weights(const numeral *read) {
  int64_t weight = 1;
  for (size_t i = 1; i < read->count; i++)
    if (read->bounds[i].constant < 1 || __builtin_mul_overflow(weight, read->bounds[i].constant, &weight))
      return false;
  return true;
}

static mica_outcome split(const mica_op *op, const int64_t *operands, int64_t *digits, bool checks_bounds) {
  const numeral read = read_with_values(op, operands);
  int64_t rest = operands[0];
  if (!has_valid_weights(&read))
    return MICA_UNDEFINED;
  for (size_t i = read.count; i-- > 1;) {
    const int64_t bound = read.bounds[i].constant;
    const bool borrows = rest % bound < 0;
    digits[i] = rest % bound + (borrows ? bound : 0);
    rest = rest / bound - borrows;
  }
  digits[0] = rest;
  return checks_bounds && !is_within(rest, read.bounds[0]) ? MICA_POISON : MICA_COMPUTED;
}

static mica_outcome join(const mica_op *op, const int64_t *operands, int64_t *linear, bool checks_bounds) {
  const numeral read = read_with_values(op, operands);
  checks_bounds &= affine_is_disjoint(op);
  int64_t weight = 1, term;
  for (size_t i = read.count; i--;)
    if ((checks_bounds && !is_within(operands[i], read.bounds[i])) ||
        __builtin_mul_overflow(operands[i], weight, &term) || __builtin_add_overflow(*linear, term, linear) ||
        (i && __builtin_mul_overflow(weight, read.bounds[i].constant, &weight)))
      return MICA_POISON;
  return MICA_COMPUTED;
}

static mica_outcome compute(const mica_op *op, const mica_number *operands, mica_number *results, bool checks_bounds) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_mark mark = mica_arena_mark(scratch);
  const size_t count = mica_op_operand_count(op);
  int64_t *inputs = MICA_NEW(scratch, int64_t, count + mica_op_result_count(op) + 1), *values = inputs + count;
  for (size_t i = 0; i < count; i++)
    inputs[i] = mica_int_get(&operands[i]);
  mica_outcome outcome = (splits(op) ? split : join)(op, inputs, values, checks_bounds);
  for (size_t i = 0; outcome == MICA_COMPUTED && i < mica_op_result_count(op); i++)
    outcome = affine_set_index(&results[i], values[i]) ? MICA_COMPUTED : MICA_POISON;
  mica_arena_rewind(scratch, mark);
  return outcome;
}

mica_outcome affine_compute_digits(const mica_op *op, const mica_number *operands, mica_number *results) {
  return compute(op, operands, results, false);
}

static mica_outcome compute_within_bounds(const mica_op *op, const mica_number *operands, mica_number *results) {
  return compute(op, operands, results, true);
}

bool affine_fold_digits(const mica_op *op, mica_fold *fold) {
  if (mica_op_field_count(op, "digits") == 1)
    return mica_fold_to_value(fold, mica_op_operand(op, 0));
  return mica_fold_indices(fold, "basis", splits(op) ? MICA_REFUSE_NEGATIVE | MICA_REFUSE_ZERO : MICA_REFUSE_NONE);
}

static bool divides_safely(const mica_op *op) {
  const numeral read = affine_read_numeral(op);
  return has_valid_weights(&read);
}

static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .compute = compute_within_bounds};

const void *const affine_delinearize_interfaces[] = {
    &evaluation,
    &(const mica_speculation_interface){MICA_IMPLEMENT_SPECULATION, .is_speculatable = divides_safely},
    NULL,
};

const void *const affine_linearize_interfaces[] = {&evaluation, NULL};
