// Heap memory, counted against a context's limit.
#include "support/heap.h"

#include "context/context.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

// The sanitizers see overruns, leaks and reuse only in the C library's heap.
#if defined(WITH_ASAN) || defined(WITH_TSAN)
#include <malloc.h>
#define system_resize realloc
#define system_free free
#define system_size malloc_usable_size
#else
#include <mimalloc.h>
#define system_resize mi_realloc
#define system_free mi_free
#define system_size mi_usable_size
#endif

// No request is believed beyond this, whatever the system would promise.
#define LARGEST_REQUEST ((uint64_t)1 << 36)

static void charge(mica_context *context, size_t size) {
  const size_t total = atomic_fetch_add_explicit(&context->memory, size, memory_order_relaxed) + size;
  if (context->memory_limit && total > context->memory_limit)
    atomic_store_explicit(&context->halted, true, memory_order_relaxed);
}

static void refund(mica_context *context, void *memory) {
  if (context && memory)
    atomic_fetch_sub_explicit(&context->memory, system_size(memory), memory_order_relaxed);
}

// The system itself has nothing left, and no caller has a way out. The session's handler gets the last word.
static COLD _Noreturn void exhausted(mica_context *context) {
  if (context)
    session_report_exhaustion(context->session);
  abort();
}

// A page fault costs more than reading the ops that fill the page, so large pieces ask for huge pages. It is a hint,
// which the system may ignore.
static void prefer_huge_pages(void *memory, size_t size) {
  const uintptr_t huge = 2 << 20, start = (uintptr_t)memory & ~(huge - 1);
  if (size >= huge / 8)
    madvise((void *)start, ((uintptr_t)memory + size - start + huge - 1) & ~(huge - 1), MADV_HUGEPAGE);
}

void *heap_resize(mica_context *context, void *memory, size_t size) {
  refund(context, memory);
  memory = system_resize(memory, size ? size : 1);
  if (UNLIKELY(!memory))
    exhausted(context);
  prefer_huge_pages(memory, size);
  if (context)
    charge(context, system_size(memory));
  return memory;
}

void *heap_allocate(mica_context *context, size_t size) {
  return heap_resize(context, NULL, size);
}

void *heap_allocate_zeroed(mica_context *context, size_t size) {
  return memset(heap_allocate(context, size), 0, size);
}

char *heap_copy(mica_context *context, mica_str text) {
  char *copy = heap_allocate(context, text.size + 1);
  if (text.size)
    memcpy(copy, text.data, text.size);
  copy[text.size] = '\0';
  return copy;
}

void heap_free(mica_context *context, void *memory) {
  refund(context, memory);
  system_free(memory);
}

bool mica_context_has_room(mica_context *context, mica_loc loc, uint64_t count, size_t size) {
  if (size && count > LARGEST_REQUEST / size)
    return MICA_ERROR_AT(context, loc, "this needs more than {} GiB of memory", LARGEST_REQUEST >> 30);
  if (context->memory_limit && mica_context_memory(context) + count * size > context->memory_limit)
    return MICA_ERROR_AT(context, loc, "this needs {} more bytes, which passes the memory limit of {} bytes",
                         count * size, context->memory_limit);
  return true;
}

void *heap_try_allocate(mica_context *context, mica_loc loc, size_t size) {
  if (!mica_context_has_room(context, loc, size, 1))
    return NULL;
  void *memory = system_resize(NULL, size ? size : 1);
  if (!memory) {
    MICA_ERROR_AT(context, loc, "this needs {} bytes of memory, which the system does not have", size);
    return NULL;
  }
  prefer_huge_pages(memory, size);
  charge(context, system_size(memory));
  return memory;
}

void *vector_grow(mica_context *context, const void *items, size_t *capacity, size_t needed, size_t item_size) {
  enum { FIRST_CAPACITY = 8 };
  const size_t doubled = *capacity ? 2 * *capacity : FIRST_CAPACITY;
  *capacity = needed > doubled ? needed : doubled;
  return heap_resize(context, (void *)items, *capacity * item_size);
}

uint64_t hash_bytes(const void *bytes, size_t size) {
  return XXH3_64bits(bytes, size);
}
