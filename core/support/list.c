// Lists of pointers. The items are on the heap, so a list may grow while its arena is marked and rewound.
#include "support/arena.h"
#include "support/vector.h"

struct mica_list {
  mica_context *context;
  VECTOR(const void *) vector;
};

static void release(void *data) {
  mica_list *list = data;
  VECTOR_FREE(list->context, list->vector);
}

mica_list *mica_list_create(mica_arena *arena) {
  mica_list *list = MICA_NEW(arena, mica_list, 1);
  list->context = arena->context;
  mica_arena_defer(arena, release, list);
  return list;
}

void mica_list_push(mica_list *list, const void *item) {
  VECTOR_PUSH(list->context, list->vector, item);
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
