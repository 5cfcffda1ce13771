// Seeded programs of affine loops. Each is a function with the type `(index) -> i64`, which returns a checksum.
#ifndef MICA_TESTS_DEPENDENCE_WRITERS_H
#define MICA_TESTS_DEPENDENCE_WRITERS_H

#include "fixture.h"

// One kind of program.
typedef struct writer {
  const char *(*write)(mica_context *context, uint64_t seed);
  uint64_t arguments[3]; // Some that it may be given.
  size_t argument_count;
  uint64_t changed_one_in; // A pass must change more than one in so many programs.
} writer;

extern const writer nests, sequences;

// Checks that the passes keep what each program computes, and that they change enough of them.
void check_programs(mica_context *context, const writer *kind, const char *passes);

#endif
