// Reading and writing one row, and `vector.type_cast`.
//
// LLVM packs the bits of a vector's elements, but pads those of an array: `vector<8xi1>` is one byte and `memref<8xi1>`
// eight. So integers are widened to their size in the buffer, and other such elements are moved one by one.
#include "memory.h"

static mica_llvm_layout layout_of(const mica_llvm_site *site, const mica_type *type) {
  mica_llvm_layout layout = {0, 0, 1};
  mica_llvm_type_layout(site->op, type, &layout);
  return layout;
}

static bool is_padded(const mica_llvm_site *site, const mica_type *scalar) {
  return mica_type_width(scalar) && layout_of(site, scalar).stride * 8 != mica_type_width(scalar);
}

static bool is_integer(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_INTEGER;
}

// Addresses

// With a row of counts, this gives a row of pointers.
static mica_value *build_address(const mica_llvm_site *site, mica_value *pointer, const mica_type *type,
                                 mica_value *count) {
  return MICA_BUILD_VALUE(site->builder, "llvm.getelementptr", MICA_FIELDS(MICA_FIELD("base", pointer)),
                          MICA_INDEX_LISTS(MICA_INDICES("dynamicIndices", {count, MICA_DYNAMIC})),
                          MICA_RESULTS(mica_type_with_scalar(mica_value_type(count), mica_value_type(pointer))),
                          MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)}));
}

mica_value *advance_pointer(const mica_llvm_site *site, mica_value *pointer, const mica_type *type, mica_index count) {
  return count.value || count.constant ? build_address(site, pointer, type, mica_llvm_index(site, count)) : pointer;
}

mica_value *advance_past_selected(const mica_llvm_site *site, row_access row) {
  mica_value *ones = BUILD_TYPED(site, "llvm.zext", mica_type_with_scalar(row.type, site->index), row.mask);
  return build_address(site, row.address, row.element,
                       BUILD_TYPED(site, "llvm.intr.vector.reduce.add", site->index, ones));
}

static bool has_unit_stride(row_access row) {
  return !row.stride.value && row.stride.constant == 1;
}

static mica_value *element_addresses(const mica_llvm_site *site, row_access row) {
  const mica_type *indices = mica_type_with_scalar(row.type, site->index);
  mica_value *offsets = row.offsets ? row.offsets : row_steps(site, indices);
  if (!has_unit_stride(row)) {
    offsets = convert_elements(site, offsets, site->index);
    offsets = BUILD(site, "llvm.mul", offsets, row_splat(site, mica_llvm_index(site, row.stride), indices));
  }
  return build_address(site, row.address, row.element, offsets);
}

// Accesses

static const mica_attr *alignment_attr(const mica_llvm_site *site, row_access row, uint32_t width) {
  enum { LARGEST = 1 << 30 }; // That fits an i32. An address with more alignment has this too.
  const int64_t bytes = row.alignment ? mica_attr_int_value(row.alignment)
                                      : (int64_t)layout_of(site, mica_type_scalar(row.type)).alignment;
  return mica_attr_int(mica_type_int(mica_op_context(site->op), width), bytes < LARGEST ? bytes : LARGEST);
}

static mica_value *build_access(const mica_llvm_site *site, row_access row, const char *name,
                                mica_value *const *operands, size_t count, const mica_named_attr attrs[2]) {
  const mica_op *op =
      MICA_BUILD(site->builder, name, .operands = operands, .operand_count = count, .result_types = &row.type,
                 .result_count = !row.is_write, .attrs = attrs, .attr_count = 2);
  return op && !row.is_write ? mica_op_result(op, 0) : NULL;
}

static mica_value *access_plainly(const mica_llvm_site *site, row_access row) {
  const bool is_nontemporal = mica_attr_is_int(mica_op_attr(site->op, "nontemporal"), 1);
  const mica_named_attr attrs[] = {{"alignment", alignment_attr(site, row, 64)},
                                   {"nontemporal", is_nontemporal ? mica_attr_unit(mica_op_context(site->op)) : NULL}};
  return row.is_write ? build_access(site, row, "llvm.store", (mica_value *[]){row.data, row.address}, 2, attrs)
                      : build_access(site, row, "llvm.load", &row.address, 1, attrs);
}

// `names` has the intrinsic that reads, and the one that writes.
static mica_value *access_masked(const mica_llvm_site *site, row_access row, const char *const names[2],
                                 mica_named_attr alignment) {
  mica_value *const read[] = {row.address, row.mask, row.data}, *const write[] = {row.data, row.address, row.mask};
  return build_access(site, row, names[row.is_write], row.is_write ? write : read, row.data ? 3 : 2,
                      (const mica_named_attr[]){alignment, {"nontemporal", NULL}});
}

// These intrinsics state their alignment as an attribute of the pointer.
static mica_value *access_packed(const mica_llvm_site *site, row_access row) {
  static const char *const names[] = {"llvm.intr.masked.expandload", "llvm.intr.masked.compressstore"};
  mica_context *context = mica_op_context(site->op);
  const mica_attr *none = mica_attr_dictionary(context, NULL, NULL, 0), *attrs[] = {none, none, none};
  attrs[row.is_write] =
      mica_dictionary_with(none, mica_attr_string(context, MICA_STR("llvm.align")), alignment_attr(site, row, 64));
  return access_masked(site, row, names, (mica_named_attr){"arg_attrs", mica_attr_array(context, attrs, 3)});
}

static mica_value *access_adjacent(const mica_llvm_site *site, row_access row) {
  static const char *const names[] = {"llvm.intr.masked.load", "llvm.intr.masked.store"};
  if (row.is_packed)
    return access_packed(site, row);
  return row.mask ? access_masked(site, row, names, (mica_named_attr){"alignment", alignment_attr(site, row, 32)})
                  : access_plainly(site, row);
}

static mica_value *access_widened(const mica_llvm_site *site, row_access row) {
  const mica_type *narrow = row.type, *scalar = mica_type_element(narrow);
  row.type = mica_type_with_scalar(
      narrow, mica_type_int(mica_type_context(narrow), (uint32_t)layout_of(site, scalar).stride * 8));
  row.data = row.data ? BUILD_TYPED(site, "llvm.zext", row.type, row.data) : NULL;
  mica_value *read = access_adjacent(site, row);
  return read ? BUILD_TYPED(site, "llvm.trunc", narrow, read) : NULL;
}

static mica_value *access_scattered(const mica_llvm_site *site, row_access row) {
  static const char *const names[] = {"llvm.intr.masked.gather", "llvm.intr.masked.scatter"};
  row.address = element_addresses(site, row);
  row.mask = row.mask ? row.mask : mask_all(site, row.type);
  row.alignment = row.offsets ? row.alignment : NULL;
  return access_masked(site, row, names, (mica_named_attr){"alignment", alignment_attr(site, row, 32)});
}

// This beats a gather, and lets LLVM broadcast an element straight from memory.
static mica_value *access_one_by_one(const mica_llvm_site *site, row_access row) {
  mica_value *result = row.is_write ? NULL : row_poison(site, row.type);
  row_access one = row;
  one.type = mica_type_element(row.type);
  for (mica_index i = {0}; i.constant < (int64_t)row_length(row.type); i.constant++, one.alignment = NULL) {
    one.address = i.constant ? advance_pointer(site, one.address, row.element, row.stride) : row.address;
    one.data = row.is_write ? row_extract(site, row.data, i) : NULL;
    mica_value *read = access_plainly(site, one);
    result = read ? row_insert(site, result, read, i) : NULL;
  }
  return result;
}

static bool is_adjacent(const mica_llvm_site *site, row_access row) {
  const mica_type *scalar = mica_type_element(row.type);
  return (has_unit_stride(row) || row_length(row.type) == 1) && (is_integer(scalar) || !is_padded(site, scalar));
}

bool can_access_row(const mica_llvm_site *site, row_access row, bool is_masked) {
  if (row.is_packed && (!is_adjacent(site, row) || !has_unit_stride(row)))
    return decline(site, "the elements of the base are not known to be adjacent");
  return !row.is_whole_element || !is_masked || !is_padded(site, mica_type_element(row.type)) ||
         decline(site, "LLVM cannot mask an access to packed bits");
}

mica_value *access_row(const mica_llvm_site *site, row_access row) {
  if (row.is_whole_element)
    return access_adjacent(site, row);
  if (!row.offsets && is_adjacent(site, row))
    return (is_padded(site, mica_type_element(row.type)) ? access_widened : access_adjacent)(site, row);
  return (row.mask || row_is_scalable(row.type) ? access_scattered : access_one_by_one)(site, row);
}

// `vector.type_cast`

// Whether the scalars of a buffer lie as they would if none were part of a vector.
static bool is_like_scalars(const mica_llvm_site *site, const mica_type *memref) {
  const shape sizes = shape_of(mica_type_element(memref));
  if (!sizes.rank)
    return true;
  const mica_type *scalar = mica_llvm_convert_type(site, mica_type_scalar(mica_type_element(memref)));
  const mica_type *row = shape_row_type(sizes, scalar);
  return !is_padded(site, scalar) && layout_of(site, row).stride == row_length(row) * layout_of(site, scalar).stride;
}

bool lower_type_cast(mica_llvm_site *site) {
  mica_value *source = mica_op_field(site->op, "source");
  const mica_type *from = mica_value_type(source), *to = mica_value_type(mica_op_result(site->op, 0));
  const bool keeps_rows = shape_of(mica_type_element(from)).rank && shape_of(mica_type_element(to)).rank;
  if (!keeps_rows && !(is_like_scalars(site, from) && is_like_scalars(site, to)))
    return decline(site, "LLVM pads or packs these vectors, so their elements are not where the scalars are");
  const size_t rank = mica_type_rank(to);
  const mica_layout layout = {rank, SCRATCH(site, mica_index, rank), .strides = SCRATCH(site, mica_index, rank)};
  int64_t stride = 1;
  for (size_t i = rank; i-- > 0; stride *= mica_type_shape(to)[i]) {
    layout.sizes[i].constant = mica_type_shape(to)[i];
    layout.strides[i].constant = stride;
  }
  mica_value *allocated = mica_llvm_memref_read(site, source, MICA_LLVM_ALLOCATED, 0).value;
  mica_value *aligned = mica_llvm_memref_read(site, source, MICA_LLVM_ALIGNED, 0).value;
  return (site->results[0] = mica_llvm_memref_build(site, to, allocated, aligned, &layout)) != NULL;
}
