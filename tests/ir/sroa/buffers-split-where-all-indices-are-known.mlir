// flags: --sroa
func.func @split(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2x50xf32, 3>
  memref.store %x, %m[%c0, %c1] : memref<2x50xf32, 3>
  %r = memref.load %m[%c1, %c0] : memref<2x50xf32, 3>
  return %r : f32
}
func.func @whole(%x: f32, %i: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %varying = memref.alloca() : memref<2xf32>
  memref.store %x, %varying[%i] : memref<2xf32>
  %overrun = memref.alloca() : memref<2xf32>
  memref.store %x, %overrun[%c2] : memref<2xf32>
  %aliased = memref.alloca() : memref<2xf32, strided<[0]>>
  memref.store %x, %aliased[%c1] : memref<2xf32, strided<[0]>>
  return
}
// unlike MLIR (stronger): a buffer of any size is split, in its own memory space.
// ----- output -----
module {
  func.func @split(%arg0: f32) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloca = memref.alloca() : memref<f32, 3>
    %alloca_0 = memref.alloca() : memref<f32, 3>
    memref.store %arg0, %alloca[] : memref<f32, 3>
    %0 = memref.load %alloca_0[] : memref<f32, 3>
    return %0 : f32
  }
  func.func @whole(%arg0: f32, %arg1: index) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %alloca = memref.alloca() : memref<2xf32>
    memref.store %arg0, %alloca[%arg1] : memref<2xf32>
    %alloca_0 = memref.alloca() : memref<2xf32>
    memref.store %arg0, %alloca_0[%c2] : memref<2xf32>
    %alloca_1 = memref.alloca() : memref<2xf32, strided<[0]>>
    memref.store %arg0, %alloca_1[%c1] : memref<2xf32, strided<[0]>>
    return
  }
}
