// Seeded programs of affine loops. Each is a function with the type `(index) -> i64`, which returns a checksum.
#ifndef MICA_TESTS_DEPENDENCE_WRITERS_H
#define MICA_TESTS_DEPENDENCE_WRITERS_H

#include "fixture.h"

// The argument may be from 1 to 6.
const char *write_nests(mica_context *context, uint64_t seed);
// The argument may be from 1 to 8.
const char *write_sequences(mica_context *context, uint64_t seed);

#endif
