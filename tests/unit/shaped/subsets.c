// A loop that carries a part computes what it did when it read and wrote the whole.
#include "judge.h"

TEST_WITH_OPTION(hoisted_subsets_keep_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 40, THEMES(&accumulator_theme), PIPELINES({.passes = "loop-invariant-subset-hoisting"}));
}

TEST_IN_CONTEXT(the_accumulators_of_tiles_keep_every_result) {
  judge(context, 20, THEMES(&linalg_theme),
        PIPELINES({.passes = "linalg-tile{tile-sizes=2,3,1 peel},linalg-vectorize{vector-sizes=3,4,1},canonicalize,cse,"
                             "loop-invariant-code-motion,loop-invariant-subset-hoisting"}));
}
