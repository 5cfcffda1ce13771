// Says whose `new` and `malloc` a C++ program or plugin gets once it uses Mica.
#include <mica/context.h>
#include <mica/plugin.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <new>

static void show_home(const char *name, void *function) {
  Dl_info info;
  dladdr(function, &info);
  printf("%s: %s\n", name, strrchr(info.dli_fname, '/') + 1);
}

extern "C" bool probe(mica_context *, void *) {
  mica_context_destroy(mica_context_create(nullptr));
  show_home("new", (void *)static_cast<void *(*)(size_t)>(::operator new));
  show_home("delete", (void *)static_cast<void (*)(void *)>(::operator delete));
  show_home("malloc", (void *)malloc);
  try {
    ::operator delete(::operator new(size_t(1) << 60));
  } catch (const std::bad_alloc &) {
    puts("caught");
  }
  return true;
}

extern "C" {
MICA_PLUGIN("allocators", probe)
}

int main() {
  probe(nullptr, nullptr);
}
