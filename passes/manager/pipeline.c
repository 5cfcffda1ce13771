// Running a pipeline. A nest gives each of its ops to one thread, which takes it through all the nest's passes.
#include "manager/pipeline.h"

#include "context/missing.h"
#include "definition/misspelling.h"
#include "ir/misuse.h"
#include "ir/walk.h"
#include "rewrite/monitor.h"
#include "support/float_mode.h"
#include "support/table.h"

mica_pipeline *mica_pipeline_create(mica_context *context) {
  mica_arena *arena = mica_arena_create(context);
  mica_pipeline *pipeline = MICA_NEW(arena, mica_pipeline, 1);
  *pipeline = (mica_pipeline){.context = context, .arena = arena, .verifies = true};
  return pipeline;
}

void mica_pipeline_destroy(mica_pipeline *pipeline) {
  if (!pipeline)
    return;
  while (pipeline->instruments.count) {
    const mica_instrument_def *instrument = &VECTOR_POP(pipeline->instruments);
    if (instrument->release)
      instrument->release(instrument->user_data);
  }
  VECTOR_FREE(pipeline->context, pipeline->instruments);
  mica_arena_destroy(pipeline->arena);
}

void mica_pipeline_set_verify_each(mica_pipeline *pipeline, bool verify) {
  pipeline->verifies = verify;
}

void mica_pipeline_instrument(mica_pipeline *pipeline, const mica_instrument_def *def) {
  WARN_IF_NULL(pipeline->context, def);
  mica_instrument_def copy;
  table_read(&copy, sizeof copy, def);
  VECTOR_PUSH(pipeline->context, pipeline->instruments, copy);
}

// One pass on one op

static bool verify_after(mica_op *op, const mica_pass *pass) {
  analysis_cache *cache = pass->cache;
  cache->symbol_users.count = 0;
  cache->verified_at = pass->thread->change_count;
  return op_verify_and_list(op, &cache->symbol_users) ||
         MICA_OP_ERROR(op, "was left invalid by the pass '{}'", pass->step->def->name);
}

static bool run_hook(const mica_pipeline *pipeline, mica_op *op, mica_pass *pass) {
  thread_state *thread = pass->thread;
  const uint64_t misuses = thread->misuse_count, errors = thread->error_count;
  const mica_mark mark = arena_mark(&thread->scratch);
  const bool succeeded = pass->step->def->run(op, pass);
  arena_rewind(&thread->scratch, mark);
  if (!succeeded)
    return misuse_if_silent(thread->context, errors, op->loc, "the pass", pass->step->def->name);
  if (context_is_halted(thread->context) || thread->misuse_count != misuses)
    return false;
  return !pipeline->verifies || !mica_pass_has_changed(pass) || verify_after(op, pass);
}

static bool run_pass(const mica_pipeline *pipeline, const pipeline_step *step, analysis_cache *cache) {
  thread_state *thread = context_thread(pipeline->context);
  mica_pass pass = {thread, step, cache, thread->change_count};
  const char *outer_pass = mica_context_set_activity(pipeline->context, MICA_ACTIVITY_PASS, step->def->name);
  const mica_instrument_def *instruments = pipeline->instruments.items;
  size_t entered = 0;
  while (entered < pipeline->instruments.count &&
         (!instruments[entered].before_pass ||
          instruments[entered].before_pass(cache->op, &pass, instruments[entered].user_data)))
    entered++;
  pass.changes_before = thread->change_count;
  bool succeeded = entered == pipeline->instruments.count && run_hook(pipeline, cache->op, &pass);
  while (entered--)
    if (instruments[entered].after_pass)
      succeeded &= instruments[entered].after_pass(cache->op, &pass, succeeded, instruments[entered].user_data);
  mica_context_set_activity(pipeline->context, MICA_ACTIVITY_PASS, outer_pass);
  return succeeded;
}

// Nests

static bool pass_suits(const mica_pass_def *def, const mica_op *op) {
  return !def->anchor || mica_str_is(op->kind->name, def->anchor) ||
         mica_op_has_trait(op, mica_trait_get(op_context(op), def->anchor));
}

static bool is_any(const pipeline_step *nest) {
  return mica_str_is(nest->anchor, "any");
}

// Whether a nest, or a pass that does not suit the op's parent, runs on the op.
static bool step_enters(const pipeline_step *step, const mica_op *op) {
  if (step->def)
    return pass_suits(step->def, op);
  if (!is_any(step))
    return mica_str_equal(step->anchor, op->kind->name);
  for (const pipeline_step *inner = step->inner; inner; inner = inner->next)
    if (inner->def && !pass_suits(inner->def, op))
      return false;
  return op_has(op, MICA_TRAIT_ISOLATED);
}

typedef struct nested_run {
  const mica_pipeline *pipeline;
  const pipeline_step *first, *end;
  const analysis_cache *outer;
  mica_list *ops;
  op_vector *symbol_users; // For each op.
} nested_run;

static bool run_steps(const nested_run *run, mica_op *op, op_vector *symbol_users);

static bool run_task(size_t index, void *user_data) {
  const nested_run *run = user_data;
  return run_steps(run, mica_list_at(run->ops, index), run->pipeline->verifies ? &run->symbol_users[index] : NULL);
}

static bool list_entered(const pipeline_step *step, const mica_op *parent, mica_list *ops) {
  for (const mica_op *op = op_first_child(parent); op; op = op_following(op)) {
    if (!step_enters(step, op))
      continue;
    if (!op_has(op, MICA_TRAIT_ISOLATED))
      return MICA_OP_ERROR(op, "is not known to be isolated, so no pass can run on it alone");
    mica_list_push(ops, op);
  }
  return true;
}

// The ops inside have been verified, but one may have changed a symbol that another uses.
static bool verify_around(const nested_run *run, mica_arena *arena) {
  mica_map *listed = mica_map_create(arena);
  for (size_t i = 0; i < mica_list_count(run->ops); i++)
    mica_map_set(listed, mica_list_at(run->ops, i), &run->symbol_users[i]);
  return op_verify_shallow(run->outer->op, listed);
}

static bool run_tasks(nested_run *run, thread_state *thread) {
  const uint64_t changes = thread->change_count;
  const size_t count = mica_list_count(run->ops);
  run->symbol_users = MICA_NEW(&thread->scratch, op_vector, count);
  const bool succeeded =
      mica_context_run_parallel(thread->context, count, run_task, run) &&
      (!run->pipeline->verifies || thread->change_count == changes || verify_around(run, &thread->scratch));
  for (size_t i = 0; i < count; i++)
    VECTOR_FREE(thread->context, run->symbol_users[i]);
  return succeeded;
}

static bool run_inside(const mica_pipeline *pipeline, const pipeline_step *step, const analysis_cache *cache) {
  thread_state *thread = context_thread(pipeline->context);
  const mica_mark mark = arena_mark(&thread->scratch);
  nested_run run = {pipeline, step->def ? step : step->inner, step->def ? step->next : NULL, cache,
                    .ops = mica_list_create(&thread->scratch)};
  const bool succeeded = list_entered(step, cache->op, run.ops) && run_tasks(&run, thread);
  arena_rewind(&thread->scratch, mark);
  return succeeded;
}

static bool run_step(const mica_pipeline *pipeline, const pipeline_step *step, analysis_cache *cache) {
  if (step->def && pass_suits(step->def, cache->op))
    return run_pass(pipeline, step, cache);
  if (step->may_be_root && (is_any(step) || step_enters(step, cache->op)))
    return run_steps(&(nested_run){.pipeline = pipeline, .first = step->inner}, cache->op, NULL);
  return run_inside(pipeline, step, cache);
}

// While the op is still in the processor's cache, and often with no walk at all.
static void hand_over_symbol_users(analysis_cache *cache, op_vector *users) {
  if (cache->verified_at != context_thread(op_context(cache->op))->change_count) {
    op_list_symbol_users(cache->op, users);
    return;
  }
  *users = cache->symbol_users;
  cache->symbol_users = (op_vector){0};
}

// `symbol_users`, unless it is NULL, gets the ops inside that use symbols from outside.
static bool run_steps(const nested_run *run, mica_op *op, op_vector *symbol_users) {
  analysis_cache cache = {.outer = run->outer, .op = op, .verified_at = UINT64_MAX};
  bool succeeded = true;
  for (const pipeline_step *step = run->first; step != run->end && succeeded; step = step->next) {
    analysis_cache_trim(&cache, false);
    succeeded = run_step(run->pipeline, step, &cache);
  }
  if (succeeded && symbol_users)
    hand_over_symbol_users(&cache, symbol_users);
  VECTOR_FREE(run->pipeline->context, cache.symbol_users);
  analysis_cache_trim(&cache, true);
  return succeeded;
}

// The whole

static bool prepare_pass(pipeline_step *step, mica_arena *arena) {
  mica_context *context = arena->context;
  const mica_str missing = registry_missing_dependency(context, step->def->depends);
  if (missing.size)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                         "the pass '{}' depends on dialect '{}'; register that, or load its plugin", step->def->name,
                         missing);
  if (!step->def->prepare)
    return true;
  thread_state *thread = context_thread(context);
  const uint64_t errors = thread->error_count;
  step->state = step->def->prepare(&(mica_pass){.thread = thread, .step = step}, arena);
  return step->state || misuse_if_silent(context, errors, MICA_LOC_UNKNOWN, "the pass", step->def->name);
}

static bool prepare_steps(pipeline_step *step, mica_arena *arena) {
  for (; step; step = step->next)
    if ((step->def && !prepare_pass(step, arena)) || !prepare_steps(step->inner, arena))
      return false;
  return true;
}

bool pipeline_prepare(mica_pipeline *pipeline, mica_arena *arena) {
  return prepare_steps(pipeline->steps, arena);
}

bool pipeline_run_prepared(const mica_pipeline *pipeline, mica_op *op) {
  return run_steps(&(nested_run){.pipeline = pipeline, .first = pipeline->steps}, op, NULL);
}

bool pipeline_run_nest_for(const mica_pipeline *pipeline, mica_op *op, bool *succeeded) {
  const pipeline_step *step = pipeline->steps;
  while (step && !mica_str_equal(step->anchor, op->kind->name))
    step = step->next;
  if (step)
    *succeeded = run_steps(&(nested_run){.pipeline = pipeline, .first = step->inner}, op, NULL);
  return step;
}

static bool run_instrumented(const mica_pipeline *pipeline, mica_op *op) {
  const mica_instrument_def *instruments = pipeline->instruments.items;
  size_t entered = 0;
  while (entered < pipeline->instruments.count &&
         (!instruments[entered].before_run || instruments[entered].before_run(op, instruments[entered].user_data)))
    entered++;
  bool succeeded = entered == pipeline->instruments.count && pipeline_run_prepared(pipeline, op);
  while (entered--)
    if (instruments[entered].after_run)
      succeeded &= instruments[entered].after_run(op, succeeded, instruments[entered].user_data);
  return succeeded;
}

static bool needs_one_thread(const mica_pipeline *pipeline) {
  for (size_t i = 0; i < pipeline->instruments.count; i++)
    if (!pipeline->instruments.items[i].concurrent)
      return true;
  return monitor_of(pipeline->context)->is_active;
}

bool mica_pipeline_run(mica_pipeline *pipeline, mica_op *op) {
  mica_context *context = pipeline->context;
  if (!USABLE(op) || !context_is_same(context, op_context(op), __func__))
    return false;
  thread_state *thread = context_thread(context);
  mica_arena *arena = mica_arena_create(context);
  const bool is_task = thread->is_task;
  thread->is_task |= needs_one_thread(pipeline);
  misspelling_check_awaited(context);
  context->running_pipelines++;
  const float_mode host = float_mode_enter();
  const bool succeeded = pipeline_prepare(pipeline, arena) && run_instrumented(pipeline, op);
  float_mode_leave(host);
  if (!--context->running_pipelines)
    misspelling_check_interfaces(context);
  thread->is_task = is_task;
  mica_arena_destroy(arena);
  return succeeded;
}

bool mica_op_run_passes(mica_op *op, const char *text) {
  WARN_IF_NULL(mica_op_context(op), text);
  if (!USABLE(op))
    return false;
  mica_pipeline *pipeline = mica_pipeline_create(op_context(op));
  const bool succeeded = mica_pipeline_append(pipeline, mica_str_from(text)) && mica_pipeline_run(pipeline, op);
  mica_pipeline_destroy(pipeline);
  return succeeded;
}
