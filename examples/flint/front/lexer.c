// Cuts Flint's text into tokens. The text ends with a zero byte, so looking one ahead is always safe.
#include "compiler.h"

#include <ctype.h>
#include <string.h>

enum { DEPTH_LIMIT = 200 };

// The names of the functions in runtime.c are taken too.
static const char *const keywords[] = {"fn",  "let",   "var",    "new",  "if",       "else",     "while",       "for",
                                       "in",  "print", "return", "true", "false",    "bool",     "int",         "float",
                                       "len", "sqrt",  "push",   "pop",  "printI64", "printF64", "printNewline"};
static const char *const long_signs[] = {"->", "..", "==", "!=", "<=", ">=", "&&", "||"};

static bool is_among(mica_str text, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (mica_str_is(text, words[i]))
      return true;
  return false;
}

static bool is_digit(char c) {
  return isdigit((unsigned char)c);
}

static bool is_in_word(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

static void skip_blanks(compiler *self) {
  for (bool is_comment = false; self->position < self->end; self->position++) {
    is_comment |= *self->position == '#';
    if (*self->position == '\n') {
      is_comment = false;
      self->line++;
      self->line_start = self->position + 1;
    } else if (!is_comment && !isspace((unsigned char)*self->position)) {
      return;
    }
  }
}

static const char *skip_digits(const char *text) {
  return text + strspn(text, "0123456789");
}

static token_kind scan_number(compiler *self) {
  self->position = skip_digits(self->position);
  if (self->position[0] != '.' || !is_digit(self->position[1]))
    return TOKEN_INTEGER;
  self->position = skip_digits(self->position + 1);
  if (self->position[0] == 'e') {
    const char *exponent = self->position + 1 + (self->position[1] == '-' || self->position[1] == '+');
    self->position = is_digit(*exponent) ? skip_digits(exponent) : self->position;
  }
  return TOKEN_FLOAT;
}

static token_kind scan_sign(compiler *self) {
  self->position += is_among((mica_str){self->position, 2}, long_signs, MICA_COUNT(long_signs)) ? 2 : 1;
  return TOKEN_SIGN;
}

static token_kind scan(compiler *self) {
  if (self->position == self->end)
    return TOKEN_END;
  if (is_digit(*self->position))
    return scan_number(self);
  if (!is_in_word(*self->position))
    return scan_sign(self);
  while (is_in_word(*self->position))
    self->position++;
  return TOKEN_WORD;
}

token take(compiler *self) {
  const token taken = self->next;
  skip_blanks(self);
  const char *start = self->position;
  self->next.kind = scan(self);
  self->next.text = (mica_str){start, (size_t)(self->position - start)};
  self->next.loc = mica_loc_file(self->file, self->line, (uint32_t)(start - self->line_start) + 1);
  mica_builder_set_loc(self->builder, taken.loc);
  return taken;
}

void start_reading(compiler *self, const mica_source *source) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  const mica_str text = mica_source_text(source);
  self->file = mica_attr_string(self->context, mica_str_from(mica_source_name(source)));
  self->position = self->line_start = text.data + (strncmp(text.data, byte_order_mark, 3) ? 0 : 3);
  self->end = text.data + text.size;
  self->line = 1;
  take(self);
}

bool is_next(const compiler *self, const char *text) {
  return mica_str_is(self->next.text, text);
}

bool accept(compiler *self, const char *text) {
  return is_next(self, text) && take(self).kind != TOKEN_END;
}

bool expect(compiler *self, const char *text) {
  return accept(self, text) || FAIL(self, self->next.loc, "expected '{}'", text);
}

const mica_attr *read_name(compiler *self) {
  if (self->next.kind == TOKEN_WORD && !is_among(self->next.text, keywords, MICA_COUNT(keywords)))
    return mica_attr_string(self->context, take(self).text);
  FAIL(self, self->next.loc, "expected a name");
  return NULL;
}

bool nest(compiler *self) {
  return ++self->depth <= DEPTH_LIMIT || FAIL(self, self->next.loc, "this is nested more than {} deep", DEPTH_LIMIT);
}
