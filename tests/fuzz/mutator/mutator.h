// The changes that libFuzzer makes to inputs that are text.
#ifndef MICA_FUZZ_MUTATOR_H
#define MICA_FUZZ_MUTATOR_H

#include <mica/core.h>

typedef struct sample {
  char *data;
  size_t size, capacity;
  unsigned seed;
} sample;

size_t sample_below(sample *text, size_t bound);
// `old` is a part of the sample. Does nothing if there is no room.
void sample_replace(sample *text, mica_str old, mica_str new);

// Changes an input that is a pipeline and then IR. It is linked only into the targets that take those, and else NULL.
__attribute__((weak)) void mutate_compilation(sample *text);

// A program from one of the writers of the unit tests, which lasts as long as the context.
const char *seeded_program(mica_context *context, uint64_t seed);

#endif
