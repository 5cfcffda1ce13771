// Strings and lists of them, for the commands.
#include "text.h"

#include <string.h>
#include <strings.h>

static void drop(mica_str *text, size_t count) {
  text->data += count;
  text->size -= count;
}

static bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

mica_str text_take_line(mica_str *rest) {
  const char *end = memchr(rest->data, '\n', rest->size);
  mica_str line = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
  drop(rest, line.size + (end != NULL));
  while (line.size && is_blank(line.data[line.size - 1]))
    line.size--;
  return line;
}

bool text_take_prefix(mica_str *text, const char *prefix) {
  const size_t size = strlen(prefix);
  if (text->size < size || memcmp(text->data, prefix, size) != 0)
    return false;
  drop(text, size);
  return true;
}

bool text_has_suffix(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) && strcasecmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

void text_skip_byte_order_mark(mica_str *text) {
  text_take_prefix(text, "\xEF\xBB\xBF");
}

void text_skip_blanks(mica_str *text) {
  while (text->size && is_blank(*text->data))
    drop(text, 1);
}

bool text_ends_lines_in_cr(mica_str text) {
  return text_find(text, "\r") && !text_find(text, "\n");
}

size_t text_count_lines(mica_str text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size; i++)
    count += text.data[i] == '\n';
  return count;
}

const char *text_find(mica_str text, const char *part) {
  return memmem(text.data, text.size, part, strlen(part));
}

bool text_split_words(mica_str text, bool has_escapes, text_list *words, mica_arena *arena) {
  char quote = 0, *end = MICA_NEW(arena, char, text.size + 1);
  for (text_skip_blanks(&text); text.size; text_skip_blanks(&text)) {
    MICA_VECTOR_PUSH(words, end);
    for (; text.size && (quote || !is_blank(*text.data)); drop(&text, 1)) {
      const bool is_escaped = has_escapes && text.size > 1 && text_take_prefix(&text, "\\");
      if (!is_escaped && (quote ? *text.data == quote : *text.data == '"' || *text.data == '\''))
        quote = quote ? 0 : *text.data;
      else
        *end++ = *text.data;
    }
    *end++ = '\0';
  }
  return !quote;
}
