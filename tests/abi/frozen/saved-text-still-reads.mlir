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
