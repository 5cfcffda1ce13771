// Reading the operands of a running `tensor` op, and starting its result.
#include "step.h"

#include <string.h>

// Poison may stand for any tensor of its type, so an access to it is sure to be in bounds only if the type has every
// size. It then counts as a tensor whose elements are poison. Returns NULL if the machine has stopped.
static const mica_datum *spread_poison(const mica_op *op, mica_machine *machine, const mica_datum *operands) {
  const size_t count = mica_op_operand_count(op);
  mica_datum *spread = NULL;
  for (size_t i = 0; i < count; i++) {
    const mica_type *type = mica_value_type(mica_op_operand(op, i));
    if (operands[i].kind != MICA_DATUM_POISON || !is_ranked(type))
      continue;
    if (!is_static(type)) {
      MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "uses poison as a tensor with dynamic sizes");
      return NULL;
    }
    mica_array *array = mica_array_create(machine, mica_type_element(type), mica_type_shape(type), mica_type_rank(type),
                                          MICA_STORAGE_VALUE);
    if (!array)
      return NULL;
    spread = spread ? spread
                    : memcpy(MICA_SCRATCH(mica_op_context(op), mica_datum, count), operands, count * sizeof *operands);
    mica_datum_set_array(&spread[i], array);
  }
  return spread ? spread : operands;
}

bool step_evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_evaluation_interface *evaluation = mica_op_interface(op, MICA_INTERFACE_EVALUATION);
  const runner *how = evaluation->user_data;
  if (how->accesses && !(operands = spread_poison(op, machine, operands)))
    return false;
  if (mica_op_result_count(op))
    *results = (mica_datum){0};
  return how->run(&(step){op, machine, operands, results});
}

// Operands

const mica_datum *step_operands(const step *run, const char *field) {
  mica_range range;
  mica_op_field_range(run->op, field, &range);
  return run->operands + range.start;
}

mica_array *datum_array(const mica_datum *datum) {
  return datum->kind == MICA_DATUM_ARRAY ? datum->as.array : NULL;
}

mica_array *step_tensor(const step *run, const char *field) {
  return datum_array(step_operands(run, field));
}

int64_t datum_integer(const mica_datum *datum) {
  mica_number word = {0};
  if (datum->kind != MICA_DATUM_NUMBER)
    return MICA_DYNAMIC;
  mica_int_resize(&word, &datum->as.number, 64, MICA_AS_SIGNED);
  return (int64_t)word.bits.words[0];
}

int64_t *step_new_numbers(const step *run, size_t count) {
  return MICA_SCRATCH(mica_op_context(run->op), int64_t, count);
}

int64_t *step_list(const step *run, const char *field) {
  size_t count;
  const mica_index *entries = mica_op_indices(run->op, field, &count);
  const mica_datum *next = step_operands(run, field);
  int64_t *numbers = step_new_numbers(run, count);
  for (size_t i = 0; i < count; i++)
    numbers[i] = entries[i].value ? datum_integer(next++) : entries[i].constant;
  return numbers;
}

int64_t sizes_product(const int64_t *sizes, size_t count) {
  int64_t product = 1;
  for (size_t i = 0; i < count; i++)
    if (sizes[i] < 0 || __builtin_mul_overflow(product, sizes[i], &product))
      return -1;
  return product;
}

int64_t *step_read_integers(const step *run, const mica_array *array, uint64_t start, size_t count) {
  int64_t *numbers = step_new_numbers(run, count);
  mica_datum element;
  for (size_t i = 0; i < count; i++)
    numbers[i] = mica_array_get(array, start + i, &element) ? datum_integer(&element) : MICA_DYNAMIC;
  return numbers;
}

bool sizes_equal(const int64_t *a, const int64_t *b, size_t count) {
  return !count || !memcmp(a, b, count * sizeof *a);
}

// Results

bool sizes_fit(const mica_type *type, const int64_t *shape, size_t rank) {
  bool agrees = !is_ranked(type) || mica_type_rank(type) == rank;
  for (size_t i = 0; agrees && i < rank; i++)
    agrees = shape[i] >= 0 &&
             (!is_ranked(type) || mica_type_shape(type)[i] == MICA_DYNAMIC || mica_type_shape(type)[i] == shape[i]);
  return agrees;
}

bool step_make_result(const step *run, const int64_t *shape, size_t rank) {
  const mica_type *type = result_type(run->op);
  if (!sizes_fit(type, shape, rank))
    return true;
  return mica_datum_set_array(
      run->result, mica_array_create(run->machine, mica_type_element(type), shape, rank, MICA_STORAGE_VALUE));
}

bool step_copy_result(const step *run, const mica_array *source, const int64_t *shape, size_t rank) {
  if (!source || (uint64_t)sizes_product(shape, rank) != mica_array_count(source))
    return true;
  return step_make_result(run, shape, rank) &&
         (!datum_array(run->result) || mica_array_copy(run->result->as.array, source));
}

bool step_take_destination(const step *run, const char *field) {
  mica_array *old = step_tensor(run, field);
  const mica_use *init = mica_value_tied_init(mica_op_result(run->op, 0));
  if (!(init && mica_machine_may_overwrite(run->machine, init)))
    return step_copy_result(run, old, mica_array_shape(old), mica_array_rank(old));
  *run->result = *step_operands(run, field);
  return true;
}
