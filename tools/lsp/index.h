// Listening to the parser, to fill in the names, symbols and anchors of a part.
#ifndef MICA_LSP_INDEX_H
#define MICA_LSP_INDEX_H

#include "part.h"

typedef struct indexer indexer;

// `source` holds the text of the part.
indexer *index_begin(part *known, const mica_source *source, mica_context *context);
// The parser's listener, whose user data is the indexer.
void index_hear(const mica_mention *mention, void *user_data);
// Joins each name to its definition, and frees the indexer. If the part is parsed, each op gets its place in the text
// as its location, whatever its `loc(...)` says, so that the verifier points there.
void index_end(indexer *index);

#endif
