// Remembers what short pieces of text meant when they were last read, since files repeat the same op names, types
// and attributes over and over. A phrase runs up to and including a byte that surely ends it, and each sort of phrase
// has its own such bytes, so that sorts never mix. There is one slot for each hash, and a newcomer takes it.
#ifndef MICA_LEX_PHRASE_H
#define MICA_LEX_PHRASE_H

#include "lex/parser.h"

enum { PHRASE_WORDS = 5 };

// How many slots a sort may spread over. Many entries of dictionaries never come again, so they get few, which stay in
// the processor's cache.
typedef enum phrase_spread { FEW_PHRASES = 512, MANY_PHRASES = 16 << 10 } phrase_spread;

typedef struct phrase {
  uint64_t words[PHRASE_WORDS]; // Zero after the last byte.
  size_t word_count;
  const void *meaning, *detail;
} phrase;

typedef struct phrase_search {
  const char *start;
  const char *last; // The byte that ends the phrase, or NULL if that is too far away.
  phrase *slot;
  phrase_spread spread;
} phrase_search;

// Gives a parser an empty table of `count` slots, which is a power of two.
void phrases_create(mica_parser *parser, size_t count);

// Makes the table larger if it has proved too small. No search may be under way.
static inline void phrases_adapt(mica_parser *parser) {
  if (UNLIKELY(parser->phrase_misses > parser->phrase_mask) && parser->phrase_mask < MANY_PHRASES - 1)
    phrases_create(parser, 2 * (parser->phrase_mask + 1));
}

// Looks up the phrase at the cursor, given a function that marks the bytes which end it. NULL if it is not known.
static ALWAYS_INLINE const phrase *phrase_find(const mica_parser *parser, uint64_t (*mark_end)(uint64_t bytes),
                                               phrase_spread spread, phrase_search *search) {
  const char *const start = search->start = parser->cursor.at;
  uint64_t hash = 0, bytes, marks;
  size_t whole = 0;
  for (; !(marks = mark_end(bytes = load_word(start + 8 * whole))); hash = hash_mix(hash, bytes))
    if (++whole == PHRASE_WORDS)
      return search->last = NULL, NULL;
  bytes &= marks ^ (marks - 1);
  search->last = start + 8 * whole + first_mark(marks);
  search->spread = spread;
  search->slot = &parser->phrases[hash_mix(hash, bytes) & parser->phrase_mask & (spread - 1)];
  uint64_t difference = (search->slot->word_count ^ (whole + 1)) | (search->slot->words[whole] ^ bytes);
  for (size_t i = 0; i < whole; i++)
    difference |= search->slot->words[i] ^ load_word(start + 8 * i);
  return difference ? NULL : search->slot;
}

// Whether text that has just been read could be passed over another time. It cannot if it holds a line break, an alias
// or needless brackets, since reading those has effects of its own.
static inline bool can_skip_reading(const mica_parser *parser, mica_str text) {
  return !memchr(text.data, '\n', text.size) && parser->last_alias < text.data && parser->skipped.before.at < text.data;
}

// Keeps the meaning of what has just been read, if that ended at `end`.
static inline void phrase_keep(mica_parser *parser, const phrase_search *search, const char *end, const void *meaning,
                               const void *detail) {
  if (parser->cursor.last_end != end)
    return;
  const size_t size = (size_t)(search->last - search->start);
  if (!can_skip_reading(parser, (mica_str){search->start, size}))
    return;
  *search->slot = (phrase){.word_count = size / 8 + 1, .meaning = meaning, .detail = detail};
  memcpy(search->slot->words, search->start, size + 1);
  parser->phrase_misses += search->spread == MANY_PHRASES;
}

#endif
