// Which elements an op reads or writes, and the rules and interfaces that all such ops share.
#include "access.h"

// The first value of a field that the op's table may lack.
static mica_value *optional_field(const mica_op *op, const char *field) {
  mica_range range;
  return mica_op_field_range(op, field, &range) && range.count ? mica_op_operand(op, range.start) : NULL;
}

bool access_is_transfer(const mica_op *op) {
  return mica_op_is(op, "vector.transfer_read") || mica_op_is(op, "vector.transfer_write");
}

static void follow_map(mica_vector_access *access, const mica_attr *map, const mica_attr *in_bounds) {
  for (size_t i = 0; i < access->rank; i++) {
    const mica_attr *result = mica_attr_child(map, i);
    const bool is_broadcast = mica_affine_kind_of(result) == MICA_AFFINE_CONSTANT;
    access->dimensions[i] = is_broadcast ? MICA_VECTOR_BROADCAST : mica_affine_value(result);
    access->is_guarded[i] = !is_broadcast && !mica_attr_int_value(mica_attr_child(in_bounds, i));
  }
}

mica_vector_access access_of(const mica_op *op) {
  mica_vector_access access = {op, mica_op_field(op, "base"), mica_op_field_values(op, "indices", NULL),
                               optional_field(op, "value"), .mask = optional_field(op, "mask")};
  const mica_type *base = mica_value_type(access.base);
  access.type = mica_value_type(access.written ? access.written : mica_op_result(op, 0));
  access.rank = vector_rank(access.type) - vector_rank(mica_type_element(base));
  access.dimensions = MICA_SCRATCH(mica_op_context(op), int64_t, access.rank);
  access.is_guarded = MICA_SCRATCH(mica_op_context(op), bool, access.rank);
  if (access_is_transfer(op))
    follow_map(&access, mica_op_attr(op, "permutation_map"), mica_op_attr(op, "in_bounds"));
  else
    for (size_t i = 0; i < access.rank; i++)
      access.dimensions[i] = (int64_t)(mica_type_rank(base) + i) - (int64_t)access.rank;
  return access;
}

bool access_keeps_elements(const mica_vector_access *access) {
  const mica_type *element = mica_type_element(mica_value_type(access->base));
  if (!is_vector_type(element))
    return element == mica_type_element(access->type);
  return element == vector_shape_type(vector_shape_of(access->type, access->rank), mica_type_element(access->type));
}

const mica_vector_access *mica_vector_access_of(const mica_op *op) {
  const mica_evaluation_interface *evaluation = mica_op_interface(op, MICA_INTERFACE_EVALUATION);
  if (!evaluation || evaluation->evaluate != access_evaluations->evaluate)
    return NULL;
  mica_vector_access *access = MICA_SCRATCH(mica_op_context(op), mica_vector_access, 1);
  *access = access_of(op);
  return access_keeps_elements(access) ? access : NULL;
}

int64_t access_extent(const mica_vector_access *access, size_t dimension) {
  for (size_t i = 0; i < access->rank; i++)
    if (access->dimensions[i] == (int64_t)dimension)
      return mica_type_is_scalable(access->type, i) ? MICA_DYNAMIC : mica_type_shape(access->type)[i];
  return 1;
}

bool access_is_inside(const mica_vector_access *access, size_t dimension) {
  const int64_t size = mica_type_shape(mica_value_type(access->base))[dimension];
  const int64_t extent = access_extent(access, dimension);
  int64_t start;
  return size != MICA_DYNAMIC && extent != MICA_DYNAMIC &&
         mica_attr_get_int(mica_value_constant(access->indices[dimension]), &start) && start >= 0 &&
         start <= size - extent;
}

// Rules

bool access_verify_indices(const mica_op *op) {
  const mica_type *base = mica_op_field_type(op, "base");
  const size_t count = mica_op_field_count(op, "indices");
  return count == mica_type_rank(base) ||
         MICA_OP_ERROR(op, "needs an index for each dimension of {}, but has {}", base, count);
}

bool access_verify_result(const mica_op *op) {
  const mica_value *base = mica_op_field(op, "base");
  if (!is_tensor(base))
    return !mica_op_result_count(op) || MICA_OP_ERROR(op, "changes a buffer in place, so it can have no result");
  return (mica_op_result_count(op) && mica_op_field_type(op, "result") == mica_value_type(base)) ||
         MICA_OP_ERROR(op, "writes into a tensor, so it needs a result of type {}", mica_value_type(base));
}

bool access_fold_cast(const mica_op *op, mica_fold *fold) {
  const mica_value *base = mica_op_field(op, "base");
  mica_value *source = is_tensor(base) && optional_field(op, "value") ? NULL : mica_value_before_cast(base);
  return source && mica_fold_set_field(fold, "base", &source, 1);
}

// Interfaces

static void list_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  mica_value *base = mica_op_field(op, "base");
  if (!is_tensor(base))
    receive(optional_field(op, "value") ? MICA_EFFECT_WRITE : MICA_EFFECT_READ, base, receiver_data);
}

const mica_effects_interface access_effects = {MICA_IMPLEMENT_EFFECTS, .list = list_effects};
const mica_escape_interface access_escape = {MICA_IMPLEMENT_ESCAPE};
const mica_destination_interface access_destination = {MICA_IMPLEMENT_DESTINATION, .inits = "base"};
