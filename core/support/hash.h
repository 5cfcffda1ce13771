// Hashing, and uthash set up to use Mica's memory. Include this rather than <uthash.h>.
#ifndef MICA_SUPPORT_HASH_H
#define MICA_SUPPORT_HASH_H

#include "support/heap.h"

uint64_t hash_bytes(const void *bytes, size_t size);

// Folds one word into a hash, by the high and low halves of a wide product.
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
  const __uint128_t product = (__uint128_t)(hash ^ word ^ 0x2D358DCCAA6C78A5U) * 0x9E3779B97F4A7C15U;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t hash_pointer(uint64_t hash, const void *pointer) {
  return hash_mix(hash, (uintptr_t)pointer);
}

#define HASH_FUNCTION(key, size, hash) ((hash) = (unsigned)hash_bytes(key, size))
#define uthash_malloc(size) heap_allocate(NULL, size)
#define uthash_free(memory, size) heap_free(NULL, memory)
#include <uthash.h>

#endif
