// The flags that show what passes do: dumps, diffs, traces, times and reproducers.
#ifndef MICA_TOOLS_WATCHING_H
#define MICA_TOOLS_WATCHING_H

#include "driver/output.h"
#include "driver/workspace.h"

#include <mica/debug.h>

typedef struct watcher {
  mica_dump_options dumps;
  text_list *before, *after;
  const char *trace_path, *reproducer_path;
  bool print_changes, timing, statistics, local_reproducer, run_reproducer;
  uint32_t timing_layout, statistics_layout;

  workspace *work;
  mica_timer *timer; // NULL unless times are wanted.
  output trace;
  bool has_reproducer; // One is on the disk, for the run under way.
  FILE *replaced;      // The file that it has replaced, or NULL.
  bool has_failed;     // A file could not be written.
} watcher;

extern const flag watching_flags[];
#define WATCHING_FLAGS(watch)                                                                                          \
  { "Watching passes", watching_flags, watch }

// The first three return false once the user has been told why. Closing is needed also if opening failed.
bool watcher_open(watcher *watch, workspace *work, bool splits_input);
// Adds instruments to a pipeline. `printing` is the settings of PRINTING_FLAGS.
bool watcher_attach(watcher *watch, mica_pipeline *pipeline, const mica_print_options *printing);
// Runs the pipeline on IR that has just been read.
bool watcher_run(watcher *watch, mica_pipeline *pipeline, mica_op *root);
// Writes the reports.
void watcher_close(watcher *watch);

#endif
