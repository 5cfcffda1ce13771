// Arenas, and the lists and maps that live in them. An arena and its contents belong to one thread at a time.
// mica/container.h has buffers, vectors of any type and maps from strings.
//
// Allocations do not fail: passing the memory limit halts the context instead. Before one whose size is not bounded by
// the IR that already exists, ask `mica_context_has_room`.
#ifndef MICA_MEMORY_H
#define MICA_MEMORY_H

#include <mica/base.h>

// Makes an arena that counts towards the context's memory. Destroy it before the context. The context may be NULL.
MICA_API mica_arena *mica_arena_create(mica_context *context);
// Frees an arena with all that was made in it. NULL is ignored.
MICA_API void mica_arena_destroy(mica_arena *arena);
MICA_API mica_context *mica_arena_context(const mica_arena *arena);

// This thread's arena for what lasts as long as the context. Never rewind it.
MICA_API mica_arena *mica_context_arena(mica_context *context);
// This thread's arena for temporaries. What a hook, pattern or pass puts there is freed soon after it returns; other
// code, and a long loop, marks and rewinds.
MICA_API mica_arena *mica_context_scratch(mica_context *context);

// Whether `count` things of `size` bytes fit in memory and in the limit. If not, reports that at `loc`.
MICA_API bool mica_context_has_room(mica_context *context, mica_loc loc, uint64_t count, size_t size);

// Zeroed bytes, aligned for pointers and 64-bit numbers.
MICA_API void *mica_arena_allocate(mica_arena *arena, size_t size);
MICA_API void *mica_arena_allocate_uninitialized(mica_arena *arena, size_t size);
// A copy of a string, with a zero byte after it.
MICA_API mica_str mica_arena_copy(mica_arena *arena, mica_str text);

// An array of `count` zeroed values of `type`, in an arena or in a context's scratch arena.
#define MICA_NEW(arena, type, count) ((type *)mica_arena_allocate(arena, sizeof(type) * (count)))
#define MICA_SCRATCH(context, type, count) MICA_NEW(mica_context_scratch(context), type, count)

// Rewinding frees all that was made in the arena since the mark, lists and maps too. Older ones keep their contents.
// A mark is a plain word, which needs no freeing.
typedef uintptr_t mica_mark;
MICA_API mica_mark mica_arena_mark(mica_arena *arena);
MICA_API void mica_arena_rewind(mica_arena *arena, mica_mark mark);

// Calls `release(data)` when the arena is destroyed or rewound past this point, latest first.
MICA_API void mica_arena_defer(mica_arena *arena, void (*release)(void *data), void *data);

// A list is a growing array of pointers.

typedef struct mica_list mica_list;

MICA_API mica_list *mica_list_create(mica_arena *arena);
MICA_API void mica_list_push(mica_list *list, const void *item);
// Removes and returns the last item, or NULL if there is none.
MICA_API void *mica_list_pop(mica_list *list);
MICA_API size_t mica_list_count(const mica_list *list);
// The item at `index`, or NULL past the end.
MICA_API void *mica_list_at(const mica_list *list, size_t index);
// The array of items, which moves when the list grows.
MICA_API void *mica_list_items(mica_list *list);
// Keeps the first `count` items.
MICA_API void mica_list_truncate(mica_list *list, size_t count);

// A map takes pointers to pointers. It cannot be iterated, so no order of addresses leaks into a result.

typedef struct mica_map mica_map;

MICA_API mica_map *mica_map_create(mica_arena *arena);
// The value for `key`, or NULL.
MICA_API void *mica_map_get(const mica_map *map, const void *key);
// Sets the value for a key that is not NULL, and returns the value before. A NULL value removes the key.
MICA_API void *mica_map_set(mica_map *map, const void *key, const void *value);
MICA_API size_t mica_map_count(const mica_map *map);
MICA_API void mica_map_clear(mica_map *map);

// A chain is an intrusive list of items whose links are hidden before them.

typedef struct mica_chain mica_chain;

MICA_API mica_chain *mica_chain_create(mica_arena *arena);
// Storage for an item that can be in one chain at a time.
MICA_API void *mica_arena_allocate_linked(mica_arena *arena, size_t size, bool zeroed);
// Puts an item before another, or last if `before` is NULL.
MICA_API void mica_chain_insert(mica_chain *chain, void *before, void *item);
MICA_API void mica_chain_remove(mica_chain *chain, void *item);
// The item after or before `item`. NULL stands for the place beyond both ends, as an argument and as a result.
MICA_API void *mica_chain_next(const mica_chain *chain, const void *item);
MICA_API void *mica_chain_previous(const mica_chain *chain, const void *item);

#endif
