// Borrows the unit tests' writers of valid programs.
#include "mutator.h"

#include "affine/write_program.h"
#include "dependence/writers.h"
#include "run/programs.h"
#include "shaped/author.h"

static const char *write_scalars(mica_context *context, uint64_t seed) {
  return text_of(random_program(context, seed));
}

const char *seeded_program(mica_context *context, uint64_t seed) {
  static const theme *const themes[] = {&tensor_theme, &linalg_theme, &crowd_theme,    &memref_theme,
                                        &vector_theme, &poison_theme, &transfer_theme, &accumulator_theme};
  const char *(*const writers[])(mica_context * context, uint64_t seed) = {nests.write, sequences.write,
                                                                           write_affine_program, write_scalars};
  const size_t choice = seed % (MICA_COUNT(themes) + MICA_COUNT(writers));
  return choice < MICA_COUNT(themes) ? write_program(mica_context_arena(context), themes[choice], seed)
                                     : writers[choice - MICA_COUNT(themes)](context, seed);
}
