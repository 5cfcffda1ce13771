// Loading plugins. Each way to fail has a message that says what to do, and takes back what the plugin registered.
#include "definition/registry.h"
#include "support/table.h"

#include <mica/plugin.h>

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

enum { FIRST_ABI_VERSION = 1 }; // Each version holds all that the earlier ones do.

#define REFUSE(context, ...) MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, __VA_ARGS__)

// The path is resolved first, because `dlopen` would look for a bare file name among the system's libraries.
static void *open_library(mica_context *context, const char *path) {
  char *resolved = realpath(path, NULL);
  if (!resolved) {
    REFUSE(context, "cannot find the plugin '{}': {}; build it, or correct the path", path, strerror(errno));
    return NULL;
  }
  void *library = dlopen(resolved, RTLD_NOW | RTLD_LOCAL);
  free(resolved);
  if (!library)
    REFUSE(context, "cannot load the plugin '{}': {}; it must be a shared object for this machine and release of Mica",
           path, dlerror());
  return library;
}

static bool read_entry_point(mica_context *context, void *library, const char *path, mica_plugin_def *def) {
  const mica_plugin_def *(*entry_point)(void) = (const mica_plugin_def *(*)(void))dlsym(library, "mica_plugin");
  if (!entry_point)
    return REFUSE(context,
                  "'{}' is no Mica plugin, since it has no 'mica_plugin' function; add MICA_PLUGIN(name, load)", path);
  table_read(def, sizeof *def, entry_point());
  if (!def->load)
    return REFUSE(context, "the plugin '{}' gives no 'load' function; define it with MICA_PLUGIN(name, load)", path);
  if (def->oldest_abi > MICA_ABI_VERSION || def->newest_abi < FIRST_ABI_VERSION)
    return REFUSE(context, "the plugin '{}' accepts ABI versions {} to {}, but Mica {} has version {}; {}", path,
                  def->oldest_abi, def->newest_abi, MICA_VERSION, MICA_ABI_VERSION,
                  def->oldest_abi > MICA_ABI_VERSION ? "upgrade Mica, or rebuild the plugin" : "rebuild the plugin");
  return true;
}

static bool is_loaded(const struct registry *registry, const void *library) {
  for (size_t i = 0; i < registry->plugins.count; i++)
    if (registry->plugins.items[i].library == library && registry->plugins.items[i].has_loaded)
      return true;
  return false;
}

static bool run_plugin(mica_context *context, void *library, const char *path) {
  struct registry *registry = context->registry;
  mica_plugin_def def = {0};
  const bool has_loaded =
      is_loaded(registry, library) ||
      (read_entry_point(context, library, path, &def) &&
       (def.load(context, def.user_data) || REFUSE(context, "the plugin '{}' failed to load", path)));
  // One that failed stays in memory too, since the context may have seen its strings.
  VECTOR_PUSH(context, registry->plugins, (plugin){library, has_loaded});
  return has_loaded;
}

bool mica_plugin_load(mica_context *context, const char *path) {
  registration open;
  if (!registration_begin(context, &open))
    return false;
  void *library = open_library(context, path ? path : "");
  return registration_end(context, &open, library && run_plugin(context, library, path));
}

void plugins_unload(mica_context *context) {
  struct registry *registry = context->registry;
  while (registry->plugins.count)
    dlclose(VECTOR_POP(registry->plugins).library);
  VECTOR_FREE(context, registry->plugins);
}
