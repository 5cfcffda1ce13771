// LLVM has both ops of `ub`.
#include <mica/llvm_lowering.h>

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_ROW("ub.poison", "llvm.mlir.poison")},
    {MICA_LLVM_ROW("ub.unreachable", "llvm.unreachable")},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("ub"), .rules = rules};

const mica_pass_def ub_to_llvm_passes[] = {
    {MICA_PASS("convert-ub-to-llvm", "Turns poison and unreachable code into those of `llvm`."),
     MICA_LLVM_PASS(&lowering), .title = "UBToLLVMConversionPass", .options = MICA_LLVM_INDEX_OPTION,
     .depends = "ub, llvm", .gives_way = true},
    {0},
};
