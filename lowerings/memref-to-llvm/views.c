// Views, and the ops that ask about one. Every op that describes its view (mica/layout.h) is lowered by one rule, a
// plugin's too.
#include "lower.h"

static mica_index multiply_add(mica_index a, mica_index b, mica_index c, void *site) {
  return mica_llvm_multiply_add(site, a, b, c);
}

static mica_index if_equal(const mica_llvm_site *site, mica_index index, int64_t number, mica_index a, mica_index b) {
  if (!index.value)
    return index.constant == number ? a : b;
  mica_value *value = mica_llvm_index(site, index),
             *is_equal = mica_llvm_compare(site->builder, "eq", value, mica_llvm_index(site, CONSTANT(number)));
  mica_value *then = mica_llvm_index(site, a), *otherwise = mica_llvm_index(site, b);
  return VALUE(MICA_BUILD_VALUE(site->builder, "llvm.select", MICA_OPERANDS(is_equal, then, otherwise)));
}

static mica_index if_one(mica_index size, mica_index a, mica_index b, void *site) {
  return if_equal(site, size, 1, a, b);
}

static mica_layout read_layout(const mica_llvm_site *site, mica_value *memref) {
  mica_layout layout = new_layout(site, mica_type_rank(mica_value_type(memref)));
  layout.offset = mica_llvm_memref_read(site, memref, MICA_LLVM_OFFSET, 0);
  for (size_t i = 0; i < layout.rank; i++) {
    layout.sizes[i] = mica_llvm_memref_read(site, memref, MICA_LLVM_SIZE, i);
    layout.strides[i] = mica_llvm_memref_read(site, memref, MICA_LLVM_STRIDE, i);
  }
  return layout;
}

// The op's first result, as a view of the memory of a ranked memref.
static mica_value *view_of(const mica_llvm_site *site, mica_value *source, const mica_layout *layout) {
  const mica_type *type = mica_value_type(mica_op_result(site->op, 0)), *pointer = pointer_type(site, type);
  mica_value *allocated =
      in_address_space(site, mica_llvm_memref_read(site, source, MICA_LLVM_ALLOCATED, 0).value, pointer);
  mica_value *aligned =
      in_address_space(site, mica_llvm_memref_read(site, source, MICA_LLVM_ALIGNED, 0).value, pointer);
  aligned = step_over(site, aligned, mica_type_int(mica_type_context(type), 8), layout->byte_shift);
  return mica_llvm_memref_build(site, type, allocated, aligned, layout);
}

// A view is described from the whole layout of its source, of which it may need little.
static void erase_unused(const mica_llvm_site *site, const mica_op *earlier, const mica_value *result) {
  for (mica_op *op = mica_op_previous(site->op), *previous; op != earlier; op = previous) {
    previous = mica_op_previous(op);
    if (op != mica_value_op(result) && mica_op_is_dead(op))
      mica_op_erase(op);
  }
}

// One descriptor serves all types of its rank.
static bool is_same_descriptor(const mica_llvm_site *site) {
  return mica_op_has_trait(site->op, MICA_TRAIT_CAST) && mica_value_type(site->operands[0]) == site->types[0] &&
         site->types[0] == mica_llvm_descriptor_type(site, mica_value_type(mica_op_result(site->op, 0)));
}

mica_value *build_view(mica_llvm_site *site) {
  mica_value *result = mica_op_result_count(site->op) == 1 ? mica_op_result(site->op, 0) : NULL;
  mica_value *source = result ? mica_value_view_source(result) : NULL;
  if (!source || mica_type_kind_of(mica_value_type(result)) != MICA_TYPE_MEMREF ||
      mica_type_kind_of(mica_value_type(source)) != MICA_TYPE_MEMREF)
    return mica_rewriter_decline(site->rewriter, "it makes no one memref of another"), NULL;
  const bool is_cast = mica_op_is(site->op, "memref.cast") || mica_op_is(site->op, "memref.memory_space_cast");
  if (is_unranked(result))
    return is_cast ? build_unranked_cast(site) : NULL;
  if (is_cast && is_same_descriptor(site))
    return site->operands[0];
  const mica_op *earlier = mica_op_previous(site->op);
  source = as_ranked(site, source, is_cast ? mica_type_rank(mica_value_type(result)) : 0);
  const mica_layout layout = read_layout(site, source);
  mica_layout view;
  const mica_index_arithmetic arithmetic = {MICA_INDEX_ARITHMETIC, .multiply_add = multiply_add, .if_one = if_one,
                                            .user_data = site};
  if (!mica_op_describe_view(site->op, &layout, &arithmetic, &view))
    return mica_rewriter_decline(site->rewriter, "it does not describe its view"), NULL;
  mica_value *built = view_of(site, source, &view);
  if (built)
    erase_unused(site, earlier, built);
  return built;
}

mica_value *read_new_size(const mica_llvm_site *site, mica_value *dimension) {
  mica_value *shape = mica_op_field(site->op, "shape");
  const mica_type *type = element_type(site, mica_value_type(shape));
  mica_value *size = load(site, mica_llvm_element_address(site, shape, &dimension, true), type);
  const char *resize = mica_type_width(type) < mica_type_width(site->index) ? "llvm.sext" : "llvm.trunc";
  return type == site->index ? size
                             : MICA_BUILD_VALUE(site->builder, resize, MICA_OPERANDS(size), MICA_RESULTS(site->index));
}

mica_value *build_reshape(mica_llvm_site *site) {
  const mica_type *type = mica_op_field_type(site->op, "result");
  if (mica_type_rank(type) == MICA_UNRANKED)
    return build_unranked_reshape(site);
  mica_value *source = as_ranked(site, mica_op_field(site->op, "source"), 0);
  mica_layout layout = new_layout(site, mica_type_rank(type));
  for (size_t i = 0; i < layout.rank; i++)
    layout.sizes[i] = mica_type_shape(type)[i] == MICA_DYNAMIC
                          ? VALUE(read_new_size(site, mica_llvm_index(site, CONSTANT((int64_t)i))))
                          : CONSTANT(mica_type_shape(type)[i]);
  pack_strides(site, &layout);
  // The result's type has no offset, so any that an unranked source has goes into its pointer.
  mica_value *allocated = mica_llvm_memref_read(site, source, MICA_LLVM_ALLOCATED, 0).value;
  return mica_llvm_memref_build(site, type, allocated, first_element(site, source), &layout);
}

// Questions

mica_value *build_dim(mica_llvm_site *site) {
  mica_value *source = mica_op_field(site->op, "source"), *index = mica_op_field(site->op, "index");
  const size_t rank = mica_type_rank(mica_value_type(source));
  if (is_unranked(source))
    return load(site, unranked_entry(site, mica_value_type(source), site->operands[0], MICA_LLVM_SIZE, VALUE(index)),
                site->index);
  int64_t known;
  if (mica_attr_get_int(mica_value_constant(site->operands[1]), &known) ||
      mica_attr_get_int(mica_value_constant(index), &known))
    if ((uint64_t)known < rank)
      return mica_llvm_index(site, mica_llvm_memref_read(site, source, MICA_LLVM_SIZE, (size_t)known));
  mica_index size = rank ? mica_llvm_memref_read(site, source, MICA_LLVM_SIZE, 0) : CONSTANT(0);
  for (size_t i = 1; i < rank; i++)
    size = if_equal(site, VALUE(index), (int64_t)i, mica_llvm_memref_read(site, source, MICA_LLVM_SIZE, i), size);
  return mica_llvm_index(site, size);
}

mica_value *build_rank(mica_llvm_site *site) {
  return mica_llvm_index(site, rank_of(site, mica_op_field(site->op, "source")));
}

mica_value *build_pointer_as_index(mica_llvm_site *site) {
  mica_value *source = as_ranked(site, mica_op_field(site->op, "source"), 0);
  return MICA_BUILD_VALUE(site->builder, "llvm.ptrtoint",
                          MICA_OPERANDS(mica_llvm_memref_read(site, source, MICA_LLVM_ALIGNED, 0).value),
                          MICA_RESULTS(site->index));
}

bool lower_metadata(mica_llvm_site *site) {
  mica_value *source = mica_op_field(site->op, "source"), **next = site->results;
  const mica_layout layout = read_layout(site, source);
  *next++ = view_of(site, source, &(mica_layout){0});
  *next++ = mica_llvm_index(site, layout.offset);
  for (size_t i = 0; i < 2 * layout.rank; i++)
    *next++ = mica_llvm_index(site, i < layout.rank ? layout.sizes[i] : layout.strides[i - layout.rank]);
  return true;
}
