// Runs llvm-tblgen, which knows TableGen's language, and hands its records to the importer.
#include "tablegen.h"

#include "driver/process.h"

#include <mica/tablegen.h>

#include <err.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const flag import_flags[] = {
    {"I", FLAG_LIST(import_settings, folders), "FOLDER",
     "Look for included files there, as in /usr/lib/llvm-22/include"},
    {"dialect", FLAG_TEXT(import_settings, dialect), "NAME", "Take this dialect, if the files have several"},
    {"as", FLAG_TEXT(import_settings, name), "NAME", "Give the dialect another name"},
    {"tblgen", FLAG_TEXT(import_settings, tblgen), "PROGRAM", "Use this llvm-tblgen, and not the newest on PATH"},
    {0},
};

bool import_read_other_flags(const command_line *line, import_settings *settings) {
  for (size_t i = 0; i < line->others->count; i++) {
    if (*line->others->items[i] != 'I')
      return flags_refuse(line, line->others->items[i], NULL);
    MICA_VECTOR_PUSH(settings->folders, line->others->items[i] + 1);
  }
  return true;
}

// TableGen reads one file, so it is given one that includes them all.
static bool add_input(const char *path, mica_buffer *includes, text_list *arguments, mica_arena *arena) {
  char whole[PATH_MAX];
  if (!realpath(path, whole))
    return warn("error: cannot read %s", path), false;
  mica_buffer_append(includes, MICA_STR("include \""));
  for (const char *next = whole; *next; next++)
    mica_buffer_printf(includes, "%s%c", strchr("\"\\", *next) ? "\\" : "", *next);
  mica_buffer_append(includes, MICA_STR("\"\n"));
  MICA_VECTOR_PUSH(arguments, mica_arena_printf(arena, "-I=%s", dirname(whole)));
  return true;
}

static mica_str run_tblgen(const text_list *arguments, mica_str input, mica_arena *arena) {
  process_result result;
  if (!process_run(&(process_request){arguments->items[0], arguments->items, .input = input}, arena, &result))
    return (mica_str){0};
  fputs(result.errors.data, stderr);
  if (result.status)
    warnx("error: %s did not take the input%s", arguments->items[0],
          text_find(result.errors, "could not find include") ? "; name the folders of included files with -I" : "");
  return result.status ? (mica_str){0} : result.output;
}

// The JSON, whose data is NULL after telling the user why.
static mica_str dump_records(const import_settings *settings, const text_list *paths, mica_arena *arena) {
  const char *tblgen = settings->tblgen ? settings->tblgen : process_find_llvm_tool("llvm-tblgen", arena);
  if (!tblgen)
    return warnx("error: reading TableGen needs llvm-tblgen on PATH; on Debian, install llvm-22"), (mica_str){0};
  text_list *arguments = mica_vector_create(arena);
  MICA_VECTOR_PUSH(arguments, tblgen);
  MICA_VECTOR_PUSH(arguments, "--dump-json");
  for (size_t i = 0; i < settings->folders->count; i++)
    MICA_VECTOR_PUSH(arguments, mica_arena_printf(arena, "-I=%s", settings->folders->items[i]));
  mica_buffer *includes = mica_buffer_create(arena);
  for (size_t i = 0; i < paths->count; i++)
    if (!add_input(paths->items[i], includes, arguments, arena))
      return (mica_str){0};
  MICA_VECTOR_PUSH(arguments, NULL);
  return run_tblgen(arguments, mica_buffer_text(includes), arena);
}

static const mica_source *open_records(const workspace *work, const import_settings *settings, const text_list *paths) {
  if (paths->count == 1 && (text_has_suffix(paths->items[0], ".json") || strcmp(paths->items[0], "-") == 0))
    return mica_session_open_source(work->session, paths->items[0]);
  const mica_str json = dump_records(settings, paths, mica_context_arena(work->context));
  return json.data ? mica_session_add_source(work->session, paths->items[0], json, 1) : NULL;
}

bool import_tablegen(const workspace *work, const import_settings *settings, const text_list *paths, mica_buffer *file,
                     mica_buffer *report) {
  const mica_import_options options = {MICA_IMPORT_OPTIONS, .dialect = settings->dialect, .name = settings->name,
                                       .write_report = mica_write_buffer, .report_data = report};
  return mica_tablegen_import(work->context, open_records(work, settings, paths), &options, mica_write_buffer, file);
}
