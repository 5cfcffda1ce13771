// Ops that take a box out of a vector or put one in: strided slices, and the parts of scalable vectors.
#include "movement.h"

// Strided slices

static bool has_unit_strides(const mica_op *op, size_t wanted) {
  size_t count;
  const int64_t *strides = vector_numbers(mica_op_context(op), mica_op_attr(op, "strides"), &count);
  if (count != wanted)
    return MICA_OP_ERROR(op, "needs {} strides, but has {}", wanted, count);
  for (size_t i = 0; i < count; i++)
    if (strides[i] != 1)
      return MICA_OP_ERROR(op, "has the stride {}, but every stride must be 1", strides[i]);
  return true;
}

// Checks a slice that lies in the last dimensions of `whole`. The first `count` dimensions of that have an offset.
static bool verify_box(const mica_op *op, const mica_type *slice, const mica_type *whole, const int64_t *offsets,
                       size_t count) {
  const size_t added = vector_rank(whole) - vector_rank(slice);
  for (size_t i = 0; i < vector_rank(whole); i++) {
    const int64_t offset = i < count ? offsets[i] : 0, size = i < added ? 1 : mica_type_shape(slice)[i - added];
    if (offset < 0 || offset > mica_type_shape(whole)[i] - size)
      return MICA_OP_ERROR(op, "has the offset {} and the size {} in dimension {}, which reach outside {}", offset,
                           size, i, whole);
    if (i >= added && (mica_type_is_scalable(whole, i) || mica_type_is_scalable(slice, i - added)) &&
        !vector_same_dimension(whole, i, slice, i - added))
      return MICA_OP_ERROR(op, "must take a scalable dimension whole, but {} differs from {} in dimension {}", whole,
                           slice, i);
  }
  return true;
}

static bool relate_extract_slice(mica_relation *relation) {
  const mica_type *source = vector_in_relation(relation, "source");
  if (!source)
    return true;
  size_t count;
  const int64_t *sizes = vector_numbers(mica_relation_context(relation), mica_relation_attr(relation, "sizes"), &count);
  const vector_shape shape = vector_shape_of(source, 0);
  if (count > shape.rank)
    return MICA_RELATION_ERROR(relation, "has {} sizes, which is more than the rank of {}", count, source);
  for (size_t i = 0; i < count; i++)
    if ((shape.sizes[i] = sizes[i]) < 1)
      return MICA_RELATION_ERROR(relation, "has the size {}, which is not positive", sizes[i]);
  return vector_relate_result(relation, "result", vector_shape_type(shape, mica_type_element(source)));
}

static bool verify_extract_slice(const mica_op *op) {
  size_t count;
  const int64_t *offsets = vector_numbers(mica_op_context(op), mica_op_attr(op, "offsets"), &count);
  if (count != mica_attr_child_count(mica_op_attr(op, "sizes")))
    return MICA_OP_ERROR(op, "needs as many sizes as its {} offsets", count);
  return has_unit_strides(op, count) &&
         verify_box(op, mica_op_field_type(op, "result"), mica_op_field_type(op, "source"), offsets, count);
}

static bool verify_insert_slice(const mica_op *op) {
  const mica_type *stored = mica_op_field_type(op, "value"), *destination = mica_op_field_type(op, "dest");
  size_t count;
  const int64_t *offsets = vector_numbers(mica_op_context(op), mica_op_attr(op, "offsets"), &count);
  if (vector_rank(stored) > vector_rank(destination))
    return MICA_OP_ERROR(op, "cannot put {} into {}, which has fewer dimensions", stored, destination);
  if (count != vector_rank(destination))
    return MICA_OP_ERROR(op, "needs an offset for each dimension of {}, but has {}", destination, count);
  return has_unit_strides(op, vector_rank(stored)) && verify_box(op, stored, destination, offsets, count);
}

static bool describe_extract_slice(movement *move) {
  window offset_dimensions = movement_operand(move, "source");
  const int64_t *offsets =
      vector_numbers(mica_op_context(move->op), mica_op_attr(move->op, "offsets"), &offset_dimensions.rank);
  move->origin.elements.offset = window_index(offset_dimensions, offsets);
  move->origin.elements.strides = offset_dimensions.strides;
  return true;
}

static bool describe_insert_slice(movement *move) {
  movement_patch(move, vector_numbers(mica_op_context(move->op), mica_op_attr(move->op, "offsets"), NULL));
  return true;
}

// Parts of scalable vectors

static int64_t position_of(const mica_op *op) {
  return mica_attr_int_value(mica_op_attr(op, "pos"));
}

static bool verify_aligned(const mica_op *op, const char *part) {
  const int64_t length = mica_type_shape(mica_op_field_type(op, part))[0];
  return (position_of(op) >= 0 && position_of(op) % length == 0) ||
         MICA_OP_ERROR(op, "has the position {}, but needs one of 0, {} and its multiples", position_of(op), length);
}

static bool verify_scalable_extract(const mica_op *op) {
  return verify_aligned(op, "result");
}

static bool verify_scalable_insert(const mica_op *op) {
  return verify_aligned(op, "value");
}

// Finds where a part starts, or makes the result poison if the part reaches past the end.
static bool find_part(movement *move, const char *part, const char *whole, int64_t *start) {
  const int64_t scale = vector_scalable_count(mica_op_field_type(move->op, part)) ? move->vscale : 1;
  const int64_t room = movement_operand(move, whole).sizes[0] - movement_operand(move, part).sizes[0];
  if (room < 0 || position_of(move->op) > room / scale) {
    move->origin.operand = MICA_VECTOR_POISON;
    return false;
  }
  *start = position_of(move->op) * scale;
  return true;
}

static bool describe_scalable_extract(movement *move) {
  find_part(move, "result", "source", &move->origin.elements.offset);
  return true;
}

static bool describe_scalable_insert(movement *move) {
  int64_t *start = MICA_SCRATCH(mica_op_context(move->op), int64_t, 1);
  if (find_part(move, "value", "dest", start))
    movement_patch(move, start);
  return true;
}

#define SCALED_POSITION                                                                                                \
  "If the part is scalable too, its position is multiplied by `vscale`. The result is poison if the part reaches "     \
  "past the end."

static const mica_op_def ops[] = {
    {MICA_OP("vector.extract_strided_slice", "A box of a vector's elements."),
     .description = "The attributes cover the leading dimensions, and the others are taken whole. Strides must be 1.",
     .operands = "source: vector & rank(1..)", .results = "result: vector",
     .attributes = "offsets: array<i64>, sizes: array<i64>, strides: array<i64>",
     .format = "$source attr-dict `:` type($source) `to` type($result)", .relate = relate_extract_slice,
     .verify = verify_extract_slice, MOVES(describe_extract_slice, movement_fold)},
    {MICA_OP("vector.insert_strided_slice", "A vector with other elements in a box."),
     .description = "The box has the shape of `value` in the last dimensions. Strides must be 1.",
     .operands = "value: vector & rank(1..), dest: V", .results = "result: V", .where = "V: vector & rank(1..)",
     .attributes = "offsets: array<i64>, strides: array<i64>", .relations = "same_element(value, dest)",
     .format = "$value `,` $dest attr-dict `:` type($value) `into` type($dest)", .verify = verify_insert_slice,
     MOVES(describe_insert_slice, movement_fold)},
    {MICA_OP("vector.scalable.extract", "A part of a scalable vector."), .description = SCALED_POSITION,
     .operands = "source: vector & rank(1) & @scalable", .results = "result: vector & rank(1)",
     .attributes = "pos: i64", .relations = "same_element(source, result)",
     .format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
     .verify = verify_scalable_extract, MOVES(describe_scalable_extract, movement_fold)},
    {MICA_OP("vector.scalable.insert", "A scalable vector with other elements in a part."),
     .description = SCALED_POSITION, .operands = "value: vector & rank(1), dest: V", .results = "result: V",
     .where = "V: vector & rank(1) & @scalable", .attributes = "pos: i64", .relations = "same_element(value, dest)",
     .format = "$value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)",
     .verify = verify_scalable_insert, MOVES(describe_scalable_insert, movement_fold)},
    {0},
};

const mica_dialect_def vector_slice_part = {MICA_DIALECT_PART, .ops = ops};
