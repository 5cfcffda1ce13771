// Turns flags into the instruments of mica/debug.h, and looks after the files that they write.
#include "watching.h"

#include "printing.h"

#include <mica/core.h>

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROGRESS_DELAY 1.0

enum { STATISTICS_LIST, STATISTICS_PIPELINE };

const flag watching_flags[] = {
    {"print-changes", FLAG_SWITCH(watcher, print_changes), NULL,
     "After each pass show a diff, and the pattern behind each change"},
    {"trace-html", FLAG_TEXT(watcher, trace_path), "FILE", "Write a web page that shows what every pass did",
     FLAG_REPLACES},
    {"mlir-print-ir-before", FLAG_LIST(watcher, before), "PASSES", "Show the IR before these passes"},
    {"mlir-print-ir-after", FLAG_LIST(watcher, after), "PASSES", "Show the IR after these passes"},
    {"mlir-print-ir-before-all", FLAG_SWITCH(watcher, dumps.before_all), NULL, "Show the IR before each pass"},
    {"mlir-print-ir-after-all", FLAG_SWITCH(watcher, dumps.after_all), NULL, "Show the IR after each pass"},
    {"mlir-print-ir-after-change", FLAG_SWITCH(watcher, dumps.only_changed), NULL,
     "Of the dumps after passes, only those with changes"},
    {"mlir-print-ir-after-failure", FLAG_SWITCH(watcher, dumps.only_failed), NULL,
     "Show the IR only after a pass that fails"},
    {"mlir-print-ir-module-scope", FLAG_SWITCH(watcher, dumps.module_scope), NULL,
     "Show the whole module in each dump"},
    {"mlir-print-ir-tree-dir", FLAG_TEXT(watcher, dumps.tree_folder), "FOLDER",
     "Write each dump to a file under there"},
    {"mlir-timing", FLAG_SWITCH(watcher, timing), NULL, "Report the time of each pass"},
    {"mlir-timing-display", FLAG_CHOICE(watcher, timing_layout), "tree|list", "Lay that out by nesting or by time"},
    {"mlir-pass-statistics", FLAG_SWITCH(watcher, statistics), NULL, "Report what the passes have counted"},
    {"mlir-pass-statistics-display", FLAG_CHOICE(watcher, statistics_layout), "list|pipeline",
     "Sum that for each pass, or show each step"},
    {"mlir-pass-pipeline-crash-reproducer", FLAG_TEXT(watcher, reproducer_path), "FILE",
     "If the passes fail or crash, leave their input and pipeline there", FLAG_REPLACES},
    {"mlir-pass-pipeline-local-reproducer", FLAG_SWITCH(watcher, local_reproducer), NULL,
     "Have that hold only the pass at fault"},
    {"run-reproducer", FLAG_SWITCH(watcher, run_reproducer), NULL, "Run the pipeline that the input holds"},
    {0},
};

// The reproducer is written before the passes run and taken back if they succeed. That needs no signal handler, and so
// it also survives a kill, an interrupt and a stack that overflows.

static bool is_stream(const char *path) {
  struct stat file;
  return strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISREG(file.st_mode));
}

static bool take_back_reproducer(const watcher *watch) {
  output out;
  if (!watch->replaced)
    return unlink(watch->reproducer_path) == 0;
  if (!output_open(&out, watch->reproducer_path))
    return false;
  char bytes[BUFSIZ];
  for (size_t size; (size = fread(bytes, 1, sizeof bytes, watch->replaced));)
    mica_write_file((mica_str){bytes, size}, out.file);
  return output_close(&out, !ferror(watch->replaced));
}

static void end_reproducer(watcher *watch, mica_str text) {
  if (!text.size && watch->has_reproducer)
    watch->has_failed |= !take_back_reproducer(watch);
  else if (text.size && (watch->has_reproducer || output_save(watch->reproducer_path, text)))
    mica_diagnostic_emit(MICA_DIAGNOSTIC(watch->work->context, MICA_NOTE, MICA_LOC_UNKNOWN,
                                         "to see this failure again, give {} to --run-reproducer",
                                         watch->reproducer_path));
  if (watch->replaced)
    fclose(watch->replaced);
  watch->replaced = NULL;
  watch->has_reproducer = false;
}

static void keep_reproducer(mica_str text, bool has_ended, void *data) {
  watcher *watch = data;
  if (has_ended) {
    end_reproducer(watch, text);
  } else if (!watch->has_failed && !is_stream(watch->reproducer_path)) {
    if (!watch->has_reproducer)
      watch->replaced = fopen(watch->reproducer_path, "re");
    watch->has_failed = !output_save(watch->reproducer_path, text);
    watch->has_reproducer |= !watch->has_failed;
  }
}

// Dumps

static const char *join(mica_arena *arena, const text_list *names) {
  mica_buffer *joined = mica_buffer_create(arena);
  for (size_t i = 0; i < names->count; i++)
    mica_buffer_printf(joined, "%s,", names->items[i]);
  return mica_buffer_text(joined).data;
}

static bool wants_dumps(const watcher *watch) {
  const mica_dump_options *dumps = &watch->dumps;
  return watch->before->count || watch->after->count || dumps->before_all || dumps->after_all || dumps->only_failed;
}

static bool attach_dumps(const watcher *watch, mica_pipeline *pipeline, const mica_print_options *print) {
  mica_arena *arena = mica_arena_create(NULL);
  mica_dump_options options = watch->dumps;
  options.size = sizeof options;
  options.before = join(arena, watch->before);
  options.after = join(arena, watch->after);
  options.print = print;
  const bool is_attached = mica_pipeline_dump_ir(pipeline, &options, mica_write_file, stderr);
  mica_arena_destroy(arena);
  return is_attached;
}

static bool wants_progress(const watcher *watch) {
  const char *terminal = getenv("TERM");
  return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0) && !watch->print_changes &&
         !(wants_dumps(watch) && !watch->dumps.tree_folder);
}

// The whole

bool watcher_open(watcher *watch, workspace *work, bool splits_input) {
  watch->work = work;
  watch->timer = watch->timing ? mica_timer_create() : NULL;
  if (watch->trace_path && splits_input) {
    warnx("error: a trace shows one input, so --trace-html cannot go with --split-input-file");
    return false;
  }
  if (watch->local_reproducer && !watch->reproducer_path) {
    warnx("error: name the local reproducer's file with --mlir-pass-pipeline-crash-reproducer");
    return false;
  }
  return true;
}

// The page's failures to be written are told when its file is closed.
static bool write_trace(mica_str text, void *data) {
  mica_write_file(text, ((watcher *)data)->trace.file);
  return true;
}

bool watcher_attach(watcher *watch, mica_pipeline *pipeline, const mica_print_options *printing) {
  const mica_print_options print = printing_options(printing, watch->work, stderr);
  if (wants_dumps(watch) && !attach_dumps(watch, pipeline, &print))
    return false;
  if (watch->reproducer_path)
    mica_pipeline_keep_reproducer(pipeline, watch->local_reproducer, keep_reproducer, watch);
  if (watch->print_changes)
    mica_pipeline_print_changes(pipeline, &print, mica_write_file, stderr);
  if (watch->trace_path)
    mica_pipeline_trace_html(pipeline, &print, write_trace, watch);
  if (watch->statistics && watch->statistics_layout == STATISTICS_PIPELINE)
    mica_pipeline_report_statistics(pipeline, mica_write_file, stderr);
  if (wants_progress(watch))
    mica_pipeline_show_progress(pipeline, PROGRESS_DELAY, mica_write_file, stderr);
  // It comes last, so that a pass's time has none of the others' in it.
  mica_pipeline_time(pipeline, watch->timer);
  return true;
}

bool watcher_run(watcher *watch, mica_pipeline *pipeline, mica_op *root) {
  if ((watch->run_reproducer && !mica_pipeline_append_reproducer(pipeline)) ||
      (watch->trace_path && !output_open(&watch->trace, watch->trace_path)))
    return false;
  const bool succeeded = mica_pipeline_run(pipeline, root);
  return (!watch->trace_path || output_close(&watch->trace, true)) && succeeded && !watch->has_failed;
}

void watcher_close(watcher *watch) {
  if (watch->statistics && watch->statistics_layout == STATISTICS_LIST && watch->work->context)
    mica_statistics_print(watch->work->context, mica_write_file, stderr);
  mica_timer_set_phase(watch->timer, NULL);
  if (watch->timer)
    mica_timer_print(watch->timer, (mica_timer_layout)watch->timing_layout, mica_write_file, stderr);
  mica_timer_destroy(watch->timer);
}
