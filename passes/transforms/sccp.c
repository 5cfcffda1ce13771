// `sccp`: sparse conditional constant propagation.
#include "transforms/replace_known.h"

#include <mica/core.h>

static bool run(mica_op *op, mica_pass *pass) {
  mica_arena *arena = mica_arena_create(mica_op_context(op));
  replace_known_values(mica_dataflow_solve_constants(op, arena), op, NULL, pass);
  mica_arena_destroy(arena);
  return true;
}

const mica_pass_def sccp_pass = {
    MICA_PASS("sccp", "Replaces values that are the same constant on every path that can be taken."),
    .title = "SCCP",
    .description = "It follows branches, regions and calls, and leaves each constant once. Paths that it finds dead "
                   "stay until `canonicalize` runs.",
    .run = run,
};
