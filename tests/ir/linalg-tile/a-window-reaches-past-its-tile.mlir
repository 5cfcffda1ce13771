// flags: --linalg-tile="tile-sizes=4 peel" --canonicalize
func.func @f(%in: memref<12xf32>, %filter: memref<3xf32>, %out: memref<10xf32>) {
  linalg.conv_1d ins(%in, %filter : memref<12xf32>, memref<3xf32>) outs(%out : memref<10xf32>)
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<12xf32>, %arg1: memref<3xf32>, %arg2: memref<10xf32>) {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %c4 = arith.constant 4 : index
    scf.for %arg3 = %c0 to %c8 step %c4 {
      %subview_1 = memref.subview %arg0[%arg3] [6] [1] : memref<12xf32> to memref<6xf32, strided<[1], offset: ?>>
      %subview_2 = memref.subview %arg2[%arg3] [4] [1] : memref<10xf32> to memref<4xf32, strided<[1], offset: ?>>
      linalg.conv_1d ins(%subview_1, %arg1 : memref<6xf32, strided<[1], offset: ?>>, memref<3xf32>) outs(%subview_2 : memref<4xf32, strided<[1], offset: ?>>)
    }
    %subview = memref.subview %arg0[8] [4] [1] : memref<12xf32> to memref<4xf32, strided<[1], offset: 8>>
    %subview_0 = memref.subview %arg2[8] [2] [1] : memref<10xf32> to memref<2xf32, strided<[1], offset: 8>>
    linalg.conv_1d ins(%subview, %arg1 : memref<4xf32, strided<[1], offset: 8>>, memref<3xf32>) outs(%subview_0 : memref<2xf32, strided<[1], offset: 8>>)
    return
  }
}
