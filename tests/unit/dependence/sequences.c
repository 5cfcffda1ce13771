// Seeded sequences of loops must compute the same after the passes that merge, forward and hoist.
#include "writers.h"

#include <mica/affine_loops.h>

TEST_IN_CONTEXT(fusing_keeps_what_sequences_compute) {
  check_programs(context, &sequences, "affine-loop-fusion{maximal}");
}

TEST_IN_CONTEXT(forwarding_keeps_what_sequences_compute) {
  check_programs(context, &sequences, "affine-scalrep");
}

TEST_IN_CONTEXT(hoisting_keeps_what_sequences_compute) {
  check_programs(context, &sequences, "affine-loop-invariant-code-motion");
}

TEST_IN_CONTEXT(simplifying_by_bounds_keeps_what_sequences_compute) {
  check_programs(context, &sequences, "affine-simplify-structures");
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
