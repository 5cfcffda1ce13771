// Reading the text of a format: its tokens, and the steps that elements and directives share. Those that can fail
// return false after a diagnostic.
#ifndef MICA_FORMAT_READ_H
#define MICA_FORMAT_READ_H

#include "format/compiler.h"

#include <string.h>

// Where an element stands, which limits what it may be.
enum { IN_SEQUENCE = 1, IN_CUSTOM = 2, IN_TYPE = 4, IN_REFERENCE = 8, IN_STRUCT = 16, IN_GROUP = 32 };
typedef uint32_t place;

bool format_read_element(format_compiler *compiler, place where);
bool format_read_directive(format_compiler *compiler, place where);
// Like `format_add_field`, in the way that the place calls for.
bool format_add_in_place(format_compiler *compiler, const field *shown, field_role role, place where);
// A unit attribute that follows other text is told by that text, and has none of its own.
void format_hide_if_unit(format_element *element);
// `nearest` may be NULL.
bool format_refuse_name(const format_compiler *compiler, const char *what, mica_str name, const char *nearest);

static inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static inline bool is_letter_or_digit(char c) {
  return is_letter(c) || (c >= '0' && c <= '9');
}

static inline char peek(format_compiler *compiler) {
  compiler->next += strspn(compiler->next, " \t\r\n");
  return *compiler->next;
}

static inline bool accept(format_compiler *compiler, char c) {
  const bool is_next = peek(compiler) == c;
  compiler->next += is_next;
  return is_next;
}

static inline bool expect(format_compiler *compiler, char c) {
  return accept(compiler, c) || FORMAT_ERROR_HERE(compiler, "needs '{}'", ((mica_str){&c, 1}));
}

static inline mica_str read_word(format_compiler *compiler, bool with_dashes) {
  const char *start = compiler->next;
  while (is_letter_or_digit(*compiler->next) || (with_dashes && *compiler->next == '-'))
    compiler->next++;
  return (mica_str){start, (size_t)(compiler->next - start)};
}

// Reads up to the closing twin of the quote that is next.
static inline bool read_quoted(format_compiler *compiler, mica_str *text) {
  const char *start = compiler->next + 1, *end = strchr(start, *compiler->next);
  if (!end)
    return FORMAT_ERROR_HERE(compiler, "has a quote that is never closed");
  *text = (mica_str){start, (size_t)(end - start)};
  compiler->next = end + 1;
  return true;
}

#endif
