// The functions of mimalloc that Mica calls, under their own names but hidden.
//
// mimalloc's library also defines `malloc` and C++'s `new`. Were it linked, they would replace the host's wherever the
// linker met them first. So it is opened privately, which no other library's symbols can bind to. It is never closed,
// since it has work to do as each thread ends.
#include <dlfcn.h>
#include <malloc.h>
#include <mimalloc.h>

// Set once, as Mica is loaded. On a system that has lost mimalloc, the C library serves.
static struct {
  void *(*calloc)(size_t count, size_t size);
  void *(*realloc)(void *memory, size_t size);
  void (*free)(void *memory);
  size_t (*usable_size)(void *memory);
} allocator = {calloc, realloc, free, malloc_usable_size};

// The earliest priority, since a host that links Mica statically may call it from a constructor.
__attribute__((constructor(101))) static void open_mimalloc(void) {
  void *library = dlopen(MICA_MIMALLOC_NAME, RTLD_LAZY | RTLD_LOCAL);
  if (!library)
    return;
  allocator.calloc = (void *(*)(size_t, size_t))dlsym(library, "mi_calloc");
  allocator.realloc = (void *(*)(void *, size_t))dlsym(library, "mi_realloc");
  allocator.free = (void (*)(void *))dlsym(library, "mi_free");
  allocator.usable_size = (size_t(*)(void *))dlsym(library, "mi_usable_size");
}

void *mi_malloc(size_t size) {
  return allocator.realloc(NULL, size);
}

void *mi_zalloc(size_t size) {
  return allocator.calloc(1, size);
}

void *mi_calloc(size_t count, size_t size) {
  return allocator.calloc(count, size);
}

void *mi_realloc(void *p, size_t newsize) {
  return allocator.realloc(p, newsize);
}

void mi_free(void *p) {
  allocator.free(p);
}

size_t mi_usable_size(const void *p) {
  return allocator.usable_size((void *)p);
}
