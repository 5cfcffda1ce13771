// flags: --int-range-optimizations
func.func @of_a_byte(%x: i8) -> (i1, i1, i1, i32) {
  %zero = arith.constant 0 : i32
  %limit = arith.constant 256 : i32
  %most = arith.constant 255 : i32
  %wide = arith.extui %x : i8 to i32
  %r0 = arith.cmpi slt, %wide, %limit : i32
  %r1 = arith.cmpi slt, %wide, %zero : i32
  %r2 = arith.cmpi slt, %wide, %most : i32
  %r3 = arith.divui %wide, %limit : i32
  return %r0, %r1, %r2, %r3 : i1, i1, i1, i32
}
func.func @unless_it_may_wrap(%x: i8) -> (i1, i1) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %size = arith.maxsi %x, %zero : i8
  %wraps = arith.addi %size, %one : i8
  %safe = arith.addi %size, %one overflow<nsw> : i8
  %r0 = arith.cmpi sgt, %wraps, %zero : i8
  %r1 = arith.cmpi sgt, %safe, %zero : i8
  return %r0, %r1 : i1, i1
}
func.func @elements(%c: i1) -> vector<2xi1> {
  %a = arith.constant dense<[1, 5]> : vector<2xi8>
  %b = arith.constant dense<[6, 9]> : vector<2xi8>
  %ten = arith.constant dense<10> : vector<2xi8>
  %either = arith.select %c, %a, %b : vector<2xi8>
  %r0 = arith.cmpi ult, %either, %ten : vector<2xi8>
  return %r0 : vector<2xi1>
}
// unlike MLIR (weaker): an op that only fed a decided comparison is left for a later pass, and constants stand in another order
// ----- output -----
module {
  func.func @of_a_byte(%arg0: i8) -> (i1, i1, i1, i32) {
    %c0_i32 = arith.constant 0 : i32
    %c255_i32 = arith.constant 255 : i32
    %true = arith.constant true
    %false = arith.constant false
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.cmpi slt, %0, %c255_i32 : i32
    return %true, %false, %1, %c0_i32 : i1, i1, i1, i32
  }
  func.func @unless_it_may_wrap(%arg0: i8) -> (i1, i1) {
    %c0_i8 = arith.constant 0 : i8
    %c1_i8 = arith.constant 1 : i8
    %true = arith.constant true
    %0 = arith.maxsi %arg0, %c0_i8 : i8
    %1 = arith.addi %0, %c1_i8 : i8
    %2 = arith.addi %0, %c1_i8 overflow<nsw> : i8
    %3 = arith.cmpi sgt, %1, %c0_i8 : i8
    return %3, %true : i1, i1
  }
  func.func @elements(%arg0: i1) -> vector<2xi1> {
    %cst = arith.constant dense<[1, 5]> : vector<2xi8>
    %cst_0 = arith.constant dense<[6, 9]> : vector<2xi8>
    %cst_1 = arith.constant dense<true> : vector<2xi1>
    %0 = arith.select %arg0, %cst, %cst_0 : vector<2xi8>
    return %cst_1 : vector<2xi1>
  }
}
