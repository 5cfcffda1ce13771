// Counting, limiting and announcing rewrites. With no limit and no observer, a step costs one test and two stores.
#ifndef MICA_REWRITE_MONITOR_H
#define MICA_REWRITE_MONITOR_H

#include "ir/layout.h"

#include <mica/rewrite.h>

// One for each context. While it is active, only one thread rewrites.
typedef struct rewrite_monitor {
  bool is_active;
  uint64_t limit, count;
  mica_observer_fn observer;
  void *observer_data;
  mica_rewrite_event event; // Of the step under way.
} rewrite_monitor;

rewrite_monitor *monitor_of(mica_context *context);
// Counts the step under way if it applied, and tells the observer.
void monitor_conclude(rewrite_monitor *monitor, bool applied, const char *reason);

// What a pass needs to mark its steps.
typedef struct stepper {
  thread_state *thread;
  rewrite_monitor *monitor;
} stepper;

static inline stepper stepper_for(mica_context *context) {
  return (stepper){context_thread(context), monitor_of(context)};
}

static inline bool steps_are_spent(const stepper *steps) {
  return UNLIKELY(steps->monitor->is_active) && steps->monitor->count >= steps->monitor->limit;
}

// As `mica_rewrite_begin`.
static inline bool step_begin(const stepper *steps, const mica_op *op, const char *name) {
  if (UNLIKELY(steps->monitor->is_active)) {
    if (steps_are_spent(steps))
      return false;
    steps->monitor->event = (mica_rewrite_event){.name = name, .op_name = op->kind->name.data, .loc = op->loc};
  }
  steps->thread->activities[MICA_ACTIVITY_PATTERN] = name;
  return true;
}

// Ends a step that changed nothing. With no reason, nobody hears of it.
static inline void step_decline(const stepper *steps, const char *reason) {
  steps->thread->activities[MICA_ACTIVITY_PATTERN] = NULL;
  if (UNLIKELY(steps->monitor->is_active) && reason)
    monitor_conclude(steps->monitor, false, reason);
}

static inline void step_end(const stepper *steps) {
  steps->thread->activities[MICA_ACTIVITY_PATTERN] = NULL;
  if (UNLIKELY(steps->monitor->is_active))
    monitor_conclude(steps->monitor, true, NULL);
}

// Ends a step that may have found nothing to do.
static inline void step_end_if(const stepper *steps, bool has_changed) {
  if (has_changed)
    step_end(steps);
  else
    step_decline(steps, NULL);
}

#endif
