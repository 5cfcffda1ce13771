// Fused, shrunk and converted ops compute what they did, and so do accesses that go past their views.
#include "judge.h"

#define THEME THEMES(&linalg_theme)

TEST_WITH_OPTION(fusion_keeps_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 30, THEME,
        PIPELINES({.passes = "linalg-fuse-elementwise-ops"},
                  {.passes = "linalg-generalize-named-ops,linalg-fuse-elementwise-ops{recompute=false}"}));
}

TEST_WITH_OPTION(dropping_unit_dimensions_keeps_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 25, THEME,
        PIPELINES({.passes = "linalg-generalize-named-ops,linalg-fold-unit-extent-dims,linalg-fuse-elementwise-ops"},
                  {.passes = "linalg-generalize-named-ops,linalg-fold-unit-extent-dims{use-rank-reducing-slices}"}));
}

TEST_WITH_OPTION(ops_on_tensors_keep_their_results_as_generics_and_their_sizes, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 25, THEMES(&tensor_theme),
        PIPELINES({.passes = "convert-elementwise-to-linalg,linalg-fuse-elementwise-ops"},
                  {.passes = "resolve-shaped-type-result-dims"}));
}

TEST_WITH_OPTION(accesses_past_their_views_keep_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 40, THEMES(&memref_theme, &transfer_theme), PIPELINES({.passes = "fold-memref-alias-ops"}));
}
