// `int-range-optimizations`: replaces what the ranges of integers decide.
#include "dataflow/ranges.h"
#include "transforms/replace_known.h"

#include <mica/core.h>
#include <mica/range.h>

static bool run(mica_op *op, mica_pass *pass) {
  mica_arena *arena = mica_arena_create(mica_op_context(op));
  replace_known_values(mica_dataflow_solve_ranges(op, arena), op, ranges_simplify, pass);
  mica_arena_destroy(arena);
  return true;
}

const mica_pass_def int_range_optimizations_pass = {
    MICA_PASS("int-range-optimizations", "Simplifies what the ranges of integers decide."),
    .title = "ArithIntRangeOpts",
    .description = "A value with one possible result, such as a comparison, becomes a constant. A remainder, mask, "
                   "minimum or maximum that changes nothing is removed.",
    .run = run,
};
