// Ops that give a vector's elements in another shape: `vector.broadcast`, `vector.shape_cast` and `vector.transpose`.
#include "movement.h"

// broadcast

static bool verify_broadcast(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  if ((is_vector_type(source) ? mica_type_element(source) : source) != mica_type_element(result))
    return MICA_OP_ERROR(op, "needs {} or a vector of it, but has {}", mica_type_element(result), source);
  return vector_can_broadcast(source, result) ||
         MICA_OP_ERROR(op, "cannot stretch {} to {}: each dimension must be 1, or as in the end of the result", source,
                       result);
}

static bool describe_broadcast(movement *move) {
  const window source = movement_operand(move, "source"), result = move->origin.elements;
  const size_t added = result.rank - source.rank;
  for (size_t i = 0; i < result.rank; i++)
    result.strides[i] = i < added ? 0 : source.strides[i - added];
  return true;
}

// shape_cast

// The product of the sizes, wrapped to 64 bits.
static uint64_t base_count(const mica_type *type) {
  uint64_t count = 1;
  for (size_t i = 0; i < vector_rank(type); i++)
    count *= (uint64_t)mica_type_shape(type)[i];
  return count;
}

static bool verify_shape_cast(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  if (base_count(source) != base_count(result))
    return MICA_OP_ERROR(op, "must keep the number of elements, but casts {} to {}", source, result);
  return vector_scalable_count(source) == vector_scalable_count(result) ||
         MICA_OP_ERROR(op, "must keep the number of scalable dimensions, but casts {} to {}", source, result);
}

static bool describe_shape_cast(movement *move) {
  (void)move;
  return true;
}

// transpose

static bool relate_transpose(mica_relation *relation) {
  mica_context *context = mica_relation_context(relation);
  const mica_type *source = vector_in_relation(relation, "source");
  if (!source)
    return true;
  size_t rank;
  const int64_t *permutation = vector_numbers(context, mica_relation_attr(relation, "permutation"), &rank);
  if (rank != vector_rank(source))
    return MICA_RELATION_ERROR(relation, "has a permutation of {} dimensions for {}", rank, source);
  vector_shape shape = vector_shape_create(context, rank);
  bool *is_taken = MICA_SCRATCH(context, bool, rank);
  for (size_t i = 0; i < rank; i++) {
    const size_t dimension = (size_t)permutation[i];
    if (dimension >= rank || is_taken[dimension])
      return MICA_RELATION_ERROR(relation, "must name each dimension of {} once, so it cannot have {} at place {}",
                                 source, permutation[i], i);
    is_taken[dimension] = true;
    vector_shape_append(&shape, source, dimension);
  }
  return vector_relate_result(relation, "result", vector_shape_type(shape, mica_type_element(source)));
}

static bool describe_transpose(movement *move) {
  const window source = movement_operand(move, "source");
  const mica_attr *permutation = mica_op_attr(move->op, "permutation");
  for (size_t i = 0; i < source.rank; i++)
    move->origin.elements.strides[i] = source.strides[mica_elements_int(permutation, i)];
  return true;
}

static const mica_op_def ops[] = {
    {MICA_OP("vector.broadcast", "Repeats a scalar or a vector along new leading dimensions, and those of size 1."),
     .operands = "source: any", .results = "result: vector",
     .format = "$source attr-dict `:` type($source) `to` type($result)", .verify = verify_broadcast,
     MOVES(describe_broadcast, movement_fold)},
    {MICA_OP("vector.shape_cast", "The same elements in the same order, in another shape."),
     .operands = "source: vector", .results = "result: vector", .relations = "same_element(source, result)",
     .format = "$source attr-dict `:` type($source) `to` type($result)", .verify = verify_shape_cast,
     MOVES(describe_shape_cast, movement_fold)},
    {MICA_OP("vector.transpose", "Reorders the dimensions of a vector."),
     .description = "Dimension `i` of the result is dimension `permutation[i]` of the source.",
     .operands = "source: vector", .results = "result: vector", .attributes = "permutation: dense_array<i64>",
     .format = "$source `,` $permutation attr-dict `:` type($source) `to` type($result)", .relate = relate_transpose,
     MOVES(describe_transpose, movement_fold)},
    {0},
};

const mica_dialect_def vector_reshape_part = {MICA_DIALECT_PART, .ops = ops};
