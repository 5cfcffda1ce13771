// `fold-memref-alias-ops`: a load or store through a view goes to the view's source, with other indices, and a slice of
// a slice becomes one slice.
//
// Whether an op takes the new buffer and indices is for its verifier to say, as with the rules on affine dimensions or
// on the strides under a vector. So each step is made under a checkpoint, and undone if it leaves the op invalid.
#include <mica/pass.h>

#include "view.h"

#include <mica/affine_ops.h>
#include <mica/dependence.h>
#include <mica/rewrite.h>
#include <mica/vector.h>

enum { LONGEST_CHAIN = 16 };

typedef struct access {
  mica_op *op;
  mica_subscripts_interface fields;
  const mica_vector_access *vector; // NULL unless the op is of that dialect.
  view through;
} access;

static bool is_transfer(const access *self) {
  return mica_op_is(self->op, "vector.transfer_read") || mica_op_is(self->op, "vector.transfer_write");
}

static bool is_wrapped(const mica_op *op) {
  return mica_op_has_trait(mica_op_parent(op), MICA_TRAIT_WRAPPER);
}

static bool describe_access(mica_op *op, mica_interface subscripts, access *found) {
  const mica_subscripts_interface *stated = mica_op_interface(op, subscripts);
  *found = (access){op, {.memref = "base", .indices = "indices"}, .vector = mica_vector_access_of(op)};
  if (!found->vector) {
    const bool is_plain = mica_op_interface(op, MICA_INTERFACE_ACCESS) || mica_op_is(op, "affine.vector_load") ||
                          mica_op_is(op, "affine.vector_store");
    if (!is_plain || !stated || !stated->memref || !stated->indices)
      return false;
    found->fields = *stated;
  }
  return view_describe(mica_op_field(op, found->fields.memref), &found->through);
}

// What a vector needs of a view

static const char *const not_adjacent = "the elements of its vector are not adjacent in the view's source";

static const char *transfer_obstacle(const access *self) {
  const mica_vector_access *vector = self->vector;
  if (self->through.kind == VIEW_PERMUTATION && (vector->mask || is_wrapped(self->op)))
    return "its mask follows the order of the view's dimensions";
  for (size_t i = 0; i < vector->rank; i++) {
    if (vector->dimensions[i] == MICA_VECTOR_BROADCAST)
      continue;
    const course along = self->through.courses[vector->dimensions[i]];
    if (along.dimension == NO_DIMENSION)
      return not_adjacent;
    if (vector->is_guarded[i] && !along.is_whole)
      return "it may pass the end of the view, where the source goes on";
  }
  return NULL;
}

// Whether a dimension, counted from the last, is the same one of the source.
static bool keeps_place(const view *through, size_t from_last) {
  return from_last < through->rank && from_last < through->source_rank &&
         through->courses[through->rank - 1 - from_last].dimension == through->source_rank - 1 - from_last;
}

// These may run on from one row into the next, if the rows are known to follow one another.
static const char *load_obstacle(const access *self) {
  const view *through = &self->through;
  const bool is_contiguous = !mica_type_layout(mica_value_type(through->source));
  if (through->kind == VIEW_COLLAPSE && is_contiguous && through->rank && self->vector->rank == 1)
    return NULL;
  for (size_t i = 0; i < self->vector->rank; i++)
    if (!keeps_place(through, i))
      return not_adjacent;
  return is_contiguous || through->rank < 2 ? NULL : not_adjacent;
}

// A vector may be masked off whole, and then a divisor may be zero.
static bool divides_by_value(const view *through) {
  return through->kind == VIEW_COLLAPSE && mica_type_element_count(mica_value_type(through->source)) == MICA_DYNAMIC;
}

static const char *find_obstacle(const access *self) {
  if (self->vector && divides_by_value(&self->through))
    return "the view's source has dynamic sizes, which may be zero";
  if (self->vector)
    return is_transfer(self) ? transfer_obstacle(self) : load_obstacle(self);
  for (size_t i = 0; self->fields.extent && i < self->through.rank; i++)
    if (self->fields.extent(self->op, i) != 1 && !keeps_place(&self->through, self->through.rank - 1 - i))
      return not_adjacent;
  return NULL;
}

// Accesses

static const mica_index *build_subscripts(const access *self, mica_builder *builder) {
  mica_context *context = mica_op_context(self->op);
  const size_t count = mica_op_field_count(self->op, self->fields.indices);
  mica_index *inputs = MICA_SCRATCH(context, mica_index, count);
  for (size_t i = 0; i < count; i++)
    inputs[i] = (mica_index){mica_op_field_at(self->op, self->fields.indices, i), MICA_DYNAMIC};
  const mica_attr *map = self->fields.map ? mica_op_attr(self->op, self->fields.map) : NULL;
  if (!map)
    return inputs;
  mica_index *subscripts = MICA_SCRATCH(context, mica_index, self->through.rank);
  for (size_t i = 0; i < self->through.rank; i++) {
    const mica_attr *one = mica_affine_projection(context, self->through.rank, &(int64_t){(int64_t)i}, 1);
    subscripts[i] = mica_affine_build_apply(builder, mica_affine_compose(one, map), inputs);
  }
  return subscripts;
}

static void follow_permutation_map(const access *self) {
  mica_context *context = mica_op_context(self->op);
  const mica_attr **dimensions = MICA_SCRATCH(context, const mica_attr *, self->through.rank);
  for (size_t i = 0; i < self->through.rank; i++)
    if (self->through.courses[i].dimension != NO_DIMENSION)
      dimensions[i] = mica_affine_leaf(context, MICA_AFFINE_DIMENSION, (int64_t)self->through.courses[i].dimension);
  const mica_attr *map = mica_op_attr(self->op, "permutation_map");
  mica_op_set_attr(self->op, "permutation_map",
                   mica_affine_replace_inputs(map, dimensions, self->through.source_rank, 0));
}

static bool redirect(const access *self) {
  mica_op *op = self->op;
  mica_builder *builder = mica_builder_before(is_wrapped(op) ? mica_op_parent(op) : op);
  const size_t rank = self->through.source_rank;
  const mica_index *indices = view_build_indices(&self->through, builder, build_subscripts(self, builder));
  mica_value **values = MICA_SCRATCH(mica_op_context(op), mica_value *, rank);
  for (size_t i = 0; i < rank; i++)
    if (!(values[i] = mica_builder_index(builder, indices[i])))
      return false;
  mica_op_set_field(op, self->fields.memref, &self->through.source, 1);
  mica_op_set_field(op, self->fields.indices, values, rank);
  if (self->fields.map)
    mica_op_set_attr(op, self->fields.map, mica_affine_identity(mica_op_context(op), rank));
  if (is_transfer(self))
    follow_permutation_map(self);
  return mica_op_verify(op);
}

static bool try_redirect(const access *self) {
  mica_context *context = mica_op_context(self->op);
  mica_checkpoint_open(context);
  mica_capture *capture = mica_capture_begin(context);
  const bool is_valid = redirect(self);
  mica_capture_end(capture, false);
  (is_valid ? mica_checkpoint_commit : mica_checkpoint_rollback)(context);
  return is_valid;
}

static bool fold_into_access(const access *self) {
  const char *obstacle = find_obstacle(self);
  if (!obstacle) {
    if (!mica_rewrite_begin(self->op, "fold-view-into-access"))
      return false;
    obstacle = try_redirect(self) ? NULL : "it would not be valid on the view's source";
    mica_rewrite_end(mica_op_context(self->op));
  }
  const char *name = mica_op_name(self->through.op);
  if (obstacle)
    return MICA_REMARK_AT(self->op, MICA_REMARK_MISSED, "still goes through '{}', since {}", name, obstacle);
  MICA_REMARK_AT(self->op, MICA_REMARK_PASSED, "no longer goes through '{}'", name);
  return true;
}

// Slices

static mica_index multiply_add(mica_index a, mica_index b, mica_index c, void *builder) {
  return build_multiply_add(builder, a, b, c);
}

static bool is_subview(const mica_op *op, mica_slice *slice) {
  return mica_op_is(op, "memref.subview") && mica_op_get_slice(op, slice);
}

static void merge_slices(mica_op *op) {
  mica_slice inner, outer, both;
  if (!is_subview(op, &inner) || mica_value_op(inner.whole) == op || !is_subview(mica_value_op(inner.whole), &outer) ||
      !mica_rewrite_begin(op, "merge-subviews"))
    return;
  mica_context *context = mica_op_context(op);
  mica_builder *builder = mica_builder_before(op);
  const mica_type *old = mica_value_type(inner.part);
  const mica_index_arithmetic arithmetic = {MICA_INDEX_ARITHMETIC, .multiply_add = multiply_add, .user_data = builder};
  const bool fits = mica_slice_compose(&outer, &inner, &arithmetic, &both) && mica_slice_may_fit(&both);
  const mica_type *type = fits ? mica_slice_type(&both) : NULL;
  if (type && (type == old || mica_type_refines(type, old) || mica_type_refines(old, type))) {
    mica_value *merged = MICA_BUILD_VALUE(builder, NULL, .like = op, MICA_SLICE_LISTS(both), MICA_RESULTS(type),
                                          MICA_FIELDS(MICA_FIELD("source", both.whole)));
    MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is merged with the slice that it is taken from");
    mica_op_replace(op, &(mica_value *){mica_builder_cast(builder, merged, old)}, 1);
  }
  mica_rewrite_end(context);
}

// The pass

// Slices are met before their users, so a chain of them is one slice by then.
static mica_walk_step visit(mica_op *op, void *subscripts) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(op));
  const mica_mark mark = mica_arena_mark(scratch);
  access found;
  size_t steps = 0;
  while (steps++ < LONGEST_CHAIN && describe_access(op, *(const mica_interface *)subscripts, &found) &&
         fold_into_access(&found))
    continue;
  merge_slices(op);
  mica_arena_rewind(scratch, mark);
  return MICA_WALK_ON;
}

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_interface subscripts = mica_interface_get(mica_op_context(root), "mica.subscripts");
  mica_op_walk(root, MICA_POST_ORDER, visit, &subscripts);
  return mica_rewrite_greedily(root, NULL, &(mica_greedy_options){MICA_GREEDY_OPTIONS, .merge_blocks = true});
}

const mica_pass_def views_to_indices_passes[] = {
    {MICA_PASS("fold-memref-alias-ops", "Has loads and stores index the buffers that their views are of."),
     .depends = "affine, arith, memref, vector", .title = "FoldMemRefAliasOpsPass", .run = run, .gives_way = true},
    {0},
};
