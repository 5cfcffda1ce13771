// Splits a transfer into transfers of a lower rank.
//
// The vector is first put in the order of the base, without its broadcast dimensions. That is the shape of the mask,
// and the order in which rows are adjacent in memory. Its leading dimensions are then peeled off, one at a time.
#include "rules.h"

// A dimension with more transfers than this in it becomes a loop, and its vector goes through the stack.
enum { MOST_UNROLLED = 64 };

typedef struct transfer {
  mica_builder *builder;
  const transfer_options *options;
  const mica_vector_access *access;
  size_t rank;    // How many dimensions of the vector are not broadcast.
  int64_t *order; // Those in the order of the base, and then the dimensions of the base's elements.
  size_t peeled;  // How many of them are to go.
} transfer;

// What is left of the operands once `depth` dimensions are peeled off.
typedef struct piece {
  size_t depth;
  mica_value *base, **indices, *written, *mask;
} piece;

// Types

static size_t full_rank(const transfer *work) {
  return work->rank + mica_type_rank(work->access->type) - work->access->rank;
}

static transfer plan(const mica_vector_access *access, const transfer_options *options) {
  const size_t rank = mica_type_rank(access->type);
  transfer work = {NULL, options, access, .order = MICA_SCRATCH(mica_op_context(access->op), int64_t, rank)};
  for (size_t dimension = 0; dimension < mica_type_rank(mica_value_type(access->base)); dimension++)
    for (size_t i = 0; i < access->rank; i++)
      if (access->dimensions[i] == (int64_t)dimension)
        work.order[work.rank++] = (int64_t)i;
  for (size_t i = access->rank; i < rank; i++)
    work.order[work.rank + i - access->rank] = (int64_t)i;
  while (work.peeled < work.rank && full_rank(&work) - work.peeled > options->target_rank)
    work.peeled++;
  return work;
}

// A vector with some dimensions of another, and a 1 for each that is MICA_VECTOR_BROADCAST.
static const mica_type *pick_dimensions(const mica_type *type, const int64_t *dimensions, size_t rank) {
  int64_t *sizes = MICA_SCRATCH(mica_type_context(type), int64_t, rank);
  bool *is_scalable = MICA_SCRATCH(mica_type_context(type), bool, rank);
  for (size_t i = 0; i < rank; i++) {
    const bool is_unit = dimensions[i] == MICA_VECTOR_BROADCAST;
    sizes[i] = is_unit ? 1 : mica_type_shape(type)[dimensions[i]];
    is_scalable[i] = !is_unit && mica_type_is_scalable(type, (size_t)dimensions[i]);
  }
  return mica_type_vector(mica_type_element(type), sizes, rank, is_scalable);
}

static const mica_type *vector_at(const transfer *work, size_t depth) {
  return pick_dimensions(work->access->type, work->order + depth, full_rank(work) - depth);
}

// What a piece gives: the part that is read, the tensor that is written, or NULL for nothing.
static const mica_type *result_at(const transfer *work, size_t depth) {
  if (work->access->written)
    return mica_op_result_count(work->access->op) ? mica_value_type(work->access->base) : NULL;
  return depth && depth == full_rank(work) ? mica_type_element(work->access->type) : vector_at(work, depth);
}

// Values

static mica_value *broadcast(mica_builder *builder, mica_value *value, const mica_type *type) {
  if (!value || mica_value_type(value) == type)
    return value;
  return MICA_BUILD_OR_FOLD(builder, "vector.broadcast", MICA_OPERANDS(value), MICA_RESULTS(type));
}

static mica_value *transpose(mica_builder *builder, mica_value *vector, const int64_t *permutation, size_t rank) {
  const mica_attr *order = mica_attr_int_array(mica_type_int(mica_builder_context(builder), 64), permutation, rank);
  return MICA_BUILD_OR_FOLD(builder, "vector.transpose", MICA_OPERANDS(vector),
                            MICA_NAMED_ATTRS({"permutation", order}));
}

// Takes a vector in the order of the base to the shape of the op's result.
static mica_value *restore_shape(const transfer *work, mica_value *read) {
  const mica_type *type = work->access->type;
  int64_t *permutation = MICA_SCRATCH(mica_type_context(type), int64_t, full_rank(work));
  int64_t *kept = MICA_SCRATCH(mica_type_context(type), int64_t, mica_type_rank(type));
  for (size_t i = 0, found = 0; i < mica_type_rank(type); i++) {
    kept[i] = MICA_VECTOR_BROADCAST;
    for (size_t j = 0; j < full_rank(work); j++)
      if (work->order[j] == (int64_t)i) {
        kept[i] = (int64_t)i;
        permutation[found++] = (int64_t)j;
      }
  }
  read = transpose(work->builder, read, permutation, full_rank(work));
  read = MICA_BUILD_OR_FOLD(work->builder, "vector.shape_cast", MICA_OPERANDS(read),
                            MICA_RESULTS(pick_dimensions(type, kept, mica_type_rank(type))));
  return broadcast(work->builder, read, type);
}

// Peeling

static mica_value *move_piece(const transfer *work, piece whole);

static mica_value *build_transfer(const transfer *work, piece rest) {
  const mica_vector_access *access = work->access;
  mica_context *context = mica_op_context(access->op);
  const size_t rank = work->rank - rest.depth, base_rank = mica_type_rank(mica_value_type(access->base));
  int64_t *dimensions = MICA_SCRATCH(context, int64_t, rank);
  const mica_attr **in_bounds = MICA_SCRATCH(context, const mica_attr *, rank);
  for (size_t i = 0; i < rank; i++) {
    dimensions[i] = access->dimensions[work->order[rest.depth + i]];
    in_bounds[i] = mica_attr_bool(context, !access->is_guarded[work->order[rest.depth + i]]);
  }
  const mica_type *vector = vector_at(work, rest.depth), *wanted = result_at(work, rest.depth);
  if (!rank)
    rest.mask =
        broadcast(work->builder, rest.mask, mica_type_vector(mica_type_int(context, 1), &(int64_t){1}, 1, NULL));
  rest.written = broadcast(work->builder, rest.written, vector);
  const mica_named_values fields[] = {{"base", &rest.base, 1},
                                      {"indices", rest.indices, base_rank},
                                      {"mask", &rest.mask, rest.mask != NULL},
                                      {"value", &rest.written, 1}};
  const mica_op *moved = MICA_BUILD(
      work->builder, NULL, .like = access->op, .fields = fields, .field_count = MICA_COUNT(fields) - !rest.written,
      .result_types = rest.written ? &wanted : &vector, .result_count = wanted != NULL,
      MICA_NAMED_ATTRS({"permutation_map", mica_affine_projection(context, base_rank, dimensions, rank)},
                       {"in_bounds", mica_attr_array(context, in_bounds, rank)}));
  mica_value *result = wanted ? mica_op_result(moved, 0) : NULL;
  return result && mica_value_type(result) != wanted ? build_part(work->builder, result, (mica_index){0}) : result;
}

// Moves the part that lies `offset` into the first dimension of a piece, unless that is past the end of the base.
// `part` is the piece with the vector and mask of that part.
static mica_value *move_part(const transfer *work, piece part, mica_index offset) {
  mica_builder *builder = work->builder;
  const mica_vector_access *access = work->access;
  const size_t own = (size_t)work->order[part.depth++], dimension = (size_t)access->dimensions[own];
  mica_value *start = access->indices[dimension];
  mica_value *index = part.indices[dimension] =
      offset.value || offset.constant
          ? MICA_BUILD_OR_FOLD(builder, "arith.addi", MICA_OPERANDS(start, mica_builder_index(builder, offset)))
          : start;
  if (!access->is_guarded[own])
    return move_piece(work, part);
  const mica_type *type = result_at(work, part.depth);
  mica_op *guard = begin_if_less(
      builder, index, mica_builder_index(builder, mica_builder_size(builder, access->base, dimension)), type);
  mica_value *result = move_piece(work, part);
  mica_scf_end(builder, guard, &result, type != NULL);
  if (!type)
    return NULL;
  mica_scf_begin_else(builder, guard);
  result = part.written ? part.base : broadcast(builder, mica_op_field(access->op, "padding"), type);
  mica_scf_end(builder, guard, &result, 1);
  return mica_op_result(guard, 0);
}

static mica_value *move_unrolled(const transfer *work, piece whole) {
  mica_builder *builder = work->builder;
  const mica_type *type = vector_at(work, whole.depth);
  mica_value *result = whole.written ? NULL : MICA_BUILD_VALUE(builder, "ub.poison", MICA_RESULTS(type));
  piece part = whole;
  for (mica_index at = {0}; at.constant < mica_type_shape(type)[0]; at.constant++) {
    part.mask = whole.mask ? build_part(builder, whole.mask, at) : NULL;
    part.written = whole.written ? build_part(builder, whole.written, at) : NULL;
    mica_value *moved = move_part(work, part, at);
    if (!whole.written)
      result = MICA_BUILD_VALUE(builder, "vector.insert",
                                MICA_FIELDS(MICA_FIELD("value", moved), MICA_FIELD("dest", result)),
                                MICA_INDEX_LISTS({"dynamic_position", &at, 1}));
    else if (moved)
      result = part.base = moved;
  }
  return result;
}

// Stack memory for a vector, and the view of it that is indexed by the vector's first dimension.
typedef struct spill {
  mica_value *whole, *parts;
} spill;

// `contents` may be NULL.
static spill build_spill(const transfer *work, const mica_type *type, mica_value *contents) {
  mica_block *scope = mica_op_allocation_entry(work->access->op);
  mica_builder *at_start = mica_builder_before(mica_block_first_op(scope));
  mica_builder_set_loc(at_start, mica_builder_loc(work->builder));
  mica_value *whole =
      MICA_BUILD_VALUE(at_start, "memref.alloca", MICA_RESULTS(mica_type_memref(type, NULL, 0, NULL, NULL)));
  if (contents)
    MICA_BUILD(work->builder, "memref.store", MICA_OPERANDS(contents, whole));
  const mica_type *part =
      mica_type_with_scalar(vector_at(work, full_rank(work) - mica_type_rank(type) + 1), mica_type_element(type));
  const mica_type *parts = mica_type_memref(part, mica_type_shape(type), 1, NULL, NULL);
  return (spill){whole, MICA_BUILD_VALUE(work->builder, "vector.type_cast", MICA_OPERANDS(whole), MICA_RESULTS(parts))};
}

static mica_value *move_in_loop(const transfer *work, piece whole) {
  mica_builder *builder = work->builder;
  const mica_type *type = vector_at(work, whole.depth);
  const spill vector = build_spill(work, type, whole.written);
  const spill mask = whole.mask ? build_spill(work, mica_value_type(whole.mask), whole.mask) : (spill){0};
  const size_t carried = whole.written && result_at(work, whole.depth);
  mica_op *loop = begin_counting(builder, build_index(builder, mica_type_shape(type)[0]), &whole.base, carried);
  mica_value *counter = mica_scf_counter(loop);
  piece part = whole;
  part.base = carried ? mica_scf_carried(loop)[0] : whole.base;
  part.mask = whole.mask ? MICA_BUILD_VALUE(builder, "memref.load", MICA_OPERANDS(mask.parts, counter)) : NULL;
  part.written = whole.written ? MICA_BUILD_VALUE(builder, "memref.load", MICA_OPERANDS(vector.parts, counter)) : NULL;
  mica_value *moved = move_part(work, part, (mica_index){.value = counter});
  if (!whole.written)
    MICA_BUILD(builder, "memref.store", MICA_OPERANDS(moved, vector.parts, counter));
  mica_scf_end(builder, loop, &moved, carried);
  if (whole.written)
    return carried ? mica_op_result(loop, 0) : NULL;
  return MICA_BUILD_VALUE(builder, "memref.load", MICA_OPERANDS(vector.whole));
}

static mica_value *move_piece(const transfer *work, piece whole) {
  if (whole.depth == work->peeled)
    return build_transfer(work, whole);
  const int64_t count = mica_type_element_count(
      pick_dimensions(work->access->type, work->order + whole.depth, work->peeled - whole.depth));
  const bool is_loop = count > MOST_UNROLLED && !work->options->unrolls_fully && whole.depth + 1 < full_rank(work) &&
                       mica_op_allocation_entry(work->access->op);
  return is_loop ? move_in_loop(work, whole) : move_unrolled(work, whole);
}

// The rule

// A transfer in a `vector.mask` must stay one op, and a scalable dimension must stay last and whole.
bool transfer_is_legal(const mica_op *op, const mica_conversion *conversion, void *options) {
  (void)conversion;
  const mica_vector_access *access = mica_vector_access_of(op);
  if (!access || mica_op_is(mica_op_parent(op), "vector.mask"))
    return true;
  const transfer work = plan(access, options);
  const mica_type *ordered = vector_at(&work, 0);
  if (mica_type_kind_of(mica_value_type(access->base)) == MICA_TYPE_TENSOR && !work.options->lowers_tensors)
    return true;
  if (has_scalable_rows(access->type) || has_scalable_rows(ordered) ||
      (work.peeled && mica_type_is_scalable(ordered, work.peeled - 1)))
    return true;
  return !access->rank || mica_type_rank(access->type) <= work.options->target_rank;
}

bool transfer_lower(mica_op *op, mica_rewriter *rewriter) {
  const mica_vector_access *access = mica_vector_access_of(op);
  if (is_huge(access->type))
    return mica_rewriter_decline(rewriter, TOO_LARGE);
  transfer work = plan(access, mica_rewriter_user_data(rewriter));
  work.builder = mica_rewriter_builder(rewriter);
  piece whole = {0, access->base, mica_op_field_values(op, "indices", NULL), .mask = access->mask};
  if (access->written)
    whole.written = transpose(work.builder, access->written, work.order, full_rank(&work));
  mica_value *result = move_piece(&work, whole);
  if (!access->written)
    result = restore_shape(&work, result);
  return mica_rewriter_replace(rewriter, op, &result, mica_op_result_count(op));
}
