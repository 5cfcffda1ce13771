// `linalg-fold-unit-extent-dims`: a loop of size 1 becomes the index 0, and a dimension of size 1 that has that index
// is taken out of its operand, by a reshape or a slice. The other loops keep their order.
#include "passes/nest.h"

typedef struct shrinking {
  const mica_structure *nest;
  bool uses_slices;
  bool *is_kept;      // For each loop.
  mica_slice *slices; // For each operand that loses dimensions, all of it. For any other, `whole` is NULL.
} shrinking;

// Planning

static mica_size size_of(mica_value *value, size_t dimension) {
  return (mica_size){.source = value, .dimension = dimension};
}

// The old loop that is numbered so among those that are kept.
static size_t kept_loop(const shrinking *plan, size_t position) {
  size_t loop = 0;
  while (!plan->is_kept[loop] || position--)
    loop++;
  return loop;
}

// An index such as `d0 + d1` would be left with one loop, which would then have to be as long as the dimension. Keeps
// the loops of the first for which that is not known, and says whether there was one.
static bool keep_window(const mica_op *op, const shrinking *plan) {
  const mica_structure *nest = plan->nest;
  for (size_t i = 0; i < nest->operand_count; i++) {
    const mica_attr *map = mica_affine_keep_inputs(nest->maps[i], plan->is_kept);
    for (size_t dimension = 0; dimension < mica_attr_child_count(map); dimension++) {
      const mica_size size = size_of(mica_op_operand(op, i), dimension);
      if (sole_loop(map, dimension) == SIZE_MAX || sole_loop(nest->maps[i], dimension) != SIZE_MAX ||
          mica_size_equal(&nest->sizes[kept_loop(plan, sole_loop(map, dimension))], &size))
        continue;
      bool has_changed = false;
      for (size_t loop = 0; loop < nest->loop_count; loop++)
        if (!plan->is_kept[loop] &&
            mica_affine_uses(mica_attr_child(nest->maps[i], dimension), MICA_AFFINE_DIMENSION, loop))
          has_changed = plan->is_kept[loop] = true;
      if (has_changed)
        return true;
    }
  }
  return false;
}

// A dimension that goes joins the one before it that stays, or else the first.
static const mica_attr *groups_for(const mica_slice *slice) {
  mica_context *context = mica_type_context(mica_value_type(slice->whole));
  mica_range *groups = MICA_SCRATCH(context, mica_range, slice->rank);
  size_t count = 0;
  for (size_t i = 0; i < slice->rank; i++) {
    if (!slice->is_dropped[i] && count++)
      groups[count - 1].start = i;
    groups[count ? count - 1 : 0].count++;
  }
  return mica_attr_groups(context, groups, count);
}

static const mica_type *shrunk_type(const shrinking *plan, const mica_slice *slice) {
  return plan->uses_slices ? mica_slice_type(slice)
                           : mica_groups_collapse_type(groups_for(slice), mica_value_type(slice->whole));
}

static bool can_reshape(const mica_type *type) {
  return is_tensor(type) ? !mica_type_encoding(type)
                         : is_buffer(type) && mica_dialect_find(mica_type_context(type), "memref");
}

// Its dynamic sizes are filled in when it is built.
static mica_slice plan_slice(const shrinking *plan, mica_value *operand, const mica_attr *map) {
  const mica_type *type = mica_value_type(operand);
  const size_t rank = indexed_rank(type);
  mica_index *lists = MICA_SCRATCH(mica_type_context(type), mica_index, 3 * rank);
  const mica_slice slice = {
      operand, NULL, rank, lists, lists + rank, lists + 2 * rank, MICA_SCRATCH(mica_type_context(type), bool, rank)};
  bool drops_any = false;
  for (size_t i = 0; i < rank; i++) {
    const int64_t size = mica_type_shape(type)[i];
    slice.sizes[i] = (mica_index){size == MICA_DYNAMIC ? operand : NULL, size};
    slice.strides[i].constant = 1;
    slice.is_dropped[i] =
        size == 1 && mica_attr_child(map, i) == mica_affine_leaf(mica_type_context(type), MICA_AFFINE_CONSTANT, 0);
    drops_any |= slice.is_dropped[i];
  }
  return drops_any && can_reshape(type) && shrunk_type(plan, &slice) ? slice : (mica_slice){0};
}

// Says whether anything goes.
static bool plan_shrinking(const mica_op *op, const shrinking *plan) {
  const mica_structure *nest = plan->nest;
  const bool can_move = body_can_move(nest->body);
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    plan->is_kept[loop] = !can_move || nest->sizes[loop].index.constant != 1;
  while (keep_window(op, plan))
    MICA_REMARK_AT(op, MICA_REMARK_MISSED,
                   "keeps a loop of size 1, without which a window would be taken for all of a dimension");
  bool shrinks = false;
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    shrinks |= !plan->is_kept[loop];
  for (size_t i = 0; i < nest->operand_count; i++) {
    plan->slices[i] = plan_slice(plan, mica_op_operand(op, i), mica_affine_keep_inputs(nest->maps[i], plan->is_kept));
    shrinks |= plan->slices[i].whole != NULL;
  }
  return shrinks;
}

// Rewriting

static const mica_attr *without_dropped(const mica_attr *map, const mica_slice *slice) {
  const mica_attr **results = MICA_SCRATCH(mica_attr_context(map), const mica_attr *, slice->rank);
  size_t count = 0;
  for (size_t i = 0; i < slice->rank; i++)
    if (!slice->is_dropped[i])
      results[count++] = mica_attr_child(map, i);
  return mica_attr_affine_map(mica_attr_context(map), mica_affine_dimension_count(map), 0, results, count);
}

static mica_value *build_shrunk(const shrinking *plan, mica_builder *builder, mica_slice *slice) {
  const bool is_value = is_tensor(mica_value_type(slice->whole));
  slice->sizes = mica_builder_sizes(builder, slice->whole);
  const mica_type *type = slice->sizes ? shrunk_type(plan, slice) : NULL;
  if (!type)
    return NULL;
  if (plan->uses_slices)
    return MICA_BUILD_OR_FOLD(builder, is_value ? "tensor.extract_slice" : "memref.subview", MICA_SLICE_LISTS(*slice),
                              MICA_FIELDS(MICA_FIELD("source", slice->whole)), MICA_RESULTS(type));
  return MICA_BUILD_OR_FOLD(builder, is_value ? "tensor.collapse_shape" : "memref.collapse_shape",
                            MICA_OPERANDS(slice->whole), MICA_NAMED_ATTRS({"reassociation", groups_for(slice)}),
                            MICA_RESULTS(type));
}

static mica_value *build_restored(const shrinking *plan, mica_builder *builder, const mica_slice *slice,
                                  mica_value *result) {
  const mica_type *type = mica_value_type(slice->whole);
  if (plan->uses_slices)
    return MICA_BUILD_VALUE(builder, "tensor.insert_slice", MICA_SLICE_LISTS(*slice), MICA_RESULTS(type),
                            MICA_FIELDS(MICA_FIELD("source", result), MICA_FIELD("dest", slice->whole)));
  return MICA_BUILD_VALUE(builder, "tensor.expand_shape", MICA_FIELDS(MICA_FIELD("source", result)),
                          MICA_INDEX_LISTS({"output_shape", slice->sizes, slice->rank}),
                          MICA_NAMED_ATTRS({"reassociation", groups_for(slice)}), MICA_RESULTS(type));
}

static mica_op *build_shrunk_op(mica_op *op, void *data) {
  const shrinking *plan = data;
  mica_builder *builder = mica_builder_before(op);
  draft made = draft_of(op, plan->nest);
  for (size_t i = 0; i < made.operand_count; i++) {
    made.maps[i] = mica_affine_keep_inputs(made.maps[i], plan->is_kept);
    if (!plan->slices[i].whole)
      continue;
    made.maps[i] = without_dropped(made.maps[i], &plan->slices[i]);
    made.operands[i] = build_shrunk(plan, builder, &plan->slices[i]);
  }
  made.loop_count = 0;
  for (size_t loop = 0; loop < plan->nest->loop_count; loop++)
    if (plan->is_kept[loop])
      made.is_reduction[made.loop_count++] = plan->nest->is_reduction[loop];
  const mica_attr *loops = mica_affine_identity(mica_op_context(op), plan->nest->loop_count);
  body_reindex(made.body, mica_affine_keep_inputs(loops, plan->is_kept), NULL);
  mica_op *shrunk = draft_build_for(op, &made);
  if (!shrunk)
    return NULL;
  mica_value **results = mica_op_results(shrunk);
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    if (plan->slices[made.input_count + i].whole)
      results[i] = build_restored(plan, builder, &plan->slices[made.input_count + i], results[i]);
  mica_op_replace(op, results, mica_op_result_count(op));
  return shrunk;
}

static void shrink(mica_op *op, void *pass) {
  mica_context *context = mica_op_context(op);
  const mica_structure *nest = mica_op_structure(op);
  shrinking plan = {nest, mica_pass_option_int(pass, "use-rank-reducing-slices"),
                    MICA_SCRATCH(context, bool, nest->loop_count),
                    MICA_SCRATCH(context, mica_slice, nest->operand_count)};
  const mica_op *shrunk =
      plan_shrinking(op, &plan) ? attempt_rewrite(op, "drop-unit-dimensions", build_shrunk_op, &plan) : NULL;
  if (shrunk)
    MICA_REMARK_AT(shrunk, MICA_REMARK_PASSED, "loses its dimensions of size 1, and keeps {} of {} loops",
                   mica_op_structure(shrunk)->loop_count, nest->loop_count);
}

// The reshapes between two ops then cancel as they fold.
bool run_unit_folding(mica_op *root, mica_pass *pass) {
  transform_each(root, is_plain_generic, shrink, pass);
  return tidy_up(root);
}
