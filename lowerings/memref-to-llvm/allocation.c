// Where buffers come from: the heap, the stack and globals.
#include "lower.h"

static const mica_type *result_type(const mica_llvm_site *site) {
  return mica_value_type(mica_op_result(site->op, 0));
}

// How far a dimension reaches past the offset. An empty one does not, nor one that runs backwards.
static mica_index reach_of(const mica_llvm_site *site, mica_index size, mica_index stride) {
  const mica_index reach = product(site, mica_llvm_multiply_add(site, size, CONSTANT(1), CONSTANT(-1)), stride);
  if (!reach.value)
    return CONSTANT(reach.constant > 0 ? reach.constant : 0);
  mica_value *value = mica_llvm_index(site, reach), *zero = mica_llvm_index(site, CONSTANT(0));
  return VALUE(MICA_BUILD_VALUE(site->builder, "llvm.intr.smax", MICA_OPERANDS(value, zero)));
}

static mica_index stated_or_next(int64_t stated, mica_value ***values) {
  return stated == MICA_DYNAMIC ? VALUE(*(*values)++) : CONSTANT(stated);
}

// Lays out an op's new buffer, and finds how many elements its memory needs.
static bool lay_out(const mica_llvm_site *site, mica_layout *layout, mica_index *count) {
  const mica_type *type = result_type(site);
  mica_value **sizes = mica_op_field_values(site->op, "sizes", NULL);
  *layout = new_layout(site, mica_type_rank(type));
  for (size_t i = 0; i < layout->rank; i++)
    layout->sizes[i] = stated_or_next(mica_type_shape(type)[i], &sizes);
  if (!mica_type_layout(type)) {
    *count = pack_strides(site, layout);
    return true;
  }
  size_t symbol_count;
  mica_value **symbols = mica_op_field_values(site->op, "symbols", &symbol_count);
  int64_t *strides = MICA_SCRATCH(mica_type_context(type), int64_t, layout->rank), offset;
  if (!mica_type_get_strides(type, strides, &offset) ||
      (symbol_count && mica_attr_kind_of(mica_type_layout(type)) != MICA_ATTR_STRIDED))
    return mica_rewriter_decline(site->rewriter, "a layout with symbols must be written as 'strided'");
  layout->offset = stated_or_next(offset, &symbols);
  *count = mica_llvm_multiply_add(site, layout->offset, CONSTANT(1), CONSTANT(1));
  for (size_t i = 0; i < layout->rank; i++) {
    layout->strides[i] = stated_or_next(strides[i], &symbols);
    *count = mica_llvm_multiply_add(site, reach_of(site, layout->sizes[i], layout->strides[i]), CONSTANT(1), *count);
  }
  return true;
}

// An access takes an element to be aligned as its type is, whatever the op asks for.
static int64_t alignment_of(const mica_llvm_site *site, const mica_type *memref) {
  const int64_t stated = mica_attr_int_value(mica_op_attr(site->op, "alignment"));
  mica_llvm_layout element;
  return mica_llvm_type_layout(site->op, element_type(site, memref), &element) && (int64_t)element.alignment > stated
             ? (int64_t)element.alignment
             : stated;
}

// Only if the op states one.
static const mica_attr *alignment_attr(const mica_llvm_site *site, const mica_type *memref) {
  return mica_op_attr(site->op, "alignment")
             ? mica_attr_int(mica_type_int(mica_type_context(memref), 64), alignment_of(site, memref))
             : NULL;
}

// The heap

static mica_value *call_allocator(const mica_llvm_site *site, const char *name, const char *generic_name,
                                  mica_value *const *arguments, size_t count) {
  const mica_op *call =
      mica_llvm_call(site, mica_llvm_option(site->pass, "use-generic-functions") ? generic_name : name, arguments,
                     count, mica_llvm_type_pointer(mica_op_context(site->op), 0));
  return call ? in_address_space(site, mica_op_result(call, 0), pointer_type(site, result_type(site))) : NULL;
}

static mica_value *with_constant(const mica_llvm_site *site, const char *name, mica_value *value, int64_t constant) {
  return MICA_BUILD_VALUE(site->builder, name,
                          MICA_OPERANDS(value, mica_llvm_int(site->builder, mica_value_type(value), constant)));
}

// `size_type` is any integer that is wide enough for the alignment.
static mica_value *align_up(const mica_llvm_site *site, mica_value *pointer, const mica_type *size_type,
                            int64_t alignment) {
  mica_value *address =
      MICA_BUILD_VALUE(site->builder, "llvm.ptrtoint", MICA_OPERANDS(pointer), MICA_RESULTS(size_type));
  mica_value *gap = with_constant(site, "llvm.and", with_constant(site, "llvm.mul", address, -1), alignment - 1);
  return step_over(site, pointer, mica_type_int(mica_type_context(size_type), 8), VALUE(gap));
}

// Under the plain convention a memref has one pointer, which C may pass to `free`.
static bool allocate(const mica_llvm_site *site, mica_index count, mica_value **allocated, mica_value **aligned) {
  mica_value *size = mica_llvm_size_of(site, element_type(site, result_type(site)), count);
  if (!size)
    return false;
  const int64_t alignment = alignment_of(site, result_type(site)),
                given_by_malloc = 2 * mica_type_width(mica_value_type(size)) / 8;
  const bool is_enough = alignment <= given_by_malloc, must_use = mica_llvm_option(site->pass, "use-aligned-alloc");
  if (must_use || (!is_enough && mica_llvm_option(site->pass, "convention"))) {
    const int64_t asked = is_enough ? given_by_malloc : alignment;
    size = with_constant(site, "llvm.and", with_constant(site, "llvm.add", size, asked - 1), -asked);
    mica_value *arguments[] = {mica_llvm_int(site->builder, mica_value_type(size), asked), size};
    *aligned = *allocated = call_allocator(site, "aligned_alloc", "_mlir_memref_to_llvm_aligned_alloc", arguments, 2);
  } else {
    size = is_enough ? size : with_constant(site, "llvm.add", size, alignment);
    *allocated = call_allocator(site, "malloc", "_mlir_memref_to_llvm_alloc", &size, 1);
    *aligned = is_enough || !*allocated ? *allocated : align_up(site, *allocated, mica_value_type(size), alignment);
  }
  return *aligned != NULL;
}

static bool release(const mica_llvm_site *site, mica_value *memref) {
  mica_value *allocated = mica_llvm_memref_read(site, as_ranked(site, memref, 0), MICA_LLVM_ALLOCATED, 0).value;
  allocated = in_address_space(site, allocated, mica_llvm_type_pointer(mica_op_context(site->op), 0));
  const char *name = mica_llvm_option(site->pass, "use-generic-functions") ? "_mlir_memref_to_llvm_free" : "free";
  return mica_llvm_call(site, name, &allocated, 1, NULL) != NULL;
}

mica_value *build_alloc(mica_llvm_site *site) {
  mica_layout layout;
  mica_index count;
  mica_value *allocated, *aligned;
  return lay_out(site, &layout, &count) && allocate(site, count, &allocated, &aligned)
             ? mica_llvm_memref_build(site, result_type(site), allocated, aligned, &layout)
             : NULL;
}

bool lower_dealloc(mica_llvm_site *site) {
  return release(site, mica_op_field(site->op, "memref"));
}

// C's `realloc` would keep no alignment.
mica_value *build_realloc(mica_llvm_site *site) {
  mica_value *source = mica_op_field(site->op, "source"), *allocated, *aligned;
  mica_layout layout;
  mica_index count;
  if (!lay_out(site, &layout, &count) || !allocate(site, count, &allocated, &aligned))
    return NULL;
  mica_value *old_count = mica_llvm_index(site, mica_llvm_memref_read(site, source, MICA_LLVM_SIZE, 0));
  mica_value *kept =
      MICA_BUILD_VALUE(site->builder, "llvm.intr.umin", MICA_OPERANDS(old_count, mica_llvm_index(site, count)));
  mica_value *size = mica_llvm_size_of(site, element_type(site, result_type(site)), VALUE(kept));
  return copy_bytes(site, "llvm.intr.memcpy", aligned, first_element(site, source), size) && release(site, source)
             ? mica_llvm_memref_build(site, result_type(site), allocated, aligned, &layout)
             : NULL;
}

// The stack

// In a loop it would take more stack on each turn. One place serves all turns if no turn can hand its address on.
mica_value *build_alloca(mica_llvm_site *site) {
  const mica_type *type = result_type(site), *element = element_type(site, type);
  mica_layout layout;
  mica_index count;
  if (!element || !lay_out(site, &layout, &count))
    return NULL;
  mica_block *entry =
      count.value || mica_value_escapes(mica_op_result(site->op, 0)) ? NULL : mica_op_allocation_entry(site->op);
  if (entry && entry != mica_op_block(site->op))
    mica_builder_set_point(site->builder, entry, mica_block_first_op(entry));
  mica_value *pointer = MICA_BUILD_VALUE(
      site->builder, "llvm.alloca", MICA_OPERANDS(mica_llvm_index(site, count)), MICA_RESULTS(pointer_type(site, type)),
      MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(element)}, {"alignment", alignment_attr(site, type)}));
  mica_builder_set_before(site->builder, site->op);
  return mica_llvm_memref_build(site, type, pointer, pointer, &layout);
}

// Globals

// The nest of arrays that holds a global's elements.
static const mica_type *storage_type(const mica_llvm_site *site, const mica_type *memref) {
  if (mica_type_layout(memref))
    return mica_rewriter_decline(site->rewriter, "a global cannot have a layout"), NULL;
  const mica_type *type = pointer_type(site, memref) ? element_type(site, memref) : NULL;
  for (size_t i = mica_type_rank(memref); i-- > 0;)
    type = mica_llvm_type_array(type, (uint64_t)mica_type_shape(memref)[i]);
  return type;
}

static const mica_attr *only_element(const mica_attr *elements) {
  mica_number number = {0};
  const mica_attr *element =
      mica_attr_get_number(elements, &number) ? mica_attr_number(mica_elements_type(elements), &number) : NULL;
  mica_number_clear(&number);
  return element;
}

static const mica_attr *linkage_of(const mica_llvm_site *site) {
  const bool is_local = mica_op_attr(site->op, "initial_value") && mica_symbol_visibility(site->op) != MICA_PUBLIC;
  const char *name = !is_local ? "external" : mica_llvm_option(site->pass, "convention") ? "internal" : "private";
  return mica_attr_enum_case(mica_op_context(site->op), "llvm.linkage", name);
}

bool lower_global(mica_llvm_site *site) {
  const mica_op *op = site->op;
  const mica_type *memref = mica_attr_as_type(mica_op_attr(op, "type")), *type = storage_type(site, memref);
  const mica_attr *value = mica_op_attr(op, "initial_value");
  const bool is_uninitialized = mica_attr_kind_of(value) == MICA_ATTR_UNIT;
  if (!type)
    return false;
  if (value && !is_uninitialized && !mica_type_rank(memref)) {
    type = only_element(value) ? type : mica_llvm_type_array(type, 1);
    value = only_element(value) ? only_element(value) : value;
  }
  const mica_attr *space =
      mica_attr_int(mica_type_int(mica_op_context(op), 32), mica_llvm_address_space(pointer_type(site, memref)));
  const mica_op *global =
      MICA_BUILD(site->builder, "llvm.mlir.global",
                 MICA_NAMED_ATTRS({"sym_name", mica_symbol_name(op)}, {"global_type", mica_type_as_attr(type)},
                                  {"linkage", linkage_of(site)}, {"value", is_uninitialized ? NULL : value},
                                  {"constant", mica_op_attr(op, "constant")},
                                  {"alignment", alignment_attr(site, memref)}, {"addr_space", space}));
  if (!global || !is_uninitialized)
    return global != NULL;
  mica_builder_add_block(site->builder, mica_op_region(global, 0), NULL, 0);
  const char *name = mica_llvm_option(site->pass, "convention") ? "llvm.mlir.zero" : "llvm.mlir.undef";
  return MICA_BUILD(site->builder, "llvm.return",
                    MICA_OPERANDS(MICA_BUILD_VALUE(site->builder, name, MICA_RESULTS(type)))) != NULL;
}

mica_value *build_get_global(mica_llvm_site *site) {
  const mica_type *type = result_type(site);
  const mica_layout layout = new_layout(site, mica_type_rank(type));
  if (!storage_type(site, type))
    return NULL;
  for (size_t i = 0; i < layout.rank; i++)
    layout.sizes[i] = CONSTANT(mica_type_shape(type)[i]);
  pack_strides(site, &layout);
  mica_value *pointer = MICA_BUILD_VALUE(site->builder, "llvm.mlir.addressof", MICA_RESULTS(pointer_type(site, type)),
                                         MICA_NAMED_ATTRS({"global_name", mica_op_attr(site->op, "name")}));
  return mica_llvm_memref_build(site, type, pointer, pointer, &layout);
}
