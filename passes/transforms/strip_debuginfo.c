// `strip-debuginfo`: makes every location unknown.
#include "ir/change.h"
#include "ir/walk.h"
#include "rewrite/monitor.h"

#include <mica/pass.h>

static bool run(mica_op *root, mica_pass *pass) {
  const stepper steps = stepper_for(op_context(root));
  if (!step_begin(&steps, root, "strip locations"))
    return true;
  for (mica_op *op = root; op; op = walk_next(op, root, true)) {
    change_set_loc(steps.thread, op, NULL, MICA_LOC_UNKNOWN);
    for (const mica_block *block = op_first_block(op); block; block = block_following(block))
      for (size_t i = 0; i < block->argument_count; i++)
        change_set_loc(steps.thread, NULL, &block->arguments[i]->value, MICA_LOC_UNKNOWN);
  }
  step_end_if(&steps, mica_pass_has_changed(pass));
  return true;
}

const mica_pass_def strip_debuginfo_pass = {
    MICA_PASS("strip-debuginfo", "Drops the locations of all ops and block arguments."),
    .title = "StripDebugInfo",
    .run = run,
};
