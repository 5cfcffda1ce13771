// Ops that mix the elements of several values, or deal them out to several.
#include "movement.h"

#include <mica/print.h>

// Has a movement see its result as rows of `length` elements, with the given strides.
static void see_as_rows(movement *move, int64_t length, int64_t row_stride, int64_t element_stride) {
  int64_t *numbers = MICA_SCRATCH(mica_op_context(move->op), int64_t, 4);
  const window rows = {2, numbers, 0, numbers + 2};
  rows.sizes[0] = window_count(move->origin.elements) / length;
  rows.sizes[1] = length;
  rows.strides[0] = row_stride;
  rows.strides[1] = element_stride;
  move->origin.elements = rows;
}

static void pick_operand(const movement *move, int64_t index, origin *picked) {
  (void)move;
  picked->operand = (size_t)index;
}

// A vector type with another size in one dimension. One with no dimensions gains it.
static const mica_type *resized(const mica_type *type, size_t dimension, int64_t size) {
  if (!vector_rank(type))
    return mica_type_vector(mica_type_element(type), &size, 1, NULL);
  const vector_shape shape = vector_shape_of(type, 0);
  shape.sizes[dimension] = size;
  return vector_shape_type(shape, mica_type_element(type));
}

static int64_t size_or_one(const mica_type *type, size_t dimension) {
  return vector_rank(type) ? mica_type_shape(type)[dimension] : 1;
}

// shuffle

static bool relate_shuffle(mica_relation *relation) {
  const mica_type *first = vector_in_relation(relation, "v1");
  const int64_t count = (int64_t)mica_elements_count(mica_relation_attr(relation, "mask"));
  if (!count)
    return MICA_RELATION_ERROR(relation, "needs a mask with at least one entry");
  return !first || vector_relate_result(relation, "result", resized(first, 0, count));
}

static bool verify_shuffle(const mica_op *op) {
  const mica_type *first = mica_op_field_type(op, "v1"), *second = mica_op_field_type(op, "v2");
  if (vector_rank(first) != vector_rank(second) || vector_part_type(first, 1) != vector_part_type(second, 1))
    return MICA_OP_ERROR(op, "needs vectors that differ in their first size at most, but has {} and {}", first, second);
  const mica_attr *mask = mica_op_attr(op, "mask");
  for (uint64_t i = 0; i < mica_elements_count(mask); i++) {
    const int64_t row = mica_elements_int(mask, i);
    if (row < POISON_INDEX || row - size_or_one(first, 0) >= size_or_one(second, 0))
      return MICA_OP_ERROR(op, "has {} in its mask, which is outside {} and {}", row, first, second);
  }
  return true;
}

static void pick_row(const movement *move, int64_t index, origin *picked) {
  const int64_t row = mica_elements_int(mica_op_attr(move->op, "mask"), (uint64_t)index);
  const int64_t first_rows = size_or_one(mica_op_field_type(move->op, "v1"), 0);
  if (row == POISON_INDEX) {
    picked->operand = MICA_VECTOR_POISON;
    return;
  }
  picked->operand = row >= first_rows;
  picked->elements.offset = (row >= first_rows ? row - first_rows : row) * picked->elements.sizes[1];
}

static bool describe_shuffle(movement *move) {
  see_as_rows(move, window_count(move->origin.elements) / move->origin.elements.sizes[0], 0, 1);
  move->pick = pick_row;
  return true;
}

// interleave and deinterleave

static bool relate_interleave(mica_relation *relation) {
  const mica_type *half = vector_in_relation(relation, "lhs");
  if (!half)
    return true;
  const size_t last = vector_rank(half) - 1;
  if (size_or_one(half, last) > INT64_MAX / 2)
    return MICA_RELATION_ERROR(relation, "cannot double the last size of {}", half);
  return vector_relate_result(relation, "result", resized(half, last, size_or_one(half, last) * 2));
}

static bool describe_interleave(movement *move) {
  see_as_rows(move, 2, 1, 0);
  move->pick = pick_operand;
  move->picking_dimension = 1;
  return true;
}

static bool relate_deinterleave(mica_relation *relation) {
  const mica_type *source = vector_in_relation(relation, "source");
  if (!source)
    return true;
  const size_t last = vector_rank(source) - 1;
  if (size_or_one(source, last) % 2)
    return MICA_RELATION_ERROR(relation, "needs a vector whose last size is even, but has {}", source);
  const mica_type *half = resized(source, last, size_or_one(source, last) / 2);
  return vector_relate_result(relation, "even", half) && vector_relate_result(relation, "odd", half);
}

static void name_halves(mica_printer *printer, const mica_op *op) {
  mica_printer_name_value(printer, mica_op_field(op, "even"), MICA_STR("res1"));
  mica_printer_name_value(printer, mica_op_field(op, "odd"), MICA_STR("res2"));
}

static bool describe_deinterleave(movement *move) {
  see_as_rows(move, 1, 2, 0);
  move->origin.elements.offset = (int64_t)move->result;
  return true;
}

// from_elements and to_elements

static bool verify_element_count(const mica_op *op, const char *field) {
  const size_t count = mica_op_field_count(op, "elements");
  return mica_type_element_count(mica_op_field_type(op, field)) == (int64_t)count ||
         MICA_OP_ERROR(op, "needs a scalar for each element of {}, but has {}", mica_op_field_type(op, field), count);
}

static bool verify_from_elements(const mica_op *op) {
  return verify_element_count(op, "result");
}

static bool verify_to_elements(const mica_op *op) {
  return verify_element_count(op, "source");
}

static bool infer_to_elements(mica_relation *relation) {
  enum { MOST_RESULTS = 1 << 24 };
  const mica_type *source = mica_relation_type(relation, "source", 0);
  const int64_t count = is_vector_type(source) ? mica_type_element_count(source) : MICA_DYNAMIC;
  if (count == MICA_DYNAMIC || count > MOST_RESULTS)
    return MICA_RELATION_ERROR(relation, "needs a vector of at most {} elements, but has {}", MOST_RESULTS, source);
  for (int64_t i = 0; i < count; i++)
    mica_relation_add_result(relation, "elements", mica_type_element(source));
  return true;
}

static bool describe_from_elements(movement *move) {
  see_as_rows(move, 1, 0, 0);
  move->pick = pick_operand;
  return true;
}

static bool describe_to_elements(movement *move) {
  move->origin.elements.offset = (int64_t)move->result;
  return true;
}

static const mica_op_def ops[] = {
    {MICA_OP("vector.shuffle", "Chooses among the rows or elements of two vectors."),
     .description = "The mask counts through the first dimension of `v1` and then that of `v2`. An entry of -1 gives "
                    "poison.",
     .operands = "v1: vector & @fixed_length, v2: vector & @fixed_length", .results = "result: vector",
     .attributes = "mask: dense_array<i64>", .format = "operands $mask attr-dict `:` type(operands)",
     .relate = relate_shuffle, .verify = verify_shuffle, MOVES(describe_shuffle, movement_fold)},
    {MICA_OP("vector.interleave", "Takes elements from two vectors in turn, along the last dimension."),
     .operands = "lhs: V, rhs: V", .results = "result: vector", .where = "V: vector",
     .format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)", .relate = relate_interleave,
     MOVES(describe_interleave, movement_fold)},
    {MICA_OP("vector.deinterleave", "The elements at even and at odd places of the last dimension."),
     .operands = "source: vector & rank(1..)", .results = "even: V, odd: V", .where = "V: vector",
     .format = "$source attr-dict `:` type($source) `->` type($even)", .relate = relate_deinterleave,
     .name_values = name_halves, MOVES(describe_deinterleave, movement_fold)},
    {MICA_OP("vector.from_elements", "A vector of the given scalars, in row-major order."),
     .operands = "elements*: element(V)", .results = "result: V", .where = "V: vector & @fixed_length",
     .format = "$elements attr-dict `:` type($result)", .verify = verify_from_elements,
     MOVES(describe_from_elements, movement_fold)},
    {MICA_OP("vector.to_elements", "The elements of a vector, in row-major order."), .operands = "source: V",
     .results = "elements*: element(V)", .where = "V: vector", .format = "$source attr-dict `:` type($source)",
     .verify = verify_to_elements, .infer_results = infer_to_elements, MOVES(describe_to_elements, movement_fold)},
    {0},
};

const mica_dialect_def vector_shuffle_part = {MICA_DIALECT_PART, .ops = ops};
