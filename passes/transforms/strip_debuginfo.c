// `strip-debuginfo`: makes every location unknown.
#include "ir/change.h"
#include "ir/walk.h"

#include <mica/pass.h>

static bool run(mica_op *root, mica_pass *pass) {
  (void)pass;
  thread_state *thread = context_thread(op_context(root));
  for (mica_op *op = root; op; op = walk_next(op, root, true)) {
    change_set_loc(thread, op, NULL, MICA_LOC_UNKNOWN);
    for (const mica_block *block = op_first_block(op); block; block = block_following(block))
      for (size_t i = 0; i < block->argument_count; i++)
        change_set_loc(thread, NULL, &block->arguments[i]->value, MICA_LOC_UNKNOWN);
  }
  return true;
}

const mica_pass_def strip_debuginfo_pass = {
    MICA_PASS("strip-debuginfo", "Drops the locations of all ops and block arguments."),
    .run = run,
};
