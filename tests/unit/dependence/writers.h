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

// For the writers: a program so far, which their macros know as `p`.
typedef struct program {
  mica_buffer *text;
  uint64_t seed;
  int counters, depth, next_name;
  int latest; // The name of a value that is in scope.
} program;

#define WRITE(...) mica_buffer_printf(p->text, __VA_ARGS__)
#define PICK(...) ((const char *[]){__VA_ARGS__}[below(p, MICA_COUNT(((const char *[]){__VA_ARGS__})))])

static inline int below(program *p, int bound) {
  return (int)random_below(&p->seed, (uint64_t)bound);
}

#endif
