// `mica reduce`: shrinks a file for as long as a command still finds a fault in it.
#include "commands.h"

#include "driver/output.h"
#include "driver/process.h"
#include "opt/printing.h"

#include <mica/core.h>
#include <mica/reduce.h>

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct reduction {
  const char *test, *output_path;
  uint64_t timeout;
  workspace work;
  mica_print_options printing;

  const char *script, *candidate;
  double seconds;    // What each test may take.
  mica_arena *arena; // Of no context, so that the best so far outlasts the memory limit.
  mica_buffer *best;
  size_t tests, first_lines, best_lines, reported_lines;
  bool failed;
} reduction;

static const flag reduce_flags[] = {
    {"test", FLAG_TEXT(reduction, test), "COMMAND", "A shell command that exits with 0 while the fault shows"},
    {"o", FLAG_TEXT(reduction, output_path), "FILE", "Keep the best so far there", FLAG_REPLACES},
    {"timeout", FLAG_NUMBER(reduction, timeout), "SECONDS", "Give up on a test after this; by default 10x the first"},
    {0},
};

static bool run_test(reduction *run, mica_str text, process_result *result) {
  const char *const arguments[] = {"sh", "-c", run->script, "mica-reduce", run->candidate, NULL};
  run->tests++;
  return output_save(run->candidate, text) &&
         process_run(&(process_request){"/bin/sh", arguments, .input = MICA_STR(""), .seconds = run->seconds},
                     run->arena, result);
}

// A log gets a line only when the size has halved.
static void show_progress(reduction *run) {
  if (isatty(STDERR_FILENO))
    fprintf(stderr, "\r%zu lines after %zu tests\033[K", run->best_lines, run->tests);
  else if (run->best_lines <= run->reported_lines / 2)
    fprintf(stderr, "%zu lines after %zu tests\n", run->reported_lines = run->best_lines, run->tests);
}

static bool is_replaceable(const char *path) {
  struct stat file;
  return path && strcmp(path, "-") != 0 && (lstat(path, &file) != 0 || S_ISREG(file.st_mode));
}

static bool keep(reduction *run, mica_str text) {
  mica_buffer_truncate(run->best, 0);
  mica_buffer_append(run->best, text);
  run->best_lines = text_count_lines(text);
  return !is_replaceable(run->output_path) || output_save(run->output_path, text);
}

static mica_verdict judge(const mica_op *root, mica_str text, void *user_data) {
  (void)root;
  reduction *run = user_data;
  process_result result = {0};
  if (process_is_interrupted())
    return MICA_VERDICT_STOP;
  const mica_mark mark = mica_arena_mark(run->arena);
  run->failed = !run_test(run, text, &result) || (result.status == 0 && !keep(run, text));
  mica_arena_rewind(run->arena, mark);
  show_progress(run);
  return run->failed ? MICA_VERDICT_STOP : result.status == 0 ? MICA_VERDICT_SHOWS : MICA_VERDICT_GONE;
}

static bool test_original(reduction *run, mica_str text) {
  enum { SLACK_FACTOR = 10, SLACK_SECONDS = 2, A_DAY = 24 * 60 * 60 };
  process_result result;
  run->seconds = run->timeout ? (double)run->timeout : A_DAY;
  if (!run_test(run, text, &result))
    return false;
  if (result.status != 0) {
    warnx("error: the test must exit with 0 on the input as Mica prints it, but %s",
          process_is_interrupted() ? "was interrupted"
          : result.timed_out       ? "ran out of time"
                                   : "does not");
    fputs(result.errors.data, stderr);
  }
  run->seconds = run->timeout ? run->seconds : result.seconds * SLACK_FACTOR + SLACK_SECONDS;
  return result.status == 0 && keep(run, text);
}

static bool reduce(reduction *run, mica_op *root) {
  mica_print_options options = printing_options(&run->printing, &run->work, stdout);
  options.color = false;
  if (!test_original(run, mica_op_text(root, &options, mica_context_scratch(run->work.context))))
    return false;
  run->first_lines = run->reported_lines = run->best_lines;
  const bool finished = mica_op_reduce(root, &options, judge, run);
  fprintf(stderr, "%s%s %zu lines to %zu in %zu tests\n", isatty(STDERR_FILENO) ? "\r\033[K" : "",
          finished ? "Reduced" : "Stopped early, having reduced", run->first_lines, run->best_lines, run->tests);
  return output_save(run->output_path, mica_buffer_text(run->best)) && !run->failed &&
         !mica_context_is_halted(run->work.context);
}

static bool reduce_in_folder(reduction *run, mica_op *root) {
  const char *temporary = getenv("TMPDIR");
  char *folder = mica_arena_printf(run->arena, "%s/mica-reduce-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
  if (!mkdtemp(folder)) {
    warn("error: cannot make %s", folder);
    return false;
  }
  run->candidate = mica_arena_printf(run->arena, "%s/candidate.mlir", folder);
  run->script = strstr(run->test, "$1") || strstr(run->test, "$@")
                    ? run->test
                    : mica_arena_printf(run->arena, "%s \"$1\"", run->test);
  const bool done = reduce(run, root);
  unlink(run->candidate);
  rmdir(folder);
  return done;
}

static bool run_reduce(const command_line *line, void *data) {
  reduction *run = data;
  if (!run->test) {
    warnx("error: say how to tell the fault with --test COMMAND");
    return false;
  }
  run->work.single_thread = true; // So that no other thread can take an interrupt.
  mica_op *root = workspace_open(&run->work) ? workspace_load(&run->work, flags_input(line)) : NULL;
  process_defer_interrupts();
  run->arena = line->arena;
  run->best = mica_buffer_create(run->arena);
  const bool done = root && reduce_in_folder(run, root);
  workspace_close(&run->work);
  return done;
}

bool command_reduce(const invocation *call) {
  reduction run = {.work = {&call->tool, .allow_unregistered = true}, .printing = PRINTING_DEFAULTS};
  const flag_group groups[] = {
      {"Reducing", reduce_flags, &run}, PRINTING_FLAGS(&run.printing), WORKSPACE_FLAGS(&run.work), {0}};
  command_line line = {
      .usage = "[flags] FILE --test COMMAND",
      .summary =
          "Prints the smallest valid IR that it finds for which COMMAND still exits with 0. COMMAND gets a file's\n"
          "path as $1, or else as its last argument. An interrupt gives the best so far.",
      .groups = groups,
      .least = 1,
      .most = 1,
  };
  return flags_run(call, &line, run_reduce, &run);
}
