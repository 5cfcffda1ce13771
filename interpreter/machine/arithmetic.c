// Running an op by the hooks that fold it, so that the interpreter and the optimizer cannot disagree on arithmetic.
#include "data/array.h"
#include "ir/data_layout.h"

#include <mica/print.h>

#include <string.h>

typedef struct computation {
  mica_machine *machine;
  const instruction *running;
  mica_number *operands, *results;
  bool has_narrow_indices;
} computation;

static void set_zero(mica_number *number, const mica_value *value) {
  const mica_type *scalar = mica_type_scalar(value->type);
  mica_number_set_words(number, mica_type_width(scalar), mica_type_float_format(scalar), NULL, 0);
}

static bool append_text(mica_str text, void *diagnostic) {
  MICA_APPEND(diagnostic, "{}", text);
  return true;
}

static bool refuse(mica_machine *machine, mica_run_status status, const mica_datum *operands) {
  const instruction *running = machine->running;
  mica_diagnostic *error =
      machine_error(machine, status == MICA_RUN_UNDEFINED ? "has undefined behaviour" : "cannot be evaluated", NULL, 0);
  for (size_t i = 0; i < running->operand_count && operands[i].kind <= MICA_DATUM_NUMBER; i++) {
    MICA_APPEND(error, !i ? " on " : i + 1 < running->operand_count ? ", " : " and ");
    mica_datum_print(&operands[i], append_text, error);
  }
  return machine_fail(machine, status, error);
}

static mica_outcome call_hook(const computation *work) {
  const instruction *running = work->running;
  return work->has_narrow_indices
             ? compute_with_narrow_indices(running->compute, running->op, work->operands, work->results)
             : running->compute(running->op, work->operands, work->results);
}

// The other value on which arithmetic goes wrong: dividing it by -1 overflows.
static mica_outcome try_poison_as_minimum(const computation *work, const mica_datum *operands) {
  for (size_t i = 0; i < work->running->operand_count; i++)
    if (operands[i].kind == MICA_DATUM_POISON && !work->operands[i].format)
      mica_int_set_min(&work->operands[i], mica_value_width(op_operand(work->running->op, i)), MICA_AS_SIGNED);
  return call_hook(work);
}

// Poison might be any value. So it is tried as zero, which tells whether the op could be undefined on it, as a division
// by poison is.
static bool compute_scalars(const computation *work, const mica_datum *operands, mica_datum *results) {
  const mica_op *op = work->running->op;
  bool has_poison = false;
  for (size_t i = 0; i < op_operand_count(op); i++) {
    if (operands[i].kind > MICA_DATUM_NUMBER)
      return refuse(work->machine, MICA_RUN_UNSUPPORTED, operands);
    has_poison |= operands[i].kind == MICA_DATUM_POISON;
    if (operands[i].kind == MICA_DATUM_POISON)
      set_zero(&work->operands[i], op_operand(op, i));
    else
      mica_number_copy(&work->operands[i], &operands[i].as.number);
  }
  for (size_t i = 0; i < op_result_count(op); i++)
    set_zero(&work->results[i], op_result(op, i));
  mica_outcome outcome = call_hook(work);
  if (has_poison && outcome != MICA_UNDEFINED)
    outcome = try_poison_as_minimum(work, operands);
  if (outcome == MICA_UNDEFINED || (outcome == MICA_DECLINED && !has_poison))
    return refuse(work->machine, outcome == MICA_UNDEFINED ? MICA_RUN_UNDEFINED : MICA_RUN_UNSUPPORTED, operands);
  for (size_t i = 0; i < op_result_count(op); i++)
    if (outcome == MICA_COMPUTED && !has_poison)
      mica_datum_set_number(&results[i], work->machine, &work->results[i]);
    else
      results[i] = (mica_datum){0};
  return true;
}

static bool has_same_shape(const mica_array *a, const mica_array *b) {
  return a->rank == b->rank && memcmp(a->shape, b->shape, a->rank * sizeof *a->shape) == 0;
}

static bool compute_elements(const computation *work, const mica_array *model, const mica_datum *operands,
                             mica_datum *results) {
  const mica_op *op = work->running->op;
  const size_t inputs = op_operand_count(op), outputs = op_result_count(op);
  mica_datum *elements = MICA_NEW(&work->machine->stack, mica_datum, inputs + outputs);
  for (size_t i = 0; i < inputs; i++)
    if (operands[i].kind == MICA_DATUM_ARRAY && !has_same_shape(operands[i].as.array, model))
      return MICA_MACHINE_STOP(work->machine, MICA_RUN_UNDEFINED, "has operands of different shapes");
  for (size_t i = 0; i < outputs; i++) {
    mica_array *array = mica_array_create(work->machine, mica_type_scalar(op_result(op, i)->type), model->shape,
                                          model->rank, MICA_STORAGE_VALUE);
    if (!mica_datum_set_array(&results[i], array))
      return false;
  }
  for (uint64_t index = 0; index < model->count; index++) {
    for (size_t i = 0; i < inputs; i++)
      if (operands[i].kind != MICA_DATUM_ARRAY)
        elements[i] = operands[i];
      else if (!mica_array_get(operands[i].as.array, index, &elements[i]))
        return false;
    if (!compute_scalars(work, elements, elements + inputs))
      return false;
    for (size_t i = 0; i < outputs; i++)
      mica_array_set(results[i].as.array, index, &elements[inputs + i]);
  }
  work->machine->steps += model->count;
  return true;
}

NOINLINE bool arithmetic_compute(mica_machine *machine, const instruction *running, const mica_datum *operands,
                                 mica_datum *results) {
  const mica_mark mark = arena_mark(&machine->stack);
  const size_t inputs = running->operand_count, count = inputs + op_result_count(running->op);
  mica_number *numbers = MICA_NEW(&machine->stack, mica_number, count);
  const computation work = {machine, running, numbers, numbers + inputs, op_has_narrow_indices(running->op)};
  const mica_array *model = NULL;
  for (size_t i = 0; i < inputs; i++)
    model = operands[i].kind == MICA_DATUM_ARRAY ? operands[i].as.array : model;
  const bool goes_on =
      model ? compute_elements(&work, model, operands, results) : compute_scalars(&work, operands, results);
  for (size_t i = 0; i < count; i++)
    mica_number_clear(&numbers[i]);
  arena_rewind(&machine->stack, mark);
  return goes_on;
}

// Folds

// An array is known to a fold only if it comes straight from a constant.
static const mica_attr *as_constant(const mica_datum *datum, const mica_value *value) {
  return datum->kind == MICA_DATUM_NUMBER   ? mica_attr_number(value->type, &datum->as.number)
         : datum->kind == MICA_DATUM_POISON ? registry_poison(mica_type_context(value->type))
         : datum->kind == MICA_DATUM_ATTR   ? datum->as.attr
                                            : mica_value_constant(value);
}

// A fold may name a value from further back, which the machine does not hand to this op.
static bool take_folded(mica_machine *machine, const mica_folded *folded, const mica_datum *operands,
                        mica_datum *result) {
  const mica_op *op = machine->running->op;
  if (folded->constant)
    return mica_datum_set_constant(result, machine, folded->constant);
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (op_operand(op, i) == folded->value) {
      *result = operands[i];
      return true;
    }
  return refuse(machine, MICA_RUN_UNSUPPORTED, operands);
}

NOINLINE bool arithmetic_fold(mica_machine *machine, const mica_op *op, const mica_datum *operands,
                              mica_datum *results) {
  const mica_mark mark = arena_mark(&machine->stack);
  const mica_attr **constants = MICA_NEW(&machine->stack, const mica_attr *, op_operand_count(op));
  mica_folded *folded = MICA_NEW(&machine->stack, mica_folded, op_result_count(op));
  for (size_t i = 0; i < op_operand_count(op); i++)
    constants[i] = as_constant(&operands[i], op_operand(op, i));
  bool goes_on = mica_op_fold_assuming(op, constants, folded) || refuse(machine, MICA_RUN_UNSUPPORTED, operands);
  for (size_t i = 0; goes_on && i < op_result_count(op); i++)
    goes_on = take_folded(machine, &folded[i], operands, &results[i]);
  arena_rewind(&machine->stack, mark);
  return goes_on;
}
