// What the writers share.
#ifndef MICA_TESTS_DEPENDENCE_PROGRAM_H
#define MICA_TESTS_DEPENDENCE_PROGRAM_H

#include "fixture.h"

// A program so far, which the macros know as `p`.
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
