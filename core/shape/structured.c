// What holds for every structured op, whatever its name: its validity and its effects.
#include "shape/structured.h"

#include "ir/misuse.h"
#include "ir/walk.h"

#include <mica/affine.h>

static bool is_buffer(const mica_value *value) {
  return mica_type_kind_of(value->type) == MICA_TYPE_MEMREF;
}

static const mica_type *type_in_body(const mica_value *operand) {
  return structured_indexes(operand->type) ? mica_type_element(operand->type) : operand->type;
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
    if (shape[i] > 0 && structured_loop_at(map, i) != SIZE_MAX && last[i] + 1 != shape[i])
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
  const size_t input_count = structured_input_count(op, interface);
  if (!verify_terminator(op, input_count, body->last) || !verify_destinations(op, input_count))
    return false;
  const mica_structure *nest = mica_op_structure(op);
  return nest && verify_arguments(op, body) && verify_shapes(op, nest);
}

// Effects

static void list_effects(const mica_op *op, mica_effect_fn receive, void *receiver_data) {
  const size_t input_count = structured_input_count(op, kind_interface(op->kind, MICA_INTERFACE_STRUCTURED));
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
    if (structured_loop_at(map, i) == SIZE_MAX && (indices[i].min < 0 || indices[i].max >= shape[i]))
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
      const size_t loop = structured_loop_at(nest->maps[i], dimension);
      mica_size size;
      structured_read_size(operand, dimension, &size);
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
