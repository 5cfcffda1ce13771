// Formatting. The printer would lose comments, names and aliases, so this only lays lines out as the printer does: each
// edit replaces blanks at the start or end of a line, and no other text can be lost.
#include "query.h"

#include <string.h>

enum { INDENT_STEP = 2, DEEPEST_INDENT = 100 };

typedef struct layout {
  const query *asked;
  const part *known;
  mica_map *depths; // For where each anchor is in the text, its entry.
  json_t *edits;
  int64_t shift; // How far the last line that opens with an anchor has moved.
} layout;

static uint32_t count_blanks(const char *text) {
  return (uint32_t)strspn(text, " \t");
}

static void set_blanks(const layout *page, extent at, uint32_t count) {
  if (at.end - at.start == count && !memchr(page->known->text.data + at.start, '\t', count))
    return;
  const mica_str spaces = {memset(mica_arena_allocate(page->asked->arena, count + 1), ' ', count), count};
  json_array_append_new(page->edits, document_edit(page->asked->file, page->known, at, spaces));
}

// Where the line goes that opens with this token, or -1 if that is no anchor.
static int64_t anchored_indent(const layout *page, token first) {
  const anchor *found = mica_map_get(page->depths, page->known->text.data + first.at.start);
  return !found ? -1 : (int64_t)INDENT_STEP * (found->depth < DEEPEST_INDENT ? found->depth : DEEPEST_INDENT);
}

// A line that goes on with an op keeps its place beside the op's first line. A comment goes with the code after it,
// unless it is at the margin.
static void indent_line(layout *page, extent blanks, token first, token code) {
  const int64_t present = blanks.end - blanks.start;
  int64_t wanted = anchored_indent(page, code);
  if (first.kind == TOKEN_COMMENT && !present)
    return;
  if (wanted < 0)
    wanted = present + page->shift > 0 ? present + page->shift : 0;
  else if (first.kind != TOKEN_COMMENT)
    page->shift = wanted - present;
  else if (page->known->text.data[code.at.start] == '}')
    wanted += INDENT_STEP;
  set_blanks(page, blanks, (uint32_t)wanted);
}

// Trims the ends of the lines in the white space before a token. Returns the blanks that open its line, if it is first.
static bool trim_lines(const layout *page, extent gap, extent *blanks) {
  const char *text = page->known->text.data;
  bool is_first = gap.start == 0;
  for (uint32_t start = gap.start;; start = blanks->end + 1) {
    *blanks = (extent){start, start + count_blanks(text + start)};
    if (blanks->end >= gap.end)
      return is_first;
    is_first = text[blanks->end + (text[blanks->end] == '\r')] == '\n'; // A lone CR may be inside a string.
    if (is_first)
      set_blanks(page, *blanks, 0);
  }
}

// The white space in `#dialect.name<...>` may be part of its meaning. Returns where such a token ends with its body.
static uint32_t end_with_body(mica_str text, token head) {
  const char sigil = text.data[head.at.start];
  if ((sigil != '#' && sigil != '!') || text.data[head.at.end] != '<')
    return head.at.end;
  token next = head;
  for (size_t open = 0; (next = token_next(text, next.at.end)).kind != TOKEN_END;) {
    const char *first = text.data + next.at.start;
    if (next.kind == TOKEN_COMMENT) // There it is text like any other.
      next.at.end = next.at.start + 2;
    open += *first == '<';
    if (*first == '>' && first[-1] != '-' && --open == 0)
      break;
  }
  return next.at.end;
}

static uint32_t end_of_comment(mica_str text, token comment) {
  mica_str rest = text_at(text, comment.at);
  return comment.at.start + (uint32_t)text_take_line(&rest).size;
}

static void lay_out(layout *page) {
  const mica_str text = page->known->text;
  token next, code = {0};
  uint32_t end = 0;
  do {
    next = token_next(text, end);
    if (code.at.start <= next.at.start)
      for (code = next; code.kind == TOKEN_COMMENT;)
        code = token_next(text, code.at.end);
    extent blanks;
    const bool is_first = trim_lines(page, (extent){end, next.at.start}, &blanks);
    if (next.kind == TOKEN_END)
      set_blanks(page, blanks, 0);
    else if (is_first)
      indent_line(page, blanks, next, code);
    end = (next.kind == TOKEN_COMMENT ? end_of_comment : end_with_body)(text, next);
  } while (next.kind != TOKEN_END);
}

json_t *answer_formatting(query *asked) {
  json_t *edits = json_array();
  size_t parsed = 0;
  for (size_t i = 0; i < mica_list_count(asked->file->parts); i++) {
    layout page = {asked, mica_list_at(asked->file->parts, i), mica_map_create(asked->arena), edits, 0};
    if (!page.known->is_parsed)
      continue;
    for (size_t j = 0; j < page.known->anchors->count; j++)
      mica_map_set(page.depths, page.known->text.data + page.known->anchors->items[j].start,
                   &page.known->anchors->items[j]);
    lay_out(&page);
    parsed++;
  }
  if (parsed)
    return edits;
  json_decref(edits);
  return refuse_query(asked, "mend the errors in the text first, since its nesting is not known");
}
