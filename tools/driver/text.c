// Strings and lists of them, for the commands.
#include "text.h"

#include <err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void *required(void *memory) {
  if (!memory)
    errx(EXIT_FAILURE, "error: out of memory");
  return memory;
}

void *text_reallocate(void *memory, size_t count, size_t size) {
  return required(reallocarray(memory, count, size));
}

char *text_format(const char *format, ...) {
  char *text;
  va_list arguments;
  va_start(arguments, format);
  const int size = vasprintf(&text, format, arguments);
  va_end(arguments);
  return required(size < 0 ? NULL : text);
}

FILE *text_buffer_open(text_buffer *buffer) {
  return buffer->file = required(open_memstream(&buffer->data, &buffer->size));
}

mica_str text_buffer_close(text_buffer *buffer) {
  const bool written = !ferror(buffer->file), complete = fclose(buffer->file) == 0 && written;
  return (mica_str){required(complete ? buffer->data : NULL), buffer->size};
}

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

void text_skip_blanks(mica_str *text) {
  while (text->size && is_blank(*text->data))
    drop(text, 1);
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

void text_list_adopt(text_list *list, char *text) {
  list->items = text_reallocate(list->items, list->count + 2, sizeof *list->items);
  list->items[list->count++] = text;
  list->items[list->count] = NULL;
}

void text_list_add(text_list *list, const char *text) {
  text_list_adopt(list, required(strdup(text)));
}

void text_list_release(text_list *list) {
  for (size_t i = 0; i < list->count; i++)
    free(list->items[i]);
  free(list->items);
  *list = (text_list){0};
}

bool text_split_words(mica_str text, bool has_escapes, text_list *words) {
  char quote = 0;
  for (text_skip_blanks(&text); text.size; text_skip_blanks(&text)) {
    text_buffer word;
    text_buffer_open(&word);
    for (; text.size && (quote || !is_blank(*text.data)); drop(&text, 1)) {
      const bool is_escaped = has_escapes && text.size > 1 && text_take_prefix(&text, "\\");
      if (!is_escaped && (quote ? *text.data == quote : *text.data == '"' || *text.data == '\''))
        quote = quote ? 0 : *text.data;
      else
        fputc(*text.data, word.file);
    }
    text_buffer_close(&word);
    text_list_adopt(words, word.data);
  }
  return !quote;
}
