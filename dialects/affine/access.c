// The ops on memory: how they run, and what passes may know of them.
#include "ops.h"

#include <mica/promote.h>
#include <string.h>

static bool is_stored(const mica_use *use) {
  return !strcmp(mica_use_field(use, NULL), "value");
}

// Looks through the casts that hide a buffer's sizes. A buffer that is the stored value must keep its type.
bool affine_fold_access(const mica_op *op, mica_fold *fold) {
  bool has_changed = false;
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    mica_value *source = mica_value_before_cast(mica_op_operand(op, i));
    has_changed |= source && !is_stored(mica_op_use(op, i)) && mica_fold_set_operand(fold, i, source);
  }
  return has_changed;
}

// An element of a buffer.
typedef struct place {
  const mica_datum *buffer;
  mica_datum *indices;
  size_t rank;
  uint64_t position; // Once it has been located.
} place;

// Reads a buffer and the inputs of a slot's map from `operands`, and moves that past them.
static bool read_place(const mica_op *op, size_t slot, mica_machine *machine, const mica_datum **operands, place *at) {
  const mica_attr *map = affine_map_at(op, slot);
  *at = (place){.buffer = (*operands)++, .rank = mica_attr_child_count(map)};
  const int64_t *indices = affine_run_map(machine, map, operands);
  at->indices = MICA_SCRATCH(mica_op_context(op), mica_datum, at->rank + 1);
  for (size_t i = 0; indices && i < at->rank; i++)
    mica_datum_set_index(&at->indices[i], indices[i]);
  return indices != NULL;
}

static bool locate(mica_machine *machine, place *at) {
  return mica_array_locate(machine, at->buffer, at->indices, &at->position);
}

static bool run_load(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  place at;
  return read_place(op, 0, machine, &operands, &at) && locate(machine, &at) &&
         mica_array_get(at.buffer->as.array, at.position, results);
}

static bool run_store(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  const mica_datum *value = operands++;
  place at;
  return read_place(op, 0, machine, &operands, &at) && locate(machine, &at) &&
         mica_array_set(at.buffer->as.array, at.position, value);
}

// Vectors

// Moves `at` to the place of a vector's element, given that of its first. Returns false after stopping the machine.
static bool locate_element(mica_machine *machine, const place *first, const mica_type *vector, uint64_t element,
                           place *at) {
  size_t dimension = mica_type_rank(vector);
  for (size_t i = first->rank; i--;) {
    const uint64_t size = dimension ? (uint64_t)mica_type_shape(vector)[--dimension] : 1;
    mica_datum_set_index(&at->indices[i],
                         (int64_t)(mica_int_get_unsigned(&first->indices[i].as.number) + element % size));
    element /= size;
  }
  return element ? MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has a vector with more dimensions than its buffer")
                 : locate(machine, at);
}

// Copies each element of a vector from its place in the buffer, or to it. A NULL vector stores poison.
static bool move_vector(const mica_op *op, mica_machine *machine, const mica_datum *operands, const mica_type *type,
                        mica_array *vector, bool loads) {
  place first;
  if (mica_type_element_count(type) < 0)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "needs a vector of a fixed size");
  if (!read_place(op, 0, machine, &operands, &first))
    return false;
  place at = {.buffer = first.buffer, .indices = MICA_SCRATCH(mica_op_context(op), mica_datum, first.rank + 1)};
  mica_datum element = {0};
  bool goes_on = true;
  for (uint64_t i = 0; goes_on && i < (uint64_t)mica_type_element_count(type); i++)
    goes_on = locate_element(machine, &first, type, i, &at) &&
              (loads ? mica_array_get(at.buffer->as.array, at.position, &element) && mica_array_set(vector, i, &element)
                     : (!vector || mica_array_get(vector, i, &element)) &&
                           mica_array_set(at.buffer->as.array, at.position, &element));
  return goes_on;
}

static bool run_vector_load(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_type *type = mica_op_field_type(op, "result");
  mica_array *vector = mica_array_create(machine, mica_type_element(type), mica_type_shape(type), mica_type_rank(type),
                                         MICA_STORAGE_VALUE);
  return mica_datum_set_array(results, vector) && move_vector(op, machine, operands, type, vector, true);
}

static bool run_vector_store(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  (void)results;
  return move_vector(op, machine, operands + 1, mica_op_field_type(op, "value"),
                     operands->kind == MICA_DATUM_ARRAY ? operands->as.array : NULL, false);
}

// Transfers and hints

static const mica_type *type_of(const mica_op *op, const mica_datum *operands, const place *at) {
  return mica_value_type(mica_op_operand(op, (size_t)(at->buffer - operands)));
}

// Copies as `memref.dma_start` does. That is done at once, so waiting for it does nothing.
static bool run_dma_start(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)results;
  enum { COUNT, STRIDE, RUN };
  int64_t numbers[] = {[COUNT] = 0, [STRIDE] = 1, [RUN] = 1};
  const mica_datum *next = operands;
  place source, target, tag;
  if (!read_place(op, DMA_SOURCE, machine, &next, &source) || !read_place(op, DMA_TARGET, machine, &next, &target) ||
      !read_place(op, DMA_TAG, machine, &next, &tag) || !locate(machine, &source) || !locate(machine, &target) ||
      !affine_read_indices(machine, next, mica_op_operand_count(op) - (size_t)(next - operands), numbers))
    return false;
  const mica_type *from = type_of(op, operands, &source), *to = type_of(op, operands, &target);
  if (numbers[STRIDE] < 1 || numbers[RUN] < 1 || mica_type_element(from) != mica_type_element(to))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "needs one element type, and a positive stride and run");
  const bool scatters =
      mica_attr_int_value(mica_type_memory_space(to)) < mica_attr_int_value(mica_type_memory_space(from));
  const uint64_t stride = (uint64_t)numbers[STRIDE], run = (uint64_t)numbers[RUN];
  mica_datum element;
  for (uint64_t i = 0; (int64_t)i < numbers[COUNT]; i++) {
    const uint64_t spread = i / run * stride + i % run;
    if (!mica_array_get(source.buffer->as.array, source.position + (scatters ? i : spread), &element) ||
        !mica_array_set(target.buffer->as.array, target.position + (scatters ? spread : i), &element))
      return false;
  }
  return true;
}

static bool run_hint(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op, (void)machine, (void)operands, (void)results;
  return true;
}

// Interfaces

static const mica_escape_interface keeps_no_address = {MICA_IMPLEMENT_ESCAPE};

#define ACCESS(run, ...)                                                                                               \
  {                                                                                                                    \
    &(const mica_evaluation_interface){MICA_IMPLEMENT_EVALUATION, .evaluate = run}, &affine_keeps_roles, __VA_ARGS__,  \
        NULL                                                                                                           \
  }

const void *const affine_load_interfaces[] =
    ACCESS(run_load, &affine_subscripts, &keeps_no_address,
           &(const mica_access_interface){MICA_IMPLEMENT_ACCESS, .address = "memref"});
const void *const affine_store_interfaces[] =
    ACCESS(run_store, &affine_subscripts, &(const mica_escape_interface){MICA_IMPLEMENT_ESCAPE, .escapes = is_stored},
           &(const mica_access_interface){MICA_IMPLEMENT_ACCESS, .address = "memref", .stored = "value"});
const void *const affine_vector_load_interfaces[] =
    ACCESS(run_vector_load, &affine_vector_subscripts, &keeps_no_address);
const void *const affine_vector_store_interfaces[] =
    ACCESS(run_vector_store, &affine_vector_subscripts, &keeps_no_address);
const void *const affine_dma_start_interfaces[] = ACCESS(run_dma_start, &keeps_no_address);
const void *const affine_hint_interfaces[] = ACCESS(run_hint, &keeps_no_address);
