// The patterns for any structured op, a plugin's included. They see only the interface.
#include "ops.h"

// Ops that change nothing

static bool has_no_points(const mica_structure *nest) {
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    if (!nest->sizes[loop].index.constant)
      return true;
  return false;
}

// Whether each turn writes to an init the element that it has just read there. Another init does not count even if it
// is the same tensor, since the two differ once either is written.
static bool writes_back(const mica_op *op, const mica_structure *nest, size_t init) {
  const mica_value *element = yielded_for(nest, init);
  if (mica_value_op(element) || mica_value_block(element) != nest->body)
    return false;
  const size_t source = mica_value_index(element);
  return source == init || (source < nest->input_count && nest->maps[source] == nest->maps[init] &&
                            mica_op_operand(op, source) == mica_op_operand(op, init));
}

static bool is_idle(const mica_op *op, const mica_structure *nest) {
  if (has_no_points(nest))
    return true;
  const mica_op *first = mica_block_first_op(nest->body);
  bool is_unchanged = !mica_op_next(first) && !mica_op_effects(first);
  for (size_t init = nest->input_count; is_unchanged && init < nest->operand_count; init++)
    is_unchanged = writes_back(op, nest, init);
  return is_unchanged;
}

static bool drop_idle_op(mica_op *op, mica_rewriter *rewriter) {
  const mica_structure *nest = mica_op_structure(op);
  if (!nest || !is_idle(op, nest) || mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "it may change an init");
  mica_op_replace(op, mica_op_operands(op) + nest->input_count, mica_op_result_count(op));
  return true;
}

// The operand that has the elements of a result in their places, or NULL.
static mica_value *find_equal_operand(const mica_op *op, const mica_structure *nest, size_t init) {
  if (writes_back(op, nest, init))
    return mica_op_operand(op, init);
  rearrangement found;
  return !is_placed_copy(op) && linalg_find_rearrangement(op, nest, init, &found) && found.map &&
                 mica_affine_is_identity(found.map)
             ? found.source
             : NULL;
}

static bool can_cast(const mica_type *from, const mica_type *to) {
  return mica_type_shapes_agree(from, to) && mica_type_encoding(from) == mica_type_encoding(to);
}

static bool forward_operands(mica_op *op, mica_rewriter *rewriter) {
  const mica_structure *nest = mica_op_result_count(op) ? mica_op_structure(op) : NULL;
  bool has_changed = false;
  for (size_t i = 0; nest && i < mica_op_result_count(op); i++) {
    mica_value *result = mica_op_result(op, i);
    const mica_type *type = mica_value_type(result);
    mica_value *equal = mica_value_first_use(result) ? find_equal_operand(op, nest, nest->input_count + i) : NULL;
    if (equal && mica_value_op(equal) != op && can_cast(mica_value_type(equal), type)) {
      mica_value_replace_uses(result, mica_builder_cast(mica_rewriter_builder(rewriter), equal, type));
      has_changed = true;
    }
  }
  if (has_changed && mica_op_is_dead(op))
    mica_op_erase(op);
  return has_changed || mica_rewriter_decline(rewriter, "no result that is used equals an operand");
}

// Inits that give only a shape

bool linalg_skip_writer(mica_use *init) {
  const mica_value *written = mica_use_value(init);
  const mica_use *earlier = mica_value_has_one_use(written) ? mica_value_tied_init(written) : NULL;
  if (!earlier || mica_use_op(earlier) == mica_use_op(init))
    return false;
  mica_use_set(init, mica_use_value(earlier));
  return true;
}

static bool skip_overwritten_writers(mica_op *op, mica_rewriter *rewriter) {
  const mica_structure *nest = mica_op_result_count(op) ? mica_op_structure(op) : NULL;
  bool has_changed = false;
  for (size_t i = 0; nest && i < nest->operand_count; i++)
    has_changed |= mica_structure_overwrites(nest, i) && linalg_skip_writer(mica_op_use(op, i));
  return has_changed || mica_rewriter_decline(rewriter, "it overwrites nothing that was written for it alone");
}

// Static sizes

// What any operand's type says of each loop's size. NULL if two disagree, or if a map does more than choose loops,
// since static sizes might then show the op to be out of bounds and make it invalid.
static const int64_t *find_static_sizes(const mica_op *op, const mica_structure *nest) {
  int64_t *sizes = MICA_SCRATCH(mica_op_context(op), int64_t, nest->loop_count);
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    sizes[loop] = MICA_DYNAMIC;
  for (size_t i = 0; i < nest->operand_count; i++) {
    if (!mica_affine_is_projected_permutation(nest->maps[i], false))
      return NULL;
    for (size_t dimension = 0; dimension < mica_attr_child_count(nest->maps[i]); dimension++) {
      const int64_t size = mica_type_shape(mica_value_type(mica_op_operand(op, i)))[dimension];
      int64_t *known = &sizes[chosen_by(nest->maps[i], dimension)];
      if (size != MICA_DYNAMIC && *known != MICA_DYNAMIC && size != *known)
        return NULL;
      *known = size == MICA_DYNAMIC ? *known : size;
    }
  }
  return sizes;
}

const mica_type *linalg_type_through(const mica_type *type, const mica_attr *map, const int64_t *sizes) {
  const size_t rank = mica_attr_child_count(map);
  int64_t *shape = MICA_SCRATCH(mica_type_context(type), int64_t, rank);
  for (size_t i = 0; i < rank; i++)
    shape[i] = sizes[chosen_by(map, i)];
  return rank ? mica_type_with_shape(type, shape, rank) : type;
}

bool linalg_cast_operand(mica_builder *builder, mica_use *use, const mica_type *type) {
  if (mica_value_type(mica_use_value(use)) == type)
    return false;
  mica_value *result = mica_use_tied_result(use);
  mica_use_set(use, mica_builder_cast(builder, mica_use_value(use), type));
  if (result)
    mica_value_retype(result, type);
  return true;
}

static bool may_have_dynamic_size(const mica_op *op) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_type *type = mica_value_type(mica_op_operand(op, i));
    if (is_tensor(type) && mica_type_element_count(type) <= 0)
      return true;
  }
  return false;
}

static bool share_static_sizes(mica_op *op, mica_rewriter *rewriter) {
  const mica_structure *nest = mica_op_result_count(op) && may_have_dynamic_size(op) ? mica_op_structure(op) : NULL;
  const int64_t *sizes = nest ? find_static_sizes(op, nest) : NULL;
  bool has_changed = false;
  for (size_t i = 0; sizes && i < nest->operand_count; i++) {
    const mica_type *type = linalg_type_through(mica_value_type(mica_op_operand(op, i)), nest->maps[i], sizes);
    has_changed |= linalg_cast_operand(mica_rewriter_builder(rewriter), mica_op_use(op, i), type);
  }
  return has_changed || mica_rewriter_decline(rewriter, "no tensor can learn a size from another");
}

static bool absorb_casts(mica_op *op, mica_rewriter *rewriter) {
  return mica_op_absorb_casts(op) || mica_rewriter_decline(rewriter, "it has no cast to take in");
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("drop-idle-structured-op", ANY_STRUCTURED), .rewrite = drop_idle_op},
    {MICA_PATTERN("forward-structured-operands", ANY_STRUCTURED), .rewrite = forward_operands},
    {MICA_PATTERN("skip-overwritten-writers", ANY_STRUCTURED), .rewrite = skip_overwritten_writers},
    {MICA_PATTERN("absorb-casts-into-structured-op", ANY_STRUCTURED), .rewrite = absorb_casts},
    {MICA_PATTERN("share-static-sizes", ANY_STRUCTURED), .rewrite = share_static_sizes},
    {0},
};

const mica_dialect_def linalg_simplifying_part = {MICA_DIALECT_PART, .patterns = patterns};
