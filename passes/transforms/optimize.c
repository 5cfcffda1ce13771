// `O2`: the passes that pay off on most programs, in an order in which each feeds the next.
#include <mica/pass.h>

const mica_pass_def optimize_pass = {
    MICA_PASS("O2", "Optimizes for speed, with the usual passes."),
    .pipeline = "any(sroa,mem2reg),inline{default-pipeline={sroa,mem2reg,canonicalize} size-limit=100},"
                "sccp,remove-dead-values,symbol-dce,"
                "any(canonicalize,cse,loop-invariant-code-motion,int-range-optimizations,canonicalize,cse)",
};
