memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.5]> {alignment = 16}
memref.global @scratch : memref<4xi8> = uninitialized
memref.global @elsewhere : memref<i64>
func.func @f(%n: index) -> index {
  %table = memref.get_global @table : memref<2xf32>
  %heap = memref.alloc(%n)[%n] {alignment = 8} : memref<?xf32, strided<[1], offset: ?>>
  %stack = memref.alloca() : memref<2xf32>
  %x = memref.load %table[%n] {nontemporal = true} : memref<2xf32>
  memref.store %x, %stack[%n] : memref<2xf32>
  memref.copy %stack, %heap : memref<2xf32> to memref<?xf32, strided<[1], offset: ?>>
  %any = memref.cast %stack : memref<2xf32> to memref<*xf32>
  %size = memref.dim %any, %n : memref<*xf32>
  memref.dealloc %heap : memref<?xf32, strided<[1], offset: ?>>
  return %size : index
}
// ----- output -----
module {
  memref.global "private" constant @table : memref<2xf32> = dense<[1.000000e+00, 2.500000e+00]> {alignment = 16 : i64}
  memref.global @scratch : memref<4xi8> = uninitialized
  memref.global @elsewhere : memref<i64>
  func.func @f(%arg0: index) -> index {
    %0 = memref.get_global @table : memref<2xf32>
    %alloc = memref.alloc(%arg0)[%arg0] {alignment = 8 : i64} : memref<?xf32, strided<[1], offset: ?>>
    %alloca = memref.alloca() : memref<2xf32>
    %1 = memref.load %0[%arg0] {nontemporal = true} : memref<2xf32>
    memref.store %1, %alloca[%arg0] : memref<2xf32>
    memref.copy %alloca, %alloc : memref<2xf32> to memref<?xf32, strided<[1], offset: ?>>
    %cast = memref.cast %alloca : memref<2xf32> to memref<*xf32>
    %dim = memref.dim %cast, %arg0 : memref<*xf32>
    memref.dealloc %alloc : memref<?xf32, strided<[1], offset: ?>>
    return %dim : index
  }
}
