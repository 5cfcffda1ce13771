// `mica opt` and `mica-opt`: reads IR, verifies it, runs passes and prints it, with the flags and output of `mlir-opt`.
#include "commands.h"

#include "driver/output.h"
#include "opt/emitting.h"
#include "opt/expectations.h"
#include "opt/passes.h"
#include "opt/printing.h"
#include "opt/round_trip.h"
#include "opt/watching.h"

#include <mica/bytecode.h>
#include <mica/dialect.h>

#include <string.h>

#define SPLIT_MARKER "// -----"

typedef struct opt {
  const char *output_path, *input_marker, *output_marker;
  uint32_t expect;
  bool round_trip, show_dialects, list_passes;
  workspace work;
  pass_settings passes;
  mica_print_options printing;
  emitting emit;
  watcher watch;

  const command_line *line;
  mica_pipeline *pipeline;
  output out;
} opt;

static const flag opt_flags[] = {
    {"o", FLAG_TEXT(opt, output_path), "FILE", "Write there, and only on success", FLAG_REPLACES},
    {"split-input-file", FLAG_TEXT(opt, input_marker), "MARKER", "Treat each part between `" SPLIT_MARKER "` as a file",
     .implied = SPLIT_MARKER},
    {"output-split-marker", FLAG_TEXT(opt, output_marker), "MARKER", "Write this line between the parts"},
    {"verify-diagnostics", FLAG_CHOICE(opt, expect), EXPECT_MODES,
     "Succeed if diagnostics match the `expected-error` comments", .implied = "all"},
    {"verify-roundtrip", FLAG_SWITCH(opt, round_trip), NULL, "Check that the input reads back as it is printed"},
    {"show-dialects", FLAG_SWITCH(opt, show_dialects), NULL, "List the dialects"},
    {"list-passes", FLAG_SWITCH(opt, list_passes), NULL, "List the passes and their options"},
    {0},
};

static void list_dialects(const mica_context *context, FILE *file) {
  const char *separator = "Available Dialects: ";
  for (const mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect)) {
    fprintf(file, "%s%s", separator, mica_dialect_name(dialect));
    separator = ",";
  }
  fputc('\n', file);
}

static bool print(const opt *run, const mica_op *root) {
  mica_print_options options = printing_options(&run->printing, &run->work, run->out.file);
  options.verified |=
      !run->watch.run_reproducer && (run->passes.verify_each || !passes_are_requested(&run->passes, run->line));
  return mica_op_print(root, &options, mica_write_file, run->out.file) && fputc('\n', run->out.file) != EOF;
}

static bool transform(opt *run, const mica_source *source) {
  const size_t errors = mica_session_error_count(run->work.session);
  mica_timer_set_phase(run->watch.timer, "Parser");
  mica_op *root = workspace_read(&run->work, source);
  mica_timer_set_phase(run->watch.timer, NULL);
  if (!root || (run->round_trip && !round_trip_check(&run->work, root)) ||
      !watcher_run(&run->watch, run->pipeline, root) || mica_context_is_halted(run->work.context))
    return false;
  mica_timer_set_phase(run->watch.timer, "Output");
  const bool printed = run->emit.is_bytecode ? emitting_write(&run->emit, root, run->out.file) : print(run, root);
  // A misused handle is reported without failing any of the calls above.
  return printed && !mica_context_is_halted(run->work.context) && mica_session_error_count(run->work.session) == errors;
}

static bool process(opt *run, const mica_source *source) {
  if (run->expect == EXPECT_NONE)
    return transform(run, source);
  expectations *expected = expectations_begin(&run->work, source, (expect_mode)run->expect);
  transform(run, source);
  return expectations_end(expected);
}

static bool start_pipeline(opt *run) {
  run->pipeline = passes_create_pipeline(&run->passes, run->line, &run->work);
  return run->pipeline && watcher_attach(&run->watch, run->pipeline, &run->printing);
}

static void end_pipeline(opt *run) {
  if (run->pipeline)
    mica_pipeline_destroy(run->pipeline);
  run->pipeline = NULL;
}

// Each part has a context of its own, and keeps the line numbers of the whole file.
static bool process_parts(opt *run, const mica_source *whole) {
  mica_str rest = mica_source_text(whole);
  bool succeeded = true;
  text_take_prefix(&rest, run->input_marker); // No part comes before a marker that opens the file.
  for (uint32_t line = 1;;) {
    const char *marker = text_find(rest, run->input_marker);
    const mica_str part = {rest.data, marker ? (size_t)(marker - rest.data) : rest.size};
    succeeded &= process(run, mica_session_add_source(run->work.session, mica_source_name(whole), part, line));
    if (!marker)
      return succeeded;
    line += (uint32_t)text_count_lines(part);
    rest = (mica_str){marker, rest.size - part.size};
    text_take_prefix(&rest, run->input_marker);
    fprintf(run->out.file, "%s\n", run->output_marker);
    end_pipeline(run);
    if (!workspace_renew(&run->work) || !start_pipeline(run))
      return false;
  }
}

// A marker in bytecode is only somebody's data.
static bool has_parts(const opt *run, mica_str text) {
  return run->input_marker && *run->input_marker && !text_take_prefix(&text, MICA_BYTECODE_MAGIC) &&
         text_find(text, run->input_marker);
}

static bool produce(opt *run) {
  if (run->show_dialects)
    list_dialects(run->work.context, run->out.file);
  if (run->list_passes)
    passes_list(run->work.context, run->out.file);
  if (run->show_dialects || run->list_passes)
    return true;
  const mica_source *source = mica_session_open_source(run->work.session, flags_input(run->line));
  if (!source)
    return false;
  output_set_source(&run->out, flags_input(run->line));
  const bool is_split = has_parts(run, mica_source_text(source));
  return emitting_check(&run->emit, run->out.file, is_split) && (is_split ? process_parts : process)(run, source);
}

static bool run_opt(const command_line *line, void *data) {
  opt *run = data;
  run->line = line;
  run->work.shows_ops &= run->expect == EXPECT_NONE; // No test expects those notes.
  const bool done = watcher_open(&run->watch, &run->work, run->input_marker && *run->input_marker) &&
                    workspace_open(&run->work) && start_pipeline(run) && output_open(&run->out, run->output_path) &&
                    output_close(&run->out, produce(run));
  end_pipeline(run);
  watcher_close(&run->watch);
  workspace_close(&run->work);
  return done;
}

bool command_opt(const invocation *call) {
  opt run = {.output_marker = SPLIT_MARKER,
             .work.tool = &call->tool,
             .passes = PASS_DEFAULTS,
             .printing = PRINTING_DEFAULTS,
             .emit = EMITTING_DEFAULTS};
  const flag_group groups[] = {
      {"Input and output", opt_flags, &run},
      PASS_FLAGS(&run.passes),
      WATCHING_FLAGS(&run.watch),
      PRINTING_FLAGS(&run.printing),
      EMITTING_FLAGS(&run.emit),
      WORKSPACE_FLAGS(&run.work),
      {0},
  };
  command_line line = {
      .usage = "[flags] [FILE]",
      .summary =
          "Reads MLIR's text or bytecode from FILE or standard input, verifies it, runs passes and prints the result.\n"
          "Each pass is a flag, such as --cse or --canonicalize='top-down=false', and they run in the order given.",
      .groups = groups,
      .most = 1,
      .open = true,
  };
  return flags_run(call, &line, run_opt, &run);
}
