// flags: --loop-invariant-code-motion
func.func @f(%t: tensor<4xi8>, %a: tensor<?xi8>, %b: tensor<?xi8>, %m: memref<4xi8>, %x: i8, %n: index) {
  scf.for %turn = %n to %n step %n {
    %static = linalg.add ins(%t, %t : tensor<4xi8>, tensor<4xi8>) outs(%t : tensor<4xi8>) -> tensor<4xi8>
    %same = linalg.sub ins(%a, %a : tensor<?xi8>, tensor<?xi8>) outs(%a : tensor<?xi8>) -> tensor<?xi8>
    %may_differ = linalg.mul ins(%a, %b : tensor<?xi8>, tensor<?xi8>) outs(%a : tensor<?xi8>) -> tensor<?xi8>
    %may_trap = linalg.div ins(%t, %t : tensor<4xi8>, tensor<4xi8>) outs(%t : tensor<4xi8>) -> tensor<4xi8>
    linalg.fill ins(%x : i8) outs(%m : memref<4xi8>)
  }
  return
}
// unlike MLIR (sound): it hoists an op whose sizes may disagree, out of a loop that may not run
// ----- output -----
module {
  func.func @f(%arg0: tensor<4xi8>, %arg1: tensor<?xi8>, %arg2: tensor<?xi8>, %arg3: memref<4xi8>, %arg4: i8, %arg5: index) {
    %0 = linalg.add ins(%arg0, %arg0 : tensor<4xi8>, tensor<4xi8>) outs(%arg0 : tensor<4xi8>) -> tensor<4xi8>
    %1 = linalg.sub ins(%arg1, %arg1 : tensor<?xi8>, tensor<?xi8>) outs(%arg1 : tensor<?xi8>) -> tensor<?xi8>
    scf.for %arg6 = %arg5 to %arg5 step %arg5 {
      %2 = linalg.mul ins(%arg1, %arg2 : tensor<?xi8>, tensor<?xi8>) outs(%arg1 : tensor<?xi8>) -> tensor<?xi8>
      %3 = linalg.div ins(%arg0, %arg0 : tensor<4xi8>, tensor<4xi8>) outs(%arg0 : tensor<4xi8>) -> tensor<4xi8>
      linalg.fill ins(%arg4 : i8) outs(%arg3 : memref<4xi8>)
    }
    return
  }
}
