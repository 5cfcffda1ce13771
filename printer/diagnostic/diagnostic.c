// Diagnostics as text for people, and as JSON for tools.
#include "attrs/attrs.h"
#include "context/missing.h"
#include "diagnostic/excerpt.h"
#include "text/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// An attribute in a message is cut after this many bytes, and its data is left out above this many elements.
enum { QUOTED_ATTR_SIZE = 2000, QUOTED_ELEMENTS = 64 };
// How many callers of inlined code are listed.
enum { CALLER_LIMIT = 10 };

static const struct {
  const char *name, *color;
} SEVERITIES[] = {[MICA_ERROR] = {"error", "\033[1;31m"},
                  [MICA_WARNING] = {"warning", "\033[1;35m"},
                  [MICA_REMARK] = {"remark", "\033[1;34m"},
                  [MICA_NOTE] = {"note", "\033[1;36m"}};

// Messages

typedef struct quotation {
  output *out;
  size_t room;
} quotation;

static bool quote_piece(mica_str text, void *data) {
  quotation *quote = data;
  const bool fits = text.size <= quote->room;
  put_harmless(quote->out, (mica_str){text.data, fits ? text.size : quote->room});
  put_text(quote->out, fits ? "" : "...");
  quote->room -= fits ? text.size : quote->room;
  return fits;
}

static void put_attr(output *out, const mica_attr *attr) {
  const mica_print_options options = {MICA_PRINT_OPTIONS, .elide = true, .elide_above = QUOTED_ELEMENTS};
  quotation quote = {out, QUOTED_ATTR_SIZE};
  mica_printer printer;
  printer_open(&printer, attr ? attr_context(attr) : NULL, &options, quote_piece, &quote);
  printer.out.too_long = QUOTED_ATTR_SIZE + 1;
  print_attr(&printer, attr, TYPE_ALWAYS);
  printer_close(&printer);
}

static void put_message(output *out, const mica_diagnostic *diagnostic) {
  const mica_part *part = NULL;
  for (size_t i = 0; (part = mica_diagnostic_part(diagnostic, i)); i++) {
    if (part->kind == MICA_PART_TEXT)
      put_harmless(out, part->as.text);
    else if (part->kind == MICA_PART_INT)
      put_signed(out, part->as.signed_value);
    else if (part->kind == MICA_PART_UINT)
      put_unsigned(out, part->as.unsigned_value);
    else
      put_attr(out, part->as.attr);
  }
}

static bool find_span(const mica_diagnostic *diagnostic, mica_loc loc, mica_span *span) {
  mica_context *context = mica_diagnostic_context(diagnostic);
  return context && mica_loc_find_span(context, loc, span);
}

// Text

static void put_place(output *out, const mica_diagnostic *diagnostic, mica_loc loc) {
  mica_span span;
  if (find_span(diagnostic, loc, &span)) {
    put_harmless(out, attr_str(span.file));
    for (size_t i = 0; i < 2 && span.line; i++) {
      put_char(out, ':');
      put_unsigned(out, i ? span.column : span.line);
    }
  } else if (loc != MICA_LOC_UNKNOWN) {
    put_attr(out, mica_loc_as_attr(mica_diagnostic_context(diagnostic), loc));
  } else {
    put_harmless(out, mica_str_from(mica_session_name(diagnostic_session(diagnostic))));
  }
}

static void put_heading(output *out, const mica_diagnostic *diagnostic, mica_loc loc, mica_severity severity,
                        bool has_color) {
  put_text(out, has_color ? "\033[1m" : "");
  const size_t start = output_hold(out);
  put_place(out, diagnostic, loc);
  put_text(out, output_since(out, start).size ? ": " : "");
  output_release(out);
  put_text(out, has_color ? SEVERITIES[severity].color : "");
  put_text(out, SEVERITIES[severity].name);
  put_text(out, has_color ? ":\033[0m " : ": ");
}

static void put_source(output *out, const mica_diagnostic *diagnostic, mica_loc loc, bool has_color) {
  mica_span span;
  if (!find_span(diagnostic, loc, &span))
    return;
  const mica_source *source = source_find_held(diagnostic_session(diagnostic), attr_str(span.file), span.line);
  const mica_str line = source ? mica_source_line(source, span.line) : (mica_str){0};
  const size_t end = span.end_line > span.line ? line.size : span.end_column - (span.end_column > 0);
  if (line.data)
    put_excerpt(out, line, span.column - (span.column > 0), end, has_color);
  source_drop(source);
}

static void put_callers(output *out, const mica_diagnostic *diagnostic, bool has_color) {
  mica_loc loc = mica_diagnostic_loc(diagnostic);
  for (size_t i = 0; i < CALLER_LIMIT && mica_loc_kind_of(loc) == MICA_LOC_KIND_CALL_SITE; i++) {
    loc = mica_loc_part(loc, 1);
    if (loc == MICA_LOC_UNKNOWN)
      return;
    put_heading(out, diagnostic, loc, MICA_NOTE, has_color);
    PUT(out, "in a call from here\n");
    put_source(out, diagnostic, loc, has_color);
  }
}

// A note at the place that was just quoted does not quote it again.
static void put_report(output *out, const mica_diagnostic *diagnostic, mica_loc quoted, bool has_color) {
  const mica_loc loc = mica_diagnostic_loc(diagnostic);
  put_heading(out, diagnostic, loc, mica_diagnostic_severity(diagnostic), has_color);
  put_message(out, diagnostic);
  put_char(out, '\n');
  if (loc != quoted) {
    put_source(out, diagnostic, loc, has_color);
    put_callers(out, diagnostic, has_color);
  }
  quoted = loc;
  for (const mica_diagnostic *note = mica_diagnostic_first_note(diagnostic); note; note = mica_diagnostic_next(note)) {
    put_report(out, note, quoted, has_color);
    quoted = mica_diagnostic_loc(note);
  }
}

// JSON

// Takes back the text that was written since a hold.
static json_t *take_string(output *out, size_t start) {
  const mica_str text = output_since(out, start);
  json_t *string = json_stringn(text.data, text.size);
  out->next = out->start + start;
  output_release(out);
  return string;
}

static json_t *to_json(output *out, const mica_diagnostic *diagnostic) {
  json_t *object = json_pack("{ss}", "severity", SEVERITIES[mica_diagnostic_severity(diagnostic)].name);
  size_t start = output_hold(out);
  put_message(out, diagnostic);
  json_object_set_new(object, "message", take_string(out, start));
  mica_span span;
  if (find_span(diagnostic, mica_diagnostic_loc(diagnostic), &span)) {
    start = output_hold(out);
    put_harmless(out, attr_str(span.file));
    json_object_set_new(object, "file", take_string(out, start));
    json_object_set_new(object, "line", json_integer(span.line));
    json_object_set_new(object, "column", json_integer(span.column));
  }
  json_t *notes = json_array();
  for (const mica_diagnostic *note = mica_diagnostic_first_note(diagnostic); note; note = mica_diagnostic_next(note))
    json_array_append_new(notes, to_json(out, note));
  json_object_set_new(object, "notes", notes);
  return object;
}

static void put_json(output *out, const mica_diagnostic *diagnostic) {
  put_json_value(out, to_json(out, diagnostic));
  put_char(out, '\n');
}

bool mica_diagnostic_print(const mica_diagnostic *diagnostic, mica_diagnostic_style style, mica_write_fn write,
                           void *user_data) {
  WARN_IF_NULL(mica_diagnostic_context(diagnostic), write);
  output out;
  output_start(&out, write, user_data);
  if (style == MICA_STYLE_MESSAGE)
    put_message(&out, diagnostic);
  else if (style == MICA_STYLE_JSON)
    put_json(&out, diagnostic);
  else
    put_report(&out, diagnostic, MICA_LOC_UNKNOWN, style == MICA_STYLE_COLOR);
  return output_finish(&out);
}

void mica_diagnostic_to_file(const mica_diagnostic *diagnostic, void *file) {
  mica_diagnostic_print(diagnostic, mica_file_has_color(file) ? MICA_STYLE_COLOR : MICA_STYLE_PLAIN, mica_write_file,
                        file);
}

bool mica_file_has_color(void *file) {
  const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return isatty(fileno(file)) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}
