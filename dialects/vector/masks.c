// `vector.create_mask` and `vector.constant_mask`. Each selects a box: the first few elements in every dimension.
#include "access.h"
#include "evaluate.h"
#include "movement.h"

#include <mica/rewrite.h>

// As a bound, this takes all of a dimension, whatever `vscale` is.
#define WHOLE INT64_MAX

typedef struct bound {
  int64_t count;     // From zero, or WHOLE, or MICA_DYNAMIC if only the value tells.
  mica_value *value; // NULL if there is only the count.
} bound;

// A mask with no dimensions has one bound, as if it had one element in one.
static size_t bound_count(const mica_type *type) {
  return vector_rank(type) ? vector_rank(type) : 1;
}

static int64_t size_at(const mica_type *type, size_t dimension) {
  return vector_rank(type) ? mica_type_shape(type)[dimension] : 1;
}

static bool scales_at(const mica_type *type, size_t dimension) {
  return vector_rank(type) && mica_type_is_scalable(type, dimension);
}

// Rules

static bool verify_bound_count(const mica_op *op, size_t count) {
  const mica_type *type = mica_op_field_type(op, "result");
  return count == bound_count(type) ||
         MICA_OP_ERROR(op, "needs the number of its sizes to be {} for {}, not {}", bound_count(type), type, count);
}

static bool verify_create_mask(const mica_op *op) {
  return verify_bound_count(op, mica_op_operand_count(op));
}

static bool verify_constant_mask(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "result");
  size_t count;
  const int64_t *sizes = vector_numbers(mica_op_context(op), mica_op_attr(op, "mask_dim_sizes"), &count);
  if (!verify_bound_count(op, count))
    return false;
  for (size_t i = 0; i < count; i++) {
    if (sizes[i] < 0 || sizes[i] > size_at(type, i))
      return MICA_OP_ERROR(op, "has the size {} in dimension {}, which does not fit {}", sizes[i], i, type);
    if (scales_at(type, i) && sizes[i] && sizes[i] != size_at(type, i))
      return MICA_OP_ERROR(op, "must select all or none of dimension {}, which is scalable", i);
    if (!sizes[i] != !sizes[0])
      return MICA_OP_ERROR(op, "has a size of 0, so it selects nothing and all its sizes must be 0");
  }
  return true;
}

// Boxes

static int64_t clamp(const mica_type *type, size_t dimension, int64_t count) {
  return count < 0 ? 0 : count >= size_at(type, dimension) && !scales_at(type, dimension) ? WHOLE : count;
}

// The constant by which a value is a multiple of `vscale`, or zero. One that could overflow does not count.
static int64_t vscale_factor(const mica_value *value) {
  const mica_op *op = mica_value_op(value);
  int64_t factor;
  if (mica_op_is(op, "vector.vscale"))
    return 1;
  const bool is_multiple = mica_op_is(op, "arith.muli") &&
                           mica_op_is(mica_value_op(mica_op_field(op, "lhs")), "vector.vscale") &&
                           mica_attr_get_int(mica_value_constant(mica_op_field(op, "rhs")), &factor);
  return is_multiple && factor <= (INT64_MAX >> (64 - mica_value_width(value))) / LARGEST_VSCALE ? factor : 0;
}

static bound bound_of(const mica_type *type, size_t dimension, mica_value *value) {
  int64_t count;
  if (mica_attr_get_int(mica_value_constant(value), &count))
    return (bound){clamp(type, dimension, count), value};
  return (bound){vscale_factor(value) >= size_at(type, dimension) ? WHOLE : MICA_DYNAMIC, value};
}

// The bounds of a mask in the scratch arena, or NULL if it is not known to be a box.
static bound *box_of(const mica_value *mask) {
  const mica_op *op = mica_value_op(mask);
  const mica_type *type = mica_value_type(mask);
  const bool is_created = mica_op_is(op, "vector.create_mask");
  if (!is_created && !mica_op_is(op, "vector.constant_mask"))
    return NULL;
  bound *box = MICA_SCRATCH(mica_op_context(op), bound, bound_count(type));
  for (size_t i = 0; i < bound_count(type); i++) {
    const int64_t count = is_created ? 0 : mica_elements_int(mica_op_attr(op, "mask_dim_sizes"), i);
    box[i] = is_created ? bound_of(type, i, mica_op_operand(op, i))
                        : (bound){.count = count == size_at(type, i) ? WHOLE : count};
  }
  return box;
}

static size_t count_bounds(const mica_type *type, const bound *box, int64_t count) {
  size_t found = 0;
  for (size_t i = 0; box && i < bound_count(type); i++)
    found += box[i].count == count;
  return found;
}

// The constant that a box is if it holds all elements or none. Otherwise NULL.
static const mica_attr *uniform_constant(const mica_type *type, const bound *box) {
  const bool is_full = count_bounds(type, box, WHOLE) == bound_count(type);
  return is_full || count_bounds(type, box, 0) ? mica_attr_int(type, is_full) : NULL;
}

static const mica_attr *constant_of(const mica_value *mask) {
  const mica_attr *constant = mica_value_constant(mask);
  return constant ? constant : uniform_constant(mica_value_type(mask), box_of(mask));
}

bool mask_selects_all(const mica_value *mask) {
  return mica_attr_is_int(constant_of(mask), 1);
}

bool mask_selects_none(const mica_value *mask) {
  return mica_attr_is_int(constant_of(mask), 0);
}

// The sizes of the `vector.constant_mask` that a box is, or NULL.
static const mica_attr *constant_sizes(const mica_type *type, const bound *box) {
  mica_context *context = mica_type_context(type);
  const bool is_empty = count_bounds(type, box, 0);
  int64_t *sizes = MICA_SCRATCH(context, int64_t, bound_count(type));
  for (size_t i = 0; i < bound_count(type) && !is_empty; i++) {
    if (box[i].count == MICA_DYNAMIC || (scales_at(type, i) && box[i].count != WHOLE))
      return NULL;
    sizes[i] = box[i].count == WHOLE ? size_at(type, i) : box[i].count;
  }
  return mica_attr_int_array(mica_type_int(context, 64), sizes, bound_count(type));
}

static mica_value *build_box(mica_builder *builder, const mica_type *type, const bound *box) {
  const mica_attr *sizes = constant_sizes(type, box);
  if (sizes)
    return MICA_BUILD_OR_FOLD(builder, "vector.constant_mask", MICA_RESULTS(type),
                              MICA_NAMED_ATTRS({"mask_dim_sizes", sizes}));
  mica_value **values = MICA_SCRATCH(mica_type_context(type), mica_value *, bound_count(type));
  for (size_t i = 0; i < bound_count(type); i++) {
    const int64_t count = box[i].count == WHOLE ? size_at(type, i) : box[i].count;
    values[i] = box[i].value ? box[i].value : mica_builder_index(builder, (mica_index){.constant = count});
  }
  return MICA_BUILD_VALUE(builder, "vector.create_mask", .operands = values, .operand_count = bound_count(type),
                          MICA_RESULTS(type));
}

// Simplifying

static bool fold_mask(const mica_op *op, mica_fold *fold) {
  return mica_fold_to_constant(fold, constant_of(mica_op_result(op, 0)));
}

static bool make_mask_constant(mica_op *op, mica_rewriter *rewriter) {
  const mica_type *type = mica_op_field_type(op, "result");
  const bound *box = box_of(mica_op_result(op, 0));
  if (!constant_sizes(type, box))
    return mica_rewriter_decline(rewriter, "a size is not known, or is a part of a scalable dimension");
  return mica_op_replace_by(op, build_box(mica_rewriter_builder(rewriter), type, box));
}

// A box seen through a window, whose first element is at `start` in the source.
typedef struct moved_box {
  const mica_type *source, *result;
  window whole, seen;
  const int64_t *start;
  bound *box;
  bool *is_matched; // For each dimension of the result.
  bool is_empty;
} moved_box;

// The dimension of the result that runs through one of the source, or else any free one with one element, or SIZE_MAX.
static size_t match_dimension(const moved_box *move, size_t dimension) {
  size_t unit = SIZE_MAX;
  for (size_t i = move->seen.rank; i-- > 0;) {
    if (move->is_matched[i])
      continue;
    if (move->seen.sizes[i] == 1)
      unit = i;
    else if (move->seen.strides[i] == move->whole.strides[dimension] &&
             move->start[dimension] + move->seen.sizes[i] <= move->whole.sizes[dimension] &&
             scales_at(move->result, i) == scales_at(move->source, dimension))
      return i;
  }
  return unit;
}

static bool move_bound(moved_box *move, size_t dimension, bound given) {
  const int64_t start = move->start[dimension];
  const size_t target = match_dimension(move, dimension);
  if (given.count == MICA_DYNAMIC && (start || target == SIZE_MAX))
    return false;
  if (given.count != MICA_DYNAMIC && given.count != WHOLE && start)
    given = (bound){.count = given.count > start ? given.count - start : 0};
  move->is_empty |= !given.count;
  if (target == SIZE_MAX)
    return true;
  move->is_matched[target] = true;
  move->box[target] = given;
  if (given.count != MICA_DYNAMIC)
    move->box[target].count = clamp(move->result, target, given.count);
  return true;
}

// Fills in the box of the result.
static bool move_box(moved_box *move, const bound *box) {
  for (size_t i = 0; i < bound_count(move->result); i++)
    move->box[i].count = WHOLE;
  for (size_t i = 0; i < move->whole.rank; i++)
    if (!move_bound(move, i, box[i]))
      return false;
  for (size_t i = 0; i < move->seen.rank; i++)
    if (!move->is_matched[i] && move->seen.sizes[i] > 1)
      return false;
  if (move->is_empty)
    move->box[0] = (bound){0};
  return true;
}

// A part of a box is a box, and so is one with its dimensions in another order, or with more or fewer of size 1.
static bool absorb_movement(mica_op *op, mica_rewriter *rewriter) {
  enum { PRIME_VSCALE = 1021 }; // With this, no fixed sizes multiply to a scalable one by chance.
  mica_context *context = mica_op_context(op);
  const mica_type *source = mica_value_type(mica_op_operand(op, 0)), *result = mica_value_type(mica_op_result(op, 0));
  const bound *box = box_of(mica_op_operand(op, 0));
  movement described = {op, .vscale = PRIME_VSCALE};
  if (!box || !vector_rank(source) || !is_vector_type(result) || !movement_describe(&described) ||
      described.origin.operand != 0)
    return false;
  const window whole = window_whole(source, PRIME_VSCALE), seen = described.origin.elements;
  moved_box move = {source,
                    result,
                    whole,
                    seen,
                    window_position(context, whole, seen.offset),
                    MICA_SCRATCH(context, bound, bound_count(result)),
                    MICA_SCRATCH(context, bool, seen.rank),
                    .is_empty = false};
  if (seen.rank != vector_rank(result) || !move_box(&move, box))
    return mica_rewriter_decline(rewriter, "the result is not known to be a box");
  return mica_op_replace_by(op, build_box(mica_rewriter_builder(rewriter), result, move.box));
}

// Along a dimension that a box fills, all positions give the same, so the first can stand for one that is not known.
static bool settle_position(mica_op *op, mica_rewriter *rewriter) {
  const bound *box = box_of(mica_op_field(op, "source"));
  if (!box)
    return false;
  size_t count;
  mica_index *position = mica_op_indices(op, "dynamic_position", &count);
  bool has_changed = false;
  for (size_t i = 0; i < count; i++)
    if (position[i].value && box[i].count == WHOLE) {
      position[i] = (mica_index){0};
      has_changed = true;
    }
  return has_changed ? mica_op_set_indices(op, "dynamic_position", position, count)
                     : mica_rewriter_decline(rewriter, "no unknown index lies along a full dimension");
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("settle-mask-position", "vector.extract"), .rewrite = settle_position},
    {MICA_PATTERN("make-mask-constant", "vector.create_mask"), .rewrite = make_mask_constant},
    {MICA_PATTERN("move-mask-bounds", "vector.extract, vector.extract_strided_slice, vector.transpose, "
                                      "vector.shape_cast"),
     .rewrite = absorb_movement},
    {0},
};

// Running

static bool evaluate_mask(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  const mica_type *type = mica_op_field_type(op, "result");
  const mica_attr *sizes = mica_op_operand_count(op) ? NULL : mica_op_attr(op, "mask_dim_sizes");
  if (!vector_datum_create(results, machine, type))
    return false;
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (operands[i].kind != MICA_DATUM_NUMBER)
      return true;
  for (uint64_t index = 0; index < mica_array_count(results->as.array); index++) {
    bool is_selected = true;
    int64_t rest = (int64_t)index;
    for (size_t i = bound_count(type); i-- > 0; rest /= size_at(type, i))
      is_selected &=
          rest % size_at(type, i) < (sizes ? mica_elements_int(sizes, i) : mica_int_get(&operands[i].as.number));
    mica_datum bit = {.kind = MICA_DATUM_NUMBER};
    mica_int_set(&bit.as.number, 1, is_selected);
    vector_datum_set(results, type, index, bit);
  }
  return true;
}

static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_mask};

static const mica_op_def ops[] = {
    {MICA_OP("vector.create_mask", "A mask that selects the first few elements in each dimension."),
     .description = "A size below zero selects none, and one beyond its dimension selects all.",
     .operands = "sizes*: index", .results = "result: vector<i1>", .traits = "pure",
     .format = "$sizes attr-dict `:` type($result)", .verify = verify_create_mask, .fold = fold_mask,
     .interfaces = MICA_INTERFACES(&evaluation)},
    {MICA_OP("vector.constant_mask", "A mask that selects a constant number of first elements in each dimension."),
     .description = "Of a scalable dimension it selects none, or with that dimension's size, all.",
     .results = "result: vector<i1>", .attributes = "mask_dim_sizes: dense_array<i64>", .traits = "pure",
     .format = "$mask_dim_sizes attr-dict `:` type($result)", .verify = verify_constant_mask, .fold = fold_mask,
     .interfaces = MICA_INTERFACES(&evaluation)},
    {0},
};

const mica_dialect_def vector_mask_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
