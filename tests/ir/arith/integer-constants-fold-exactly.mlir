// flags: --canonicalize
func.func @wraps() -> (i8, i8, i8) {
  %a = arith.constant 100 : i8
  %b = arith.constant -128 : i8
  %r0 = arith.addi %a, %a : i8
  %r1 = arith.subi %b, %a : i8
  %r2 = arith.muli %a, %a : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
func.func @rounds_each_way() -> (i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %r0 = arith.divsi %a, %b : i8
  %r1 = arith.ceildivsi %a, %b : i8
  %r2 = arith.floordivsi %a, %b : i8
  %r3 = arith.divui %a, %b : i8
  %r4 = arith.ceildivui %a, %b : i8
  %r5 = arith.remsi %a, %b : i8
  %r6 = arith.remui %a, %b : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : i8, i8, i8, i8, i8, i8, i8
}
func.func @divides_the_minimum() -> (i8, i8, i8) {
  %a = arith.constant -128 : i8
  %b = arith.constant 3 : i8
  %c = arith.constant -1 : i8
  %r0 = arith.ceildivsi %a, %b : i8
  %r1 = arith.floordivsi %a, %b : i8
  %r2 = arith.remsi %a, %c : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
func.func @bits() -> (i8, i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 6 : i8
  %r0 = arith.andi %a, %b : i8
  %r1 = arith.ori %a, %b : i8
  %r2 = arith.xori %a, %b : i8
  %r3 = arith.shli %b, %b : i8
  %r4 = arith.shrsi %a, %b : i8
  %r5 = arith.shrui %a, %b : i8
  %r6 = arith.maxsi %a, %b : i8
  %r7 = arith.maxui %a, %b : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @wide() -> i200 {
  %a = arith.constant 1 : i200
  %b = arith.constant 150 : i200
  %r0 = arith.shli %a, %b : i200
  return %r0 : i200
}
func.func @extended() -> (i8, i1, i8, i8, i8) {
  %a = arith.constant -2 : i8
  %b = arith.constant 100 : i8
  %s, %c = arith.addui_extended %a, %b : i8, i1
  %l, %h = arith.mulsi_extended %a, %b : i8
  %m, %u = arith.mului_extended %a, %b : i8
  return %s, %c, %l, %h, %u : i8, i1, i8, i8, i8
}
func.func @each_element() -> (vector<2xi8>, vector<2xi8>) {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<3> : vector<2xi8>
  %c = arith.constant dense<[true, false]> : vector<2xi1>
  %r0 = arith.muli %a, %b : vector<2xi8>
  %r1 = arith.select %c, %a, %b : vector<2xi1>, vector<2xi8>
  return %r0, %r1 : vector<2xi8>, vector<2xi8>
}
func.func @casts() -> (i16, i16, i2, index, index, f8E5M2, f32, f32) {
  %a = arith.constant -2 : i8
  %r0 = arith.extui %a : i8 to i16
  %r1 = arith.extsi %a : i8 to i16
  %r2 = arith.trunci %a : i8 to i2
  %r3 = arith.index_cast %a : i8 to index
  %r4 = arith.index_castui %a : i8 to index
  %r5 = arith.bitcast %a : i8 to f8E5M2
  %r6 = arith.sitofp %a : i8 to f32
  %r7 = arith.uitofp %a : i8 to f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : i16, i16, i2, index, index, f8E5M2, f32, f32
}
// unlike MLIR (stronger): the least integer divides too
// ----- output -----
module {
  func.func @wraps() -> (i8, i8, i8) {
    %c-56_i8 = arith.constant -56 : i8
    %c28_i8 = arith.constant 28 : i8
    %c16_i8 = arith.constant 16 : i8
    return %c-56_i8, %c28_i8, %c16_i8 : i8, i8, i8
  }
  func.func @rounds_each_way() -> (i8, i8, i8, i8, i8, i8, i8) {
    %c-3_i8 = arith.constant -3 : i8
    %c-4_i8 = arith.constant -4 : i8
    %c124_i8 = arith.constant 124 : i8
    %c125_i8 = arith.constant 125 : i8
    %c-1_i8 = arith.constant -1 : i8
    %c1_i8 = arith.constant 1 : i8
    return %c-3_i8, %c-3_i8, %c-4_i8, %c124_i8, %c125_i8, %c-1_i8, %c1_i8 : i8, i8, i8, i8, i8, i8, i8
  }
  func.func @divides_the_minimum() -> (i8, i8, i8) {
    %c-42_i8 = arith.constant -42 : i8
    %c-43_i8 = arith.constant -43 : i8
    %c0_i8 = arith.constant 0 : i8
    return %c-42_i8, %c-43_i8, %c0_i8 : i8, i8, i8
  }
  func.func @bits() -> (i8, i8, i8, i8, i8, i8, i8, i8) {
    %c4_i8 = arith.constant 4 : i8
    %c-98_i8 = arith.constant -98 : i8
    %c-102_i8 = arith.constant -102 : i8
    %c-128_i8 = arith.constant -128 : i8
    %c-2_i8 = arith.constant -2 : i8
    %c2_i8 = arith.constant 2 : i8
    %c6_i8 = arith.constant 6 : i8
    %c-100_i8 = arith.constant -100 : i8
    return %c4_i8, %c-98_i8, %c-102_i8, %c-128_i8, %c-2_i8, %c2_i8, %c6_i8, %c-100_i8 : i8, i8, i8, i8, i8, i8, i8, i8
  }
  func.func @wide() -> i200 {
    %c1427247692705959881058285969449495136382746624_i200 = arith.constant 1427247692705959881058285969449495136382746624 : i200
    return %c1427247692705959881058285969449495136382746624_i200 : i200
  }
  func.func @extended() -> (i8, i1, i8, i8, i8) {
    %c98_i8 = arith.constant 98 : i8
    %true = arith.constant true
    %c56_i8 = arith.constant 56 : i8
    %c-1_i8 = arith.constant -1 : i8
    %c99_i8 = arith.constant 99 : i8
    return %c98_i8, %true, %c56_i8, %c-1_i8, %c99_i8 : i8, i1, i8, i8, i8
  }
  func.func @each_element() -> (vector<2xi8>, vector<2xi8>) {
    %cst = arith.constant dense<[3, 6]> : vector<2xi8>
    %cst_0 = arith.constant dense<[1, 3]> : vector<2xi8>
    return %cst, %cst_0 : vector<2xi8>, vector<2xi8>
  }
  func.func @casts() -> (i16, i16, i2, index, index, f8E5M2, f32, f32) {
    %c254_i16 = arith.constant 254 : i16
    %c-2_i16 = arith.constant -2 : i16
    %c-2_i2 = arith.constant -2 : i2
    %c-2 = arith.constant -2 : index
    %c254 = arith.constant 254 : index
    %cst = arith.constant 0xFE : f8E5M2
    %cst_0 = arith.constant -2.000000e+00 : f32
    %cst_1 = arith.constant 2.540000e+02 : f32
    return %c254_i16, %c-2_i16, %c-2_i2, %c-2, %c254, %cst, %cst_0, %cst_1 : i16, i16, i2, index, index, f8E5M2, f32, f32
  }
}
