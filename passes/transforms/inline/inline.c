// `inline`: replaces calls by the bodies of their functions, and simplifies the result.
//
// Callees are finished before their callers, so that what is copied is already small, and functions that do not depend
// on each other are done in parallel. A private function with one call is instead absorbed: its caller moves the body
// in as it is, and goes on with the calls in that. Each op of a chain of such functions is then moved and simplified
// once, and not once for each link.
#include "transforms/inline/inliner.h"

#include "analysis/tasks.h"
#include "ir/walk.h"
#include "manager/pipeline.h"
#include "rewrite/monitor.h"

// One function

static void list_calls(const mica_op *caller, mica_list *calls) {
  for (const mica_op *op = caller; op; op = walk_next(op, caller, op == caller || !op_has(op, MICA_TRAIT_ISOLATED)))
    if (op_has(op, MICA_TRAIT_CALL))
      mica_list_push(calls, op);
}

// Last calls go first, so that splitting a block moves only the ops up to the call before.
static size_t inline_calls(inliner *state, function *caller) {
  const stepper steps = stepper_for(state->arena->context);
  const mica_mark mark = arena_mark(&steps.thread->scratch);
  mica_list *calls = mica_list_create(&steps.thread->scratch);
  size_t count = 0;
  list_calls(caller->op, calls);
  for (mica_op *call; (call = mica_list_pop(calls)) && !context_is_halted(steps.thread->context);) {
    const function *callee = callee_of(state, caller, call);
    if (!callee || !step_begin(&steps, call, "inline call"))
      continue;
    const char *reason = inlining_obstacle(state, caller, call, callee);
    if (reason) {
      step_decline(&steps, reason);
      continue;
    }
    MICA_REMARK_AT(call, MICA_REMARK_PASSED, "of {} is inlined", mica_call_callee(call));
    call_inline(call, callee->op, &callee->body, callee->is_absorbed, callee->is_absorbed ? calls : NULL);
    caller->body.may_cycle |= callee->body.may_cycle;
    caller->body.op_count += callee->body.op_count;
    step_end(&steps);
    count++;
  }
  arena_rewind(&steps.thread->scratch, mark);
  state->inlined += count;
  return count;
}

static bool simplify(const inliner *state, function *caller) {
  bool succeeded;
  if (!pipeline_run_nest_for(state->settings->op_simplifiers, caller->op, &succeeded))
    succeeded = pipeline_run_prepared(state->settings->simplifier, caller->op);
  caller->body = body_summarize(caller->op, state->symbols);
  return succeeded;
}

static void explain_remaining_calls(const inliner *state, const function *caller) {
  mica_arena *arena = mica_arena_create(state->arena->context);
  mica_list *calls = mica_list_create(arena);
  list_calls(caller->op, calls);
  for (size_t i = 0; i < mica_list_count(calls); i++) {
    const mica_op *call = mica_list_at(calls, i);
    const function *callee = callee_of(state, caller, call);
    const char *reason = callee ? inlining_obstacle(state, caller, call, callee) : NULL;
    if (callee)
      MICA_REMARK_AT(call, MICA_REMARK_MISSED, "of {} is not inlined: {}", mica_call_callee(call),
                     reason ? reason : "the rounds ran out");
  }
  mica_arena_destroy(arena);
}

// Simplifying may turn more calls into direct ones, or take away what was in their way.
static bool finish_function(size_t index, void *user_data) {
  inliner *state = user_data;
  function *caller = state->level->items[index];
  if (has_threshold(state) && !simplify(state, caller))
    return false;
  for (uint64_t round = 0; round == 0 || round < state->settings->rounds; round++) {
    const bool has_inlined = inline_calls(state, caller);
    if (round && !has_inlined)
      break;
    if (!simplify(state, caller))
      return false;
    if (!caller->body.has_references)
      break;
  }
  if (mica_remark_is_wanted(state->arena->context, MICA_REMARK_MISSED))
    explain_remaining_calls(state, caller);
  return true;
}

// All functions

// Callers go before their callees, which may then be unused too.
static size_t erase_unused(inliner *state, const mica_op *root) {
  const stepper steps = stepper_for(state->arena->context);
  size_t erased = 0;
  inliner_count_uses(state, root);
  for (size_t i = state->functions.count; i--;) {
    const function *each = state->functions.items[i];
    if (each->use_count || !each->is_discardable || !step_begin(&steps, each->op, "erase unused function"))
      continue;
    for (size_t j = 0; j < each->referents.count; j++)
      ((function *)each->referents.items[j])->use_count--;
    mica_op_erase(each->op);
    step_end(&steps);
    erased++;
  }
  return erased;
}

static bool run(mica_op *root, mica_pass *pass) {
  mica_arena *arena = mica_arena_create(op_context(root));
  inliner state = {mica_pass_state(pass), arena, mica_symbols_create(arena), .by_op = mica_map_create(arena)};
  const group *levels = inliner_plan(&state, root, MICA_PASS_ANALYSIS(pass, CALL_GRAPH));
  bool succeeded = true;
  for (size_t i = 0; i < state.functions.count && succeeded; i++) {
    state.level = &levels[i];
    succeeded = tasks_run(arena->context, levels[i].count, finish_function, &state);
  }
  mica_pass_count(pass, "inlined calls", state.inlined);
  mica_pass_count(pass, "erased functions", succeeded ? erase_unused(&state, root) : 0);
  mica_arena_destroy(arena);
  return succeeded;
}

// Options

static void release_pipeline(void *pipeline) {
  mica_pipeline_destroy(pipeline);
}

static mica_pipeline *read_pipeline(mica_arena *arena, const char *text) {
  mica_pipeline *pipeline = mica_pipeline_create(arena->context);
  mica_arena_defer(arena, release_pipeline, pipeline);
  mica_pipeline_set_verify_each(pipeline, false);
  return mica_pipeline_append(pipeline, mica_str_from(text)) && pipeline_prepare(pipeline, arena) ? pipeline : NULL;
}

static const void *prepare(mica_pass *pass, mica_arena *arena) {
  inlining_settings *settings = MICA_NEW(arena, inlining_settings, 1);
  settings->simplifier = read_pipeline(arena, mica_pass_option_text(pass, "default-pipeline"));
  settings->op_simplifiers = read_pipeline(arena, mica_pass_option_text(pass, "op-pipelines"));
  settings->rounds = (uint64_t)mica_pass_option_int(pass, "max-iterations");
  settings->threshold = (uint64_t)mica_pass_option_int(pass, "inlining-threshold");
  settings->size_limit = (uint64_t)mica_pass_option_int(pass, "size-limit");
  return settings->simplifier && settings->op_simplifiers ? settings : NULL;
}

const mica_pass_def inline_pass = {
    MICA_PASS("inline", "Replaces calls by the bodies of their functions, simplifying as it goes."),
    .title = "Inliner",
    .anchor = "symbol_table",
    .options = "default-pipeline: string = canonicalize, inlining-threshold: int = 4294967295, "
               "max-iterations: int = 4, op-pipelines: string, size-limit: int = -1",
    .prepare = prepare,
    .run = run,
};
