// How the interpreter runs memory ops.
#include "ops.h"

#include <string.h>

mica_array *memref_read_buffer(mica_machine *machine, const mica_datum *memref) {
  if (memref->kind != MICA_DATUM_ARRAY)
    MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "uses poison as a buffer");
  return memref->kind == MICA_DATUM_ARRAY ? memref->as.array : NULL;
}

bool memref_read_index(mica_machine *machine, const mica_datum *datum, int64_t *index) {
  if (datum->kind != MICA_DATUM_NUMBER)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "uses poison as an index or size");
  *index = (int64_t)datum->as.number.bits.words[0];
  return true;
}

// Allocation

// The operands are the dynamic sizes and then the symbols, of which a global has none.
static bool allocate(mica_machine *machine, const mica_type *type, const mica_datum *operands, size_t count,
                     mica_storage storage, mica_datum *result) {
  const size_t rank = mica_type_rank(type);
  int64_t *shape = MICA_SCRATCH(mica_type_context(type), int64_t, rank + count), *given = shape + rank;
  for (size_t i = 0; i < count; i++)
    if (!memref_read_index(machine, &operands[i], &given[i]))
      return false;
  for (size_t i = 0; i < rank; i++)
    shape[i] = mica_type_shape(type)[i] == MICA_DYNAMIC ? *given++ : mica_type_shape(type)[i];
  return mica_datum_set_array(result, mica_array_allocate(machine, type, shape, rank, count ? given : NULL, storage));
}

static bool evaluate_alloc(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  return allocate(machine, mica_value_type(mica_op_result(op, 0)), operands, mica_op_operand_count(op),
                  mica_op_has_trait(op, MICA_TRAIT_ON_STACK) ? MICA_STORAGE_STACK : MICA_STORAGE_HEAP, results);
}

static bool evaluate_dealloc(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  (void)op, (void)results;
  mica_array *buffer = memref_read_buffer(machine, operands);
  return buffer && mica_array_free(buffer);
}

// Access

static bool evaluate_load(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op;
  uint64_t position;
  return mica_array_locate(machine, operands, operands + 1, &position) &&
         mica_array_get(operands[0].as.array, position, results);
}

static bool evaluate_store(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op, (void)results;
  uint64_t position;
  return mica_array_locate(machine, operands + 1, operands + 2, &position) &&
         mica_array_set(operands[1].as.array, position, operands);
}

static mica_machine_primitive as_access(const mica_op *op) {
  return mica_op_result_count(op) ? MICA_PRIMITIVE_LOAD : MICA_PRIMITIVE_STORE;
}

static bool evaluate_copy(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op, (void)results;
  mica_array *source = memref_read_buffer(machine, operands),
             *target = source ? memref_read_buffer(machine, operands + 1) : NULL;
  if (!target)
    return false;
  if (mica_array_rank(source) != mica_array_rank(target) ||
      memcmp(mica_array_shape(source), mica_array_shape(target), mica_array_rank(source) * sizeof(int64_t)) != 0)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "copies between buffers of different shapes");
  return mica_array_copy(target, source);
}

// Shapes. A cast and a size may be speculated, so what is wrong with them is poison and no more.

static bool fits(const mica_array *buffer, const mica_type *type) {
  bool agrees = mica_type_rank(type) == mica_array_rank(buffer);
  for (size_t i = 0; agrees && i < mica_type_rank(type); i++)
    agrees = mica_type_shape(type)[i] == MICA_DYNAMIC || mica_type_shape(type)[i] == mica_array_shape(buffer)[i];
  return agrees || mica_type_rank(type) == MICA_UNRANKED;
}

// Whether a buffer has the strides and the offset that one type states and another leaves open.
static bool has_layout(const mica_array *buffer, const mica_type *known, const mica_type *type) {
  if (!has_rank(type) || (has_rank(known) && mica_type_layout(known) == mica_type_layout(type)))
    return true;
  const int64_t *before = memref_strides(known), *stated = memref_strides(type);
  const size_t rank = mica_type_rank(type);
  bool agrees = true;
  for (size_t i = 0; stated && agrees && i <= rank; i++)
    if (stated[i] != MICA_DYNAMIC && (!before || before[i] == MICA_DYNAMIC))
      agrees = i == rank ? stated[i] == mica_array_offset(buffer)
                         : stated[i] == mica_array_stride(buffer, i) || mica_array_shape(buffer)[i] == 1;
  return agrees || !mica_array_count(buffer);
}

static bool evaluate_cast(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)machine;
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  const bool is_right = operands->kind == MICA_DATUM_ARRAY && fits(operands->as.array, type) &&
                        has_layout(operands->as.array, mica_value_type(mica_op_operand(op, 0)), type);
  *results = is_right ? *operands : (mica_datum){0};
  return true;
}

static bool evaluate_dim(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op;
  int64_t dimension = 0;
  *results = (mica_datum){0};
  if (!memref_read_index(machine, operands + 1, &dimension) || operands->kind != MICA_DATUM_ARRAY)
    return operands[1].kind == MICA_DATUM_NUMBER;
  if ((uint64_t)dimension >= mica_array_rank(operands->as.array))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "asks for dimension {} of a buffer that has {}", dimension,
                             mica_array_rank(operands->as.array));
  mica_datum_set_index(results, mica_array_shape(operands->as.array)[dimension]);
  return true;
}

static bool evaluate_identity(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                              mica_datum *results) {
  (void)machine;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    results[i] = operands[i];
  return true;
}

static bool read_sizes(mica_machine *machine, const mica_array *shape, int64_t *sizes) {
  mica_datum size;
  for (uint64_t i = 0; i < mica_array_count(shape); i++) {
    if (!mica_array_get(shape, i, &size) || !memref_read_index(machine, &size, &sizes[i]))
      return false;
    sizes[i] = mica_int_get(&size.as.number); // It may be narrower than an index, and has a sign.
  }
  return true;
}

static bool evaluate_reshape(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  mica_array *source = memref_read_buffer(machine, operands);
  const mica_array *shape = source ? memref_read_buffer(machine, operands + 1) : NULL;
  if (!shape || !mica_context_has_room(mica_op_context(op), mica_op_loc(op), mica_array_count(shape), sizeof(int64_t)))
    return shape && MICA_MACHINE_STOP(machine, MICA_RUN_EXHAUSTED, "has too many dimensions");
  int64_t *sizes = MICA_SCRATCH(mica_op_context(op), int64_t, mica_array_count(shape));
  const mica_view_spec spec = {MICA_VIEW_SPEC, .rank = mica_array_count(shape), .shape = sizes,
                               .offset = mica_array_offset(source)};
  mica_array *view = read_sizes(machine, shape, sizes) ? mica_array_view(source, &spec) : NULL;
  if (view && (mica_array_count(view) != mica_array_count(source) || !fits(view, mica_op_field_type(op, "result"))))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has sizes that do not suit its source or its type");
  return mica_datum_set_array(results, view);
}

// Globals

static bool initialize_global(mica_machine *machine, const mica_op *global, mica_datum *buffer) {
  const mica_attr *contents = global ? mica_op_attr(global, "initial_value") : NULL;
  const mica_type *type = global ? mica_attr_as_type(mica_op_attr(global, "type")) : NULL;
  if (mica_attr_kind_of(contents) == MICA_ATTR_UNIT)
    return allocate(machine, type, NULL, 0, MICA_STORAGE_VALUE, buffer);
  mica_datum value = {0};
  if (contents && !mica_datum_set_constant(&value, machine, contents))
    return false;
  if (value.kind != MICA_DATUM_ARRAY)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "needs a global that is defined here, with dense numbers");
  *buffer = value;
  if (mica_type_layout(type) && !(allocate(machine, type, NULL, 0, MICA_STORAGE_VALUE, buffer) &&
                                  mica_array_copy(buffer->as.array, value.as.array)))
    return false;
  if (mica_op_attr(global, "constant"))
    mica_array_seal(buffer->as.array);
  return true;
}

static bool evaluate_get_global(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                mica_datum *results) {
  (void)operands;
  const mica_op *global = mica_symbols_resolve(mica_machine_symbols(machine), op, mica_op_attr(op, "name"));
  mica_datum *buffer = mica_machine_state(machine, global ? global : op);
  const bool is_ready = buffer->kind == MICA_DATUM_ARRAY || initialize_global(machine, global, buffer);
  *results = *buffer;
  return is_ready;
}

const mica_evaluation_interface memref_alloc_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_alloc};
const mica_evaluation_interface memref_dealloc_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_dealloc};
const mica_evaluation_interface memref_load_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_load,
                                                          .primitive = as_access};
const mica_evaluation_interface memref_store_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_store,
                                                           .primitive = as_access};
const mica_evaluation_interface memref_copy_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_copy};
const mica_evaluation_interface memref_cast_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_cast};
const mica_evaluation_interface memref_dim_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_dim};
const mica_evaluation_interface memref_get_global_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                .evaluate = evaluate_get_global};
const mica_evaluation_interface memref_identity_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_identity};
const mica_evaluation_interface memref_reshape_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_reshape};
