// What is known of a tensor's bounds without running it: which ops cannot go wrong, and the range of a size.
#include "ops.h"

bool tensor_is_inside(int64_t offset, int64_t size, int64_t stride, int64_t extent) {
  int64_t last;
  if (size <= 0)
    return !size && offset >= 0;
  return offset >= 0 && offset < extent && !__builtin_mul_overflow(size - 1, stride, &last) &&
         !__builtin_add_overflow(last, offset, &last) && last >= 0 && last < extent;
}

static int64_t known(mica_index index) {
  mica_indices_absorb_constants(&index, 1, MICA_REFUSE_NONE);
  return index.value ? MICA_DYNAMIC : index.constant;
}

bool tensor_slice_is_inside(const mica_slice *slice) {
  const int64_t *shape = mica_type_shape(mica_value_type(slice->whole));
  for (size_t i = 0; i < slice->rank; i++)
    if (shape[i] == MICA_DYNAMIC || known(slice->strides[i]) == MICA_DYNAMIC ||
        !tensor_is_inside(known(slice->offsets[i]), known(slice->sizes[i]), known(slice->strides[i]), shape[i]))
      return false;
  return true;
}

bool tensor_find_position(const mica_op *op, const mica_fold *fold, uint64_t *position) {
  const mica_type *type = mica_op_field_type(op, "tensor");
  *position = 0;
  for (size_t i = 0; i < mica_type_rank(type); i++) {
    const mica_attr *constant =
        fold ? mica_fold_field_constant(fold, "indices", i) : mica_value_constant(mica_op_field_at(op, "indices", i));
    int64_t index;
    if (!mica_attr_get_int(constant, &index) || index < 0 || index >= mica_type_shape(type)[i])
      return false;
    *position = *position * (uint64_t)mica_type_shape(type)[i] + (uint64_t)index;
  }
  return is_ranked(type);
}

// Speculation

static bool is_element_inside(const mica_op *op) {
  return tensor_find_position(op, NULL, &(uint64_t){0});
}

// A source with dynamic sizes may not have those of the slice that it goes into.
static bool can_take_part(const mica_slice *slice) {
  for (size_t i = 0; i < slice->rank; i++)
    if (!known(slice->strides[i]) && known(slice->sizes[i]) > 1)
      return false;
  return is_static(mica_value_type(slice->part));
}

static bool is_slice_inside(const mica_op *op) {
  mica_slice slice;
  return mica_op_get_slice(op, &slice) && tensor_slice_is_inside(&slice) &&
         (mica_value_op(slice.part) == op || can_take_part(&slice));
}

static bool is_dimension_inside(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "source");
  return is_ranked(type) && (uint64_t)known((mica_index){.value = mica_op_field(op, "index")}) < mica_type_rank(type);
}

// Once it is bufferized, inputs that do not fit would be written past the end of the result.
static bool are_inputs_inside(const mica_op *op) {
  const mica_type *result = result_type(op);
  if (!is_ranked(result))
    return false;
  const mica_attr *joined = mica_op_attr(op, "dim");
  const size_t count = mica_op_operand_count(op);
  for (size_t i = 0; i < count; i++) {
    const mica_type *input = mica_value_type(mica_op_operand(op, i));
    if (!is_ranked(input) || mica_type_rank(input) != mica_type_rank(result))
      return false;
    for (size_t d = 0; d < mica_type_rank(result); d++) {
      const bool sets_size = count == 1 || mica_attr_is_int(joined, (int64_t)d);
      if (mica_type_shape(input)[d] == MICA_DYNAMIC && !(sets_size && mica_type_shape(result)[d] == MICA_DYNAMIC))
        return false;
    }
  }
  return true;
}

const mica_speculation_interface tensor_concat_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                              .is_speculatable = are_inputs_inside};
const mica_speculation_interface tensor_element_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                               .is_speculatable = is_element_inside};
const mica_speculation_interface tensor_slice_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                             .is_speculatable = is_slice_inside};
const mica_speculation_interface tensor_dim_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                           .is_speculatable = is_dimension_inside};

// Ranges

static void bound_size(const mica_op *op, const mica_int_range *operands, mica_int_range *results) {
  const mica_type *type = mica_op_field_type(op, "source");
  mica_range index;
  mica_op_field_range(op, "index", &index);
  int64_t least = is_ranked(type) ? INT64_MAX : 0, most = is_ranked(type) ? 0 : INT64_MAX;
  for (size_t i = 0; is_ranked(type) && i < mica_type_rank(type); i++) {
    const int64_t size = mica_type_shape(type)[i];
    if (i < operands[index.start].umin || i > operands[index.start].umax)
      continue;
    least = size == MICA_DYNAMIC ? 0 : size < least ? size : least;
    most = size == MICA_DYNAMIC ? INT64_MAX : size > most ? size : most;
  }
  mica_int_range_bound(results, least, most);
}

const mica_int_range_interface tensor_dim_range = {MICA_IMPLEMENT_INT_RANGE, .infer = bound_size};

// Sizes that are sums

static bool pad_addend(const mica_value *result, size_t dimension, size_t index, mica_size *addend) {
  const mica_op *op = mica_value_op(result);
  if (index == 0)
    *addend = (mica_size){.source = mica_op_field(op, "source"), .dimension = dimension};
  else
    *addend = (mica_size){.index = mica_op_indices(op, index == 1 ? "low" : "high", NULL)[dimension]};
  return index <= 2;
}

static bool concat_addend(const mica_value *result, size_t dimension, size_t index, mica_size *addend) {
  const mica_op *op = mica_value_op(result);
  const bool is_joined = mica_attr_is_int(mica_op_attr(op, "dim"), (int64_t)dimension);
  if (index >= (is_joined ? mica_op_operand_count(op) : 1))
    return false;
  *addend = (mica_size){.source = mica_op_operand(op, index), .dimension = dimension};
  return true;
}

const mica_size_sum_interface tensor_pad_sizes = {MICA_IMPLEMENT_SIZE_SUM, .addend = pad_addend};
const mica_size_sum_interface tensor_concat_sizes = {MICA_IMPLEMENT_SIZE_SUM, .addend = concat_addend};
