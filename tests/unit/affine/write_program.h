#ifndef MICA_TESTS_AFFINE_WRITE_PROGRAM_H
#define MICA_TESTS_AFFINE_WRITE_PROGRAM_H

#include "fixture.h"

// A seeded function of every affine op, with the type `(index, index) -> index`.
const char *write_affine_program(mica_context *context, uint64_t seed);

#endif
