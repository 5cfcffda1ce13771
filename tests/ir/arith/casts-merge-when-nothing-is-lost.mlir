// flags: --canonicalize
func.func @extensions(%x: i8) -> (i32, i32, i32, index, index) {
  %u = arith.extui %x : i8 to i16
  %s = arith.extsi %x : i8 to i16
  %r0 = arith.extui %u : i16 to i32
  %r1 = arith.extsi %s : i16 to i32
  %r2 = arith.extsi %u : i16 to i32
  %r3 = arith.index_cast %s : i16 to index
  %r4 = arith.index_castui %u : i16 to index
  return %r0, %r1, %r2, %r3, %r4 : i32, i32, i32, index, index
}
func.func @truncated_extensions(%x: i8) -> (i8, i16, i4) {
  %s = arith.extsi %x : i8 to i32
  %r0 = arith.trunci %s : i32 to i8
  %r1 = arith.trunci %s : i32 to i16
  %r2 = arith.trunci %s : i32 to i4
  return %r0, %r1, %r2 : i8, i16, i4
}
func.func @truncations_keep_common_flags(%x: i32) -> i8 {
  %t = arith.trunci %x overflow<nsw> : i32 to i16
  %r0 = arith.trunci %t overflow<nsw, nuw> : i16 to i8
  return %r0 : i8
}
func.func @high_half(%x: i32) -> (i16, i20) {
  %n = arith.constant 16 : i32
  %high = arith.shrsi %x, %n : i32
  %r0 = arith.trunci %high : i32 to i16
  %r1 = arith.trunci %high : i32 to i20
  return %r0, %r1 : i16, i20
}
func.func @round_trips(%x: i32, %h: f16, %d: f64) -> (i32, i32, f16, f8E5M2, f64) {
  %i = arith.index_cast %x : i32 to index
  %f = arith.bitcast %x : i32 to f32
  %w = arith.extf %h : f16 to f64
  %n = arith.truncf %d fastmath<contract> : f64 to f32
  %r0 = arith.index_cast %i : index to i32
  %r1 = arith.bitcast %f : f32 to i32
  %r2 = arith.truncf %w : f64 to f16
  %r3 = arith.truncf %w : f64 to f8E5M2
  %r4 = arith.extf %n fastmath<contract> : f32 to f64
  return %r0, %r1, %r2, %r3, %r4 : i32, i32, f16, f8E5M2, f64
}
func.func @one_rounding(%x: i32) -> (f32, f32) {
  %s = arith.sitofp %x : i32 to f64
  %u = arith.uitofp %x : i32 to f64
  %r0 = arith.truncf %s : f64 to f32
  %r1 = arith.truncf %u : f64 to f32
  return %r0, %r1 : f32, f32
}
func.func @logic_before_extending(%x: i8, %y: i8) -> (i32, i32, i32, i32, i32, i32) {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %c = arith.extsi %x : i8 to i32
  %d = arith.extsi %y : i8 to i32
  %r0 = arith.andi %a, %b : i32
  %r1 = arith.ori %a, %b : i32
  %r2 = arith.xori %a, %b : i32
  %r3 = arith.andi %c, %d : i32
  %r4 = arith.ori %c, %d : i32
  %r5 = arith.xori %c, %d : i32
  return %r0, %r1, %r2, %r3, %r4, %r5 : i32, i32, i32, i32, i32, i32
}
// unlike MLIR (sound): MLIR gives the merged truncation a flag that only one of the two had
// ----- output -----
module {
  func.func @extensions(%arg0: i8) -> (i32, i32, i32, index, index) {
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.extsi %arg0 : i8 to i32
    %2 = arith.extui %arg0 : i8 to i32
    %3 = arith.index_cast %arg0 : i8 to index
    %4 = arith.index_castui %arg0 : i8 to index
    return %0, %1, %2, %3, %4 : i32, i32, i32, index, index
  }
  func.func @truncated_extensions(%arg0: i8) -> (i8, i16, i4) {
    %0 = arith.extsi %arg0 : i8 to i16
    %1 = arith.trunci %arg0 : i8 to i4
    return %arg0, %0, %1 : i8, i16, i4
  }
  func.func @truncations_keep_common_flags(%arg0: i32) -> i8 {
    %0 = arith.trunci %arg0 overflow<nsw> : i32 to i8
    return %0 : i8
  }
  func.func @high_half(%arg0: i32) -> (i16, i20) {
    %c16_i32 = arith.constant 16 : i32
    %0 = arith.shrsi %arg0, %c16_i32 : i32
    %1 = arith.shrui %arg0, %c16_i32 : i32
    %2 = arith.trunci %1 : i32 to i16
    %3 = arith.trunci %0 : i32 to i20
    return %2, %3 : i16, i20
  }
  func.func @round_trips(%arg0: i32, %arg1: f16, %arg2: f64) -> (i32, i32, f16, f8E5M2, f64) {
    %0 = arith.truncf %arg1 : f16 to f8E5M2
    return %arg0, %arg0, %arg1, %0, %arg2 : i32, i32, f16, f8E5M2, f64
  }
  func.func @one_rounding(%arg0: i32) -> (f32, f32) {
    %0 = arith.sitofp %arg0 : i32 to f32
    %1 = arith.uitofp %arg0 : i32 to f32
    return %0, %1 : f32, f32
  }
  func.func @logic_before_extending(%arg0: i8, %arg1: i8) -> (i32, i32, i32, i32, i32, i32) {
    %0 = arith.andi %arg0, %arg1 : i8
    %1 = arith.extui %0 : i8 to i32
    %2 = arith.ori %arg0, %arg1 : i8
    %3 = arith.extui %2 : i8 to i32
    %4 = arith.xori %arg0, %arg1 : i8
    %5 = arith.extui %4 : i8 to i32
    %6 = arith.andi %arg0, %arg1 : i8
    %7 = arith.extsi %6 : i8 to i32
    %8 = arith.ori %arg0, %arg1 : i8
    %9 = arith.extsi %8 : i8 to i32
    %10 = arith.xori %arg0, %arg1 : i8
    %11 = arith.extsi %10 : i8 to i32
    return %1, %3, %5, %7, %9, %11 : i32, i32, i32, i32, i32, i32
  }
}
