// The dialects and lowerings that come with Mica. The build lists them, from their folders, as DIALECT(NAME) in
// `dialects.def` and LOWERING(FROM_to_TO) in `lowerings.def`. Each lowering defines the array `FROM_to_TO_passes`.
#include <mica/dialects.h>

#include <mica/dialect.h>
#include <mica/memory.h>
#include <mica/pass.h>

#include <string.h>

#define DIALECT(name) const mica_dialect_def *mica_##name##_dialect(void);
#include "dialects.def"
#undef DIALECT

#define LOWERING(name) extern const mica_pass_def name##_passes[];
#include "lowerings.def"
#undef LOWERING

static const mica_pass_def *const lowerings[] = {
#define LOWERING(name) name##_passes,
#include "lowerings.def"
#undef LOWERING
};

// `names` has commas between, and may be NULL.
static bool has_dialects(mica_context *context, const char *names) {
  while (names && *(names += strspn(names, ", "))) {
    const mica_str name = {names, strcspn(names, ", ")};
    if (!mica_dialect_find(context, mica_arena_copy(mica_context_arena(context), name).data))
      return false;
    names += name.size;
  }
  return true;
}

static bool register_alone(mica_context *context, const mica_pass_def *pass) {
  mica_pass_def *array = MICA_NEW(mica_context_arena(context), mica_pass_def, 2);
  array[0] = *pass;
  return mica_pass_register(context, array);
}

// A pipeline such as `lower-to-llvm` leaves out a pass that is not registered, but fails at one that cannot run.
bool mica_pass_register_lowerings(mica_context *context) {
  for (size_t i = 0; i < MICA_COUNT(lowerings); i++)
    for (const mica_pass_def *pass = lowerings[i]; pass->size; pass++)
      if (has_dialects(context, pass->depends) && !register_alone(context, pass))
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
  for (size_t i = 0; i < MICA_COUNT(lowerings); i++)
    if (!mica_pass_register(context, lowerings[i]))
      return false;
  return true;
}
