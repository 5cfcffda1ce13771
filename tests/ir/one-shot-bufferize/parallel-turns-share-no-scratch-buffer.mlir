// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func @turns(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %room = tensor.empty() : tensor<2xf32>
  %0 = scf.forall (%i) = (0) to (8) step (2) shared_outs(%shared = %t) -> tensor<8xf32> {
    %filled = linalg.fill ins(%x : f32) outs(%room : tensor<2xf32>) -> tensor<2xf32>
    %part = tensor.extract_slice %shared[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %sum = linalg.add ins(%part, %filled : tensor<2xf32>, tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %shared[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}
// unlike MLIR (stronger): no slice is copied onto itself
// ----- output -----
module {
  func.func @turns(%arg0: memref<8xf32>, %arg1: f32) -> memref<8xf32> {
    scf.forall (%arg2) = (0) to (8) step (2) {
      %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
      linalg.fill ins(%arg1 : f32) outs(%alloc : memref<2xf32>)
      %subview = memref.subview %arg0[%arg2] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
      linalg.add ins(%subview, %alloc : memref<2xf32, strided<[1], offset: ?>>, memref<2xf32>) outs(%subview : memref<2xf32, strided<[1], offset: ?>>)
    }
    return %arg0 : memref<8xf32>
  }
}
