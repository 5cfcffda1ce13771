// Who has the tag words, and the maps of those who do not.
#include "ir/tags.h"

tagger tagger_open(thread_state *thread) {
  const bool are_free = !thread->tag_words_are_taken;
  thread->tag_words_are_taken = true;
  return (tagger){.uses_words = are_free, .has_taken_words = are_free, .thread = thread};
}

tagger tagger_open_shared(thread_state *thread) {
  tagger tags = tagger_open(thread);
  tags.uses_words = false;
  return tags;
}

tagger tagger_open_part(thread_state *thread, const tagger *whole) {
  return (tagger){.uses_words = whole->uses_words, .thread = thread};
}

void tagger_close(tagger *tags) {
  if (tags->has_taken_words)
    tags->thread->tag_words_are_taken = false;
  if (tags->arena)
    mica_arena_destroy(tags->arena);
  *tags = (tagger){.uses_words = tags->uses_words};
}

uint32_t tagger_find(const tagger *tags, const void *value_or_block) {
  return tags->map ? (uint32_t)(uintptr_t)mica_map_get(tags->map, value_or_block) : 0;
}

void tagger_store(tagger *tags, const void *value_or_block, uint32_t tag) {
  if (!tags->map && !tag)
    return;
  if (!tags->map) {
    tags->arena = mica_arena_create(tags->thread->context);
    tags->map = mica_map_create(tags->arena);
  }
  mica_map_set(tags->map, value_or_block, (const void *)(uintptr_t)tag);
}
