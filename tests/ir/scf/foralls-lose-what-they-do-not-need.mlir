// flags: --canonicalize --allow-unregistered-dialect
func.func @short_dimensions(%n: index) {
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j) = (3, 0) to (%c4, %n) step (2, %c4) { "test.use"(%i, %j) : (index, index) -> () }
  scf.forall (%i, %j) in (%n, 0) { "test.never"() : () -> () }
  scf.forall (%i) in (1) { "test.use"(%i) : (index) -> () } {mapping = [#gpu.thread<x>]}
  return
}
func.func @one_turn(%t: tensor<8xf32>, %part: tensor<2xf32>) -> tensor<8xf32> {
  %0 = scf.forall (%i) = (4) to (5) step (1) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %part into %o[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}
func.func @idle_tensors(%t: tensor<8xf32>, %u: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %0:3 = scf.forall (%i) in (8) shared_outs(%read = %u, %unused = %t, %needed = %t)
      -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
    %part = tensor.extract_slice %read[%i] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %unused[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %part into %needed[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %0#0, %0#2 : tensor<8xf32>, tensor<8xf32>
}
func.func @cast(%t: tensor<8xf32>) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = scf.forall (%i) in (8) shared_outs(%o = %vague) -> tensor<?xf32> {
    %part = "test.make"(%o) : (tensor<?xf32>) -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}
// unlike MLIR (sound): an inlined turn keeps every write to a tensor, and not only the first
// ----- output -----
module {
  func.func @short_dimensions(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    scf.forall (%arg1) = (0) to (%arg0) step (4) {
      "test.use"(%c3, %arg1) : (index, index) -> ()
    }
    scf.forall (%arg1) in (1) {
      "test.use"(%c0) : (index) -> ()
    } {mapping = [#gpu.thread<x>]}
    return
  }
  func.func @one_turn(%arg0: tensor<8xf32>, %arg1: tensor<2xf32>) -> tensor<8xf32> {
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %inserted_slice_0 = tensor.insert_slice %arg1 into %inserted_slice[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    return %inserted_slice_0 : tensor<8xf32>
  }
  func.func @idle_tensors(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = scf.forall (%arg2) in (8) shared_outs(%arg3 = %arg0) -> (tensor<8xf32>) {
      %extracted_slice = tensor.extract_slice %arg1[%arg2] [1] [1] : tensor<8xf32> to tensor<1xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %extracted_slice into %arg3[%arg2] [1] [1] : tensor<1xf32> into tensor<8xf32>
      }
    }
    return %arg1, %0 : tensor<8xf32>, tensor<8xf32>
  }
  func.func @cast(%arg0: tensor<8xf32>) -> tensor<?xf32> {
    %0 = scf.forall (%arg1) in (8) shared_outs(%arg2 = %arg0) -> (tensor<8xf32>) {
      %cast_0 = tensor.cast %arg2 : tensor<8xf32> to tensor<?xf32>
      %1 = "test.make"(%cast_0) : (tensor<?xf32>) -> tensor<1xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %1 into %arg2[%arg1] [1] [1] : tensor<1xf32> into tensor<8xf32>
      }
    }
    %cast = tensor.cast %0 : tensor<8xf32> to tensor<?xf32>
    return %cast : tensor<?xf32>
  }
}
