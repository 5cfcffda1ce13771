// `mica diff`: shows how two files of IR differ, whatever their names and locations.
#include "commands.h"

#include "driver/output.h"
#include "driver/workspace.h"

#include <mica/log.h>

#include <err.h>

// Git gives an external diff a path, then a file, hash and mode for each side, and for a renamed file two more.
enum { GIT_OPERANDS = 7, GIT_RENAME_OPERANDS = 9, GIT_OLD_FILE = 1, GIT_NEW_FILE = 4 };

typedef struct comparison {
  workspace work;
  bool *has_difference;
} comparison;

// Git's own files have made-up names. Returns NULL after telling the user why.
static const mica_source *open_side(const workspace *work, const char *path, const char *name) {
  const mica_source *source = mica_session_open_source(work->session, path);
  return source && name ? mica_session_add_source(work->session, name, mica_source_text(source), 1) : source;
}

static mica_diff_result compare(const workspace *work, const text_list *operands) {
  const bool is_for_git = operands->count > 2;
  const char *const *words = operands->items;
  const char *old_name = is_for_git ? words[0] : NULL;
  const char *new_name = operands->count == GIT_RENAME_OPERANDS ? words[GIT_OPERANDS] : old_name;
  const mica_source *before = open_side(work, words[is_for_git ? GIT_OLD_FILE : 0], old_name);
  const mica_source *after = before ? open_side(work, words[is_for_git ? GIT_NEW_FILE : 1], new_name) : NULL;
  if (!after)
    return MICA_DIFF_FAILED;
  const mica_diff_result result =
      mica_source_diff(work->context, before, after, workspace_has_color(work, stdout), mica_write_file, stdout);
  return output_flush_standard() ? result : MICA_DIFF_FAILED;
}

static bool run_diff(const command_line *line, void *data) {
  comparison *run = data;
  const size_t count = line->operands->count;
  if (count != 2 && count != GIT_OPERANDS && count != GIT_RENAME_OPERANDS) {
    warnx("error: name two files");
    return false;
  }
  run->work.allow_unregistered = true;
  const mica_diff_result result = workspace_open(&run->work) ? compare(&run->work, line->operands) : MICA_DIFF_FAILED;
  workspace_close(&run->work);
  // Git stops at any status but zero.
  *run->has_difference = result == MICA_DIFF_DIFFERENT && count == 2;
  return result != MICA_DIFF_FAILED;
}

bool command_diff(const invocation *call) {
  comparison run = {{.tool = &call->tool}, call->has_difference};
  const flag_group groups[] = {WORKSPACE_FLAGS(&run.work), {0}};
  command_line line = {
      .usage = "[flags] OLD NEW",
      .summary =
          "Shows how two files of IR differ, in any dialect, but for names, locations, comments and white space.\n"
          "Exits with 0 if they are the same, 1 if they differ, and 2 on trouble. It also takes the arguments\n"
          "that git gives an external diff.",
      .groups = groups,
      .most = GIT_RENAME_OPERANDS,
  };
  return flags_run(call, &line, run_diff, &run);
}
