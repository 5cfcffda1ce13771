// Heap memory, counted against a context's limit.
//
// Some blocks are mapped by themselves. One of a huge page or more is, since it is most likely a table that is read all
// over. So is a long array that grows, which then moves with no copy and leaves nothing behind.
#include "support/heap.h"

#include "context/context.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

// The sanitizers see overruns, leaks and reuse only in the C library's heap.
#if defined(WITH_ASAN) || defined(WITH_TSAN)
#include <malloc.h>
#define system_resize realloc
#define system_free free
#define system_size malloc_usable_size
#define MAPS_BLOCKS false
#else
#include <mimalloc.h>
#define system_resize mi_realloc
#define system_free mi_free
#define system_size mi_usable_size
#define MAPS_BLOCKS true
#endif

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

// No request is believed beyond this, whatever the system would promise.
#define LARGEST_REQUEST ((uint64_t)1 << 36)

typedef struct block {
  size_t size;
  bool is_mapped;
  _Alignas(HEAP_HEADER) char data[];
} block;

static block *block_of(void *memory) {
  return memory ? (block *)memory - 1 : NULL;
}

static bool should_map(const block *old, size_t size) {
  enum { SMALLEST_MAPPED_ARRAY = 256 << 10 };
  return MAPS_BLOCKS && (size >= HEAP_HUGE_BLOCK || (old && (old->is_mapped || size >= SMALLEST_MAPPED_ARRAY)));
}

// Zeroed pages at the alignment of a huge one, or NULL.
static void *map_aligned(size_t length) {
  char *room = mmap(NULL, length + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED)
    return NULL;
  const size_t page_mask = (size_t)getpagesize() - 1;
  const size_t before = -(uintptr_t)room % HUGE_PAGE, kept = (length + page_mask) & ~page_mask;
  if (before)
    munmap(room, before);
  munmap(room + before + kept, HUGE_PAGE - before);
  return room + before;
}

static block *map_block(block *old, size_t size) {
  const size_t length = sizeof(block) + size;
  block *made = map_aligned(length);
  if (!made)
    return NULL;
  const bool moves = old && old->is_mapped;
  if (moves && mremap(old, sizeof *old + old->size, length, MREMAP_MAYMOVE | MREMAP_FIXED, made) == MAP_FAILED)
    return munmap(made, length), NULL;
  madvise(made, length, MADV_HUGEPAGE); // A hint, which the system may ignore.
  if (old && !moves) {
    memcpy(made->data, old->data, size < old->size ? size : old->size);
    system_free(old);
  }
  return made;
}

// NULL, with the old block as it was, if the system has no room.
static block *resize_block(block *old, size_t size) {
  const bool is_mapped = should_map(old, size);
  block *made = is_mapped ? map_block(old, size) : system_resize(old, sizeof *old + size);
  if (made)
    *made = (block){.size = size, .is_mapped = is_mapped};
  return made;
}

static size_t footprint(block *held) {
  return held->is_mapped ? held->size : system_size(held);
}

static void charge(mica_context *context, size_t size) {
  const size_t total = atomic_fetch_add_explicit(&context->memory, size, memory_order_relaxed) + size;
  if (context->memory_limit && total > context->memory_limit)
    atomic_store_explicit(&context->halted, true, memory_order_relaxed);
}

static void *hand_out(mica_context *context, block *made) {
  if (context)
    charge(context, footprint(made));
  return made->data;
}

static void refund(mica_context *context, block *unused) {
  if (context && unused)
    atomic_fetch_sub_explicit(&context->memory, footprint(unused), memory_order_relaxed);
}

// The system itself has nothing left, and no caller has a way out. The session's handler gets the last word.
static COLD _Noreturn void exhausted(mica_context *context) {
  if (context)
    session_report_exhaustion(context->session);
  abort();
}

void *heap_resize(mica_context *context, void *memory, size_t size) {
  refund(context, block_of(memory));
  block *made = size <= PTRDIFF_MAX ? resize_block(block_of(memory), size) : NULL;
  if (UNLIKELY(!made))
    exhausted(context);
  return hand_out(context, made);
}

void *heap_allocate(mica_context *context, size_t size) {
  return heap_resize(context, NULL, size);
}

void *heap_allocate_zeroed(mica_context *context, size_t size) {
  void *memory = heap_allocate(context, size);
  if (block_of(memory)->is_mapped)
    return memory;
  heap_prefault(memory, size);
  return memset(memory, 0, size);
}

void heap_prefault(void *memory, size_t size) {
  enum { SMALLEST_PREFAULTED = 64 << 10 };
  const size_t offset = (uintptr_t)memory % (size_t)getpagesize();
  if (size >= SMALLEST_PREFAULTED)
    madvise((char *)memory - offset, offset + size, MADV_POPULATE_WRITE); // A hint, which older systems refuse.
}

char *heap_copy(mica_context *context, mica_str text) {
  char *copy = heap_allocate(context, text.size + 1);
  if (text.size)
    memcpy(copy, text.data, text.size);
  copy[text.size] = '\0';
  return copy;
}

void heap_free(mica_context *context, void *memory) {
  block *unused = block_of(memory);
  refund(context, unused);
  if (unused && unused->is_mapped)
    munmap(unused, sizeof *unused + unused->size);
  else
    system_free(unused);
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
  block *made = resize_block(NULL, size);
  if (!made)
    return MICA_ERROR_AT(context, loc, "this needs {} bytes of memory, which the system does not have", size), NULL;
  return hand_out(context, made);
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
