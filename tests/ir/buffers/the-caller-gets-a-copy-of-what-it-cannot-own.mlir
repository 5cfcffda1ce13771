// flags: --buffer-deallocation-pipeline
memref.global @g : memref<4xf32> = dense<1.0>
func.func @f(%given: memref<?xf32>) -> (memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>) {
  %g = memref.get_global @g : memref<4xf32>
  %a = memref.alloc() : memref<4xf32>
  return %given, %g, %a, %a : memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>
}
func.func @layout(%given: memref<2x?xf32, strided<[?, 3], offset: 5>>) -> memref<2x?xf32, strided<[?, 3], offset: 5>> {
  return %given : memref<2x?xf32, strided<[?, 3], offset: 5>>
}
func.func @unranked(%given: memref<*xf32>) -> memref<*xf32> {
  return %given : memref<*xf32>
}
// unlike MLIR (sound): a buffer that is returned twice is copied, so that the caller can free both
// ----- output -----
module {
  memref.global @g : memref<4xf32> = dense<1.000000e+00>
  func.func @f(%arg0: memref<?xf32>) -> (memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>) {
    %0 = memref.get_global @g : memref<4xf32>
    %alloc = memref.alloc() : memref<4xf32>
    %1 = bufferization.clone %arg0 : memref<?xf32> to memref<?xf32>
    %2 = bufferization.clone %0 : memref<4xf32> to memref<4xf32>
    %3 = bufferization.clone %alloc : memref<4xf32> to memref<4xf32>
    return %1, %2, %alloc, %3 : memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>
  }
  func.func @layout(%arg0: memref<2x?xf32, strided<[?, 3], offset: 5>>) -> memref<2x?xf32, strided<[?, 3], offset: 5>> {
    %c5 = arith.constant 5 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c1 : memref<2x?xf32, strided<[?, 3], offset: 5>>
    %0 = arith.muli %dim, %c3 : index
    %1 = arith.addi %0, %c1 : index
    %2 = arith.muli %1, %c2 : index
    %3 = arith.addi %2, %c5 : index
    %alloc = memref.alloc(%3) : memref<?xf32>
    %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [5], sizes: [2, %dim], strides: [%1, 3] : memref<?xf32> to memref<2x?xf32, strided<[?, 3], offset: 5>>
    memref.copy %arg0, %reinterpret_cast : memref<2x?xf32, strided<[?, 3], offset: 5>> to memref<2x?xf32, strided<[?, 3], offset: 5>>
    return %reinterpret_cast : memref<2x?xf32, strided<[?, 3], offset: 5>>
  }
  func.func @unranked(%arg0: memref<*xf32>) -> memref<*xf32> {
    %0 = bufferization.clone %arg0 : memref<*xf32> to memref<*xf32>
    return %0 : memref<*xf32>
  }
}
