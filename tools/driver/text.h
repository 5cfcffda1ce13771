// Strings and lists of them, for the little that a command keeps outside any context. They come from malloc, and a
// command that cannot have that much ends with an error.
#ifndef MICA_TOOLS_TEXT_H
#define MICA_TOOLS_TEXT_H

#include <mica/base.h>

#include <stdio.h>

// A new string, which the caller frees.
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Takes the first line off `rest`, and returns it without its line break or trailing blanks.
mica_str text_take_line(mica_str *rest);
// Takes `prefix` off `text` if it starts so.
bool text_take_prefix(mica_str *text, const char *prefix);
bool text_has_suffix(const char *text, const char *suffix);
// Takes the white space off the start of `text`.
void text_skip_blanks(mica_str *text);
// How many line breaks `text` has.
size_t text_count_lines(mica_str text);
// The first place where `text` has `part`, or NULL.
const char *text_find(mica_str text, const char *part);

// Owns its strings. Zero is the empty list; otherwise NULL follows the last item, as in `argv`.
typedef struct text_list {
  char **items;
  size_t count;
} text_list;

// Adds a copy of `text`.
void text_list_add(text_list *list, const char *text);
// Adds a string from malloc.
void text_list_adopt(text_list *list, char *text);
void text_list_release(text_list *list);
// Adds the words of `text`, split at white space that is outside quotes, as a shell does, but expanding nothing. With
// `has_escapes`, a backslash stands for the character after it. False if a quote is left open.
bool text_split_words(mica_str text, bool has_escapes, text_list *words);

#endif
