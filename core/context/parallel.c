// Running tasks on several threads, with the same diagnostics in the same order as on one. Threads last for one call:
// starting one costs microseconds, and a library that keeps none is safe to fork and to unload.
#include "context/context.h"
#include "context/missing.h"
#include "ir/recycling.h"

#include <sched.h>
#include <string.h>

typedef struct job {
  mica_context *context;
  size_t count;
  bool (*task)(size_t index, void *user_data);
  void *user_data;
  const char *activities[ACTIVITY_COUNT];
  bool tag_words_are_taken; // By the caller, whose tags the tasks must leave alone on any thread.
  diagnostic_list *reports; // One for each task.
  shared_pieces pieces;
  _Atomic size_t next;
  _Atomic bool has_failed;
  _Atomic uint64_t change_count, misuse_count, error_count; // Of the helping threads.
} job;

size_t context_parallelism(mica_context *context) {
  const thread_state *thread = context_thread(context);
  const uint64_t wanted = context->session->options[MICA_OPTION_THREADS];
  if (thread->is_task || thread->is_watched || thread->locked_hooks)
    return 1;
  cpu_set_t cores;
  return wanted ? wanted : sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

bool context_is_worth_threads(mica_context *context) {
  enum { LEAST_MEMORY = 2 << 20 };
  return mica_context_memory(context) > LEAST_MEMORY && context_parallelism(context) > 1;
}

static bool run_task(thread_state *thread, const job *work, size_t index) {
  const mica_mark mark = arena_mark(&thread->scratch);
  const bool succeeded = work->task(index, work->user_data);
  arena_rewind(&thread->scratch, mark);
  return succeeded;
}

static void take_tasks(thread_state *thread, job *work) {
  thread->is_task = true;
  for (size_t index; (index = work->next++) < work->count;) {
    mica_capture *capture = mica_capture_begin(work->context);
    if (!run_task(thread, work, index))
      work->has_failed = true;
    work->reports[index] = capture_take(capture);
  }
  thread->is_task = false;
}

static void *help(void *data) {
  job *work = data;
  thread_state *thread = helper_state = context_thread(work->context);
  checking_context = work->context->checks_handles ? work->context : NULL;
  memcpy(thread->activities, work->activities, sizeof thread->activities);
  thread->tag_words_are_taken = work->tag_words_are_taken;
  thread->change_count = thread->misuse_count = thread->error_count = 0;
  thread->shared_pieces = &work->pieces;
  take_tasks(thread, work);
  pieces_return(thread);
  work->change_count += thread->change_count;
  work->misuse_count += thread->misuse_count;
  work->error_count += thread->error_count;
  memset(thread->activities, 0, sizeof thread->activities);
  thread->tag_words_are_taken = false;
  return NULL;
}

static void run_together(thread_state *thread, job *work, size_t helper_count) {
  mica_context *context = work->context;
  pthread_t *helpers = heap_allocate(context, helper_count * sizeof *helpers);
  work->reports = heap_allocate(context, work->count * sizeof *work->reports);
  memcpy(work->activities, thread->activities, sizeof work->activities);
  work->tag_words_are_taken = thread->tag_words_are_taken;
  pieces_lend(thread, &work->pieces);
  size_t started = 0;
  while (started < helper_count && pthread_create(&helpers[started], NULL, help, work) == 0)
    started++;
  take_tasks(thread, work);
  while (started)
    pthread_join(helpers[--started], NULL);
  pieces_take_back(thread);
  thread->change_count += work->change_count;
  thread->misuse_count += work->misuse_count;
  thread->error_count += work->error_count;
  for (size_t i = 0; i < work->count; i++)
    diagnostics_forward(work->reports[i]);
  heap_free(context, work->reports);
  heap_free(context, helpers);
}

bool mica_context_run_parallel(mica_context *context, size_t count, bool (*task)(size_t index, void *user_data),
                               void *user_data) {
  if (count && !GIVEN(context, task))
    return false;
  thread_state *thread = context_thread(context);
  job work = {.context = context, .count = count, .task = task, .user_data = user_data};
  const size_t threads = count > 1 ? context_parallelism(context) : 1;
  if (threads > 1) {
    run_together(thread, &work, (threads < count ? threads : count) - 1);
    return !work.has_failed;
  }
  bool succeeded = true;
  for (size_t i = 0; i < count; i++)
    succeeded &= run_task(thread, &work, i);
  return succeeded;
}
