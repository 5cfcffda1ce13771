// Memory for analyses that grow as they are asked.
#include "analysis/group.h"

static void release(void *arena) {
  arena_clear(arena);
}

mica_arena *arena_create_within(mica_arena *owner) {
  mica_arena *arena = MICA_NEW(owner, mica_arena, 1);
  arena->context = owner->context;
  mica_arena_defer(owner, release, arena);
  return arena;
}
