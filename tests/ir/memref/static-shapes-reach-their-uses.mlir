// flags: --canonicalize
func.func @sizes(%n: index, %other: memref<?x?xi8>) -> (index, index, i8, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4, %n) : memref<?x?xi8>
  memref.copy %other, %m : memref<?x?xi8> to memref<?x?xi8>
  %rows = memref.dim %m, %c0 : memref<?x?xi8>
  %columns = memref.dim %m, %c1 : memref<?x?xi8>
  %beyond = memref.dim %m, %c4 : memref<?x?xi8>
  %x = memref.load %m[%c0, %c0] : memref<?x?xi8>
  memref.dealloc %m : memref<?x?xi8>
  return %rows, %columns, %x, %beyond : index, index, i8, index
}
func.func @casts(%m: memref<2xi8>) -> (memref<2xi8>, memref<*xi8>, memref<3xi8>) {
  %any = memref.cast %m : memref<2xi8> to memref<?xi8>
  %back = memref.cast %any : memref<?xi8> to memref<2xi8>
  %unranked = memref.cast %any : memref<?xi8> to memref<*xi8>
  %wrong = memref.cast %any : memref<?xi8> to memref<3xi8>
  return %back, %unranked, %wrong : memref<2xi8>, memref<*xi8>, memref<3xi8>
}
func.func @negative_size_stays_dynamic() -> memref<?xi8> {
  %size = arith.constant -1 : index
  %m = memref.alloc(%size) : memref<?xi8>
  return %m : memref<?xi8>
}
// unlike MLIR (failure): MLIR merges two casts into one that its verifier refuses
// ----- output -----
module {
  func.func @sizes(%arg0: index, %arg1: memref<?x?xi8>) -> (index, index, i8, index) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %alloc = memref.alloc(%arg0) : memref<4x?xi8>
    memref.copy %arg1, %alloc : memref<?x?xi8> to memref<4x?xi8>
    %dim = memref.dim %alloc, %c4 : memref<4x?xi8>
    %0 = memref.load %alloc[%c0, %c0] : memref<4x?xi8>
    memref.dealloc %alloc : memref<4x?xi8>
    return %c4, %arg0, %0, %dim : index, index, i8, index
  }
  func.func @casts(%arg0: memref<2xi8>) -> (memref<2xi8>, memref<*xi8>, memref<3xi8>) {
    %cast = memref.cast %arg0 : memref<2xi8> to memref<?xi8>
    %cast_0 = memref.cast %arg0 : memref<2xi8> to memref<*xi8>
    %cast_1 = memref.cast %cast : memref<?xi8> to memref<3xi8>
    return %arg0, %cast_0, %cast_1 : memref<2xi8>, memref<*xi8>, memref<3xi8>
  }
  func.func @negative_size_stays_dynamic() -> memref<?xi8> {
    %c-1 = arith.constant -1 : index
    %alloc = memref.alloc(%c-1) : memref<?xi8>
    return %alloc : memref<?xi8>
  }
}
