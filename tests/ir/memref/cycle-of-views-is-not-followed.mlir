// flags: --canonicalize --allow-unregistered-dialect
%a = memref.transpose %b (i, j) -> (j, i) : memref<?x?xi8, strided<[?, ?]>> to memref<?x?xi8, strided<[?, ?]>>
%b = memref.transpose %a (i, j) -> (j, i) : memref<?x?xi8, strided<[?, ?]>> to memref<?x?xi8, strided<[?, ?]>>
"test.use"(%a) : (memref<?x?xi8, strided<[?, ?]>>) -> ()
// unlike MLIR (endless): MLIR composes the two for ever
// ----- output -----
module {
  %transpose = memref.transpose %transpose_0 (d0, d1) -> (d1, d0) : memref<?x?xi8, strided<[?, ?]>> to memref<?x?xi8, strided<[?, ?]>>
  %transpose_0 = memref.transpose %transpose (d0, d1) -> (d1, d0) : memref<?x?xi8, strided<[?, ?]>> to memref<?x?xi8, strided<[?, ?]>>
  "test.use"(%transpose) : (memref<?x?xi8, strided<[?, ?]>>) -> ()
}
