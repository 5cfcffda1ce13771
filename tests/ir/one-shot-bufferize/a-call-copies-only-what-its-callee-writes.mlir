// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func private @look(%t: tensor<4xf32>, %i: index, %again: i1) -> f32 {
  %0 = scf.if %again -> f32 {
    %1 = func.call @look(%t, %i, %again) : (tensor<4xf32>, index, i1) -> f32
    scf.yield %1 : f32
  } else {
    %1 = tensor.extract %t[%i] : tensor<4xf32>
    scf.yield %1 : f32
  }
  return %0 : f32
}
func.func private @table() -> tensor<4xf32> {
  %0 = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func private @show(tensor<*xf32> {bufferization.access = "read"})
func.func private @spoil(tensor<*xf32>)
func.func @caller(%i: index, %again: i1) -> f32 {
  %t = call @table() : () -> tensor<4xf32>
  %any = tensor.cast %t : tensor<4xf32> to tensor<*xf32>
  call @spoil(%any) : (tensor<*xf32>) -> ()
  call @show(%any) : (tensor<*xf32>) -> ()
  %0 = call @look(%t, %i, %again) : (tensor<4xf32>, index, i1) -> f32
  return %0 : f32
}
// unlike MLIR (failure): MLIR finds no way around the constant that is written
// ----- output -----
module {
  memref.global "private" constant @__constant_4xf32 : memref<4xf32> = dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00]> {alignment = 64 : i64}
  func.func private @look(%arg0: memref<4xf32>, %arg1: index, %arg2: i1) -> f32 {
    %0 = scf.if %arg2 -> (f32) {
      %1 = func.call @look(%arg0, %arg1, %arg2) : (memref<4xf32>, index, i1) -> f32
      scf.yield %1 : f32
    } else {
      %1 = memref.load %arg0[%arg1] : memref<4xf32>
      scf.yield %1 : f32
    }
    return %0 : f32
  }
  func.func private @table() -> memref<4xf32> {
    %0 = memref.get_global @__constant_4xf32 : memref<4xf32>
    return %0 : memref<4xf32>
  }
  func.func private @show(memref<*xf32> {bufferization.access = "read"})
  func.func private @spoil(memref<*xf32>)
  func.func @caller(%arg0: index, %arg1: i1) -> f32 {
    %0 = call @table() : () -> memref<4xf32>
    %cast = memref.cast %0 : memref<4xf32> to memref<*xf32>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
    memref.copy %0, %alloc : memref<4xf32> to memref<4xf32>
    %cast_0 = memref.cast %alloc : memref<4xf32> to memref<*xf32>
    call @spoil(%cast_0) : (memref<*xf32>) -> ()
    call @show(%cast) : (memref<*xf32>) -> ()
    %1 = call @look(%0, %arg0, %arg1) : (memref<4xf32>, index, i1) -> f32
    return %1 : f32
  }
}
