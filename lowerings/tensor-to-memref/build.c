// What the rules share: building allocations and copies.
#include "rules.h"

#include <mica/scf.h>

bool buffer_replace(mica_op *op, mica_value *buffer) {
  if (buffer)
    mica_op_replace(op, &buffer, mica_op_result_count(op));
  return buffer != NULL;
}

mica_value *buffer_allocate(mica_builder *builder, const mica_type *type, const mica_index *sizes) {
  const size_t rank = mica_type_rank(type);
  mica_index *exact = MICA_SCRATCH(mica_type_context(type), mica_index, rank);
  for (size_t i = 0; i < rank; i++) {
    exact[i].constant = mica_type_shape(type)[i];
    if (exact[i].constant == MICA_DYNAMIC)
      exact[i].value = mica_builder_index(builder, sizes[i]);
  }
  return mica_builder_empty(builder, type, exact, rank);
}

mica_value *buffer_allocate_sized(mica_builder *builder, const mica_op *op) {
  const mica_type *type = type_of_result(op);
  mica_index *sizes = MICA_SCRATCH(mica_op_context(op), mica_index, mica_type_rank(type));
  for (size_t i = 0, next = 0; i < mica_type_rank(type); i++)
    if (mica_type_shape(type)[i] == MICA_DYNAMIC)
      sizes[i].value = mica_op_field_at(op, "sizes", next++);
  return buffer_allocate(builder, type_of_result(op), sizes);
}

// A flat buffer with room for all elements, which is reshaped by a list of the sizes.
mica_value *buffer_allocate_unranked(mica_builder *builder, mica_value *like, const mica_type *type) {
  const mica_type *index = mica_type_index(mica_builder_context(builder));
  mica_value *zero = buffer_constant(builder, 0), *one = buffer_constant(builder, 1);
  const mica_index rank = {MICA_BUILD_VALUE(builder, "memref.rank", MICA_OPERANDS(like)), MICA_DYNAMIC};
  mica_value *shape = buffer_allocate(builder, mica_type_memref(index, &rank.constant, 1, NULL, NULL), &rank);
  mica_op *loop = mica_scf_begin_for(builder, zero, rank.value, one, &one, 1);
  mica_value *size = MICA_BUILD_VALUE(builder, "memref.dim", MICA_OPERANDS(like, mica_scf_counter(loop)));
  MICA_BUILD(builder, "memref.store", MICA_OPERANDS(size, shape, mica_scf_counter(loop)));
  mica_value *product = MICA_BUILD_VALUE(builder, "arith.muli", MICA_OPERANDS(mica_scf_carried(loop)[0], size));
  const mica_index count = {mica_scf_end(builder, loop, &product, 1)[0], MICA_DYNAMIC};
  mica_value *flat = mica_builder_empty(builder, type, &count, 1);
  mica_value *buffer = MICA_BUILD_VALUE(builder, "memref.reshape", MICA_OPERANDS(flat, shape), MICA_RESULTS(type));
  MICA_BUILD(builder, "memref.dealloc", MICA_OPERANDS(shape));
  return buffer;
}

mica_value *buffer_constant(mica_builder *builder, int64_t number) {
  return mica_builder_index(builder, (mica_index){.constant = number});
}

bool buffer_copy(mica_builder *builder, mica_value *source, mica_value *target) {
  return MICA_BUILD(builder, "memref.copy", MICA_OPERANDS(source, target)) != NULL;
}

// A slice that starts past the end, where no view can, is empty.
bool buffer_copy_into_slice(mica_builder *builder, mica_value *source, const mica_slice *slice) {
  if (!mica_slice_may_fit(slice))
    return true;
  return buffer_copy(builder, source,
                     MICA_BUILD_VALUE(builder, "memref.subview", MICA_FIELDS(MICA_FIELD("source", slice->whole)),
                                      MICA_SLICE_LISTS(*slice), MICA_RESULTS(mica_slice_type(slice))));
}

bool buffer_copy_at(mica_builder *builder, mica_value *source, mica_value *target, mica_index *offsets) {
  const size_t rank = mica_type_rank(mica_value_type(source));
  const mica_slice slice = {target,
                            source,
                            rank,
                            offsets,
                            mica_builder_sizes(builder, source),
                            .strides = MICA_SCRATCH(mica_builder_context(builder), mica_index, rank)};
  for (size_t i = 0; i < rank; i++)
    slice.strides[i].constant = 1;
  return target && buffer_copy_into_slice(builder, source, &slice);
}

static mica_value *allocate_like(mica_builder *builder, mica_value *source, const mica_type *type) {
  const size_t rank = mica_type_rank(type);
  if (rank == MICA_UNRANKED)
    return buffer_allocate_unranked(builder, source, type);
  mica_index *sizes = MICA_SCRATCH(mica_type_context(type), mica_index, rank);
  for (size_t i = 0; i < rank; i++)
    if (mica_type_shape(type)[i] == MICA_DYNAMIC)
      sizes[i] = mica_builder_size(builder, source, i);
  return buffer_allocate(builder, type, sizes);
}

mica_value *buffer_copy_to_result(mica_builder *builder, const mica_op *op, mica_value *source) {
  const mica_type *type = type_of_result(op);
  mica_value *buffer = allocate_like(builder, source, type);
  if (!buffer_copy(builder, source, buffer))
    return NULL;
  if (!mica_type_refines(mica_value_type(buffer), type))
    mica_value_set_type(buffer, type);
  return mica_builder_cast(builder, buffer, type);
}
