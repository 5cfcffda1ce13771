// Splitting text into tokens. It follows the parser's rules for names, but refuses nothing.
#include "token.h"

#include <string.h>

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
  return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
}

static bool is_line_break(char c) {
  return c == '\n' || c == '\r';
}

static const char *skip_digits(const char *text) {
  while (is_digit(*text))
    text++;
  return text;
}

static const char *skip_word(const char *text, bool with_dashes) {
  while (is_letter(*text) || is_digit(*text) || *text == '.' || *text == '$' || (with_dashes && *text == '-'))
    text++;
  return text;
}

static const char *skip_string(const char *quote) {
  const char *text = quote + 1;
  while (*text && *text != '"' && !is_line_break(*text))
    text += 1 + (text[0] == '\\' && (text[1] == '"' || text[1] == '\\'));
  return text + (*text == '"');
}

static const char *skip_number(const char *text) {
  if (text[0] == '0' && text[1] == 'x')
    return skip_word(text, false);
  text = skip_digits(text);
  if (*text != '.')
    return text;
  text = skip_digits(text + 1);
  return (*text | 32) == 'e' ? skip_digits(text + 1 + (text[1] == '-' || text[1] == '+')) : text;
}

static const char *skip_name(const char *sigil) {
  if (*sigil == '@')
    return sigil[1] == '"' ? skip_string(sigil + 1) : skip_word(sigil + 1, false);
  return is_digit(sigil[1]) ? skip_digits(sigil + 1) : skip_word(sigil + 1, true);
}

static const char *skip_character(const char *text) {
  do
    text++;
  while ((*text & 0xC0) == 0x80);
  return text;
}

// The `x` of `4x?xf32`.
static bool follows_size(mica_str text, const char *next) {
  return *next == 'x' && next > text.data && (is_digit(next[-1]) || strchr("?*]", next[-1]));
}

static token token_between(mica_str text, token_kind kind, const char *start, const char *end) {
  return (token){kind, {(uint32_t)(start - text.data), (uint32_t)(end - text.data)}};
}

token token_next(mica_str text, uint32_t offset) {
  const char *start = text.data + offset, *const end = text.data + text.size;
  while (start < end && (uint8_t)*start <= ' ')
    start++;
  if (start == end)
    return token_between(text, TOKEN_END, end, end);
  if (is_letter(*start) && !follows_size(text, start))
    return token_between(text, TOKEN_WORD, start, skip_word(start, false));
  if (is_digit(*start))
    return token_between(text, TOKEN_NUMBER, start, skip_number(start));
  if (*start == '"')
    return token_between(text, TOKEN_STRING, start, skip_string(start));
  if (start[0] == '/' && start[1] == '/')
    return token_between(text, TOKEN_COMMENT, start, start + strcspn(start, "\r\n"));
  if (strchr("%^@#!", *start))
    return token_between(text, TOKEN_NAME, start, skip_name(start));
  return token_between(text, TOKEN_OTHER, start, skip_character(start));
}

uint32_t line_start_at(mica_str text, uint32_t offset) {
  while (offset && !is_line_break(text.data[offset - 1]))
    offset--;
  return offset;
}

token token_at(mica_str text, uint32_t offset) {
  for (token next = token_next(text, line_start_at(text, offset)); next.kind != TOKEN_END && next.at.start <= offset;
       next = token_next(text, next.at.end))
    if (next.kind != TOKEN_OTHER && extent_touches(next.at, offset))
      return next;
  return (token){TOKEN_OTHER, {offset, offset}};
}

const char *const builtin_types[] = {"i1",   "i8",    "i16",    "i32",    "i64",    "f16",     "bf16",  "f32",  "f64",
                                     "tf32", "index", "tensor", "memref", "vector", "complex", "tuple", "none", NULL};

// Any integer or float is its letters, and then a width.
bool is_builtin_type(mica_str word) {
  const char *letter = word.data + (*word.data == 's' || *word.data == 'u');
  if ((*letter == 'i' || *word.data == 'f') && is_digit(letter[1]))
    return true;
  const char *const *known = builtin_types;
  while (*known && (**known != *word.data || !mica_str_is(word, *known)))
    known++;
  return *known != NULL;
}
