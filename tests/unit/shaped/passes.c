// Seeded programs on tensors, memrefs and vectors keep their results under each pass.
#include "judge.h"

#define EVERY_THEME THEMES(&tensor_theme, &linalg_theme, &memref_theme, &vector_theme, &poison_theme, &transfer_theme)

TEST_IN_CONTEXT(folds_and_patterns_settle_and_keep_every_result) {
  judge(context, 120, EVERY_THEME, PIPELINES({.passes = "canonicalize{test-convergence=true}"}));
}

TEST_WITH_OPTION(the_optimizer_keeps_every_result_and_uses_nothing_erased, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 30, EVERY_THEME, PIPELINES({.passes = "O2"}));
}

TEST_IN_CONTEXT(passes_that_know_only_interfaces_keep_every_result) {
  judge(context, 30, EVERY_THEME,
        PIPELINES({.passes = "cse"}, {.passes = "sccp"}, {.passes = "inline"}, {.passes = "mem2reg"},
                  {.passes = "loop-invariant-code-motion"}, {.passes = "remove-dead-values"},
                  {.passes = "int-range-optimizations"}, {.passes = "scf-unroll"}));
}

TEST_IN_CONTEXT(lowered_loops_build_the_same_tensors) {
  judge(context, 60, THEMES(&tensor_theme), PIPELINES({"scf-forall-to-for", .gone = "scf.forall"}));
}

TEST_IN_CONTEXT(named_linalg_ops_compute_what_their_generic_forms_do) {
  judge(context, 60, THEMES(&linalg_theme), PIPELINES({"linalg-generalize-named-ops", .gone = "linalg.matmul"}));
}
