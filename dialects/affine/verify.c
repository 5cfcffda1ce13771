// The rules of the `affine` ops that their tables do not state. roles.c has those for dimensions and symbols.
#include "ops.h"

static bool verify_input_count(const mica_op *op, const char *field, size_t wanted) {
  const size_t count = mica_op_field_count(op, field);
  return count == wanted ||
         MICA_OP_ERROR(op, "needs an operand for each dimension and symbol, but has {} for {}", count, wanted);
}

static bool verify_inputs(const mica_op *op, size_t index) {
  const affine_slot *slot = affine_slot_at(op, index);
  return verify_input_count(op, slot->field, affine_input_count(mica_op_attr(op, slot->attr)));
}

static bool verify_has_results(const mica_op *op, const char *map) {
  return mica_attr_child_count(mica_op_attr(op, map)) || MICA_OP_ERROR(op, "needs a result in its '{}'", map);
}

bool affine_verify_apply(const mica_op *op) {
  const size_t count = mica_attr_child_count(mica_op_attr(op, "map"));
  return verify_inputs(op, 0) && (count == 1 || MICA_OP_ERROR(op, "needs a map with one result, not {}", count));
}

bool affine_verify_extremum(const mica_op *op) {
  return verify_inputs(op, 0) && verify_has_results(op, "map");
}

// Loops and conditions

static bool verify_counter(const mica_op *op, size_t index, const mica_attr *step) {
  const mica_type *type = mica_value_type(mica_block_argument(mica_op_entry(op, 0), index));
  if (mica_type_kind_of(type) != MICA_TYPE_INDEX)
    return MICA_OP_ERROR(op, "needs counters of type index, not {}", type);
  return mica_attr_int_value(step) > 0 || MICA_OP_ERROR(op, "needs a positive step, not {}", mica_attr_int_value(step));
}

bool affine_verify_for(const mica_op *op) {
  const size_t carried = mica_op_field_count(op, "initial");
  if (carried != mica_op_result_count(op))
    return MICA_OP_ERROR(op, "needs a result for each carried value, but has {} for {}", mica_op_result_count(op),
                         carried);
  if (mica_block_argument_count(mica_op_entry(op, 0)) != 1 + carried)
    return MICA_OP_ERROR(op, "needs its body to take the counter and then each carried value");
  return verify_counter(op, 0, mica_op_attr(op, "step")) && verify_inputs(op, LOWER_BOUND) &&
         verify_inputs(op, UPPER_BOUND) && affine_verify_roles(op) && verify_has_results(op, "lowerBoundMap") &&
         verify_has_results(op, "upperBoundMap");
}

bool affine_verify_if(const mica_op *op) {
  if (mica_op_result_count(op) && !mica_op_entry(op, IF_ELSE))
    return MICA_OP_ERROR(op, "has results, so it needs an else region");
  return verify_inputs(op, 0) && affine_verify_roles(op);
}

static bool verify_groups(const mica_op *op, size_t slot, size_t rank) {
  const char *side = slot == LOWER_BOUND ? "lower" : "upper";
  const mica_attr *groups = affine_bound_groups(op, slot);
  if (mica_elements_count(groups) != rank)
    return MICA_OP_ERROR(op, "has {} {} bounds for {} counters", mica_elements_count(groups), side, rank);
  uint64_t total = 0;
  for (size_t i = 0; i < rank; i++) {
    if (mica_elements_int(groups, i) <= 0)
      return MICA_OP_ERROR(op, "needs an expression in {} bound {}", side, i);
    total += (uint64_t)mica_elements_int(groups, i);
  }
  const size_t results = mica_attr_child_count(affine_map_at(op, slot));
  return total == results || MICA_OP_ERROR(op, "groups {} {} bounds, but their map has {}", total, side, results);
}

static bool verify_reductions(const mica_op *op) {
  const mica_attr *reductions = mica_op_attr(op, "reductions");
  if (mica_attr_child_count(reductions) != mica_op_result_count(op))
    return MICA_OP_ERROR(op, "needs a reduction for each result, but has {} for {}", mica_attr_child_count(reductions),
                         mica_op_result_count(op));
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    const mica_reduction kind = affine_reduction_at(op, i);
    const mica_type *type = mica_value_type(mica_op_result(op, i));
    if (!mica_reduction_name(kind) || !mica_attr_is_int(mica_attr_child(reductions, i), kind))
      return MICA_OP_ERROR(op, "has the unknown reduction {}", mica_attr_child(reductions, i));
    if (!mica_reduction_admits(kind, type))
      return MICA_OP_ERROR(op, "cannot reduce {} by \"{}\"", type, mica_reduction_name(kind));
  }
  return true;
}

bool affine_verify_parallel(const mica_op *op) {
  const size_t rank = mica_block_argument_count(mica_op_entry(op, 0));
  const mica_attr *steps = mica_op_attr(op, "steps");
  if (mica_attr_child_count(steps) != rank)
    return MICA_OP_ERROR(op, "has {} steps for {} counters", mica_attr_child_count(steps), rank);
  for (size_t i = 0; i < rank; i++)
    if (!verify_counter(op, i, mica_attr_child(steps, i)))
      return false;
  return verify_groups(op, LOWER_BOUND, rank) && verify_groups(op, UPPER_BOUND, rank) && verify_reductions(op) &&
         verify_input_count(op, "inputs",
                            affine_slot_start(op, UPPER_BOUND) +
                                affine_input_count(mica_op_attr(op, "upperBoundsMap"))) &&
         affine_verify_roles(op);
}

bool affine_verify_yield(const mica_op *op) {
  const mica_op *parent = mica_op_parent(op);
  if (mica_op_operand_count(op) != mica_op_result_count(parent))
    return MICA_OP_ERROR(op, "has {} operands, but its '{}' has {} results", mica_op_operand_count(op),
                         mica_op_name(parent), mica_op_result_count(parent));
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const mica_type *given = mica_value_type(mica_op_operand(op, i)),
                    *wanted = mica_value_type(mica_op_result(parent, i));
    if (given != wanted)
      return MICA_OP_ERROR(op, "has {} as operand {}, but its '{}' gives {}", given, i, mica_op_name(parent), wanted);
  }
  return true;
}

// Memory

static bool verify_rank(const mica_op *op, const mica_attr *map, const mica_type *memref) {
  return mica_type_kind_of(memref) != MICA_TYPE_MEMREF || mica_attr_child_count(map) == mica_type_rank(memref) ||
         MICA_OP_ERROR(op, "has {} indices, but {} needs {}", mica_attr_child_count(map), memref,
                       mica_type_rank(memref));
}

bool affine_verify_access(const mica_op *op) {
  return verify_rank(op, mica_op_attr(op, "map"), mica_op_field_type(op, "memref")) && verify_inputs(op, 0) &&
         affine_verify_roles(op);
}

// Checks each buffer with its map, and finds how many operands follow them.
static bool verify_buffers(const mica_op *op, size_t *rest) {
  const size_t count = mica_op_operand_count(op);
  size_t position = 0;
  const affine_slot *slot;
  for (size_t i = 0; (slot = affine_slot_at(op, i)); i++) {
    const mica_attr *map = mica_op_attr(op, slot->attr);
    if (mica_attr_kind_of(map) != MICA_ATTR_AFFINE_MAP)
      return MICA_OP_ERROR(op, "needs an affine map as its '{}'", slot->attr);
    if (affine_input_count(map) >= count - position)
      return MICA_OP_ERROR(op, "has too few operands for its '{}'", slot->attr);
    const mica_type *type = mica_value_type(mica_op_operand(op, position));
    if (mica_type_kind_of(type) != MICA_TYPE_MEMREF || mica_type_rank(type) == MICA_UNRANKED)
      return MICA_OP_ERROR(op, "needs a ranked memref as operand {}, not {}", position, type);
    if (!verify_rank(op, map, type))
      return false;
    position += 1 + affine_input_count(map);
  }
  for (*rest = count - position; position < count; position++)
    if (mica_type_kind_of(mica_value_type(mica_op_operand(op, position))) != MICA_TYPE_INDEX)
      return MICA_OP_ERROR(op, "needs an index as operand {}", position);
  return affine_verify_roles(op);
}

bool affine_verify_dma_start(const mica_op *op) {
  size_t rest = 0;
  return verify_buffers(op, &rest) &&
         (rest == 1 || rest == 3 ||
          MICA_OP_ERROR(op, "needs a count after its tag, and then both a stride and a run's length or neither"));
}

bool affine_verify_dma_wait(const mica_op *op) {
  size_t rest = 0;
  return verify_buffers(op, &rest) && (rest == 1 || MICA_OP_ERROR(op, "needs just a count after its tag"));
}

// Linear indices

static bool verify_basis(const mica_op *op, size_t digits) {
  const size_t count = mica_elements_count(mica_op_attr(op, "static_basis"));
  return digits == count || digits == count + 1 ||
         MICA_OP_ERROR(op, "has {} indices, but a basis of {} needs as many or one more", digits, count);
}

bool affine_verify_delinearize(const mica_op *op) {
  size_t count;
  const mica_index *basis = mica_op_indices(op, "basis", &count);
  for (size_t i = 0; i < count; i++)
    if (!basis[i].value && basis[i].constant <= 0)
      return MICA_OP_ERROR(op, "needs a positive basis, but has {} in it", basis[i].constant);
  return mica_op_result_count(op) ? verify_basis(op, mica_op_result_count(op)) : MICA_OP_ERROR(op, "needs a result");
}

bool affine_verify_linearize(const mica_op *op) {
  return verify_basis(op, mica_op_field_count(op, "digits"));
}
