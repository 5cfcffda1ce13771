// Running the independent steps of a pass or an analysis, which may be many or few.
#ifndef MICA_ANALYSIS_TASKS_H
#define MICA_ANALYSIS_TASKS_H

#include <mica/context.h>

// Fewer tasks than this are not worth starting threads for.
enum { FEWEST_IN_PARALLEL = 8 };

// As `mica_context_run_parallel`, for a caller that may come back for each of thousands of batches.
bool tasks_run(mica_context *context, size_t count, bool (*task)(size_t index, void *user_data), void *user_data);

// Whether all patterns and hooks are promised to stay within their isolated op.
bool dialects_rewrite_in_parallel(mica_context *context);

#endif
