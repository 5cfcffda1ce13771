// The greedy driver. A round takes every op once, and whatever its rewrites touch again at once, so a chain of any
// length settles in one round; another follows only to catch what a pattern can see from further away.
#include "rewrite/patterns.h"
#include "rewrite/worklist.h"

#include "ir/change.h"
#include "ir/misuse.h"
#include "support/table.h"

#include <mica/builder.h>

enum {
  FIRST_THOROUGH_ROUND = 3, // Earlier rounds follow MLIR step for step, and nearly always suffice.
  ROUND_LIMIT = 1000,
  // A round that takes more rewrites than this is going in circles.
  BASE_REWRITES = 50000,
  REWRITES_PER_OP = 32,
  HISTORY = 32,
};

typedef struct driver {
  worklist list;
  const mica_patterns *patterns;
  mica_greedy_options options;
  mica_rewriter rewriter;
  pattern_vector candidates;
  bool names_folds; // Someone is there to hear which op's fold it was.
  bool has_failed;
  uint64_t misuses;          // When it started.
  uint64_t rewrites;         // Folds and patterns so far.
  uint64_t pattern_rewrites; // In this round.
  struct {
    const char *name; // NULL for a fold.
    const mica_op_kind *kind;
    mica_loc loc;
  } history[HISTORY];
} driver;

static void note_rewrite(driver *state, const char *name, const mica_op_kind *kind, mica_loc loc) {
  const size_t place = state->rewrites++ % HISTORY;
  state->history[place].name = name;
  state->history[place].kind = kind;
  state->history[place].loc = loc;
}

// Folding

// Lasts as long as the context, since traces keep it.
static COLD const char *fold_name(const mica_op_kind *kind) {
  char *name = MICA_SCRATCH(kind->context, char, sizeof "fold " + kind->name.size);
  stpcpy(stpcpy(name, "fold "), kind->name.data);
  return mica_attr_string_value(mica_attr_string(kind->context, mica_str_from(name))).data;
}

// Makes an op for each constant, or none if one cannot be made.
static bool materialize(driver *state, mica_op *op, mica_folded *results) {
  mica_builder *builder = state->rewriter.builder;
  const mica_op *previous = op->previous;
  const size_t pending = state->list.ops.count;
  mica_builder_set_point(builder, op->block, op);
  mica_builder_set_loc(builder, op->loc);
  for (size_t i = 0; i < op_result_count(op); i++) {
    const mica_type *type = op_result(op, i)->type;
    if (results[i].constant)
      results[i].value = mica_builder_constant(builder, op->kind->dialect, results[i].constant, type);
    if (results[i].value && results[i].value->type == type)
      continue;
    while (op->previous != previous)
      change_erase_op(state->list.steps.thread, op->previous);
    worklist_truncate(&state->list, pending);
    return false;
  }
  return true;
}

static bool try_fold(driver *state, mica_op *op) {
  const stepper *steps = &state->list.steps;
  const size_t count = op_result_count(op);
  mica_folded only, *results = count <= 1 ? &only : MICA_NEW(&steps->thread->scratch, mica_folded, count);
  if (!step_begin(steps, op, UNLIKELY(state->names_folds) ? fold_name(op->kind) : "fold"))
    return false;
  const mica_fold_status status = mica_op_fold(op, results);
  if (status == MICA_NOT_FOLDED || (status == MICA_FOLDED && !materialize(state, op, results))) {
    step_decline(steps, status == MICA_FOLDED ? "no dialect can make the constant" : NULL);
    return false;
  }
  note_rewrite(state, NULL, op->kind, op->loc);
  if (status == MICA_FOLDED) {
    for (size_t i = 0; i < count; i++)
      while (op_result(op, i)->first_use)
        change_set_operand(steps->thread, op_result(op, i)->first_use, results[i].value);
    change_erase_op(steps->thread, op);
  }
  step_end(steps);
  return true;
}

// Patterns

static COLD void refuse_report(driver *state, const pattern *culprit, mica_loc loc, bool claimed) {
  state->has_failed = true;
  MICA_ERROR_AT(state->list.steps.thread->context, loc, "the pattern '{}' {}", culprit->def.name,
                claimed ? "reported a match, but changed nothing" : "changed the IR, but reported no match");
}

// Returns whether the search for a pattern is over.
static bool try_pattern(driver *state, mica_op *op, const pattern *candidate) {
  const stepper *steps = &state->list.steps;
  thread_state *thread = steps->thread;
  const mica_op_kind *kind = op->kind;
  const mica_loc loc = op->loc;
  const uint64_t changes = thread->change_count, rollbacks = thread->rollback_count;
  const size_t pending = state->list.ops.count;
  if (!step_begin(steps, op, candidate->def.name))
    return true;
  const bool applied = pattern_apply(candidate, op, &state->rewriter), has_changed = thread->change_count != changes;
  if (UNLIKELY(applied != has_changed)) {
    if (!applied && (candidate->rule || thread->rollback_count != rollbacks))
      worklist_truncate(&state->list, pending); // It took its changes back.
    else
      refuse_report(state, candidate, loc, applied);
  }
  if (!applied) {
    step_decline(steps, state->rewriter.reason ? state->rewriter.reason : "it gave no reason");
    return state->has_failed;
  }
  state->pattern_rewrites++;
  note_rewrite(state, candidate->def.name, kind, loc);
  step_end(steps);
  return true;
}

// In a block that has become unreachable an op may use its own result, and patterns would chase that for ever.
static bool uses_itself(const mica_op *op) {
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (value_op(op_operand(op, i)) == op)
      return true;
  return false;
}

static void try_patterns(driver *state, mica_op *op) {
  if (!state->patterns || !patterns_may_match(state->patterns, op))
    return;
  patterns_find(state->patterns, op, state->list.steps.monitor->observer, &state->candidates);
  if (state->candidates.count && state->list.has_lost_edge && uses_itself(op))
    return;
  for (size_t i = 0; i < state->candidates.count && !try_pattern(state, op, state->candidates.items[i]);)
    i++;
}

// Rounds

// Returns whether the op was dead, or its block.
static bool erase_if_dead(driver *state, mica_op *op) {
  const stepper *steps = &state->list.steps;
  if (UNLIKELY(state->list.is_thorough) && !op->next && block_erase_if_orphaned(steps, op->block))
    return true;
  if (!op_is_unused(op) || !op_is_removable(op) || !step_begin(steps, op, "erase dead op"))
    return false;
  change_erase_op(steps->thread, op);
  step_end(steps);
  return true;
}

static inline bool must_stop(driver *state) {
  const thread_state *thread = state->list.steps.thread;
  state->has_failed |= thread->misuse_count != state->misuses || context_is_halted(thread->context);
  return state->has_failed || steps_are_spent(&state->list.steps);
}

// Works through the list until the count of rewrites reaches `limit`, and says whether anything changed.
static bool drain(driver *state, uint64_t limit) {
  mica_arena *scratch = &state->list.steps.thread->scratch;
  const mica_mark mark = arena_mark(scratch);
  const uint64_t rewrites = state->rewrites, pattern_limit = state->options.max_rewrites - 1;
  bool has_erased = false;
  state->pattern_rewrites = 0;
  for (mica_op *op; state->rewrites < limit && state->pattern_rewrites <= pattern_limit && !must_stop(state) &&
                    (op = worklist_pop(&state->list));
       arena_rewind(scratch, mark)) {
    if (erase_if_dead(state, op))
      has_erased = true;
    else if (op_has(op, MICA_TRAIT_CONSTANT) || !try_fold(state, op))
      try_patterns(state, op);
  }
  worklist_truncate(&state->list, 0);
  return has_erased || state->rewrites != rewrites;
}

// An owner may go with the blocks of an earlier one.
static bool for_each_region(driver *state, bool (*simplify)(const stepper *steps, const mica_region *region)) {
  const mica_list *owners = worklist_owners(&state->list);
  bool has_changed = false;
  const mica_op *owner;
  for (size_t i = 0; (owner = mica_list_at(owners, i)); i++)
    for (size_t j = mica_map_get(state->list.is_owner, owner) ? op_region_count(owner) : 0; j--;)
      if (op_regions(owner)[j].first != op_regions(owner)[j].last)
        has_changed |= simplify(&state->list.steps, &op_regions(owner)[j]);
  return has_changed;
}

static bool erase_unreachable(driver *state) {
  const bool has_erased = state->list.has_lost_edge && for_each_region(state, region_erase_unreachable);
  state->list.has_lost_edge = false;
  return has_erased;
}

static bool simplify_regions(driver *state) {
  if (state->options.keep_blocks || !mica_list_count(state->list.owners))
    return false;
  const bool has_erased = erase_dead_values(&state->list.steps, state->list.root, worklist_owners(&state->list));
  return (state->options.merge_blocks && for_each_region(state, region_merge_blocks)) || has_erased;
}

static COLD void refuse_cycle(driver *state) {
  const size_t count = state->rewrites < HISTORY ? state->rewrites : HISTORY;
  mica_diagnostic *error =
      MICA_OP_DIAGNOSTIC(state->list.root, MICA_ERROR, "never settles, since rewrites undo each other");
  for (size_t i = 0; i < count; i++) {
    size_t first = 0;
    while (state->history[first].name != state->history[i].name ||
           (!state->history[i].name && state->history[first].kind != state->history[i].kind))
      first++;
    if (first == i)
      MICA_ADD_NOTE(error, state->history[i].loc, "'{}' keeps applying here",
                    state->history[i].name ? state->history[i].name : fold_name(state->history[i].kind));
  }
  state->has_failed = !mica_diagnostic_emit(error);
}

// Says whether another round is called for.
static bool run_round(driver *state, bool is_first) {
  worklist_fill(&state->list, state->options.bottom_up);
  const uint64_t limit = state->rewrites + BASE_REWRITES + REWRITES_PER_OP * state->list.ops.count;
  bool has_changed = erase_unreachable(state);
  has_changed |= drain(state, limit);
  if (must_stop(state))
    return false;
  const bool had_unreachable = erase_unreachable(state);
  if (state->rewrites >= limit && !had_unreachable)
    refuse_cycle(state);
  has_changed |= had_unreachable;
  has_changed |=
      (has_changed || is_first || state->options.merge_blocks) && !state->has_failed && simplify_regions(state);
  worklist_truncate(&state->list, 0);
  return has_changed && !must_stop(state);
}

static void run_rounds(driver *state) {
  uint64_t round = 1;
  for (; run_round(state, round == 1); state->list.is_thorough = ++round >= FIRST_THOROUGH_ROUND) {
    if (round == state->options.max_rounds && state->options.must_settle)
      state->has_failed = !MICA_OP_ERROR(state->list.root, "is still changing after {} round{} of rewriting", round,
                                         round == 1 ? "" : "s");
    else if (round == ROUND_LIMIT && !state->options.max_rounds)
      refuse_cycle(state);
    if (state->has_failed || round == state->options.max_rounds)
      return;
  }
}

bool mica_rewrite_greedily(mica_op *root, const mica_patterns *patterns, const mica_greedy_options *options) {
  driver state = {.patterns = patterns};
  if (!USABLE(root))
    return false;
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
  run_rounds(&state);
  VECTOR_FREE(thread->context, state.candidates);
  worklist_close(&state.list);
  arena_rewind(&thread->scratch, mark);
  thread->activities[MICA_ACTIVITY_PATTERN] = activity;
  return !state.has_failed;
}
