// flags: --allow-unregistered-dialect
#map = affine_map<(d0)[s0] -> (d0 + s0)>
module @saved attributes {test.data = dense<[1.5, 2.0]> : tensor<2xf32>, test.map = #map} {
  func.func private @sink(memref<4xi32>, vector<[4]xf16>)
  func.func @f(%n: index, %flag: i1) -> i32 {
    %zero = arith.constant 0 : index loc("a.c":1:2)
    %one = index.constant 1
    %seed = "arith.constant"() <{value = 7 : i32}> : () -> i32
    %cell = memref.alloca() : memref<4xi32>
    %sum = scf.for %i = %zero to %n step %one iter_args(%carried = %seed) -> (i32) {
      memref.store %carried, %cell[%zero] : memref<4xi32>
      %next = arith.addi %carried, %seed overflow<nsw> : i32
      scf.yield %next : i32
    }
    %poison = ub.poison : i32
    cf.cond_br %flag, ^done(%sum : i32), ^done(%poison : i32)
  ^done(%result: i32):
    %bits = math.ctpop %result : i32
    return %bits : i32
  }
}
// ----- output -----
#map = affine_map<(d0)[s0] -> (d0 + s0)>
module @saved attributes {test.data = dense<[1.500000e+00, 2.000000e+00]> : tensor<2xf32>, test.map = #map} {
  func.func private @sink(memref<4xi32>, vector<[4]xf16>)
  func.func @f(%arg0: index, %arg1: i1) -> i32 {
    %c0 = arith.constant 0 : index
    %idx1 = index.constant 1
    %c7_i32 = arith.constant 7 : i32
    %alloca = memref.alloca() : memref<4xi32>
    %0 = scf.for %arg2 = %c0 to %arg0 step %idx1 iter_args(%arg3 = %c7_i32) -> (i32) {
      memref.store %arg3, %alloca[%c0] : memref<4xi32>
      %4 = arith.addi %arg3, %c7_i32 overflow<nsw> : i32
      scf.yield %4 : i32
    }
    %1 = ub.poison : i32
    cf.cond_br %arg1, ^bb1(%0 : i32), ^bb1(%1 : i32)
  ^bb1(%2: i32):  // 2 preds: ^bb0, ^bb0
    %3 = math.ctpop %2 : i32
    return %3 : i32
  }
}
