// Reading and building the converted forms of a ranked memref. Its LLVM type tells which of the three a value has:
//
//     descriptor   struct<(ptr, ptr, index, array<sizes>, array<strides>)>, without the arrays at rank zero
//     plain        struct<(ptr, index...)>, with each dynamic size of a memref whose layout is the identity
//     bare         ptr, where the type states all else
#include "run.h"

static const mica_index zero = {.constant = 0}, one = {.constant = 1};

// A converted memref.
typedef struct reader {
  const mica_llvm_site *site;
  const mica_type *type;
  mica_value *value;
  int64_t *strides, offset; // As the type states them.
} reader;

static reader open_reader(const mica_llvm_site *site, const mica_type *type, mica_value *value) {
  const size_t rank = mica_type_rank(type) == MICA_UNRANKED ? 0 : mica_type_rank(type);
  reader memref = {site, type, value, MICA_SCRATCH(run_of(site)->context, int64_t, rank), 0};
  if (!mica_type_get_strides(type, memref.strides, &memref.offset))
    memref.value = NULL;
  return memref;
}

static reader read_memref(const mica_llvm_site *site, mica_value *memref) {
  const mica_type *type = memref ? mica_value_type(memref) : NULL;
  return open_reader(site, type,
                     mica_llvm_convert_type(site, type) ? mica_rewriter_convert_value(site->rewriter, memref) : NULL);
}

static bool is_descriptor(const mica_type *form) {
  return llvm_is_pointer(mica_llvm_member(form, MICA_LLVM_ALIGNED));
}

// Where a dynamic size is in the plain form.
static int64_t plain_place(const mica_type *type, size_t dimension) {
  int64_t place = 1;
  for (size_t i = 0; i < dimension; i++)
    place += mica_type_shape(type)[i] == MICA_DYNAMIC;
  return place;
}

static int64_t stated_part(const reader *memref, mica_llvm_memref_part part, size_t dimension) {
  return part == MICA_LLVM_OFFSET   ? memref->offset
         : part == MICA_LLVM_SIZE   ? mica_type_shape(memref->type)[dimension]
         : part == MICA_LLVM_STRIDE ? memref->strides[dimension]
                                    : MICA_DYNAMIC;
}

static mica_index member_at(const reader *memref, int64_t first, size_t second, size_t count) {
  return (mica_index){
      mica_llvm_extract(memref->site->builder, memref->value, (int64_t[]){first, (int64_t)second}, count),
      MICA_DYNAMIC};
}

static mica_index read_part(const reader *memref, mica_llvm_memref_part part, size_t dimension) {
  if (!memref->value || (part >= MICA_LLVM_SIZE && dimension >= mica_type_rank(memref->type)))
    return (mica_index){NULL, MICA_DYNAMIC};
  const mica_type *form = mica_value_type(memref->value);
  if (stated_part(memref, part, dimension) != MICA_DYNAMIC)
    return (mica_index){.constant = stated_part(memref, part, dimension)};
  if (is_descriptor(form))
    return member_at(memref, part, dimension, part >= MICA_LLVM_SIZE ? 2 : 1);
  if (part != MICA_LLVM_STRIDE)
    return member_at(memref, part == MICA_LLVM_SIZE ? plain_place(memref->type, dimension) : 0, 0,
                     !llvm_is_pointer(form));
  mica_index stride = one;
  for (size_t i = mica_type_rank(memref->type); --i > dimension;)
    stride = mica_llvm_multiply_add(memref->site, stride, read_part(memref, MICA_LLVM_SIZE, i), zero);
  return stride;
}

mica_index mica_llvm_memref_read(const mica_llvm_site *site, mica_value *memref, mica_llvm_memref_part part,
                                 size_t dimension) {
  const reader source = read_memref(site, memref);
  return read_part(&source, part, dimension);
}

// Building

static mica_value *with_member(const mica_llvm_site *site, mica_value *whole, mica_value *member, int64_t place) {
  return mica_llvm_insert(site->builder, whole, member, &place, 1);
}

static mica_value *build_form(const mica_llvm_site *site, const mica_type *type, const mica_type *form,
                              mica_value *allocated, mica_value *aligned, const mica_layout *layout) {
  if (llvm_is_pointer(form))
    return aligned;
  mica_value *whole = MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(form));
  if (!is_descriptor(form)) {
    whole = with_member(site, whole, aligned, 0);
    for (size_t i = 0; i < layout->rank; i++)
      if (mica_type_shape(type)[i] == MICA_DYNAMIC)
        whole = with_member(site, whole, mica_llvm_index(site, layout->sizes[i]), plain_place(type, i));
    return whole;
  }
  whole = with_member(site, with_member(site, whole, allocated, MICA_LLVM_ALLOCATED), aligned, MICA_LLVM_ALIGNED);
  whole = with_member(site, whole, mica_llvm_index(site, layout->offset), MICA_LLVM_OFFSET);
  for (int64_t part = MICA_LLVM_SIZE; part <= MICA_LLVM_STRIDE; part++)
    for (size_t i = 0; i < layout->rank; i++) {
      mica_value *entry = mica_llvm_index(site, (part == MICA_LLVM_SIZE ? layout->sizes : layout->strides)[i]);
      whole = mica_llvm_insert(site->builder, whole, entry, (int64_t[]){part, (int64_t)i}, 2);
    }
  return whole;
}

mica_value *mica_llvm_memref_build(const mica_llvm_site *site, const mica_type *type, mica_value *allocated,
                                   mica_value *aligned, const mica_layout *layout) {
  return mica_type_rank(type) == layout->rank
             ? build_form(site, type, mica_llvm_convert_type(site, type), allocated, aligned, layout)
             : NULL;
}

mica_value *mica_llvm_memref_change_form(const mica_llvm_site *site, const mica_type *type, mica_value *value,
                                         const mica_type *form) {
  if (!value || mica_value_type(value) == form)
    return value;
  const reader source = open_reader(site, type, value);
  mica_value *pointer = read_part(&source, MICA_LLVM_ALIGNED, 0).value;
  if (!pointer || llvm_is_pointer(form))
    return pointer;
  const size_t rank = mica_type_rank(type);
  mica_index *entries = MICA_SCRATCH(run_of(site)->context, mica_index, 2 * rank);
  const mica_layout layout = {rank, entries, entries + rank, .offset = read_part(&source, MICA_LLVM_OFFSET, 0)};
  for (size_t i = 0; i < rank; i++) {
    layout.sizes[i] = read_part(&source, MICA_LLVM_SIZE, i);
    layout.strides[i] = is_descriptor(form) ? read_part(&source, MICA_LLVM_STRIDE, i) : zero;
  }
  return build_form(site, type, form, pointer, pointer, &layout);
}

// Addresses

// Within a buffer no sum or product of the address wraps, which lets LLVM widen and vectorize the loops around it.
static void promise_no_wrap(const mica_op *first, const mica_op *last) {
  for (mica_op *op = mica_op_previous(last); op != first; op = mica_op_previous(op))
    if (mica_op_is(op, "llvm.mul") || mica_op_is(op, "llvm.add"))
      mica_op_set_attr(op, "overflowFlags", mica_attr_enum_case(mica_op_context(op), "llvm.overflow_flags", "nsw"));
}

mica_value *mica_llvm_element_address(const mica_llvm_site *site, mica_value *memref, mica_value *const *indices,
                                      bool is_in_bounds) {
  const reader source = read_memref(site, memref);
  mica_value *base = read_part(&source, MICA_LLVM_ALIGNED, 0).value;
  const mica_type *element = base ? mica_llvm_convert_type(site, mica_type_element(source.type)) : NULL;
  if (!element || (mica_type_rank(source.type) && !IS_GIVEN(mica_type_context(element), indices)))
    return NULL;
  const mica_op *next = mica_builder_next_op(site->builder);
  const mica_op *before = next ? mica_op_previous(next) : mica_block_last_op(mica_builder_block(site->builder));
  mica_index offset = read_part(&source, MICA_LLVM_OFFSET, 0);
  for (size_t i = 0; i < mica_type_rank(source.type); i++)
    offset = mica_llvm_multiply_add(site, (mica_index){indices[i], MICA_DYNAMIC},
                                    read_part(&source, MICA_LLVM_STRIDE, i), offset);
  if (!offset.value && !offset.constant)
    return base;
  const mica_attr *flags =
      is_in_bounds ? mica_attr_enum_case(mica_type_context(element), "llvm.no_wrap_flags", "inbounds") : NULL;
  mica_value *address =
      MICA_BUILD_VALUE(site->builder, "llvm.getelementptr", MICA_FIELDS(MICA_FIELD("base", base)),
                       MICA_INDEX_LISTS(MICA_INDICES("dynamicIndices", {mica_llvm_index(site, offset), MICA_DYNAMIC})),
                       MICA_RESULTS(mica_value_type(base)),
                       MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(element)}, {"noWrapFlags", flags}));
  if (address && is_in_bounds)
    promise_no_wrap(before, mica_value_op(address));
  return address;
}
