// The functions that can be judged around a pass, and finding the rewrite that changed one.
#ifndef MICA_SEMANTICS_SURVEY_H
#define MICA_SEMANTICS_SURVEY_H

#include "semantics/trial.h"

typedef struct subject {
  mica_op *function;
  const mica_attr *key; // Its name, its type and how many namesakes come first. It holds across passes and copies.
  const mica_attr *name;
  mica_loc loc;
  // The pass sees all its callers and may change it to suit them, so a difference is only a suspicion.
  bool is_private;
  trial *trials;
  size_t trial_count;
} subject;

// A copy with the defaults filled in. `options` may be NULL.
mica_semantics_options survey_read_options(const mica_semantics_options *options);

bool survey_is_function(const mica_op *op);
// Lists a `subject` for `op` if it is a function, and else for each function inside. No trials are run yet.
mica_list *survey_list_subjects(mica_op *op, mica_arena *arena);
// A map from their keys to those subjects.
mica_map *survey_by_key(const mica_list *subjects, mica_arena *arena);
// Runs a subject's trials. Returns one whose reason says why the function cannot be judged, or NULL if it can.
const trial *subject_run_trials(subject *tried, const mica_semantics_options *options, mica_symbols *symbols,
                                mica_arena *arena);

// Has an arena of trials last as long as another.
void survey_keep_with(mica_arena *keeper, mica_arena *kept);

#define WHOLE_PIPELINE SIZE_MAX

// A trial that came out differently.
typedef struct fault {
  size_t pass_run;  // How many runs of a pass on an op came before the one that caused it, or WHOLE_PIPELINE.
  const char *pass; // NULL with WHOLE_PIPELINE.
  subject changed;
  size_t trial_index;
  trial before, after;
} fault;

// Finds the first trial that differs, and fills in all of `found` but its pass.
bool subject_find_difference(const subject *before, const subject *after, const mica_semantics_options *options,
                             fault *found);
// Adds a note for each of two trials on the same inputs.
void survey_add_outcomes(mica_diagnostic *error, const trial *before, const trial *after, mica_arena *arena);

// Finds the first wrong rewrite, by running the pipeline on copies of `original`, and reports the fault. For a private
// function it returns false instead, unless the pass also changes it once it is public.
bool fault_report(const fault *found, mica_pipeline *pipeline, const mica_op *original,
                  const mica_semantics_options *options);

#endif
