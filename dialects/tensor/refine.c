// The patterns that carry static sizes to the ops that can use them. Each changes an op in place, and leaves a cast to
// the old type behind for its users to take in.
#include "ops.h"

#include <string.h>

static int64_t *copy_shape(const mica_type *type) {
  const size_t rank = mica_type_rank(type);
  int64_t *shape = MICA_SCRATCH(mica_type_context(type), int64_t, rank + 1);
  return memcpy(shape, mica_type_shape(type), rank * sizeof *shape);
}

// The result's type with what `shape` adds to it. NULL if they clash.
static const mica_type *result_with(const mica_op *op, const int64_t *shape) {
  const mica_type *type = result_type(op);
  for (size_t i = 0; i < mica_type_rank(type); i++)
    if (shape[i] < 0 && shape[i] != MICA_DYNAMIC)
      return NULL;
  return mica_type_meet(type, mica_type_with_shape(type, shape, mica_type_rank(type)));
}

static bool retype(mica_op *op, const mica_type *type) {
  mica_value_retype(mica_op_result(op, 0), type);
  return true;
}

static bool absorb_into_users(mica_op *op, mica_rewriter *rewriter) {
  const mica_value *cast = mica_op_result(op, 0);
  mica_list *users = mica_list_create(mica_context_scratch(mica_op_context(op)));
  if (mica_value_before_cast(cast))
    MICA_EACH_USE (use, cast)
      mica_list_push(users, mica_use_op(use));
  bool has_changed = false;
  while (mica_list_count(users))
    has_changed |= mica_op_absorb_casts(mica_list_pop(users));
  return has_changed || mica_rewriter_decline(rewriter, "no op with destinations can take the tensor uncast");
}

// Ops that are given their dynamic sizes

// Those of the op's sizes that are still dynamic in `type`.
static mica_named_values sizes_for(const mica_op *op, const mica_type *type) {
  mica_value **sizes = mica_op_field_values(op, "sizes", NULL);
  size_t kept = 0;
  for (size_t i = 0, read = 0; i < mica_type_rank(type); i++) {
    if (mica_type_shape(type)[i] == MICA_DYNAMIC)
      sizes[kept++] = sizes[read];
    read += mica_type_shape(result_type(op))[i] == MICA_DYNAMIC;
  }
  return (mica_named_values){"sizes", sizes, kept};
}

static bool make_sizes_static(mica_op *op, mica_rewriter *rewriter) {
  return mica_op_absorb_sizes(op) || mica_rewriter_decline(rewriter, "no dynamic size is a constant");
}

// Slices

static void set_lists(mica_op *op, const mica_slice *slice) {
  mica_op_set_indices(op, "offsets", slice->offsets, slice->rank);
  mica_op_set_indices(op, "sizes", slice->sizes, slice->rank);
  mica_op_set_indices(op, "strides", slice->strides, slice->rank);
}

// The part keeps its own encoding.
static const mica_type *part_type(const mica_slice *slice) {
  const mica_type *type = mica_slice_type(slice);
  return mica_type_with_shape(mica_value_type(slice->part), mica_type_shape(type), mica_type_rank(type));
}

// Takes the sizes that a type for the part knows. False if the slice then cannot fit.
static bool take_sizes(mica_slice *slice, const mica_type *type) {
  const int64_t *next = mica_type_shape(type);
  for (size_t i = 0; i < slice->rank; i++)
    if (!slice->is_dropped[i] && *next++ != MICA_DYNAMIC)
      slice->sizes[i] = (mica_index){.constant = next[-1]};
  return mica_slice_may_fit(slice);
}

static bool refine_extraction(mica_op *op, mica_rewriter *rewriter) {
  mica_slice slice;
  if (!mica_op_get_slice(op, &slice) || !(mica_slice_absorb_constants(&slice) || mica_slice_absorb_cast(&slice)))
    return mica_rewriter_decline(rewriter, "it has no constant or cast to take in");
  set_lists(op, &slice);
  mica_op_set_field(op, "source", &slice.whole, 1);
  return retype(op, part_type(&slice));
}

static bool absorb_part_cast(mica_slice *slice) {
  mica_value *part = mica_value_before_cast(slice->part);
  slice->part = part;
  return part && take_sizes(slice, mica_value_type(part));
}

// An insertion without a result is inside a terminator, where no other op may be, and its destination is fixed.
static bool refine_insertion(mica_op *op, mica_rewriter *rewriter) {
  const bool has_result = mica_op_result_count(op);
  mica_slice slice;
  if (!mica_op_get_slice(op, &slice) || !(mica_slice_absorb_constants(&slice) ||
                                          (has_result && mica_slice_absorb_cast(&slice)) || absorb_part_cast(&slice)))
    return mica_rewriter_decline(rewriter, "it has no constant or cast to take in");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_builder_set_before(builder, has_result ? op : mica_op_parent(op));
  mica_value *source = mica_builder_cast(builder, slice.part, part_type(&slice));
  set_lists(op, &slice);
  mica_op_set_field(op, "source", &source, 1);
  mica_op_set_field(op, "dest", &slice.whole, 1);
  return !has_result || retype(op, mica_value_type(slice.whole));
}

// Regroupings

static bool refine_collapse(mica_op *op, mica_rewriter *rewriter) {
  mica_value *source = mica_value_before_cast(mica_op_field(op, "source"));
  const mica_type *type =
      source ? mica_groups_collapse_type(mica_op_attr(op, "reassociation"), mica_value_type(source)) : NULL;
  if (!type || !is_ranked(result_type(op)) ||
      (!mica_type_rank(type) && mica_type_element_count(mica_value_type(source)) != 1))
    return mica_rewriter_decline(rewriter, "it has no cast to take in");
  mica_op_set_field(op, "source", &source, 1);
  return retype(op, result_with(op, mica_type_shape(type)));
}

// Only a group whose sizes are all constants becomes static, and only if the source was that before its cast.
static bool refine_expansion(mica_op *op, mica_rewriter *rewriter) {
  const mica_attr *attr = mica_op_attr(op, "reassociation");
  mica_value *source = mica_value_before_cast(mica_op_field(op, "source"));
  if (!source || !is_ranked(result_type(op)))
    return mica_rewriter_decline(rewriter, "it has no cast to take in");
  size_t rank;
  mica_index *sizes = mica_op_indices(op, "output_shape", &rank);
  const mica_range *groups = mica_groups_read(attr);
  int64_t *shape = copy_shape(result_type(op));
  for (size_t i = 0; i < mica_attr_child_count(attr); i++)
    for (size_t j = groups[i].start; j < groups[i].start + groups[i].count; j++)
      if (shape[j] == MICA_DYNAMIC && mica_type_shape(mica_value_type(source))[i] != MICA_DYNAMIC) {
        mica_indices_absorb_constants(&sizes[j], 1, MICA_REFUSE_NEGATIVE);
        shape[j] = sizes[j].value ? MICA_DYNAMIC : sizes[j].constant;
      }
  const mica_type *type = result_with(op, shape), *collapsed = mica_groups_collapse_type(attr, type);
  if (type == result_type(op) || !mica_type_refines(mica_value_type(source), collapsed))
    return mica_rewriter_decline(rewriter, "its sizes are not constants that match the source");
  source = mica_builder_cast(mica_rewriter_builder(rewriter), source, collapsed);
  mica_op_set_field(op, "source", &source, 1);
  mica_op_set_indices(op, "output_shape", sizes, rank);
  return retype(op, type);
}

// Padding and joining

static bool refine_pad(mica_op *op, mica_rewriter *rewriter) {
  size_t rank;
  mica_index *low = mica_op_indices(op, "low", &rank), *high = mica_op_indices(op, "high", NULL);
  mica_value *uncast = mica_value_before_cast(mica_op_field(op, "source"));
  mica_value *source = uncast ? uncast : mica_op_field(op, "source");
  const int folded = mica_indices_absorb_constants(low, rank, MICA_REFUSE_NEGATIVE) +
                     mica_indices_absorb_constants(high, rank, MICA_REFUSE_NEGATIVE);
  if ((!folded && !uncast) || !is_ranked(mica_value_type(source)) || !is_ranked(result_type(op)))
    return mica_rewriter_decline(rewriter, "it has no constant or cast to take in");
  const mica_type *type = result_with(op, tensor_padded_shape(mica_value_type(source), low, high));
  if (!type)
    return mica_rewriter_decline(rewriter, "the sizes do not add up to its type");
  mica_op_set_field(op, "source", &source, 1);
  mica_op_set_indices(op, "low", low, rank);
  mica_op_set_indices(op, "high", high, rank);
  return retype(op, type);
}

static bool refine_concat(mica_op *op, mica_rewriter *rewriter) {
  const mica_type *type = is_ranked(result_type(op)) ? result_with(op, tensor_concatenated_shape(op)) : NULL;
  return type && type != result_type(op) ? retype(op, type)
                                         : mica_rewriter_decline(rewriter, "its type says all that its inputs do");
}

// Casts that add sizes

// A slice takes them only if it then surely fits: a cast that is wrong gives poison, but a slice is undefined.
static mica_value *remake_with_type(mica_builder *builder, mica_op *origin, const mica_type *type) {
  mica_slice slice;
  if (mica_op_is(origin, "tensor.empty"))
    return MICA_BUILD_VALUE(builder, NULL, .like = origin, MICA_FIELDS(sizes_for(origin, type)), MICA_RESULTS(type));
  if (mica_op_is(origin, "tensor.extract_slice") && mica_op_get_slice(origin, &slice) && take_sizes(&slice, type) &&
      tensor_slice_is_inside(&slice))
    return MICA_BUILD_VALUE(builder, NULL, .like = origin, MICA_SLICE_LISTS(slice), MICA_RESULTS(type));
  if (!mica_op_is(origin, "tensor.pad") || !mica_value_has_one_use(mica_op_result(origin, 0)))
    return NULL;
  mica_value_set_type(mica_op_result(origin, 0), type);
  return mica_op_result(origin, 0);
}

static bool absorb_into_origin(mica_op *op, mica_rewriter *rewriter) {
  mica_op *origin = mica_value_op(mica_op_field(op, "source"));
  mica_value *remade = origin && mica_type_refines(result_type(op), mica_op_field_type(op, "source"))
                           ? remake_with_type(mica_rewriter_builder(rewriter), origin, result_type(op))
                           : NULL;
  return mica_op_replace_by(op, remade) || mica_rewriter_decline(rewriter, "the op before it cannot give that type");
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("absorb-cast-into-origin", "tensor.cast"), .rewrite = absorb_into_origin},
    {MICA_PATTERN("absorb-cast-into-users", "tensor.cast"), .rewrite = absorb_into_users},
    {MICA_PATTERN("make-tensor-sizes-static", "tensor.empty, tensor.generate"), .rewrite = make_sizes_static},
    {MICA_PATTERN("refine-extracted-slice", "tensor.extract_slice"), .rewrite = refine_extraction},
    {MICA_PATTERN("refine-inserted-slice", "tensor.insert_slice, tensor.parallel_insert_slice"),
     .rewrite = refine_insertion},
    {MICA_PATTERN("refine-collapse", "tensor.collapse_shape"), .rewrite = refine_collapse},
    {MICA_PATTERN("refine-expansion", "tensor.expand_shape"), .rewrite = refine_expansion},
    {MICA_PATTERN("refine-pad", "tensor.pad"), .rewrite = refine_pad},
    {MICA_PATTERN("refine-concat", "tensor.concat"), .rewrite = refine_concat},
    {0},
};

const mica_dialect_def tensor_refining_part = {MICA_DIALECT_PART, .patterns = patterns};
