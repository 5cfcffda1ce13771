// Memory that is freed all at once. Each allocation is linked to the one before, so an error at any point of
// reading leaves nothing to undo. As everywhere in Mica, small allocations are taken not to fail.
#include "model.h"

#include <mimalloc.h>

void *reflect_allocate(reflect_pool *pool, size_t count, size_t size) {
  reflect_pool *link = mi_zalloc(sizeof(uint64_t) + count * size);
  if (!link)
    return NULL;
  link->next = pool->next;
  pool->next = link;
  return (uint64_t *)link + 1;
}

void reflect_pool_free(reflect_pool *pool) {
  while (pool->next) {
    reflect_pool *link = pool->next;
    pool->next = link->next;
    mi_free(link);
  }
}
