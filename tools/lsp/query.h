// The questions that an editor asks about a document, each answered by one function.
#ifndef MICA_LSP_QUERY_H
#define MICA_LSP_QUERY_H

#include "document.h"
#include "unicode.h"

typedef struct query {
  workspace *work;
  mica_arena *arena; // Lasts until the answer is sent.
  json_t *params;
  const document *file;
  const part *known; // For a question with a position: the part that holds it, and where.
  uint32_t offset;

  const char *refusal;  // Set it to fail, with this for the user to read.
  mica_str answer_text; // Or this, to answer with JSON that is written already.
} query;

// Each returns a new result, or NULL for none.
json_t *answer_definition(query *asked);
json_t *answer_references(query *asked);
json_t *answer_highlights(query *asked);
json_t *answer_symbols(query *asked);
json_t *answer_hover(query *asked);
json_t *answer_completion(query *asked);
json_t *answer_rename_range(query *asked);
json_t *answer_rename(query *asked);
json_t *answer_colors(query *asked);
json_t *answer_formatting(query *asked);

// What the numbers in `answer_colors` mean.
json_t *colors_legend(void);
// The problems of all of a document's parts.
json_t *list_diagnostics(const document *file);

static inline json_t *refuse_query(query *asked, const char *reason) {
  asked->refusal = reason;
  return NULL;
}

#endif
