// A line that is not indented opens an entry, and an indented one a member. Whatever is indented further than the line
// that opened it goes on with it. Values stay in place in a copy of the text, so that a pointer into one is a location.
#include "outline.h"

#include <mica/dialect_file.h>

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"
#define OPENING "mica-dialect"

enum { TAB_WIDTH = 8 };

mica_loc outline_loc(const outline *file, const char *at) {
  const char *start = file->original.data, *place = start + (at - file->text);
  uint32_t line = file->first_line;
  for (const char *next; (next = memchr(start, '\n', (size_t)(place - start))); start = next + 1)
    line++;
  return mica_loc_file(file->file, line, (uint32_t)(place - start) + 1);
}

bool entry_is(const entry *table, const char *kind) {
  return table->kind && strcmp(table->kind, kind) == 0;
}

const char *entry_member(const entry *table, const char *key) {
  for (size_t i = 0; i < table->members->count; i++)
    if (strcmp(table->members->items[i].key, key) == 0)
      return table->members->items[i].value;
  return NULL;
}

// Lines

typedef struct line {
  char *start, *end; // Of what is not blank. Both are NULL past the last line.
  size_t indent;
  char *next;
} line;

static line line_at(char *text) {
  if (!*text)
    return (line){0};
  line found = {text, .end = text + strcspn(text, "\n")};
  found.next = found.end + (*found.end != 0);
  for (; found.start < found.end && strchr(BLANKS, *found.start); found.start++)
    found.indent += *found.start == '\t' ? TAB_WIDTH - found.indent % TAB_WIDTH : 1;
  while (found.end > found.start && strchr(BLANKS, found.end[-1]))
    found.end--;
  return found;
}

static bool is_comment(const line *candidate) {
  return strncmp(candidate->start, "//", 2) == 0;
}

// The first line from `text` on that says something. A comment that is indented more than `prose_indent` is no comment.
static line next_line(char *text, size_t prose_indent) {
  line found = line_at(text);
  for (; found.start && (found.start == found.end || (is_comment(&found) && found.indent <= prose_indent));
       found = line_at(found.next))
    memset(found.start, ' ', (size_t)(found.end - found.start));
  return found;
}

// Blanks a comment that follows a space outside quotes, and returns where the line then ends.
static char *drop_comment(const line *code) {
  char *end = code->start, quote = 0;
  for (char *at = code->start; at < code->end; at++) {
    if (!quote && strchr(BLANKS, *at) && strncmp(at + 1, "//", 2) == 0)
      memset(at, ' ', (size_t)(code->end - at));
    if (quote ? *at == quote : *at == '"' || *at == '`')
      quote = quote ? '\0' : *at;
    else if (quote == '"' && *at == '\\' && at + 1 < code->end)
      at++;
    end = strchr(BLANKS, *at) ? end : at + 1;
  }
  return end;
}

// Takes the lines that go on with `first`, which then ends where they do, and returns the one after them.
static line take_continuation(line *first, bool is_prose) {
  const size_t prose_indent = is_prose ? first->indent : SIZE_MAX;
  first->end = is_prose ? first->end : drop_comment(first);
  line next = next_line(first->next, prose_indent);
  for (; next.start && next.indent > first->indent; next = next_line(next.next, prose_indent))
    first->end = is_prose ? next.end : drop_comment(&next);
  *first->end = '\0';
  for (char *at = first->start; (at = strchr(at, '\r'));)
    *at = ' ';
  return next;
}

// Ends a string at the first of some characters, or at `end`, and returns what follows, without blanks.
static char *cut(char *text, const char *delimiters, char *end) {
  char *rest = text + strcspn(text, delimiters);
  if (rest >= end)
    return end;
  *rest++ = '\0';
  return rest + strspn(rest, BLANKS "\n");
}

// Entries

// A description is prose, in which `//` starts no comment.
static line read_member(entry *owner, line first) {
  const bool is_prose = strncmp(first.start, "description", strlen("description")) == 0;
  const line next = take_continuation(&first, is_prose);
  MICA_VECTOR_PUSH(owner->members, {first.start, cut(first.start, BLANKS "\n", first.end)});
  return next;
}

static line read_rule(entry *rule, line first) {
  const line next = take_continuation(&first, false);
  rule->name = first.start;
  return next;
}

// `kind name: summary`
static line read_table(entry *table, line first) {
  line next = next_line(first.next, SIZE_MAX);
  *first.end = '\0';
  char *name = cut(first.start, BLANKS, first.end);
  const char *summary = cut(name, ":", first.end);
  for (char *end = name + strlen(name); end > name && strchr(BLANKS, end[-1]);)
    *--end = '\0';
  *table = (entry){first.start, name, *summary ? summary : NULL, table->members};
  while (next.start && next.indent)
    next = read_member(table, next);
  return next;
}

static bool read_opening(const outline *file, const line *first) {
  const char *start = first->start ? first->start : file->text;
  if (strncmp(start, OPENING, strlen(OPENING)) != 0)
    return OUTLINE_ERROR(file, start, "expected '" OPENING " {}', with which a dialect file starts",
                         MICA_DIALECT_FILE_VERSION);
  char *end;
  const long version = strtol(start + strlen(OPENING), &end, 10);
  if (end != drop_comment(first) || version < 1)
    return OUTLINE_ERROR(file, start, "expected just the number of a version after '" OPENING "'");
  return version <= MICA_DIALECT_FILE_VERSION ||
         OUTLINE_ERROR(file, start, "this file is of version {}, so it needs a newer Mica, as this one reads up to {}",
                       version, MICA_DIALECT_FILE_VERSION);
}

bool outline_read(outline *read, mica_arena *arena, const mica_source *source) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  mica_str text = mica_source_text(source);
  if (strncmp(text.data, byte_order_mark, strlen(byte_order_mark)) == 0)
    text = (mica_str){text.data + strlen(byte_order_mark), text.size - strlen(byte_order_mark)};
  *read = (outline){arena,
                    mica_attr_string(mica_arena_context(arena), mica_str_from(mica_source_name(source))),
                    mica_source_first_line(source),
                    mica_arena_copy(arena, text),
                    memcpy(MICA_NEW(arena, char, text.size + 1), text.data, text.size),
                    mica_vector_create(arena)};
  if (strlen(text.data) != text.size)
    return OUTLINE_ERROR(read, read->text, "this file has zero bytes, as UTF-16 does; save it as UTF-8");
  if (strchr(text.data, '\r') && !strchr(text.data, '\n'))
    return OUTLINE_ERROR(read, read->text, "the lines of this file end in CR alone; save it with LF or CR LF");
  if (strstr(text.data, "\033["))
    return OUTLINE_ERROR(read, read->text, "this file has a terminal's colour codes; save it without colour");
  line next = next_line(read->text, SIZE_MAX);
  if (!read_opening(read, &next))
    return false;
  next = next_line(next.next, SIZE_MAX);
  if (next.start && next.indent)
    return OUTLINE_ERROR(read, next.start, "this line is indented, but there is no table above for it to belong to");
  while (next.start) {
    entry made = {.members = mica_vector_create(arena)};
    next = *next.start == '(' ? read_rule(&made, next) : read_table(&made, next);
    MICA_VECTOR_PUSH(read->entries, made);
  }
  return true;
}
