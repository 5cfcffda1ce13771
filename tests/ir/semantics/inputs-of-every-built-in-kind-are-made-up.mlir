// flags: --cse --check-semantics
func.func @f(%a: complex<f16>, %b: tensor<?xcomplex<i8>>, %c: memref<2xvector<2x3xf32>>, %d: vector<2x[4]xi1>,
             %e: memref<?x4x?xi8, strided<[?, -1, ?], offset: ?>>, %f: memref<*xcomplex<f32>>, %g: tensor<*xindex>,
             %h: memref<4xi8, strided<[1000000]>>, %i: tensor<?x?x?x?x?x?x?xi1>) {
  return
}
// ----- output -----
module {
  func.func @f(%arg0: complex<f16>, %arg1: tensor<?xcomplex<i8>>, %arg2: memref<2xvector<2x3xf32>>, %arg3: vector<2x[4]xi1>, %arg4: memref<?x4x?xi8, strided<[?, -1, ?], offset: ?>>, %arg5: memref<*xcomplex<f32>>, %arg6: tensor<*xindex>, %arg7: memref<4xi8, strided<[1000000]>>, %arg8: tensor<?x?x?x?x?x?x?xi1>) {
    return
  }
}
