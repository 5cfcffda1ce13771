// What holds for every structured op, whatever its name: its loops, its validity and its effects.
#include "shape/structured.h"

#include "ir/misuse.h"
#include "ir/walk.h"

#include <mica/affine.h>

bool structured_indexes(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR || mica_type_kind_of(type) == MICA_TYPE_MEMREF;
}

static bool is_buffer(const mica_value *value) {
  return mica_type_kind_of(value->type) == MICA_TYPE_MEMREF;
}

static const mica_type *type_in_body(const mica_value *operand) {
  return structured_indexes(operand->type) ? mica_type_element(operand->type) : operand->type;
}

// The loop that alone indexes a dimension, or SIZE_MAX.
static size_t loop_at(const mica_attr *map, size_t dimension) {
  const mica_attr *index = mica_attr_child(map, dimension);
  return mica_affine_kind_of(index) == MICA_AFFINE_DIMENSION ? (size_t)mica_affine_value(index) : SIZE_MAX;
}

// Describing

static bool check_map(const mica_op *op, const mica_structure *nest, size_t operand) {
  const mica_attr *map = nest->maps[operand];
  const mica_type *type = op_operand(op, operand)->type;
  const size_t rank = structured_indexes(type) ? mica_type_rank(type) : 0;
  if (mica_attr_kind_of(map) != MICA_ATTR_AFFINE_MAP || mica_affine_symbol_count(map) ||
      mica_affine_dimension_count(map) != nest->loop_count)
    return MICA_OP_ERROR(op, "needs maps from {} loops and no symbols, but operand {} has {}", nest->loop_count,
                         operand, map);
  return mica_attr_child_count(map) == rank || MICA_OP_ERROR(op, "gives {} indices to operand {}, whose type is {}",
                                                             mica_attr_child_count(map), operand, type);
}

static mica_size size_at(mica_value *value, size_t dimension) {
  const int64_t size = mica_type_shape(value->type)[dimension];
  return (mica_size){{.constant = size}, size == MICA_DYNAMIC ? value : NULL, dimension};
}

// Goes backwards, so that the first dimension to say has the last word.
static bool find_sizes(const mica_op *op, mica_structure *nest) {
  mica_size *sizes = MICA_SCRATCH(op_context(op), mica_size, nest->loop_count);
  bool *is_found = MICA_SCRATCH(op_context(op), bool, nest->loop_count);
  for (size_t i = nest->operand_count; i--;)
    for (size_t dimension = mica_attr_child_count(nest->maps[i]); dimension--;) {
      const size_t loop = loop_at(nest->maps[i], dimension);
      if (loop != SIZE_MAX) {
        sizes[loop] = size_at(op_operand(op, i), dimension);
        is_found[loop] = true;
      }
    }
  nest->sizes = sizes;
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    if (!is_found[loop])
      return MICA_OP_ERROR(op, "has no size for loop {}: some map must have d{} alone as a result", loop, loop);
  return true;
}

static void find_reductions(const mica_op *op, const mica_structured_interface *interface, mica_structure *nest) {
  bool *marks = MICA_SCRATCH(op_context(op), bool, nest->loop_count);
  for (size_t i = nest->input_count; i < nest->operand_count; i++)
    mica_affine_mark_used(nest->maps[i], marks);
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    marks[loop] = interface->is_reduction ? interface->is_reduction(op, loop) : !marks[loop];
  nest->is_reduction = marks;
}

static size_t count_inputs(const mica_op *op, const mica_structured_interface *interface) {
  mica_range inits;
  mica_op_field_range(op, interface->inits, &inits);
  return op_operand_count(op) - inits.count;
}

const mica_structure *mica_op_structure(const mica_op *op) {
  const mica_structured_interface *interface = USABLE(op) ? kind_interface(op->kind, MICA_INTERFACE_STRUCTURED) : NULL;
  const mica_attr *maps = interface ? interface->indexing_maps(op) : NULL;
  if (!maps)
    return NULL;
  if (mica_attr_child_count(maps) != op_operand_count(op)) {
    MICA_OP_ERROR(op, "has {} indexing maps for {} operands", mica_attr_child_count(maps), op_operand_count(op));
    return NULL;
  }
  mica_structure *nest = MICA_SCRATCH(op_context(op), mica_structure, 1);
  *nest = (mica_structure){.input_count = count_inputs(op, interface),
                           .operand_count = op_operand_count(op),
                           .loop_count = mica_affine_dimension_count(mica_attr_child(maps, 0)),
                           .maps = maps->children,
                           .body = op_region_count(op) ? op_regions(op)->first : NULL};
  for (size_t i = 0; i < nest->operand_count; i++)
    if (!check_map(op, nest, i))
      return NULL;
  find_reductions(op, interface, nest);
  return find_sizes(op, nest) ? nest : NULL;
}

bool mica_structure_overwrites(const mica_structure *nest, size_t operand) {
  return nest && operand >= nest->input_count && operand < nest->operand_count &&
         !nest->body->arguments[operand]->value.first_use && mica_affine_is_permutation(nest->maps[operand]);
}

// Verifying

static bool verify_terminator(const mica_op *op, size_t input_count, const mica_op *terminator) {
  const size_t init_count = op_operand_count(op) - input_count;
  if (op_operand_count(terminator) != init_count)
    return MICA_OP_ERROR(terminator, "gives {} values for {} inits", op_operand_count(terminator), init_count);
  for (size_t i = 0; i < init_count; i++)
    if (op_operand(terminator, i)->type != type_in_body(op_operand(op, input_count + i)))
      return MICA_OP_ERROR(terminator, "gives {} as an element of {}", op_operand(terminator, i)->type,
                           op_operand(op, input_count + i)->type);
  return true;
}

static bool verify_arguments(const mica_op *op, const mica_block *body) {
  if (body->argument_count != op_operand_count(op))
    return MICA_OP_ERROR(op, "has {} operands, but its body takes {}", op_operand_count(op), body->argument_count);
  for (size_t i = 0; i < body->argument_count; i++)
    if (body->arguments[i]->value.type != type_in_body(op_operand(op, i)))
      return MICA_OP_ERROR(op, "passes {} from operand {}, but its body takes {}", type_in_body(op_operand(op, i)), i,
                           body->arguments[i]->value.type);
  return true;
}

static bool verify_destinations(const mica_op *op, size_t input_count) {
  size_t buffers = 0, tensors = 0;
  for (size_t i = 0; i < op_operand_count(op); i++) {
    const mica_value *operand = op_operand(op, i);
    if (i >= input_count && !structured_indexes(operand->type))
      return MICA_OP_ERROR(op, "writes into {}, which is no tensor or memref", operand->type);
    buffers += is_buffer(operand);
    tensors += mica_type_kind_of(operand->type) == MICA_TYPE_TENSOR;
  }
  if (op_operand_count(op) && !buffers == !tensors)
    return MICA_OP_ERROR(op, "needs either tensors or memrefs, but has {} and {}", tensors, buffers);
  const size_t result_count = tensors ? op_operand_count(op) - input_count : 0;
  if (op_result_count(op) != result_count)
    return MICA_OP_ERROR(op, "has {} results, but writes into {} tensors", op_result_count(op), result_count);
  for (size_t i = 0; i < result_count; i++)
    if (op_result(op, i)->type != op_operand(op, input_count + i)->type)
      return MICA_OP_ERROR(op, "gives {}, but writes into {}", op_result(op, i)->type,
                           op_operand(op, input_count + i)->type);
  return true;
}

// Looks at the first and the last point alone, as MLIR does. The interpreter catches what lies between.
static bool verify_shape(const mica_op *op, const mica_attr *map, size_t operand, const int64_t *last_point) {
  const size_t rank = mica_attr_child_count(map);
  const int64_t *shape = mica_type_shape(op_operand(op, operand)->type);
  const int64_t *first_point = MICA_SCRATCH(op_context(op), int64_t, mica_affine_dimension_count(map));
  int64_t *first = MICA_SCRATCH(op_context(op), int64_t, 2 * rank), *last = first + rank;
  if (mica_affine_evaluate(map, first_point, first) || mica_affine_evaluate(map, last_point, last))
    return MICA_OP_ERROR(op, "has the map {}, which overflows or has a bad divisor", map);
  for (size_t i = 0; i < rank; i++) {
    const int64_t least = first[i] < last[i] ? first[i] : last[i], most = first[i] < last[i] ? last[i] : first[i];
    if (shape[i] > 0 && loop_at(map, i) != SIZE_MAX && last[i] + 1 != shape[i])
      return MICA_OP_ERROR(op, "has a loop of size {} over dimension {} of operand {}, whose size is {}", last[i] + 1,
                           i, operand, shape[i]);
    if (shape[i] > 0 && (least < 0 || most >= shape[i]))
      return MICA_OP_ERROR(op, "reaches index {} in dimension {} of operand {}, whose size is {}",
                           least < 0 ? least : most, i, operand, shape[i]);
  }
  return true;
}

static bool verify_shapes(const mica_op *op, const mica_structure *nest) {
  int64_t *last_point = MICA_SCRATCH(op_context(op), int64_t, nest->loop_count);
  for (size_t loop = 0; loop < nest->loop_count; loop++) {
    if (nest->sizes[loop].source)
      return true;
    last_point[loop] = nest->sizes[loop].index.constant - 1;
  }
  for (size_t i = 0; i < nest->operand_count; i++)
    if (!verify_shape(op, nest->maps[i], i, last_point))
      return false;
  return true;
}

bool mica_structured_verify(const mica_op *op) {
  if (!USABLE(op))
    return false;
  const mica_structured_interface *interface = kind_interface(op->kind, MICA_INTERFACE_STRUCTURED);
  if (!interface || !op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS))
    return MICA_OP_ERROR(op, "needs the interface 'mica.structured' and the trait 'recursive_effects' in its table");
  const mica_block *body = op_region_count(op) == 1 ? op_regions(op)->first : NULL;
  if (!body || body->next || !body->last)
    return MICA_OP_ERROR(op, "needs a body of one block, with a terminator");
  const size_t input_count = count_inputs(op, interface);
  if (!verify_terminator(op, input_count, body->last) || !verify_destinations(op, input_count))
    return false;
  const mica_structure *nest = mica_op_structure(op);
  return nest && verify_arguments(op, body) && verify_shapes(op, nest);
}

// Effects

static void list_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  const size_t input_count = count_inputs(op, kind_interface(op->kind, MICA_INTERFACE_STRUCTURED));
  const mica_block *body = op_first_block(op);
  for (size_t i = 0; i < op_operand_count(op); i++) {
    const bool is_read = !body || i >= body->argument_count || body->arguments[i]->value.first_use;
    const uint32_t effects = (is_read ? MICA_EFFECT_READ : 0) | (i < input_count ? 0 : MICA_EFFECT_WRITE);
    if (effects && is_buffer(op_operand(op, i)))
      receive(effects, op_operand(op, i), receiver_data);
  }
}

static bool escapes(const mica_use *use) {
  return !is_buffer(use->value);
}

// Speculation

bool structured_stays_within(const mica_attr *map, const int64_t *loop_sizes, const int64_t *shape) {
  const size_t loop_count = mica_affine_dimension_count(map), rank = mica_attr_child_count(map);
  mica_affine_bounds *loops = MICA_SCRATCH(attr_context(map), mica_affine_bounds, loop_count + rank);
  mica_affine_bounds *indices = loops + loop_count;
  for (size_t loop = 0; loop < loop_count; loop++)
    loops[loop].max = loop_sizes[loop] == MICA_DYNAMIC ? INT64_MAX : loop_sizes[loop] - 1;
  mica_affine_find_bounds(map, loops, indices);
  for (size_t i = 0; i < rank; i++)
    if (loop_at(map, i) == SIZE_MAX && (indices[i].min < 0 || indices[i].max >= shape[i]))
      return false;
  return true;
}

static bool is_sure_to_fit(const mica_op *op, const mica_structure *nest) {
  int64_t *loop_sizes = MICA_SCRATCH(op_context(op), int64_t, nest->loop_count);
  for (size_t loop = 0; loop < nest->loop_count; loop++)
    loop_sizes[loop] = nest->sizes[loop].index.constant ? nest->sizes[loop].index.constant : 1;
  for (size_t i = 0; i < nest->operand_count; i++) {
    mica_value *operand = op_operand(op, i);
    if (is_buffer(operand) || !structured_stays_within(nest->maps[i], loop_sizes, mica_type_shape(operand->type)))
      return false;
    for (size_t dimension = 0; dimension < mica_attr_child_count(nest->maps[i]); dimension++) {
      const size_t loop = loop_at(nest->maps[i], dimension);
      const mica_size size = size_at(operand, dimension);
      if (loop != SIZE_MAX && !mica_size_equal(&nest->sizes[loop], &size))
        return false;
    }
  }
  return true;
}

// Shapes that disagree are undefined behaviour, so they must be known to agree.
static bool is_speculatable(const mica_op *op) {
  mica_arena *scratch = mica_context_scratch(op_context(op));
  const mica_mark mark = arena_mark(scratch);
  const mica_structure *nest = mica_op_structure(op);
  const bool fits = nest && is_sure_to_fit(op, nest);
  arena_rewind(scratch, mark);
  return fits;
}

const mica_effects_interface structured_effects = {MICA_IMPLEMENT_EFFECTS, .list = list_effects};
const mica_speculation_interface structured_speculation = {MICA_IMPLEMENT_SPECULATION,
                                                           .is_speculatable = is_speculatable};
const mica_escape_interface structured_escape = {MICA_IMPLEMENT_ESCAPE, .escapes = escapes};
