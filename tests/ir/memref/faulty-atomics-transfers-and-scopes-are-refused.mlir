// flags: --split-input-file
// status: 1
func.func @f(%m: memref<i8>, %x: i8) {
  %old = memref.atomic_rmw addf %x, %m[] : (i8, memref<i8>) -> i8
  return
}
// -----
func.func @f(%m: memref<2xf32>, %x: f32) {
  %old = memref.atomic_rmw addf %x, %m[] : (f32, memref<2xf32>) -> f32
  return
}
// -----
func.func @f(%m: memref<i8>, %x: i8) {
  %old = memref.generic_atomic_rmw %m[] : memref<i8> { ^bb0(%v: f32): memref.atomic_yield %x : i8 }
  return
}
// -----
func.func @f(%m: memref<i8>, %x: f32) {
  %old = memref.generic_atomic_rmw %m[] : memref<i8> { ^bb0(%v: i8): memref.atomic_yield %x : f32 }
  return
}
// -----
func.func @f(%m: memref<i8>) {
  %old = memref.generic_atomic_rmw %m[] : memref<i8> { ^bb0(%v: i8): memref.store %v, %m[] : memref<i8> memref.atomic_yield %v : i8 }
  return
}
// -----
func.func @f(%m: memref<2xi8>, %i: index) {
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<2xi8>, memref<2xi8>, memref<2xi8>
  return
}
// -----
func.func @f(%m: memref<i8>, %i: index) {
  memref.dma_start %m[], %m[], %i, %m[] : memref<i8>, memref<i8>
  return
}
// -----
func.func @f(%m: memref<i8>, %x: i8) {
  "memref.dma_start"(%m, %m, %x, %m) : (memref<i8>, memref<i8>, i8, memref<i8>) -> ()
  return
}
// -----
func.func @f(%m: memref<i8>, %i: index) {
  memref.dma_wait %m[%i], %i : memref<i8>
  return
}
// -----
func.func @f(%m: memref<i8>) {
  memref.prefetch %m[], read, locality<4>, data : memref<i8>
  return
}
// -----
func.func @f(%m: memref<i8>) {
  memref.prefetch %m[], both, locality<1>, data : memref<i8>
  return
}
// -----
func.func @f(%m: memref<2xi8>) {
  %n = memref.realloc %m : memref<2xi8> to memref<?xi8>
  return
}
// -----
func.func @f(%m: memref<2xi8>) {
  %n = memref.realloc %m : memref<2xi8> to memref<4xi16>
  return
}
// -----
func.func @f(%x: i8) {
  %y = memref.alloca_scope -> f32 { memref.alloca_scope.return %x : i8 }
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:10: error: 'memref.atomic_rmw' cannot apply 'addf' to i8
  %old = memref.atomic_rmw addf %x, %m[] : (i8, memref<i8>) -> i8
         ^
<stdin>:9:10: error: 'memref.atomic_rmw' has 0 indices, but memref<2xf32> needs 1
  %old = memref.atomic_rmw addf %x, %m[] : (f32, memref<2xf32>) -> f32
         ^
<stdin>:14:10: error: 'memref.generic_atomic_rmw' needs a body with one argument, of type i8
  %old = memref.generic_atomic_rmw %m[] : memref<i8> { ^bb0(%v: f32): memref.atomic_yield %x : i8 }
         ^
<stdin>:19:70: error: 'memref.atomic_yield' must give i8, not f32
  %old = memref.generic_atomic_rmw %m[] : memref<i8> { ^bb0(%v: i8): memref.atomic_yield %x : f32 }
                                                                     ^
<stdin>:24:70: error: 'memref.store' has effects, so it cannot be inside 'memref.generic_atomic_rmw'
  %old = memref.generic_atomic_rmw %m[] : memref<i8> { ^bb0(%v: i8): memref.store %v, %m[] : memref<i8> memref.atomic_yield %v : i8 }
                                                                     ^
<stdin>:29:3: error: 'memref.dma_start' needs a source, a target, a count and a tag, with an index for each dimension of a buffer, and then perhaps a stride and the length of a run
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<2xi8>, memref<2xi8>, memref<2xi8>
  ^
<stdin>:34:3: error: expected the types of a source, a target and a tag
  memref.dma_start %m[], %m[], %i, %m[] : memref<i8>, memref<i8>
  ^
<stdin>:39:3: error: 'memref.dma_start' needs an index as operand 2, not i8
  "memref.dma_start"(%m, %m, %x, %m) : (memref<i8>, memref<i8>, i8, memref<i8>) -> ()
  ^
<stdin>:44:3: error: 'memref.dma_wait' has 1 indices, but memref<i8> needs 0
  memref.dma_wait %m[%i], %i : memref<i8>
  ^
<stdin>:49:3: error: 'memref.prefetch' has 4 : i32 for its attribute 'localityHint', which must be an i32 from 0 to 3
  memref.prefetch %m[], read, locality<4>, data : memref<i8>
  ^
<stdin>:54:25: error: 'both' is no case of 'memref.access'; it has read, write
  memref.prefetch %m[], both, locality<1>, data : memref<i8>
                        ^
<stdin>:59:8: error: 'memref.realloc' has 0 sizes, but memref<?xi8> needs 1
  %n = memref.realloc %m : memref<2xi8> to memref<?xi8>
       ^
<stdin>:64:8: error: 'memref.realloc' cannot make memref<4xi16> of memref<2xi8>: their elements differ
  %n = memref.realloc %m : memref<2xi8> to memref<4xi16>
       ^
<stdin>:69:8: error: 'memref.alloca_scope' passes i8 as value 0 but needs f32, on the way to its results
  %y = memref.alloca_scope -> f32 { memref.alloca_scope.return %x : i8 }
       ^
<stdin>:69:37: note: the values come from this 'memref.alloca_scope.return'
  %y = memref.alloca_scope -> f32 { memref.alloca_scope.return %x : i8 }
                                    ^
