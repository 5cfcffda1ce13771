// Counting, limiting and announcing rewrites.
#include "rewrite/monitor.h"

#include "context/missing.h"
#include "ir/misuse.h"

static void *create(mica_context *context, void *user_data) {
  (void)user_data;
  rewrite_monitor *monitor = MICA_NEW(mica_context_arena(context), rewrite_monitor, 1);
  monitor->limit = MICA_NO_REWRITE_LIMIT;
  return monitor;
}

rewrite_monitor *monitor_of(mica_context *context) {
  static const mica_attachment_def attachment = {MICA_ATTACHMENT, .create = create};
  return mica_context_attachment(context, &attachment);
}

void monitor_conclude(rewrite_monitor *monitor, bool applied, const char *reason) {
  monitor->event.number = applied ? ++monitor->count : 0;
  monitor->event.reason = reason;
  if (monitor->observer)
    monitor->observer(&monitor->event, monitor->observer_data);
}

static void update_activity(rewrite_monitor *monitor) {
  monitor->is_active = monitor->observer || monitor->limit != MICA_NO_REWRITE_LIMIT;
}

void mica_rewrites_set_limit(mica_context *context, uint64_t limit) {
  rewrite_monitor *monitor = monitor_of(context);
  monitor->limit = limit;
  monitor->count = 0;
  update_activity(monitor);
}

uint64_t mica_rewrites_count(mica_context *context) {
  return monitor_of(context)->count;
}

void mica_rewrites_observe(mica_context *context, mica_observer_fn observer, void *user_data) {
  rewrite_monitor *monitor = monitor_of(context);
  monitor->observer = observer;
  monitor->observer_data = user_data;
  update_activity(monitor);
}

void mica_rewrites_explain(const mica_rewrite_event *event, void *context) {
  mica_diagnostic_emit(event->number ? MICA_DIAGNOSTIC(context, MICA_REMARK, event->loc, "rewrite {} of '{}': {}",
                                                       event->number, event->op_name, event->name)
                                     : MICA_DIAGNOSTIC(context, MICA_REMARK, event->loc, "'{}' does not match {}: {}",
                                                       event->op_name, event->name, event->reason));
}

bool mica_rewrite_begin(const mica_op *op, const char *name) {
  WARN_IF_NULL(mica_op_context(op), name);
  if (!USABLE(op))
    return false;
  const stepper steps = stepper_for(op_context(op));
  return step_begin(&steps, op, name);
}

void mica_rewrite_end(mica_context *context) {
  const stepper steps = stepper_for(context);
  step_end(&steps);
}
