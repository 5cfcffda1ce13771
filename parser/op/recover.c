// Reading on after an error. A region with a broken op is read to its end and then fails, so no hook ever sees IR with
// holes in it. The op around it fails in turn, and the list that holds that one goes on.
//
// Within a function one error tends to cause the next, so the rest is read quietly. The ops of a file or of a symbol
// table are independent, and each may report its own.
//
// Where the next op starts is a guess from braces and indentation. It is made from the start of the broken op, since
// one that is half typed has often taken the first tokens of the next.
#include "op/recover.h"

#include "lex/mention.h"
#include "op/op.h"

// Each failure may have scanned the whole text, so this keeps the time linear.
enum { FAILURE_LIMIT = 1000 };

// Finding the next item

typedef struct search {
  size_t indent; // Of the line on which the broken item starts.
  size_t open_braces;
  bool has_deeper_lines;
  bool is_in_region;
} search;

static size_t indent_at(const mica_parser *parser, const char *text) {
  const char *line_break = memrchr(parser->text.data, '\n', (size_t)(text - parser->text.data));
  return strspn(line_break ? line_break + 1 : parser->text.data, " \t");
}

static bool may_start_item(const char *text) {
  if (*text == '#' || *text == '{')
    return strncmp(text, "{-#", 3) == 0 || (*text == '#' && text[1] != '-');
  return char_is(*text, CHAR_LETTER) || (*text && strchr("%^\"!", *text));
}

// Where text is indented, that says more than braces do, one of which may be yet to be typed. There the labels and the
// closing brace of an op's own regions are level with the op.
static bool resumes_at_line(const search *state, const char *first, size_t indent) {
  const bool is_indented = state->indent || state->has_deeper_lines;
  if (*first == '}' || (*first == '^' && (is_indented || !state->is_in_region)))
    return state->is_in_region && indent < state->indent;
  return indent <= state->indent && may_start_item(first) && (is_indented || !state->open_braces);
}

// Passes a string, a comment or one character, but never more than the rest of a line.
static const char *skip_piece(const char *text) {
  if (text[0] == '/' && text[1] == '/')
    return text + strcspn(text, "\n");
  if (*text++ != '"')
    return text;
  while (*text && *text != '"' && *text != '\n')
    text += 1 + (text[0] == '\\' && (text[1] == '"' || text[1] == '\\'));
  return text + (*text == '"');
}

static const char *find_next_item(const mica_parser *parser, search state, const char *text) {
  const char *const end = parser->text.data + parser->text.size;
  for (; text < end; text = skip_piece(text)) {
    if (*text == '\n') {
      const size_t indent = strspn(text + 1, " \t");
      const char *first = text + 1 + indent;
      if (resumes_at_line(&state, first, indent))
        return first;
      if (*first == '}' && indent == state.indent && state.has_deeper_lines && !state.open_braces)
        text = first; // It closes a body whose opening brace is missing.
      state.has_deeper_lines |= indent > state.indent && may_start_item(first);
    } else if (*text == '}' && !state.open_braces && state.is_in_region) {
      return text;
    } else if (*text == '{') {
      state.open_braces++;
    } else if (*text == '}' && state.open_braces) {
      state.open_braces--;
    }
  }
  return end;
}

static void move_cursor(mica_parser *parser, const char *target) {
  cursor *position = &parser->cursor;
  const char *const text = parser->text.data, *line_break = memrchr(text, '\n', (size_t)(target - text));
  position->line += count_line_breaks(position->line_start, target);
  position->line -= count_line_breaks(target, position->line_start);
  position->line_start = line_break ? line_break + 1 : text;
  advance(parser, target);
}

// The regions of the item that have been read are not read again. The ops after a label are no part of it.
static void skip_item(mica_parser *parser, const char *start) {
  const bool is_label = *start == '^' && parser->draft;
  const search state = {.indent = indent_at(parser, start), .is_in_region = parser->draft != NULL};
  const char *from = parser->region_end > start ? parser->region_end : start;
  move_cursor(parser, is_label ? start + strcspn(start, "\n}") : find_next_item(parser, state, from));
}

// Reading on

static size_t count_errors(const mica_parser *parser) {
  size_t count = 0;
  for (const mica_diagnostic *next = mica_capture_first(parser->capture); next; next = mica_diagnostic_next(next))
    count += mica_diagnostic_severity(next) == MICA_ERROR;
  return count;
}

bool has_room_for_error(const mica_parser *parser) {
  return count_errors(parser) < parser->options.error_limit;
}

// With no error so far, a hook has failed in silence, and the cursor must stay to say where.
static bool may_go_on(mica_parser *parser) {
  return count_errors(parser) && has_room_for_error(parser) && !context_is_halted(parser->context) &&
         parser->failure_count++ < FAILURE_LIMIT;
}

static void restore_stacks(mica_parser *parser, const item_list *list) {
  parser->attrs.count = list->attrs;
  parser->entries.count = list->entries;
  parser->sizes.count = list->sizes;
  parser->results.count = list->results;
}

static void drop_item(mica_parser *parser, const item_list *list, const char *start, bool is_independent) {
  for (size_t i = list->results; is_heard(parser) && i < parser->results.count; i++)
    mention_value(parser, parser->results.items[i].text, NULL, true);
  if (is_independent) {
    forget_early_uses(parser, start);
    parser->lacks_values |= *start == '%';
  }
  restore_stacks(parser, list);
  mica_capture_locate(parser->capture, mica_parser_loc(parser));
  skip_item(parser, start);
}

// Returns where the first item that fails starts, or NULL at the end of the list.
static const char *read_items(mica_parser *parser, const item_list *list) {
  while (!is_at_end(parser) && !(parser->draft && accept(parser, '}'))) {
    const char *start = parser->cursor.at;
    if (!list->read_item(parser, list->holder))
      return start;
  }
  return NULL;
}

bool read_past_failure(mica_parser *parser, const item_list *list, const char *start) {
  const bool is_independent = !parser->draft || kind_has(parser->draft->kind, MICA_TRAIT_SYMBOL_TABLE);
  mica_capture *quiet = is_independent ? NULL : mica_capture_begin(parser->context);
  for (; start && may_go_on(parser); start = read_items(parser, list))
    drop_item(parser, list, start, is_independent);
  restore_stacks(parser, list); // A careless hook may go on with the op around the list.
  if (quiet)
    mica_capture_end(quiet, false);
  return !start;
}
