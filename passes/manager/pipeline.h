// The inside of pipelines and of running passes.
#ifndef MICA_MANAGER_PIPELINE_H
#define MICA_MANAGER_PIPELINE_H

#include "context/context.h"
#include "verify/verifier.h"

#include <mica/pass.h>

typedef enum option_type { OPTION_INT, OPTION_INTS, OPTION_BOOL, OPTION_STRING, OPTION_CHOICE } option_type;

typedef struct pass_option {
  struct pass_option *next;
  mica_str name;
  option_type type;
  mica_str choices; // "a | b"
  mica_str text;    // With a zero after it.
  int64_t number, *numbers;
  size_t count; // Of those.
} pass_option;

// A pass with its options, or a nest of steps that run on the ops directly inside.
typedef struct pipeline_step {
  struct pipeline_step *next;
  const mica_pass_def *def; // NULL for a nest.
  pass_option *options;
  size_t position;
  const void *state;
  mica_session *tally; // If set, it keeps the statistics of this step alone.

  mica_str anchor; // Of a nest: an op's name, or "any".
  struct pipeline_step *inner;
  bool may_be_root; // The nest was a whole text, so it stands for the root if that has its name.
} pipeline_step;

struct mica_pipeline {
  mica_context *context;
  mica_arena *arena;
  pipeline_step *steps;
  VECTOR(mica_instrument_def) instruments;
  bool verifies;
  const pipeline_step *culprit; // While an instrument reports a fault after the run, the pass that it blames.
};

// The analyses of one op, for as long as steps run on it.
typedef struct analysis_cache {
  const struct analysis_cache *outer;
  mica_op *op;
  struct cached_analysis *entries;
  // What the latest verification found of its uses of outer symbols, which holds at that count of changes.
  op_vector symbol_users;
  uint64_t verified_at;
} analysis_cache;

struct mica_pass {
  thread_state *thread;
  const pipeline_step *step;
  analysis_cache *cache; // NULL while the pass is being prepared.
  uint64_t changes_before;
};

// The two halves of `mica_pipeline_run`, for a pass that runs a pipeline of its own many times, on any threads.
bool pipeline_prepare(mica_pipeline *pipeline, mica_arena *arena);
bool pipeline_run_prepared(const mica_pipeline *pipeline, mica_op *op);
// Whether the pipeline has a nest for ops of this name. If so, `*succeeded` says how running it on `op` went.
bool pipeline_run_nest_for(const mica_pipeline *pipeline, mica_op *op, bool *succeeded);

// Frees the analyses that changes have outdated, or with `all` every one.
void analysis_cache_trim(analysis_cache *cache, bool all);

// The options that a pass's table declares, with their defaults. Returns false after a diagnostic.
bool options_declare(mica_arena *arena, const mica_pass_def *def, pass_option **options);
// NULL if there is none of that name.
pass_option *options_find(pass_option *options, mica_str name);
// Returns false, quietly, if the option's type does not admit the text.
bool option_set(mica_arena *arena, pass_option *option, mica_str text);
// What the option admits, to follow "must be".
mica_str option_expectation(const pass_option *option);

#endif
