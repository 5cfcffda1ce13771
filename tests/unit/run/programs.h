// Seeded random programs of every arithmetic op, with flags, loops, branches, calls and memory. They may have poison
// and undefined behaviour, which the interpreter finds.
#ifndef MICA_TESTS_PROGRAMS_H
#define MICA_TESTS_PROGRAMS_H

#include <mica/run.h>

enum { RESULTS = 5, INPUTS = 4 };

// A module whose last function has the type `(i64, i32) -> (i64, i32, i8, i1, f32)`. Names differ with the seed.
mica_op *random_program(mica_context *context, uint64_t seed);

typedef struct outcome {
  mica_run_status status;
  mica_datum arguments[2], results[RESULTS];
} outcome;

// Interprets that function on INPUTS seeded inputs.
void run_program(const mica_op *module, uint64_t seed, outcome *outcomes);
bool is_nan(const mica_number *number);

#endif
