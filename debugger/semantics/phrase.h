// Text that is put together piece by piece, and ends up in an arena.
#ifndef MICA_SEMANTICS_PHRASE_H
#define MICA_SEMANTICS_PHRASE_H

#include "support/vector.h"

#include <mica/memory.h>

#include <string.h>

typedef struct phrase {
  mica_arena *arena;
  VECTOR(char) text;
} phrase;

// A `mica_write_fn`.
static inline bool phrase_write(mica_str piece, void *user_data) {
  phrase *words = user_data;
  VECTOR_RESERVE(mica_arena_context(words->arena), words->text, piece.size + 1);
  memcpy(words->text.items + words->text.count, piece.data, piece.size);
  words->text.count += piece.size;
  return true;
}

static inline void phrase_add(phrase *words, const char *piece) {
  phrase_write(mica_str_from(piece), words);
}

static inline mica_str phrase_finish(phrase *words) {
  const mica_str text = mica_arena_copy(words->arena, (mica_str){words->text.items, words->text.count});
  VECTOR_FREE(mica_arena_context(words->arena), words->text);
  return text;
}

#endif
