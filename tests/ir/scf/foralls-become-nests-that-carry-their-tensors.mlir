// flags: --scf-forall-to-for --allow-unregistered-dialect
func.func @f(%t: tensor<4x?xf32>, %n: index) -> tensor<4x?xf32> {
  %0 = scf.forall (%i, %j) = (0, 1) to (4, %n) step (1, 2) shared_outs(%o = %t) -> tensor<4x?xf32> {
    %part = "test.make"(%o) : (tensor<4x?xf32>) -> tensor<f32>
    scf.forall () in () { "test.once"() : () -> () }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i, %j] [1, 1] [1, 1] : tensor<f32> into tensor<4x?xf32>
    }
  }
  return %0 : tensor<4x?xf32>
}
// unlike MLIR (failure): it cannot lower a loop with shared tensors
// ----- output -----
module {
  func.func @f(%arg0: tensor<4x?xf32>, %arg1: index) -> tensor<4x?xf32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c1_0 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = scf.for %arg2 = %c0 to %c4 step %c1_0 iter_args(%arg3 = %arg0) -> (tensor<4x?xf32>) {
      %1 = scf.for %arg4 = %c1 to %arg1 step %c2 iter_args(%arg5 = %arg3) -> (tensor<4x?xf32>) {
        %2 = "test.make"(%arg5) : (tensor<4x?xf32>) -> tensor<f32>
        %c0_1 = arith.constant 0 : index
        %c1_2 = arith.constant 1 : index
        %c1_3 = arith.constant 1 : index
        scf.for %arg6 = %c0_1 to %c1_2 step %c1_3 {
          "test.once"() : () -> ()
        }
        %inserted_slice = tensor.insert_slice %2 into %arg5[%arg2, %arg4] [1, 1] [1, 1] : tensor<f32> into tensor<4x?xf32>
        scf.yield %inserted_slice : tensor<4x?xf32>
      }
      scf.yield %1 : tensor<4x?xf32>
    }
    return %0 : tensor<4x?xf32>
  }
}
