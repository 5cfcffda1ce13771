// Tiles and vectors compute what the structured ops that they come from do.
#include "judge.h"

#define THEME THEMES(&linalg_theme)

TEST_WITH_OPTION(tiles_keep_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 25, THEME,
        PIPELINES({.passes = "linalg-tile{tile-sizes=2,3,2}"}, {.passes = "linalg-tile{tile-sizes=3,2,1,2 peel}"},
                  {.passes = "linalg-tile{tile-sizes=2,2,2 interchange=2,1 pad}"},
                  {.passes = "linalg-tile{tile-sizes=2,2 fuse},canonicalize"},
                  {.passes = "linalg-tile{tile-sizes=0,2 fuse peel}"}));
}

TEST_WITH_OPTION(vectors_keep_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 25, THEME,
        PIPELINES({.passes = "linalg-vectorize"}, {.passes = "linalg-vectorize{vector-sizes=8,5,7}"},
                  {.passes = "linalg-tile{tile-sizes=2,4,3},linalg-vectorize,canonicalize"}));
}

TEST_IN_CONTEXT(the_whole_optimizer_keeps_every_result) {
  judge(context, 15, THEMES(&tensor_theme, &linalg_theme, &memref_theme, &transfer_theme),
        PIPELINES({"O3{vector-bits=64 vector-registers=3 cache-bytes=64}", .gone = "tensor."}));
}

TEST_IN_CONTEXT(a_schedule_for_any_processor_keeps_every_result) {
  judge(context, 25, THEME,
        PIPELINES({.passes = "linalg-auto-tile{vector-bits=64 vector-registers=1 cache-bytes=64},linalg-vectorize"},
                  {.passes = "linalg-auto-tile{vector-bits=64 vector-registers=3 cache-bytes=64},linalg-vectorize"}));
}
