// Strings and lists of them. What a command keeps outside any context is in the arena of its command line.
#ifndef MICA_TOOLS_TEXT_H
#define MICA_TOOLS_TEXT_H

#include <mica/container.h>
#include <mica/memory.h>

#include <stdio.h>

// Takes the first line off `rest`, and returns it without its line break or trailing blanks.
mica_str text_take_line(mica_str *rest);
// Takes `prefix` off `text` if it starts so.
bool text_take_prefix(mica_str *text, const char *prefix);
// Upper and lower case count as the same.
bool text_has_suffix(const char *text, const char *suffix);
// Takes off the mark with which some editors open a file in UTF-8.
void text_skip_byte_order_mark(mica_str *text);
// Takes the white space off the start of `text`.
void text_skip_blanks(mica_str *text);
// Whether the lines of `text` end in CR alone, so that `text_take_line` would take them for one.
bool text_ends_lines_in_cr(mica_str text);
// How many line breaks `text` has.
size_t text_count_lines(mica_str text);
// The first place where `text` has `part`, or NULL.
const char *text_find(mica_str text, const char *part);

typedef MICA_VECTOR(const char *) text_list;

// Adds the words of `text`, split at white space that is outside quotes, as a shell does, but expanding nothing. With
// `has_escapes`, a backslash stands for the character after it. False if a quote is left open.
bool text_split_words(mica_str text, bool has_escapes, text_list *words, mica_arena *arena);

#endif
