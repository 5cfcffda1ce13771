// The canonical patterns of `affine.delinearize_index` and `affine.linearize_index`, which drop the digits that say
// nothing and cancel one op against the other.
#include "ops.h"

#include <string.h>

static bool is_constant(mica_index bound, int64_t constant) {
  return !bound.value && bound.constant == constant;
}

static bool is_same_bound(mica_index a, mica_index b) {
  return a.value ? a.value == b.value : affine_is_bound(a) && is_constant(b, a.constant);
}

// Building

static mica_value *build_zero(mica_builder *builder) {
  return mica_builder_index(builder, (mica_index){.constant = 0});
}

static mica_named_indices basis_of(const numeral *shape) {
  const size_t skipped = !affine_is_bound(shape->bounds[0]);
  return (mica_named_indices){"basis", shape->bounds + skipped, shape->count - skipped};
}

// Fills in the digits of `into`.
static void build_split(mica_builder *builder, mica_value *linear, const numeral *into) {
  if (into->count == 1)
    into->digits[0] = linear;
  if (into->count <= 1)
    return;
  const mica_type **types = MICA_SCRATCH(mica_builder_context(builder), const mica_type *, into->count);
  for (size_t i = 0; i < into->count; i++)
    types[i] = mica_value_type(linear);
  const mica_op *op = MICA_BUILD(builder, "affine.delinearize_index", MICA_FIELDS(MICA_FIELD("linear", linear)),
                                 MICA_INDEX_LISTS(basis_of(into)), .result_types = types, .result_count = into->count);
  mica_op_copy_results(op, into->digits, into->count);
}

// The other attributes are those of `like`.
static mica_value *build_join(mica_builder *builder, const numeral *from, const mica_op *like) {
  if (from->count <= 1)
    return from->count ? from->digits[0] : build_zero(builder);
  return MICA_BUILD_VALUE(builder, NULL, .like = like, MICA_FIELDS({"digits", from->digits, from->count}),
                          MICA_INDEX_LISTS(basis_of(from)));
}

// A graph region lets an op use values that are made from its own results. Replacing those might never end.
static bool follows_its_operands(const mica_op *op) {
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    if (!affine_is_defined_before(mica_op_operand(op, i), op))
      return false;
  return true;
}

static bool replace_with_join(mica_op *op, mica_rewriter *rewriter, const numeral *from) {
  return mica_op_replace_by(op, build_join(mica_rewriter_builder(rewriter), from, op));
}

// Digits that are zero

static bool drop_unit_results(mica_op *op, mica_rewriter *rewriter) {
  const numeral all = affine_read_numeral(op);
  numeral kept = affine_read_numeral(op);
  kept.count = 0;
  for (size_t i = 0; i < all.count; i++)
    if (!is_constant(all.bounds[i], 1))
      kept.bounds[kept.count++] = all.bounds[i];
  if (kept.count == all.count || !follows_its_operands(op))
    return mica_rewriter_decline(rewriter, "no digit has the bound 1");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *zero = build_zero(builder);
  build_split(builder, mica_op_field(op, "linear"), &kept);
  for (size_t i = 0, next = 0; i < all.count; i++)
    all.digits[i] = is_constant(all.bounds[i], 1) ? zero : kept.digits[next++];
  mica_op_replace(op, all.digits, all.count);
  return true;
}

static bool drop_idle_operands(mica_op *op, mica_rewriter *rewriter) {
  numeral joined = affine_read_numeral(op);
  const size_t count = joined.count;
  joined.count = 0;
  for (size_t i = 0; i < count; i++) {
    const bool is_zero = mica_attr_is_int(mica_value_constant(joined.digits[i]), 0);
    if ((is_zero && !joined.count) || (is_constant(joined.bounds[i], 1) && (is_zero || affine_is_disjoint(op))))
      continue;
    joined.digits[joined.count] = joined.digits[i];
    joined.bounds[joined.count++] = joined.bounds[i];
  }
  return joined.count < count && follows_its_operands(op)
             ? replace_with_join(op, rewriter, &joined)
             : mica_rewriter_decline(rewriter, "it has no leading zero, and no zero with the bound 1");
}

// Splitting what was just joined

// How many of the last bounds of `parts` multiply to `whole`. Zero if none do.
static size_t count_factors(const numeral *parts, mica_index whole) {
  if (is_same_bound(parts->bounds[parts->count - 1], whole))
    return 1;
  int64_t product = 1;
  for (size_t count = 1; count <= parts->count; count++) {
    const mica_index bound = parts->bounds[parts->count - count];
    if (bound.value || !affine_is_bound(bound) || __builtin_mul_overflow(product, bound.constant, &product))
      return 0;
    if (is_constant(whole, product))
      return count;
  }
  return 0;
}

// Takes the lowest digits straight from those of a disjoint join, as far as the two bases line up.
static bool cancel_join(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *source = mica_value_op(mica_op_field(op, "linear"));
  if (!mica_op_is(source, "affine.linearize_index") || !affine_is_disjoint(source) || !follows_its_operands(op) ||
      !follows_its_operands(source))
    return mica_rewriter_decline(rewriter, "it does not split the result of a disjoint join");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  numeral joined = affine_read_numeral(source), split = affine_read_numeral(op);
  const size_t count = split.count;
  for (size_t run; joined.count && split.count && (run = count_factors(&split, joined.bounds[joined.count - 1]));) {
    split.count -= run;
    build_split(builder, joined.digits[--joined.count],
                &(numeral){split.digits + split.count, split.bounds + split.count, run});
  }
  if (split.count == count)
    return mica_rewriter_decline(rewriter, "the two bases end differently");
  if (split.count)
    build_split(builder, build_join(builder, &joined, source), &split);
  mica_op_replace(op, split.digits, count);
  return true;
}

// Joining what was just split

// Whether the product of some bounds fits, and is a valid map.
static bool can_multiply(const mica_index *bounds, size_t count) {
  int64_t product = 1;
  for (size_t i = 0; affine_is_bound(bounds[0]) && i < count; i++)
    if (bounds[i].value ? affine_role_of(bounds[i].value) == ROLE_DIMENSION
                        : __builtin_mul_overflow(product, bounds[i].constant, &product))
      return false;
  return true;
}

// The product has no bound if the first factor has none, since `mica_affine_build_apply` passes that entry on.
static mica_index build_product(mica_builder *builder, const mica_index *bounds, size_t count) {
  mica_context *context = mica_builder_context(builder);
  const mica_attr *product = mica_affine_leaf(context, MICA_AFFINE_CONSTANT, 1);
  for (size_t i = 0; i < count; i++)
    product = mica_affine_binary(MICA_AFFINE_MUL, product, mica_affine_leaf(context, MICA_AFFINE_SYMBOL, (int64_t)i));
  return mica_affine_build_apply(builder, mica_attr_affine_map(context, 0, count, &product, 1), bounds);
}

// Puts one digit in the place of a run. It has no bound if the first of those has none.
static void merge_run(mica_builder *builder, numeral *all, mica_range run, mica_value *digit) {
  const size_t end = run.start + run.count;
  all->bounds[run.start] = build_product(builder, all->bounds + run.start, run.count);
  all->digits[run.start] = digit;
  memmove(all->bounds + run.start + 1, all->bounds + end, (all->count - end) * sizeof(mica_index));
  memmove(all->digits + run.start + 1, all->digits + end, (all->count - end) * sizeof(mica_value *));
  all->count -= run.count - 1;
}

// Has a split give one digit for a run of its results, and returns that. The results in the run keep their uses.
static mica_value *merge_results(mica_op *op, mica_range run) {
  mica_builder *builder = mica_builder_before(op);
  numeral merged = affine_read_numeral(op);
  merge_run(builder, &merged, run, NULL);
  build_split(builder, mica_op_field(op, "linear"), &merged);
  for (size_t i = 0; i < merged.count; i++)
    if (i != run.start)
      mica_value_replace_uses(mica_op_result(op, i < run.start ? i : i + run.count - 1), merged.digits[i]);
  return merged.digits[run.start];
}

// The results of a split that a join takes in order from its digit `start` on, with the same weights. Unless they are
// all of its results, they must have no other use and start with the same bound, or merging them would add work.
static mica_range find_run(const numeral *joined, size_t start, const mica_op *source) {
  const numeral split = affine_read_numeral(source);
  mica_range run = {mica_value_index(joined->digits[start]), 1};
  bool is_private = mica_value_has_one_use(joined->digits[start]);
  for (size_t i = start + 1, j = run.start + 1; i < joined->count && j < split.count; i++, j++, run.count++) {
    if (joined->digits[i] != split.digits[j] || !is_same_bound(joined->bounds[i], split.bounds[j]))
      break;
    is_private &= mica_value_has_one_use(joined->digits[i]);
  }
  const bool is_aligned = !start || !run.start || is_same_bound(joined->bounds[start], split.bounds[run.start]);
  const bool can_merge =
      run.count == split.count || (is_private && is_aligned && can_multiply(split.bounds + run.start, run.count));
  return can_merge && can_multiply(joined->bounds + start, run.count) ? run : (mica_range){0};
}

static bool cancel_split(mica_op *op, mica_rewriter *rewriter) {
  numeral joined = affine_read_numeral(op);
  for (size_t i = 0; i < joined.count; i++) {
    mica_op *source = mica_value_op(joined.digits[i]);
    const mica_range run =
        mica_op_is(source, "affine.delinearize_index") ? find_run(&joined, i, source) : (mica_range){0};
    if (run.count < 2 || !follows_its_operands(op) || !follows_its_operands(source))
      continue;
    mica_value *digit =
        run.count == mica_op_result_count(source) ? mica_op_field(source, "linear") : merge_results(source, run);
    joined = affine_read_numeral(op);
    merge_run(mica_rewriter_builder(rewriter), &joined, (mica_range){i, run.count}, digit);
    return replace_with_join(op, rewriter, &joined);
  }
  return mica_rewriter_decline(rewriter, "it joins no digits that were split with the same weights");
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("drop-unit-digits", "affine.delinearize_index"), .rewrite = drop_unit_results},
    {MICA_PATTERN("split-joined-digits", "affine.delinearize_index"), .rewrite = cancel_join},
    {MICA_PATTERN("drop-idle-digits", "affine.linearize_index"), .rewrite = drop_idle_operands},
    {MICA_PATTERN("join-split-digits", "affine.linearize_index"), .rewrite = cancel_split},
    {0},
};

const mica_dialect_def affine_digit_part = {MICA_DIALECT_PART, .patterns = patterns};
