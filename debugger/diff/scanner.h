// The inside of a line: its strings, names, aliases, locations and brackets. That much is the same in every dialect.
#ifndef MICA_DIFF_SCANNER_H
#define MICA_DIFF_SCANNER_H

#include "diff/listing.h"

#include <mica/memory.h>

#include <string.h>

// What an alias stands for.
typedef struct alias {
  mica_str text;
  mica_loc loc;
} alias;

typedef struct scanner {
  listing *list;
  mica_map *aliases;     // By `hash_key` of the name. NULL if there are none.
  const mica_attr *file; // Of the latest location, since the next is likely to share it.

  // Of the line under way, which may be made of several pieces.
  listed_line line;
  const char *results_end; // Names before this are results.
  const char *copied;      // The piece is in the listing up to here.
  mica_str loc;            // What is inside its last `loc(...)`.
  size_t braces, brackets; // How many are open. Parentheses count as brackets.
} scanner;

void scanner_begin_line(scanner *scan, line_kind kind, uint32_t depth);
// Adds a piece of text to the line. Returns its end, or if `may_close` a brace in it that closes a region.
const char *scanner_add(scanner *scan, const char *next, const char *end, bool may_close);
// Completes `scan->line`, but for its name and location.
void scanner_end_line(scanner *scan);

// The first name and the first file position in the text of a location, and in the aliases that it has.
mica_loc scanner_read_loc(scanner *scan, mica_str text);

// A hash as the key of a `mica_map`.
static inline const void *hash_key(uint64_t hash) {
  return (const void *)(uintptr_t)(hash | 1);
}

static inline mica_str text_between(const char *start, const char *end) {
  return (mica_str){start, (size_t)(end - start)};
}

static inline bool starts_with(mica_str text, const char *prefix) {
  return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static inline bool ends_with(mica_str text, const char *suffix) {
  return text.size >= strlen(suffix) && memcmp(text.data + text.size - strlen(suffix), suffix, strlen(suffix)) == 0;
}

static inline const char *find_in(mica_str text, const char *part) {
  return text.size ? memmem(text.data, text.size, part, strlen(part)) : NULL;
}

static inline bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static inline const char *skip_blanks(const char *next, const char *end) {
  while (next < end && is_blank(*next))
    next++;
  return next;
}

static inline mica_str trim_end(mica_str text) {
  while (text.size && is_blank(text.data[text.size - 1]))
    text.size--;
  return text;
}

static inline mica_str unquoted(mica_str text) {
  return text.size > 1 && *text.data == '"' ? (mica_str){text.data + 1, text.size - 2} : text;
}

// Takes the first line off `rest`, and returns it without the blanks at its end.
static inline mica_str take_line(mica_str *rest) {
  const char *start = rest->data, *end = memchr(start, '\n', rest->size);
  *rest = text_between(end ? end + 1 : start + rest->size, start + rest->size);
  return trim_end(text_between(start, end ? end : rest->data));
}

// Each returns the end of what starts at `next`: letters, digits and `_$.`, or a string in quotes.
const char *skip_word(const char *next, const char *end);
const char *skip_quoted(const char *next, const char *end);
// The `=` of a line that starts `#name =` or `!name =`, or NULL.
const char *find_alias_value(mica_str line);

#endif
