// The dialects and lowerings that come with Mica. The build lists them, from their folders, as DIALECT(NAME) in
// `dialects.def` and LOWERING(FROM_to_TO) in `lowerings.def`. Each lowering defines the array `FROM_to_TO_passes`.
#include <mica/dialects.h>

#include <mica/dialect.h>
#include <mica/pass.h>

#define DIALECT(name) const mica_dialect_def *mica_##name##_dialect(void);
#include "dialects.def"
#undef DIALECT

#define LOWERING(name) extern const mica_pass_def name##_passes[];
#include "lowerings.def"
#undef LOWERING

bool mica_pass_register_lowerings(mica_context *context) {
  const mica_pass_def *const lowerings[] = {
#define LOWERING(name) name##_passes,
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
  return mica_pass_register_lowerings(context);
}
