// Intrusive lists of users' items. A chain is a ring whose head looks like the links of an item.
#include "support/arena.h"

typedef struct links {
  struct links *previous, *next;
} links;

struct mica_chain {
  links head;
};

static links *links_of(const mica_chain *chain, const void *item) {
  return item ? (links *)item - 1 : (links *)&chain->head;
}

static void *item_of(const mica_chain *chain, links *found) {
  return found == &chain->head ? NULL : found + 1;
}

mica_chain *mica_chain_create(mica_arena *arena) {
  mica_chain *chain = MICA_NEW(arena, mica_chain, 1);
  chain->head = (links){&chain->head, &chain->head};
  return chain;
}

void *mica_arena_allocate_linked(mica_arena *arena, size_t size, bool zeroed) {
  size += sizeof(links);
  return (links *)(zeroed ? mica_arena_allocate(arena, size) : arena_take(arena, size)) + 1;
}

void mica_chain_insert(mica_chain *chain, void *before, void *item) {
  links *next = links_of(chain, before), *added = links_of(chain, item);
  *added = (links){next->previous, next};
  added->previous->next = next->previous = added;
}

void mica_chain_remove(mica_chain *chain, void *item) {
  const links *removed = links_of(chain, item);
  removed->previous->next = removed->next;
  removed->next->previous = removed->previous;
}

void *mica_chain_next(const mica_chain *chain, const void *item) {
  return item_of(chain, links_of(chain, item)->next);
}

void *mica_chain_previous(const mica_chain *chain, const void *item) {
  return item_of(chain, links_of(chain, item)->previous);
}
