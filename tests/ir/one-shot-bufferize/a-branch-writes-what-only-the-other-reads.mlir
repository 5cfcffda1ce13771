// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func @either(%t: tensor<4xf32>, %x: f32, %i: index, %c: i1) -> tensor<4xf32> {
  cf.cond_br %c, ^write, ^keep
^write:
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  cf.br ^exit(%0 : tensor<4xf32>)
^keep:
  cf.br ^exit(%t : tensor<4xf32>)
^exit(%result: tensor<4xf32>):
  return %result : tensor<4xf32>
}
// ----- output -----
module {
  func.func @either(%arg0: memref<4xf32>, %arg1: f32, %arg2: index, %arg3: i1) -> memref<4xf32> {
    cf.cond_br %arg3, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    memref.store %arg1, %arg0[%arg2] : memref<4xf32>
    cf.br ^bb3(%arg0 : memref<4xf32>)
  ^bb2:  // pred: ^bb0
    cf.br ^bb3(%arg0 : memref<4xf32>)
  ^bb3(%0: memref<4xf32>):  // 2 preds: ^bb1, ^bb2
    return %0 : memref<4xf32>
  }
}
