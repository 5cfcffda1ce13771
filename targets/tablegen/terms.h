// Constraints in the language of Mica's tables, which simplify as they are put together.
#ifndef MICA_TABLEGEN_TERMS_H
#define MICA_TABLEGEN_TERMS_H

#include "snippets.h"

typedef enum term_form {
  TERM_WORD,    // `word`. A predicate has its bound as `inner`.
  TERM_WRAPPER, // `word<inner>`
  TERM_MEASURE, // `word(ranges)`
  TERM_BOTH,    // Of `parts`.
  TERM_EITHER,
} term_form;

typedef struct term term;
typedef MICA_VECTOR(const term *) term_list;

struct term {
  term_form form;
  const char *text, *word, *ranges;
  const term *inner;
  const term_list *parts;
};

const term *term_any(void);
// Reads the importer's own spellings, which have no operator inside brackets.
const term *term_read(mica_arena *arena, const char *text);
// Takes the text as it is. `bound` may be NULL.
const term *term_word(mica_arena *arena, const char *word, const term *bound);
const term *term_wrap(mica_arena *arena, const char *word, const term *inner);
const term *term_both(mica_arena *arena, const term *a, const term *b);
const term *term_either(mica_arena *arena, const term *a, const term *b);

// Whether all that `a` admits is known to fit `b`.
bool term_implies(mica_arena *arena, const term *a, const term *b);
// The word or wrapper that fits a pattern of `cpp_match`, among those that must all hold. NULL if there is none.
const term *term_find(mica_arena *arena, const term *whole, const char *pattern);

#endif
