// The instrument behind --check-semantics. It surveys the functions that a pass may change, before and after, and once
// more the whole program at the end, since a function may go wrong only on the arguments that its callers give it.
// Faults are looked into once the pipeline has ended, because that takes replays.
#include "semantics/survey.h"

#include "manager/pipeline.h"

// Surveys

typedef struct survey {
  mica_arena *arena;
  mica_list *subjects;
  const mica_op *op;
  uint64_t change_count; // When it was made.
  bool is_kept;          // Until the run ends.
} survey;

typedef struct checker {
  mica_pipeline *pipeline;
  mica_context *context;
  mica_semantics_options options;

  // Of the run under way.
  mica_arena *arena, *symbol_arena;
  mica_symbols *symbols;
  mica_map *warned; // By name.
  mica_op *original;
  survey first, latest;
  size_t pass_runs, subject_count;
  MICA_VECTOR(fault) * faults; // At most one for each pass run. Only the last may be certain.
  bool is_certain;
} checker;

static void forget_symbols(checker *check) {
  mica_arena_destroy(check->symbol_arena);
  check->symbols = mica_symbols_create(check->symbol_arena = mica_arena_create(check->context));
}

static void warn_once(checker *check, const subject *skipped, mica_str reason) {
  if (!mica_map_set(check->warned, skipped->name, skipped->name))
    mica_diagnostic_emit(MICA_DIAGNOSTIC(check->context, MICA_WARNING, skipped->loc, "could not check @{}: {}",
                                         mica_attr_string_value(skipped->name), reason));
}

static survey take_survey(checker *check, mica_op *op) {
  mica_arena *arena = mica_arena_create(check->context);
  const survey taken = {arena, survey_list_subjects(op, arena), op, mica_context_change_count(check->context), false};
  for (size_t i = 0; i < mica_list_count(taken.subjects); i++) {
    subject *tried = mica_list_at(taken.subjects, i);
    const trial *unfinished = subject_run_trials(tried, &check->options, check->symbols, arena);
    if (unfinished)
      warn_once(check, tried, unfinished->reason);
  }
  check->subject_count += mica_list_count(taken.subjects);
  return taken;
}

static bool is_current(const checker *check, const survey *taken, const mica_op *op) {
  return taken->op == op && taken->change_count == mica_context_change_count(check->context);
}

static void set_latest(checker *check, survey taken) {
  if (!check->latest.is_kept)
    mica_arena_destroy(check->latest.arena);
  check->latest = taken;
}

static void keep(checker *check, survey *taken) {
  if (!taken->is_kept)
    survey_keep_with(check->arena, taken->arena);
  taken->is_kept = true;
}

// Finds the first difference in a public function, or else, around one pass, in a private one.
static bool compare(checker *check, const survey *before, const survey *after, fault *found) {
  const mica_map *by_key = survey_by_key(after->subjects, after->arena);
  bool is_suspect = false;
  for (size_t i = 0; i < mica_list_count(before->subjects) && !check->is_certain; i++) {
    const subject *old = mica_list_at(before->subjects, i), *now = mica_map_get(by_key, old->key);
    if (old->is_private)
      is_suspect = is_suspect || (now && found->pass && subject_find_difference(old, now, &check->options, found));
    else if (now)
      check->is_certain = subject_find_difference(old, now, &check->options, found);
    else
      warn_once(check, old, MICA_STR("a pass has removed it or changed its type"));
  }
  return is_suspect || check->is_certain;
}

// Surveys `op` again, and holds that against `before`.
static void check_again(checker *check, survey *before, mica_op *op, fault found) {
  const bool is_new = !is_current(check, &check->latest, op);
  survey fresh = is_new ? take_survey(check, op) : (survey){0}, *after = is_new ? &fresh : &check->latest;
  if (compare(check, before, after, &found)) {
    keep(check, before);
    keep(check, after);
    MICA_VECTOR_PUSH(check->faults, found);
  }
  if (is_new)
    set_latest(check, fresh);
}

// Hooks

static bool before_run(mica_op *root, void *user_data) {
  checker *check = user_data;
  *check = (checker){check->pipeline, check->context, check->options, .arena = mica_arena_create(check->context)};
  check->warned = mica_map_create(check->arena);
  check->original = mica_op_clone(root, NULL);
  forget_symbols(check);
  check->faults = mica_vector_create(check->arena);
  check->first = take_survey(check, root);
  keep(check, &check->first);
  check->latest = check->first;
  return true;
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *user_data) {
  (void)pass;
  checker *check = user_data;
  if (!check->is_certain && !is_current(check, &check->latest, op))
    set_latest(check, take_survey(check, op));
  return !check->is_certain;
}

static bool after_pass(mica_op *op, const mica_pass *pass, bool succeeded, void *user_data) {
  checker *check = user_data;
  const size_t pass_run = check->pass_runs++;
  if (!mica_pass_has_changed(pass))
    return true;
  if (!survey_is_function(op))
    forget_symbols(check);
  if (succeeded)
    check_again(check, &check->latest, op, (fault){pass_run, .pass = mica_pass_def_of(pass)->name});
  return !check->is_certain;
}

static bool after_run(mica_op *root, bool succeeded, void *user_data) {
  checker *check = user_data;
  if (succeeded)
    check_again(check, &check->first, root, (fault){.pass_run = WHOLE_PIPELINE});
  bool is_reported = false;
  for (size_t i = 0; i < check->faults->count && !is_reported; i++)
    is_reported = fault_report(&check->faults->items[i], check->pipeline, check->original, &check->options);
  if (!check->subject_count)
    mica_diagnostic_emit(MICA_DIAGNOSTIC(check->context, MICA_WARNING, mica_op_loc(root),
                                         "could not check anything: there is no function with a body"));
  set_latest(check, check->first);
  mica_arena_destroy(check->symbol_arena);
  mica_arena_destroy(check->arena);
  mica_op_erase(check->original);
  return !is_reported;
}

void mica_pipeline_check_semantics(mica_pipeline *pipeline, const mica_semantics_options *options) {
  checker *check = MICA_NEW(pipeline->arena, checker, 1);
  *check = (checker){pipeline, pipeline->context, .options = survey_read_options(options)};
  // Only valid IR can be run.
  mica_pipeline_set_verify_each(pipeline, true);
  mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .before_pass = before_pass,
                                                            .after_pass = after_pass, .before_run = before_run,
                                                            .after_run = after_run, .user_data = check});
}
