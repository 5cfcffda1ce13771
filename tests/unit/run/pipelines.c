// Seeded random programs through seeded random pipelines keep their results, as the interpreter finds them.
// MICA_TEST_SEEDS=N tries more.
#include "fixture.h"
#include "programs.h"

#include <mica/pass.h>

#include <stdio.h>
#include <stdlib.h>

static const char *const passes[] = {
    "canonicalize",
    "canonicalize{region-simplify=aggressive}",
    "cse",
    "sccp",
    "inline",
    "symbol-dce",
    "mem2reg",
    "loop-invariant-code-motion",
    "remove-dead-values",
    "int-range-optimizations",
    "convert-scf-to-cf",
    "arith-expand",
    "scf-unroll",
    "scf-unroll{max-trips=0 factor=2}",
    "O2",
};

// Poison may become anything, and a NaN any NaN.
static bool refines(const mica_datum *after, const mica_datum *before) {
  return before->kind == MICA_DATUM_POISON ||
         (after->kind == MICA_DATUM_NUMBER && (mica_number_equal(&after->as.number, &before->as.number) ||
                                               (is_nan(&after->as.number) && is_nan(&before->as.number))));
}

// Returns how many results were defined, and so were compared.
static size_t compare(const outcome *before, const outcome *after, uint64_t seed, const char *pass, const char *text) {
  size_t compared = 0;
  for (size_t i = 0; i < INPUTS; i++) {
    bool is_kept = before[i].status == MICA_RUN_UNDEFINED || after[i].status == MICA_RUN_FINISHED;
    for (size_t j = 0; is_kept && before[i].status == MICA_RUN_FINISHED && j < RESULTS; j++) {
      is_kept = refines(&after[i].results[j], &before[i].results[j]);
      compared += before[i].results[j].kind == MICA_DATUM_NUMBER;
    }
    if (!is_kept) {
      fputs(text, stderr);
      ck_abort_msg("%s changes a result of the program above, from seed %llu", pass, (unsigned long long)seed);
    }
  }
  return compared;
}

static size_t check_seed(mica_context *context, uint64_t seed) {
  mica_op *module = random_program(context, seed);
  outcome before[INPUTS], after[INPUTS];
  size_t compared = 0;
  run_program(module, seed, before);
  for (uint64_t state = ~seed, step = 0; step < 4; step++) {
    const char *pass = passes[random_below(&state, MICA_COUNT(passes))];
    const char *input = mica_op_text(module, NULL, mica_context_scratch(context)).data;
    if (!mica_op_run_passes(module, pass))
      ck_abort_msg("%s fails on seed %llu: %.2000s", pass, (unsigned long long)seed, take_diagnostics(context));
    run_program(module, seed, after);
    compared += compare(before, after, seed, pass, input);
    memcpy(before, after, sizeof before);
  }
  mica_op_erase(module);
  return compared;
}

TEST_IN_CONTEXT(random_pipelines_keep_the_results_of_random_programs) {
  const char *wanted = getenv("MICA_TEST_SEEDS");
  const uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 200;
  size_t compared = 0;
  for (uint64_t seed = 1; seed <= seeds; seed++) {
    const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
    compared += check_seed(context, seed);
    mica_arena_rewind(mica_context_scratch(context), mark);
  }
  // Most results are defined, so the comparison has something to bite on.
  ck_assert_uint_gt(compared, seeds * 4 * INPUTS * RESULTS / 2);
}
