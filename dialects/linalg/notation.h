// Reading the two notations of a row. Their tokens are words, numbers and punctuation, with any spaces between.
#ifndef MICA_LINALG_NOTATION_H
#define MICA_LINALG_NOTATION_H

#include "ops.h"

// Each takes a token from the front of `*text` if it is there.
bool notation_accept(const char **text, const char *punctuation);
mica_str notation_accept_word(const char **text); // It may have dots, as an op's name does.
mica_str notation_accept_number(const char **text);

// `(m, k): a[m, k], b[k] -> out[m]`, with its arrays in the scratch arena.
typedef struct signature {
  mica_str *loops; // NULL if they are not listed.
  mica_str *operands;
  const char **indices; // For each operand, the text after its `[`, or NULL if it has none.
  size_t loop_count, input_count, operand_count;
} signature;

// Both return false after a diagnostic at `loc`.
bool signature_read(mica_context *context, mica_loc loc, const char *text, signature *read);
bool notation_refuse(mica_context *context, mica_loc loc, const char *whole, const char *rest, const char *expected);

// The position of a name in a list, or `count`.
size_t notation_find(const mica_str *names, size_t count, mica_str name);

#endif
