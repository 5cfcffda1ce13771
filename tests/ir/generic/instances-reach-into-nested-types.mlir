// flags: --instantiate
!T = !builtin.var<"T", number>
!Box = !generic.struct<Box<!T> {items: memref<?x!T>}>
!Shelf = !generic.struct<Shelf<!T> {box: !Box, spare: vector<4x!T>}>
generic.func @peek<!T>(%shelf: !Shelf, %i: index) -> !T attributes {element = !T} {
  %box = generic.extract %shelf["box"] : !Shelf -> !Box
  %items = generic.extract %box["items"] : !Box -> memref<?x!T>
  %0 = memref.load %items[%i] : memref<?x!T>
  cf.br ^done(%0 : !T)
^done(%item: !T):
  generic.return %item : !T
}
func.func @main(%shelf: !generic.apply<!Shelf, i8>, %i: index) -> i8 {
  %0 = generic.call @peek(%shelf, %i) : (!generic.apply<!Shelf, i8>, index) -> i8
  return %0 : i8
}
// ----- output -----
!Box_i8 = !generic.struct<Box<i8> {items: memref<?xi8>}>
!Shelf_i8 = !generic.struct<Shelf<i8> {box: !Box_i8, spare: vector<4xi8>}>
module {
  func.func private @"peek<i8>"(%arg0: !Shelf_i8, %arg1: index) -> i8 attributes {element = i8} {
    %0 = generic.extract %arg0["box"] : !Shelf_i8 -> !Box_i8
    %1 = generic.extract %0["items"] : !Box_i8 -> memref<?xi8>
    %2 = memref.load %1[%arg1] : memref<?xi8>
    cf.br ^bb1(%2 : i8)
  ^bb1(%3: i8):  // pred: ^bb0
    return %3 : i8
  }
  func.func @main(%arg0: !Shelf_i8, %arg1: index) -> i8 {
    %0 = call @"peek<i8>"(%arg0, %arg1) : (!Shelf_i8, index) -> i8
    return %0 : i8
  }
}
