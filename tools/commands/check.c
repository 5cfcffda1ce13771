// `mica check`: tests dialects, or a file of rules, on programs that it makes up.
#include "commands.h"

#include "driver/output.h"
#include "driver/workspace.h"
#include "test/test_file.h"

#include <mica/check.h>
#include <mica/core.h>

#include <dirent.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

typedef struct request {
  const char *rules_path;
  mica_check_options options;
  workspace work;
} request;

static const flag check_flags[] = {
    {"patterns", FLAG_TEXT(request, rules_path), "FILE", "Check the rules in that file"},
    {"seed", FLAG_NUMBER(request, options.seed), "N", "Make other programs"},
    {"programs", FLAG_NUMBER(request, options.programs), "N", "Make N around each op; by default 200"},
    {0},
};

// Each test follows its error, which goes to the other stream.
static bool write_at_once(mica_str text, void *file) {
  return mica_write_file(text, file) && fflush(file) == 0;
}

static bool is_path(const char *operand) {
  return strpbrk(operand, "./") || strcmp(operand, "-") == 0;
}

// A sample may be an IR test. If it has flags, they may be what makes its input readable, so it is then passed over.
static bool add_sample(workspace *work, const char *path, mica_list *samples) {
  mica_arena *arena = mica_context_arena(work->context);
  test_file test;
  if (!test_file_read(&test, path, arena))
    return false;
  const bool is_optional = test.flags->count || test.status;
  mica_capture *capture = mica_capture_begin(work->context);
  const mica_op *root = workspace_read(work, mica_session_add_source(work->session, path, test.input, 1));
  mica_capture_end(capture, !is_optional);
  if (root)
    mica_list_push(samples, root);
  return root || is_optional;
}

static int is_ir_file(const struct dirent *entry) {
  return text_has_suffix(entry->d_name, ".mlir");
}

// A folder stands for the files of IR that are directly in it.
static bool add_samples(workspace *work, const char *path, mica_list *samples) {
  struct dirent **entries;
  const int count = scandir(path, &entries, is_ir_file, alphasort);
  if (count < 0)
    return add_sample(work, path, samples);
  bool are_read = true;
  for (int i = 0; i < count; i++) {
    are_read &= add_sample(
        work, mica_arena_printf(mica_context_arena(work->context), "%s/%s", path, entries[i]->d_name), samples);
    free(entries[i]);
  }
  free(entries);
  return are_read;
}

// Those that the flags have loaded, or all if they have loaded none.
static void add_default_dialects(const workspace *work, mica_list *dialects) {
  mica_context *bare = mica_context_create(work->session);
  const bool has_loaded = (work->plugins->count || work->dialect_files->count || work->irdl_files->count) &&
                          workspace_register_own(work, bare);
  for (mica_dialect *dialect = mica_dialect_first(work->context); dialect; dialect = mica_dialect_next(dialect)) {
    const mica_dialect *twin = has_loaded ? mica_dialect_find(bare, mica_dialect_name(dialect)) : NULL;
    if (!twin || mica_dialect_part(twin, 0)->ops != mica_dialect_part(dialect, 0)->ops)
      mica_list_push(dialects, dialect);
  }
  mica_context_destroy(bare);
}

static bool read_operands(const text_list *operands, workspace *work, mica_list *dialects, mica_list *samples) {
  bool are_read = true;
  for (size_t i = 0; are_read && i < operands->count; i++) {
    const char *operand = operands->items[i];
    const mica_dialect *dialect = is_path(operand) ? NULL : workspace_find_dialect(work, operand);
    if (dialect)
      mica_list_push(dialects, dialect);
    are_read = is_path(operand) ? add_samples(work, operand, samples) : dialect != NULL;
  }
  return are_read;
}

static bool check_all(const command_line *line, request *asked) {
  mica_context *context = asked->work.context;
  mica_list *dialects = mica_list_create(mica_context_arena(context)),
            *samples = mica_list_create(mica_context_arena(context));
  if (!read_operands(line->operands, &asked->work, dialects, samples))
    return false;
  if (!mica_list_count(dialects) && !asked->rules_path)
    add_default_dialects(&asked->work, dialects);
  if (!mica_list_count(dialects) && !asked->rules_path) {
    warnx("error: no dialect was added, so name one to check");
    return false;
  }
  asked->options.samples = mica_list_items(samples);
  asked->options.sample_count = mica_list_count(samples);
  bool is_sound =
      !asked->rules_path ||
      mica_rules_exercise(context, mica_session_open_source(asked->work.session, asked->rules_path), &asked->options);
  for (size_t i = 0; i < mica_list_count(dialects); i++)
    is_sound &= mica_dialect_exercise(mica_list_at(dialects, i), &asked->options);
  return output_flush_standard() && is_sound;
}

static bool run_check(const command_line *line, void *data) {
  request *asked = data;
  asked->work.single_thread = true; // The programs are too small to share out.
  const bool is_sound = workspace_open(&asked->work) && check_all(line, asked);
  workspace_close(&asked->work);
  return is_sound;
}

bool command_check(const invocation *call) {
  request asked = {.options = {MICA_CHECK_OPTIONS, "func", .write = write_at_once, .user_data = stdout},
                   .work.tool = &call->tool};
  const flag_group groups[] = {{"Checking", check_flags, &asked}, WORKSPACE_FLAGS(&asked.work), {0}};
  command_line line = {
      .usage = "[flags] [DIALECT...] [SAMPLE.mlir|FOLDER/...]",
      .summary =
          "Tests the syntax, folds, patterns, traits, effects and ranges of dialects on programs made from their\n"
          "tables and from the samples. With no DIALECT it takes those that its flags load, or else all.",
      .groups = groups,
      .most = SIZE_MAX,
  };
  return flags_run(call, &line, run_check, &asked);
}
