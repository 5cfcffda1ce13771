// flags: --convert-linalg-to-loops --check-semantics
func.func @window(%image: memref<6xi32>, %filter: memref<3xi32>, %out: memref<4xi32>) {
  linalg.conv_1d ins(%image, %filter : memref<6xi32>, memref<3xi32>) outs(%out : memref<4xi32>)
  return
}
func.func @no_loops(%x: f32, %out: memref<f32>) {
  linalg.fill ins(%x : f32) outs(%out : memref<f32>)
  return
}
func.func @tensors_stay(%x: f32, %out: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.fill ins(%x : f32) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// ----- output -----
#map = affine_map<(d0, d1) -> (d0 + d1)>
module {
  func.func @window(%arg0: memref<6xi32>, %arg1: memref<3xi32>, %arg2: memref<4xi32>) {
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg3 = %c0 to %c4 step %c1 {
      scf.for %arg4 = %c0 to %c3 step %c1 {
        %0 = affine.apply #map(%arg3, %arg4)
        %1 = memref.load %arg0[%0] : memref<6xi32>
        %2 = memref.load %arg1[%arg4] : memref<3xi32>
        %3 = memref.load %arg2[%arg3] : memref<4xi32>
        %4 = arith.muli %1, %2 : i32
        %5 = arith.addi %3, %4 : i32
        memref.store %5, %arg2[%arg3] : memref<4xi32>
      }
    }
    return
  }
  func.func @no_loops(%arg0: f32, %arg1: memref<f32>) {
    memref.store %arg0, %arg1[] : memref<f32>
    return
  }
  func.func @tensors_stay(%arg0: f32, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
