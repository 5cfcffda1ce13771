// `mica test`: runs IR tests. Each runs in a process of its own, so that a crash fails one test, and in its own folder
// with its input on standard input, so that nothing it prints depends on where the project is.
#include "commands.h"

#include "driver/output.h"
#include "driver/process.h"
#include "test/test_file.h"

#include <err.h>
#include <errno.h>
#include <fts.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

typedef struct runner {
  bool update;
  const char *tool;
  text_list *plugins, *dialect_files;
  uint64_t timeout;

  const invocation *call;
  size_t passed, updated, failed;
} runner;

static const flag test_flags[] = {
    {"update", FLAG_SWITCH(runner, update), NULL, "Rewrite what each test expects, for you to review"},
    {"tool", FLAG_TEXT(runner, tool), "PROGRAM", "Run this in place of `mica opt`"},
    {"timeout", FLAG_NUMBER(runner, timeout), "SECONDS",
     "Fail a test that takes longer; by default 60, and 0 for never"},
    {"load-dialect-plugin", FLAG_LIST(runner, plugins), "FILE", "Load a plugin in every test",
     .alias = "load-pass-plugin"},
    {"dialect-file", FLAG_LIST(runner, dialect_files), "FILE", "Load a dialect file in every test"},
    {0},
};

// Running one

static const char *absolute(const char *path, mica_arena *arena) {
  char here[PATH_MAX];
  return *path != '/' && getcwd(here, sizeof here) ? mica_arena_printf(arena, "%s/%s", here, path) : path;
}

static void add_paths(text_list *arguments, const char *option, const text_list *paths, mica_arena *arena) {
  for (size_t i = 0; i < paths->count; i++) {
    MICA_VECTOR_PUSH(arguments, option);
    MICA_VECTOR_PUSH(arguments, absolute(paths->items[i], arena));
  }
}

static const char *const *arguments_for(const runner *run, const test_file *test, mica_arena *arena) {
  text_list *arguments = mica_vector_create(arena);
  const char *tool = run->tool ? run->tool : run->call->tool.name;
  MICA_VECTOR_PUSH(arguments, strchr(tool, '/') ? absolute(tool, arena) : tool);
  MICA_VECTOR_APPEND(arguments, test->command->items, test->command->count);
  if (!run->tool && !test->command->count)
    MICA_VECTOR_PUSH(arguments, "opt");
  add_paths(arguments, "--load-dialect-plugin", run->plugins, arena);
  add_paths(arguments, "--dialect-file", run->dialect_files, arena);
  MICA_VECTOR_APPEND(arguments, test->flags->items, test->flags->count);
  MICA_VECTOR_PUSH(arguments, NULL);
  return arguments->items;
}

static bool execute(const runner *run, const test_file *test, const char *path, mica_arena *arena,
                    process_result *result) {
  const char *const *arguments = arguments_for(run, test, arena);
  const process_request request = {run->tool ? arguments[0] : "/proc/self/exe", arguments,
                                   dirname(mica_arena_printf(arena, "%s", path)), test->input, (double)run->timeout};
  return process_run(&request, arena, result);
}

// Judging it

// Editors add and remove line breaks at the end of a file, so those do not count.
static mica_str trimmed(mica_str text) {
  while (text.size && (text.data[text.size - 1] == '\n' || text.data[text.size - 1] == '\r'))
    text.size--;
  return text;
}

// A line, of which only a carriage return at the end does not count.
static mica_str take_whole_line(mica_str *rest) {
  const char *start = rest->data;
  text_take_line(rest);
  return trimmed((mica_str){start, (size_t)(rest->data - start)});
}

// Moves both texts to their first difference, and says whether there is one.
static bool find_difference(mica_str *expected, mica_str *actual) {
  while (expected->size && actual->size) {
    mica_str expected_rest = *expected, actual_rest = *actual;
    if (!mica_str_equal(take_whole_line(&expected_rest), take_whole_line(&actual_rest)))
      return true;
    *expected = expected_rest;
    *actual = actual_rest;
  }
  return expected->size || actual->size;
}

static void show_lines(char sign, mica_str text) {
  enum { SHOWN_LINES = 8 };
  for (int i = 0; i < SHOWN_LINES && text.size; i++) {
    const mica_str line = take_whole_line(&text);
    printf("%c %.*s\n", sign, (int)line.size, line.data);
  }
  if (text.size)
    printf("%c ...\n", sign);
}

static bool agrees(const runner *run, const char *path, const test_file *test, const char *stream, mica_str expected,
                   mica_str actual) {
  const char *start = expected.size ? expected.data : NULL;
  expected = trimmed(expected);
  actual = trimmed(actual);
  if (!find_difference(&expected, &actual))
    return true;
  if (run->update)
    return false;
  const size_t line =
      1 + text_count_lines((mica_str){test->input.data, start ? (size_t)(expected.data - test->input.data) : 0});
  printf("%s:%zu: standard %s differs (- expected, + actual)\n", path, line, stream);
  show_lines('-', expected);
  show_lines('+', actual);
  if (expected.size && actual.size && mica_str_equal(text_take_line(&expected), text_take_line(&actual)))
    printf("%s:%zu: the difference is in the blanks at the end of this line\n", path, line);
  return false;
}

// Returns the counter that the test adds to. A wrong status is never updated away.
static size_t *judge(runner *run, const char *path, const test_file *test, const process_result *result) {
  const mica_str printed = result->output, errors = result->errors;
  if (result->status != test->status) {
    if (result->timed_out)
      printf("%s:1: the tool ran out of time\n", path);
    else if (result->status < 0)
      printf("%s:1: the tool crashed: %s\n", path, strsignal(-result->status));
    else
      printf("%s:1: the exit status is %d, not %d\n", path, result->status, test->status);
    mica_write_file(errors, stdout);
    return &run->failed;
  }
  const bool same_output = agrees(run, path, test, "output", test->output, printed);
  if (agrees(run, path, test, "error", test->errors, errors) && same_output)
    return &run->passed;
  if (!run->update || !test_file_update(test, path, trimmed(printed), trimmed(errors)))
    return &run->failed;
  printf("%s: updated\n", path);
  return &run->updated;
}

static void run_test(runner *run, const char *path) {
  size_t *counter = &run->failed;
  mica_arena *arena = mica_arena_create(NULL);
  test_file test;
  process_result result;
  if (test_file_read(&test, path, arena) && execute(run, &test, path, arena, &result))
    counter = judge(run, path, &test, &result);
  ++*counter;
  mica_arena_destroy(arena);
}

// Finding them

static int compare_names(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_test(const FTSENT *entry) {
  return entry->fts_info == FTS_F && (entry->fts_level == FTS_ROOTLEVEL || text_has_suffix(entry->fts_name, ".mlir"));
}

static bool run_tests(const command_line *line, void *data) {
  runner *run = data;
  MICA_VECTOR_PUSH(line->operands, NULL);
  FTS *tree = fts_open((char *const *)line->operands->items, FTS_LOGICAL, compare_names);
  for (FTSENT *entry; tree && (entry = fts_read(tree));)
    if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
      warnx("error: cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
      run->failed++;
    } else if (entry->fts_level != FTS_ROOTLEVEL && strcmp(entry->fts_name, "inputs") == 0) {
      fts_set(tree, entry, FTS_SKIP);
    } else if (is_test(entry)) {
      run_test(run, entry->fts_path);
    }
  if (tree)
    fts_close(tree);
  if (run->passed + run->updated + run->failed == 0) {
    warnx("error: found no .mlir file to run");
    return false;
  }
  printf("%zu passed, ", run->passed);
  if (run->update)
    printf("%zu updated, ", run->updated);
  printf("%zu failed\n", run->failed);
  return output_flush_standard() && !run->failed;
}

bool command_test(const invocation *call) {
  enum { DEFAULT_TIMEOUT = 60 };
  runner run = {.call = call, .timeout = DEFAULT_TIMEOUT};
  command_line line = {
      .usage = "[flags] PATH...",
      .summary = "Runs each test, and each .mlir file in each folder but those in a folder named `inputs`.",
      .groups = (const flag_group[]){{"Flags", test_flags, &run}, {0}},
      .least = 1,
      .most = SIZE_MAX,
  };
  return flags_run(call, &line, run_tests, &run);
}
