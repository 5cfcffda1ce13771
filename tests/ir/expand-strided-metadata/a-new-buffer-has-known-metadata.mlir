// flags: --expand-strided-metadata
func.func @f(%n: index) -> (memref<f32>, index, index, index) {
  %m = memref.alloc(%n) : memref<3x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<3x?xf32> -> memref<f32>, index, index, index, index, index
  return %base, %offset, %sizes#0, %strides#0 : memref<f32>, index, index, index
}
// ----- output -----
module {
  func.func @f(%arg0: index) -> (memref<f32>, index, index, index) {
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc(%arg0) : memref<3x?xf32>
    %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [], strides: [] : memref<3x?xf32> to memref<f32>
    return %reinterpret_cast, %c0, %c3, %arg0 : memref<f32>, index, index, index
  }
}
