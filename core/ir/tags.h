// Tags: a number for each value and block, for whoever is reading, printing, copying or analysing them.
//
// Every value and block has a spare word, which is far quicker than a table. But hooks and listeners may start any job
// in the middle of any other, so the words have an owner. The first tagger that a thread opens takes them, and one that
// opens while they are taken keeps its tags in a map instead. Either way no tagger sees or disturbs another's tags.
//
// What has not been given a tag reads as any number. What was made since the opening reads as zero, or as the last tag
// of something erased whose address it took.
#ifndef MICA_IR_TAGS_H
#define MICA_IR_TAGS_H

#include "ir/layout.h"

typedef struct tagger {
  bool uses_words;
  bool has_taken_words; // And so gives them back.
  thread_state *thread;
  mica_arena *arena; // This and the map are made for the first tag that cannot go in a word.
  mica_map *map;
} tagger;

// For IR that no other thread is looking at.
tagger tagger_open(thread_state *thread);
// For IR that other threads may be reading. Until it closes, no tagger that this thread opens touches a word either.
tagger tagger_open_shared(thread_state *thread);
// For a part of the job of `whole`, perhaps on another thread, that tags only IR which `whole` leaves alone.
tagger tagger_open_part(thread_state *thread, const tagger *whole);
// Taggers close in reverse order of opening. Tags can still be read afterwards, but any of them may have changed.
void tagger_close(tagger *tags);

COLD uint32_t tagger_find(const tagger *tags, const void *value_or_block);
COLD void tagger_store(tagger *tags, const void *value_or_block, uint32_t tag);

static inline uint32_t value_tag(const tagger *tags, const mica_value *value) {
  return LIKELY(tags->uses_words) ? value->tag_word : tagger_find(tags, value);
}

static inline uint32_t block_tag(const tagger *tags, const mica_block *block) {
  return LIKELY(tags->uses_words) ? block->tag_word : tagger_find(tags, block);
}

static inline void value_set_tag(tagger *tags, const mica_value *value, uint32_t tag) {
  if (LIKELY(tags->uses_words))
    ((mica_value *)value)->tag_word = tag;
  else
    tagger_store(tags, value, tag);
}

static inline void block_set_tag(tagger *tags, const mica_block *block, uint32_t tag) {
  if (LIKELY(tags->uses_words))
    ((mica_block *)block)->tag_word = tag;
  else
    tagger_store(tags, block, tag);
}

#endif
