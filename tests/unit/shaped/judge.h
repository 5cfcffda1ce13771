// Judges passes on seeded programs, by what the interpreter finds before and after them. MICA_TEST_SEEDS=N tries N
// programs of each theme. A failure prints its program, in which `mica opt --check-semantics` finds the wrong rewrite.
#ifndef MICA_TESTS_JUDGE_H
#define MICA_TESTS_JUDGE_H

#include "author.h"
#include "fixture.h"

typedef struct pipeline {
  const char *passes;
  const char *gone; // If it is not NULL, the passes must leave no op whose name starts so.
  bool frees_all;   // The program must then leak nothing.
} pipeline;

#define THEMES(...) ((const theme *const[]){__VA_ARGS__, NULL})
#define PIPELINES(...) ((const pipeline[]){__VA_ARGS__, {0}})

// How many programs to try: MICA_TEST_SEEDS, or else the usual number.
uint64_t seed_count(uint64_t usual);

// Runs each pipeline on its own copy of `seeds` programs of each theme. It must keep the shape and elements of every
// result, though a tensor may become a memref and poison anything, and it must change at least one program.
void judge(mica_context *context, uint64_t seeds, const theme *const *themes, const pipeline *pipelines);

#endif
