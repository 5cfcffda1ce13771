// command: emit --llvm
// status: 1
func.func @f(%x: tensor<4xf32>) { return }
// ----- errors -----
<stdin>:3:1: error: 'func.func' uses tensor<4xf32>, but LLVM IR is written only for scalars and for ranked memrefs with no layout or memory space
func.func @f(%x: tensor<4xf32>) { return }
^
