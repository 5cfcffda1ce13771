// flags: --canonicalize --check-semantics --semantics-trials 1 -o /dev/null
func.func @f(%m: memref<1xi8>) -> memref<4000000000xi8, strided<[0]>> {
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [4000000000], strides: [0] : memref<1xi8> to memref<4000000000xi8, strided<[0]>>
  return %view : memref<4000000000xi8, strided<[0]>>
}
