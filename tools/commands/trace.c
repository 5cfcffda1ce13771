// `mica trace`: shows what each pass did, from the log of any compiler that is built on MLIR.
#include "commands.h"

#include "driver/output.h"
#include "opt/passes.h"

#include <mica/log.h>

typedef struct tracing {
  const char *input_path, *page_path;
  bool print_changes, check_semantics;
  mica_semantics_options semantics;
  workspace work;

  output page;
  bool has_page;
} tracing;

static const flag trace_flags[] = {
    {"o", FLAG_TEXT(tracing, page_path), "FILE", "Write a web page that shows what every pass did", FLAG_WRITES},
    {"print-changes", FLAG_SWITCH(tracing, print_changes), NULL, "Show a diff for each pass, as it does by default"},
    {"input", FLAG_TEXT(tracing, input_path), "FILE", "The IR before the first pass", FLAG_READS},
    {"check-semantics", FLAG_SWITCH(tracing, check_semantics), NULL,
     "Run the dumps, and name the first pass that changed a result"},
    {0},
};

// The page's failures to be written are told when its file is closed.
static bool write_page(mica_str text, void *data) {
  tracing *run = data;
  run->has_page = true;
  mica_write_file(text, run->page.file);
  return true;
}

static bool trace(tracing *run, const char *path) {
  const bool prints_changes = run->print_changes || (!run->page_path && !run->check_semantics);
  mica_log_options options = {MICA_LOG_OPTIONS,
                              .semantics = run->check_semantics ? &run->semantics : NULL,
                              .write_changes = prints_changes ? mica_write_file : NULL,
                              .changes_data = stdout,
                              .color = workspace_has_color(&run->work, stdout),
                              .write_page = run->page_path ? write_page : NULL,
                              .page_data = run};
  if ((run->input_path && !(options.input = mica_session_open_source(run->work.session, run->input_path))) ||
      (run->page_path && !output_open(&run->page, run->page_path)))
    return false;
  const bool succeeded = mica_log_trace(run->work.context, path, &options);
  const bool is_saved = !run->page_path || output_close(&run->page, run->has_page);
  return output_flush_standard() && is_saved && succeeded;
}

static bool run_trace(const command_line *line, void *data) {
  tracing *run = data;
  run->work.allow_unregistered = true;
  const bool done = workspace_open(&run->work) && trace(run, flags_input(line));
  workspace_close(&run->work);
  return done;
}

bool command_trace(const invocation *call) {
  tracing run = {.semantics = {MICA_SEMANTICS_OPTIONS}, .work.tool = &call->tool};
  const flag_group groups[] = {
      {"Tracing", trace_flags, &run}, SEMANTICS_FLAGS(&run.semantics), WORKSPACE_FLAGS(&run.work), {0}};
  command_line line = {
      .usage = "[flags] LOG",
      .summary = "Shows what each pass did, in any dialect. LOG is what a compiler writes to standard error under\n"
                 "--mlir-print-ir-after-all or -before-all, or a folder from --mlir-print-ir-tree-dir.",
      .groups = groups,
      .least = 1,
      .most = 1,
  };
  return flags_run(call, &line, run_trace, &run);
}
