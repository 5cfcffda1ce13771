// flags: --affine-parallelize="max-nested=1 parallel-reductions"
func.func @outer_only(%m: memref<8x8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %m[%i, %j] : memref<8x8xi32>
    }
  }
  return
}
func.func @inner_only(%m: memref<8x8xi32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %m[%i - 1, %j] : memref<8x8xi32>
      affine.store %x, %m[%i, %j] : memref<8x8xi32>
    }
  }
  return
}
func.func @sum_but_no_difference(%m: memref<8xi32>, %x: i32) -> (i32, i32) {
  %sum = affine.for %i = 0 to 8 iter_args(%so_far = %x) -> i32 {
    %element = affine.load %m[%i] : memref<8xi32>
    %next = arith.addi %so_far, %element : i32
    affine.yield %next : i32
  }
  %difference = affine.for %i = 0 to 8 iter_args(%so_far = %x) -> i32 {
    %element = affine.load %m[%i] : memref<8xi32>
    %next = arith.subi %element, %so_far : i32
    affine.yield %next : i32
  }
  return %sum, %difference : i32, i32
}
// ----- output -----
module {
  func.func @outer_only(%arg0: memref<8x8xi32>, %arg1: i32) {
    affine.parallel (%arg2) = (0) to (8) {
      affine.for %arg3 = 0 to 8 {
        affine.store %arg1, %arg0[%arg2, %arg3] : memref<8x8xi32>
      }
    }
    return
  }
  func.func @inner_only(%arg0: memref<8x8xi32>) {
    affine.for %arg1 = 1 to 8 {
      affine.parallel (%arg2) = (0) to (8) {
        %0 = affine.load %arg0[%arg1 - 1, %arg2] : memref<8x8xi32>
        affine.store %0, %arg0[%arg1, %arg2] : memref<8x8xi32>
      }
    }
    return
  }
  func.func @sum_but_no_difference(%arg0: memref<8xi32>, %arg1: i32) -> (i32, i32) {
    %0 = affine.parallel (%arg2) = (0) to (8) reduce ("addi") -> (i32) {
      %3 = affine.load %arg0[%arg2] : memref<8xi32>
      affine.yield %3 : i32
    }
    %1 = arith.addi %arg1, %0 : i32
    %2 = affine.for %arg2 = 0 to 8 iter_args(%arg3 = %arg1) -> (i32) {
      %3 = affine.load %arg0[%arg2] : memref<8xi32>
      %4 = arith.subi %3, %arg3 : i32
      affine.yield %4 : i32
    }
    return %1, %2 : i32, i32
  }
}
