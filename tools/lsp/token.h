// Tokens of any text, however broken: what can be known without the parser.
#ifndef MICA_LSP_TOKEN_H
#define MICA_LSP_TOKEN_H

#include <mica/base.h>

// The bytes from `start` up to `end`.
typedef struct extent {
  uint32_t start, end;
} extent;

typedef enum token_kind {
  TOKEN_END,
  TOKEN_COMMENT,
  TOKEN_STRING,
  TOKEN_NUMBER,
  TOKEN_NAME, // One of `%^@#!`, and any name that follows.
  TOKEN_WORD,
  TOKEN_OTHER, // One character.
} token_kind;

// None goes past the end of its line.
typedef struct token {
  token_kind kind;
  extent at;
} token;

static inline mica_str text_at(mica_str text, extent at) {
  return (mica_str){text.data + at.start, at.end - at.start};
}

// A cursor just after some text still touches it.
static inline bool extent_touches(extent at, uint32_t offset) {
  return at.start <= offset && offset <= at.end;
}

// The first token from `offset` on. A zero byte must follow the text.
token token_next(mica_str text, uint32_t offset);
// The token that a cursor touches, punctuation aside, or else an empty TOKEN_OTHER there.
token token_at(mica_str text, uint32_t offset);
// Where the line that holds `offset` starts.
uint32_t line_start_at(mica_str text, uint32_t offset);

// Words such as `index` and `tensor`, and a few of the integers. NULL follows the last.
extern const char *const builtin_types[];
bool is_builtin_type(mica_str word);

#endif
