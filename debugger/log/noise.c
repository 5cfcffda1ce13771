// All in a log that is no dump: colours, timestamps, and other programs' output with diagnostics among it.
#include "log/reader.h"

#include "context/context.h"
#include "diff/scanner.h"
#include "text/output.h"

#include <mica/container.h>

// A control sequence is `ESC [`, parameters, and a character from `@` to `~`.
static const char *skip_escape(const char *next, const char *end) {
  if (++next == end || *next != '[')
    return next;
  while (++next < end)
    if (*next >= '@' && *next <= '~')
      return next + 1;
  return end;
}

mica_str line_clean(char *line, size_t size) {
  const char *end = line + size;
  char *to = memchr(line, '\033', size);
  for (const char *next = to; next && next < end;) {
    if (*next == '\033')
      next = skip_escape(next, end);
    else
      *to++ = *next++;
  }
  const mica_str clean = text_between(line, to ? to : end);
  return trim_end(
      text_between(line + (starts_with(clean, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0), line + clean.size));
}

// Past a number and the spaces that pad it, or `next` if there is none.
static const char *skip_number(const char *next, const char *end) {
  const char *start = skip_blanks(next, end), *stop = start;
  while (stop < end && is_digit(*stop))
    stop++;
  return stop > start ? stop : next;
}

mica_str line_unstamp(mica_str line, mica_str stamp) {
  const char *next = line.data, *end = next + line.size, *wanted = stamp.data, *stamp_end = wanted + stamp.size;
  while (wanted < stamp_end && next < end) {
    const char *number_end = skip_number(wanted, stamp_end);
    if (number_end > wanted && skip_number(next, end) > next) {
      next = skip_number(next, end);
      wanted = number_end;
    } else if (*next++ != *wanted++) {
      return line;
    }
  }
  return skip_blanks(wanted, stamp_end) == stamp_end ? text_between(next, end) : line;
}

// Diagnostics

// The compiler's own output is often in its log, and may have an assertion's message.
static bool is_in_string(mica_str line, const char *place) {
  const char *end = line.data + line.size, *next = line.data;
  while (next < place)
    next = *next == '"' ? skip_quoted(next, end) : next + 1;
  return next > place;
}

bool line_is_message(mica_str line, mica_severity *severity) {
  static const struct {
    const char *word;
    mica_severity severity;
  } WORDS[] = {{"error: ", MICA_ERROR},    {"warning: ", MICA_WARNING},  {"remark: ", MICA_REMARK},
               {"note: ", MICA_NOTE},      {"LLVM ERROR: ", MICA_ERROR}, {"Assertion `", MICA_ERROR},
               {"Stack dump:", MICA_ERROR}};
  const char *first = NULL;
  for (size_t i = 0; i < MICA_COUNT(WORDS); i++) {
    const char *found = find_in(line, WORDS[i].word);
    if (found && (found == line.data || is_blank(found[-1])) && (!first || found < first) &&
        !is_in_string(line, found)) {
      first = found;
      *severity = WORDS[i].severity;
    }
  }
  return first;
}

bool line_has_gutter(mica_str line) {
  const char *end = line.data + line.size;
  return starts_with(text_between(skip_blanks(skip_number(line.data, end), end), end), "|");
}

static bool is_caret(mica_str line) {
  return starts_with(text_between(skip_blanks(line.data, line.data + line.size), line.data + line.size), "^") &&
         (ends_with(line, "^") || ends_with(line, "~"));
}

static void add_line(mica_buffer *message, mica_str line) {
  mica_buffer_append(message, mica_str_from(mica_buffer_text(message).size ? "\n" : ""));
  mica_buffer_append(message, line);
}

// Takes the lines that quote the source off `rest`, if those are next.
static void take_excerpt(mica_str *rest, mica_str stamp, mica_buffer *message) {
  mica_str after = *rest;
  const mica_str source = line_unstamp(take_line(&after), stamp), caret = line_unstamp(take_line(&after), stamp);
  if (!is_caret(caret))
    return;
  add_line(message, source);
  add_line(message, caret);
  *rest = after;
}

// A C compiler's warnings, which name their flag, are left out with their notes.
void find_messages(mica_str lines, mica_str stamp, const log_receiver *receiver, mica_arena *arena) {
  mica_buffer *message = mica_buffer_create(arena);
  mica_severity severity = MICA_NOTE, next = MICA_NOTE;
  bool is_wanted = false;
  for (bool is_last = false; !is_last;) {
    is_last = !lines.size;
    const mica_str line = line_unstamp(take_line(&lines), stamp);
    if (!is_last && !line_is_message(line, &next))
      continue;
    if (is_last || next != MICA_NOTE) {
      if (is_wanted)
        receiver->take_message(severity, mica_buffer_text(message), receiver->user_data);
      mica_buffer_truncate(message, 0);
      severity = next;
      is_wanted = !find_in(line, " [-W");
    }
    add_line(message, line);
    take_excerpt(&lines, stamp, message);
  }
}
