// `affine-simplify-structures`: the dialect's canonical patterns for maps, which know only the constant bounds of
// counters, and one more that asks mica/bounds.h. That costs too much for `canonicalize`.
#include "loops.h"

#include <mica/bounds.h>

// How many divisions in one map are asked about.
enum { DIVISION_LIMIT = 16 };

// An op, with one of its maps.
typedef struct site {
  const mica_op *op;
  applied_map applied;
  size_t questions_left;
} site;

static mica_affine_bounds *bounds_of(const site *at, const mica_attr *map) {
  mica_affine_bounds *bounds =
      MICA_SCRATCH(mica_op_context(at->op), mica_affine_bounds, mica_attr_child_count(map) + 1);
  mica_applied_map_find_bounds(&(mica_applied_map){map, at->applied.inputs}, at->op, bounds);
  return bounds;
}

static mica_affine_bounds bound_expression(const site *at, const mica_attr *expression) {
  return *bounds_of(at, affine_with_results(at->applied.map, &expression, 1));
}

// Divisions

// Removes those that always have the same quotient.
static const mica_attr *decide_divisions(site *at, const mica_attr *expression) {
  const mica_affine_kind kind = mica_affine_kind_of(expression);
  if (!mica_attr_child_count(expression))
    return expression;
  const mica_attr *left = decide_divisions(at, mica_attr_child(expression, 0));
  const mica_attr *right = decide_divisions(at, mica_attr_child(expression, 1));
  const bool is_intact = left == mica_attr_child(expression, 0) && right == mica_attr_child(expression, 1);
  const mica_attr *same = is_intact ? expression : mica_affine_binary(kind, left, right);
  if (kind == MICA_AFFINE_ADD || kind == MICA_AFFINE_MUL || mica_affine_kind_of(right) != MICA_AFFINE_CONSTANT ||
      mica_affine_value(right) < 1 || !at->questions_left)
    return same;
  at->questions_left--;
  const mica_affine_bounds quotient =
      bound_expression(at, kind == MICA_AFFINE_MOD ? mica_affine_binary(MICA_AFFINE_FLOOR_DIV, left, right) : same);
  if (quotient.min != quotient.max)
    return same;
  return kind == MICA_AFFINE_MOD ? expression_minus(left, expression_by(MICA_AFFINE_MUL, right, quotient.min))
                                 : mica_affine_leaf(mica_op_context(at->op), MICA_AFFINE_CONSTANT, quotient.min);
}

// Choices

static bool is_beaten(const site *at, const mica_attr *result, const mica_attr *const *rivals, size_t count,
                      affine_choice choice) {
  for (size_t i = 0; i < count; i++) {
    const mica_affine_bounds excess = bound_expression(at, expression_minus(result, rivals[i]));
    if (choice == TAKES_LEAST ? excess.min >= 0 : excess.max <= 0)
      return true;
  }
  return false;
}

// Returns how many results are left.
static size_t drop_beaten(const site *at, const mica_attr **results, size_t count, affine_choice choice) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!is_beaten(at, results[i], results, kept, choice) &&
        !is_beaten(at, results[i], results + i + 1, count - i - 1, choice))
      results[kept++] = results[i];
  return kept;
}

// Conditions

// Each that is decided becomes a constant, for the canonical pattern to drop or to choose a region by.
static void decide_constraints(const site *at, const mica_attr **sides, const bool *is_equality, size_t count) {
  mica_context *context = mica_op_context(at->op);
  const mica_affine_bounds *bounds = bounds_of(at, at->applied.map);
  for (size_t i = 0; i < count; i++)
    if (bounds[i].min >= 0 && (!is_equality[i] || !bounds[i].max))
      sides[i] = mica_affine_leaf(context, MICA_AFFINE_CONSTANT, 0);
  if (count && !mica_op_may_run(mica_block_first_op(mica_op_entry(at->op, IF_THEN))))
    sides[0] = mica_affine_leaf(context, MICA_AFFINE_CONSTANT, -1);
}

// The pattern

static bool simplify_slot(mica_op *op, size_t slot) {
  site at = {op, affine_get_map(op, slot), DIVISION_LIMIT};
  const mica_attr *before = at.applied.map;
  const bool is_set = mica_attr_kind_of(before) != MICA_ATTR_AFFINE_MAP;
  size_t count = mica_attr_child_count(before);
  const mica_attr **children = MICA_SCRATCH(mica_op_context(op), const mica_attr *, count + 1);
  bool *is_equality = MICA_SCRATCH(mica_op_context(op), bool, count + 1);
  for (size_t i = 0; i < count; i++) {
    children[i] = decide_divisions(&at, mica_attr_child(before, i));
    is_equality[i] = is_set && mica_affine_is_equality(before, i);
  }
  if (is_set)
    decide_constraints(&at, children, is_equality, count);
  else if (affine_slot_at(op, slot)->choice != TAKES_ALL && count <= RESULT_LIMIT)
    count = drop_beaten(&at, children, count, affine_slot_at(op, slot)->choice);
  at.applied.map = is_set ? affine_with_constraints(before, children, is_equality, count)
                          : affine_with_results(before, children, count);
  if (at.applied.map == before)
    return false;
  MICA_REMARK_AT(op, MICA_REMARK_PASSED, "has {} for {}, by the bounds of its inputs", at.applied.map, before);
  affine_set_map(op, slot, &at.applied);
  return true;
}

static bool simplify_within_bounds(mica_op *op, mica_rewriter *rewriter) {
  bool has_changed = false;
  for (size_t i = 0; affine_slot_at(op, i); i++)
    has_changed |= simplify_slot(op, i);
  return has_changed || mica_rewriter_decline(rewriter, "the bounds of its inputs decide nothing");
}

bool loop_run_simplifying(mica_op *root, mica_pass *pass) {
  static const mica_pattern_def by_bounds[] = {
      {MICA_PATTERN("simplify-affine-maps-within-bounds", OPS_WITH_MAPS), .rewrite = simplify_within_bounds,
       .benefit = -1},
      {0},
  };
  (void)pass;
  mica_arena *arena = mica_arena_create(mica_op_context(root));
  mica_patterns *patterns = mica_patterns_create(arena);
  const bool succeeded =
      mica_patterns_add(patterns, affine_map_patterns) && mica_patterns_add(patterns, by_bounds) &&
      mica_rewrite_greedily(root, patterns, &(mica_greedy_options){MICA_GREEDY_OPTIONS, .keep_blocks = true});
  mica_arena_destroy(arena);
  return succeeded;
}
