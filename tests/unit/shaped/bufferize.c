// Seeded programs compute on buffers what they did on tensors.
#include "judge.h"

#define BUFFERIZE(options) "one-shot-bufferize{bufferize-function-boundaries " options "}"
#define IDENTITY "function-boundary-type-conversion=identity-layout-map"

TEST_IN_CONTEXT(working_in_place_keeps_every_result) {
  judge(context, 25, THEMES(&tensor_theme, &linalg_theme, &transfer_theme),
        PIPELINES({BUFFERIZE(""), .gone = "tensor."}, {"cse," BUFFERIZE(IDENTITY), .gone = "tensor."},
                  {"eliminate-empty-tensors," BUFFERIZE(""), .gone = "tensor."}));
}

TEST_IN_CONTEXT(no_tensor_is_overwritten_while_it_is_needed) {
  judge(context, 80, THEMES(&crowd_theme),
        PIPELINES({BUFFERIZE(""), .gone = "tensor."}, {"cse," BUFFERIZE(IDENTITY), .gone = "tensor."}));
}

TEST_WITH_OPTION(bufferizing_in_parts_keeps_every_result, MICA_OPTION_CHECK_HANDLES, 1) {
  judge(context, 15, THEMES(&tensor_theme, &linalg_theme, &crowd_theme),
        PIPELINES({BUFFERIZE("copy-before-write"), .gone = "tensor."},
                  {"one-shot-bufferize{dialect-filter=tensor,linalg},canonicalize," BUFFERIZE(""), .gone = "tensor."}));
}
