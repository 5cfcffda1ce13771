// flags: --canonicalize
func.func @through_a_narrower_type(%i: index, %wide: i128, %d: f64) -> (index, i128, f64) {
  %a = arith.index_castui %i : index to i32
  %b = arith.index_cast %wide : i128 to index
  %c = arith.truncf %d : f64 to f32
  %r0 = arith.index_castui %a : i32 to index
  %r1 = arith.index_cast %b : index to i128
  %r2 = arith.extf %c : f32 to f64
  return %r0, %r1, %r2 : index, i128, f64
}
func.func @through_a_smaller_range(%x: f8E8M0FNU) -> f8E8M0FNU {
  %h = arith.extf %x : f8E8M0FNU to f16
  %r0 = arith.truncf %h : f16 to f8E8M0FNU
  return %r0 : f8E8M0FNU
}
func.func @rounding_twice(%x: i64) -> f32 {
  %d = arith.sitofp %x : i64 to f64
  %r0 = arith.truncf %d : f64 to f32
  return %r0 : f32
}
func.func @mixed_extensions(%x: i8, %y: i16) -> (i64, i32) {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i16 to i32
  %r0 = arith.extui %a : i32 to i64
  %r1 = arith.andi %a, %b : i32
  return %r0, %r1 : i64, i32
}
// unlike MLIR (sound): MLIR drops casts that lose bits, and rounds once where the input rounds twice
// ----- output -----
module {
  func.func @through_a_narrower_type(%arg0: index, %arg1: i128, %arg2: f64) -> (index, i128, f64) {
    %0 = arith.index_castui %arg0 : index to i32
    %1 = arith.index_cast %arg1 : i128 to index
    %2 = arith.truncf %arg2 : f64 to f32
    %3 = arith.index_castui %0 : i32 to index
    %4 = arith.index_cast %1 : index to i128
    %5 = arith.extf %2 : f32 to f64
    return %3, %4, %5 : index, i128, f64
  }
  func.func @through_a_smaller_range(%arg0: f8E8M0FNU) -> f8E8M0FNU {
    %0 = arith.extf %arg0 : f8E8M0FNU to f16
    %1 = arith.truncf %0 : f16 to f8E8M0FNU
    return %1 : f8E8M0FNU
  }
  func.func @rounding_twice(%arg0: i64) -> f32 {
    %0 = arith.sitofp %arg0 : i64 to f64
    %1 = arith.truncf %0 : f64 to f32
    return %1 : f32
  }
  func.func @mixed_extensions(%arg0: i8, %arg1: i16) -> (i64, i32) {
    %0 = arith.extsi %arg0 : i8 to i32
    %1 = arith.extsi %arg1 : i16 to i32
    %2 = arith.extui %0 : i32 to i64
    %3 = arith.andi %0, %1 : i32
    return %2, %3 : i64, i32
  }
}
