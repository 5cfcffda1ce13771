// Checking that passes keep what a program does, by running it before and after each.
#ifndef MICA_SEMANTICS_H
#define MICA_SEMANTICS_H

#include <mica/pass.h>

#define MICA_SEMANTICS_OPTIONS .size = sizeof(mica_semantics_options)

typedef struct mica_semantics_options {
  size_t size;
  uint64_t seed;
  uint64_t trials;     // How many sets of inputs each function gets. Zero for 16.
  uint64_t step_limit; // How many ops may run on each. Zero for 200,000.
} mica_semantics_options;

// Has the pipeline interpret functions on seeded inputs around each pass, and compare their results, the memory that
// they were given, their output and their external calls. Poison and undefined behaviour may become anything.
//
// On a difference the pipeline fails, with an error that names the pass, the inputs, both outcomes and the first wrong
// rewrite. Looking into one replays the pipeline on copies, which clears the context's rewrite limit and observer. A
// function that could not be run gets a warning. `options` may be NULL.
MICA_API void mica_pipeline_check_semantics(mica_pipeline *pipeline, const mica_semantics_options *options);

typedef enum mica_likeness { MICA_LIKENESS_SAME, MICA_LIKENESS_DIFFERENT, MICA_LIKENESS_UNKNOWN } mica_likeness;

// Runs each public function in `first`, or each function if none is public, and the one of that name and type in
// `second`, and judges them as if a pass had made the second from the first. Both are valid IR of one context. There is
// an error for each function that differs, with the inputs, and for each that could not be compared.
MICA_API mica_likeness mica_op_compare_semantics(mica_op *first, mica_op *second,
                                                 const mica_semantics_options *options);

#endif
