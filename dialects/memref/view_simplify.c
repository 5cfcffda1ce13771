// The folds and canonical patterns of views. They drop views that change nothing, merge two into one, and move what is
// constant into types.
#include "ops.h"

static mica_value *source_of(const mica_op *op) {
  return mica_op_field(op, "source");
}

// The op of this name that made an op's source, or NULL, also if it is a plugin's that is no view. In a graph region
// views may form a cycle, so a long chain of them shortens only from its start.
static mica_op *made_by(const mica_op *op, const char *name) {
  enum { LONGEST_CHAIN = 64 };
  mica_op *maker = mica_value_op(source_of(op));
  const mica_value *reached = mica_op_is(maker, name) ? mica_value_view_source(source_of(op)) : NULL;
  if (!reached)
    return NULL;
  for (size_t i = 0; reached && i < LONGEST_CHAIN; i++)
    reached = mica_value_view_source(reached);
  return reached ? NULL : maker;
}

// Whether the type says all about where a view lies, and the source has it too.
static bool keeps_static_type(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "result");
  const int64_t *strides = type == mica_op_field_type(op, "source") ? memref_strides(type) : NULL;
  return strides && mica_type_element_count(type) != MICA_DYNAMIC &&
         !memref_count_dynamic(strides, mica_type_rank(type) + 1);
}

static bool are_all(const mica_index *indices, size_t count, int64_t constant) {
  for (size_t i = 0; i < count; i++)
    if (indices[i].value ? !mica_attr_is_int(mica_value_constant(indices[i].value), constant)
                         : indices[i].constant != constant)
      return false;
  return true;
}

// Replaces an op by a value, cast to the type that its users know.
static bool replace_by_cast(mica_op *op, mica_rewriter *rewriter, mica_value *value) {
  return mica_op_replace_by(
      op, mica_builder_cast(mica_rewriter_builder(rewriter), value, mica_op_field_type(op, "result")));
}

// memref.subview

// Whether a value is a `memref.dim` that asks for this size.
static bool measures(const mica_value *value, const mica_size *size) {
  const mica_op *dim = mica_value_op(value);
  int64_t dimension;
  mica_size asked;
  return mica_op_is(dim, "memref.dim") &&
         mica_attr_get_int(mica_value_constant(mica_op_field(dim, "index")), &dimension) &&
         mica_value_find_size(source_of(dim), (size_t)dimension, &asked) && asked.source == size->source &&
         asked.dimension == size->dimension;
}

static bool has_size(const mica_value *buffer, size_t dimension, mica_index wanted) {
  mica_size size;
  if (!mica_value_find_size(buffer, dimension, &size))
    return false;
  if (size.source)
    return wanted.value && measures(wanted.value, &size);
  return size.index.value ? size.index.value == wanted.value : are_all(&wanted, 1, size.index.constant);
}

static bool takes_everything(const mica_slice *slice) {
  for (size_t i = 0; i < slice->rank; i++)
    if (slice->is_dropped[i] || !has_size(slice->whole, i, slice->sizes[i]))
      return false;
  return are_all(slice->offsets, slice->rank, 0) && are_all(slice->strides, slice->rank, 1);
}

bool memref_fold_subview(const mica_op *op, mica_fold *fold) {
  mica_slice slice;
  return mica_op_field_type(op, "source") == mica_op_field_type(op, "result") &&
         (keeps_static_type(op) || (mica_op_get_slice(op, &slice) && takes_everything(&slice))) &&
         mica_fold_to_value(fold, source_of(op));
}

static bool refine_subview(mica_op *op, mica_rewriter *rewriter) {
  mica_slice slice;
  if (!mica_op_get_slice(op, &slice))
    return mica_rewriter_decline(rewriter, "its types are not known");
  const mica_type *old = mica_op_field_type(op, "result");
  if (takes_everything(&slice) && memref_can_cast(mica_op_field_type(op, "source"), old))
    return replace_by_cast(op, rewriter, slice.whole);
  if (!mica_slice_absorb_constants(&slice) && !mica_slice_absorb_cast(&slice))
    return mica_rewriter_decline(rewriter, "it has no constant operand, and no cast hides its source");
  const mica_type *type = mica_slice_type(&slice);
  if (!type || !memref_can_cast(type, old))
    return mica_rewriter_decline(rewriter, "the constants contradict its type");
  return replace_by_cast(op, rewriter,
                         MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), NULL, .like = op, MICA_SLICE_LISTS(slice),
                                          MICA_FIELDS(MICA_FIELD("source", slice.whole)), MICA_RESULTS(type)));
}

// memref.reinterpret_cast

// The op before, if it leaves its source's address alone however views are lowered.
static const mica_op *keeper_of_address(const mica_op *op) {
  static const char *const keepers[] = {"memref.cast", "memref.reinterpret_cast", "memref.extract_strided_metadata"};
  for (size_t i = 0; i < MICA_COUNT(keepers); i++)
    if (made_by(op, keepers[i]))
      return mica_value_op(source_of(op));
  mica_slice slice;
  const mica_op *subview = made_by(op, "memref.subview");
  return mica_op_get_slice(subview, &slice) && are_all(slice.offsets, slice.rank, 0) ? subview : NULL;
}

// Whether a list has what `stated` says of a buffer, or else the results in a field of the op that inspects it.
static bool restates(const mica_op *op, const char *list, const int64_t *stated, const mica_value *buffer,
                     const char *field) {
  size_t count;
  const mica_index *indices = mica_op_indices(op, list, &count);
  for (size_t i = 0; i < count; i++) {
    const mica_op *maker = indices[i].value ? mica_value_op(indices[i].value) : NULL;
    const bool is_extracted = mica_op_is(maker, "memref.extract_strided_metadata") &&
                              mica_value_view_source(mica_op_result(maker, 0)) == buffer &&
                              mica_op_field_at(maker, field, i) == indices[i].value;
    if (!is_extracted && (stated[i] == MICA_DYNAMIC || !are_all(&indices[i], 1, stated[i])))
      return false;
  }
  return true;
}

static bool restates_source(const mica_op *op) {
  const mica_value *source = source_of(op);
  const mica_type *type = mica_value_type(source);
  const int64_t *strides = memref_strides(type);
  return strides && mica_type_rank(type) == mica_type_rank(mica_op_field_type(op, "result")) &&
         restates(op, "offsets", &strides[mica_type_rank(type)], source, "offset") &&
         restates(op, "sizes", mica_type_shape(type), source, "sizes") &&
         restates(op, "strides", strides, source, "strides");
}

bool memref_fold_reinterpret_cast(const mica_op *op, mica_fold *fold) {
  if (mica_op_field_type(op, "source") == mica_op_field_type(op, "result") && restates_source(op))
    return mica_fold_to_value(fold, source_of(op));
  const mica_op *keeper = keeper_of_address(op);
  return keeper && mica_fold_set_field(fold, "source", &(mica_value *){source_of(keeper)}, 1);
}

static int64_t *constants_of(mica_context *context, const mica_index *indices, size_t count) {
  int64_t *constants = MICA_SCRATCH(context, int64_t, count);
  for (size_t i = 0; i < count; i++)
    constants[i] = indices[i].value ? MICA_DYNAMIC : indices[i].constant;
  return constants;
}

static bool refine_reinterpret_cast(mica_op *op, mica_rewriter *rewriter) {
  mica_context *context = mica_op_context(op);
  const mica_type *old = mica_op_field_type(op, "result");
  if (!is_known(old))
    return mica_rewriter_decline(rewriter, "its type is not known");
  if (restates_source(op) && memref_can_cast(mica_op_field_type(op, "source"), old))
    return replace_by_cast(op, rewriter, source_of(op));
  size_t rank;
  mica_index *offset = mica_op_indices(op, "offsets", NULL), *sizes = mica_op_indices(op, "sizes", &rank);
  mica_index *strides = mica_op_indices(op, "strides", NULL);
  const int folded = mica_indices_absorb_constants(offset, 1, MICA_REFUSE_NEGATIVE) +
                     mica_indices_absorb_constants(sizes, rank, MICA_REFUSE_NEGATIVE) +
                     mica_indices_absorb_constants(strides, rank, MICA_REFUSE_NONE);
  if (!folded)
    return mica_rewriter_decline(rewriter, "it has no constant operand");
  const mica_attr *layout =
      mica_attr_strided(context, *constants_of(context, offset, 1), constants_of(context, strides, rank), rank);
  const mica_type *type = mica_type_memref(mica_type_element(old), constants_of(context, sizes, rank), rank, layout,
                                           mica_type_memory_space(old));
  return replace_by_cast(
      op, rewriter,
      MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), NULL, .like = op, MICA_RESULTS(type),
                       MICA_INDEX_LISTS({"offsets", offset, 1}, {"sizes", sizes, rank}, {"strides", strides, rank})));
}

// Regroupings

static bool compose_regroupings(mica_op *op, mica_rewriter *rewriter) {
  mica_value *composed = mica_regrouping_compose(mica_rewriter_builder(rewriter), op);
  return composed ? replace_by_cast(op, rewriter, composed)
                  : mica_rewriter_decline(rewriter, "it follows no regrouping that it can merge with");
}

static bool collapse_before_cast(mica_op *op, mica_rewriter *rewriter) {
  mica_value *source = mica_value_before_cast(source_of(op));
  const mica_type *type =
      source ? mica_groups_collapse_type(mica_op_attr(op, "reassociation"), mica_value_type(source)) : NULL;
  if (!type || !memref_can_cast(type, mica_op_field_type(op, "result")))
    return mica_rewriter_decline(rewriter, "no cast hides a source that it could take");
  return replace_by_cast(
      op, rewriter,
      MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), NULL, .like = op, MICA_OPERANDS(source), MICA_RESULTS(type)));
}

// The rest

bool memref_fold_transpose(const mica_op *op, mica_fold *fold) {
  const mica_attr *permutation = mica_op_attr(op, "permutation");
  if (mica_affine_is_identity(permutation) && mica_op_field_type(op, "source") == mica_op_field_type(op, "result"))
    return mica_fold_to_value(fold, source_of(op));
  const mica_op *before = made_by(op, "memref.transpose");
  if (!before || !mica_fold_set_field(fold, "source", &(mica_value *){source_of(before)}, 1))
    return false;
  mica_fold_set_attr(fold, "permutation", mica_affine_compose(permutation, mica_op_attr(before, "permutation")));
  return true;
}

bool memref_fold_view(const mica_op *op, mica_fold *fold) {
  if (keeps_static_type(op) && mica_attr_is_int(mica_fold_field_constant(fold, "byte_shift", 0), 0))
    return mica_fold_to_value(fold, source_of(op));
  mica_value *source = memref_before_cast(source_of(op));
  return source && !mica_type_layout(mica_value_type(source)) && mica_fold_set_field(fold, "source", &source, 1);
}

bool memref_fold_memory_space_cast(const mica_op *op, mica_fold *fold) {
  const mica_op *before = made_by(op, "memref.memory_space_cast");
  return before && mica_fold_set_field(fold, "source", &(mica_value *){source_of(before)}, 1);
}

bool memref_fold_assume_alignment(const mica_op *op, mica_fold *fold) {
  const mica_op *before = made_by(op, "memref.assume_alignment");
  return before &&
         mica_attr_int_value(mica_op_attr(before, "alignment")) >= mica_attr_int_value(mica_op_attr(op, "alignment")) &&
         mica_fold_to_value(fold, source_of(op));
}

static bool is_available_at(const mica_value *value, const mica_op *op) {
  const mica_op *maker = mica_value_op(value);
  return mica_value_block(value) != mica_op_block(op) || !maker || mica_op_is_before(maker, op);
}

// Whether control surely gets from one op to another that is soon after it, with no assertion or call to stop it.
static bool surely_reaches(const mica_op *from, const mica_op *to) {
  enum { FARTHEST = 64 };
  const mica_op *op = mica_op_next(from);
  for (size_t i = 0; op && op != to && i < FARTHEST; i++, op = mica_op_next(op))
    if (mica_op_region_count(op) || (mica_op_effects(op) && !mica_op_interface(op, MICA_INTERFACE_ACCESS)))
      return false;
  return op == to;
}

// The load goes where the reshape read its sizes, since they may be overwritten later.
static bool load_size_of_reshape(mica_op *op, mica_rewriter *rewriter) {
  mica_op *reshape = mica_value_op(source_of(op));
  if (!mica_op_is(reshape, "memref.reshape"))
    return mica_rewriter_decline(rewriter, "its source is no reshape");
  mica_value *shape = mica_op_field(reshape, "shape"), *index = mica_op_field(op, "index");
  const mica_type *type = mica_op_field_type(op, "result");
  const bool needs_cast = mica_type_element(mica_value_type(shape)) != type;
  if (!surely_reaches(reshape, op) || !is_available_at(index, reshape))
    return mica_rewriter_decline(rewriter, "its index may not be valid at the reshape");
  if (needs_cast && !mica_dialect_find(mica_op_context(op), "arith"))
    return mica_rewriter_decline(rewriter, "no op casts the size to an index");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_builder_set_after(builder, reshape);
  mica_value *size = MICA_BUILD_VALUE(builder, "memref.load", MICA_OPERANDS(shape, index));
  if (needs_cast)
    size = MICA_BUILD_VALUE(builder, "arith.index_cast", MICA_OPERANDS(size), MICA_RESULTS(type));
  return mica_op_replace_by(op, size);
}

const mica_pattern_def memref_view_patterns[] = {
    {MICA_PATTERN("refine-subview", "memref.subview"), .rewrite = refine_subview},
    {MICA_PATTERN("refine-reinterpret-cast", "memref.reinterpret_cast"), .rewrite = refine_reinterpret_cast},
    {MICA_PATTERN("make-sizes-of-view-static", "memref.view"), .rewrite = memref_make_sizes_static},
    {MICA_PATTERN("compose-regroupings", "memref.collapse_shape, memref.expand_shape"), .rewrite = compose_regroupings},
    {MICA_PATTERN("collapse-before-cast", "memref.collapse_shape"), .rewrite = collapse_before_cast},
    {MICA_PATTERN("load-size-of-reshape", "memref.dim"), .rewrite = load_size_of_reshape},
    {0},
};
