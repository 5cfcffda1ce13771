// Ops that combine the elements of one vector: `vector.reduction`, `vector.multi_reduction` and `vector.scan`.
#include "combine.h"

#include <mica/rewrite.h>

// reduction

static bool verify_reduction(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source");
  if (vector_rank(source) > 1)
    return MICA_OP_ERROR(op, "needs a vector with at most one dimension, but has {}", source);
  return combining_verify(op, source);
}

static bool evaluate_reduction(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                               mica_datum *results) {
  const mica_type *source = mica_op_field_type(op, "source");
  const accumulation work = {
      source, .lhs = {&operands[0], .type = source},
      .acc = {mica_op_field(op, "acc") ? &operands[1] : NULL, .type = mica_op_field_type(op, "result")}};
  return accumulation_run(op, machine, &work, &results[0]);
}

// multi_reduction

// The dimensions of the source that the result keeps, in the scratch arena.
static int64_t *kept_dimensions(const mica_op *op, size_t *count) {
  const size_t rank = vector_rank(mica_op_field_type(op, "source"));
  const mica_attr *reduced = mica_op_attr(op, "reduction_dims");
  bool *is_reduced = MICA_SCRATCH(mica_op_context(op), bool, rank);
  for (uint64_t i = 0; i < mica_elements_count(reduced); i++)
    is_reduced[mica_elements_int(reduced, i)] = true;
  int64_t *kept = MICA_SCRATCH(mica_op_context(op), int64_t, rank);
  *count = 0;
  for (size_t i = 0; i < rank; i++)
    if (!is_reduced[i])
      kept[(*count)++] = (int64_t)i;
  return kept;
}

static bool verify_dimension(const mica_op *op, int64_t dimension) {
  const mica_type *source = mica_op_field_type(op, "source");
  return (uint64_t)dimension < vector_rank(source) ||
         MICA_OP_ERROR(op, "combines along dimension {}, which {} does not have", dimension, source);
}

static bool verify_multi_reduction(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  const mica_attr *reduced = mica_op_attr(op, "reduction_dims");
  for (uint64_t i = 0; i < mica_elements_count(reduced); i++)
    if (!verify_dimension(op, mica_elements_int(reduced, i)))
      return false;
  size_t count;
  const int64_t *kept = kept_dimensions(op, &count);
  vector_shape shape = vector_shape_create(mica_op_context(op), count);
  for (size_t i = 0; i < count; i++)
    vector_shape_append(&shape, source, (size_t)kept[i]);
  const mica_type *wanted = vector_shape_type_or_scalar(shape, mica_type_element(source));
  return result == wanted ? combining_verify(op, source) : MICA_OP_ERROR(op, "gives {}, not {}", wanted, result);
}

static bool evaluate_multi_reduction(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                     mica_datum *results) {
  const mica_type *source = mica_op_field_type(op, "source");
  const accumulation work = {
      source, .lhs = {&operands[0], .type = source},
      .acc = {&operands[1], mica_op_field_type(op, "result"), kept_dimensions(op, &(size_t){0})}};
  return accumulation_run(op, machine, &work, &results[0]);
}

// Both

static const mica_type *source_mask_type(const mica_op *op) {
  return mica_type_with_scalar(mica_op_field_type(op, "source"), mica_type_int(mica_op_context(op), 1));
}

// Where one element arrives at each of the result's, a reduction only combines that with its accumulator.
static bool drop_unit_reduction(mica_op *op, mica_rewriter *rewriter) {
  mica_value *source = mica_op_field(op, "source"), *acc = mica_op_field(op, "acc");
  const mica_type *type = mica_op_field_type(op, "result"), *element = mica_type_scalar(type);
  const mica_type *whole = mica_value_type(source);
  if (!window_can_measure(whole) || window_count(window_whole(whole, 2)) != window_count(window_whole(type, 2)) ||
      vector_scalable_count(whole) != vector_scalable_count(type))
    return mica_rewriter_decline(rewriter, "several elements are combined");
  if (masking_op(op) || !mica_type_width(element) || mica_type_signedness(element) != MICA_SIGNLESS)
    return mica_rewriter_decline(rewriter, "no op of arith can stand for it");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  const mica_index *zeros = MICA_SCRATCH(mica_op_context(op), mica_index, vector_rank(whole));
  mica_value *value = is_vector_type(type)
                          ? MICA_BUILD_OR_FOLD(builder, "vector.shape_cast", MICA_OPERANDS(source), MICA_RESULTS(type))
                          : MICA_BUILD_OR_FOLD(builder, "vector.extract", MICA_FIELDS(MICA_FIELD("source", source)),
                                               MICA_INDEX_LISTS({"dynamic_position", zeros, vector_rank(whole)}));
  value = acc ? combining_build(builder, op, acc, value) : value;
  return mica_op_replace_by(op, value);
}

// scan

static bool verify_scan(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *initial = mica_op_field_type(op, "initial_value");
  const int64_t along = mica_attr_int_value(mica_op_attr(op, "reduction_dim"));
  if (!verify_dimension(op, along))
    return false;
  vector_shape shape = vector_shape_create(mica_op_context(op), vector_rank(source));
  for (size_t i = 0; i < vector_rank(source); i++)
    if (i != (size_t)along)
      vector_shape_append(&shape, source, i);
  const mica_type *wanted = vector_shape_type(shape, mica_type_element(source));
  return initial == wanted ? combining_verify(op, source)
                           : MICA_OP_ERROR(op, "needs an initial value of type {}, but has {}", wanted, initial);
}

static bool evaluate_scan(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_type *type = mica_op_field_type(op, "source"), *line_type = mica_op_field_type(op, "initial_value");
  if (!vector_datum_create(&results[0], machine, type) || !vector_datum_create(&results[1], machine, line_type))
    return false;
  const bool is_inclusive = mica_attr_int_value(mica_op_attr(op, "inclusive"));
  const size_t along = (size_t)mica_attr_int_value(mica_op_attr(op, "reduction_dim"));
  const window starts = window_whole(type, 1);
  const int64_t length = starts.sizes[along], stride = starts.strides[along];
  starts.sizes[along] = 1;
  int64_t *position = window_position(mica_op_context(op), starts, 0);
  uint64_t line = 0;
  do {
    const int64_t start = window_index(starts, position);
    mica_datum total = is_inclusive ? vector_datum_get(&operands[0], type, (uint64_t)start)
                                    : vector_datum_get(&operands[1], line_type, line);
    vector_datum_set(&results[0], type, (uint64_t)start, total);
    for (int64_t i = 1; i < length; i++) {
      const int64_t index = start + i * stride, next = is_inclusive ? index : index - stride;
      total = combining_apply(op, machine, total, vector_datum_get(&operands[0], type, (uint64_t)next));
      vector_datum_set(&results[0], type, (uint64_t)index, total);
    }
    vector_datum_set(&results[1], line_type, line++, total);
  } while (window_advance(starts, position));
  return true;
}

static const vector_maskable_interface maskable = {VECTOR_IMPLEMENT_MASKABLE, .mask_type = source_mask_type};
static const mica_evaluation_interface reduction_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                               .evaluate = evaluate_reduction};
static const mica_evaluation_interface multi_reduction_evaluation = {MICA_IMPLEMENT_EVALUATION,
                                                                     .evaluate = evaluate_multi_reduction};
static const mica_evaluation_interface scan_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_scan};

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("drop-unit-vector-reduction", "vector.reduction, vector.multi_reduction"),
     .rewrite = drop_unit_reduction},
    {0},
};

static const mica_op_def ops[] = {
    {MICA_OP("vector.reduction", "Combines all elements of a vector, in order, after an optional accumulator."),
     .operands = "source: V, acc?: element(V)", .results = "result: element(V)", .where = "V: vector",
     .attributes = "kind: vector.kind, fastmath: arith.fastmath = none", .traits = "pure",
     .format = "$kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($source) `into` "
               "type($result)",
     .verify = verify_reduction, .interfaces = MICA_INTERFACES(&reduction_evaluation, &maskable)},
    {MICA_OP("vector.multi_reduction", "Combines the elements along some dimensions into an accumulator."),
     .operands = "source: vector & rank(1..), acc: T", .results = "result: T",
     .attributes = "kind: vector.kind, reduction_dims: dense_array<i64>", .traits = "pure",
     .format = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)",
     .verify = verify_multi_reduction, .interfaces = MICA_INTERFACES(&multi_reduction_evaluation, &maskable)},
    {MICA_OP("vector.scan", "The running totals along one dimension, and the last of them."),
     .description = "An inclusive scan starts with the first element, and ignores the initial value. An exclusive one "
                    "starts with the initial value, and never reaches the last element.",
     .operands = "source: V, initial_value: L", .results = "dest: V, accumulated_value: L",
     .where = "V: vector & rank(1..), L: vector",
     .attributes = "kind: vector.kind, reduction_dim: i64, inclusive: bool",
     .traits = "pure, result_names(dest, accumulated_value)",
     .format = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
     .verify = verify_scan, .interfaces = MICA_INTERFACES(&scan_evaluation)},
    {0},
};

const mica_dialect_def vector_reduction_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
