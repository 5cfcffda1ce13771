// Running the independent steps of a pass or an analysis, which may be many or few.
#ifndef MICA_ANALYSIS_TASKS_H
#define MICA_ANALYSIS_TASKS_H

#include <mica/context.h>
#include <mica/memory.h>

// Fewer tasks than this are not worth starting threads for.
enum { FEWEST_IN_PARALLEL = 8 };

// As `mica_context_run_parallel`, for a caller that may come back for each of thousands of batches.
static inline bool tasks_run(mica_context *context, size_t count, bool (*task)(size_t index, void *user_data),
                             void *user_data) {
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

#endif
