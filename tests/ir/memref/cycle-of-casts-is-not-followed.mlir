// flags: --canonicalize --allow-unregistered-dialect
%a = memref.cast %b : memref<2xi8> to memref<?xi8>
%b = memref.cast %a : memref<?xi8> to memref<2xi8>
%c = arith.constant 0 : index
%x = memref.load %a[%c] : memref<?xi8>
"test.use"(%x) : (i8) -> ()
// unlike MLIR (failure): MLIR leaves a null operand
// ----- output -----
module {
  %c0 = arith.constant 0 : index
  %cast = memref.cast %cast_0 : memref<2xi8> to memref<?xi8>
  %cast_0 = memref.cast %cast : memref<?xi8> to memref<2xi8>
  %0 = memref.load %cast[%c0] : memref<?xi8>
  "test.use"(%0) : (i8) -> ()
}
