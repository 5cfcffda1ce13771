// Seeded affine maps over two dimensions and two symbols, and an evaluator that owes nothing to the library's.
#ifndef MICA_TESTS_AFFINE_GENERATE_H
#define MICA_TESTS_AFFINE_GENERATE_H

#include "fixture.h"

enum { DIMENSIONS = 2, SYMBOLS = 2, INPUTS = DIMENSIONS + SYMBOLS };

// Dimensions from -10 to 10, and symbols from 1 to 6, so that they can be divisors.
void random_inputs(uint64_t *seed, int64_t *inputs);
// Makes an expression, and works out its value at `inputs` without it.
const mica_attr *random_expression(mica_context *context, uint64_t *seed, const int64_t *inputs, int depth,
                                   int64_t *value);
const mica_attr *random_map(mica_context *context, uint64_t *seed, size_t results, int depth);
// The value of one result of a map.
int64_t value_of(const mica_attr *map, size_t result, const int64_t *inputs);

// A map from the text between its angle brackets, and that text back.
const mica_attr *map_from(mica_context *context, const char *text);
const char *map_text(const mica_attr *map);

#endif
