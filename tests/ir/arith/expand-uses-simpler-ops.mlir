// flags: --arith-expand
func.func @divisions(%x: i8, %y: i8) -> (i8, i8) {
  %r0 = arith.ceildivui %x, %y : i8
  %r1 = arith.floordivsi %x, %y : i8
  return %r0, %r1 : i8, i8
}
func.func @extrema(%x: i8, %y: i8, %f: f32, %g: f32) -> (i8, f32, f32) {
  %r0 = arith.maxsi %x, %y : i8
  %r1 = arith.minimumf %f, %g : f32
  %r2 = arith.maxnumf %f, %g fastmath<fast> : f32
  return %r0, %r1, %r2 : i8, f32, f32
}
func.func @scaling(%x: f4E2M1FN, %s: f8E8M0FNU, %t: f8E5M2) -> (f32, f8E4M3) {
  %r0 = arith.scaling_extf %x, %s : f4E2M1FN, f8E8M0FNU to f32
  %r1 = arith.scaling_extf %x, %t : f4E2M1FN, f8E5M2 to f8E4M3
  return %r0, %r1 : f32, f8E4M3
}
func.func @no_constants_without_a_size(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r0 = arith.ceildivsi %x, %x : tensor<?xi8>
  return %r0 : tensor<?xi8>
}
func.func @formats_only_on_request(%x: bf16) -> f32 {
  %r0 = arith.extf %x : bf16 to f32
  return %r0 : f32
}
// unlike MLIR (failure): MLIR fails the pass at a scaling cast that it cannot expand, which here stays
// ----- output -----
module {
  func.func @divisions(%arg0: i8, %arg1: i8) -> (i8, i8) {
    %0 = arith.divui %arg0, %arg1 : i8
    %1 = arith.muli %0, %arg1 : i8
    %2 = arith.cmpi ne, %arg0, %1 : i8
    %c1_i8 = arith.constant 1 : i8
    %3 = arith.addi %0, %c1_i8 : i8
    %4 = arith.select %2, %3, %0 : i8
    %5 = arith.divsi %arg0, %arg1 : i8
    %6 = arith.muli %5, %arg1 : i8
    %7 = arith.cmpi ne, %arg0, %6 : i8
    %8 = arith.xori %arg0, %arg1 : i8
    %c0_i8 = arith.constant 0 : i8
    %9 = arith.cmpi slt, %8, %c0_i8 : i8
    %10 = arith.andi %7, %9 : i1
    %c1_i8_0 = arith.constant 1 : i8
    %11 = arith.subi %5, %c1_i8_0 : i8
    %12 = arith.select %10, %11, %5 : i8
    return %4, %12 : i8, i8
  }
  func.func @extrema(%arg0: i8, %arg1: i8, %arg2: f32, %arg3: f32) -> (i8, f32, f32) {
    %0 = arith.cmpi sgt, %arg0, %arg1 : i8
    %1 = arith.select %0, %arg0, %arg1 : i8
    %2 = arith.cmpf ult, %arg2, %arg3 : f32
    %3 = arith.select %2, %arg2, %arg3 : f32
    %4 = arith.bitcast %arg2 : f32 to i32
    %5 = arith.bitcast %arg3 : f32 to i32
    %6 = arith.ori %4, %5 : i32
    %7 = arith.bitcast %6 : i32 to f32
    %8 = arith.cmpf oeq, %arg2, %arg3 : f32
    %9 = arith.select %8, %7, %3 : f32
    %10 = arith.cmpf uno, %arg3, %arg3 : f32
    %11 = arith.select %10, %arg3, %9 : f32
    %12 = arith.cmpf ogt, %arg2, %arg3 : f32
    %13 = arith.select %12, %arg2, %arg3 : f32
    return %1, %11, %13 : i8, f32, f32
  }
  func.func @scaling(%arg0: f4E2M1FN, %arg1: f8E8M0FNU, %arg2: f8E5M2) -> (f32, f8E4M3) {
    %0 = arith.extf %arg0 : f4E2M1FN to f32
    %1 = arith.extf %arg1 : f8E8M0FNU to f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.extf %arg0 : f4E2M1FN to f8E4M3
    %4 = arith.extf %arg2 : f8E5M2 to f32
    %5 = arith.truncf %4 toward_zero : f32 to f8E8M0FNU
    %6 = arith.extf %5 : f8E8M0FNU to f32
    %7 = arith.truncf %6 : f32 to f8E4M3
    %8 = arith.mulf %3, %7 : f8E4M3
    return %2, %8 : f32, f8E4M3
  }
  func.func @no_constants_without_a_size(%arg0: tensor<?xi8>) -> tensor<?xi8> {
    %0 = arith.ceildivsi %arg0, %arg0 : tensor<?xi8>
    return %0 : tensor<?xi8>
  }
  func.func @formats_only_on_request(%arg0: bf16) -> f32 {
    %0 = arith.extf %arg0 : bf16 to f32
    return %0 : f32
  }
}
