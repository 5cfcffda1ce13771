// How the interpreter runs every op that reads or writes a vector: one loop over its elements, which finds for each
// whether it is selected and where it lies.
#include "access.h"
#include "evaluate.h"

typedef struct access_run {
  mica_vector_access access;
  access_order order;
  mica_machine *machine;
  const mica_datum *operands;
  const mica_datum *value, *offsets, *padding, *pass_thru; // Each is NULL if the op has no such operand.
  mica_array *base;           // For a write into a tensor, the result. NULL if that is poison.
  const mica_datum *masks[2]; // The op's own, and that of a `vector.mask` around it. Each may be NULL.
  window mask_elements;       // In the shape of the vector.
  int64_t *start, *at;        // Indices into the base.
  int64_t packed;             // How many elements have been selected.
} access_run;

static const mica_datum *operand_of(const access_run *run, const char *field) {
  mica_range range;
  return mica_op_field_range(run->access.op, field, &range) && range.count ? &run->operands[range.start] : NULL;
}

// Places

static bool is_contiguous(const mica_array *array) {
  int64_t stride = 1;
  for (size_t i = mica_array_rank(array); i-- > 0; stride *= mica_array_shape(array)[i])
    if (mica_array_shape(array)[i] > 1 && mica_array_stride(array, i) != stride)
      return false;
  return true;
}

static int64_t add_saturating(int64_t a, int64_t b) {
  int64_t sum;
  return !__builtin_add_overflow(a, b, &sum) ? sum : b < 0 ? INT64_MIN : INT64_MAX;
}

// Turns the run's indices, with `offset` added to the last, into a row-major position.
static bool locate(const access_run *run, int64_t offset, uint64_t *position) {
  const size_t rank = mica_array_rank(run->base);
  const int64_t *shape = mica_array_shape(run->base);
  *position = 0;
  for (size_t i = 0; i < rank; i++) {
    const int64_t index = add_saturating(run->at[i], i + 1 == rank ? offset : 0);
    *position = *position * (uint64_t)shape[i] + (uint64_t)index;
    if (index >= 0 && index < shape[i])
      continue;
    const bool may_leave_row = i + 1 == rank && run->order != ACCESS_TRANSFER && is_contiguous(run->base);
    if (!may_leave_row || *position >= mica_array_count(run->base))
      return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED,
                               "is out of bounds: index {} in dimension {}, whose size is {}", index, i, shape[i]);
  }
  return rank || !offset ||
         MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "is out of bounds: offset {} from a lone element", offset);
}

// Sets the run's indices for a point of the vector. Returns false if that is past the end of a guarded dimension.
static bool move_to(access_run *run, const int64_t *point) {
  const mica_vector_access *access = &run->access;
  for (size_t i = 0; i < access->rank && run->order <= ACCESS_BLOCK; i++) {
    const int64_t dimension = access->dimensions[i];
    if (dimension < 0)
      continue;
    run->at[dimension] = add_saturating(run->start[dimension], point[i]);
    if (access->is_guarded[i] && run->at[dimension] >= mica_array_shape(run->base)[dimension])
      return false;
  }
  return true;
}

static bool read_integer(const access_run *run, mica_datum datum, const char *what, int64_t *value) {
  if (datum.kind != MICA_DATUM_NUMBER)
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "uses poison as {}", what);
  *value = mica_int_get(&datum.as.number);
  return true;
}

// Finds whether the element at a point, the `index`th, is accessed, and if so where.
static bool find_element(access_run *run, const int64_t *point, uint64_t index, bool *is_on, uint64_t *position) {
  const mica_type *type = run->access.type;
  int64_t bit = 1, offset = 0;
  for (size_t i = 2; i-- > 0 && bit;)
    if (run->masks[i] &&
        !read_integer(run, vector_datum_get(run->masks[i], type, (uint64_t)window_index(run->mask_elements, point)),
                      "a mask", &bit))
      return false;
  *is_on = bit && (!run->base || move_to(run, point));
  if (!*is_on || !run->base)
    return true;
  if (run->order == ACCESS_PACKED)
    offset = run->packed++;
  if (run->order == ACCESS_SCATTERED &&
      !read_integer(run, vector_datum_get(run->offsets, type, index), "an offset", &offset))
    return false;
  return locate(run, offset, position);
}

// Elements. One of the base is `width` of the vector, which is more than one only if it is a vector itself.

static bool read_element(const access_run *run, uint64_t index, const uint64_t *position, mica_datum *vector) {
  const mica_type *type = run->access.type, *element_type = mica_type_element(mica_value_type(run->access.base));
  const uint64_t width = is_vector_type(element_type) ? (uint64_t)mica_type_element_count(element_type) : 1;
  mica_datum element = run->padding && !position ? *run->padding : (mica_datum){0};
  if (position && run->base && !mica_array_get(run->base, *position, &element))
    return false;
  if (!position && run->pass_thru)
    element = vector_datum_get(run->pass_thru, type, index);
  for (uint64_t i = 0; i < width; i++)
    vector_datum_set(vector, type, index * width + i, vector_datum_get(&element, element_type, i));
  return true;
}

static bool write_element(const access_run *run, uint64_t index, uint64_t position) {
  const mica_type *type = run->access.type, *element_type = mica_type_element(mica_value_type(run->access.base));
  const uint64_t width = is_vector_type(element_type) ? (uint64_t)mica_type_element_count(element_type) : 1;
  mica_datum element;
  if (!vector_datum_create(&element, run->machine, element_type))
    return false;
  for (uint64_t i = 0; i < width; i++)
    vector_datum_set(&element, element_type, i, vector_datum_get(run->value, type, index * width + i));
  return mica_array_set(run->base, position, &element);
}

// Where the `vector.mask` around a read has a passthru, that fills the elements which its mask leaves off.
static void pass_through(const access_run *run, const int64_t *point, uint64_t index, mica_datum *vector) {
  const mica_type *type = run->access.type;
  const mica_datum bit = vector_datum_get(run->masks[1], type, (uint64_t)window_index(run->mask_elements, point));
  if (mica_int_is(&bit.as.number, 0))
    vector_datum_set(vector, type, index,
                     vector_datum_get(mica_machine_state(run->machine, run->access.op), type, index));
}

static bool run_elements(access_run *run, mica_datum *result) {
  const mica_op *masking = masking_op(run->access.op);
  const bool has_passthru = masking && mica_op_field(masking, "passthru");
  int64_t *point = MICA_SCRATCH(mica_op_context(run->access.op), int64_t, run->access.rank);
  uint64_t index = 0, position = 0;
  do {
    bool is_on;
    if (!find_element(run, point, index, &is_on, &position) ||
        !(run->access.written ? !is_on || write_element(run, index, position)
                              : read_element(run, index, is_on ? &position : NULL, result)))
      return false;
    if (has_passthru)
      pass_through(run, point, index, result);
    index++;
  } while (window_advance(run->mask_elements, point));
  return true;
}

// Starting

// A transfer's mask has its dimensions in the order of the base, and lacks those that are broadcast.
static window spread_mask(const access_run *run) {
  const mica_vector_access *access = &run->access;
  window elements = window_whole(access->type, 1);
  elements.rank = access->rank;
  for (size_t i = 0; i < access->rank && run->order == ACCESS_TRANSFER; i++) {
    elements.strides[i] = access->dimensions[i] != MICA_VECTOR_BROADCAST;
    for (size_t j = 0; j < access->rank; j++)
      elements.strides[i] *= access->dimensions[j] > access->dimensions[i] ? elements.sizes[j] : 1;
  }
  return elements;
}

// Starts the result as the tensor that the op writes into.
static bool take_tensor(access_run *run, mica_datum *result) {
  const mica_array *original = run->base;
  const mica_use *init = mica_value_tied_init(mica_op_result(run->access.op, 0));
  if (init && mica_machine_may_overwrite(run->machine, init)) {
    *result = *operand_of(run, "base");
    return true;
  }
  run->base = mica_array_create(run->machine, mica_type_element(mica_value_type(run->access.base)),
                                mica_array_shape(original), mica_array_rank(original), MICA_STORAGE_VALUE);
  return mica_datum_set_array(result, run->base) && mica_array_copy(run->base, original);
}

static bool check_runnable(const access_run *run) {
  const mica_vector_access *access = &run->access;
  const mica_type *base = mica_value_type(access->base);
  if (!access_keeps_elements(access) || (run->order == ACCESS_BLOCK && access->rank > mica_type_rank(base)) ||
      (run->masks[1] && is_vector_type(mica_type_element(base))))
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_UNSUPPORTED, "cannot be run between {} and {}", base, access->type);
  if (!window_can_measure(access->type) || mica_type_element_count(access->type) > INT32_MAX)
    return MICA_MACHINE_STOP(run->machine, MICA_RUN_EXHAUSTED, "accesses more than {} elements", INT32_MAX);
  return run->base || is_tensor(access->base) ||
         MICA_MACHINE_STOP(run->machine, MICA_RUN_UNDEFINED, "uses poison as a buffer");
}

static void find_operands(access_run *run) {
  const mica_op *op = run->access.op;
  const mica_datum *base = operand_of(run, "base");
  run->value = operand_of(run, "value");
  run->offsets = operand_of(run, "offsets");
  run->padding = operand_of(run, "padding");
  run->pass_thru = operand_of(run, "pass_thru");
  run->base = base->kind == MICA_DATUM_ARRAY ? base->as.array : NULL;
  run->masks[0] = operand_of(run, "mask");
  run->masks[1] = masking_op(op) ? mica_machine_state(run->machine, masking_op(op)) : NULL;
}

static bool start(access_run *run, mica_datum *result) {
  const mica_op *op = run->access.op;
  const size_t rank = mica_op_field_count(op, "indices");
  const mica_datum *indices = operand_of(run, "indices");
  find_operands(run);
  if (!check_runnable(run))
    return false;
  run->mask_elements = spread_mask(run);
  run->start = MICA_SCRATCH(mica_op_context(op), int64_t, 2 * rank);
  run->at = run->start + rank;
  for (size_t i = 0; i < rank; i++) {
    if (!read_integer(run, indices[i], "an index", &run->start[i]))
      return false;
    run->at[i] = run->start[i];
  }
  if (!run->access.written)
    return vector_datum_create(result, run->machine, run->access.type);
  if (!is_tensor(run->access.base))
    return true;
  *result = (mica_datum){0};
  return !run->base || take_tensor(run, result);
}

static bool evaluate(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_evaluation_interface *evaluation = mica_op_interface(op, MICA_INTERFACE_EVALUATION);
  access_run run = {access_of(op), *(const access_order *)evaluation->user_data, machine, .operands = operands};
  return start(&run, results) && ((run.access.written && !run.base) || run_elements(&run, results));
}

#define IN_ORDER(order)                                                                                                \
  [order] = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate, .user_data = &(access_order){order},                     \
             .shares_no_tensors = true}

const mica_evaluation_interface access_evaluations[] = {IN_ORDER(ACCESS_TRANSFER), IN_ORDER(ACCESS_BLOCK),
                                                        IN_ORDER(ACCESS_SCATTERED), IN_ORDER(ACCESS_PACKED)};
