// The folds and canonical patterns of the ops that hold maps.
#include "ops.h"

#include <mica/scf.h>

#include <string.h>

bool affine_fold_function(const mica_op *op, mica_fold *fold) {
  const mica_attr *map = affine_map_at(op, 0), *only = mica_attr_child_count(map) == 1 ? mica_attr_child(map, 0) : NULL;
  if (mica_affine_kind_of(only) == MICA_AFFINE_CONSTANT)
    return mica_fold_to_constant(fold, mica_attr_int(mica_type_index(mica_op_context(op)), mica_affine_value(only)));
  const applied_map applied = affine_get_map(op, 0);
  return mica_fold_to_value(fold, affine_input_of(&applied, only));
}

// Maps

static bool update_map(mica_op *op, size_t slot, applied_map simpler) {
  const applied_map present = affine_get_map(op, slot);
  if (simpler.map == present.map && !memcmp(simpler.inputs, present.inputs, present.count * sizeof(mica_value *)))
    return false;
  affine_set_map(op, slot, &simpler);
  return true;
}

static bool simplify_maps(mica_op *op, mica_rewriter *rewriter) {
  bool has_changed = false;
  for (size_t i = 0; affine_slot_at(op, i); i++)
    has_changed |= update_map(op, i, affine_simplify_applied(affine_get_map(op, i), affine_slot_at(op, i)->choice));
  return has_changed || mica_rewriter_decline(rewriter, "its maps are in their simplest form");
}

// The least or greatest of several results

static bool merge_extrema(mica_op *op, mica_rewriter *rewriter) {
  const applied_map merged = affine_merge_extrema(affine_get_map(op, 0), affine_slot_at(op, 0)->choice);
  return (merged.map && update_map(op, 0, merged)) ||
         mica_rewriter_decline(rewriter, "no result of its map comes from an op like it");
}

// Adds a multiple of an expression to the coefficients of the dimensions, the symbols and 1. False if it is not linear.
static bool add_terms(const mica_attr *map, const mica_attr *expression, uint64_t factor, uint64_t *coefficients) {
  const uint64_t value = (uint64_t)mica_affine_value(expression);
  const mica_attr *left = mica_attr_child(expression, 0), *right = mica_attr_child(expression, 1);
  switch (mica_affine_kind_of(expression)) {
  case MICA_AFFINE_DIMENSION:
    coefficients[value] += factor;
    return true;
  case MICA_AFFINE_SYMBOL:
    coefficients[mica_affine_dimension_count(map) + value] += factor;
    return true;
  case MICA_AFFINE_CONSTANT:
    coefficients[affine_input_count(map)] += factor * value;
    return true;
  case MICA_AFFINE_ADD:
    return add_terms(map, left, factor, coefficients) && add_terms(map, right, factor, coefficients);
  case MICA_AFFINE_MUL:
    return mica_affine_kind_of(right) == MICA_AFFINE_CONSTANT &&
           add_terms(map, left, factor * (uint64_t)mica_affine_value(right), coefficients);
  default:
    return false;
  }
}

static bool comes_before(const uint64_t *a, const uint64_t *b, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (a[i] != b[i])
      return (int64_t)a[i] < (int64_t)b[i];
  return false;
}

// Linear results go in the order of their coefficients, so that equal choices look the same.
static bool sort_results(mica_op *op, mica_rewriter *rewriter) {
  applied_map applied = affine_get_map(op, 0);
  const size_t count = mica_attr_child_count(applied.map), width = applied.count + 1;
  if (count > RESULT_LIMIT)
    return mica_rewriter_decline(rewriter, "it has too many results");
  const mica_attr *results[RESULT_LIMIT];
  const uint64_t *rows[RESULT_LIMIT];
  for (size_t i = 0; i < count; i++) {
    uint64_t *row = MICA_SCRATCH(mica_op_context(op), uint64_t, width);
    if (!add_terms(applied.map, mica_attr_child(applied.map, i), 1, row))
      return mica_rewriter_decline(rewriter, "a result is not linear");
    size_t place = i;
    for (; place && comes_before(row, rows[place - 1], width); place--) {
      rows[place] = rows[place - 1];
      results[place] = results[place - 1];
    }
    rows[place] = row;
    results[place] = mica_attr_child(applied.map, i);
  }
  applied.map = affine_with_results(applied.map, results, count);
  return update_map(op, 0, applied) || mica_rewriter_decline(rewriter, "its results are in order");
}

static bool apply_only_result(mica_op *op, mica_rewriter *rewriter) {
  const applied_map applied = affine_get_map(op, 0);
  if (mica_attr_child_count(applied.map) > 1)
    return mica_rewriter_decline(rewriter, "it has several results to choose from");
  return mica_op_replace_by(op, MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "affine.apply",
                                                 MICA_NAMED_ATTRS({"map", applied.map}),
                                                 MICA_FIELDS({"inputs", applied.inputs, applied.count})));
}

// Conditions

static bool replace_with_region(mica_op *op, size_t region, mica_rewriter *rewriter) {
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "a result is used before it");
  mica_block *block = mica_op_entry(op, region);
  mica_op_replace(op, block ? mica_block_inline(block, op, NULL) : NULL, mica_op_result_count(op));
  return true;
}

// Drops the constraints that always hold, and the whole condition if that leaves none or one never holds.
static bool decide_constraints(mica_op *op, mica_rewriter *rewriter) {
  mica_context *context = mica_op_context(op);
  applied_map condition = affine_get_map(op, 0);
  const mica_attr *set = condition.map;
  const size_t count = mica_attr_child_count(set);
  mica_affine_bounds *sides = MICA_SCRATCH(context, mica_affine_bounds, count + 1);
  const mica_attr **open = MICA_SCRATCH(context, const mica_attr *, count + 1);
  bool *is_equality = MICA_SCRATCH(context, bool, count + 1);
  mica_affine_find_bounds(set, affine_input_bounds(&condition), sides);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    is_equality[kept] = mica_affine_is_equality(set, i);
    if (sides[i].max < 0 || (is_equality[kept] && sides[i].min > 0))
      return replace_with_region(op, IF_ELSE, rewriter);
    if (sides[i].min < 0 || (is_equality[kept] && sides[i].max > 0))
      open[kept++] = mica_attr_child(set, i);
  }
  if (!kept)
    return replace_with_region(op, IF_THEN, rewriter);
  condition.map = affine_with_constraints(set, open, is_equality, kept);
  return update_map(op, 0, condition) || mica_rewriter_decline(rewriter, "each constraint may or may not hold");
}

static bool drop_empty_else(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_result_count(op) || !mica_op_entry(op, IF_ELSE) ||
      mica_op_previous(mica_block_last_op(mica_op_entry(op, IF_ELSE))))
    return mica_rewriter_decline(rewriter, "it has no else region that does nothing");
  mica_region_clear(mica_op_region(op, IF_ELSE));
  return true;
}

const mica_pattern_def affine_map_patterns[] = {
    {MICA_PATTERN("simplify-affine-maps", OPS_WITH_MAPS), .rewrite = simplify_maps},
    {MICA_PATTERN("merge-affine-extrema", "affine.min, affine.max"), .rewrite = merge_extrema},
    {MICA_PATTERN("sort-affine-results", "affine.min, affine.max"), .rewrite = sort_results},
    {MICA_PATTERN("apply-only-result", "affine.min, affine.max"), .rewrite = apply_only_result},
    {MICA_PATTERN("decide-affine-constraints", "affine.if"), .rewrite = decide_constraints},
    {MICA_PATTERN("drop-empty-affine-else", "affine.if"), .rewrite = drop_empty_else},
    {MICA_PATTERN("simplify-affine-carried-values", "affine.for, affine.if"), .rewrite = mica_scf_simplify_carried},
    {0},
};
