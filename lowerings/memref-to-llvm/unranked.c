// An unranked memref is its rank, and a pointer to the descriptor of that rank, which is on the stack.
#include "lower.h"

enum { RANK, DESCRIPTOR };

// The type of this rank that states nothing else.
static const mica_type *vague_type(const mica_type *type, size_t rank) {
  mica_context *context = mica_type_context(type);
  int64_t *unknown = MICA_SCRATCH(context, int64_t, rank);
  for (size_t i = 0; i < rank; i++)
    unknown[i] = MICA_DYNAMIC;
  return mica_type_memref(mica_type_element(type), unknown, rank,
                          mica_attr_strided(context, MICA_DYNAMIC, unknown, rank), mica_type_memory_space(type));
}

static mica_value *member(const mica_llvm_site *site, mica_value *whole, int64_t place) {
  return mica_llvm_extract(site->builder, whole, &place, 1);
}

static mica_value *with_member(const mica_llvm_site *site, mica_value *whole, int64_t place, mica_value *value) {
  return mica_llvm_insert(site->builder, whole, value, &place, 1);
}

static mica_value *put_together(const mica_llvm_site *site, mica_index rank, mica_value *descriptor) {
  mica_context *context = mica_op_context(site->op);
  const mica_type *type =
      mica_llvm_type_struct(context, (const mica_type *[]){site->index, mica_llvm_type_pointer(context, 0)}, 2, false);
  mica_value *whole = MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(type));
  return with_member(site, with_member(site, whole, RANK, mica_llvm_index(site, rank)), DESCRIPTOR, descriptor);
}

mica_value *as_ranked(const mica_llvm_site *site, mica_value *memref, size_t rank) {
  if (!is_unranked(memref))
    return memref;
  const mica_type *type = vague_type(mica_value_type(memref), rank);
  mica_value *address = member(site, mica_rewriter_convert_value(site->rewriter, memref), DESCRIPTOR);
  return MICA_BUILD_VALUE(site->builder, "builtin.unrealized_conversion_cast",
                          MICA_OPERANDS(load(site, address, mica_llvm_descriptor_type(site, type))),
                          MICA_RESULTS(type));
}

static mica_value *make_room(const mica_llvm_site *site, const mica_type *type, mica_index count) {
  return MICA_BUILD_VALUE(site->builder, "llvm.alloca", MICA_OPERANDS(mica_llvm_index(site, count)),
                          MICA_RESULTS(mica_llvm_type_pointer(mica_op_context(site->op), 0)),
                          MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}));
}

mica_value *as_unranked(const mica_llvm_site *site, mica_value *memref, bool escapes) {
  mica_value *converted = mica_rewriter_convert_value(site->rewriter, memref);
  const mica_type *type = mica_value_type(memref), *form = mica_llvm_descriptor_type(site, type);
  if (is_unranked(memref) || !form)
    return form ? converted : NULL;
  mica_value *address = escapes ? make_room(site, form, CONSTANT(1)) : mica_llvm_stack_slot(site, form);
  store(site, mica_llvm_memref_change_form(site, type, converted, form), address);
  return put_together(site, CONSTANT((int64_t)mica_type_rank(type)), address);
}

mica_index rank_of(const mica_llvm_site *site, mica_value *memref) {
  return is_unranked(memref) ? VALUE(member(site, mica_rewriter_convert_value(site->rewriter, memref), RANK))
                             : CONSTANT((int64_t)mica_type_rank(mica_value_type(memref)));
}

mica_value *unranked_entry(const mica_llvm_site *site, const mica_type *type, mica_value *unranked,
                           mica_llvm_memref_part part, mica_index dimension) {
  mica_value *address = member(site, unranked, DESCRIPTOR);
  if (part == MICA_LLVM_STRIDE)
    dimension = mica_llvm_multiply_add(site, VALUE(member(site, unranked, RANK)), CONSTANT(1), dimension);
  const mica_index path[] = {CONSTANT(0), CONSTANT(MICA_LLVM_SIZE), VALUE(mica_llvm_index(site, dimension))};
  return MICA_BUILD_VALUE(
      site->builder, "llvm.getelementptr", MICA_FIELDS(MICA_FIELD("base", address)),
      MICA_INDEX_LISTS({"dynamicIndices", path, MICA_COUNT(path)}),
      MICA_RESULTS(mica_llvm_type_pointer(mica_type_context(type), 0)),
      MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(mica_llvm_descriptor_type(site, vague_type(type, 1)))}));
}

// An unranked result with the pointers and offset of the op's source, whose sizes and strides are yet to be written.
// A descriptor of rank zero is larger than two indices, so one more of those than the rank is room enough.
static mica_value *start_result(const mica_llvm_site *site, mica_index rank) {
  const mica_type *type = vague_type(mica_op_field_type(site->op, "result"), 0), *pointer = pointer_type(site, type);
  mica_value *source = as_ranked(site, mica_op_field(site->op, "source"), 0);
  mica_value *allocated =
      in_address_space(site, mica_llvm_memref_read(site, source, MICA_LLVM_ALLOCATED, 0).value, pointer);
  mica_value *aligned =
      in_address_space(site, mica_llvm_memref_read(site, source, MICA_LLVM_ALIGNED, 0).value, pointer);
  const mica_layout layout = {.offset = mica_llvm_memref_read(site, source, MICA_LLVM_OFFSET, 0)};
  mica_value *address = make_room(site, mica_llvm_descriptor_type(site, type),
                                  mica_llvm_multiply_add(site, rank, CONSTANT(1), CONSTANT(1)));
  return store(site, mica_llvm_memref_build(site, type, allocated, aligned, &layout), address)
             ? put_together(site, rank, address)
             : NULL;
}

mica_value *build_unranked_cast(mica_llvm_site *site) {
  mica_value *source = mica_op_field(site->op, "source");
  const mica_type *from = mica_value_type(source), *to = mica_op_field_type(site->op, "result");
  if (pointer_type(site, from) == pointer_type(site, to))
    return as_unranked(site, source, mica_value_escapes(mica_op_result(site->op, 0)));
  const mica_index rank = rank_of(site, source);
  mica_value *result = start_result(site, rank);
  mica_value *read = unranked_entry(site, from, site->operands[0], MICA_LLVM_SIZE, CONSTANT(0));
  mica_value *written = unranked_entry(site, to, result, MICA_LLVM_SIZE, CONSTANT(0));
  return copy_bytes(site, "llvm.intr.memcpy", written, read,
                    mica_llvm_size_of(site, mica_llvm_type_array(site->index, 2), rank))
             ? result
             : NULL;
}

// It goes from the last dimension to the first, and carries the stride.
mica_value *build_unranked_reshape(mica_llvm_site *site) {
  mica_block *rest = mica_llvm_split_block(site);
  if (!rest)
    return NULL;
  const mica_type *type = mica_op_field_type(site->op, "result");
  const mica_index rank = mica_llvm_memref_read(site, mica_op_field(site->op, "shape"), MICA_LLVM_SIZE, 0);
  const mica_index last = mica_llvm_multiply_add(site, rank, CONSTANT(1), CONSTANT(-1));
  mica_value *result = start_result(site, rank);
  const loop backwards = begin_loop(site, rank, mica_llvm_index(site, CONSTANT(1)));
  const mica_index dimension = mica_llvm_multiply_add(site, VALUE(backwards.counter), CONSTANT(-1), last);
  mica_value *size = read_new_size(site, dimension.value);
  store(site, size, unranked_entry(site, type, result, MICA_LLVM_SIZE, dimension));
  store(site, backwards.carried, unranked_entry(site, type, result, MICA_LLVM_STRIDE, dimension));
  end_loop(site, &backwards, product(site, VALUE(backwards.carried), VALUE(size)).value);
  return size && jump(site, rest, NULL, 0) ? result : NULL;
}
