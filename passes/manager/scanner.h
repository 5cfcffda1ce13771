// Stepping through the small languages of pipelines, options and rules.
#ifndef MICA_MANAGER_SCANNER_H
#define MICA_MANAGER_SCANNER_H

#include <mica/base.h>

typedef struct scanner {
  const char *start, *at, *end;
} scanner;

scanner scanner_over(mica_str text);
// Passes white space and `//` comments, and returns the next byte, or zero at the end.
char scanner_peek(scanner *input);
bool scanner_is_done(scanner *input);
// Takes the punctuation if it is next.
bool scanner_accept(scanner *input, const char *token);
// Takes letters, digits and any of `_.-`. It is empty if none is next.
mica_str scanner_word(scanner *input);
// Takes text, from the very next byte, up to one of `stops` that is outside brackets and quotes.
mica_str scanner_balanced(scanner *input, const char *stops);
// The location of a byte of the text, which starts at this line of the file called `name`.
mica_loc scanner_loc(const scanner *input, mica_context *context, const char *name, uint32_t line, const char *at);

#endif
