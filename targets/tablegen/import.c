// Chooses the dialect, and drafts its file until Mica takes it.
#include "importer.h"

#include <mica/dialect_file.h>
#include <mica/print.h>
#include <mica/tablegen.h>

// The dialect

// Those that define some record of a class.
static string_list *dialects_with(const importer *job, const char *class_name, const char *field) {
  const record_list *defs = records_of_class(&job->records, class_name);
  string_list *names = mica_vector_create(job->arena);
  EACH_ITEM (def, defs) {
    const char *name = record_text(field ? record_def(&job->records, *def, field) : *def, "name");
    if (*name && !is_same(name, "builtin"))
      strings_add(names, name);
  }
  return names;
}

// The records also hold the dialects whose types or attributes this one uses, but seldom their ops.
static bool choose_dialect(importer *job, const mica_source *json, const char *wanted) {
  const string_list *with_ops = dialects_with(job, "Op", "opDialect");
  const string_list *names = with_ops->count && !wanted ? with_ops : dialects_with(job, "Dialect", NULL);
  const char *name = wanted ? wanted : names->count == 1 ? names->items[0] : "";
  const record_list *dialects = records_of_class(&job->records, "Dialect");
  EACH_ITEM (def, dialects)
    job->dialect = *name && is_same(record_text(*def, "name"), name) ? *def : job->dialect;
  if (job->dialect)
    return true;
  const char *file = mica_source_name(json), *listed = strings_join(job->arena, names, ", ");
  if (!names->count)
    return MICA_ERROR_AT(job->context, MICA_LOC_UNKNOWN, "{} defines no dialect", file);
  return wanted ? MICA_ERROR_AT(job->context, MICA_LOC_UNKNOWN, "{} has no dialect '{}', only {}", file, wanted, listed)
                : MICA_ERROR_AT(job->context, MICA_LOC_UNKNOWN, "{} has the dialects {}; choose one with --dialect",
                                file, listed);
}

static bool check_name(const importer *job, const char *name) {
  return (cpp_match(job->arena, name, "@", NULL) && !strchr(name, ':') && !strchr("0123456789", *name)) ||
         MICA_ERROR_AT(job->context, MICA_LOC_UNKNOWN, "'{}' cannot name a dialect; choose another name with --as",
                       name);
}

// In the file, a colon would end the name and start a summary.
static void leave_out_misnamed(const importer *job, const record_list *defs) {
  static const setback left_out = {LOSS_ALL, "Its name has a colon."};
  EACH_ITEM (def, defs)
    if (strchr(ir_name(job, *def), ':'))
      mica_map_set(job->setbacks, *def, &left_out);
}

static void draft(importer *job, const char *name, bool is_trial, mica_buffer *file) {
  job->name = name;
  job->is_trial = is_trial;
  job->tables = mica_vector_create(job->arena);
  job->table_names = mica_string_map_create(job->arena);
  job->translations = mica_map_create(job->arena);
  job->dependencies = mica_vector_create(job->arena);
  job->interfaces = mica_vector_create(job->arena);
  table *dialect = table_start(job, "dialect", name, job->dialect);
  const record_list *attrs = records_of_class(&job->records, "AttrOrTypeDef"),
                    *ops = records_of_class(&job->records, "Op");
  leave_out_misnamed(job, attrs);
  leave_out_misnamed(job, ops);
  EACH_ITEM (def, attrs)
    if (is_own(job, *def))
      leave_out_if_typed_text(job, *def);
  EACH_ITEM (def, attrs)
    if (is_own(job, *def) && *record_text(*def, "mnemonic"))
      import_attr_def(job, *def);
  EACH_ITEM (def, ops)
    if (is_own(job, *def))
      import_op(job, *def);
  table_set_list(job, dialect, "depends", job->dependencies);
  table_set(dialect, "keeps_unknown", "");
  write_dialect_file(job, file);
}

// Hooks that are never called. With them a trial checks the formats that wait for real ones.

static bool parse_nothing(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)parser, (void)fields, (void)user_data;
  return false;
}

static bool relate_nothing(mica_relation *relation) {
  (void)relation;
  return false;
}

static const mica_dialect_def *trial_hooks(const importer *job) {
  mica_arena *lasting = mica_context_arena(job->context);
  mica_op_def *op = MICA_NEW(lasting, mica_op_def, job->tables->count);
  mica_directive_def *directive = MICA_NEW(lasting, mica_directive_def, job->tables->count);
  mica_dialect_def *hooks = MICA_NEW(lasting, mica_dialect_def, 1);
  *hooks = (mica_dialect_def){MICA_DIALECT_PART, .ops = op, .directives = directive};
  EACH_ITEM (made, job->tables) {
    const bool relates = (*made)->awaited && is_same((*made)->awaited, "relate");
    if (is_same((*made)->kind, "directive"))
      *directive++ = (mica_directive_def){MICA_DIRECTIVE((*made)->name), .parse = parse_nothing};
    else if ((*made)->awaited)
      *op++ = (mica_op_def){MICA_HOOKS(op, (*made)->name), .relate = relates ? relate_nothing : NULL,
                            .infer_results = relates ? NULL : relate_nothing};
  }
  return hooks;
}

// Trials

static const table *table_at_line(const importer *job, uint32_t line) {
  const table *found = NULL;
  EACH_ITEM (made, job->tables)
    found = (*made)->line <= line ? *made : found;
  return found;
}

static bool is_in_format(const table *made, uint32_t line) {
  const char *key = "";
  EACH_ITEM (member, made->members)
    key = member->line <= line ? member->key : key;
  return is_same(key, "format");
}

static const char *objection_in(const importer *job, const mica_diagnostic *error, const char *name) {
  mica_buffer *text = mica_buffer_create(job->arena);
  mica_diagnostic_print(error, MICA_STYLE_MESSAGE, mica_write_buffer, text);
  return mica_arena_printf(job->arena, "Refused: %s",
                           snippet_replace(job->arena, mica_buffer_text(text).data, job->name, name));
}

// Gives up a little more of the table that an error or a warning is about. Returns false if there is none to give up.
static bool retreat(const importer *job, const mica_diagnostic *error, const char *name) {
  mica_span span = {0};
  mica_loc_find_span(job->context, mica_diagnostic_loc(error), &span);
  const table *made = table_at_line(job, span.line);
  if (!made || !made->source || made->source == job->dialect || made->lost == LOSS_ALL)
    return false;
  const loss least = !is_in_format(made, span.line) ? LOSS_DETAILS
                     : is_same(made->kind, "op")    ? LOSS_INFERENCE
                                                    : LOSS_FORMAT;
  setback *suffered = MICA_NEW(job->arena, setback, 1);
  *suffered = (setback){made->lost < least ? least : made->lost + 1, objection_in(job, error, name)};
  mica_map_set(job->setbacks, made->source, suffered);
  return true;
}

typedef enum verdict { TAKEN, RETREATED, HOPELESS } verdict;

// A dialect cannot be taken out of a context, so each trial has a name of its own.
static verdict run_trial(importer *job, const char *name, size_t round) {
  mica_buffer *file = mica_buffer_create(job->arena);
  draft(job, mica_arena_printf(job->arena, "%s_trial%zu", name, round), true, file);
  const mica_source *source =
      mica_session_add_source(mica_context_session(job->context), job->name, mica_buffer_text(file), 1);
  mica_capture *capture = mica_capture_begin(job->context);
  verdict reached = mica_dialect_check(mica_dialect_load(job->context, source, trial_hooks(job))) ? TAKEN : HOPELESS;
  for (const mica_diagnostic *error = mica_capture_first(capture); error; error = mica_diagnostic_next(error))
    if (retreat(job, error, name))
      reached = RETREATED;
  mica_capture_end(capture, reached == HOPELESS);
  return reached;
}

static bool import(importer *job, const char *name, mica_buffer *file, mica_buffer *report) {
  index_classes(job);
  verdict reached = RETREATED;
  for (size_t round = 1; reached == RETREATED; round++)
    reached = run_trial(job, name, round);
  if (reached == HOPELESS)
    return false;
  draft(job, name, false, file);
  write_report(job, report);
  return true;
}

bool mica_tablegen_import(mica_context *context, const mica_source *json, const mica_import_options *options,
                          mica_write_fn write, void *user_data) {
  if (!write)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "mica_tablegen_import was given a null 'write'");
  mica_import_options wanted;
  mica_table_read(&wanted, sizeof wanted, options);
  mica_arena *arena = mica_arena_create(context);
  mica_buffer *file = mica_buffer_create(arena), *report = mica_buffer_create(arena);
  importer job = {context, arena, .setbacks = mica_map_create(arena)};
  bool is_done = json && records_read(&job.records, arena, json) && choose_dialect(&job, json, wanted.dialect);
  const char *name = wanted.name ? wanted.name : record_text(job.dialect, "name");
  is_done = is_done && check_name(&job, name) && import(&job, name, file, report) &&
            write(mica_buffer_text(file), user_data) &&
            (!wanted.write_report || wanted.write_report(mica_buffer_text(report), wanted.report_data));
  mica_arena_destroy(arena);
  return is_done;
}
