// Finds the first wrong rewrite. The pipeline is replayed on a copy of the input under a rewrite limit, up to the pass
// run that went wrong, and the one trial that differed is repeated. A binary search then finds the least limit that
// shows it.
#include "semantics/survey.h"

#include "manager/pipeline.h"

#include <mica/rewrite.h>

typedef struct replay {
  const fault *found;
  const mica_semantics_options *options;
  mica_arena *arena;

  size_t pass_runs;
  uint64_t rewrites_before; // How many were made before the pass run at fault.
  mica_rewrite_event last;
  const char *last_pass;
  const pipeline_step *step, *last_step; // The latest that began, and that of the last rewrite.
  bool differs;
  trial after;
} replay;

static void note_rewrite(const mica_rewrite_event *event, void *user_data) {
  replay *run = user_data;
  if (!event->number)
    return;
  run->last = *event;
  run->last_step = run->step;
  run->last.name = mica_arena_copy(run->arena, mica_str_from(event->name)).data;
  run->last.op_name = mica_arena_copy(run->arena, mica_str_from(event->op_name)).data;
  run->last_pass = mica_context_activity(mica_arena_context(run->arena), MICA_ACTIVITY_PASS);
}

static mica_op *find_function(const replay *run, mica_op *op) {
  const subject *tried =
      mica_map_get(survey_by_key(survey_list_subjects(op, run->arena), run->arena), run->found->changed.key);
  return tried ? tried->function : NULL;
}

static void repeat_trial(replay *run, mica_op *op) {
  const mica_op *function = find_function(run, op);
  if (!function)
    return;
  run->after = trial_run(function, run->found->trial_index, run->options, NULL, run->arena);
  run->differs = trial_differs(&run->found->before, &run->after, run->options);
}

// Keeps passes from fitting a function to its callers. Its linkage may make it private whatever its visibility, so it
// also gets a reference that is no call.
static void expose(mica_op *function) {
  mica_symbol_set_visibility(function, MICA_PUBLIC);
  const mica_attr *name = mica_symbol_name(function);
  mica_op_set_attr(function, "mica.exposed", mica_attr_symbol_ref(&name, 1));
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *user_data) {
  replay *run = user_data;
  if (run->pass_runs > run->found->pass_run)
    return false;
  run->step = pass->step;
  if (run->pass_runs < run->found->pass_run)
    return true;
  run->rewrites_before = mica_rewrites_count(mica_op_context(op));
  mica_op *hidden = run->found->changed.is_private ? find_function(run, op) : NULL;
  if (hidden)
    expose(hidden);
  return true;
}

static bool after_pass(mica_op *op, const mica_pass *pass, bool succeeded, void *user_data) {
  (void)pass;
  replay *run = user_data;
  if (run->pass_runs++ == run->found->pass_run && succeeded)
    repeat_trial(run, op);
  return true;
}

typedef struct bisection {
  replay blank;
  const mica_pipeline *pipeline;
  const mica_op *original;
} bisection;

// The replay has the same steps as the pipeline, and none of its instruments. The caller destroys its arena.
static replay run_replay(const bisection *search, uint64_t limit) {
  mica_context *context = search->pipeline->context;
  replay run = search->blank;
  run.arena = mica_arena_create(context);
  mica_pipeline *pipeline = mica_pipeline_create(context);
  pipeline->steps = search->pipeline->steps;
  mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .before_pass = before_pass,
                                                            .after_pass = after_pass, .user_data = &run});
  mica_op *copy = mica_op_clone(search->original, NULL);
  mica_rewrites_set_limit(context, limit);
  mica_rewrites_observe(context, note_rewrite, &run);
  mica_capture *capture = mica_capture_begin(context);
  if (mica_pipeline_run(pipeline, copy) && run.found->pass_run == WHOLE_PIPELINE)
    repeat_trial(&run, copy);
  mica_capture_end(capture, false);
  mica_rewrites_observe(context, NULL, NULL);
  mica_rewrites_set_limit(context, MICA_NO_REWRITE_LIMIT);
  mica_op_erase(copy);
  mica_pipeline_destroy(pipeline);
  return run;
}

static bool differs_after(const bisection *search, uint64_t limit) {
  const replay run = run_replay(search, limit);
  mica_arena_destroy(run.arena);
  return run.differs;
}

// The replay that ends with the first wrong rewrite. If the change was no named rewrite's, it does not differ.
static replay bisect(const bisection *search) {
  replay wrong = run_replay(search, MICA_NO_REWRITE_LIMIT);
  uint64_t good = wrong.rewrites_before, bad = wrong.last.number;
  wrong.differs = wrong.differs && good < bad && !differs_after(search, good);
  if (!wrong.differs)
    return wrong;
  mica_arena_destroy(wrong.arena);
  while (bad - good > 1) {
    const uint64_t middle = good + (bad - good) / 2;
    *(differs_after(search, middle) ? &bad : &good) = middle;
  }
  return run_replay(search, bad);
}

static mica_diagnostic *accuse(const fault *found, const replay *wrong, mica_context *context) {
  const mica_str function = mica_attr_string_value(found->changed.name);
  if (wrong->differs)
    return MICA_DIAGNOSTIC(context, MICA_ERROR, wrong->last.loc,
                           "the pass '{}' changed what @{} does, at rewrite {}: {}", wrong->last_pass, function,
                           wrong->last.number, wrong->last.name);
  if (found->pass)
    return MICA_DIAGNOSTIC(context, MICA_ERROR, found->changed.loc,
                           "the pass '{}' changed what @{} does, outside any named rewrite", found->pass, function);
  return MICA_DIAGNOSTIC(context, MICA_ERROR, found->changed.loc,
                         "the pipeline changed what @{} does, outside any named rewrite", function);
}

bool fault_report(const fault *found, mica_pipeline *pipeline, const mica_op *original,
                  const mica_semantics_options *options) {
  const bisection search = {{.found = found, .options = options}, pipeline, original};
  if (found->changed.is_private && !differs_after(&search, MICA_NO_REWRITE_LIMIT))
    return false;
  const replay wrong = bisect(&search);
  mica_diagnostic *error = accuse(found, &wrong, pipeline->context);
  survey_add_outcomes(error, &found->before, wrong.differs ? &wrong.after : &found->after, wrong.arena);
  pipeline->culprit = wrong.differs ? wrong.last_step : wrong.step;
  mica_diagnostic_emit(error);
  pipeline->culprit = NULL;
  mica_arena_destroy(wrong.arena);
  return true;
}
