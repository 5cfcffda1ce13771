// The IR before and after passes, with MLIR's headings and its layout of files.
#include "context/missing.h"
#include "ir/layout.h"
#include "support/table.h"
#include "watch/report.h"

#include <mica/debug.h>

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

// Leaves room in a file's name for the op's name before it.
enum { SYMBOL_IN_PATH = 120 };

typedef struct dumper {
  mica_context *context;
  mica_dump_options options;
  mica_print_options print;
  mica_map *before, *after; // The tables of the passes that are named.
  mica_map *file_counts;    // By the path of a folder, as a string attribute.
  mica_write_fn write;
  void *user_data;
} dumper;

static bool write_dump(const dumper *dumps, const mica_op *op, const mica_pass *pass, const char *moment,
                       bool has_failed, mica_write_fn write, void *user_data) {
  output out;
  output_start(&out, write, user_data);
  PUT(&out, "// -----// IR Dump ");
  put_text(&out, moment);
  put_pass_title(&out, pass->step->def);
  put_text(&out, has_failed ? " Failed (" : " (");
  put_text(&out, pass->step->def->name);
  PUT(&out, ") ");
  if (dumps->options.module_scope) {
    put_op_heading(&out, op);
    put_char(&out, ' ');
    while (op_parent(op))
      op = op_parent(op);
  }
  PUT(&out, "//----- //\n");
  mica_op_print(op, &dumps->print, put_piece, &out);
  PUT(&out, "\n\n");
  return output_finish(&out);
}

// Files

// No name can lead out of the tree, or need quotes in a shell.
static void put_path_part(output *out, mica_str name) {
  for (size_t i = 0; i < name.size && i < SYMBOL_IN_PATH; i++) {
    const char c = name.data[i];
    put_char(out, is_letter(c) || is_digit(c) || c == '-' ? c : (char)'_');
  }
}

static const char *path_text(output *path) {
  *output_reserve(path) = 0;
  return path->start;
}

static void make_folders(output *path) {
  path_text(path);
  for (char *slash = path->start; (slash = strchr(slash + 1, '/'));) {
    *slash = 0;
    mkdir(path->start, ACCESSPERMS);
    *slash = '/';
  }
}

static void put_folder(output *path, const mica_op *op) {
  const mica_attr *name = mica_op_attr(op, "sym_name");
  put_path_part(path, op->kind->name);
  put_char(path, '_');
  put_path_part(path, name ? mica_attr_string_value(name) : MICA_STR("no-symbol-name"));
  put_char(path, '/');
}

// A folder for each op from the outermost in, and then the number of each folder's latest dump. Ops whose folders
// have the same name share the count, so no dump replaces another.
static void put_path(const dumper *dumps, output *path, const mica_op *op, const mica_pass *pass) {
  mica_list *ops = mica_list_create(&pass->thread->scratch), *folders = mica_list_create(&pass->thread->scratch);
  for (const mica_op *outer = op; outer; outer = op_parent(outer))
    mica_list_push(ops, outer);
  put_text(path, *dumps->options.tree_folder ? dumps->options.tree_folder : ".");
  put_char(path, '/');
  while (mica_list_count(ops)) {
    put_folder(path, mica_list_pop(ops));
    mica_list_push(folders, mica_attr_string(dumps->context, output_since(path, 0)));
  }
  for (size_t i = 0, count = mica_list_count(folders); i < count; i++) {
    const uintptr_t used = (uintptr_t)mica_map_get(dumps->file_counts, mica_list_at(folders, i));
    const uintptr_t number = used && i + 1 < count ? used - 1 : used;
    mica_map_set(dumps->file_counts, mica_list_at(folders, i), (const void *)(number + 1));
    put_unsigned(path, number);
    put_char(path, '_');
  }
  put_path_part(path, mica_str_from(pass->step->def->name));
  PUT(path, ".mlir");
}

static bool save_dump(const dumper *dumps, const mica_op *op, const mica_pass *pass, const char *moment,
                      bool has_failed) {
  const mica_mark mark = arena_mark(&pass->thread->scratch);
  output path = output_in_memory();
  put_path(dumps, &path, op, pass);
  arena_rewind(&pass->thread->scratch, mark);
  make_folders(&path);
  FILE *file = fopen(path_text(&path), "we");
  bool is_saved = file && write_dump(dumps, op, pass, moment, has_failed, mica_write_file, file);
  is_saved &= file && fclose(file) == 0;
  if (!is_saved)
    MICA_ERROR_AT(dumps->context, MICA_LOC_UNKNOWN, "cannot write {}: {}", path.start, strerror(errno));
  output_finish(&path);
  return is_saved;
}

// The instrument

static bool dump(const dumper *dumps, const mica_op *op, const mica_pass *pass, const char *moment, bool has_failed) {
  return dumps->options.tree_folder ? save_dump(dumps, op, pass, moment, has_failed)
                                    : write_dump(dumps, op, pass, moment, has_failed, dumps->write, dumps->user_data);
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *data) {
  const dumper *dumps = data;
  const bool is_wanted = dumps->options.before_all || mica_map_get(dumps->before, pass->step->def);
  return !is_wanted || dump(dumps, op, pass, "Before ", false);
}

static bool after_pass(mica_op *op, const mica_pass *pass, bool succeeded, void *data) {
  const dumper *dumps = data;
  const mica_dump_options *options = &dumps->options;
  const bool is_chosen = options->after_all || mica_map_get(dumps->after, pass->step->def) ||
                         (options->only_failed && !mica_map_count(dumps->after));
  const bool is_news = !succeeded || (!options->only_failed && (!options->only_changed || mica_pass_has_changed(pass)));
  return !is_chosen || !is_news || dump(dumps, op, pass, "After ", !succeeded);
}

static bool refuse_name(mica_arena *arena, mica_str typed) {
  mica_list *names = mica_list_create(arena);
  for (const mica_pass_def *def; (def = mica_pass_at(arena->context, mica_list_count(names)));)
    mica_list_push(names, def->name);
  const char *nearest = mica_nearest_name(typed, mica_list_items(names), mica_list_count(names));
  return MICA_ERROR_AT(arena->context, MICA_LOC_UNKNOWN,
                       nearest ? "there is no pass '{}' to show the IR around; did you mean '{}'?"
                               : "there is no pass '{}' to show the IR around",
                       typed, nearest);
}

// NULL after a diagnostic.
static mica_map *find_passes(mica_arena *arena, const char *names) {
  mica_map *passes = mica_map_create(arena);
  while (names && *(names += strspn(names, ", "))) {
    const mica_str name = mica_arena_copy(arena, (mica_str){names, strcspn(names, ", ")});
    const mica_pass_def *def = mica_pass_find(arena->context, name.data);
    if (!def && !refuse_name(arena, name))
      return NULL;
    if (def->pipeline && !MICA_ERROR_AT(arena->context, MICA_LOC_UNKNOWN,
                                        "'{}' stands for other passes, so name those: {}", name, def->pipeline))
      return NULL;
    mica_map_set(passes, def, def);
    names += name.size;
  }
  return passes;
}

bool mica_pipeline_dump_ir(mica_pipeline *pipeline, const mica_dump_options *options, mica_write_fn write,
                           void *user_data) {
  dumper *dumps = MICA_NEW(pipeline->arena, dumper, 1);
  *dumps = (dumper){pipeline->context, .file_counts = mica_map_create(pipeline->arena), write, user_data};
  table_read(&dumps->options, sizeof dumps->options, options);
  if (!dumps->options.tree_folder)
    WARN_IF_NULL(pipeline->context, write);
  table_read(&dumps->print, sizeof dumps->print, dumps->options.print);
  dumps->print.size = sizeof dumps->print;
  dumps->print.verified = false;
  dumps->print.color &= !dumps->options.tree_folder;
  if (!(dumps->before = find_passes(pipeline->arena, dumps->options.before)) ||
      !(dumps->after = find_passes(pipeline->arena, dumps->options.after)))
    return false;
  mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .before_pass = before_pass,
                                                            .after_pass = after_pass, .user_data = dumps});
  return true;
}
