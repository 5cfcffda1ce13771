// Maps from strings, by uthash, which keeps the order of insertion. An entry and its key are one piece of the heap.
#include "ir/misuse.h"
#include "support/hash.h"

#include <mica/container.h>

// The buckets count towards the context of the map at hand.
#undef uthash_malloc
#undef uthash_free
#define uthash_malloc(size) heap_allocate(map->context, size)
#define uthash_free(memory, size) heap_free(map->context, memory)

typedef struct node {
  mica_string_entry entry;
  UT_hash_handle hh;
  char key[];
} node;

struct mica_string_map {
  mica_context *context;
  node *nodes;
};

static void release(void *data) {
  mica_string_map *map = data;
  node *first = map->nodes;
  HASH_CLEAR(hh, map->nodes);
  for (node *next; first; first = next) {
    next = first->hh.next;
    heap_free(map->context, first);
  }
}

static node *find(const mica_string_map *map, mica_str key) {
  node *found;
  HASH_FIND(hh, map->nodes, key.size ? key.data : "", key.size, found);
  return found;
}

static void add(mica_string_map *map, mica_str key, const void *value) {
  node *made = heap_allocate_zeroed(map->context, sizeof *made + key.size + 1);
  if (key.size)
    memcpy(made->key, key.data, key.size);
  made->entry = (mica_string_entry){{made->key, key.size}, (void *)value};
  HASH_ADD_KEYPTR(hh, map->nodes, made->key, key.size, made);
}

static void drop(mica_string_map *map, node *leaving) {
  HASH_DEL(map->nodes, leaving);
  heap_free(map->context, leaving);
}

mica_string_map *mica_string_map_create(mica_arena *arena) {
  if (!USABLE(arena))
    return NULL;
  mica_string_map *map = MICA_NEW(arena, mica_string_map, 1);
  map->context = arena->context;
  mica_arena_defer(arena, release, map);
  return map;
}

void *mica_string_map_get(const mica_string_map *map, mica_str key) {
  const node *found = USABLE(map) ? find(map, key) : NULL;
  return found ? found->entry.value : NULL;
}

void *mica_string_map_set(mica_string_map *map, mica_str key, const void *value) {
  if (!USABLE(map))
    return NULL;
  node *found = find(map, key);
  void *old = found ? found->entry.value : NULL;
  if (found && value)
    found->entry.value = (void *)value;
  else if (found)
    drop(map, found);
  else if (value)
    add(map, key, value);
  return old;
}

size_t mica_string_map_count(const mica_string_map *map) {
  return USABLE(map) ? HASH_COUNT(map->nodes) : 0;
}

const mica_string_entry *mica_string_map_first(const mica_string_map *map) {
  return USABLE(map) ? (const mica_string_entry *)map->nodes : NULL;
}

const mica_string_entry *mica_string_entry_next(const mica_string_entry *entry) {
  return USABLE(entry) ? ((const node *)entry)->hh.next : NULL;
}
