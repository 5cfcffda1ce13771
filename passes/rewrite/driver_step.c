// What the greedy driver does with one op.
#include "rewrite/driver.h"

#include "ir/change.h"
#include "ir/fold.h"

#include <mica/builder.h>

#include <string.h>

static void note_rewrite(driver *state, const char *name, const mica_op_kind *kind, mica_loc loc) {
  state->history[state->rewrites++ % HISTORY] = (past_rewrite){name, kind, loc};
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
  const mica_fold_status status = op_fold(op, results);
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
  const uint64_t changes = thread->change_count, rollbacks = thread->rollback_count, created = state->list.created;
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
  if (state->list.created - created > state->largest_rewrite)
    state->largest_rewrite = state->list.created - created;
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
  if (!state->patterns || !patterns_may_match(state->patterns, op) || op_is_wrapped(op))
    return;
  patterns_find(state->patterns, op, state->list.steps.monitor->observer, &state->candidates);
  if (state->candidates.count && state->list.has_lost_edge && uses_itself(op))
    return;
  for (size_t i = 0; i < state->candidates.count && !try_pattern(state, op, state->candidates.items[i]);)
    i++;
}

// The whole step

// Returns whether anything of the block was dead. If it is still there, its last op is looked at again.
static bool erase_dead_of_block(driver *state, mica_block *block) {
  const uint32_t tag = block_tag(&state->list.tags, block);
  block_set_tag(&state->list.tags, block, tag & ~BLOCK_LOST_EDGE);
  if ((tag & BLOCK_LOST_EDGE || !block->first_edge) && block_erase_if_cut_off(&state->list.steps, block))
    return true;
  if (state->options.keep_blocks || !block_erase_unused_arguments(&state->list.steps, block))
    return false;
  worklist_push(&state->list, block->last);
  return true;
}

// Returns whether the op was dead, or something of the block that it ends.
static bool erase_if_dead(driver *state, mica_op *op) {
  const stepper *steps = &state->list.steps;
  if (UNLIKELY(state->list.is_thorough) && !op->next && erase_dead_of_block(state, op->block))
    return true;
  if (op_is_used(op) || !op_is_removable(&state->list.tags, op) || !step_begin(steps, op, "erase dead op"))
    return false;
  change_erase_op(steps->thread, op);
  step_end(steps);
  return true;
}

bool driver_visit(driver *state, mica_op *op) {
  if (erase_if_dead(state, op))
    return true;
  if (!op_can_fold(op) || !try_fold(state, op))
    try_patterns(state, op);
  return false;
}

void driver_refuse_cycle(driver *state) {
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
