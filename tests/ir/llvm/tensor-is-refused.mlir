// command: emit --llvm
func.func @f(%x: tensor<4xf32>) { return }
