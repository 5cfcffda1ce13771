// Maps between pointers, by linear probing. A small map is wholly in its arena; a larger one's entries are on the heap.
#include "support/arena.h"
#include "support/heap.h"

#include <string.h>

enum { SMALL_BITS = 4 };

typedef struct entry {
  const void *key, *value;
} entry;

struct mica_map {
  mica_context *context;
  entry *entries;
  size_t count;
  uint32_t bits; // The capacity is two to this power.
  entry small[1 << SMALL_BITS];
};

static size_t mask_of(const mica_map *map) {
  return ((size_t)1 << map->bits) - 1;
}

// Fibonacci hashing.
static size_t home_of(const mica_map *map, const void *key) {
  return (uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U >> (64 - map->bits);
}

// The key's entry, or the empty one where it belongs.
static entry *find(const mica_map *map, const void *key) {
  size_t i = home_of(map, key);
  while (map->entries[i].key && map->entries[i].key != key)
    i = (i + 1) & mask_of(map);
  return &map->entries[i];
}

static void release(void *data) {
  mica_map *map = data;
  if (map->entries != map->small)
    heap_free(map->context, map->entries);
}

static NOINLINE void grow(mica_map *map) {
  entry *old = map->entries;
  const size_t old_capacity = mask_of(map) + 1;
  map->bits++;
  map->entries = heap_allocate_zeroed(map->context, 2 * old_capacity * sizeof(entry));
  for (size_t i = 0; i < old_capacity; i++)
    if (old[i].key)
      *find(map, old[i].key) = old[i];
  if (old != map->small)
    heap_free(map->context, old);
}

// Closes the hole by moving back each later entry that may live there, so no tombstones build up.
static void remove_at(mica_map *map, size_t hole) {
  const size_t mask = mask_of(map);
  for (size_t i = (hole + 1) & mask; map->entries[i].key; i = (i + 1) & mask)
    if (((i - home_of(map, map->entries[i].key)) & mask) >= ((i - hole) & mask)) {
      map->entries[hole] = map->entries[i];
      hole = i;
    }
  map->entries[hole] = (entry){0};
  map->count--;
}

mica_map *mica_map_create(mica_arena *arena) {
  mica_map *map = MICA_NEW(arena, mica_map, 1);
  map->context = arena->context;
  map->entries = map->small;
  map->bits = SMALL_BITS;
  mica_arena_defer(arena, release, map);
  return map;
}

void *mica_map_get(const mica_map *map, const void *key) {
  return (void *)find(map, key)->value;
}

void *mica_map_set(mica_map *map, const void *key, const void *value) {
  entry *found = find(map, key);
  const void *old = found->value;
  if (value && key) {
    *found = (entry){key, value};
    if (!old && 8 * ++map->count > 5 * mask_of(map))
      grow(map);
  } else if (old) {
    remove_at(map, (size_t)(found - map->entries));
  }
  return (void *)old;
}

size_t mica_map_count(const mica_map *map) {
  return map->count;
}

void mica_map_clear(mica_map *map) {
  release(map);
  map->entries = memset(map->small, 0, sizeof map->small);
  map->bits = SMALL_BITS;
  map->count = 0;
}
