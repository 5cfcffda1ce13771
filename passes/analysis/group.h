// Many short lists that are filled together and then only read, such as the users of each symbol.
#ifndef MICA_ANALYSIS_GROUP_H
#define MICA_ANALYSIS_GROUP_H

#include "support/arena.h"

#include <string.h>

// All zero is empty. It doubles within its arena, so it needs no freeing.
typedef struct group {
  void **items;
  size_t count;
} group;

static inline void group_add(mica_arena *arena, group *list, const void *item) {
  if ((list->count & (list->count - 1)) == 0) {
    void **items = arena_take(arena, (list->count ? 2 * list->count : 1) * sizeof *items);
    list->items = list->count ? memcpy(items, list->items, list->count * sizeof *items) : items;
  }
  list->items[list->count++] = (void *)item;
}

static inline void *group_last(const group *list) {
  return list->count ? list->items[list->count - 1] : NULL;
}

// The items, for a public accessor. `list` may be NULL.
static inline void *group_view(const group *list, size_t *count) {
  *count = list ? list->count : 0;
  return list ? list->items : NULL;
}

// An arena that lives as long as `owner` but is not rewound with it, for an analysis that grows as it is asked.
mica_arena *arena_create_within(mica_arena *owner);

#endif
