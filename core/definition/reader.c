// The scanner under the languages of tables.
#include "definition/reader.h"

#include <string.h>

table_reader reader_create(const definition *entry, mica_loc loc) {
  mica_context *context = entry->meaning.dialect->context;
  return (table_reader){.context = context,
                        .arena = mica_context_arena(context),
                        .dialect = entry->meaning.dialect,
                        .owner = entry->name.data,
                        .loc = loc};
}

mica_loc reader_loc(const table_reader *reader) {
  return dialect_locate(reader->dialect, reader->owner, reader->member, reader->next, reader->loc);
}

bool reader_fail(const table_reader *reader, const char *format, const mica_part *arguments, size_t count) {
  mica_diagnostic *error = MICA_DIAGNOSTIC(reader->context, MICA_ERROR, reader_loc(reader),
                                           "the table of '{}' has a mistake in .{}", reader->owner, reader->member);
  if (reader->item.size)
    MICA_APPEND(error, ", at '{}'", reader->item);
  MICA_APPEND(error, ": ");
  mica_diagnostic_append(error, format, arguments, count);
  return mica_diagnostic_emit(error);
}

bool reader_fail_unknown(const table_reader *reader, const char *what, mica_str word, const char *nearest) {
  table_reader at_word = *reader;
  at_word.next = word.data;
  return nearest ? MISTAKE(&at_word, "there is no {} '{}'; did you mean '{}'?", what, word, nearest)
                 : MISTAKE(&at_word, "there is no {} '{}'", what, word);
}

static bool fail_expecting(const table_reader *reader, const char *what) {
  return *reader->next ? MISTAKE(reader, "expected {} before \"{}\"", what, reader->next)
                       : MISTAKE(reader, "expected {} at the end", what);
}

bool reader_peek(table_reader *reader, char wanted) {
  while (*reader->next == ' ' || *reader->next == '\t' || *reader->next == '\n')
    reader->next++;
  return *reader->next == wanted;
}

bool reader_accept(table_reader *reader, char wanted) {
  const bool is_next = reader_peek(reader, wanted);
  reader->next += is_next;
  return is_next;
}

bool reader_expect(table_reader *reader, char wanted) {
  return reader_accept(reader, wanted) || fail_expecting(reader, (const char[]){'\'', wanted, '\'', 0});
}

static bool is_in_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '$';
}

mica_str reader_word(table_reader *reader) {
  reader_peek(reader, 0);
  const char *start = reader->next;
  while (is_in_word(*reader->next))
    reader->next++;
  return (mica_str){start, (size_t)(reader->next - start)};
}

bool reader_need_word(table_reader *reader, const char *what, mica_str *word) {
  *word = reader_word(reader);
  return word->size || fail_expecting(reader, what);
}

size_t reader_most_items(const char *text) {
  size_t count = 1;
  for (; text && *text; text++)
    count += *text == ',';
  return count;
}

bool reader_list(table_reader *reader, const char *member, const char *text,
                 bool (*read_item)(table_reader *reader, void *state), void *state) {
  reader->member = member;
  reader->next = text ? text : "";
  while (!reader_peek(reader, 0)) {
    reader->item = (mica_str){0};
    if (!read_item(reader, state) || (!reader_peek(reader, 0) && !reader_expect(reader, ',')))
      return false;
  }
  reader->item = (mica_str){0};
  return true;
}

bool reader_arguments(table_reader *reader, const char *const **arguments, size_t *count) {
  const bool has_any = reader_accept(reader, '(');
  const char **words = MICA_NEW(reader->arena, const char *, has_any ? reader_most_items(reader->next) + 1 : 1);
  *arguments = words;
  *count = 0;
  if (!has_any || reader_accept(reader, ')'))
    return true;
  do {
    mica_str word;
    if (!reader_need_word(reader, "an argument", &word))
      return false;
    words[(*count)++] = mica_arena_copy(reader->arena, word).data;
  } while (reader_accept(reader, ','));
  return reader_expect(reader, ')');
}
