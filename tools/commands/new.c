// `mica new`: writes a working plugin project, from the templates in new/embedded.
#include "commands.h"

#include "driver/output.h"
#include "import/tablegen.h"

#include <mica/core.h>
#include <mica/dialect_file.h>

#include <err.h>
#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// The projects that have a file.
enum { IN_C = 1, ON_FILE = 2, ON_IMPORT = 4, ALL_PROJECTS = IN_C | ON_FILE };

typedef struct project_file {
  unsigned projects;
  const char *path, *text; // A folder has no text.
} project_file;

// clang-format off
static const project_file project_files[] = {
    {ALL_PROJECTS, "", NULL},
    {ALL_PROJECTS, "tests", NULL},
    {ALL_PROJECTS, ".gitignore", "/build/\n*.so\n"},
    {ALL_PROJECTS, "@NAME@-opt.c", (const char[]){
#include "new/embedded/opt.c.in.inc"
    0}},
    {IN_C, "CMakeLists.txt", (const char[]){
#include "new/embedded/CMakeLists.txt.in.inc"
    0}},
    {IN_C, "README.md", (const char[]){
#include "new/embedded/README.md.in.inc"
    0}},
    {IN_C, "@NAME@.c", (const char[]){
#include "new/embedded/dialect.c.in.inc"
    0}},
    {IN_C, "tests/round-trips-cancel.mlir", (const char[]){
#include "new/embedded/round-trips.mlir.in.inc"
    0}},
    {IN_C, "tests/boxes-are-counted.mlir", (const char[]){
#include "new/embedded/counting.mlir.in.inc"
    0}},
    {IN_C, "tests/a-value-must-fit-its-box.mlir", (const char[]){
#include "new/embedded/misfit.mlir.in.inc"
    0}},
    {ON_FILE, "CMakeLists.txt", (const char[]){
#include "new/embedded/hooks.CMakeLists.txt.in.inc"
    0}},
    {ON_FILE, "README.md", (const char[]){
#include "new/embedded/hooks.README.md.in.inc"
    0}},
    {ON_FILE, "@NAME@.c", (const char[]){
#include "new/embedded/hooks.c.in.inc"
    0}},
    {ON_FILE, "tests/an-unknown-op-is-refused.mlir", (const char[]){
#include "new/embedded/unknown-op.mlir.in.inc"
    0}},
    {ON_FILE, "@NAME@.dialect", "@FILE@"},
    {ON_IMPORT, "MISSING.txt", "@REPORT@"},
};
// clang-format on

typedef struct project {
  const char *folder, *name, *dialect;
  const char *file, *report; // The dialect file and the report of its import, if it has those.
  mica_arena *arena;
} project;

typedef struct request {
  text_list *sources;
  import_settings settings;
  workspace work;
} request;

static const flag new_flags[] = {
    {"from", FLAG_LIST(request, sources), "FILE",
     "Build on this FILE.dialect, or on the dialect in TableGen or its JSON"},
    {0},
};

// Writing it

// Appends a template with its placeholders filled in, and returns the whole. What is filled in is not searched again.
static mica_str fill_in(const project *made, mica_buffer *filled, const char *text) {
  const char *const values[][2] = {
      {"@NAME@", made->name}, {"@DIALECT@", made->dialect}, {"@FILE@", made->file}, {"@REPORT@", made->report}};
  for (mica_str rest = mica_str_from(text); rest.size;) {
    size_t which = 0;
    while (which < MICA_COUNT(values) && !text_take_prefix(&rest, values[which][0]))
      which++;
    if (which < MICA_COUNT(values)) {
      mica_buffer_append(filled, mica_str_from(values[which][1]));
    } else {
      mica_buffer_append(filled, (mica_str){rest.data, 1});
      rest = (mica_str){rest.data + 1, rest.size - 1};
    }
  }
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
  if (!(file->projects & ((made->file ? ON_FILE : IN_C) | (made->report ? ON_IMPORT : 0))))
    return true;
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

// Its dialect

// Names go into C and CMake as they are.
static bool check_spelling(const char *name) {
  const bool is_plain = strspn(name, LETTERS) && !name[strspn(name, LETTERS "0123456789_")];
  if (!is_plain)
    warnx("error: '%s' cannot name a dialect; use letters, digits and underscores, and start with a letter", name);
  return is_plain;
}

static bool check_name_is_free(const workspace *work, const char *name) {
  const mica_dialect *namesake = mica_dialect_find(work->context, name);
  const bool is_free = !namesake || mica_dialect_part(namesake, 0)->gives_way;
  if (!is_free)
    warnx("error: there is a dialect '%s' already; choose another name", name);
  return is_free;
}

static const mica_source *import_source(project *made, const request *wanted) {
  mica_buffer *file = mica_buffer_create(made->arena), *report = mica_buffer_create(made->arena);
  if (!import_tablegen(&wanted->work, &wanted->settings, wanted->sources, file, report))
    return NULL;
  made->report = mica_buffer_text(report).data;
  fputs(made->report, stderr);
  const char *name = mica_arena_printf(made->arena, "%s.dialect", made->name);
  return mica_session_add_source(wanted->work.session, name, mica_buffer_text(file), 1);
}

// The file is loaded, so that no project is written that would not work.
static bool take_dialect_file(project *made, const request *wanted) {
  const char *path = wanted->sources->items[0];
  const bool is_ready = wanted->sources->count == 1 && text_has_suffix(path, ".dialect");
  if (is_ready && (wanted->settings.name || wanted->settings.dialect))
    return warnx("error: --as and --dialect are for TableGen; a dialect file gives its own name"), false;
  const mica_source *source =
      is_ready ? mica_session_open_source(wanted->work.session, path) : import_source(made, wanted);
  mica_dialect *dialect = mica_dialect_load(wanted->work.context, source, NULL);
  if (!dialect || !mica_dialect_check_loaded(dialect))
    return false;
  made->file = mica_source_text(source).data;
  made->dialect = mica_dialect_name(dialect);
  return check_spelling(made->dialect);
}

static void print_next_steps(const project *made) {
  if (made->file)
    printf("Wrote the dialect in %s/%s.dialect, and a place for its hooks in %s.c.\n", made->folder, made->name,
           made->name);
  else
    printf("Wrote the dialect in %s/%s.c.\n", made->folder, made->name);
  if (made->report)
    printf("%s/MISSING.txt lists the hooks that are left to write.\n", made->folder);
  printf("To build and test it, in that folder:\n  cmake -B build && cmake --build build && ctest --test-dir build\n");
}

static bool run_new(const command_line *line, void *data) {
  request *wanted = data;
  const char *folder = flags_input(line);
  project made = {folder, basename(mica_arena_printf(line->arena, "%s", folder)), .arena = line->arena};
  const bool done =
      import_read_other_flags(line, &wanted->settings) && check_spelling(made.name) && workspace_open(&wanted->work) &&
      (wanted->sources->count ? take_dialect_file(&made, wanted) : check_name_is_free(&wanted->work, made.name)) &&
      write_project(&made);
  if (done)
    print_next_steps(&made);
  workspace_close(&wanted->work);
  return done && output_flush_standard();
}

bool command_new(const invocation *call) {
  text_list none = {0}; // A new project loads no other dialects.
  request wanted = {.work = {.tool = &call->tool, &none, &none, &none}};
  command_line line = {
      .usage = "[flags] NAME",
      .summary = "Makes the folder NAME, with a plugin and its tests. With no --from, that is a small dialect in C.",
      .groups = (const flag_group[]){{"The dialect", new_flags, &wanted}, IMPORT_FLAGS(&wanted.settings), {0}},
      .least = 1,
      .most = 1,
      .open = true,
  };
  return flags_run(call, &line, run_new, &wanted);
}
