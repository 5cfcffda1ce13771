// The dialects and lowerings that come with Mica. The build lists them, from their folders, as DIALECT(NAME) in
// `dialects.def` and LOWERING(FROM_to_TO) in `lowerings.def`.
#include <mica/dialects.h>

#include <mica/dialect.h>
#include <mica/pass.h>

#define DIALECT(name) const mica_dialect_def *mica_##name##_dialect(void);
#include "dialects.def"
#undef DIALECT

#define LOWERING(name) const mica_pass_def *mica_##name##_passes(void);
#include "lowerings.def"
#undef LOWERING

static bool register_lowerings(mica_context *context) {
  const mica_pass_def *const lowerings[] = {
#define LOWERING(name) mica_##name##_passes(),
#include "lowerings.def"
#undef LOWERING
      NULL,
  };
  for (size_t i = 0; lowerings[i]; i++)
    if (!mica_pass_register(context, lowerings[i]))
      return false;
  return true;
}

bool mica_dialect_register_all(mica_context *context) {
  const mica_dialect_def *const dialects[] = {
#define DIALECT(name) mica_##name##_dialect(),
#include "dialects.def"
#undef DIALECT
  };
  for (size_t i = 0; i < MICA_COUNT(dialects); i++)
    if (!mica_dialect_register(context, dialects[i]))
      return false;
  return register_lowerings(context);
}
