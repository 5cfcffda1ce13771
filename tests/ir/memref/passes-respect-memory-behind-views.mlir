// flags: -O2 --check-semantics
func.func @written_through_a_view(%x: i32, %y: i32) -> (i32, i32) {
  %slot = memref.alloca() : memref<i32>
  %view = memref.expand_shape %slot [] output_shape [1] : memref<i32> into memref<1xi32>
  %c0 = arith.constant 0 : index
  memref.store %x, %slot[] : memref<i32>
  %before = memref.load %slot[] : memref<i32>
  memref.store %y, %view[%c0] : memref<1xi32>
  %after = memref.load %slot[] : memref<i32>
  return %before, %after : i32, i32
}
func.func @read_only_through_a_view(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  %view = memref.subview %m[1] [1] [1] : memref<2xi32> to memref<i32, strided<[], offset: 1>>
  memref.store %x, %m[%c1] : memref<2xi32>
  %loaded = memref.load %view[] : memref<i32, strided<[], offset: 1>>
  memref.dealloc %m : memref<2xi32>
  return %loaded : i32
}
func.func @only_the_view_leaves_the_loop(%m: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %view = memref.subview %m[2] [1] [1] : memref<4xi32> to memref<i32, strided<[], offset: 2>>
    %old = memref.atomic_rmw addi %x, %view[] : (i32, memref<i32, strided<[], offset: 2>>) -> i32
    %new = memref.load %view[] : memref<i32, strided<[], offset: 2>>
    memref.store %new, %m[%i] : memref<4xi32>
  }
  return
}
func.func @shape_changes_between_reshapes(%m: memref<4xi32>) -> (memref<?x?xi32>, memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c1, %shape[%c0] : memref<2xindex>
  memref.store %c4, %shape[%c1] : memref<2xindex>
  %row = memref.reshape %m(%shape) : (memref<4xi32>, memref<2xindex>) -> memref<?x?xi32>
  memref.store %c4, %shape[%c0] : memref<2xindex>
  memref.store %c1, %shape[%c1] : memref<2xindex>
  %column = memref.reshape %m(%shape) : (memref<4xi32>, memref<2xindex>) -> memref<?x?xi32>
  return %row, %column : memref<?x?xi32>, memref<?x?xi32>
}
// ----- output -----
module {
  func.func @written_through_a_view(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca() : memref<i32>
    %expand_shape = memref.expand_shape %alloca [] output_shape [1] : memref<i32> into memref<1xi32>
    memref.store %arg0, %alloca[] : memref<i32>
    %0 = memref.load %alloca[] : memref<i32>
    memref.store %arg1, %expand_shape[%c0] : memref<1xi32>
    %1 = memref.load %alloca[] : memref<i32>
    return %0, %1 : i32, i32
  }
  func.func @read_only_through_a_view(%arg0: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<2xi32>
    %subview = memref.subview %alloc[1] [1] [1] : memref<2xi32> to memref<i32, strided<[], offset: 1>>
    memref.store %arg0, %alloc[%c1] : memref<2xi32>
    %0 = memref.load %subview[] : memref<i32, strided<[], offset: 1>>
    memref.dealloc %alloc : memref<2xi32>
    return %0 : i32
  }
  func.func @only_the_view_leaves_the_loop(%arg0: memref<4xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %subview = memref.subview %arg0[2] [1] [1] : memref<4xi32> to memref<i32, strided<[], offset: 2>>
    scf.for %arg2 = %c0 to %c4 step %c1 {
      %0 = memref.atomic_rmw addi %arg1, %subview[] : (i32, memref<i32, strided<[], offset: 2>>) -> i32
      %1 = memref.load %subview[] : memref<i32, strided<[], offset: 2>>
      memref.store %1, %arg0[%arg2] : memref<4xi32>
    }
    return
  }
  func.func @shape_changes_between_reshapes(%arg0: memref<4xi32>) -> (memref<?x?xi32>, memref<?x?xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %alloca = memref.alloca() : memref<2xindex>
    memref.store %c1, %alloca[%c0] : memref<2xindex>
    memref.store %c4, %alloca[%c1] : memref<2xindex>
    %reshape = memref.reshape %arg0(%alloca) : (memref<4xi32>, memref<2xindex>) -> memref<?x?xi32>
    memref.store %c4, %alloca[%c0] : memref<2xindex>
    memref.store %c1, %alloca[%c1] : memref<2xindex>
    %reshape_0 = memref.reshape %arg0(%alloca) : (memref<4xi32>, memref<2xindex>) -> memref<?x?xi32>
    return %reshape, %reshape_0 : memref<?x?xi32>, memref<?x?xi32>
  }
}
