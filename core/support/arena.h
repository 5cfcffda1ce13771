// The inside of an arena, for code that allocates on a hot path.
#ifndef MICA_SUPPORT_ARENA_H
#define MICA_SUPPORT_ARENA_H

#include "support/compiler.h"

#include <mica/memory.h>

#ifdef WITH_ASAN
#include <sanitizer/asan_interface.h>
#define POISON(memory, size) ASAN_POISON_MEMORY_REGION(memory, size)
#define UNPOISON(memory, size) ASAN_UNPOISON_MEMORY_REGION(memory, size)
#else
#define POISON(memory, size) ((void)(memory), (void)(size))
#define UNPOISON(memory, size) ((void)(memory), (void)(size))
#endif

// With only its context set, an arena is empty and ready.
struct mica_arena {
  char *next, *end;
  struct arena_chunk *chunk, *spare;
  struct arena_cleanup *cleanups;
  mica_context *context;
  bool only_grows; // It is never rewound, so each chunk is sure to be filled.
};

void *arena_grow(mica_arena *arena, size_t size);
void arena_unwind(mica_arena *arena, mica_mark mark);
// Frees all that the arena holds, and leaves it empty.
void arena_clear(mica_arena *arena);

static inline size_t align_word(size_t size) {
  return (size + 7) & ~(size_t)7;
}

// Uninitialised bytes. Never NULL.
static inline void *arena_take(mica_arena *arena, size_t size) {
  size = align_word(size);
  if (UNLIKELY(size >= (size_t)(arena->end - arena->next)))
    return arena_grow(arena, size);
  void *memory = arena->next;
  arena->next += size;
  UNPOISON(memory, size);
  return memory;
}

static inline mica_mark arena_mark(const mica_arena *arena) {
  return (mica_mark)arena->next;
}

static inline void arena_rewind(mica_arena *arena, mica_mark mark) {
  if (arena_mark(arena) != mark)
    arena_unwind(arena, mark);
}

#endif
