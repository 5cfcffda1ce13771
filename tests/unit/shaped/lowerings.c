// Lowerings whose results the interpreter can still run keep what seeded programs compute.
#include "judge.h"

TEST_WITH_OPTION(split_transfers_keep_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 40, THEMES(&transfer_theme),
        PIPELINES({.passes = "convert-vector-to-scf{lower-tensors}"},
                  {.passes = "convert-vector-to-scf{lower-tensors target-rank=0}"},
                  {.passes = "convert-vector-to-scf{target-rank=0 full-unroll}"}));
}

#define ON_BUFFERS(lowering) "one-shot-bufferize{bufferize-function-boundaries}," lowering, .gone = "linalg.generic"

TEST_WITH_OPTION(loops_of_each_style_compute_what_structured_ops_do, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 20, THEMES(&linalg_theme),
        PIPELINES({ON_BUFFERS("convert-linalg-to-loops")}, {ON_BUFFERS("convert-linalg-to-affine-loops")},
                  {ON_BUFFERS("convert-linalg-to-parallel-loops")}));
}
