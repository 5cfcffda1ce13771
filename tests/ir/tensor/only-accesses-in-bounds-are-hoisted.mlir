// flags: --loop-invariant-code-motion --canonicalize --allow-unregistered-dialect
func.func @f(%t: tensor<4xf32>, %u: tensor<?xf32>, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %turn = %c0 to %n step %c1 {
    %0 = tensor.extract %t[%c1] : tensor<4xf32>
    %1 = tensor.extract %t[%i] : tensor<4xf32>
    %2 = tensor.extract_slice %t[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %3 = tensor.extract_slice %u[1] [2] [1] : tensor<?xf32> to tensor<2xf32>
    %4 = tensor.dim %u, %c0 : tensor<?xf32>
    %cast = tensor.cast %u : tensor<?xf32> to tensor<4xf32>
    %5 = tensor.extract %cast[%c1] : tensor<4xf32>
    "test.use"(%0, %1, %2, %3, %4, %5) : (f32, f32, tensor<2xf32>, tensor<2xf32>, index, f32) -> ()
  }
  return
}
// unlike MLIR (sound): the loop may not run, and an access out of bounds must then not happen
// ----- output -----
module {
  func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %extracted = tensor.extract %arg0[%c1] : tensor<4xf32>
    %extracted_slice = tensor.extract_slice %arg0[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %dim = tensor.dim %arg1, %c0 : tensor<?xf32>
    %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<4xf32>
    %extracted_0 = tensor.extract %cast[%c1] : tensor<4xf32>
    scf.for %arg4 = %c0 to %arg3 step %c1 {
      %extracted_1 = tensor.extract %arg0[%arg2] : tensor<4xf32>
      %extracted_slice_2 = tensor.extract_slice %arg1[1] [2] [1] : tensor<?xf32> to tensor<2xf32>
      "test.use"(%extracted, %extracted_1, %extracted_slice, %extracted_slice_2, %dim, %extracted_0) : (f32, f32, tensor<2xf32>, tensor<2xf32>, index, f32) -> ()
    }
    return
  }
}
