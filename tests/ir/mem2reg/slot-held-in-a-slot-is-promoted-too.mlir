// flags: --mem2reg
func.func @f(%x: i8) -> (i8, i8) {
  %inner = memref.alloca() : memref<i8>
  %outer = memref.alloca() : memref<memref<i8>>
  %unset = memref.load %inner[] : memref<i8>
  memref.store %inner, %outer[] : memref<memref<i8>>
  %address = memref.load %outer[] : memref<memref<i8>>
  memref.store %x, %address[] : memref<i8>
  %set = memref.load %inner[] : memref<i8>
  return %unset, %set : i8, i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8) -> (i8, i8) {
    %0 = ub.poison : i8
    return %0, %arg0 : i8, i8
  }
}
