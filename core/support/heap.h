// Memory that is freed piece by piece. It counts towards a context's limit.
#ifndef MICA_SUPPORT_HEAP_H
#define MICA_SUPPORT_HEAP_H

#include <mica/base.h>

// A block of HEAP_HUGE_BLOCK bytes fills one huge page.
enum { HUGE_PAGE = 2 << 20, HEAP_HEADER = 16, HEAP_HUGE_BLOCK = HUGE_PAGE - HEAP_HEADER };

// These never return NULL. `context` may be NULL for memory that belongs to none.
void *heap_allocate(mica_context *context, size_t size);
void *heap_allocate_zeroed(mica_context *context, size_t size);
void *heap_resize(mica_context *context, void *memory, size_t size);
void heap_free(mica_context *context, void *memory);
// Has the system supply all the pages of a large block in one step, which is quicker than a fault for each.
void heap_prefault(void *memory, size_t size);
// A copy with a zero byte after it.
char *heap_copy(mica_context *context, mica_str text);

// For sizes that the input states: NULL, after a diagnostic at `loc`, if the memory or the limit lacks room.
void *heap_try_allocate(mica_context *context, mica_loc loc, size_t size);

#endif
