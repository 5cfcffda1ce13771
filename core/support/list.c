// Lists of pointers. The first few items are in the list itself, and more go to the heap, so a list may grow while its
// arena is marked and rewound.
#include "support/arena.h"
#include "support/vector.h"

#include <string.h>

enum { FEW = 8 };

struct mica_list {
  mica_context *context;
  VECTOR(const void *) vector;
  const void *few[FEW];
};

static void release(void *data) {
  mica_list *list = data;
  if (list->vector.capacity > FEW)
    VECTOR_FREE(list->context, list->vector);
}

mica_list *mica_list_create(mica_arena *arena) {
  mica_list *list = arena_take(arena, sizeof *list);
  list->context = arena->context;
  list->vector.items = NULL;
  list->vector.count = list->vector.capacity = 0;
  mica_arena_defer(arena, release, list);
  return list;
}

static NOINLINE void make_room(mica_list *list) {
  if (!list->vector.capacity) {
    list->vector.items = list->few;
    list->vector.capacity = FEW;
    return;
  }
  const bool is_few = list->vector.capacity == FEW;
  list->vector.items = vector_grow(list->context, is_few ? NULL : list->vector.items, &list->vector.capacity,
                                   list->vector.count + 1, sizeof *list->few);
  if (is_few)
    memcpy(list->vector.items, list->few, sizeof list->few);
}

void mica_list_push(mica_list *list, const void *item) {
  if (UNLIKELY(list->vector.count == list->vector.capacity))
    make_room(list);
  list->vector.items[list->vector.count++] = item;
}

void *mica_list_pop(mica_list *list) {
  return list->vector.count ? (void *)VECTOR_POP(list->vector) : NULL;
}

size_t mica_list_count(const mica_list *list) {
  return list->vector.count;
}

void *mica_list_at(const mica_list *list, size_t index) {
  return index < list->vector.count ? (void *)list->vector.items[index] : NULL;
}

void *mica_list_items(mica_list *list) {
  return (void *)list->vector.items;
}

void mica_list_truncate(mica_list *list, size_t count) {
  if (count < list->vector.count)
    list->vector.count = count;
}
