// Arenas: bump allocation from chunks that double in size. A mark is just the bump pointer, so marking is free, and
// rewinding costs one comparison if nothing was allocated.
#include "support/arena.h"

#include "context/missing.h"
#include "support/heap.h"

#include <string.h>

// With the heap's header, each size is a power of two.
enum {
  FIRST_CHUNK_SIZE = (4 << 10) - HEAP_HEADER,
  LARGEST_CHUNK_SIZE = HEAP_HUGE_BLOCK,
  FILLED_CHUNK_SIZE = (256 << 10) - HEAP_HEADER, // The largest in an arena that only grows.
};

typedef struct arena_chunk {
  struct arena_chunk *older;
  size_t size; // With this header.
  char data[];
} arena_chunk;

// Lives in the arena itself, so its address says whether it came before or after a mark.
typedef struct arena_cleanup {
  struct arena_cleanup *older;
  void (*release)(void *data);
  void *data;
} arena_cleanup;

static char *chunk_end(arena_chunk *chunk) {
  return (char *)chunk + chunk->size;
}

static bool chunk_holds(arena_chunk *chunk, const void *start, const void *address) {
  return (uintptr_t)address >= (uintptr_t)start && (uintptr_t)address < (uintptr_t)chunk_end(chunk);
}

static void chunk_free(mica_arena *arena, arena_chunk *chunk) {
  if (chunk)
    UNPOISON(chunk, chunk->size);
  heap_free(arena->context, chunk);
}

static arena_chunk *chunk_create(mica_arena *arena, size_t needed) {
  size_t size = arena->chunk ? 2 * arena->chunk->size + HEAP_HEADER : FIRST_CHUNK_SIZE;
  const size_t largest = arena->only_grows ? FILLED_CHUNK_SIZE : LARGEST_CHUNK_SIZE;
  size = size < largest ? size : largest;
  size = size > needed ? size : needed;
  arena_chunk *chunk = heap_allocate(arena->context, size);
  if (arena->only_grows && size == largest)
    heap_prefault(chunk, size);
  chunk->size = size;
  POISON(chunk->data, size - sizeof *chunk);
  return chunk;
}

void *arena_grow(mica_arena *arena, size_t size) {
  // The spare word keeps the bump pointer strictly inside its chunk.
  const size_t needed = sizeof(arena_chunk) + size + sizeof(void *);
  arena_chunk *chunk = arena->spare;
  if (chunk && chunk->size >= needed)
    arena->spare = NULL;
  else
    chunk = chunk_create(arena, needed);
  chunk->older = arena->chunk;
  arena->chunk = chunk;
  arena->next = chunk->data + size;
  arena->end = chunk_end(chunk);
  UNPOISON(chunk->data, size);
  return chunk->data;
}

// Frees what the newest chunk holds from `start` on.
static void release_from(mica_arena *arena, char *start) {
  while (arena->cleanups && chunk_holds(arena->chunk, start, arena->cleanups)) {
    const arena_cleanup *cleanup = arena->cleanups;
    arena->cleanups = cleanup->older;
    cleanup->release(cleanup->data);
  }
  POISON(start, (size_t)(arena->next - start));
  arena->next = start;
}

// One chunk is kept, so that a loop that crosses the end of a chunk does not allocate on every turn.
static void pop_chunk(mica_arena *arena) {
  arena_chunk *chunk = arena->chunk;
  release_from(arena, chunk->data);
  arena->chunk = chunk->older;
  arena->next = arena->end = arena->chunk ? chunk_end(arena->chunk) : NULL;
  if (chunk->size > LARGEST_CHUNK_SIZE) {
    chunk_free(arena, chunk);
    return;
  }
  chunk_free(arena, arena->spare);
  arena->spare = chunk;
}

void arena_unwind(mica_arena *arena, mica_mark mark) {
  char *position = (char *)mark; // NOLINT(performance-no-int-to-ptr)
  while (arena->chunk && !chunk_holds(arena->chunk, arena->chunk->data, position))
    pop_chunk(arena);
  if (arena->chunk)
    release_from(arena, position);
}

void arena_clear(mica_arena *arena) {
  arena_unwind(arena, 0);
  chunk_free(arena, arena->spare);
  arena->spare = NULL;
}

mica_arena *mica_arena_create(mica_context *context) {
  mica_arena *arena = heap_allocate_zeroed(context, sizeof *arena);
  arena->context = context;
  return arena;
}

void mica_arena_destroy(mica_arena *arena) {
  if (!arena)
    return;
  arena_clear(arena);
  heap_free(arena->context, arena);
}

mica_context *mica_arena_context(const mica_arena *arena) {
  return arena->context;
}

void *mica_arena_allocate(mica_arena *arena, size_t size) {
  return memset(arena_take(arena, size), 0, size);
}

void *mica_arena_allocate_uninitialized(mica_arena *arena, size_t size) {
  return arena_take(arena, size);
}

mica_str mica_arena_copy(mica_arena *arena, mica_str text) {
  char *copy = arena_take(arena, text.size + 1);
  if (text.size)
    memcpy(copy, text.data, text.size);
  copy[text.size] = '\0';
  return (mica_str){copy, text.size};
}

mica_mark mica_arena_mark(mica_arena *arena) {
  return arena_mark(arena);
}

void mica_arena_rewind(mica_arena *arena, mica_mark mark) {
  arena_rewind(arena, mark);
}

void mica_arena_defer(mica_arena *arena, void (*release)(void *data), void *data) {
  if (!GIVEN(arena->context, release))
    return;
  arena_cleanup *cleanup = arena_take(arena, sizeof *cleanup);
  *cleanup = (arena_cleanup){arena->cleanups, release, data};
  arena->cleanups = cleanup;
}
