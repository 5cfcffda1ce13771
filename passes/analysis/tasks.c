// When a pass may use threads of its own accord, and when they pay.
#include "analysis/tasks.h"

#include "definition/registry.h"

bool tasks_run(mica_context *context, size_t count, bool (*task)(size_t index, void *user_data), void *user_data) {
  if (count >= FEWEST_IN_PARALLEL)
    return mica_context_run_parallel(context, count, task, user_data);
  bool succeeded = true;
  for (size_t i = 0; i < count; i++) {
    const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
    succeeded &= task(i, user_data);
    mica_arena_rewind(mica_context_scratch(context), mark);
  }
  return succeeded;
}

bool dialects_rewrite_in_parallel(mica_context *context) {
  for (const mica_dialect *dialect = context->registry->first; dialect; dialect = dialect->next)
    if (dialect->in_turn.rewrites)
      return false;
  return !context->registry->rewrites_in_turn;
}
