// The dialects that come with Mica. The build lists them, from their folders, as DIALECT(NAME) in `dialects.def`.
#include <mica/dialects.h>

#include <mica/dialect.h>

#define DIALECT(name) const mica_dialect_def *mica_##name##_dialect(void);
#include "dialects.def"
#undef DIALECT

bool mica_dialect_register_all(mica_context *context) {
  const mica_dialect_def *const dialects[] = {
#define DIALECT(name) mica_##name##_dialect(),
#include "dialects.def"
#undef DIALECT
  };
  for (size_t i = 0; i < MICA_COUNT(dialects); i++)
    if (!mica_dialect_register(context, dialects[i]))
      return false;
  return true;
}
