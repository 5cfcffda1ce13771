// Seeded programs of affine ops must compute the same after each pass.
#include "meaning.h"
#include "write_program.h"

#include <mica/run.h>

enum { PROGRAMS = 60 };

// Also checks that the passes leave no op of the name `gone`, if there is one.
static void check_programs(mica_context *context, const char *passes, const char *gone) {
  static const uint64_t samples[] = {0, 3, (uint64_t)-7};
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    const char *after =
        check_meaning(context, write_affine_program(context, seed), passes, samples, MICA_COUNT(samples));
    ck_assert_msg(!gone || !strstr(after, gone), "%s leaves %s in: %.3000s", passes, gone, after);
  }
}

TEST_IN_CONTEXT(canonical_patterns_settle_and_keep_what_affine_programs_compute) {
  check_programs(context, "canonicalize{test-convergence=true},cse,canonicalize", NULL);
}

TEST_IN_CONTEXT(lowering_keeps_what_affine_programs_compute) {
  check_programs(context, "lower-affine", "affine.");
}

TEST_IN_CONTEXT(promotion_carries_values_through_affine_ops) {
  check_programs(context, "mem2reg,canonicalize", "memref");
}

TEST_IN_CONTEXT(passes_that_know_only_interfaces_keep_what_affine_programs_compute) {
  static const char *const passes[] = {"sccp", "loop-invariant-code-motion", "int-range-optimizations",
                                       "remove-dead-values"};
  for (size_t i = 0; i < MICA_COUNT(passes); i++)
    check_programs(context, passes[i], NULL);
}

// The tests above would pass over a program that is undefined or gives poison.
TEST_IN_CONTEXT(seeded_affine_programs_give_numbers) {
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    const mica_op *function = find(parse(context, write_affine_program(context, seed)), "func.func");
    mica_datum arguments[2] = {{.kind = MICA_DATUM_NUMBER}, {.kind = MICA_DATUM_NUMBER}}, result = {0};
    mica_int_set(&arguments[0].as.number, 64, 3);
    mica_int_set(&arguments[1].as.number, 64, -7);
    mica_machine *machine = mica_machine_create(context, NULL);
    ck_assert_int_eq(mica_machine_call(machine, function, arguments, &result), MICA_RUN_FINISHED);
    ck_assert_int_eq(result.kind, MICA_DATUM_NUMBER);
    mica_machine_destroy(machine);
  }
}
