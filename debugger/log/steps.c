// A log has one dump for each pass and function, in an order that threads choose. But each function sees its passes in
// the pipeline's order. So a dump belongs to the first step of its pass after all that has touched its op.
#include "log/steps.h"

#include "diff/scanner.h"
#include "support/hash.h"

static const char UNSEEN_PASSES[] = "(passes with no dump)";

static uint32_t latest_moment(const unit *target) {
  uint32_t latest = target->inner_moment;
  for (const unit *outer = target->parent; outer; outer = outer->parent)
    latest = outer->moment > latest ? outer->moment : latest;
  return latest;
}

static void set_moment(unit *target, uint32_t step, bool is_over) {
  target->moment = 2 * step + is_over;
  for (unit *outer = target; outer && outer->inner_moment < target->moment; outer = outer->parent)
    outer->inner_moment = target->moment;
}

// The first step after `earlier` that runs this pass on such ops. It is added if there is none.
static uint32_t find_step(schedule *plan, const char *pass, const char *op_name, uint32_t earlier) {
  history *past = plan->past;
  const void *key = hash_key(hash_pointer(hash_pointer(0, pass), op_name));
  if (!mica_map_get(plan->steps, key))
    mica_map_set(plan->steps, key, mica_list_create(past->arena));
  mica_list *steps = mica_map_get(plan->steps, key);
  size_t low = 0;
  for (size_t high = mica_list_count(steps); low < high;) {
    const size_t middle = (low + high) / 2;
    if ((uintptr_t)mica_list_at(steps, middle) <= earlier)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == mica_list_count(steps)) {
    mica_list_push(steps, (const void *)past->steps.count);
    *history_step_at(past, (uint32_t)past->steps.count) = (history_step){pass, .anchor = op_name};
  }
  const uint32_t step = (uint32_t)(uintptr_t)mica_list_at(steps, low);
  past->steps.items[step].runs++;
  return step;
}

static uint32_t last_of_all(const schedule *plan) {
  return (uint32_t)plan->past->steps.count - 1;
}

// An outermost module has no siblings, and holds the roots that it has not taken in yet.
static uint32_t step_after(schedule *plan, const unit *target, const char *pass) {
  const bool is_last = !target || (target->is_module && !target->parent);
  return find_step(plan, pass, target ? target->op_name : "any",
                   is_last ? last_of_all(plan) : latest_moment(target) / 2);
}

uint32_t schedule_place_dump(schedule *plan, unit *target, const dump *found) {
  const char *pass = unique_name(plan->past->context, found->pass);
  const bool ends_pass = target && !found->is_before && target->pass == pass && target->moment % 2 == 0 &&
                         target->moment == latest_moment(target);
  const uint32_t step = ends_pass ? target->moment / 2 : step_after(plan, target, pass);
  if (target) {
    set_moment(target, step, !found->is_before);
    target->pass = pass;
  }
  if (found->has_failed)
    plan->past->steps.items[plan->failed_step = step].has_failed = true;
  return step;
}

uint32_t schedule_place_change(schedule *plan, unit *target) {
  const uint32_t latest = latest_moment(target);
  if (latest && latest % 2 == 0)
    return latest / 2;
  const uint32_t step = step_after(plan, target, UNSEEN_PASSES);
  set_moment(target, step, true);
  return step;
}

uint32_t schedule_last_sight(const unit *seen) {
  uint32_t latest = 0;
  for (; seen; seen = seen->parent)
    latest = seen->moment > latest ? seen->moment : latest;
  return latest / 2;
}

// The length of the shortest sequence of which the names are whole copies.
static size_t shortest_period(const char *const *names, size_t count) {
  size_t period = 1;
  while (period < count && (count % period || memcmp(names, names + period, (count - period) * sizeof *names) != 0))
    period++;
  return period;
}

const size_t *schedule_number_compilations(const history *past) {
  size_t *numbers = MICA_NEW(past->arena, size_t, past->steps.count + 1);
  mica_list *passes = mica_list_create(past->arena);
  for (size_t i = 1; i < past->steps.count; i++) {
    if (past->steps.items[i].name != UNSEEN_PASSES)
      mica_list_push(passes, past->steps.items[i].name);
    numbers[i + 1] = mica_list_count(passes);
  }
  const size_t count = mica_list_count(passes), period = shortest_period(mica_list_items(passes), count);
  for (size_t i = 1; count && i <= past->steps.count; i++)
    numbers[i] = (numbers[i] < count ? numbers[i] : count - 1) / period;
  return numbers;
}

// Threads hold their diagnostics back, so the error of a pass may come long after its dump.
void schedule_place_messages(schedule *plan, const dump *next, uint32_t step) {
  history *past = plan->past;
  if (!next && !plan->is_in_pass && !plan->failed_step && plan->placed_messages < past->messages.count)
    plan->last_step = step_after(plan, NULL, UNSEEN_PASSES);
  for (; plan->placed_messages < past->messages.count; plan->placed_messages++) {
    history_message *message = &past->messages.items[plan->placed_messages];
    message->step = message->severity == MICA_ERROR && plan->failed_step ? plan->failed_step
                    : next && !next->is_before                           ? step
                                                                         : plan->last_step;
  }
  plan->last_step = step;
  plan->is_in_pass = next && next->is_before;
}
