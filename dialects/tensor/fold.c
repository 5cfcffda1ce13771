// The folds of the `tensor` dialect: constants, and ops that undo or repeat the one before.
#include "ops.h"

// The source of the op with this name that made a value, or NULL. A chain of such ops shortens from its start, so that
// a cycle of them in a graph region is never followed.
static mica_value *source_of(const mica_value *value, const char *name) {
  const mica_op *op = mica_value_op(value);
  mica_value *source = mica_op_is(op, name) ? mica_op_field(op, "source") : NULL;
  return source && !mica_op_is(mica_value_op(source), name) ? source : NULL;
}

// Constants. That of a complex number is an array of its two parts.

static const mica_attr *dense_operand(const mica_fold *fold, const char *field) {
  const mica_attr *constant = mica_fold_field_constant(fold, field, 0);
  return mica_attr_kind_of(constant) == MICA_ATTR_DENSE ? constant : NULL;
}

static const mica_attr *splat_operand(const mica_fold *fold, const char *field) {
  const mica_attr *dense = dense_operand(fold, field);
  return mica_elements_is_splat(dense) ? dense : NULL;
}

static const mica_attr *element_at(const mica_attr *dense, uint64_t position) {
  const mica_type *part = mica_type_element(mica_elements_type(dense));
  if (!part)
    return mica_elements_attr(dense, position);
  const mica_str data = mica_elements_data(dense);
  const size_t size = mica_elements_is_splat(dense) ? data.size : data.size / mica_elements_count(dense);
  const mica_attr *pair = mica_attr_dense(mica_type_tensor(part, (const int64_t[]){2}, 1, NULL),
                                          (mica_str){data.data + (size < data.size ? position * size : 0), size});
  const mica_attr *parts[] = {mica_elements_attr(pair, 0), mica_elements_attr(pair, 1)};
  return mica_attr_array(mica_attr_context(dense), parts, 2);
}

// The first value that is listed for a position, or else zero.
static const mica_attr *sparse_element_at(const mica_attr *sparse, uint64_t position) {
  const mica_type *type = mica_attr_type(sparse), *element = mica_type_element(type);
  const mica_attr *indices = mica_attr_child(sparse, 1), *values = mica_attr_child(sparse, 2);
  const size_t rank = mica_type_rank(type);
  if (!mica_type_width(element))
    return NULL;
  for (uint64_t i = 0; i < mica_elements_count(values); i++) {
    uint64_t listed = 0;
    for (size_t j = 0; j < rank; j++)
      listed = listed * (uint64_t)mica_type_shape(type)[j] + (uint64_t)mica_elements_int(indices, i * rank + j);
    if (listed == position)
      return mica_elements_attr(values, i);
  }
  return mica_type_float_format(element) ? mica_attr_float(element, 0) : mica_attr_int(element, 0);
}

// Appends the raw data of a constant of this type. False if it is no number.
static bool append_element(mica_buffer *data, const mica_type *type, const mica_attr *constant) {
  if (mica_type_kind_of(type) == MICA_TYPE_COMPLEX)
    return mica_attr_kind_of(constant) == MICA_ATTR_ARRAY && mica_attr_child_count(constant) == 2 &&
           append_element(data, mica_type_element(type), mica_attr_child(constant, 0)) &&
           append_element(data, mica_type_element(type), mica_attr_child(constant, 1));
  mica_number number = {0};
  const bool is_number =
      mica_type_width(type) && mica_attr_type(constant) == type && mica_attr_get_number(constant, &number);
  if (is_number)
    mica_buffer_append(data, mica_elements_data(mica_attr_number(mica_type_tensor(type, NULL, 0, NULL), &number)));
  mica_number_clear(&number);
  return is_number;
}

static bool fold_to_data(const mica_op *op, mica_fold *fold, mica_str data) {
  return is_static(result_type(op)) && mica_fold_to_constant(fold, mica_attr_dense(result_type(op), data));
}

// For an op whose elements are those of one field, or repeat its one value.
static bool fold_to_elements(const mica_op *op, mica_fold *fold, const char *field) {
  const size_t count = mica_op_field_count(op, field);
  for (size_t i = 0; i < count; i++)
    if (!mica_fold_field_constant(fold, field, i))
      return false;
  mica_buffer *data = mica_buffer_create(mica_context_scratch(mica_op_context(op)));
  const mica_type *element = mica_type_element(result_type(op));
  for (size_t i = 0; i < count; i++)
    if (!append_element(data, element, mica_fold_field_constant(fold, field, i)))
      return false;
  return (count || mica_type_width(element)) && fold_to_data(op, fold, mica_buffer_text(data));
}

bool tensor_fold_splat(const mica_op *op, mica_fold *fold) {
  return fold_to_elements(op, fold, "input");
}

bool tensor_fold_from_elements(const mica_op *op, mica_fold *fold) {
  return fold_to_elements(op, fold, "elements");
}

bool tensor_fold_part_of_splat(const mica_op *op, mica_fold *fold) {
  const mica_attr *splat = splat_operand(fold, "source");
  return splat && fold_to_data(op, fold, mica_elements_data(splat));
}

static bool fold_reshaped_constant(const mica_op *op, mica_fold *fold) {
  const mica_attr *dense = dense_operand(fold, "source");
  return dense && (int64_t)mica_elements_count(dense) == mica_type_element_count(result_type(op)) &&
         fold_to_data(op, fold, mica_elements_data(dense));
}

// Sizes and elements

bool tensor_fold_rank(const mica_op *op, mica_fold *fold) {
  const mica_type *type = mica_op_field_type(op, "source");
  return is_ranked(type) && mica_fold_to_constant(fold, mica_attr_int(result_type(op), (int64_t)mica_type_rank(type)));
}

// A cast from no rank stays, since the op may have been hoisted on the strength of the rank that it gives.
bool tensor_fold_dim(const mica_op *op, mica_fold *fold) {
  if (mica_size_fold(op, fold))
    return true;
  mica_value *source = source_of(mica_op_field(op, "source"), "tensor.cast");
  return source && is_ranked(mica_value_type(source)) && mica_type_rank(mica_value_type(source)) &&
         mica_fold_set_field(fold, "source", &source, 1);
}

static bool have_same_indices(const mica_op *a, const mica_op *b) {
  for (size_t i = 0; i < mica_op_field_count(a, "indices"); i++)
    if (mica_op_field_at(a, "indices", i) != mica_op_field_at(b, "indices", i))
      return false;
  return true;
}

bool tensor_fold_extract(const mica_op *op, mica_fold *fold) {
  const mica_value *tensor = mica_op_field(op, "tensor");
  const mica_op *origin = mica_value_op(tensor);
  const mica_attr *constant = mica_fold_field_constant(fold, "tensor", 0);
  const mica_attr *dense = mica_attr_kind_of(constant) == MICA_ATTR_DENSE ? constant : NULL;
  const bool is_listed = mica_op_is(origin, "tensor.from_elements");
  uint64_t position;
  const bool is_placed = (constant || is_listed) && tensor_find_position(op, fold, &position);
  if (dense && mica_elements_count(dense) && (is_placed || mica_elements_is_splat(dense)))
    return mica_fold_to_constant(fold, element_at(dense, is_placed ? position : 0));
  if (is_placed && mica_attr_kind_of(constant) == MICA_ATTR_SPARSE)
    return mica_fold_to_constant(fold, sparse_element_at(constant, position));
  if (is_placed && is_listed)
    return mica_fold_to_value(fold, mica_op_field_at(origin, "elements", position));
  if (mica_op_is(origin, "tensor.splat"))
    return mica_fold_to_value(fold, mica_op_field(origin, "input"));
  if (mica_op_is(origin, "tensor.insert") && have_same_indices(op, origin))
    return mica_fold_to_value(fold, mica_op_field(origin, "scalar"));
  mica_value *uncast = mica_value_before_cast(tensor);
  return uncast && mica_fold_set_field(fold, "tensor", &uncast, 1);
}

bool tensor_fold_insert(const mica_op *op, mica_fold *fold) {
  const mica_attr *splat = splat_operand(fold, "tensor"), *scalar = mica_fold_field_constant(fold, "scalar", 0);
  return splat && scalar && element_at(splat, 0) == scalar && mica_fold_to_value(fold, mica_op_field(op, "tensor"));
}

// Changing the type

static bool skip_to(const mica_op *op, mica_fold *fold, mica_value *source) {
  return mica_value_type(source) == result_type(op) ? mica_fold_to_value(fold, source)
                                                    : mica_fold_set_field(fold, "source", &source, 1);
}

// The type between two casts stays if it alone knows some size.
bool tensor_fold_cast(const mica_op *op, mica_fold *fold) {
  mica_value *source = source_of(mica_op_field(op, "source"), "tensor.cast");
  const mica_type *ends = source ? mica_type_meet(mica_value_type(source), result_type(op)) : NULL;
  return ends && mica_type_meet(ends, mica_op_field_type(op, "source")) == ends && skip_to(op, fold, source);
}

bool tensor_fold_bitcast(const mica_op *op, mica_fold *fold) {
  mica_value *source = source_of(mica_op_field(op, "source"), "tensor.bitcast");
  return source && mica_type_shapes_agree(mica_value_type(source), result_type(op)) && skip_to(op, fold, source);
}

// Whether a tensor of sizes lists those of `source`.
static bool lists_sizes_of(const mica_value *shape, const mica_value *source) {
  const mica_op *list = mica_value_op(shape);
  const mica_type *type = mica_value_type(source);
  bool matches = mica_op_is(list, "tensor.from_elements");
  for (size_t i = 0; matches && i < mica_type_rank(type); i++) {
    const mica_value *size = mica_op_field_at(list, "elements", i);
    const mica_op *dim = mica_value_op(size);
    matches = mica_op_is(dim, "tensor.dim")
                  ? mica_op_field(dim, "source") == source &&
                        mica_attr_is_int(mica_value_constant(mica_op_field(dim, "index")), (int64_t)i)
                  : mica_type_shape(type)[i] != MICA_DYNAMIC &&
                        mica_attr_is_int(mica_value_constant(size), mica_type_shape(type)[i]);
  }
  return matches;
}

bool tensor_fold_reshape(const mica_op *op, mica_fold *fold) {
  mica_value *source = mica_op_field(op, "source"), *earlier = source_of(source, "tensor.reshape");
  const mica_type *type = result_type(op);
  if (fold_reshaped_constant(op, fold))
    return true;
  if (earlier && (!is_static(mica_value_type(earlier)) || !is_static(type) ||
                  mica_type_element_count(mica_value_type(earlier)) == mica_type_element_count(type)))
    return mica_fold_set_field(fold, "source", &earlier, 1);
  return mica_value_type(source) == type && is_ranked(type) &&
         (mica_type_rank(type) <= 1 || is_static(type) || lists_sizes_of(mica_op_field(op, "shape"), source)) &&
         mica_fold_to_value(fold, source);
}

bool tensor_fold_regrouping(const mica_op *op, mica_fold *fold) {
  return mica_regrouping_fold(op, fold) || fold_reshaped_constant(op, fold);
}

// Slices

// Whether a value comes from an op of this name with the same slice, which is then read into `other`.
static bool comes_from(const mica_value *value, const char *name, const mica_slice *slice, mica_slice *other) {
  return mica_op_is(mica_value_op(value), name) && mica_op_get_slice(mica_value_op(value), other) &&
         mica_slice_equal(slice, other);
}

static bool have_one_type(const mica_value *a, const mica_value *b) {
  return mica_value_type(a) == mica_value_type(b);
}

bool tensor_fold_extract_slice(const mica_op *op, mica_fold *fold) {
  mica_slice slice, inserted;
  if (tensor_fold_part_of_splat(op, fold))
    return true;
  if (!mica_op_get_slice(op, &slice))
    return false;
  if (have_one_type(slice.whole, slice.part) && mica_slice_is_whole(&slice))
    return mica_fold_to_value(fold, slice.whole);
  return comes_from(slice.whole, "tensor.insert_slice", &slice, &inserted) &&
         have_one_type(inserted.part, slice.part) && mica_fold_to_value(fold, inserted.part);
}

bool tensor_fold_insert_slice(const mica_op *op, mica_fold *fold) {
  mica_slice slice, other, third;
  if (!mica_op_get_slice(op, &slice))
    return false;
  if (have_one_type(slice.whole, slice.part) && mica_slice_is_whole(&slice))
    return mica_fold_to_value(fold, slice.part);
  bool changes_nothing = comes_from(slice.part, "tensor.extract_slice", &slice, &other) && other.whole == slice.whole;
  for (size_t i = 0; i < slice.rank; i++)
    changes_nothing |= !slice.sizes[i].value && !slice.sizes[i].constant;
  if (changes_nothing)
    return mica_fold_to_value(fold, slice.whole);
  return comes_from(slice.whole, "tensor.insert_slice", &slice, &other) &&
         !comes_from(other.whole, "tensor.insert_slice", &slice, &third) &&
         mica_fold_set_field(fold, "dest", &other.whole, 1);
}

// Padding and joining

bool tensor_fold_pad(const mica_op *op, mica_fold *fold) {
  return mica_op_field_type(op, "source") == result_type(op) && is_static(result_type(op)) &&
         !mica_op_attr(op, "nofold") && mica_fold_to_value(fold, mica_op_field(op, "source"));
}
