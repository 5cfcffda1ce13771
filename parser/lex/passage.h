// Remembers what dialects' types and bracketed attributes meant, which are too long or open-ended for lex/phrase.h.
// Files spell the same struct, map or list of iterators at every use.
//
// Where a passage ends is not known until it has been read. So it is looked up by its text as far as the first closing
// bracket of its sort, and then compared as a whole. A name with no brackets has no closer, which is given as zero.
#ifndef MICA_LEX_PASSAGE_H
#define MICA_LEX_PASSAGE_H

#include "lex/parser.h"

typedef struct passage_search {
  const char *start;
  char closer;
  struct passage *slot; // NULL if what is here cannot be kept.
} passage_search;

void passages_create(mica_parser *parser);
// Takes the passage at the cursor and returns its meaning, if it is known.
const mica_attr *passage_take(mica_parser *parser, char closer, passage_search *search);
// Keeps the meaning of what has been read since, if that ended with the closer, or is just such a name. Returns the
// meaning, which may be NULL.
const mica_attr *passage_keep(mica_parser *parser, const passage_search *search, const mica_attr *meaning);

#endif
