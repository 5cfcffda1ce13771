// flags: --loop-invariant-code-motion
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  %last = scf.for %i = %n to %n step %n iter_args(%so_far = %t) -> tensor<4xf32> {
    %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
    scf.yield %filled : tensor<4xf32>
  }
  return %last : tensor<4xf32>
}
// ----- output -----
module {
  func.func @f(%arg0: tensor<4xf32>, %arg1: memref<4xf32>, %arg2: f32, %arg3: index) -> tensor<4xf32> {
    %0 = linalg.fill ins(%arg2 : f32) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
    %1 = scf.for %arg4 = %arg3 to %arg3 step %arg3 iter_args(%arg5 = %arg0) -> (tensor<4xf32>) {
      linalg.fill ins(%arg2 : f32) outs(%arg1 : memref<4xf32>)
      scf.yield %0 : tensor<4xf32>
    }
    return %1 : tensor<4xf32>
  }
}
