// A history as one web page: the files in embedded/, with the history between them as JSON. Lines and events are
// stored by column, which is small and quick to load. embedded/model.js reads it.
#include "attr/storage.h"
#include "diagnostic/excerpt.h"
#include "text/json.h"
#include "trace/history.h"

enum { QUOTED_SOURCE_SIZE = 240 };

static const char PAGE[] = {
#include "trace/embedded/page.html.inc"
    0};
static const char STYLE[] = {
#include "trace/embedded/page.css.inc"
    0};
// clang-format off
static const char SCRIPT[] = {
#include "trace/embedded/model.js.inc"
#include "trace/embedded/markup.js.inc"
#include "trace/embedded/listing.js.inc"
#include "trace/embedded/graph.js.inc"
#include "trace/embedded/inspector.js.inc"
#include "trace/embedded/main.js.inc"
    0};
// clang-format on

// Strings with a line break after each, which become one JSON string.
typedef struct string_table {
  output text;
  mica_map *indices; // From one.
} string_table;

typedef struct page {
  const history *past;
  mica_arena *arena;
  json_t *data;
  string_table files, patterns, sources;
} page;

static string_table open_table(mica_arena *arena) {
  return (string_table){output_in_memory(), mica_map_create(arena)};
}

static void add_string(output *out, mica_str text) {
  const size_t start = output_since(out, 0).size;
  put_str(out, text);
  for (char *c = out->start + start; (c = memchr(c, '\n', (size_t)(out->next - c)));)
    *c = ' ';
  put_char(out, '\n');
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

// Appends a row to an object of columns.
static void add_row(json_t *columns, const char *const *names, const int64_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!json_object_get(columns, names[i]))
      json_object_set_new(columns, names[i], json_array());
    json_array_append_new(json_object_get(columns, names[i]), json_integer(values[i]));
  }
}

static mica_str source_near(const mica_source *source, const mica_span *span) {
  const mica_str line = source ? mica_source_line(source, span->line) : (mica_str){0};
  if (line.size <= QUOTED_SOURCE_SIZE)
    return line;
  const size_t before = QUOTED_SOURCE_SIZE / 4, last = line.size - QUOTED_SOURCE_SIZE;
  const size_t start = span->column > before ? span->column - before : 0;
  return (mica_str){line.data + (start < last ? start : last), QUOTED_SOURCE_SIZE};
}

// The index of a location among the places, or -1 if it is in no file.
static int64_t place_of(page *document, mica_loc loc) {
  static const char *const NAMES[] = {"file", "line", "column"};
  mica_map *indices = document->sources.indices;
  const void *key = (const void *)(uintptr_t)loc;
  mica_span span;
  if (!mica_loc_find_span(document->past->context, loc, &span))
    return -1;
  if (!mica_map_get(indices, key)) {
    mica_map_set(indices, key, (const void *)(mica_map_count(indices) + 1));
    const int64_t row[] = {index_in(&document->files, span.file), span.line, span.column};
    add_row(json_object_get(document->data, "places"), NAMES, row, MICA_COUNT(row));
    const mica_source *source = source_find_held(document->past->context->session, attr_str(span.file), span.line);
    add_string(&document->sources.text, source_near(source, &span));
    source_drop(source);
  }
  return (int64_t)(uintptr_t)mica_map_get(indices, key) - 1;
}

static void add_lines(page *document) {
  static const char *const NAMES[] = {"owner", "ordinal", "indentation", "added", "removed", "place"};
  string_table texts = open_table(document->arena);
  for (const history_line *line = document->past->first; line; line = line->next) {
    const int64_t removed = line->removed == NEVER_REMOVED ? 0 : line->removed;
    const int64_t row[] = {(int64_t)line->owner,
                           line->is_label ? -1 : (int64_t)line->ordinal,
                           line->indentation,
                           line->added,
                           removed,
                           place_of(document, line->loc)};
    add_row(json_object_get(document->data, "lines"), NAMES, row, MICA_COUNT(row));
    add_string(&texts.text, line->text);
  }
  close_table(document, "texts", &texts);
}

// What lived only within one pass has no line to click on.
static void add_events(page *document) {
  static const char *const NAMES[] = {"owner", "step", "kind", "pattern"};
  const history *past = document->past;
  for (const history_event *event = past->events.items; event < past->events.items + past->events.count; event++) {
    if (!past->owners.items[event->owner].first_line)
      continue;
    const int64_t row[] = {(int64_t)event->owner, event->step, event->kind,
                           index_in(&document->patterns, event->pattern)};
    add_row(json_object_get(document->data, "events"), NAMES, row, MICA_COUNT(row));
  }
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
  mica_arena *arena = mica_arena_create(past->context);
  page document = {past,
                   arena,
                   json_pack("{s[] s[] s{} s{} s{} sb}", "steps", "messages", "lines", "events", "places", "isInferred",
                             past->is_inferred),
                   open_table(arena),
                   open_table(arena),
                   open_table(arena)};
  add_steps(&document);
  add_messages(&document);
  add_lines(&document);
  add_events(&document);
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
