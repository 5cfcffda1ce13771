// Vectorizing a structured op. Its body is copied once, on vectors with an element for each point of its loops.
// A value that is the same at every point stays a scalar until a vector needs it.
//
// An operand is exactly as large as its loops, so a transfer that may pass its end is masked by that alone. Only a
// reduction needs a mask of its own.
#include "vector_plan.h"

#include <mica/tiles.h>

typedef struct vectorizer {
  const space *space;
  mica_context *context;
  mica_builder *builder;
  vector_shape shape;
  mica_map *copies;     // For each value of the body, a scalar or a vector.
  mica_map *broadcasts; // For each such scalar.
} vectorizer;

static const mica_type *vector_type(const vector_shape *shape, const mica_type *element) {
  return mica_type_vector(element, shape->sizes, shape->rank, NULL);
}

// Reading and writing

static mica_named_values first_indices(const vectorizer *v, size_t operand) {
  const size_t rank = space_rank(v->space, operand);
  int64_t *first = MICA_SCRATCH(v->context, int64_t, rank);
  mica_affine_evaluate(v->space->maps[operand], MICA_SCRATCH(v->context, int64_t, v->space->loop_count), first);
  mica_value **values = MICA_SCRATCH(v->context, mica_value *, rank);
  for (size_t i = 0; i < rank; i++)
    values[i] = mica_builder_index(v->builder, (mica_index){.constant = first[i]});
  return (mica_named_values){"indices", values, rank};
}

static const mica_attr *in_bounds(const vectorizer *v, const vector_shape *shape, size_t operand) {
  const mica_attr **flags = MICA_SCRATCH(v->context, const mica_attr *, shape->rank);
  for (size_t i = 0; i < shape->rank; i++)
    flags[i] =
        mica_attr_bool(v->context, is_full(v->space, shape, i) || !space_uses(v->space, operand, shape->loops[i]));
  return mica_attr_array(v->context, flags, shape->rank);
}

#define TRANSFER_ATTRS(v, shape, operand)                                                                              \
  MICA_NAMED_ATTRS({"permutation_map", permutation_map((v)->space, shape, operand)},                                   \
                   {"in_bounds", in_bounds(v, shape, operand)})

static mica_value *read_operand(const vectorizer *v, const vector_shape *shape, size_t operand) {
  mica_value *whole = mica_op_operand(v->space->op, operand);
  if (!mica_type_is_shaped(mica_value_type(whole)))
    return whole;
  const mica_type *element = mica_type_element(mica_value_type(whole));
  const mica_named_values indices = first_indices(v, operand);
  if (!shape_in_operand(v->space, &v->shape, operand).rank)
    return MICA_BUILD_VALUE(v->builder, is_tensor(whole) ? "tensor.extract" : "memref.load",
                            MICA_FIELDS(MICA_FIELD(is_tensor(whole) ? "tensor" : "memref", whole), indices));
  mica_value *padding = build_zero(v->builder, element);
  return MICA_BUILD_VALUE(v->builder, "vector.transfer_read",
                          MICA_FIELDS(MICA_FIELD("base", whole), indices, MICA_FIELD("padding", padding)),
                          MICA_RESULTS(vector_type(shape, element)), TRANSFER_ATTRS(v, shape, operand));
}

static mica_op *write_init(const vectorizer *v, const vector_shape *shape, size_t init, mica_value *value) {
  mica_value *whole = mica_op_operand(v->space->op, init);
  const mica_named_values indices = first_indices(v, init);
  if (shape->rank)
    return MICA_BUILD(v->builder, "vector.transfer_write", TRANSFER_ATTRS(v, shape, init),
                      MICA_FIELDS(MICA_FIELD("value", value), MICA_FIELD("base", whole), indices));
  if (is_tensor(whole))
    return MICA_BUILD(v->builder, "tensor.insert",
                      MICA_FIELDS(MICA_FIELD("scalar", value), MICA_FIELD("tensor", whole), indices));
  return MICA_BUILD(v->builder, "memref.store",
                    MICA_FIELDS(MICA_FIELD("value", value), MICA_FIELD("memref", whole), indices));
}

// The body

static bool is_vector(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_VECTOR;
}

static mica_value *copy_of(const vectorizer *v, mica_value *value) {
  mica_value *copy = mica_map_get(v->copies, value);
  return copy ? copy : value;
}

static mica_value *broadcast(const vectorizer *v, mica_value *value) {
  const mica_type *type = vector_type(&v->shape, mica_type_scalar(mica_value_type(value)));
  if (!v->shape.rank || mica_value_type(value) == type)
    return value;
  if (!mica_map_get(v->broadcasts, value))
    mica_map_set(v->broadcasts, value,
                 MICA_BUILD_OR_FOLD(v->builder, "vector.broadcast", MICA_OPERANDS(value), MICA_RESULTS(type)));
  return mica_map_get(v->broadcasts, value);
}

static mica_value *count_turns(const vectorizer *v, size_t loop) {
  const mica_type *index = mica_type_index(v->context);
  size_t first = 0;
  while (first < v->shape.rank && v->shape.loops[first] != loop)
    first++;
  if (first == v->shape.rank)
    return mica_builder_index(v->builder, (mica_index){0});
  const vector_shape line = {v->shape.rank - first, .sizes = MICA_SCRATCH(v->context, int64_t, v->shape.rank)};
  for (size_t i = 0; i < line.rank; i++)
    line.sizes[i] = i ? 1 : v->shape.sizes[first];
  mica_value *turns =
      MICA_BUILD_VALUE(v->builder, "vector.step", MICA_RESULTS(mica_type_vector(index, line.sizes, 1, NULL)));
  return broadcast(v, MICA_BUILD_OR_FOLD(v->builder, "vector.shape_cast", MICA_OPERANDS(turns),
                                         MICA_RESULTS(vector_type(&line, index))));
}

static void copy_op(const vectorizer *v, const mica_op *op) {
  if (mica_op_is(op, "linalg.index")) {
    mica_map_set(v->copies, mica_op_result(op, 0),
                 count_turns(v, (size_t)mica_attr_int_value(mica_op_attr(op, "dim"))));
    return;
  }
  mica_op *copy = mica_op_clone(op, v->copies);
  if (mica_loc_kind_of(mica_op_loc(copy)) == MICA_LOC_KIND_UNKNOWN)
    mica_op_set_loc(copy, mica_builder_loc(v->builder));
  bool varies = false;
  for (size_t i = 0; i < mica_op_operand_count(copy); i++)
    varies |= is_vector(mica_op_operand(copy, i));
  for (size_t i = 0; varies && i < mica_op_operand_count(copy); i++)
    mica_op_set_operand(copy, i, broadcast(v, mica_op_operand(copy, i)));
  for (size_t i = 0; varies && i < mica_op_result_count(copy); i++)
    mica_value_set_type(mica_op_result(copy, i), vector_type(&v->shape, mica_value_type(mica_op_result(copy, i))));
  mica_builder_insert(v->builder, copy);
}

// Reductions

static mica_value *mask_reduction(const vectorizer *v, mica_op *reduction) {
  mica_value **sizes = MICA_SCRATCH(v->context, mica_value *, v->shape.rank), *result = mica_op_result(reduction, 0);
  for (size_t i = 0; i < v->shape.rank; i++)
    sizes[i] = mica_builder_index(v->builder, space_build_size(v->space, v->builder, v->shape.loops[i]));
  mica_value *mask =
      MICA_BUILD_VALUE(v->builder, "vector.create_mask", .operands = sizes, .operand_count = v->shape.rank,
                       MICA_RESULTS(vector_type(&v->shape, mica_type_int(v->context, 1))));
  mica_op *wrapper = MICA_BUILD(v->builder, "vector.mask", MICA_OPERANDS(mask), MICA_RESULTS(mica_value_type(result)));
  mica_op_move(reduction, mica_builder_add_block(v->builder, mica_op_region(wrapper, 0), NULL, 0), NULL);
  MICA_BUILD(v->builder, "vector.yield", MICA_OPERANDS(result));
  mica_builder_set_after(v->builder, wrapper);
  return mica_op_result(wrapper, 0);
}

static mica_value *reduce(const vectorizer *v, const vector_shape *kept, size_t init) {
  const mica_op *combiner = space_combiner(v->space, init);
  const bool is_first = mica_op_operand(combiner, 0) == mica_block_argument(v->space->structure->body, init);
  mica_value *terms = broadcast(v, copy_of(v, mica_op_operand(combiner, is_first)));
  int64_t *dimensions = MICA_SCRATCH(v->context, int64_t, v->shape.rank);
  size_t count = 0;
  bool needs_mask = false;
  for (size_t i = 0; i < v->shape.rank; i++)
    if (!space_uses(v->space, init, v->shape.loops[i])) {
      dimensions[count++] = (int64_t)i;
      needs_mask |= !is_full(v->space, &v->shape, i);
    }
  mica_value *start = read_operand(v, kept, init);
  mica_op *reduction = MICA_BUILD(
      v->builder, "vector.multi_reduction", MICA_OPERANDS(terms, start),
      MICA_NAMED_ATTRS({"kind", kind_of_combiner(combiner)},
                       {"reduction_dims", mica_attr_int_array(mica_type_int(v->context, 64), dimensions, count)}));
  return needs_mask ? mask_reduction(v, reduction) : mica_op_result(reduction, 0);
}

static void replace_op(const vectorizer *v) {
  const mica_structure *structure = v->space->structure;
  mica_map *combiners = mica_map_create(mica_context_scratch(v->context));
  for (size_t i = 0; i < structure->operand_count; i++)
    if (is_reduced(v->space, &v->shape, i))
      mica_map_set(combiners, space_combiner(v->space, i), v);
    else if (mica_value_first_use(mica_block_argument(structure->body, i)))
      mica_map_set(v->copies, mica_block_argument(structure->body, i), read_operand(v, &v->shape, i));
  MICA_EACH_OP (op, structure->body)
    if (mica_op_next(op) && !mica_map_get(combiners, op))
      copy_op(v, op);
  mica_value **results = mica_op_operands(mica_block_last_op(structure->body));
  for (size_t i = 0, init = structure->input_count; init < structure->operand_count; i++, init++) {
    const vector_shape kept = shape_in_operand(v->space, &v->shape, init);
    mica_value *value =
        is_reduced(v->space, &v->shape, init) ? reduce(v, &kept, init) : broadcast(v, copy_of(v, results[i]));
    const mica_op *write = write_init(v, &kept, init, value);
    results[i] = mica_op_result_count(write) ? mica_op_result(write, 0) : NULL;
  }
  mica_op_replace(v->space->op, results, mica_op_result_count(v->space->op));
}

bool mica_op_vectorize(mica_op *op, const int64_t *sizes) {
  space s;
  vector_shape shape;
  if (!op || !space_require(op, &s) || !plan_vectors(&s, sizes, &shape))
    return false;
  mica_context *context = mica_op_context(op);
  mica_arena *scratch = mica_context_scratch(context);
  MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is vectorized");
  replace_op(
      &(vectorizer){&s, context, mica_builder_before(op), shape, mica_map_create(scratch), mica_map_create(scratch)});
  return true;
}
