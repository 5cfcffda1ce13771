// There is one slot for each hash. A text must be seen there twice running before it is copied, so that those which
// never come again cost little.
#include "lex/passage.h"

#include "lex/phrase.h"

enum { PASSAGE_SLOTS = 1024, LONGEST_HEAD = 256, LONGEST_PASSAGE = 4096, SHORTEST_TEXT = 16 << 10 };

typedef struct passage {
  const mica_attr *meaning, *last_seen;
  size_t size;
  VECTOR(char) text; // With whatever after the passage was looked at to find its end.
} passage;

static void release(void *data) {
  const mica_parser *parser = data;
  for (size_t i = 0; i < PASSAGE_SLOTS; i++)
    VECTOR_FREE(parser->context, parser->passages[i].text);
}

void passages_create(mica_parser *parser) {
  if (parser->text.size < SHORTEST_TEXT)
    return;
  parser->passages = MICA_NEW(&parser->arena, passage, PASSAGE_SLOTS);
  mica_arena_defer(&parser->arena, release, parser);
}

// What follows a bare name is part of its head, so that each setting has a slot of its own. NULL if it is too long.
static const char *find_head_end(const char *start, size_t rest, char closer) {
  return closer ? memchr(start, closer, rest < LONGEST_HEAD ? rest : LONGEST_HEAD) : skip_name(start + 1) + 2;
}

// Inside a recursive type, a text may refer to what encloses it.
const mica_attr *passage_take(mica_parser *parser, char closer, passage_search *search) {
  const char *const start = parser->cursor.at;
  const size_t rest = (size_t)(parser->text.data + parser->text.size - start);
  const char *head_end = parser->passages && !parser->open_types ? find_head_end(start, rest, closer) : NULL;
  passage *slot = head_end ? &parser->passages[hash_bytes(start, (size_t)(head_end - start)) % PASSAGE_SLOTS] : NULL;
  *search = (passage_search){start, closer, slot};
  if (!slot || !slot->meaning || slot->text.count > rest || memcmp(slot->text.items, start, slot->text.count) != 0)
    return NULL;
  advance(parser, start + slot->size);
  return slot->meaning;
}

static bool ends_as_expected(const passage_search *search, const char *end) {
  return search->closer ? end[-1] == search->closer : end == skip_name(search->start + 1);
}

// A dialect's syntax may go on after a name or an angle bracket, so those end a passage only before the same token.
static const char *end_of_evidence(const mica_parser *parser, char closer) {
  return closer && closer != '>' ? parser->cursor.last_end : parser->cursor.at + peek_word(parser).size + 1;
}

// The hooks of a dialect that parses in turn may give the same text another meaning each time.
static bool has_fixed_meaning(const mica_parser *parser, mica_str text) {
  return !parser->last_in_turn || parser->last_in_turn <= text.data;
}

const mica_attr *passage_keep(mica_parser *parser, const passage_search *search, const mica_attr *meaning) {
  passage *slot = search->slot;
  if (!slot || !meaning)
    return meaning;
  const mica_str text = str_between(search->start, parser->cursor.last_end);
  const bool is_repeated = slot->last_seen == meaning;
  slot->last_seen = meaning;
  const mica_str evidence = str_between(search->start, end_of_evidence(parser, search->closer));
  if (!is_repeated || evidence.size > LONGEST_PASSAGE || !ends_as_expected(search, parser->cursor.last_end) ||
      !can_skip_reading(parser, text) || !has_fixed_meaning(parser, text))
    return meaning;
  slot->size = text.size;
  slot->text.count = 0;
  VECTOR_RESERVE(parser->context, slot->text, evidence.size);
  memcpy(slot->text.items, evidence.data, slot->text.count = evidence.size);
  return slot->meaning = meaning;
}
