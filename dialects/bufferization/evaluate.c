// How the interpreter runs the `bufferization` ops. No tensor shares its array with a buffer, so each way is a copy.
#include "ops.h"

static const mica_datum *field_data(const mica_op *op, const char *field, const mica_datum *operands) {
  mica_range range;
  mica_op_field_range(op, field, &range);
  return operands + range.start;
}

static bool refuse_poison(mica_machine *machine) {
  return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "uses poison as a buffer, or for one");
}

static bool has_sizes(const mica_array *array, const int64_t *shape, size_t rank) {
  bool agrees = mica_array_rank(array) == rank;
  for (size_t i = 0; agrees && i < rank; i++)
    agrees = shape[i] == MICA_DYNAMIC || shape[i] == mica_array_shape(array)[i];
  return agrees;
}

static bool make_result(const mica_op *op, mica_machine *machine, const int64_t *shape, size_t rank,
                        mica_datum *result) {
  const mica_type *type = mica_op_field_type(op, "result");
  mica_array *array = is_buffer(type)
                          ? mica_array_allocate(machine, type, shape, rank, NULL, MICA_STORAGE_HEAP)
                          : mica_array_create(machine, mica_type_element(type), shape, rank, MICA_STORAGE_VALUE);
  *result = array ? (mica_datum){MICA_DATUM_ARRAY, .as.array = array} : (mica_datum){0};
  return array != NULL;
}

// Tensors and buffers

static bool evaluate_copy(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_type *from = mica_op_field_type(op, "source"), *to = mica_op_field_type(op, "result");
  *results = (mica_datum){0};
  if (operands->kind != MICA_DATUM_ARRAY)
    return !is_buffer(from) || refuse_poison(machine);
  const mica_array *source = operands->as.array;
  if (mica_type_element(from) != mica_type_element(to) ||
      (mica_type_rank(to) != MICA_UNRANKED && !has_sizes(source, mica_type_shape(to), mica_type_rank(to))))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "copies what does not fit {}", to);
  return make_result(op, machine, mica_array_shape(source), mica_array_rank(source), results) &&
         mica_array_copy(results->as.array, source);
}

// As for `tensor.empty`, a size that is poison or negative gives poison.
static bool evaluate_alloc_tensor(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                  mica_datum *results) {
  const mica_type *type = mica_op_field_type(op, "result");
  *results = mica_op_field(op, "copy") ? *field_data(op, "copy", operands) : (mica_datum){0};
  if (mica_op_field(op, "copy"))
    return true;
  const mica_datum *size = field_data(op, "sizes", operands);
  int64_t *shape = MICA_SCRATCH(mica_op_context(op), int64_t, mica_type_rank(type));
  bool is_sized = true;
  for (size_t i = 0; is_sized && i < mica_type_rank(type); i++) {
    shape[i] = mica_type_shape(type)[i];
    if (shape[i] == MICA_DYNAMIC && size->kind == MICA_DATUM_NUMBER)
      shape[i] = mica_int_get(&size++->as.number);
    is_sized = shape[i] >= 0;
  }
  return !is_sized || make_result(op, machine, shape, mica_type_rank(type), results);
}

// The machine frees a tensor's array by itself.
static bool evaluate_dealloc_tensor(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                    mica_datum *results) {
  (void)op, (void)machine, (void)operands, (void)results;
  return true;
}

static bool evaluate_materialize(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                 mica_datum *results) {
  const mica_datum *source = field_data(op, "source", operands), *dest = field_data(op, "dest", operands);
  const bool are_arrays = source->kind == MICA_DATUM_ARRAY && dest->kind == MICA_DATUM_ARRAY;
  if (are_arrays && !has_sizes(source->as.array, mica_array_shape(dest->as.array), mica_array_rank(dest->as.array)))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has a source and a destination of different sizes");
  if (!mica_op_result_count(op))
    return are_arrays ? mica_array_copy(dest->as.array, source->as.array) : refuse_poison(machine);
  *results = are_arrays ? *source : (mica_datum){0};
  return true;
}

// Freeing

static bool shares_memory(const mica_datum *buffer, mica_array *base) {
  return buffer->kind == MICA_DATUM_ARRAY && mica_array_base(buffer->as.array) == base;
}

static bool is_true(const mica_datum *condition) {
  return !mica_int_is(&condition->as.number, 0);
}

static void set_bool(mica_datum *datum, bool value) {
  *datum = (mica_datum){.kind = MICA_DATUM_NUMBER};
  mica_int_set(&datum->as.number, 1, value ? -1 : 0);
}

static bool evaluate_dealloc(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  const mica_datum *buffers = field_data(op, "buffers", operands), *conditions = field_data(op, "conditions", operands);
  const mica_datum *retained = field_data(op, "retained", operands);
  for (size_t j = 0; j < mica_op_result_count(op); j++)
    set_bool(&results[j], false);
  for (size_t i = 0; i < mica_op_field_count(op, "buffers"); i++) {
    if (conditions[i].kind != MICA_DATUM_NUMBER)
      return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "lets poison decide what is freed");
    if (!is_true(&conditions[i]))
      continue;
    if (buffers[i].kind != MICA_DATUM_ARRAY)
      return refuse_poison(machine);
    mica_array *base = mica_array_base(buffers[i].as.array);
    bool is_spared = false;
    for (size_t j = 0; j < mica_op_result_count(op); j++)
      if (shares_memory(&retained[j], base))
        set_bool(&results[j], is_spared = true);
    for (size_t j = 0; j < i; j++)
      is_spared |= is_true(&conditions[j]) && shares_memory(&buffers[j], base);
    if (!is_spared && !mica_array_free(base))
      return false;
  }
  return true;
}

const mica_evaluation_interface bufferization_copy_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_copy};
const mica_evaluation_interface bufferization_alloc_tensor_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                         .evaluate = evaluate_alloc_tensor};
const mica_evaluation_interface bufferization_dealloc_tensor_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                           .evaluate = evaluate_dealloc_tensor};
const mica_evaluation_interface bufferization_materialize_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                        .evaluate = evaluate_materialize};
const mica_evaluation_interface bufferization_dealloc_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                    .evaluate = evaluate_dealloc};
