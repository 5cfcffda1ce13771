// Plugins: shared objects that register dialects and passes. One built for this ABI version loads in every later
// release.
#ifndef MICA_PLUGIN_H
#define MICA_PLUGIN_H

#include <mica/base.h>

// It rises with each release that adds to the API, so that an earlier one refuses a plugin whose calls it may lack and
// whose tables it would read only in part.
#define MICA_ABI_VERSION 2

// A plugin exports `const mica_plugin_def *mica_plugin(void)`, whose result lasts as long as the plugin is loaded.
typedef struct mica_plugin_def {
  size_t size;
  // The versions that the plugin is written for. Mica must have one of them, or a later one.
  uint32_t oldest_abi, newest_abi;
  const char *name;
  // Registers what the plugin offers. Returns false after a diagnostic.
  bool (*load)(mica_context *context, void *user_data);
  void *user_data;
} mica_plugin_def;

// Defines the plugin's one entry point, `mica_plugin`.
#define MICA_PLUGIN(name_, load_)                                                                                      \
  MICA_API const mica_plugin_def *mica_plugin(void);                                                                   \
  const mica_plugin_def *mica_plugin(void) {                                                                           \
    static const mica_plugin_def def = {sizeof def, MICA_ABI_VERSION, MICA_ABI_VERSION, name_, load_, NULL};           \
    return &def;                                                                                                       \
  }

// Loads a shared object, which stays loaded as long as the context. Returns false after a diagnostic that says what to
// do, and the context is still usable.
MICA_API bool mica_plugin_load(mica_context *context, const char *path);

#endif
