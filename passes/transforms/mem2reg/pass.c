// `mem2reg`: replaces memory that holds a single value by the values that are stored in it. mica/promote.h says how ops
// take part.
#include "promotion.h"

#include <mica/pass.h>

// Returns whether another round may find more.
static bool promote_slots(mica_op *root, mica_pass *pass) {
  mica_context *context = mica_op_context(root);
  mica_arena *arena = mica_arena_create(context);
  promotion work = {.context = context,
                    .arena = arena,
                    .dominance = mica_dominance_create(arena),
                    .prunes = mica_pass_option_int(pass, "region-simplify"),
                    .slots = mica_list_create(arena),
                    .slot_at = mica_map_create(arena),
                    .merged_in = mica_map_create(arena),
                    .carried_by = mica_map_create(arena)};
  promotion_plan(&work, root);
  if (mica_list_count(work.slots))
    promotion_rename(&work, root);
  mica_pass_count(pass, "promoted slots", mica_list_count(work.slots));
  mica_pass_count(pass, "new block arguments", work.added_arguments);
  mica_arena_destroy(arena);
  return work.has_stored_address;
}

static bool run(mica_op *op, mica_pass *pass) {
  while (promote_slots(op, pass))
    continue;
  return true;
}

const mica_pass_def mem2reg_pass = {
    MICA_PASS("mem2reg", "Replaces memory that holds one value by block arguments and the results of regions."),
    .title = "Mem2Reg",
    .description = "Without `region-simplify`, it keeps the new block arguments that nothing reads.",
    .options = "region-simplify: bool = true",
    .run = run,
};
