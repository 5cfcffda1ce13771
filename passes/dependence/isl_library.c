// isl is opened on first use and never linked, since loading it would slow the start of every job by a sixteenth.
#include "dependence/isl_library.h"

#include <dlfcn.h>
#include <pthread.h>

isl_functions isl;
static bool is_open;

static void open_library(void) {
  void *library = dlopen(MICA_ISL_NAME, RTLD_LAZY | RTLD_LOCAL);
  is_open = library != NULL;
#define X(name) is_open = is_open && (isl.name = (__typeof__(isl.name))dlsym(library, "isl_" #name));
  ISL_FUNCTIONS(X)
#undef X
}

bool isl_open(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, open_library);
  return is_open;
}
