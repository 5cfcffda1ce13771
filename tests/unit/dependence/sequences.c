// Seeded sequences of loops must compute the same after the passes that merge, forward and hoist.
#include "meaning.h"
#include "writers.h"

#include <mica/affine_loops.h>

#include <stdlib.h>

enum { PROGRAMS = 30 };

// Also checks that the passes change a third of the programs.
static void check_programs(mica_context *context, const char *passes) {
  static const uint64_t samples[] = {1, 3, 8};
  const char *const count = getenv("MICA_TEST_SEEDS");
  const uint64_t programs = count ? strtoull(count, NULL, 10) : PROGRAMS;
  uint64_t changed = 0;
  for (uint64_t seed = 1; seed <= programs; seed++) {
    const char *text = write_sequences(context, seed);
    changed +=
        strcmp(check_meaning(context, text, passes, samples, MICA_COUNT(samples)), text_of(parse(context, text))) != 0;
  }
  ck_assert_msg(3 * changed > programs, "%s changes only %lu programs", passes, changed);
}

TEST_IN_CONTEXT(fusing_keeps_what_sequences_compute) {
  check_programs(context, "affine-loop-fusion{maximal}");
}

TEST_IN_CONTEXT(forwarding_keeps_what_sequences_compute) {
  check_programs(context, "affine-scalrep");
}

TEST_IN_CONTEXT(hoisting_keeps_what_sequences_compute) {
  check_programs(context, "affine-loop-invariant-code-motion");
}

TEST_IN_CONTEXT(simplifying_by_bounds_keeps_what_sequences_compute) {
  check_programs(context, "affine-simplify-structures");
}

// The tests above would pass over a program that is undefined or gives poison.
TEST_IN_CONTEXT(seeded_sequences_give_numbers) {
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    const mica_op *function = find(parse(context, write_sequences(context, seed)), "func.func");
    mica_datum argument = {.kind = MICA_DATUM_NUMBER}, result = {0};
    mica_int_set(&argument.as.number, 64, seed % 2 ? 1 : 8);
    mica_machine *machine = mica_machine_create(context, NULL);
    ck_assert_int_eq(mica_machine_call(machine, function, &argument, &result), MICA_RUN_FINISHED);
    ck_assert_int_eq(result.kind, MICA_DATUM_NUMBER);
    mica_machine_destroy(machine);
  }
}

TEST_IN_CONTEXT(two_loops_are_fused_only_with_enough_delay_and_in_their_order) {
  mica_op *module = parse(context, "func.func @f(%m: memref<9xi32>, %x: i32) {\n"
                                   "affine.for %i = 0 to 8 { affine.store %x, %m[%i] : memref<9xi32> }\n"
                                   "affine.for %i = 0 to 7 { %y = affine.load %m[%i + 2] : memref<9xi32> }\nreturn\n}");
  mica_op *first = find(module, "affine.for"), *second = mica_op_next(first);
  ck_assert(!mica_affine_loop_fuse(second, first, 0));
  expect_error(context, "needs it after the first loop in one block");
  ck_assert(!mica_affine_loop_fuse(first, second, -1));
  expect_error(context, "needs a delay from 0");
  ck_assert(!mica_affine_loop_fuse(first, mica_op_next(second), 0));
  expect_error(context, "needs an 'affine.for'");
  ck_assert(!mica_affine_loop_fuse(first, second, 1));
  ck_assert_contains(text_of(mica_affine_loop_fuse(first, second, 2)), " = 0 to 9 {");
}
