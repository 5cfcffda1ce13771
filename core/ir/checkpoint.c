// Listeners and checkpoints. A checkpoint is only a position in the thread's journal.
#include "context/missing.h"
#include "ir/change.h"
#include "ir/misuse.h"

static void update_watch(thread_state *thread) {
  thread->is_watched = thread->listeners.count || thread->checkpoints.count;
}

static void ignore_change(const mica_change *change, void *user_data) {
  (void)change, (void)user_data;
}

void mica_listener_push(mica_context *context, mica_listener_fn notify, void *user_data) {
  // One that does nothing stands in, for the pop that will follow.
  notify = EXPECTED(context, notify) ? notify : ignore_change;
  thread_state *thread = context_thread(context);
  VECTOR_PUSH(context, thread->listeners, (listener){notify, user_data});
  update_watch(thread);
}

void mica_listener_pop(mica_context *context) {
  thread_state *thread = context_thread(context);
  if (thread->listeners.count)
    thread->listeners.count--;
  else
    MISUSE(context, MICA_LOC_UNKNOWN, "was called on a thread that has no listener");
  update_watch(thread);
}

uint64_t mica_context_change_count(mica_context *context) {
  return context_thread(context)->change_count;
}

void mica_checkpoint_open(mica_context *context) {
  thread_state *thread = context_thread(context);
  VECTOR_PUSH(context, thread->checkpoints, thread->journal.count);
  update_watch(thread);
}

static bool has_checkpoint(thread_state *thread, const char *call) {
  return thread->checkpoints.count ||
         misuse_report(call, thread->context, MICA_LOC_UNKNOWN, MICA_MESSAGE("was called with no checkpoint open"));
}

void mica_checkpoint_commit(mica_context *context) {
  thread_state *thread = context_thread(context);
  if (!has_checkpoint(thread, __func__) || --thread->checkpoints.count)
    return;
  for (size_t i = 0; i < thread->journal.count; i++)
    change_settle(thread, &thread->journal.items[i]);
  thread->journal.count = 0;
  update_watch(thread);
}

void mica_checkpoint_rollback(mica_context *context) {
  thread_state *thread = context_thread(context);
  if (!has_checkpoint(thread, __func__))
    return;
  const size_t start = VECTOR_POP(thread->checkpoints), outer_count = thread->checkpoints.count;
  // The undoing is not itself journalled, and what it erases is unknown to the outer checkpoints.
  thread->checkpoints.count = 0;
  while (thread->journal.count > start)
    change_undo(thread, &VECTOR_POP(thread->journal));
  thread->checkpoints.count = outer_count;
  thread->rollback_count++;
  update_watch(thread);
}

dry_run dry_run_begin(thread_state *thread) {
  const dry_run before = {thread->listeners.count, thread->change_count, thread->rollback_count, thread->is_watched};
  thread->listeners.count = 0;
  mica_checkpoint_open(thread->context);
  return before;
}

void dry_run_end(thread_state *thread, const dry_run *before) {
  mica_checkpoint_rollback(thread->context);
  thread->listeners.count = before->listener_count;
  thread->change_count = before->change_count;
  thread->rollback_count = before->rollback_count;
  thread->is_watched = before->is_watched;
}
