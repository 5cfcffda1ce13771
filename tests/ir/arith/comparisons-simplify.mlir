// flags: --canonicalize
func.func @decided(%x: i8, %f: f32) -> (i1, i1, i1, i1, i1, i1) {
  %zero = arith.constant 0 : i8
  %most = arith.constant 127 : i8
  %nan = arith.constant 0x7FC00000 : f32
  %r0 = arith.cmpi sle, %x, %x : i8
  %r1 = arith.cmpi ult, %x, %zero : i8
  %r2 = arith.cmpi sle, %x, %most : i8
  %r3 = arith.cmpi slt, %zero, %most : i8
  %r4 = arith.cmpf olt, %f, %nan : f32
  %r5 = arith.cmpf une, %nan, %f : f32
  return %r0, %r1, %r2, %r3, %r4, %r5 : i1, i1, i1, i1, i1, i1
}
func.func @booleans(%c: i1) -> (i1, i1) {
  %true = arith.constant true
  %zero = arith.constant 0 : i8
  %wide = arith.extsi %c : i1 to i8
  %r0 = arith.cmpi eq, %c, %true : i1
  %r1 = arith.cmpi ne, %wide, %zero : i8
  return %r0, %r1 : i1, i1
}
func.func @mirrored_and_negated(%x: i8, %y: i8) -> (i1, i1) {
  %true = arith.constant true
  %five = arith.constant 5 : i8
  %less = arith.cmpi ult, %x, %y : i8
  %r0 = arith.cmpi slt, %five, %x : i8
  %r1 = arith.xori %less, %true : i1
  return %r0, %r1 : i1, i1
}
func.func @before_extending(%x: i8, %y: i8) -> (i1, i1, i1) {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %c = arith.extsi %x : i8 to i32
  %d = arith.extsi %y : i8 to i32
  %r0 = arith.cmpi ult, %a, %b : i32
  %r1 = arith.cmpi sge, %c, %d : i32
  %r2 = arith.cmpi slt, %a, %b : i32
  return %r0, %r1, %r2 : i1, i1, i1
}
func.func @before_converting(%x: i32) -> (i1, i1, i1, i1) {
  %half = arith.constant 2.5 : f32
  %huge = arith.constant 1.0e20 : f32
  %rounded = arith.constant 16777216.0 : f32
  %f = arith.sitofp %x : i32 to f32
  %r0 = arith.cmpf olt, %f, %half : f32
  %r1 = arith.cmpf oeq, %f, %half : f32
  %r2 = arith.cmpf ole, %f, %huge : f32
  %r3 = arith.cmpf oeq, %f, %rounded : f32
  return %r0, %r1, %r2, %r3 : i1, i1, i1, i1
}
// unlike MLIR (stronger): comparisons with a type's extremes fold, and those of extended values narrow
// ----- output -----
module {
  func.func @decided(%arg0: i8, %arg1: f32) -> (i1, i1, i1, i1, i1, i1) {
    %true = arith.constant true
    %false = arith.constant false
    return %true, %false, %true, %true, %false, %true : i1, i1, i1, i1, i1, i1
  }
  func.func @booleans(%arg0: i1) -> (i1, i1) {
    return %arg0, %arg0 : i1, i1
  }
  func.func @mirrored_and_negated(%arg0: i8, %arg1: i8) -> (i1, i1) {
    %c5_i8 = arith.constant 5 : i8
    %0 = arith.cmpi sgt, %arg0, %c5_i8 : i8
    %1 = arith.cmpi uge, %arg0, %arg1 : i8
    return %0, %1 : i1, i1
  }
  func.func @before_extending(%arg0: i8, %arg1: i8) -> (i1, i1, i1) {
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.extui %arg1 : i8 to i32
    %2 = arith.cmpi ult, %arg0, %arg1 : i8
    %3 = arith.cmpi sge, %arg0, %arg1 : i8
    %4 = arith.cmpi slt, %0, %1 : i32
    return %2, %3, %4 : i1, i1, i1
  }
  func.func @before_converting(%arg0: i32) -> (i1, i1, i1, i1) {
    %true = arith.constant true
    %false = arith.constant false
    %c2_i32 = arith.constant 2 : i32
    %cst = arith.constant 0x4B800000 : f32
    %0 = arith.sitofp %arg0 : i32 to f32
    %1 = arith.cmpi sle, %arg0, %c2_i32 : i32
    %2 = arith.cmpf oeq, %0, %cst : f32
    return %1, %false, %true, %2 : i1, i1, i1, i1
  }
}
