// flags: --convert-linalg-to-affine-loops
func.func @fixed(%a: memref<?x3xf32>, %out: memref<3x?xf32>) {
  linalg.transpose ins(%a : memref<?x3xf32>) outs(%out : memref<3x?xf32>) permutation = [1, 0]
  return
}
func.func @growing(%x: f32, %out: memref<8xf32>, %start: index, %end: index, %step: index) {
  scf.for %n = %start to %end step %step {
    %part = memref.subview %out[0] [%n] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
    linalg.fill ins(%x : f32) outs(%part : memref<?xf32, strided<[1]>>)
  }
  return
}
// unlike MLIR (failure): MLIR makes an affine.for whose bound is no symbol
// ----- output -----
module {
  func.func @fixed(%arg0: memref<?x3xf32>, %arg1: memref<3x?xf32>) {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?x3xf32>
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to %dim {
        %0 = affine.load %arg0[%arg3, %arg2] : memref<?x3xf32>
        affine.store %0, %arg1[%arg2, %arg3] : memref<3x?xf32>
      }
    }
    return
  }
  func.func @growing(%arg0: f32, %arg1: memref<8xf32>, %arg2: index, %arg3: index, %arg4: index) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    scf.for %arg5 = %arg2 to %arg3 step %arg4 {
      %subview = memref.subview %arg1[0] [%arg5] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
      scf.for %arg6 = %c0 to %arg5 step %c1 {
        memref.store %arg0, %subview[%arg6] : memref<?xf32, strided<[1]>>
      }
    }
    return
  }
}
