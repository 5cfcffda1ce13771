// The rules of the `tensor` ops that their tables cannot state. Those of slices and regroupings are the core's.
#include "ops.h"

static int64_t add_sizes(int64_t a, int64_t b) {
  int64_t sum;
  return a == MICA_DYNAMIC || b == MICA_DYNAMIC || __builtin_add_overflow(a, b, &sum) ? MICA_DYNAMIC : sum;
}

static bool verify_count(const mica_op *op, const char *field, size_t wanted, const mica_type *type) {
  const size_t count = mica_op_field_count(op, field);
  return !is_ranked(type) || count == wanted ||
         MICA_OP_ERROR(op, "has the wrong number of {}: {}, where {} needs {}", field, count, type, wanted);
}

// Making tensors

bool tensor_verify_sizes(const mica_op *op) {
  const mica_type *type = result_type(op);
  size_t dynamic = 0;
  for (size_t i = 0; i < mica_type_rank(type); i++)
    dynamic += mica_type_shape(type)[i] == MICA_DYNAMIC;
  return verify_count(op, "sizes", dynamic, type);
}

bool tensor_verify_from_elements(const mica_op *op) {
  return verify_count(op, "elements", (size_t)mica_type_element_count(result_type(op)), result_type(op));
}

bool tensor_verify_body(const mica_op *op) {
  const mica_type *type = result_type(op);
  const mica_block *body = mica_op_entry(op, 0);
  if (!is_ranked(type))
    return true;
  bool takes_indices = mica_block_argument_count(body) == mica_type_rank(type);
  for (size_t i = 0; takes_indices && i < mica_type_rank(type); i++)
    takes_indices = mica_type_kind_of(mica_value_type(mica_block_argument(body, i))) == MICA_TYPE_INDEX;
  if (!takes_indices)
    return MICA_OP_ERROR(op, "needs a body that takes an index for each dimension of {}", type);
  const mica_op *yield = mica_block_last_op(body);
  return (mica_op_is(yield, "tensor.yield") && mica_op_field_type(yield, "value") == mica_type_element(type)) ||
         MICA_OP_ERROR(op, "needs a body that yields {}", mica_type_element(type));
}

// Reading and writing elements

bool tensor_verify_dim(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "source");
  return !is_ranked(type) || mica_type_rank(type) || MICA_OP_ERROR(op, "takes {}, which has no dimensions", type);
}

bool tensor_verify_indices(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "tensor");
  return verify_count(op, "indices", mica_type_rank(type), type);
}

// Changing the type

static bool are_known(const mica_type *a, const mica_type *b) {
  return mica_type_is_shaped(a) && mica_type_is_shaped(b);
}

bool tensor_verify_cast(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *target = result_type(op);
  return !are_known(source, target) || mica_type_shapes_agree(source, target) ||
         MICA_OP_ERROR(op, "cannot cast {} to {}: their shapes differ", source, target);
}

bool tensor_verify_bitcast(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *target = result_type(op);
  const uint32_t from = mica_type_width(mica_type_element(source)), to = mica_type_width(mica_type_element(target));
  return !from || !to || from == to ? tensor_verify_cast(op)
                                    : MICA_OP_ERROR(op, "cannot cast {} to {}: their widths differ", source, target);
}

bool tensor_verify_reshape(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *shape = mica_op_field_type(op, "shape"),
                  *target = result_type(op);
  if (is_ranked(shape) && mica_type_rank(shape) != 1)
    return MICA_OP_ERROR(op, "needs a shape with one dimension, not {}", shape);
  if (!is_ranked(target) || !is_ranked(shape))
    return true;
  const int64_t before = mica_type_element_count(source), after = mica_type_element_count(target);
  if (is_ranked(source) && before != MICA_DYNAMIC && after != MICA_DYNAMIC && before != after)
    return MICA_OP_ERROR(op, "cannot make the {} elements of {} into {}", before, source, target);
  return mica_type_shape(shape)[0] == (int64_t)mica_type_rank(target) ||
         MICA_OP_ERROR(op, "needs a shape whose size is {} to give {}", mica_type_rank(target), target);
}

// Putting tensors together

bool tensor_verify_parallel_insert(const mica_op *op) {
  const mica_op *parent = mica_op_parent(op);
  if (!mica_op_has_trait(parent, MICA_TRAIT_TERMINATOR))
    return MICA_OP_ERROR(op, "must be inside the terminator of a parallel loop, such as 'scf.forall.in_parallel'");
  return mica_slice_verify(op);
}

static int64_t constant_of(mica_index index) {
  return index.value ? MICA_DYNAMIC : index.constant;
}

int64_t *tensor_padded_shape(const mica_type *source, const mica_index *low, const mica_index *high) {
  int64_t *shape = MICA_SCRATCH(mica_type_context(source), int64_t, mica_type_rank(source));
  for (size_t i = 0; i < mica_type_rank(source); i++)
    shape[i] = add_sizes(mica_type_shape(source)[i], add_sizes(constant_of(low[i]), constant_of(high[i])));
  return shape;
}

bool tensor_verify_pad(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = result_type(op);
  if (!are_known(source, result))
    return true;
  size_t low_count, high_count;
  const mica_index *low = mica_op_indices(op, "low", &low_count), *high = mica_op_indices(op, "high", &high_count);
  const size_t rank = mica_type_rank(source);
  if (low_count != rank || high_count != rank || mica_type_rank(result) != rank)
    return MICA_OP_ERROR(op, "needs a low padding, a high padding and a size for each dimension of {}", source);
  const int64_t *shape = tensor_padded_shape(source, low, high);
  for (size_t i = 0; i < rank; i++)
    if (shape[i] != MICA_DYNAMIC && shape[i] != mica_type_shape(result)[i])
      return MICA_OP_ERROR(op, "pads dimension {} to the size {}, but gives {}", i, shape[i], result);
  return true;
}

int64_t *tensor_concatenated_shape(const mica_op *op) {
  const size_t rank = mica_type_rank(result_type(op)), along = (size_t)mica_attr_int_value(mica_op_attr(op, "dim"));
  int64_t *shape = MICA_SCRATCH(mica_op_context(op), int64_t, rank);
  for (size_t i = 0; i < rank; i++) {
    shape[i] = i == along ? 0 : MICA_DYNAMIC;
    for (size_t j = 0; j < mica_op_field_count(op, "inputs"); j++) {
      const mica_type *input = mica_value_type(mica_op_field_at(op, "inputs", j));
      const int64_t size = is_ranked(input) ? mica_type_shape(input)[i] : MICA_DYNAMIC;
      if (i == along || shape[i] == MICA_DYNAMIC)
        shape[i] = i == along ? add_sizes(shape[i], size) : size;
      else if (size != MICA_DYNAMIC && size != shape[i])
        return NULL;
    }
  }
  return shape;
}

bool tensor_verify_concat(const mica_op *op) {
  const mica_type *result = result_type(op);
  const int64_t along = mica_attr_int_value(mica_op_attr(op, "dim"));
  if (!mica_op_field_count(op, "inputs"))
    return MICA_OP_ERROR(op, "needs at least one input");
  if (!is_ranked(result))
    return true;
  for (size_t i = 0; i < mica_op_field_count(op, "inputs"); i++) {
    const mica_type *input = mica_value_type(mica_op_field_at(op, "inputs", i));
    if (is_ranked(input) && mica_type_rank(input) != mica_type_rank(result))
      return MICA_OP_ERROR(op, "takes {}, whose rank is not that of {}", input, result);
  }
  if ((uint64_t)along >= mica_type_rank(result))
    return MICA_OP_ERROR(op, "joins along dimension {}, which {} lacks", along, result);
  const int64_t *shape = tensor_concatenated_shape(op);
  if (!shape)
    return MICA_OP_ERROR(op, "takes inputs that differ in another dimension than {}", along);
  const mica_type *joined = mica_type_with_shape(result, shape, mica_type_rank(result));
  return mica_type_shapes_agree(joined, result) || MICA_OP_ERROR(op, "makes {}, which cannot be {}", joined, result);
}

// Gathering and scattering

static bool verify_dimensions(const mica_op *op, const char *name, const mica_type *whole, const mica_type *indices) {
  const mica_attr *dimensions = mica_op_attr(op, name);
  const int64_t count = (int64_t)mica_elements_count(dimensions);
  bool is_ascending = count > 0;
  for (int64_t i = 0, last = -1; is_ascending && i < count; last = mica_elements_int(dimensions, (uint64_t)i++)) {
    const int64_t dimension = mica_elements_int(dimensions, (uint64_t)i);
    is_ascending = dimension > last && (uint64_t)dimension < mica_type_rank(whole);
  }
  if (!is_ascending)
    return MICA_OP_ERROR(op, "needs '{}' to list one or more dimensions of {}, in ascending order", name, whole);
  return (mica_type_rank(indices) && mica_type_shape(indices)[mica_type_rank(indices) - 1] == count) ||
         MICA_OP_ERROR(op, "needs indices whose last size is {}, not {}", count, indices);
}

int64_t *tensor_slices_shape(const mica_attr *dimensions, const int64_t *outer, size_t outer_rank, const int64_t *whole,
                             size_t whole_rank, bool drops_indexed) {
  int64_t *shape = MICA_SCRATCH(mica_attr_context(dimensions), int64_t, outer_rank + whole_rank);
  size_t rank = 0;
  for (; rank < outer_rank; rank++)
    shape[rank] = outer[rank];
  for (size_t i = 0, next = 0; i < whole_rank; i++) {
    const bool is_indexed = next < mica_elements_count(dimensions) && mica_elements_int(dimensions, next) == (int64_t)i;
    next += is_indexed;
    if (!is_indexed || !drops_indexed)
      shape[rank++] = is_indexed ? 1 : whole[i];
  }
  return shape;
}

static const mica_type *slices_type(const mica_attr *dimensions, const mica_type *whole, const mica_type *indices,
                                    bool drops_indexed) {
  const size_t outer = mica_type_rank(indices) - 1, rank = mica_type_rank(whole);
  return mica_type_with_shape(
      whole,
      tensor_slices_shape(dimensions, mica_type_shape(indices), outer, mica_type_shape(whole), rank, drops_indexed),
      outer + rank - (drops_indexed ? mica_elements_count(dimensions) : 0));
}

static bool verify_slices(const mica_op *op, const char *name, const mica_type *whole, const mica_type *slices) {
  const mica_type *indices = mica_op_field_type(op, "indices");
  if (!are_known(whole, slices) || !is_ranked(indices))
    return true;
  if (!verify_dimensions(op, name, whole, indices))
    return false;
  const mica_type *full = slices_type(mica_op_attr(op, name), whole, indices, false);
  const mica_type *reduced = slices_type(mica_op_attr(op, name), whole, indices, true);
  return slices == full || slices == reduced ||
         MICA_OP_ERROR(op, "has its slices in {}, but they make {} or {}", slices, full, reduced);
}

bool tensor_verify_gather(const mica_op *op) {
  return verify_slices(op, "gather_dims", mica_op_field_type(op, "source"), result_type(op));
}

bool tensor_verify_scatter(const mica_op *op) {
  if (!mica_op_attr(op, "unique"))
    return MICA_OP_ERROR(op, "must say that its indices are 'unique'");
  return verify_slices(op, "scatter_dims", mica_op_field_type(op, "dest"), mica_op_field_type(op, "source"));
}
