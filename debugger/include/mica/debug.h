// Seeing what a pipeline does: dumps, diffs, traces, times, progress and reproducers.
//
// Each is an instrument that is added to a pipeline, so none costs anything unless it is asked for. Those that show IR
// make the pipeline run on one thread. Options are copied; other pointers must last as long as the pipeline. If a
// `write` function gives up, the pipeline fails.
#ifndef MICA_DEBUG_H
#define MICA_DEBUG_H

#include <mica/pass.h>
#include <mica/print.h>

// Dumps

#define MICA_DUMP_OPTIONS .size = sizeof(mica_dump_options)

typedef struct mica_dump_options {
  size_t size;
  const char *before, *after; // Names of passes, with commas between.
  bool before_all, after_all;
  bool only_changed; // After a pass, only if it changed the IR.
  bool only_failed;  // After a pass, only if it failed. Alone, this stands for every pass.
  bool module_scope; // Show the outermost op, and not only the one that the pass runs on.
  // If set, each dump is a file under this folder, in subfolders named after the ops around it, and none is written.
  const char *tree_folder;
  const mica_print_options *print;
} mica_dump_options;

// Writes the IR before and after passes. Returns false after a diagnostic if a name is that of no pass.
MICA_API bool mica_pipeline_dump_ir(mica_pipeline *pipeline, const mica_dump_options *options, mica_write_fn write,
                                    void *user_data);

// Writes a diff after each pass that changes the text, with stable ids and the patterns behind each change.
MICA_API void mica_pipeline_print_changes(mica_pipeline *pipeline, const mica_print_options *options,
                                          mica_write_fn write, void *user_data);

// Writes one web page at the end of each run, also a failed one, that shows what every pass and pattern did and what
// was reported meanwhile.
MICA_API void mica_pipeline_trace_html(mica_pipeline *pipeline, const mica_print_options *options, mica_write_fn write,
                                       void *user_data);

// Writes the pipeline with a pass on each line, as it would run on an op called `root`.
MICA_API bool mica_pipeline_print_tree(const mica_pipeline *pipeline, const char *root, mica_write_fn write,
                                       void *user_data);

// Times and statistics

// A timer adds up time by phase and by pass, from its creation on. It may serve several pipelines, and outlives them.
typedef struct mica_timer mica_timer;

MICA_API mica_timer *mica_timer_create(void);
// NULL is ignored, here and by the next two.
MICA_API void mica_timer_destroy(mica_timer *timer);
// Ends the phase under way, and starts the named one unless that is NULL. The name is copied.
MICA_API void mica_timer_set_phase(mica_timer *timer, const char *name);
MICA_API void mica_pipeline_time(mica_pipeline *pipeline, mica_timer *timer);

typedef enum mica_timer_layout {
  MICA_TIMER_TREE, // As the pipeline nests.
  MICA_TIMER_LIST, // One line for each name, the slowest first.
} mica_timer_layout;

// Writes the times so far.
MICA_API bool mica_timer_print(mica_timer *timer, mica_timer_layout layout, mica_write_fn write, void *user_data);

// Writes the statistics that the context's session has of each pass.
MICA_API bool mica_statistics_print(mica_context *context, mica_write_fn write, void *user_data);
// After each run, writes the statistics of each step of the pipeline, nested as the steps are.
MICA_API void mica_pipeline_report_statistics(mica_pipeline *pipeline, mica_write_fn write, void *user_data);

// Once a run has taken `delay` seconds, keeps a line on a terminal that says how far it is, and clears it at the end.
// `write` is called from a thread of its own.
MICA_API void mica_pipeline_show_progress(mica_pipeline *pipeline, double delay, mica_write_fn write, void *user_data);

// Reproducers. A reproducer is a file that has both the input of a pipeline and its text.

// Hears of the text to save if the pipeline now fails or crashes. The text stays valid until the next call, and the
// last call of a run has the text if it failed and an empty one if it succeeded.
typedef void (*mica_reproducer_fn)(mica_str text, bool has_ended, void *user_data);

// Makes a reproducer at the start of each run or, if `is_local`, one for a single pass before each pass.
MICA_API void mica_pipeline_keep_reproducer(mica_pipeline *pipeline, bool is_local, mica_reproducer_fn keep,
                                            void *user_data);
// Appends the passes of the reproducer that the pipeline's context has read last, and takes them out of what that
// context prints. Returns false after a diagnostic if it has read none.
MICA_API bool mica_pipeline_append_reproducer(mica_pipeline *pipeline);

#endif
