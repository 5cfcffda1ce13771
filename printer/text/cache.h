// The text of things that were printed lately, by their address. To print one again is one move of a fixed size.
#ifndef MICA_TEXT_CACHE_H
#define MICA_TEXT_CACHE_H

#include "text/output.h"

enum { CACHE_BITS = 9, CACHED_TEXT_SIZE = 63 };

// With `keys` zeroed, it is empty.
typedef struct text_cache {
  const void *keys[1 << CACHE_BITS];
  struct cached_text {
    char text[CACHED_TEXT_SIZE];
    uint8_t size;
  } texts[1 << CACHE_BITS];
} text_cache;

// Fibonacci hashing.
static inline size_t cache_slot(const void *key) {
  return (uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U >> (64 - CACHE_BITS);
}

// Writes the text of a key and returns true, if the cache has it.
static inline bool put_cached(output *out, const text_cache *cache, const void *key) {
  if (UNLIKELY(cache->keys[cache_slot(key)] != key || !key))
    return false;
  const struct cached_text *cached = &cache->texts[cache_slot(key)];
  out->next = (char *)memcpy(output_reserve(out), cached, sizeof *cached) + cached->size;
  return true;
}

// Ends the hold at `start`, and keeps what was written since then if it is short.
static inline void cache_held_text(text_cache *cache, const void *key, output *out, size_t start) {
  const mica_str text = output_since(out, start);
  output_release(out);
  if (text.size > CACHED_TEXT_SIZE)
    return;
  cache->keys[cache_slot(key)] = key;
  cache->texts[cache_slot(key)].size = (uint8_t)text.size;
  memcpy(cache->texts[cache_slot(key)].text, text.data, text.size);
}

#endif
