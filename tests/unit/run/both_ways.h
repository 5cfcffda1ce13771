// Holds primitives and shortcuts to the ops' hooks.
#ifndef MICA_TESTS_BOTH_WAYS_H
#define MICA_TESTS_BOTH_WAYS_H

#include <mica/core.h>

#include <stdio.h>

// A module that is being written to `out`, which is a stream over the other two.
typedef struct source {
  FILE *out;
  char *text;
  size_t size;
  int functions;
} source;

// Ends the source, and calls each of its functions on seeded numbers, `rounds` times. Then takes their quick ways from
// its ops, and does so again: the results, the counts of steps and the errors must be the same. Returns how many kinds
// of op had a quick way.
size_t compare_both_ways(mica_context *context, source *written, size_t rounds);

#endif
