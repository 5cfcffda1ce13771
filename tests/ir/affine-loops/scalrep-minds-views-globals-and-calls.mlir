// flags: --pass-pipeline="builtin.module(func.func(affine-scalrep))"
!row = memref<8xi32>
memref.global @g : !row
memref.global @h : !row
func.func private @other()
func.func @globals_and_calls(%x: i32, %y: i32) -> (i32, i32, i32) {
  %own = memref.alloca() : !row
  %g = memref.get_global @g : !row
  %h = memref.get_global @h : !row
  affine.store %x, %own[0] : !row
  affine.store %x, %g[0] : !row
  affine.store %y, %h[0] : !row
  %again = memref.get_global @g : !row
  %known = affine.load %again[0] : !row
  func.call @other() : () -> ()
  %unknown = affine.load %g[0] : !row
  %kept = affine.load %own[0] : !row
  return %known, %unknown, %kept : i32, i32, i32
}
func.func @views(%m: !row, %x: i32, %y: i32) -> (i32, i32) {
  %tail = memref.subview %m[1] [7] [1] : !row to memref<7xi32, strided<[1], offset: 1>>
  affine.store %x, %m[1] : !row
  affine.store %y, %m[2] : !row
  %known = affine.load %m[1] : !row
  affine.store %y, %tail[0] : memref<7xi32, strided<[1], offset: 1>>
  %unknown = affine.load %m[1] : !row
  return %known, %unknown : i32, i32
}
func.func @later_turns(%m: !row, %x: i32) {
  affine.store %x, %m[0] : !row
  affine.store %x, %m[4] : !row
  affine.for %i = 1 to 8 {
    %known = affine.load %m[0] : !row
    %unknown = affine.load %m[4] : !row
    %sum = arith.addi %known, %unknown : i32
    affine.store %sum, %m[%i] : !row
  }
  return
}
func.func @overwritten(%m: !row, %n: index, %x: i32, %y: i32) {
  affine.store %x, %m[0] : !row
  affine.store %x, %m[1] : !row
  affine.for %i = 0 to %n {
    affine.store %y, %m[1] : !row
  }
  affine.store %y, %m[0] : !row
  return
}
// unlike MLIR (stronger): it tells globals apart, and knows that a call cannot reach a buffer that does not escape
// ----- output -----
module {
  memref.global @g : memref<8xi32>
  memref.global @h : memref<8xi32>
  func.func private @other()
  func.func @globals_and_calls(%arg0: i32, %arg1: i32) -> (i32, i32, i32) {
    %0 = memref.get_global @g : memref<8xi32>
    %1 = memref.get_global @h : memref<8xi32>
    affine.store %arg0, %0[0] : memref<8xi32>
    affine.store %arg1, %1[0] : memref<8xi32>
    %2 = memref.get_global @g : memref<8xi32>
    call @other() : () -> ()
    %3 = affine.load %0[0] : memref<8xi32>
    return %arg0, %3, %arg0 : i32, i32, i32
  }
  func.func @views(%arg0: memref<8xi32>, %arg1: i32, %arg2: i32) -> (i32, i32) {
    %subview = memref.subview %arg0[1] [7] [1] : memref<8xi32> to memref<7xi32, strided<[1], offset: 1>>
    affine.store %arg1, %arg0[1] : memref<8xi32>
    affine.store %arg2, %arg0[2] : memref<8xi32>
    affine.store %arg2, %subview[0] : memref<7xi32, strided<[1], offset: 1>>
    %0 = affine.load %arg0[1] : memref<8xi32>
    return %arg1, %0 : i32, i32
  }
  func.func @later_turns(%arg0: memref<8xi32>, %arg1: i32) {
    affine.store %arg1, %arg0[0] : memref<8xi32>
    affine.store %arg1, %arg0[4] : memref<8xi32>
    affine.for %arg2 = 1 to 8 {
      %0 = affine.load %arg0[4] : memref<8xi32>
      %1 = arith.addi %arg1, %0 : i32
      affine.store %1, %arg0[%arg2] : memref<8xi32>
    }
    return
  }
  func.func @overwritten(%arg0: memref<8xi32>, %arg1: index, %arg2: i32, %arg3: i32) {
    affine.store %arg2, %arg0[1] : memref<8xi32>
    affine.for %arg4 = 0 to %arg1 {
      affine.store %arg3, %arg0[1] : memref<8xi32>
    }
    affine.store %arg3, %arg0[0] : memref<8xi32>
    return
  }
}
