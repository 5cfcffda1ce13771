// The canonical patterns of `scf.parallel`.
#include "ops.h"

enum { GRID_FIELDS = 3 };
static const char *const grid_fields[GRID_FIELDS] = {"lower", "upper", "step"};

static size_t rank_of(const mica_op *grid) {
  return mica_block_argument_count(mica_op_entry(grid, 0));
}

// Each erased counter keeps its first value.
static void erase_dimensions(mica_op *op, const bool *erased) {
  for (size_t i = 0; i < rank_of(op); i++)
    if (erased[i])
      mica_value_replace_uses(mica_block_argument(mica_op_entry(op, 0), i), mica_op_field_at(op, "lower", i));
  for (size_t field = 0; field < GRID_FIELDS; field++) {
    size_t rank, kept = 0;
    mica_value **values = mica_op_field_values(op, grid_fields[field], &rank);
    for (size_t i = 0; i < rank; i++)
      if (!erased[i])
        values[kept++] = values[i];
    mica_op_set_field(op, grid_fields[field], values, kept);
  }
  mica_block_erase_arguments(mica_op_entry(op, 0), erased);
}

static bool replace_with_only_point(mica_op *op) {
  mica_op *reduce = scf_terminator(op, 0);
  const size_t count = mica_op_result_count(op);
  mica_scf_hoist_stack_memory(op);
  mica_op_set_field(reduce, "values", mica_scf_inline_reductions(reduce, mica_op_field_values(op, "initial", NULL)),
                    count);
  return scf_replace_with_region(op, 0, mica_op_field_values(op, "lower", NULL));
}

static bool remove_short_dimensions(mica_op *op, mica_rewriter *rewriter) {
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "a result is used before it");
  const size_t rank = rank_of(op);
  bool *is_single = MICA_SCRATCH(mica_op_context(op), bool, rank);
  size_t singles = 0;
  for (size_t i = 0; i < rank; i++) {
    uint64_t trips;
    if (!scf_count_trips(op, i, &trips) || trips > 1)
      continue;
    if (!trips) {
      mica_op_replace(op, mica_op_field_values(op, "initial", NULL), mica_op_result_count(op));
      return true;
    }
    is_single[i] = true;
    singles++;
  }
  if (singles == rank && scf_can_hoist_stack_memory(op))
    return replace_with_only_point(op);
  if (singles == rank)
    is_single[--singles] = false;
  if (singles)
    erase_dimensions(op, is_single);
  return singles > 0 || mica_rewriter_decline(rewriter, "no dimension with a single turn can go");
}

static bool merge_nested_grids(mica_op *op, mica_rewriter *rewriter) {
  mica_block *body = mica_op_entry(op, 0);
  mica_op *inner = mica_block_first_op(body);
  if (!mica_op_is(inner, "scf.parallel") || mica_op_next(inner) != mica_block_last_op(body) ||
      mica_op_result_count(op) || mica_op_result_count(inner))
    return mica_rewriter_decline(rewriter, "it has results, or does more than hold one scf.parallel");
  for (size_t i = 0; i < mica_op_operand_count(inner); i++)
    if (scf_is_local(mica_op_operand(inner, i), op))
      return mica_rewriter_decline(rewriter, "the inner bounds depend on the outer counters");
  const size_t rank = rank_of(op), added = rank_of(inner);
  for (size_t field = 0; field < GRID_FIELDS; field++)
    mica_op_splice_field(op, grid_fields[field], rank, 0, mica_op_field_values(inner, grid_fields[field], NULL), added);
  mica_value **counters = mica_block_arguments(mica_op_entry(inner, 0));
  for (size_t i = 0; i < added; i++)
    counters[i] = mica_block_append_argument(body, mica_value_type(counters[i]), mica_value_loc(counters[i]));
  return scf_replace_with_region(inner, 0, counters);
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("remove-short-dimensions", "scf.parallel"), .rewrite = remove_short_dimensions},
    {MICA_PATTERN("merge-nested-grids", "scf.parallel"), .rewrite = merge_nested_grids},
    {0},
};

const mica_dialect_def scf_grid_part = {MICA_DIALECT_PART, .patterns = patterns};
