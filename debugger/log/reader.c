// Splits a log at the headings of its dumps, and holds one dump at a time.
//
// Whatever stands before a heading on its line is taken for a CI service's stamp, and off the lines below. Printers
// indent all that is inside an op, so the first column shows where a dump ends, and which lines are other programs'.
#include "log/reader.h"

#include "diff/outline.h"
#include "diff/scanner.h"
#include "text/output.h"

#include <mica/container.h>
#include <mica/context.h>
#include <mica/location.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define OPENING "// -----// IR Dump "
#define CLOSING "//----- //"

enum { EXCERPT_LINES = 2, LONGEST_MESSAGE_LINE = 2000 };

typedef enum place {
  OUTSIDE,    // There is no dump under way.
  BEFORE_OP,  // Among the aliases.
  INSIDE_OP,  // Or inside the resources.
  AFTER_OP,   // Among the aliases of locations.
  AFTER_GAP,  // Only resources may follow. The compiler's own output often does, and looks like a dump.
  BROKEN_OFF, // By an error. A crash's stack follows, and is indented as IR is.
} place;

typedef struct reader {
  mica_context *context;
  const log_receiver *receiver;
  const mica_attr *file;
  uint32_t line_number;

  place at;
  dump found;
  mica_buffer *heading, *text;
  mica_str stamp;        // In `heading`.
  mica_buffer *messages; // Lines that may belong to diagnostics. They wait for the stamp that the next heading shows.
  size_t wanted_lines;
} reader;

// Headings

static mica_str after(mica_str text, const char *start, const char *part) {
  return text_between(start + strlen(part), text.data + text.size);
}

// `('func.func' operation: @main)`, which it takes off the words.
static void read_op(mica_str *words, dump *found) {
  const char *start = find_in(*words, " ('"),
             *middle = start ? find_in(after(*words, start, " ('"), "' operation") : NULL;
  if (!middle || !ends_with(*words, ")"))
    return;
  const mica_str rest = text_between(middle + strlen("' operation"), words->data + words->size - 1);
  found->op_name = text_between(start + strlen(" ('"), middle);
  found->symbol = starts_with(rest, ": @") ? after(rest, rest.data, ": @") : (mica_str){0};
  *words = text_between(words->data, start);
}

// `Title Failed (flag)`. Old releases of MLIR have no flag, and those after 22 write `Title: flag{options}`.
static void read_pass(mica_str words, dump *found) {
  const char *end = words.data + words.size, *colon = find_in(words, ": "), *failed = find_in(words, " Failed");
  const char *opening = ends_with(words, ")") ? memrchr(words.data, '(', words.size) : NULL;
  mica_str flag = {0};
  if (colon) {
    flag = text_between(colon + strlen(": "), colon + strlen(": "));
    while (flag.data + flag.size < end && flag.data[flag.size] != '{' && flag.data[flag.size] != ' ')
      flag.size++;
  } else if (opening) {
    flag = text_between(opening + 1, end - 1);
  }
  found->has_failed = failed;
  found->pass = flag.size ? flag
                          : trim_end(text_between(words.data, failed    ? failed
                                                              : colon   ? colon
                                                              : opening ? opening
                                                                        : end));
}

// Where a heading starts in a line, or NULL.
static const char *find_heading(mica_str line) {
  if (!ends_with(line, CLOSING))
    return NULL;
  line.size -= strlen(CLOSING);
  const char *start = find_in(line, OPENING "After ");
  return start ? start : find_in(line, OPENING "Before ");
}

static void begin_dump(reader *read, mica_str line) {
  mica_buffer_truncate(read->heading, 0);
  mica_buffer_append(read->heading, line);
  line = mica_buffer_text(read->heading);
  const char *start = find_heading(line);
  read->stamp = text_between(line.data, start);
  mica_str words = text_between(start + strlen(OPENING), line.data + line.size - strlen(CLOSING));
  read->found = (dump){mica_loc_file(read->file, read->line_number, 1), .is_before = starts_with(words, "Before ")};
  words = trim_end(after(words, words.data, read->found.is_before ? "Before " : "After "));
  read_op(&words, &read->found);
  read_pass(words, &read->found);
  mica_buffer_truncate(read->text, 0);
  read->at = BEFORE_OP;
}

// Bodies

static bool starts_op(mica_str line) {
  const char *end = line.data + line.size, *word_end = skip_word(line.data, end);
  const mica_str word = text_between(line.data, word_end);
  const bool is_name = mica_str_is(word, "module") || memchr(word.data, '.', word.size);
  return starts_with(line, "\"") || starts_with(line, "%") ||
         (is_name && is_letter(*word.data) && (word_end == end || *word_end == ' ' || *word_end == '('));
}

// Where the reader is after a line of the dump under way, or OUTSIDE if the line is none of that.
static place place_after(place at, mica_str line) {
  const place after_op_line = ends_with(line, "{") ? INSIDE_OP : AFTER_OP;
  if (at == INSIDE_OP) {
    if (!line.size || *line.data == ' ' || *line.data == '^')
      return INSIDE_OP;
    return starts_with(line, "}") || starts_with(line, "#-}") ? after_op_line : OUTSIDE;
  }
  if (at == BEFORE_OP)
    return !line.size || find_alias_value(line) ? BEFORE_OP : starts_op(line) ? after_op_line : OUTSIDE;
  if (at == OUTSIDE || at == BROKEN_OFF)
    return OUTSIDE;
  if (!line.size)
    return AFTER_GAP;
  return starts_with(line, "{-#") ? INSIDE_OP : at == AFTER_OP && find_alias_value(line) ? AFTER_OP : OUTSIDE;
}

static void add_line(mica_buffer *lines, mica_str line) {
  mica_buffer_append(lines, line);
  mica_buffer_append(lines, MICA_STR("\n"));
}

static void take_other_line(reader *read, mica_str line) {
  mica_severity severity = MICA_NOTE;
  if (find_in(line, "-----//") && find_in(line, "Dump"))
    mica_buffer_printf(read->messages, "%s:%" PRIu32 ":1: warning: this heading is garbled, so its dump is left out\n",
                       mica_attr_string_value(read->file).data, read->line_number);
  if (line_is_message(line, &severity))
    read->wanted_lines = 1 + EXCERPT_LINES;
  if (severity == MICA_ERROR && read->at == INSIDE_OP)
    read->at = BROKEN_OFF;
  if (!read->wanted_lines)
    return;
  read->wanted_lines--;
  add_line(read->messages, (mica_str){line.data, line.size < LONGEST_MESSAGE_LINE ? line.size : LONGEST_MESSAGE_LINE});
}

static bool end_dump(reader *read) {
  read->found.text = mica_buffer_text(read->text);
  read->found.is_cut = read->at != AFTER_OP && read->at != AFTER_GAP;
  return read->at == OUTSIDE || read->receiver->take_dump(&read->found, read->receiver->user_data);
}

static void end_messages(reader *read) {
  mica_arena *arena = mica_arena_create(read->context);
  find_messages(mica_buffer_text(read->messages), read->stamp, read->receiver, arena);
  mica_arena_destroy(arena);
  mica_buffer_truncate(read->messages, 0);
}

// A last line with no line break may be cut anywhere, so it counts only if it ends the op.
static bool take_log_line(reader *read, mica_str line, bool is_whole) {
  if (find_heading(line)) {
    if (!end_dump(read))
      return false;
    begin_dump(read, line);
    end_messages(read);
    return true;
  }
  const mica_str bare = line_unstamp(line, read->stamp);
  const place next = line_has_gutter(bare) ? OUTSIDE : place_after(read->at, bare);
  if (next == OUTSIDE) {
    take_other_line(read, line);
  } else if (is_whole || (next == AFTER_OP && read->at == INSIDE_OP)) {
    add_line(read->text, bare);
    read->at = next;
  }
  return true;
}

static bool read_stream(reader *read, const char *name, FILE *file) {
  char *line = NULL;
  size_t room = 0;
  bool is_good = true;
  for (ssize_t size; is_good && (size = getline(&line, &room, file)) > 0;) {
    const bool is_whole = line[size - 1] == '\n';
    is_good = (read->line_number++ || check_encoding(read->context, name, (mica_str){line, (size_t)size})) &&
              take_log_line(read, line_clean(line, (size_t)size), is_whole) && !mica_context_is_halted(read->context);
  }
  const int fault = is_good && !feof(file) ? errno : 0;
  free(line);
  if (fault)
    return MICA_ERROR_AT(read->context, MICA_LOC_UNKNOWN, "cannot read '{}': {}", name, strerror(fault));
  if (!is_good || !end_dump(read))
    return false;
  end_messages(read);
  return true;
}

bool log_read_file(mica_context *context, const char *path, const log_receiver *receiver) {
  const bool is_stdin = strcmp(path, "-") == 0;
  const char *name = is_stdin ? "<stdin>" : path;
  FILE *file = is_stdin ? stdin : fopen(path, "re");
  if (!file)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "cannot read '{}': {}", name, strerror(errno));
  mica_arena *arena = mica_arena_create(context);
  reader read = {context,
                 receiver,
                 mica_attr_string(context, mica_str_from(name)),
                 .heading = mica_buffer_create(arena),
                 .text = mica_buffer_create(arena),
                 .stamp = MICA_STR(""),
                 .messages = mica_buffer_create(arena)};
  const bool is_read = read_stream(&read, name, file);
  mica_arena_destroy(arena);
  if (!is_stdin)
    fclose(file);
  return is_read;
}
