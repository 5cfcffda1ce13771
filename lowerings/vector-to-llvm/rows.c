// Taking vectors apart into rows and joining them again, and the simplest work on one row.
#include "rows.h"

// Shapes

shape shape_of(const mica_type *type) {
  const size_t rank = mica_type_kind_of(type) == MICA_TYPE_VECTOR ? mica_type_rank(type) : 0;
  const shape sizes = {rank, MICA_SCRATCH(mica_type_context(type), int64_t, rank),
                       rank && mica_type_is_scalable(type, rank - 1)};
  for (size_t i = 0; i < rank; i++)
    sizes.sizes[i] = mica_type_shape(type)[i] * (mica_type_is_scalable(type, i) ? SAMPLE_VSCALE : 1);
  return sizes;
}

shape shape_select(const mica_llvm_site *site, shape whole, const int64_t *dimensions, size_t rank) {
  const shape part = {rank, SCRATCH(site, int64_t, rank),
                      whole.is_scalable && rank && dimensions[rank - 1] == (int64_t)whole.rank - 1};
  for (size_t i = 0; i < rank; i++)
    part.sizes[i] = dimensions[i] == MICA_VECTOR_BROADCAST ? 1 : whole.sizes[dimensions[i]];
  return part;
}

size_t shape_count(shape sizes, size_t rank) {
  size_t count = 1;
  for (size_t i = 0; i < rank; i++)
    count *= (size_t)sizes.sizes[i];
  return count;
}

bool shape_advance(shape sizes, size_t rank, int64_t *position) {
  for (size_t i = rank; i-- > 0; position[i] = 0)
    if (++position[i] < sizes.sizes[i])
      return true;
  return false;
}

const mica_type *shape_row_type(shape sizes, const mica_type *scalar) {
  const int64_t length = sizes.rank ? sizes.sizes[sizes.rank - 1] / (sizes.is_scalable ? SAMPLE_VSCALE : 1) : 1;
  return mica_type_vector(scalar, &length, 1, &sizes.is_scalable);
}

// Single rows

bool row_is_scalable(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_VECTOR && mica_type_is_scalable(type, 0);
}

size_t row_length(const mica_type *type) {
  if (mica_type_kind_of(type) != MICA_TYPE_VECTOR)
    return 1;
  return (size_t)mica_type_shape(type)[0] * (row_is_scalable(type) ? SAMPLE_VSCALE : 1);
}

mica_value *row_poison(const mica_llvm_site *site, const mica_type *type) {
  return MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(type));
}

mica_value *row_extract(const mica_llvm_site *site, mica_value *row, mica_index index) {
  if (mica_type_kind_of(mica_value_type(row)) != MICA_TYPE_VECTOR)
    return row;
  return BUILD(site, "llvm.extractelement", row, mica_llvm_index(site, index));
}

mica_value *row_insert(const mica_llvm_site *site, mica_value *row, mica_value *scalar, mica_index index) {
  return BUILD(site, "llvm.insertelement", row, scalar, mica_llvm_index(site, index));
}

mica_value *row_shuffle(const mica_llvm_site *site, mica_value *first, mica_value *second, const int64_t *mask,
                        size_t length) {
  const mica_attr *numbers = mica_attr_int_array(mica_type_int(mica_op_context(site->op), 32), mask, length);
  return MICA_BUILD_VALUE(site->builder, "llvm.shufflevector", MICA_OPERANDS(first, second),
                          MICA_NAMED_ATTRS({"mask", numbers}));
}

mica_value *row_splat(const mica_llvm_site *site, mica_value *scalar, const mica_type *type) {
  const size_t length = (size_t)mica_type_shape(type)[0];
  mica_value *poison = row_poison(site, type), *first = row_insert(site, poison, scalar, (mica_index){0});
  return row_length(type) == 1 ? first : row_shuffle(site, first, poison, SCRATCH(site, int64_t, length), length);
}

mica_value *row_steps(const mica_llvm_site *site, const mica_type *type) {
  if (row_is_scalable(type))
    return MICA_BUILD_VALUE(site->builder, "llvm.intr.stepvector", MICA_RESULTS(type));
  const size_t length = row_length(type);
  int64_t *steps = SCRATCH(site, int64_t, length);
  const uint32_t width = mica_type_width(mica_type_element(type));
  for (size_t i = 0; i < length; i++)
    steps[i] = (int64_t)(width < 64 ? i % ((uint64_t)1 << width) : i);
  const mica_type *whole_bytes = mica_type_int(mica_type_context(type), (width + 7) / 8 * 8);
  const mica_str data = mica_elements_data(mica_attr_int_array(whole_bytes, steps, length));
  return MICA_BUILD_VALUE(site->builder, "llvm.mlir.constant", MICA_RESULTS(type),
                          MICA_NAMED_ATTRS({"value", mica_attr_dense(type, data)}));
}

// Lists of rows

rows rows_create(const mica_llvm_site *site, const mica_type *type, size_t count) {
  return (rows){type, count, SCRATCH(site, mica_value *, count)};
}

// The sizes of the arrays around the rows of a converted type.
static shape array_shape(const mica_type *type, const mica_type **row) {
  MICA_VECTOR(int64_t) *sizes = mica_vector_create(mica_context_scratch(mica_type_context(type)));
  for (*row = type; mica_type_is(*row, "llvm.array"); *row = mica_llvm_member(*row, 0))
    MICA_VECTOR_PUSH(sizes, (int64_t)mica_llvm_member_count(*row));
  return (shape){sizes->count, .sizes = sizes->items};
}

// Takes rows from the insertions that made an array, and returns the array that those started with. It looks no
// further back than one join would reach, so that a long chain does not take quadratic time.
static mica_value *find_inserted_rows(mica_value *array, shape sizes, rows found) {
  for (size_t i = 0; i < found.count && mica_op_is(mica_value_op(array), "llvm.insertvalue"); i++) {
    const mica_op *insertion = mica_value_op(array);
    const mica_attr *position = mica_op_attr(insertion, "position");
    if (mica_elements_count(position) != sizes.rank)
      break;
    int64_t number = 0;
    for (size_t j = 0; j < sizes.rank; j++)
      number = number * sizes.sizes[j] + mica_elements_int(position, j);
    if (!found.items[number])
      found.items[number] = mica_op_field(insertion, "value");
    array = mica_op_field(insertion, "container");
  }
  return array;
}

rows rows_of(const mica_llvm_site *site, mica_value *value) {
  if (!value)
    return (rows){0};
  mica_value *array = mica_rewriter_convert_value(site->rewriter, value);
  const mica_type *type;
  const shape sizes = array_shape(mica_value_type(array), &type);
  const rows parts = rows_create(site, type, shape_count(sizes, sizes.rank));
  array = find_inserted_rows(array, sizes, parts);
  int64_t *position = SCRATCH(site, int64_t, sizes.rank);
  for (size_t i = 0; i < parts.count; i++, shape_advance(sizes, sizes.rank, position))
    if (!parts.items[i])
      parts.items[i] = mica_llvm_extract(site->builder, array, position, sizes.rank);
  return parts;
}

mica_value *rows_join(const mica_llvm_site *site, rows parts, const mica_type *type) {
  const shape sizes = array_shape(type, &(const mica_type *){0});
  mica_value *array = sizes.rank ? row_poison(site, type) : NULL;
  int64_t *position = SCRATCH(site, int64_t, sizes.rank);
  for (size_t i = 0; i < parts.count; i++, shape_advance(sizes, sizes.rank, position))
    array = mica_llvm_insert(site->builder, array, parts.items[i], position, sizes.rank);
  return array;
}

element rows_element(rows parts, size_t index) {
  const size_t length = row_length(parts.type);
  return (element){parts.items[index / length], (uint32_t)(index / length), (uint32_t)(index % length)};
}
