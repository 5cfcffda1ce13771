// Reads MLIR's notation for expected diagnostics, and ticks them off as they arrive:
//
//     // expected-error {{part of the message}}            on this line
//     // expected-note @+1 {{...}}                         or @-2, @above, @below, @unknown
//     // expected-warning-re {{has {{[0-9]+}} uses}}       with regular expressions in inner braces
//
// A handler must not report, so differences are kept and become errors at the end.
#include "expectations.h"

#include <mica/core.h>
#include <mica/print.h>

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

static const char *const severities[] = {
    [MICA_ERROR] = "error", [MICA_WARNING] = "warning", [MICA_REMARK] = "remark", [MICA_NOTE] = "note"};

enum { NO_LINE = 0, NEXT_CODE_LINE = -1 };

typedef struct expectation {
  mica_severity severity;
  int64_t line; // Where the diagnostic is due.
  mica_loc comment;
  mica_str text;
  regex_t *pattern; // Stands in for `text` if set.
  bool met;
} expectation;

typedef struct surprise {
  mica_severity severity;
  mica_loc loc;
  mica_str message;
} surprise;

struct expectations {
  workspace *work;
  expect_mode mode;
  const mica_attr *file;
  mica_arena *arena;                   // Of no context, since passing the memory limit may be what is expected.
  MICA_VECTOR(expectation) * comments; // In order of `line`, once all are read.
  MICA_VECTOR(surprise) * surprises;
  bool malformed;
};

// Reading comments

static void write_literally(mica_str text, mica_buffer *pattern) {
  for (size_t i = 0; i < text.size; i++)
    mica_buffer_printf(pattern, strchr("\\^$.|?*+()[{", text.data[i]) ? "\\%c" : "%c", text.data[i]);
}

// Takes what comes before `delimiter` off `text`, and the delimiter too. With no delimiter it takes all.
static bool take_until(mica_str *text, const char *delimiter, mica_str *taken) {
  const char *found = text_find(*text, delimiter);
  *taken = (mica_str){text->data, found ? (size_t)(found - text->data) : text->size};
  *text = (mica_str){text->data + taken->size, text->size - taken->size};
  return text_take_prefix(text, delimiter);
}

// NULL if the expression is faulty.
static regex_t *compile_pattern(mica_arena *arena, mica_str text) {
  mica_buffer *buffer = mica_buffer_create(arena);
  mica_str part;
  bool closed = true;
  while (take_until(&text, "{{", &part)) {
    write_literally(part, buffer);
    closed = take_until(&text, "}}", &part);
    mica_buffer_printf(buffer, "(%.*s)", (int)part.size, part.data);
  }
  write_literally(part, buffer);
  regex_t *pattern = MICA_NEW(arena, regex_t, 1);
  return closed && regcomp(pattern, mica_buffer_text(buffer).data, REG_EXTENDED | REG_NOSUB) == 0 ? pattern : NULL;
}

static bool read_severity(mica_str *text, mica_severity *severity) {
  for (size_t i = 0; i < MICA_COUNT(severities); i++)
    if (text_take_prefix(text, severities[i])) {
      *severity = (mica_severity)i;
      return true;
    }
  return false;
}

// The line that a designator such as `@+1` means on line `here`. `code` is the last line without an expectation.
static int64_t read_designator(mica_str *text, uint32_t here, uint32_t code) {
  if (text_take_prefix(text, "@above"))
    return code;
  if (text_take_prefix(text, "@below"))
    return NEXT_CODE_LINE;
  if (text_take_prefix(text, "@unknown"))
    return NO_LINE;
  const int64_t sign = text_take_prefix(text, "@+") ? 1 : text_take_prefix(text, "@-") ? -1 : 0;
  int64_t distance = 0;
  for (; sign && text->size && isdigit((unsigned char)*text->data) && distance < UINT32_MAX; text->data++, text->size--)
    distance = distance * 10 + (*text->data - '0');
  const int64_t line = here + sign * distance;
  return line > 0 ? line : INT64_MAX;
}

// Reads what follows "expected-". False if that is mere prose.
static bool read_expectation(expectations *expected, mica_str text, mica_loc comment, uint32_t here, uint32_t code) {
  expectation item = {.comment = comment};
  if (!read_severity(&text, &item.severity))
    return false;
  const bool is_pattern = text_take_prefix(&text, "-re");
  text_skip_blanks(&text);
  item.line = read_designator(&text, here, code);
  text_skip_blanks(&text);
  if (!text_take_prefix(&text, "{{") || text.size < 2 || memcmp(text.data + text.size - 2, "}}", 2) != 0)
    return false;
  item.text = (mica_str){text.data, text.size - 2};
  if (expected->mode == EXPECT_LINES && item.severity == MICA_NOTE)
    return true;
  if (is_pattern && expected->mode != EXPECT_LINES && !(item.pattern = compile_pattern(expected->arena, item.text))) {
    MICA_ERROR_AT(expected->work->context, comment, "this is not a valid regular expression");
    expected->malformed = true;
    return true;
  }
  MICA_VECTOR_PUSH(expected->comments, item);
  return true;
}

static bool read_line(expectations *expected, mica_str line, uint32_t here, uint32_t code) {
  for (mica_str rest = line, before; take_until(&rest, "expected-", &before);) {
    const mica_loc comment = mica_loc_file(expected->file, here, (uint32_t)(before.data + before.size - line.data) + 1);
    if (read_expectation(expected, rest, comment, here, code))
      return true;
  }
  return false;
}

static int compare_lines(const void *left, const void *right) {
  const expectation *a = left, *b = right;
  if (a->line != b->line)
    return a->line < b->line ? -1 : 1;
  return (a->text.data > b->text.data) - (a->text.data < b->text.data);
}

static void read_source(expectations *expected, const mica_source *source) {
  mica_str rest = mica_source_text(source);
  if (text_ends_lines_in_cr(rest)) {
    MICA_ERROR_AT(expected->work->context, mica_loc_file(expected->file, 1, 1),
                  "the lines of this file end in CR alone; save it with LF or CR LF");
    expected->malformed = true;
  }
  size_t settled = 0;
  for (uint32_t here = mica_source_first_line(source), code = NO_LINE; rest.size; here++) {
    if (read_line(expected, text_take_line(&rest), here, code))
      continue;
    for (code = here; settled < expected->comments->count; settled++)
      if (expected->comments->items[settled].line == NEXT_CODE_LINE)
        expected->comments->items[settled].line = here;
  }
  if (expected->comments->count)
    qsort(expected->comments->items, expected->comments->count, sizeof *expected->comments->items, compare_lines);
}

// Matching diagnostics

static size_t first_on_line(const expectations *expected, int64_t line) {
  size_t low = 0, high = expected->comments->count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (expected->comments->items[middle].line < line)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool wording_fits(const expectation *item, mica_str message) {
  if (item->pattern)
    return regexec(item->pattern, message.data, 0, NULL, 0) == 0;
  return memmem(message.data, message.size, item->text.data, item->text.size) != NULL;
}

// Ticks off the first expectation that fits and is still open. One that is met already will also do.
static bool tick_off(expectations *expected, int64_t line, mica_severity severity, mica_str message) {
  bool found = false;
  for (size_t i = first_on_line(expected, line);
       i < expected->comments->count && expected->comments->items[i].line == line; i++) {
    expectation *item = &expected->comments->items[i];
    if (item->severity != severity || (expected->mode != EXPECT_LINES && !wording_fits(item, message)))
      continue;
    found = true;
    if (!item->met) {
      item->met = true;
      break;
    }
  }
  return found;
}

static void receive_one(expectations *expected, const mica_diagnostic *diagnostic) {
  const mica_mark mark = mica_arena_mark(expected->arena);
  mica_buffer *message = mica_buffer_create(expected->arena);
  mica_diagnostic_print(diagnostic, MICA_STYLE_MESSAGE, mica_write_buffer, message);
  const surprise seen = {mica_diagnostic_severity(diagnostic), mica_diagnostic_loc(diagnostic),
                         mica_buffer_text(message)};
  mica_span span;
  const bool located = mica_loc_find_span(expected->work->context, seen.loc, &span);
  const bool in_source = !located || span.file == expected->file;
  if ((in_source && tick_off(expected, located ? span.line : NO_LINE, seen.severity, seen.message)) ||
      expected->mode == EXPECT_ONLY_EXPECTED)
    mica_arena_rewind(expected->arena, mark);
  else
    MICA_VECTOR_PUSH(expected->surprises, seen);
}

static void receive(const mica_diagnostic *diagnostic, void *user_data) {
  expectations *expected = user_data;
  receive_one(expected, diagnostic);
  if (expected->mode == EXPECT_LINES)
    return;
  for (const mica_diagnostic *note = mica_diagnostic_first_note(diagnostic); note; note = mica_diagnostic_next(note))
    receive_one(expected, note);
}

expectations *expectations_begin(workspace *work, const mica_source *source, expect_mode mode) {
  mica_arena *arena = mica_arena_create(NULL);
  expectations *expected = MICA_NEW(arena, expectations, 1);
  *expected = (expectations){work,
                             mode,
                             .file = mica_attr_string(work->context, mica_str_from(mica_source_name(source))),
                             .arena = arena,
                             .comments = mica_vector_create(arena),
                             .surprises = mica_vector_create(arena)};
  read_source(expected, source);
  work->stops_at_first_error = true; // As MLIR does, so its tests expect no more.
  mica_session_set_handler(work->session, receive, expected);
  return expected;
}

bool expectations_end(expectations *expected) {
  mica_context *context = expected->work->context;
  mica_session_set_handler(expected->work->session, workspace_report, expected->work);
  bool agreed = !expected->malformed;
  for (size_t i = 0; i < expected->surprises->count; i++) {
    const surprise *seen = &expected->surprises->items[i];
    agreed =
        MICA_ERROR_AT(context, seen->loc, "no comment expects this {}: {}", severities[seen->severity], seen->message);
  }
  for (size_t i = 0; i < expected->comments->count; i++) {
    const expectation *item = &expected->comments->items[i];
    if (!item->met)
      agreed = MICA_ERROR_AT(context, item->comment, "this {} never came: {}", severities[item->severity], item->text);
    if (item->pattern)
      regfree(item->pattern);
  }
  mica_arena_destroy(expected->arena);
  return agreed;
}
