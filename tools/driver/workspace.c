// Turns the flags that all commands share into a session and a context, and reads IR into them.
#include "workspace.h"

#include <mica/dialect_file.h>
#include <mica/dialects.h>
#include <mica/ir.h>
#include <mica/irdl.h>
#include <mica/memory.h>
#include <mica/plugin.h>
#include <mica/print.h>
#include <mica/reading.h>
#include <mica/verify.h>

#include <err.h>

enum { DIAGNOSTICS_TEXT, DIAGNOSTICS_JSON };
enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

const flag workspace_flags[] = {
    {"load-dialect-plugin", FLAG_LIST(workspace, plugins), "FILE", "Load a plugin's dialects and passes", FLAG_CONSUMES,
     .alias = "load-pass-plugin"},
    {"dialect-file", FLAG_LIST(workspace, dialect_files), "FILE", "Load the dialect in a dialect file", FLAG_READS},
    {"irdl-file", FLAG_LIST(workspace, irdl_files), "FILE", "Load the dialects that a file defines in IRDL",
     FLAG_CONSUMES},
    {"allow-unregistered-dialect", FLAG_SWITCH(workspace, allow_unregistered), NULL,
     "Admit ops, types and attributes that no dialect defines"},
    {"no-implicit-module", FLAG_SWITCH(workspace, no_implicit_module), NULL,
     "Take the file's one op as the root, with no module around it"},
    {"threads", FLAG_NUMBER(workspace, threads), "N", "Use at most N threads; 0 for one on each core"},
    {"mlir-disable-threading", FLAG_SWITCH(workspace, single_thread), NULL, "The same as --threads=1"},
    {"memory-limit", FLAG_BYTES(workspace, memory_limit), "BYTES", "Stop with an error past this much, such as 500M"},
    {"check-handles", FLAG_SWITCH(workspace, check_handles), NULL, "Report any use of erased IR by a pass or plugin"},
    {"diagnostics", FLAG_CHOICE(workspace, diagnostics), "text|json", "How to write errors; JSON is an object a line"},
    {"mlir-print-op-on-diagnostic", FLAG_SWITCH(workspace, shows_ops), NULL,
     "Show the op that a diagnostic is about in a note"},
    {"remarks-filter", FLAG_TEXT(workspace, remarks.texts[ALL_REMARKS]), "REGEX",
     "Say what the passes with such names did, declined and found"},
    {"remarks-filter-passed", FLAG_TEXT(workspace, remarks.texts[MICA_REMARK_PASSED]), "REGEX", "Only what they did"},
    {"remarks-filter-missed", FLAG_TEXT(workspace, remarks.texts[MICA_REMARK_MISSED]), "REGEX",
     "Only what they declined"},
    {"remarks-filter-failed", FLAG_TEXT(workspace, remarks.texts[MICA_REMARK_FAILED]), "REGEX",
     "Only what they were asked for in vain"},
    {"remarks-filter-analyse", FLAG_TEXT(workspace, remarks.texts[MICA_REMARK_ANALYSIS]), "REGEX",
     "Only what they found"},
    {"color", FLAG_CHOICE(workspace, color), "auto|always|never", "Whether to use colour", .implied = "always"},
    {0},
};

bool workspace_has_color(const workspace *work, FILE *file) {
  return work->color == COLOR_AUTO ? mica_file_has_color(file) : work->color == COLOR_ALWAYS;
}

void workspace_report(const mica_diagnostic *diagnostic, void *work) {
  const mica_diagnostic_style style = ((const workspace *)work)->diagnostics == DIAGNOSTICS_JSON ? MICA_STYLE_JSON
                                      : workspace_has_color(work, stderr)                        ? MICA_STYLE_COLOR
                                                                                                 : MICA_STYLE_PLAIN;
  mica_diagnostic_print(diagnostic, style, mica_write_file, stderr);
}

static void show_op(mica_diagnostic *diagnostic, const mica_op *op, void *unused) {
  (void)unused;
  enum { SHOWN_ELEMENTS = 16 };
  const mica_print_options options = {MICA_PRINT_OPTIONS, .generic = true, .local_scope = true, .elide = true,
                                      .elide_above = SHOWN_ELEMENTS};
  mica_arena *arena = mica_arena_create(mica_op_context(op));
  MICA_ADD_NOTE(diagnostic, mica_op_loc(op), "the op is {}", mica_op_text(op, &options, arena));
  mica_arena_destroy(arena);
}

bool workspace_open(workspace *work) {
  mica_session *session = work->session = mica_session_create(work->tool->name);
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, work->allow_unregistered);
  mica_session_set_option(session, MICA_OPTION_THREADS, work->single_thread ? 1 : work->threads);
  mica_session_set_option(session, MICA_OPTION_MEMORY_LIMIT, work->memory_limit);
  mica_session_set_option(session, MICA_OPTION_CHECK_HANDLES, work->check_handles);
  mica_session_set_handler(session, workspace_report, work);
  mica_session_set_annotator(session, work->shows_ops ? show_op : NULL, NULL);
  return remark_filters_install(&work->remarks, session) && workspace_renew(work);
}

static bool load_irdl(workspace *work, const char *path) {
  workspace with_module = *work;
  with_module.no_implicit_module = false;
  mica_op *root = mica_dialect_register(work->context, mica_irdl_dialect()) ? workspace_load(&with_module, path) : NULL;
  const bool is_loaded = mica_irdl_load(root);
  if (root)
    mica_op_erase(root);
  return is_loaded;
}

// They are checked once all are there, since they may depend on each other.
static bool load_dialect_files(const workspace *work) {
  const text_list *paths = work->dialect_files;
  mica_dialect **dialects = MICA_SCRATCH(work->context, mica_dialect *, paths->count);
  for (size_t i = 0; i < paths->count; i++)
    if (!(dialects[i] =
              mica_dialect_load(work->context, mica_session_open_source(work->session, paths->items[i]), NULL)))
      return false;
  bool are_sound = true;
  for (size_t i = 0; i < paths->count; i++)
    are_sound &= mica_dialect_check_loaded(dialects[i]);
  return are_sound;
}

bool workspace_register_own(const workspace *work, mica_context *context) {
  const mica_tool_def *tool = work->tool;
  return tool->setup ? tool->setup(context, tool->user_data) : mica_dialect_register_all(context);
}

bool workspace_renew(workspace *work) {
  mica_context_destroy(work->context);
  mica_context *context = work->context = mica_context_create(work->session);
  if (!workspace_register_own(work, context))
    return false;
  for (size_t i = 0; i < work->plugins->count; i++)
    if (!mica_plugin_load(context, work->plugins->items[i]))
      return false;
  for (size_t i = 0; i < work->irdl_files->count; i++)
    if (!load_irdl(work, work->irdl_files->items[i]))
      return false;
  return load_dialect_files(work) && !mica_context_is_halted(context);
}

mica_op *workspace_read(workspace *work, const mica_source *source) {
  enum { ERROR_LIMIT = 20 };
  const mica_reading_options options = {MICA_READING_OPTIONS, .no_implicit_module = work->no_implicit_module,
                                        .error_limit = work->stops_at_first_error ? 1 : ERROR_LIMIT};
  mica_op *root = mica_parse_source_with(work->context, source, &options);
  return root && mica_op_verify(root) ? root : NULL;
}

mica_op *workspace_load(workspace *work, const char *path) {
  const mica_source *source = mica_session_open_source(work->session, path);
  return source ? workspace_read(work, source) : NULL;
}

mica_dialect *workspace_find_dialect(const workspace *work, const char *name) {
  mica_dialect *found = mica_dialect_find(work->context, name);
  if (found)
    return found;
  text_list *names = mica_vector_create(mica_context_scratch(work->context));
  for (const mica_dialect *dialect = mica_dialect_first(work->context); dialect; dialect = mica_dialect_next(dialect))
    MICA_VECTOR_PUSH(names, mica_dialect_name(dialect));
  const char *nearest = mica_nearest_name(mica_str_from(name), names->items, names->count);
  if (nearest)
    warnx("error: there is no dialect '%s'; did you mean '%s'?", name, nearest);
  else
    warnx("error: there is no dialect '%s'; --load-dialect-plugin adds a plugin's", name);
  return NULL;
}

void workspace_close(workspace *work) {
#ifdef MICA_SANITIZED
  const bool tidy = true;
#else
  const bool tidy = work->plugins->count || work->tool->setup; // Others' dialects may have work to do when released.
#endif
  if (!tidy)
    return;
  mica_context_destroy(work->context);
  mica_session_destroy(work->session);
  remark_filters_release(&work->remarks);
}
