// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  "test.before"() : () -> ()
  scf.for %i = %c0 to %c1 step %c1 {
    %fixed = memref.alloca() : memref<4xi8>
    "test.fill"(%fixed) : (memref<4xi8>) -> ()
  }
  scf.for %i = %c0 to %c1 step %c1 {
    %dynamic = memref.alloca(%n) : memref<?xi8>
    "test.fill"(%dynamic) : (memref<?xi8>) -> ()
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %c1) step (%c1, %c1) {
    %dynamic = memref.alloca(%n) : memref<?xi8>
    "test.fill"(%dynamic, %i, %j) : (memref<?xi8>, index, index) -> ()
  }
  return
}
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
scf.for %i = %c0 to %c1 step %c1 {
  %no_other_scope = memref.alloca() : memref<4xi8>
  "test.fill"(%no_other_scope) : (memref<4xi8>) -> ()
}
// unlike MLIR (failure): MLIR moves an allocation out of its only scope, and its verifier refuses that
// ----- output -----
module {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  func.func @f(%arg0: index) {
    %c1_0 = arith.constant 1 : index
    %c0_1 = arith.constant 0 : index
    %alloca = memref.alloca() : memref<4xi8>
    "test.before"() : () -> ()
    "test.fill"(%alloca) : (memref<4xi8>) -> ()
    scf.for %arg1 = %c0_1 to %c1_0 step %c1_0 {
      %alloca_2 = memref.alloca(%arg0) : memref<?xi8>
      "test.fill"(%alloca_2) : (memref<?xi8>) -> ()
    }
    scf.parallel (%arg1) = (%c0_1) to (%c1_0) step (%c1_0) {
      %alloca_2 = memref.alloca(%arg0) : memref<?xi8>
      "test.fill"(%alloca_2, %c0_1, %arg1) : (memref<?xi8>, index, index) -> ()
      scf.reduce 
    }
    return
  }
  scf.for %arg0 = %c0 to %c1 step %c1 {
    %alloca = memref.alloca() : memref<4xi8>
    "test.fill"(%alloca) : (memref<4xi8>) -> ()
  }
}
