// Passes, pipelines and cached analyses.
//
// A pass runs on one isolated op, perhaps while other threads run it on that op's siblings. It changes only what is
// inside its op, and keeps its state in local variables.
#ifndef MICA_PASS_H
#define MICA_PASS_H

#include <mica/base.h>

// One run of one pass on one op.
typedef struct mica_pass mica_pass;

#define MICA_PASS(name_, summary_) .size = sizeof(mica_pass_def), .name = (name_), .summary = (summary_)

typedef struct mica_pass_def {
  size_t size;
  const char *name; // As on the command line: "cse".
  const char *summary;
  const char *description;
  const char *anchor;  // The name of the only op that it runs on, or a trait such as "function". NULL for any.
  const char *options; // "max-iterations: int = 10, top-down: bool = true, mode: a | b = a, names: string"
  // Returns false after a diagnostic, which stops the pipeline.
  bool (*run)(mica_op *op, mica_pass *pass);
  // Stands in for `run`, to name a pipeline: "canonicalize,cse". `{$options}` hands all its options on to a pass.
  const char *pipeline;
  void *user_data;
  // Runs once as a pipeline starts, for work that all runs share. Returns what `mica_pass_state` will, made in `arena`,
  // or NULL after a diagnostic.
  const void *(*prepare)(mica_pass *pass, mica_arena *arena);
  const char *title; // In dumps and reports: "SymbolDCE". NULL for the name's words in capitals, joined.
  // "arith, cf": the dialects whose ops it builds. No pipeline with it starts unless they are registered.
  const char *depends;
  bool gives_way; // Another pass of this name takes its place, where otherwise the two would clash.
} mica_pass_def;

// Registers an array of passes that belong to no dialect. Mica's own are always there. Returns false after a
// diagnostic.
MICA_API bool mica_pass_register(mica_context *context, const mica_pass_def *defs);
// Tables come with the fields that they lack as zero. NULL if there is none.
MICA_API const mica_pass_def *mica_pass_find(mica_context *context, const char *name);
// All passes in order of name, and NULL past the end.
MICA_API const mica_pass_def *mica_pass_at(mica_context *context, size_t index);

// Inside a pass

MICA_API void *mica_pass_user_data(const mica_pass *pass);
// What the pass's `prepare` hook returned, or NULL.
MICA_API const void *mica_pass_state(const mica_pass *pass);
// The value of an `int` or `bool` option, or the index of a choice.
MICA_API int64_t mica_pass_option_int(const mica_pass *pass, const char *name);
// The items of an `ints` option, which is written `sizes=4,8` and is empty by default. The pass owns them.
MICA_API const int64_t *mica_pass_option_ints(const mica_pass *pass, const char *name, size_t *count);
// The text of any option.
MICA_API const char *mica_pass_option_text(const mica_pass *pass, const char *name);
// Adds to one of the pass's statistics, which the session keeps as "pass/statistic".
MICA_API void mica_pass_count(mica_pass *pass, const char *statistic, uint64_t amount);

// An analysis is computed when it is first asked for, and is kept until something inside its op changes.

#define MICA_ANALYSIS(name_) .size = sizeof(mica_analysis_def), .name = (name_)

typedef struct mica_analysis_def {
  size_t size;
  const char *name; // Identifies it in the cache.
  // Computes the analysis of `op` in `arena`. It may ask `pass` for others.
  void *(*compute)(mica_op *op, mica_arena *arena, mica_pass *pass, void *user_data);
  void *user_data;
} mica_analysis_def;

// The analysis of the pass's op as it is now. What is returned stays allocated until the pass returns.
MICA_API void *mica_pass_analysis(mica_pass *pass, const mica_analysis_def *def);
// The analysis of an op around the pass's op if an earlier pass left it cached, or NULL. It is only to be read.
MICA_API const void *mica_pass_outer_analysis(mica_pass *pass, const mica_op *outer, const mica_analysis_def *def);
// Promises that the changes made so far have left this analysis right.
MICA_API void mica_pass_preserve(mica_pass *pass, const mica_analysis_def *def);

// Pipelines

typedef struct mica_pipeline mica_pipeline;

// An empty pipeline, which verifies the IR after each pass that changes it. Destroy it before its context.
MICA_API mica_pipeline *mica_pipeline_create(mica_context *context);
// NULL is ignored.
MICA_API void mica_pipeline_destroy(mica_pipeline *pipeline);
// Appends passes in MLIR's notation: "inline,func.func(canonicalize{top-down=false},cse)". If all is wrapped in the
// name of the op that the pipeline is run on, it applies to that op itself. Returns false after a diagnostic.
MICA_API bool mica_pipeline_append(mica_pipeline *pipeline, mica_str text);
MICA_API void mica_pipeline_set_verify_each(mica_pipeline *pipeline, bool verify);
// Writes it in the same notation, with every option.
MICA_API bool mica_pipeline_print(const mica_pipeline *pipeline, mica_write_fn write, void *user_data);
// Returns false after a diagnostic.
MICA_API bool mica_pipeline_run(mica_pipeline *pipeline, mica_op *op);
// Makes a pipeline, runs it and destroys it.
MICA_API bool mica_op_run_passes(mica_op *op, const char *text);

// Instruments watch a pipeline run.

#define MICA_INSTRUMENT .size = sizeof(mica_instrument_def)

typedef struct mica_instrument_def {
  size_t size;
  bool concurrent; // Its hooks may be called on several threads. Otherwise the pipeline runs on one.
  // Returning false, after a diagnostic, stops the pipeline.
  bool (*before_pass)(mica_op *op, const mica_pass *pass, void *user_data);
  // Runs after the pass and its verification, also if they failed.
  bool (*after_pass)(mica_op *op, const mica_pass *pass, bool succeeded, void *user_data);
  bool (*before_run)(mica_op *root, void *user_data);
  bool (*after_run)(mica_op *root, bool succeeded, void *user_data);
  void (*release)(void *user_data); // Runs when the pipeline is destroyed.
  void *user_data;
} mica_instrument_def;

// Adds a copy of the table. `before` hooks run in the order of adding, and `after` hooks in reverse.
MICA_API void mica_pipeline_instrument(mica_pipeline *pipeline, const mica_instrument_def *def);
// The table of the pass that is running.
MICA_API const mica_pass_def *mica_pass_def_of(const mica_pass *pass);
// Where the pass stands in its pipeline, counting nested passes too, from zero.
MICA_API size_t mica_pass_position(const mica_pass *pass);
// Whether this run has changed the IR so far.
MICA_API bool mica_pass_has_changed(const mica_pass *pass);

#endif
