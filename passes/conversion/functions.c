// Converting a module function by function, on several threads.
//
// There are three rounds: what is outside the functions, then all their bodies at once, and then, one after another,
// the bodies that did not get to their end. A body stops where it fails, or where a pattern needs more than the
// function. The rounds are the same on one thread, so neither the result nor the error depends on how many there are.
#include "context/missing.h"
#include "conversion/driver.h"
#include "ir/misuse.h"
#include "ir/walk.h"

typedef struct job {
  mica_arena *arena;
  mica_conversion_mode mode;
  mica_conversion_setup_fn set_up;
  void *user_data;
  mica_map *drivers; // By thread. Guarded, like the arena, by the context's lock.
  mica_list *functions;
  bool *is_done; // For each function.
} job;

static void destroy_arena(void *arena) {
  mica_arena_destroy(arena);
}

// Each has an arena of its own, so that no two threads write to one cache line.
static driver *make_driver(const job *work) {
  mica_arena *arena = mica_arena_create(work->arena->context);
  mica_arena_defer(work->arena, destroy_arena, arena);
  mica_conversion *conversion = mica_conversion_create(arena);
  mica_patterns *patterns = mica_patterns_create(arena);
  if (!work->set_up(conversion, patterns, work->user_data))
    return NULL;
  driver *run = driver_create(arena, conversion, patterns, work->mode);
  run->shares_casts = true;
  mica_map_set(work->drivers, context_thread(run->context), run);
  return run;
}

// Whatever there is to say of the setup was said for the first thread.
static driver *driver_of_this_thread(const job *work) {
  mica_context *context = work->arena->context;
  pthread_mutex_lock(&context->lock);
  driver *run = mica_map_get(work->drivers, context_thread(context));
  if (!run) {
    mica_capture *capture = mica_capture_begin(context);
    run = make_driver(work);
    mica_capture_end(capture, false);
  }
  pthread_mutex_unlock(&context->lock);
  return run;
}

static bool try_body(size_t index, void *user_data) {
  const job *work = user_data;
  driver *run = driver_of_this_thread(work);
  if (!run)
    return true;
  run->tentative = mica_capture_begin(run->context);
  run->rewriter.is_confined = true;
  work->is_done[index] = driver_convert(run, mica_list_at(work->functions, index));
  run->rewriter.is_confined = run->rewriter.needs_more = false;
  mica_capture_end(run->tentative, work->is_done[index]);
  run->tentative = NULL;
  return true;
}

static bool convert_bodies(job *work, driver *run, const mica_op *root) {
  for (mica_op *op = op_first_child(root); op; op = walk_next(op, root, !is_isolated_function(op)))
    if (is_isolated_function(op) && op_first_child(op))
      mica_list_push(work->functions, op);
  const size_t count = mica_list_count(work->functions);
  work->is_done = MICA_NEW(work->arena, bool, count);
  mica_context_run_parallel(run->context, count, try_body, work);
  for (size_t i = 0; i < count; i++)
    if (!work->is_done[i] && !driver_convert(run, mica_list_at(work->functions, i)))
      return false;
  return true;
}

static bool convert(job *work, mica_op *root) {
  driver *run = make_driver(work);
  if (!run)
    return false;
  conversion_check_names(run->conversion, root->loc);
  if (!mica_rewrite_begin(root, "convert"))
    return true;
  run->skips_functions = true;
  bool converted = driver_convert(run, root);
  run->skips_functions = false;
  converted = converted && convert_bodies(work, run, root);
  mica_rewrite_end(run->context);
  return converted;
}

bool mica_convert_by_function(mica_op *root, mica_conversion_mode mode, mica_conversion_setup_fn set_up,
                              void *user_data) {
  if (!USABLE(root) || !GIVEN(op_context(root), set_up))
    return false;
  mica_arena *arena = mica_arena_create(op_context(root));
  job work = {arena, mode, set_up, user_data, mica_map_create(arena), mica_list_create(arena), NULL};
  const bool converted = convert(&work, root);
  mica_arena_destroy(arena);
  return converted;
}

bool mica_rewriter_leave_function(mica_rewriter *rewriter) {
  rewriter->needs_more = rewriter->is_confined;
  return !rewriter->is_confined;
}
