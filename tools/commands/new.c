// `mica new`: writes a working plugin project, from the templates in new/embedded.
#include "commands.h"

#include "driver/output.h"
#include "driver/workspace.h"

#include <mica/core.h>

#include <err.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PLACEHOLDER "@NAME@"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct project_file {
  const char *path, *text; // A folder has no text.
} project_file;

// clang-format off
static const project_file project_files[] = {
    {"", NULL},
    {"tests", NULL},
    {".gitignore", "/build/\n*.so\n"},
    {"CMakeLists.txt", (const char[]){
#include "new/embedded/CMakeLists.txt.in.inc"
    0}},
    {"README.md", (const char[]){
#include "new/embedded/README.md.in.inc"
    0}},
    {PLACEHOLDER ".c", (const char[]){
#include "new/embedded/dialect.c.in.inc"
    0}},
    {PLACEHOLDER "-opt.c", (const char[]){
#include "new/embedded/opt.c.in.inc"
    0}},
    {"tests/round-trips-cancel.mlir", (const char[]){
#include "new/embedded/round-trips.mlir.in.inc"
    0}},
    {"tests/boxes-are-counted.mlir", (const char[]){
#include "new/embedded/counting.mlir.in.inc"
    0}},
    {"tests/a-value-must-fit-its-box.mlir", (const char[]){
#include "new/embedded/misfit.mlir.in.inc"
    0}},
};
// clang-format on

typedef struct project {
  const char *folder, *name;
  mica_arena *arena;
} project;

// Appends `text` with the project's name in it, and returns the whole.
static mica_str fill_in(const project *made, mica_buffer *filled, const char *text) {
  for (const char *found; (found = strstr(text, PLACEHOLDER)); text = found + strlen(PLACEHOLDER))
    mica_buffer_printf(filled, "%.*s%s", (int)(found - text), text, made->name);
  mica_buffer_append(filled, mica_str_from(text));
  return mica_buffer_text(filled);
}

static const char *path_of(const project *made, const project_file *file) {
  mica_buffer *path = mica_buffer_create(made->arena);
  mica_buffer_printf(path, "%s/", made->folder);
  return fill_in(made, path, file->path).data;
}

static bool make_folder(const char *path) {
  if (mkdir(path, ACCESSPERMS) == 0)
    return true;
  if (errno == EEXIST)
    warnx("error: %s exists already; remove it or choose another name", path);
  else
    warn("error: cannot make %s", path);
  return false;
}

static bool write_file(const project *made, const project_file *file) {
  const char *path = path_of(made, file);
  return file->text ? output_save(path, fill_in(made, mica_buffer_create(made->arena), file->text)) : make_folder(path);
}

// Writes all of it or nothing.
static bool write_project(const project *made) {
  size_t count = 0;
  while (count < MICA_COUNT(project_files) && write_file(made, &project_files[count]))
    count++;
  if (count == MICA_COUNT(project_files))
    return true;
  while (count > 0)
    remove(path_of(made, &project_files[--count]));
  return false;
}

static bool check_name(const workspace *work, const char *name) {
  const mica_dialect *namesake = mica_dialect_find(work->context, name);
  if (!strspn(name, LETTERS) || name[strspn(name, LETTERS "0123456789_")])
    warnx("error: '%s' cannot name a dialect; use letters, digits and underscores, and start with a letter", name);
  else if (namesake && !mica_dialect_part(namesake, 0)->gives_way)
    warnx("error: there is a dialect '%s' already; choose another name", name);
  else
    return true;
  return false;
}

static bool run_new(const command_line *line, void *data) {
  char *path = text_format("%s", flags_input(line));
  const project made = {flags_input(line), basename(path), mica_arena_create(NULL)};
  const bool done = workspace_open(data) && check_name(data, made.name) && write_project(&made);
  if (done)
    printf("Wrote the dialect in %s/%s.c. To build and test it, in that folder:\n"
           "  cmake -B build && cmake --build build && ctest --test-dir build\n",
           made.folder, made.name);
  workspace_close(data);
  mica_arena_destroy(made.arena);
  free(path);
  return done && output_flush_standard();
}

bool command_new(const invocation *call) {
  command_line line = {
      .usage = "NAME",
      .summary = "Makes the folder NAME, with a plugin that has a type, two ops, a fold, a pattern, a pass and tests.",
      .groups = (const flag_group[]){{0}},
      .least = 1,
      .most = 1,
  };
  return flags_run(call, &line, run_new, &(workspace){.tool = &call->tool});
}
