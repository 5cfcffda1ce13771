// The ops whose maps follow from their ranks and a list of dimensions: map, reduce, transpose and broadcast. Unlike the
// other structured ops, they need their types to agree on which sizes are dynamic.
#include "ops.h"

int64_t *linalg_read_list(const mica_attr *list) {
  int64_t *values = MICA_SCRATCH(mica_attr_context(list), int64_t, mica_elements_count(list));
  for (uint64_t i = 0; i < mica_elements_count(list); i++)
    values[i] = mica_elements_int(list, i);
  return values;
}

bool *linalg_mark_dimensions(mica_context *context, const mica_attr *list, size_t rank) {
  bool *marks = MICA_SCRATCH(context, bool, rank + 1);
  for (uint64_t i = 0; i < mica_elements_count(list); i++) {
    const uint64_t dimension = (uint64_t)mica_elements_int(list, i);
    if (dimension >= rank || marks[dimension])
      return NULL;
    marks[dimension] = true;
  }
  return marks;
}

// Maps

// `first` for each of `split` operands, and `second` for the rest.
static const mica_attr *maps_for(const mica_attr *first, size_t split, const mica_attr *second, size_t count) {
  const mica_attr **maps = MICA_SCRATCH(mica_attr_context(first), const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    maps[i] = i < split ? first : second;
  return mica_attr_array(mica_attr_context(first), maps, count);
}

const mica_attr *linalg_identity_maps(mica_context *context, size_t rank, size_t count) {
  return maps_for(mica_affine_identity(context, rank), count, NULL, count);
}

static const mica_attr *identity_on(const mica_op *op, const char *field) {
  return mica_affine_identity(mica_op_context(op), indexed_rank(mica_op_field_type(op, field)));
}

// The map from the dimensions of a field to those that the op does not list.
static const mica_attr *without_listed(const mica_op *op, const char *field) {
  const size_t rank = indexed_rank(mica_op_field_type(op, field));
  const bool *is_listed = linalg_mark_dimensions(mica_op_context(op), mica_op_attr(op, "dimensions"), rank);
  int64_t *kept = MICA_SCRATCH(mica_op_context(op), int64_t, rank);
  size_t count = 0;
  for (size_t i = 0; i < rank; i++)
    if (!is_listed || !is_listed[i])
      kept[count++] = (int64_t)i;
  return mica_affine_projection(mica_op_context(op), rank, kept, count);
}

static const mica_attr *map_maps(const mica_op *op) {
  return linalg_identity_maps(mica_op_context(op), indexed_rank(mica_op_field_type(op, "outputs")),
                              mica_op_operand_count(op));
}

static const mica_attr *reduce_maps(const mica_op *op) {
  const size_t count = mica_op_operand_count(op);
  return maps_for(identity_on(op, "inputs"), count / 2, without_listed(op, "inputs"), count);
}

static const mica_attr *transpose_maps(const mica_op *op) {
  const mica_attr *permutation = mica_op_attr(op, "permutation");
  const size_t rank = mica_elements_count(permutation);
  const mica_attr *map = mica_affine_projection(mica_op_context(op), rank, linalg_read_list(permutation), rank);
  return maps_for(mica_affine_invert(map, true), 1, identity_on(op, "outputs"), 2);
}

static const mica_attr *broadcast_maps(const mica_op *op) {
  return maps_for(without_listed(op, "outputs"), 1, identity_on(op, "outputs"), 2);
}

#define STRUCTURE(maps)                                                                                                \
  { MICA_IMPLEMENT_STRUCTURED, .indexing_maps = (maps), .inits = "outputs" }

const mica_structured_interface linalg_map_structure = STRUCTURE(map_maps),
                                linalg_reduce_structure = STRUCTURE(reduce_maps),
                                linalg_transpose_structure = STRUCTURE(transpose_maps),
                                linalg_broadcast_structure = STRUCTURE(broadcast_maps);

// Verifying

static bool verify_same_sizes(const mica_op *op) {
  const mica_structure *nest = mica_op_structure(op);
  for (size_t i = 0; nest && i < nest->operand_count; i++) {
    const mica_type *type = mica_value_type(mica_op_operand(op, i));
    for (size_t dimension = 0; dimension < mica_attr_child_count(nest->maps[i]); dimension++)
      if (mica_type_shape(type)[dimension] !=
          nest->sizes[mica_affine_value(mica_attr_child(nest->maps[i], dimension))].index.constant)
        return MICA_OP_ERROR(op, "has {}, whose dimension {} does not match {}", type, dimension,
                             mica_value_type(mica_op_operand(op, 0)));
  }
  return nest != NULL;
}

// A body's arguments are in the op's own text, so they are checked before what is inside.
bool linalg_verify_map(const mica_op *op) {
  const mica_block *body = mica_op_entry(op, 0);
  const size_t count = mica_op_operand_count(op);
  bool fits = mica_block_argument_count(body) == count;
  for (size_t i = 0; fits && i < count; i++)
    fits = mica_value_type(mica_block_argument(body, i)) == type_in_body(mica_value_type(mica_op_operand(op, i)));
  return fits ? verify_same_sizes(op)
              : MICA_OP_ERROR(op, "needs a body that takes an element of each of its {} operands", count);
}

static bool verify_list(const mica_op *op, const char *name, const char *field) {
  const mica_attr *list = mica_op_attr(op, name);
  return linalg_mark_dimensions(mica_op_context(op), list, indexed_rank(mica_op_field_type(op, field))) ||
         MICA_OP_ERROR(op, "must list different dimensions of {}, but lists {}", mica_op_field_type(op, field), list);
}

bool linalg_verify_reduce(const mica_op *op) {
  const mica_attr *list = mica_op_attr(op, "dimensions");
  if (!mica_op_operand_count(op))
    return MICA_OP_ERROR(op, "needs an input and an output");
  for (uint64_t i = 1; i < mica_elements_count(list); i++)
    if (mica_elements_int(list, i - 1) >= mica_elements_int(list, i))
      return MICA_OP_ERROR(op, "must list its dimensions in rising order, but has {}", list);
  return verify_list(op, "dimensions", "inputs") && linalg_verify_map(op);
}

bool linalg_verify_transpose(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "outputs");
  const uint64_t count = mica_elements_count(mica_op_attr(op, "permutation"));
  if (count != indexed_rank(type))
    return MICA_OP_ERROR(op, "permutes {} dimensions, but writes into {}", count, type);
  return verify_list(op, "permutation", "outputs") && verify_same_sizes(op);
}

bool linalg_verify_broadcast(const mica_op *op) {
  return verify_list(op, "dimensions", "outputs") && verify_same_sizes(op);
}
