// One step of a history as a diff, with the patterns behind each line in a comment.
#include "diagnostic/excerpt.h"
#include "trace/history.h"

#include <mica/attribute.h>

enum { CONTEXT_LINES = 2, NAMED_PATTERNS = 4, COMMENT_COLUMN = 56 };

typedef struct diff {
  const history *past;
  uint32_t step;
  output out;
  VECTOR(const history_line *) lines; // Those that were there before or after the step.
} diff;

static bool is_changed(const history_line *line, uint32_t step) {
  return line->added == step || line->removed == step;
}

bool history_has_changes(history_span span, uint32_t step) {
  const history_line *line = span.first;
  while (line != span.last && !is_changed(line, step))
    line = line->next_recent;
  return is_changed(line, step);
}

// Lists the last few patterns that touched a line's owner in this step, latest first, and returns their count.
static size_t list_patterns(const diff *changes, const history_line *line, const mica_attr **patterns) {
  const history *past = changes->past;
  size_t count = 0;
  for (uint32_t next = past->owners.items[line->owner].last_event; next && count < NAMED_PATTERNS;) {
    const history_event *event = &past->events.items[next - 1];
    bool is_new = event->pattern && event->step == changes->step;
    for (size_t i = 0; i < count; i++)
      is_new &= patterns[i] != event->pattern;
    if (is_new)
      patterns[count++] = event->pattern;
    next = event->step == changes->step ? event->earlier : 0;
  }
  return count;
}

static void put_patterns(diff *changes, const history_line *line, size_t column) {
  const mica_attr *patterns[NAMED_PATTERNS];
  const size_t count = list_patterns(changes, line, patterns);
  if (!count)
    return;
  put_spaces(&changes->out, 2 + (column < COMMENT_COLUMN ? COMMENT_COLUMN - column : 0));
  put_text(&changes->out, changes->past->options.color ? "\033[0;2m// " : "// ");
  for (size_t i = 0; i < count; i++) {
    put_separator(&changes->out, i);
    put_str(&changes->out, mica_attr_string_value(patterns[count - 1 - i]));
  }
}

// Of an op's old line and its new one, only the new one names the patterns.
static bool is_explained(const diff *changes, const history_line *line) {
  const history_line *latest = changes->past->owners.items[line->owner].first_line;
  return is_changed(line, changes->step) && !line->ordinal && line == latest;
}

static void put_line(diff *changes, const history_line *line) {
  const bool is_added = line->added == changes->step, is_removed = line->removed == changes->step;
  const bool has_color = changes->past->options.color && (is_added || is_removed);
  const size_t indentation = line->indentation - changes->lines.items[0]->indentation;
  put_text(&changes->out, !has_color ? "" : is_added ? "\033[32m" : "\033[31m");
  put_text(&changes->out, is_added ? "+ " : is_removed ? "- " : "  ");
  put_spaces(&changes->out, line->indentation > changes->lines.items[0]->indentation ? indentation : 0);
  put_harmless(&changes->out, line->text);
  if (is_explained(changes, line))
    put_patterns(changes, line, indentation + line->text.size);
  put_text(&changes->out, has_color ? "\033[0m\n" : "\n");
}

static bool is_near_change(const diff *changes, size_t index) {
  for (size_t i = index > CONTEXT_LINES ? index - CONTEXT_LINES : 0; i <= index + CONTEXT_LINES; i++)
    if (i < changes->lines.count && is_changed(changes->lines.items[i], changes->step))
      return true;
  return false;
}

// Marks the lines to show. The diff of a dump may span many functions, so it also has the ops around each change.
static void mark_shown(const diff *changes, bool *is_shown) {
  uint32_t depth = 0; // Of the latest line that needs the op around it.
  for (size_t i = changes->lines.count; i--;) {
    const history_line *line = changes->lines.items[i];
    const bool is_around = changes->past->is_inferred && !line->is_label && line->indentation < depth;
    is_shown[i] = is_around || is_near_change(changes, i);
    if (is_around || is_changed(line, changes->step))
      depth = line->indentation + line->is_label;
  }
}

bool history_print_changes(const history *past, history_span span, uint32_t step, mica_write_fn write,
                           void *user_data) {
  diff changes = {.past = past, .step = step};
  output_start(&changes.out, write, user_data);
  for (const history_line *line = span.first; line != span.last->next_recent; line = line->next_recent)
    if (line->removed >= step)
      VECTOR_PUSH(past->context, changes.lines, line);
  bool *is_shown = heap_allocate(past->context, changes.lines.count * sizeof *is_shown);
  mark_shown(&changes, is_shown);
  for (size_t i = 0; i < changes.lines.count; i++) {
    if (is_shown[i])
      put_line(&changes, changes.lines.items[i]);
    else if (!i || is_shown[i - 1])
      PUT(&changes.out, "  ...\n");
  }
  heap_free(past->context, is_shown);
  VECTOR_FREE(past->context, changes.lines);
  return output_finish(&changes.out);
}
