// Reads the loops of an op from its indexing maps, and finds which of them may be cut and reordered.
#include "space.h"

#include <mica/analysis.h>
#include <mica/bounds.h>
#include <mica/tiling.h>

// Maps

static int64_t stride_in(const mica_attr *index, size_t loop) {
  if (!mica_affine_uses(index, MICA_AFFINE_DIMENSION, loop))
    return 0;
  const mica_affine_kind kind = mica_affine_kind_of(index);
  if (kind != MICA_AFFINE_ADD && kind != MICA_AFFINE_MUL)
    return kind == MICA_AFFINE_DIMENSION ? 1 : NOT_LINEAR;
  const mica_attr *right = mica_attr_child(index, 1);
  const int64_t a = stride_in(mica_attr_child(index, 0), loop);
  const bool is_scaled = kind == MICA_AFFINE_MUL && mica_affine_kind_of(right) == MICA_AFFINE_CONSTANT;
  const int64_t b = is_scaled                 ? mica_affine_value(right)
                    : kind == MICA_AFFINE_ADD ? stride_in(right, loop)
                                              : NOT_LINEAR;
  int64_t stride;
  const bool overflows = is_scaled ? __builtin_mul_overflow(a, b, &stride) : __builtin_add_overflow(a, b, &stride);
  return a < 0 || b < 0 || overflows ? NOT_LINEAR : stride;
}

int64_t space_stride(const space *s, size_t operand, size_t dimension, size_t loop) {
  return stride_in(mica_attr_child(s->maps[operand], dimension), loop);
}

bool space_uses(const space *s, size_t operand, size_t loop) {
  return mica_affine_uses(s->maps[operand], MICA_AFFINE_DIMENSION, loop);
}

bool space_find_loop(const space *s, size_t operand, size_t dimension, size_t *loop) {
  const mica_attr *index = mica_attr_child(s->maps[operand], dimension);
  *loop = (size_t)mica_affine_value(index);
  return mica_affine_kind_of(index) == MICA_AFFINE_DIMENSION;
}

// Sizes

// A static size is preferred. False if a loop has none at all, or is empty.
static bool find_sizes(space *s) {
  for (size_t operand = s->operand_count; operand-- > 0;)
    for (size_t dimension = 0, loop; dimension < space_rank(s, operand); dimension++)
      if (space_find_loop(s, operand, dimension, &loop) && s->loops[loop].size <= 0) {
        const int64_t size = mica_type_shape(mica_value_type(mica_op_operand(s->op, operand)))[dimension];
        s->loops[loop] = (space_loop){.size = size, .operand = operand, .dimension = dimension};
      }
  for (size_t loop = 0; loop < s->loop_count; loop++)
    if (!s->loops[loop].size || (s->loops[loop].size == MICA_DYNAMIC && !space_bound(s, loop)))
      return false;
  return true;
}

mica_index space_build_size(const space *s, mica_builder *builder, size_t loop) {
  return mica_builder_size(builder, mica_op_operand(s->op, s->loops[loop].operand), s->loops[loop].dimension);
}

static mica_affine_bounds find_bounds(const space *s, size_t loop) {
  const mica_size size = {.source = mica_op_operand(s->op, s->loops[loop].operand),
                          .dimension = s->loops[loop].dimension};
  mica_affine_bounds bounds;
  mica_size_find_bounds(&size, s->op, &bounds);
  return bounds;
}

bool space_may_be_empty(const space *s, size_t loop) {
  return s->loops[loop].size == MICA_DYNAMIC && find_bounds(s, loop).min <= 0;
}

int64_t space_bound(const space *s, size_t loop) {
  const int64_t most = find_bounds(s, loop).max;
  return most == INT64_MAX ? MICA_DYNAMIC : most;
}

// Order

static const mica_value *base_of(const mica_value *view) {
  while (mica_value_view_source(view))
    view = mica_value_view_source(view);
  return view;
}

static bool is_parameter(const mica_value *value) {
  return !mica_value_op(value) && !mica_block_previous(mica_value_block(value)) &&
         mica_op_has_trait(mica_block_parent(mica_value_block(value)), MICA_TRAIT_FUNCTION);
}

static bool are_separate_parameters(const mica_value *a, const mica_value *b) {
  return base_of(a) != base_of(b) && is_parameter(base_of(a)) && is_parameter(base_of(b));
}

static bool may_overlap(const space *s, size_t first, size_t second) {
  const mica_value *a = mica_op_operand(s->op, first), *b = mica_op_operand(s->op, second);
  if (mica_type_kind_of(mica_value_type(a)) != MICA_TYPE_MEMREF ||
      mica_type_kind_of(mica_value_type(b)) != MICA_TYPE_MEMREF)
    return false;
  if (a == b)
    return s->maps[first] != s->maps[second] || !mica_affine_is_permutation(s->maps[first]);
  return mica_value_alias(a, b) != MICA_NO_ALIAS;
}

static const char *find_hazard(space *s) {
  for (size_t init = 0; init < s->operand_count; init++)
    for (size_t other = 0; space_is_init(s, init) && other < init; other++) {
      if (!may_overlap(s, other, init))
        continue;
      if (!are_separate_parameters(mica_op_operand(s->op, other), mica_op_operand(s->op, init)))
        return "it writes a buffer that another operand may overlap";
      s->may_read_own_writes = true;
    }
  const uint32_t harmless = mica_op_result_count(s->op) ? MICA_EFFECT_READ : 0;
  for (const mica_op *op = s->structure ? mica_block_first_op(s->structure->body) : NULL; op; op = mica_op_next(op))
    if (mica_op_effects(op) & ~harmless)
      return "its body has effects on memory";
  return NULL;
}

static bool picks_element(const space *s, size_t operand, size_t loop) {
  for (size_t dimension = 0, found; dimension < space_rank(s, operand); dimension++)
    if (space_find_loop(s, operand, dimension, &found) && found == loop)
      return true;
  return false;
}

// A tile counts from zero. Only a `linalg.generic` can be made to add the offset, since only it spells out its body.
static bool hides_position(const space *s, size_t loop) {
  MICA_EACH_OP (op, s->structure->body) {
    const bool is_index = mica_op_is(op, "linalg.index");
    if (is_index && (size_t)mica_attr_int_value(mica_op_attr(op, "dim")) == loop &&
        !mica_op_is(s->op, "linalg.generic"))
      return true;
    if (!is_index && !mica_op_operand_count(op) && mica_op_result_count(op) &&
        !mica_op_has_trait(op, MICA_TRAIT_CONSTANT))
      return true;
  }
  return false;
}

static loop_kind classify(const space *s, const mica_tiling_interface *tiling, size_t loop) {
  bool is_independent = !s->hazard && !(s->structure && s->structure->is_reduction[loop]);
  for (size_t operand = 0; operand < s->operand_count; operand++) {
    is_independent &= !space_is_init(s, operand) || picks_element(s, operand, loop);
    for (size_t dimension = 0; dimension < space_rank(s, operand); dimension++)
      if (space_stride(s, operand, dimension, loop) == NOT_LINEAR)
        return LOOP_WHOLE;
  }
  if (s->structure ? hides_position(s, loop) : !is_independent || !tiling->can_cut(s->op, loop))
    return LOOP_WHOLE;
  return is_independent ? LOOP_INDEPENDENT : LOOP_ORDERED;
}

// Describing

static bool suits_operand(const mica_attr *map, const mica_value *operand, size_t loop_count) {
  const mica_type_kind kind = mica_type_kind_of(mica_value_type(operand));
  const bool is_sliced = kind == MICA_TYPE_TENSOR || kind == MICA_TYPE_MEMREF;
  return mica_attr_kind_of(map) == MICA_ATTR_AFFINE_MAP && mica_affine_dimension_count(map) == loop_count &&
         !mica_affine_symbol_count(map) &&
         mica_attr_child_count(map) == (is_sliced ? mica_type_rank(mica_value_type(operand)) : 0);
}

static bool read_maps(space *s, const mica_attr *array) {
  const mica_attr **maps = MICA_SCRATCH(mica_op_context(s->op), const mica_attr *, s->operand_count);
  s->maps = maps;
  s->loop_count = mica_affine_dimension_count(mica_attr_child(array, 0));
  for (size_t i = 0; i < s->operand_count; i++) {
    maps[i] = mica_attr_child(array, i);
    if (!suits_operand(maps[i], mica_op_operand(s->op, i), s->loop_count))
      return MICA_OP_ERROR(s->op, "has the tiling interface, but no indexing map that suits its operand {}", i);
  }
  return true;
}

static bool has_strides(const space *s) {
  for (size_t i = 0; i < s->operand_count; i++) {
    const mica_type *type = mica_value_type(mica_op_operand(s->op, i));
    if (mica_type_kind_of(type) == MICA_TYPE_MEMREF &&
        !mica_type_get_strides(type, MICA_SCRATCH(mica_op_context(s->op), int64_t, space_rank(s, i)), &(int64_t){0}))
      return false;
  }
  return true;
}

static bool can_be_tiled(const mica_op *op, const mica_tiling_interface *tiling) {
  bool is_complete = tiling->indexing_maps && tiling->can_cut;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    is_complete &= mica_value_tied_init(mica_op_result(op, i)) != NULL;
  return is_complete ||
         MICA_OP_ERROR(op, "has the tiling interface, so it needs both hooks and an init for each result");
}

static const mica_tiling_interface *tiling_of(const space *s) {
  return s->structure ? NULL : mica_op_interface(s->op, mica_interface_get(mica_op_context(s->op), "mica.tiling"));
}

bool space_measure(mica_op *op, space *measured) {
  space s = {op, mica_op_structure(op), .operand_count = mica_op_operand_count(op)};
  const mica_tiling_interface *tiling = tiling_of(&s);
  if (s.structure) {
    s.maps = s.structure->maps;
    s.loop_count = s.structure->loop_count;
  } else if (!tiling || !can_be_tiled(op, tiling) || !read_maps(&s, tiling->indexing_maps(op))) {
    return false;
  }
  s.loops = MICA_SCRATCH(mica_op_context(op), space_loop, s.loop_count);
  if (!find_sizes(&s) || !has_strides(&s) || mica_op_has_trait(mica_op_parent(op), MICA_TRAIT_WRAPPER))
    return false;
  *measured = s;
  return true;
}

bool space_describe(mica_op *op, space *described) {
  if (!space_measure(op, described))
    return false;
  const mica_tiling_interface *tiling = tiling_of(described);
  described->hazard = find_hazard(described);
  for (size_t loop = 0; loop < described->loop_count; loop++)
    described->loops[loop].kind = classify(described, tiling, loop);
  return true;
}

bool space_require(mica_op *op, space *described) {
  return space_describe(op, described) ||
         MICA_REMARK_AT(op, MICA_REMARK_MISSED, "has no loops with sizes and strided operands to work on");
}

// The body

bool space_is_speculatable(const space *s) {
  if (!s->structure)
    return mica_op_is_speculatable(s->op);
  MICA_EACH_OP (op, s->structure->body)
    if (mica_op_next(op) && (!mica_op_is_speculatable(op) || mica_op_effects(op)))
      return false;
  return true;
}

mica_op *space_combiner(const space *s, size_t init) {
  const mica_value *so_far = mica_block_argument(s->structure->body, init);
  const mica_value *next = mica_op_operand(mica_block_last_op(s->structure->body), init - s->structure->input_count);
  mica_op *combiner = mica_value_op(next);
  const bool is_simple = mica_value_has_one_use(so_far) && mica_value_has_one_use(next) &&
                         mica_use_op(mica_value_first_use(so_far)) == combiner && mica_op_operand_count(combiner) == 2;
  return is_simple && mica_op_has_trait(combiner, MICA_TRAIT_COMMUTATIVE) ? combiner : NULL;
}
