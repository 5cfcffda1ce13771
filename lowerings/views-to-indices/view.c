// Follows indices through a view. A slice and a regrouping say how by their own interfaces. Any other view is asked for
// its layout, and is followed if that only reorders the dimensions.
#include "view.h"

#include <mica/affine_ops.h>
#include <mica/arith.h>

static mica_index folded(mica_index index) {
  mica_indices_absorb_constants(&index, 1, MICA_REFUSE_NONE);
  return index;
}

static bool is_constant(mica_index index, int64_t constant) {
  return !folded(index).value && folded(index).constant == constant;
}

// Describing

static void describe_slice(const mica_slice *slice, const view *self) {
  for (size_t i = 0, kept = 0; i < slice->rank; i++)
    if (!slice->is_dropped[i]) {
      const bool is_dense = is_constant(slice->strides[i], 1);
      const mica_size size = {.index = slice->sizes[i]}, whole = {.source = slice->whole, .dimension = i};
      self->courses[kept++] = (course){is_dense ? i : NO_DIMENSION,
                                       is_dense && is_constant(slice->offsets[i], 0) && mica_size_equal(&size, &whole)};
    }
}

static const mica_range *groups_of(const view *self) {
  return mica_groups_read(mica_op_attr(self->op, "reassociation"));
}

static void describe_regrouping(const view *self) {
  const mica_range *groups = groups_of(self);
  for (size_t i = 0; i < self->rank; i++)
    self->courses[i] = (course){NO_DIMENSION, false};
  for (size_t i = 0; self->kind == VIEW_EXPANSION && i < self->source_rank; i++)
    self->courses[groups[i].start + groups[i].count - 1] = (course){i, groups[i].count == 1};
  for (size_t i = 0; self->kind == VIEW_COLLAPSE && i < self->rank; i++)
    if (groups[i].count == 1)
      self->courses[i] = (course){groups[i].start, true};
}

static mica_index refuse_to_compute(mica_index a, mica_index b, mica_index c, void *has_computed) {
  (void)a, (void)b, (void)c;
  *(bool *)has_computed = true;
  return (mica_index){0};
}

// The source is given numbers that no type could state, to see where each turns up.
static bool describe_permutation(const view *self) {
  enum { FIRST_MARK = INT32_MIN };
  mica_context *context = mica_op_context(self->op);
  const mica_view_interface *interface = mica_op_interface(self->op, MICA_INTERFACE_VIEW);
  mica_index *marks = MICA_SCRATCH(context, mica_index, 3 * self->rank);
  for (size_t i = 0; i < self->rank; i++)
    marks[i].constant = FIRST_MARK + (int64_t)i;
  const mica_layout source = {self->rank, marks, marks, .offset.constant = FIRST_MARK};
  mica_layout layout = {self->rank, marks + self->rank, marks + 2 * self->rank, .offset = source.offset};
  bool has_computed = false, is_moved = false;
  const mica_index_arithmetic none = {MICA_INDEX_ARITHMETIC, .multiply_add = refuse_to_compute,
                                      .if_one = refuse_to_compute, .user_data = &has_computed};
  if (self->rank != self->source_rank || !interface->describe ||
      !interface->describe(self->op, &source, &none, &layout) || has_computed ||
      !is_constant(layout.offset, FIRST_MARK) || !is_constant(layout.byte_shift, 0))
    return false;
  bool *is_taken = MICA_SCRATCH(context, bool, self->rank);
  for (size_t i = 0; i < self->rank; i++) {
    const size_t from = (size_t)layout.sizes[i].constant - (size_t)FIRST_MARK;
    if (layout.sizes[i].value || from >= self->rank || is_taken[from] ||
        !is_constant(layout.strides[i], marks[from].constant))
      return false;
    is_taken[from] = true;
    is_moved |= from != i;
    self->courses[i] = (course){from, true};
  }
  // A view that moves nothing is there to say something else, such as an alignment.
  return is_moved;
}

static bool is_ranked_buffer(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_MEMREF && mica_type_rank(type) != MICA_UNRANKED;
}

bool view_describe(const mica_value *value, view *found) {
  mica_value *source = mica_value_view_source(value);
  const mica_type *type = mica_value_type(value), *whole = source ? mica_value_type(source) : NULL;
  if (!source || !is_ranked_buffer(type) || !is_ranked_buffer(whole) ||
      mica_type_element(type) != mica_type_element(whole) ||
      mica_type_memory_space(type) != mica_type_memory_space(whole))
    return false;
  const mica_op *op = mica_value_op(value);
  const mica_regrouping_interface *pair = mica_op_interface(op, MICA_INTERFACE_REGROUPING);
  *found = (view){VIEW_PERMUTATION,
                  op,
                  source,
                  type,
                  mica_type_rank(type),
                  mica_type_rank(whole),
                  MICA_SCRATCH(mica_op_context(op), course, mica_type_rank(type))};
  mica_slice slice;
  if (mica_op_get_slice(op, &slice)) {
    found->kind = VIEW_SLICE;
    describe_slice(&slice, found);
  } else if (pair) {
    found->kind = mica_op_is(op, pair->expand) ? VIEW_EXPANSION : VIEW_COLLAPSE;
    describe_regrouping(found);
  }
  return found->kind != VIEW_PERMUTATION || describe_permutation(found);
}

// Building

// `a kind b + c`, where `b` is a constant or a valid symbol.
static mica_index build_affine(mica_builder *builder, mica_index a, mica_affine_kind kind, mica_index b, mica_index c) {
  mica_context *context = mica_builder_context(builder);
  const mica_attr *term = mica_affine_binary(kind, mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 0),
                                             mica_affine_leaf(context, MICA_AFFINE_SYMBOL, 0));
  const mica_attr *sum = mica_affine_binary(MICA_AFFINE_ADD, term, mica_affine_leaf(context, MICA_AFFINE_DIMENSION, 1));
  return mica_affine_build_apply(builder, mica_attr_affine_map(context, 2, 1, &sum, 1), (const mica_index[]){a, c, b});
}

static bool can_be_symbol(mica_index index) {
  return !folded(index).value || mica_affine_is_valid_symbol(index.value);
}

mica_index build_multiply_add(mica_builder *builder, mica_index a, mica_index b, mica_index c) {
  if (can_be_symbol(b))
    return build_affine(builder, a, MICA_AFFINE_MUL, b, c);
  if (can_be_symbol(a))
    return build_affine(builder, b, MICA_AFFINE_MUL, a, c);
  return build_affine(builder, mica_arith_compute(builder, "arith.muli", a, b), MICA_AFFINE_MUL,
                      (mica_index){.constant = 1}, c);
}

static void follow_slice(const view *self, mica_builder *builder, const mica_index *indices, mica_index *found) {
  mica_slice slice;
  mica_op_get_slice(self->op, &slice);
  for (size_t i = 0; i < slice.rank; i++)
    found[i] = slice.is_dropped[i] ? slice.offsets[i]
                                   : build_multiply_add(builder, *indices++, slice.strides[i], slice.offsets[i]);
}

// The index into a part of size 1 can only be 0.
static void follow_expansion(const view *self, mica_builder *builder, const mica_index *indices, mica_index *found) {
  const mica_range *groups = groups_of(self);
  const mica_index *sizes = mica_op_indices(self->op, "output_shape", NULL);
  for (size_t i = 0; i < self->source_rank; i++)
    for (size_t j = groups[i].start; j < groups[i].start + groups[i].count; j++)
      if (groups[i].count == 1 || !is_constant(sizes[j], 1))
        found[i] = build_multiply_add(builder, found[i], sizes[j], indices[j]);
}

static void follow_collapse(const view *self, mica_builder *builder, const mica_index *indices, mica_index *found) {
  const mica_range *groups = groups_of(self);
  const mica_index zero = {0};
  for (size_t i = 0; i < self->rank; i++) {
    mica_index rest = indices[i];
    for (size_t j = groups[i].start + groups[i].count - 1; j > groups[i].start; j--) {
      const mica_index size = folded(mica_builder_size(builder, self->source, j));
      // A buffer with a size of 0 has no element to find.
      const mica_index divisor = {.constant = size.constant > 0 ? size.constant : 1};
      found[j] = size.value ? mica_arith_compute(builder, "arith.remui", rest, size)
                            : build_affine(builder, rest, MICA_AFFINE_MOD, divisor, zero);
      rest = size.value ? mica_arith_compute(builder, "arith.divui", rest, size)
                        : build_affine(builder, rest, MICA_AFFINE_FLOOR_DIV, divisor, zero);
    }
    found[groups[i].start] = rest;
  }
}

mica_index *view_build_indices(const view *self, mica_builder *builder, const mica_index *indices) {
  mica_index *found = MICA_SCRATCH(mica_builder_context(builder), mica_index, self->source_rank);
  if (self->kind == VIEW_SLICE)
    follow_slice(self, builder, indices, found);
  else if (self->kind == VIEW_EXPANSION)
    follow_expansion(self, builder, indices, found);
  else if (self->kind == VIEW_COLLAPSE)
    follow_collapse(self, builder, indices, found);
  for (size_t i = 0; self->kind == VIEW_PERMUTATION && i < self->rank; i++)
    found[self->courses[i].dimension] = indices[i];
  return found;
}
