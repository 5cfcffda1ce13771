// A history as one web page: the files in embedded/, with the history between them as JSON. Lines and events are
// stored by column, which is small and quick to load. embedded/model.js reads it.
#include "attr/storage.h"
#include "diagnostic/excerpt.h"
#include "text/json.h"
#include "trace/history.h"

enum { QUOTED_SOURCE_SIZE = 240, NAMED_PARTS = 32, MOST_COLUMNS = 6 };

static const char PAGE[] = {
#include "trace/embedded/page.html.inc"
    0};
static const char STYLE[] = {
#include "trace/embedded/page.css.inc"
    0};
// The files make one script, so what runs as one of them loads may use only those before it.
// clang-format off
static const char SCRIPT[] = {
#include "trace/embedded/model.js.inc"
#include "trace/embedded/names.js.inc"
#include "trace/embedded/lineage.js.inc"
#include "trace/embedded/search.js.inc"
#include "trace/embedded/elements.js.inc"
#include "trace/embedded/markup.js.inc"
#include "trace/embedded/comparison.js.inc"
#include "trace/embedded/listing.js.inc"
#include "trace/embedded/graphs.js.inc"
#include "trace/embedded/layout.js.inc"
#include "trace/embedded/drawing.js.inc"
#include "trace/embedded/inspector.js.inc"
#include "trace/embedded/passes.js.inc"
#include "trace/embedded/findings.js.inc"
#include "trace/embedded/messages.js.inc"
#include "trace/embedded/state.js.inc"
#include "trace/embedded/actions.js.inc"
#include "trace/embedded/input.js.inc"
    0};
// clang-format on

// Strings with a line break after each, which become one JSON string.
typedef struct string_table {
  output text;
  mica_map *indices; // From one.
} string_table;

// Columns of numbers. Each becomes one JSON string of the differences between them, which are mostly small.
typedef struct number_table {
  const char *const *names;
  size_t width;
  output columns[MOST_COLUMNS];
  int64_t last_row[MOST_COLUMNS];
} number_table;

typedef struct page {
  const history *past;
  mica_arena *arena;
  json_t *data;
  string_table files, patterns, sources, source_labels;
  number_table places;
} page;

static string_table open_table(mica_arena *arena) {
  return (string_table){output_in_memory(), mica_map_create(arena)};
}

// Makes one string of what was written since `start`.
static void end_string(output *out, size_t start) {
  for (char *c = out->start + start; (c = memchr(c, '\n', (size_t)(out->next - c)));)
    *c = ' ';
  put_char(out, '\n');
}

static void add_string(output *out, mica_str text) {
  const size_t start = output_since(out, 0).size;
  put_str(out, text);
  end_string(out, start);
}

// The index of a string attribute, or -1 for NULL.
static int64_t index_in(string_table *table, const mica_attr *string) {
  if (string && !mica_map_get(table->indices, string)) {
    mica_map_set(table->indices, string, (const void *)(mica_map_count(table->indices) + 1));
    add_string(&table->text, attr_str(string));
  }
  return string ? (int64_t)(uintptr_t)mica_map_get(table->indices, string) - 1 : -1;
}

static void close_table(const page *document, const char *name, string_table *table) {
  json_object_set_new(document->data, name, json_of_text(output_since(&table->text, 0)));
  output_finish(&table->text);
}

static number_table open_columns(const char *const *names, size_t width) {
  number_table table = {.names = names, .width = width};
  for (size_t i = 0; i < width; i++)
    table.columns[i] = output_in_memory();
  return table;
}

static void add_row(number_table *table, const int64_t *row) {
  for (size_t i = 0; i < table->width; i++) {
    put_char(&table->columns[i], ',');
    put_signed(&table->columns[i], row[i] - table->last_row[i]);
    table->last_row[i] = row[i];
  }
}

static void close_columns(const page *document, const char *name, number_table *table) {
  json_t *columns = json_object();
  for (size_t i = 0; i < table->width; i++) {
    json_object_set_new(columns, table->names[i], json_of_text(output_since(&table->columns[i], 0)));
    output_finish(&table->columns[i]);
  }
  json_object_set_new(document->data, name, columns);
}

// Places

static mica_str source_near(const mica_source *source, const mica_span *span) {
  const mica_str line = source ? mica_source_line(source, span->line) : (mica_str){0};
  if (line.size <= QUOTED_SOURCE_SIZE)
    return line;
  const size_t before = QUOTED_SOURCE_SIZE / 4, last = line.size - QUOTED_SOURCE_SIZE;
  const size_t start = span->column > before ? span->column - before : 0;
  return (mica_str){line.data + (start < last ? start : last), QUOTED_SOURCE_SIZE};
}

// Writes the names in the first `*budget` parts of a location.
static void put_labels(output *out, size_t start, mica_loc loc, size_t *budget) {
  if (mica_loc_kind_of(loc) == MICA_LOC_KIND_NAME) {
    put_separator(out, output_since(out, start).size);
    put_str(out, attr_str(mica_loc_label(loc)));
  }
  for (size_t i = 0; i < mica_loc_part_count(loc) && *budget; i++) {
    --*budget;
    put_labels(out, start, mica_loc_part(loc, i), budget);
  }
}

static void add_place(page *document, mica_loc loc) {
  mica_span span = {0};
  mica_context *context = document->past->context;
  const bool is_in_file = mica_loc_find_span(context, loc, &span);
  add_row(&document->places, (int64_t[]){index_in(&document->files, span.file), span.line, span.column});
  const mica_source *source = is_in_file ? source_find_held(context->session, attr_str(span.file), span.line) : NULL;
  add_string(&document->sources.text, source_near(source, &span));
  source_drop(source);
  output *labels = &document->source_labels.text;
  const size_t start = output_since(labels, 0).size;
  put_labels(labels, start, loc, &(size_t){NAMED_PARTS});
  end_string(labels, start);
}

// The index of a location among the places, or -1 if it is unknown.
static int64_t place_of(page *document, mica_loc loc) {
  mica_map *indices = document->sources.indices;
  const void *key = (const void *)(uintptr_t)loc;
  if (loc == MICA_LOC_UNKNOWN)
    return -1;
  if (!mica_map_get(indices, key)) {
    mica_map_set(indices, key, (const void *)(mica_map_count(indices) + 1));
    add_place(document, loc);
  }
  return (int64_t)(uintptr_t)mica_map_get(indices, key) - 1;
}

// The history

static void add_lines(page *document) {
  static const char *const NAMES[] = {"owner", "ordinal", "indentation", "added", "removed", "place"};
  number_table lines = open_columns(NAMES, MICA_COUNT(NAMES));
  string_table texts = open_table(document->arena);
  for (const history_line *line = document->past->first; line; line = line->next) {
    const int64_t ordinal = line->is_label ? -1 : (int64_t)line->ordinal;
    const int64_t removed = line->removed == NEVER_REMOVED ? 0 : line->removed;
    const int64_t place = place_of(document, line->loc);
    add_row(&lines, (int64_t[]){(int64_t)line->owner, ordinal, line->indentation, line->added, removed, place});
    add_string(&texts.text, line->text);
  }
  close_columns(document, "lines", &lines);
  close_table(document, "texts", &texts);
}

// What lived only within one pass has no line to click on.
static void add_events(page *document) {
  static const char *const NAMES[] = {"owner", "step", "kind", "pattern"};
  number_table events = open_columns(NAMES, MICA_COUNT(NAMES));
  const history *past = document->past;
  for (const history_event *event = past->events.items; event < past->events.items + past->events.count; event++)
    if (past->owners.items[event->owner].first_line)
      add_row(&events, (int64_t[]){(int64_t)event->owner, event->step, event->kind,
                                   index_in(&document->patterns, event->pattern)});
  close_columns(document, "events", &events);
}

static void add_origins(const page *document) {
  static const char *const NAMES[] = {"value", "origin"};
  number_table origins = open_columns(NAMES, MICA_COUNT(NAMES));
  for (size_t id = 0; id < document->past->owners.count; id++)
    if (document->past->owners.items[id].origin)
      add_row(&origins, (int64_t[]){(int64_t)id, (int64_t)document->past->owners.items[id].origin});
  close_columns(document, "origins", &origins);
}

static void add_steps(const page *document) {
  for (size_t i = 0; i < document->past->steps.count; i++) {
    const history_step *step = &document->past->steps.items[i];
    if (step->name)
      json_array_append_new(json_object_get(document->data, "steps"),
                            json_pack("{sI so so sI sI sI sb}", "number", (json_int_t)i, "name",
                                      json_of_text(mica_str_from(step->name)), "anchor",
                                      json_of_text(mica_str_from(step->anchor)), "runs", (json_int_t)step->runs,
                                      "addedOps", (json_int_t)step->added_ops, "microseconds",
                                      (json_int_t)(step->seconds * 1e6), "hasFailed", step->has_failed));
  }
}

static void add_messages(const page *document) {
  static const char *const SEVERITIES[] = {
      [MICA_ERROR] = "error", [MICA_WARNING] = "warning", [MICA_REMARK] = "remark", [MICA_NOTE] = "note"};
  for (size_t i = 0; i < document->past->messages.count; i++) {
    const history_message *message = &document->past->messages.items[i];
    json_array_append_new(json_object_get(document->data, "messages"),
                          json_pack("{sI ss so}", "step", (json_int_t)message->step, "severity",
                                    SEVERITIES[message->severity], "text", json_of_text(message->text)));
  }
}

// The page

// With no `<` in it, no text can end the element that holds the data.
static int put_script_data(const char *text, size_t size, void *out) {
  const char *end = text + size;
  for (const char *angle; (angle = memchr(text, '<', (size_t)(end - text))); text = angle + 1) {
    put_str(out, (mica_str){text, (size_t)(angle - text)});
    PUT(out, "\\u003c");
  }
  put_str(out, (mica_str){text, (size_t)(end - text)});
  return 0;
}

static void put_data(output *out, const history *past) {
  static const char *const PLACE_NAMES[] = {"file", "line", "column"};
  mica_arena *arena = mica_arena_create(past->context);
  page document = {.past = past,
                   .arena = arena,
                   .data = json_pack("{s[] s[] sb}", "steps", "messages", "isInferred", past->is_inferred),
                   .files = open_table(arena),
                   .patterns = open_table(arena),
                   .sources = open_table(arena),
                   .source_labels = open_table(arena),
                   .places = open_columns(PLACE_NAMES, MICA_COUNT(PLACE_NAMES))};
  add_steps(&document);
  add_messages(&document);
  add_lines(&document);
  add_events(&document);
  add_origins(&document);
  close_columns(&document, "places", &document.places);
  close_table(&document, "sourceLabels", &document.source_labels);
  close_table(&document, "files", &document.files);
  close_table(&document, "patterns", &document.patterns);
  close_table(&document, "sources", &document.sources);
  json_dump_callback(document.data, put_script_data, out, JSON_COMPACT);
  json_decref(document.data);
  mica_arena_destroy(arena);
}

// Writes the page up to a mark, and returns what follows the mark.
static const char *put_until(output *out, const char *text, const char *mark) {
  const char *found = strstr(text, mark);
  put_str(out, (mica_str){text, (size_t)(found - text)});
  return found + strlen(mark);
}

bool history_print_page(const history *past, mica_write_fn write, void *user_data) {
  output out;
  output_start(&out, write, user_data);
  const char *rest = put_until(&out, PAGE, "/* STYLE */");
  put_text(&out, STYLE);
  rest = put_until(&out, rest, "/* DATA */");
  put_data(&out, past);
  rest = put_until(&out, rest, "/* SCRIPT */");
  put_text(&out, SCRIPT);
  put_text(&out, rest);
  return output_finish(&out);
}
