// flags: --canonicalize
func.func @source_is_freed(%m: memref<4xf32>) -> memref<?xf32> {
  %0 = bufferization.clone %m : memref<4xf32> to memref<?xf32>
  memref.dealloc %m : memref<4xf32>
  return %0 : memref<?xf32>
}
func.func @clone_is_only_read(%m: memref<4xf32>, %i: index) -> f32 {
  %copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %0 = memref.load %copy[%i] : memref<4xf32>
  memref.dealloc %copy : memref<4xf32>
  return %0 : f32
}
func.func @lists(%a: memref<f32>, %b: memref<f32>, %kept: memref<f32>, %c: i1, %d: i1) -> (i1, i1, i1) {
  %false = arith.constant false
  %unused = memref.alloc() : memref<f32>
  %0:2 = bufferization.dealloc (%a, %b, %a, %unused : memref<f32>, memref<f32>, memref<f32>, memref<f32>)
      if (%c, %false, %d, %c) retain (%kept, %kept : memref<f32>, memref<f32>)
  %1 = bufferization.dealloc (%b : memref<f32>) if (%false) retain (%kept : memref<f32>)
  return %0#0, %0#1, %1 : i1, i1, i1
}
// ----- output -----
module {
  func.func @source_is_freed(%arg0: memref<4xf32>) -> memref<?xf32> {
    %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
    return %cast : memref<?xf32>
  }
  func.func @clone_is_only_read(%arg0: memref<4xf32>, %arg1: index) -> f32 {
    %0 = memref.load %arg0[%arg1] : memref<4xf32>
    return %0 : f32
  }
  func.func @lists(%arg0: memref<f32>, %arg1: memref<f32>, %arg2: memref<f32>, %arg3: i1, %arg4: i1) -> (i1, i1, i1) {
    %false = arith.constant false
    %0 = arith.ori %arg3, %arg4 : i1
    %1 = bufferization.dealloc (%arg0 : memref<f32>) if (%0) retain (%arg2 : memref<f32>)
    return %1, %1, %false : i1, i1, i1
  }
}
