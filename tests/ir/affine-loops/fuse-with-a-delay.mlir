// flags: --pass-pipeline="builtin.module(func.func(affine-loop-fusion))"
func.func @f(%m: memref<?xi32>, %n: index, %x: i32) -> i32 {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  %sum = affine.for %i = 0 to %n iter_args(%so_far = %x) -> i32 {
    %y = affine.load %m[%i + 1] : memref<?xi32>
    %next = arith.addi %so_far, %y : i32
    affine.yield %next : i32
  }
  return %sum : i32
}
// unlike MLIR (stronger): a loop that reads ahead is delayed and fused
// ----- output -----
#map = affine_map<()[s0] -> (s0 + 1)>
#map1 = affine_map<(d0) -> (d0 - 1)>
#set = affine_set<(d0)[s0] : (-d0 + s0 - 1 >= 0)>
#set1 = affine_set<(d0) : (d0 - 1 >= 0)>
module {
  func.func @f(%arg0: memref<?xi32>, %arg1: index, %arg2: i32) -> i32 {
    %0 = affine.for %arg3 = 0 to #map()[%arg1] iter_args(%arg4 = %arg2) -> (i32) {
      affine.if #set(%arg3)[%arg1] {
        affine.store %arg2, %arg0[%arg3] : memref<?xi32>
      }
      %1 = affine.if #set1(%arg3) -> i32 {
        %2 = affine.apply #map1(%arg3)
        %3 = affine.load %arg0[%2 + 1] : memref<?xi32>
        %4 = arith.addi %arg4, %3 : i32
        affine.yield %4 : i32
      } else {
        affine.yield %arg4 : i32
      }
      affine.yield %1 : i32
    }
    return %0 : i32
  }
}
