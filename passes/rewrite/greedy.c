// The greedy driver. A round takes every op once, and whatever its rewrites touch again at once, so a chain of any
// length settles in one round; another follows only to catch what a pattern can see from further away.
//
// A round starts in MLIR's order, which on some IR does the same work over and over. So it keeps count of its work, and
// when that is out of proportion to its ops it goes on in a frugal order.
#include "rewrite/driver.h"

#include "analysis/tasks.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "support/table.h"

#include <mica/builder.h>

enum {
  FIRST_THOROUGH_ROUND = 3, // Earlier rounds follow MLIR step for step, and nearly always suffice.
  ROUND_LIMIT = 1000,       // Of those in a row that leave no fewer ops than some earlier round did.
  BASE_WORK = 10000,
  WORK_PER_OP = 24,
  BASE_REWRITES = 50000,
  REWRITES_PER_OP = 8,
};

static inline bool must_stop(driver *state) {
  const thread_state *thread = state->list.steps.thread;
  state->has_failed |= thread->misuse_count != state->misuses || context_is_halted(thread->context);
  return state->has_failed || steps_are_spent(&state->list.steps);
}

// Whether a round has taken far more rewrites than its ops call for, even if each had been expanded.
static inline bool is_circling(const driver *state, uint64_t rewrites, size_t op_count) {
  return rewrites > BASE_REWRITES &&
         (rewrites - BASE_REWRITES) / REWRITES_PER_OP / (4 + state->largest_rewrite) > op_count;
}

// An owner may go with the blocks of an earlier one.
static bool for_each_region(driver *state,
                            bool (*simplify)(const stepper *steps, tagger *tags, const mica_region *region)) {
  const mica_list *owners = worklist_owners(&state->list);
  bool has_changed = false;
  const mica_op *owner;
  for (size_t i = 0; (owner = mica_list_at(owners, i)); i++)
    for (size_t j = mica_map_get(state->list.is_owner, owner) ? op_region_count(owner) : 0; j--;)
      if (op_regions(owner)[j].first != op_regions(owner)[j].last)
        has_changed |= simplify(&state->list.steps, &state->list.tags, &op_regions(owner)[j]);
  return has_changed;
}

static bool erase_unreachable(driver *state) {
  const bool has_erased = state->list.has_lost_edge && for_each_region(state, region_erase_unreachable);
  state->list.has_lost_edge = false;
  return has_erased;
}

// `scope` is the root or one of its parts, which a pattern may erase.
static bool still_exists(const driver *state, const mica_op *scope) {
  return scope == state->list.root || mica_map_get(state->list.is_part, scope);
}

// How many more ops have been made than erased.
static int64_t net_growth(const worklist *list) {
  return (int64_t)(list->created - list->erased);
}

// The work that a round may do before it reorders its ops.
typedef struct budget {
  int64_t allowed;
  int64_t growth; // The most that has been allowed for.
} budget;

static void allow_work(worklist *list, int64_t work) {
  list->review_at = (int64_t)list->steps.thread->change_count + work;
}

// Work that has made the IR larger is not waste, and earns more. Otherwise the ops are reordered, and the budget
// doubles so that reordering itself stays cheap.
static COLD void review_work(driver *state, const mica_op *scope, budget *funds) {
  worklist *list = &state->list;
  if (net_growth(list) > funds->growth) {
    list->review_at += WORK_PER_OP * (net_growth(list) - funds->growth);
    funds->growth = net_growth(list);
    return;
  }
  erase_unreachable(state);
  if (still_exists(state, scope))
    worklist_reorder(list, scope);
  funds->allowed *= 2;
  allow_work(list, funds->allowed);
}

typedef enum drain_outcome { UNCHANGED, CHANGED, CIRCLING } drain_outcome;

static drain_outcome drain(driver *state, const mica_op *scope) {
  mica_arena *scratch = &state->list.steps.thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  const uint64_t rewrites = state->rewrites, last_allowed = state->options.max_rewrites - 1;
  const size_t op_count = state->list.ops.count;
  budget funds = {BASE_WORK + WORK_PER_OP * (int64_t)op_count, net_growth(&state->list)};
  allow_work(&state->list, funds.allowed);
  bool has_erased = false;
  state->pattern_rewrites = 0;
  for (mica_op *op;
       state->pattern_rewrites <= last_allowed && !must_stop(state) && (op = worklist_pop(&state->list));) {
    has_erased |= driver_visit(state, op);
    arena_rewind(scratch, mark);
    if (UNLIKELY(is_circling(state, state->rewrites - rewrites, op_count)))
      return CIRCLING;
    if (UNLIKELY((int64_t)state->list.steps.thread->change_count > state->list.review_at) && !must_stop(state))
      review_work(state, scope, &funds);
  }
  return has_erased || state->rewrites != rewrites ? CHANGED : UNCHANGED;
}

static bool simplify_regions(driver *state) {
  if (state->options.keep_blocks || !mica_list_count(state->list.owners))
    return false;
  const bool has_erased =
      erase_dead_values(&state->list.steps, &state->list.tags, state->list.root, worklist_owners(&state->list));
  return (state->options.merge_blocks && for_each_region(state, region_merge_blocks)) || has_erased;
}

// Says whether another round is called for. Going in circles is no fault if it was in code that is now unreachable.
static bool run_round(driver *state, const mica_op *scope, bool is_first) {
  worklist_fill(&state->list, scope, state->options.bottom_up);
  bool has_changed = erase_unreachable(state);
  const drain_outcome outcome = drain(state, scope);
  if (!must_stop(state) && !erase_unreachable(state) && outcome == CIRCLING)
    driver_refuse_cycle(state);
  has_changed |= outcome != UNCHANGED;
  if (!must_stop(state) && (has_changed || is_first || state->options.merge_blocks))
    has_changed |= simplify_regions(state);
  worklist_clear(&state->list);
  return has_changed && !must_stop(state);
}

static bool is_out_of_rounds(driver *state, uint64_t round, uint64_t last_gain) {
  if (round == state->options.max_rounds && state->options.must_settle)
    state->has_failed =
        !MICA_OP_ERROR(state->list.root, "is still changing after {} round{} of rewriting", round, mica_plural(round));
  else if (round - last_gain == ROUND_LIMIT && !state->options.max_rounds)
    driver_refuse_cycle(state);
  return state->has_failed || round == state->options.max_rounds;
}

static void settle(driver *state, const mica_op *scope) {
  worklist *list = &state->list;
  const uint64_t rewrites = state->rewrites;
  int64_t least_growth = net_growth(list);
  worklist_forget_owners(list);
  list->is_frugal = false;
  for (uint64_t round = 1, last_gain = 0; still_exists(state, scope); round++) {
    list->is_thorough = round >= FIRST_THOROUGH_ROUND;
    if (!run_round(state, scope, round == 1))
      return;
    if (net_growth(list) < least_growth) {
      least_growth = net_growth(list);
      last_gain = round;
    }
    if (is_out_of_rounds(state, round, last_gain))
      return;
    if (scope == list->root && state->rewrites != rewrites)
      mica_map_clear(list->is_part); // A pattern may have changed what they depend on.
  }
}

// The isolated ops of a module are its parts. Each is settled while it is in the cache, and in only as many rounds as
// it needs. A limit on rewrites is for the whole, so then there are none.
static mica_list *list_parts(const mica_op *root, const mica_greedy_options *options, mica_arena *arena) {
  mica_list *parts = mica_list_create(arena);
  if (op_has(root, MICA_TRAIT_SYMBOL_TABLE) && !options->max_rewrites)
    for (const mica_op *op = op_first_child(root); op; op = op_following(op))
      if (op_has(op, MICA_TRAIT_ISOLATED) && op_first_block(op))
        mica_list_push(parts, op);
  return parts;
}

// A pattern may look at any of the parts here, or erase it.
static void settle_whole(driver *state, bool are_parts_settled) {
  worklist *list = &state->list;
  const mica_list *parts = list_parts(list->root, &state->options, &list->steps.thread->scratch);
  for (size_t i = 0; i < mica_list_count(parts); i++)
    mica_map_set(list->is_part, mica_list_at(parts, i), list);
  for (size_t i = 0; !are_parts_settled && i < mica_list_count(parts) && !must_stop(state); i++)
    settle(state, mica_list_at(parts, i));
  if (!must_stop(state))
    settle(state, list->root);
}

static bool drive(mica_op *root, const mica_patterns *patterns, const mica_greedy_options *options,
                  bool are_parts_settled) {
  driver state = {.patterns = patterns};
  thread_state *thread = context_thread(op_context(root));
  const char *activity = thread->activities[MICA_ACTIVITY_PATTERN];
  const mica_mark mark = arena_mark(&thread->scratch);
  if (!worklist_open(&state.list, root))
    return false;
  table_read(&state.options, sizeof state.options, options);
  state.rewriter.builder = mica_builder_create(&thread->scratch);
  state.misuses = thread->misuse_count;
  state.names_folds =
      state.list.steps.monitor->is_active || thread->listeners.count > 1 || thread->context->checks_handles;
  settle_whole(&state, are_parts_settled);
  VECTOR_FREE(thread->context, state.candidates);
  worklist_close(&state.list);
  arena_rewind(&thread->scratch, mark);
  thread->activities[MICA_ACTIVITY_PATTERN] = activity;
  return !state.has_failed;
}

bool mica_rewrite_greedily(mica_op *root, const mica_patterns *patterns, const mica_greedy_options *options) {
  return USABLE(root) && drive(root, patterns, options, false);
}

typedef struct parallel_run {
  const mica_list *parts;
  const mica_patterns *patterns;
  const mica_greedy_options *options;
} parallel_run;

static bool settle_part(size_t index, void *user_data) {
  const parallel_run *run = user_data;
  return drive(mica_list_at(run->parts, index), run->patterns, run->options, false);
}

bool rewrite_greedily_in_parallel(mica_op *root, const mica_patterns *patterns, const mica_greedy_options *options) {
  mica_context *context = op_context(root);
  parallel_run run = {list_parts(root, options, mica_context_scratch(context)), patterns, options};
  const size_t count = mica_list_count(run.parts);
  if (count < FEWEST_IN_PARALLEL || options->must_settle)
    return drive(root, patterns, options, false);
  return mica_context_run_parallel(context, count, settle_part, &run) && drive(root, patterns, options, true);
}
