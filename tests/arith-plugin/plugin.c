// All that arith needs to be a plugin.
#include <mica/arith.h>
#include <mica/plugin.h>

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_register(context, mica_arith_dialect()) != NULL;
}

MICA_PLUGIN("arith", load)
