// flags: --convert-math-to-llvm
func.func @f(%x: f64, %half: f16, %n: i32, %k: i8) -> (f64, f16, i8) {
  %a = math.fpowi %x, %n : f64, i32
  %b = math.fpowi %half, %k : f16, i8
  %c = math.ipowi %k, %k : i8
  return %a, %b, %c : f64, f16, i8
}
// unlike MLIR (sound): LLVM folds llvm.powi to another result than it computes, and MLIR leaves ipowi
// ----- output -----
module {
  llvm.func internal @mica.power.i64.i64(%arg0: i64, %arg1: i64) -> i64 {
    %0 = llvm.mlir.constant(1 : i64) : i64
    %1 = "llvm.intr.abs"(%arg1) <{is_int_min_poison = false}> : (i64) -> i64
    llvm.br ^bb1(%0, %arg0, %1 : i64, i64, i64)
  ^bb1(%2: i64, %3: i64, %4: i64):  // 2 preds: ^bb0, ^bb1
    %5 = llvm.mlir.constant(1 : i64) : i64
    %6 = llvm.and %4, %5 : i64
    %7 = llvm.mlir.constant(0 : i64) : i64
    %8 = llvm.icmp "ne" %6, %7 : i64
    %9 = llvm.mul %2, %3 : i64
    %10 = llvm.select %8, %9, %2 : i1, i64
    %11 = llvm.mul %3, %3 : i64
    %12 = llvm.lshr %4, %5 : i64
    %13 = llvm.mlir.constant(0 : i64) : i64
    %14 = llvm.icmp "ne" %12, %13 : i64
    llvm.cond_br %14, ^bb1(%10, %11, %12 : i64, i64, i64), ^bb2
  ^bb2:  // pred: ^bb1
    %15 = llvm.mlir.constant(0 : i64) : i64
    %16 = llvm.icmp "slt" %arg1, %15 : i64
    %17 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = false}> : (i64) -> i64
    %18 = llvm.mlir.constant(1 : i64) : i64
    %19 = llvm.icmp "eq" %17, %18 : i64
    %20 = llvm.mlir.constant(0 : i64) : i64
    %21 = llvm.select %19, %10, %20 : i1, i64
    %22 = llvm.select %16, %21, %10 : i1, i64
    llvm.return %22 : i64
  }
  llvm.func internal @mica.power.f64.i64(%arg0: f64, %arg1: i64) -> f64 {
    %0 = llvm.mlir.constant(1.000000e+00 : f64) : f64
    %1 = "llvm.intr.abs"(%arg1) <{is_int_min_poison = false}> : (i64) -> i64
    llvm.br ^bb1(%0, %arg0, %1 : f64, f64, i64)
  ^bb1(%2: f64, %3: f64, %4: i64):  // 2 preds: ^bb0, ^bb1
    %5 = llvm.mlir.constant(1 : i64) : i64
    %6 = llvm.and %4, %5 : i64
    %7 = llvm.mlir.constant(0 : i64) : i64
    %8 = llvm.icmp "ne" %6, %7 : i64
    %9 = llvm.fmul %2, %3 : f64
    %10 = llvm.select %8, %9, %2 : i1, f64
    %11 = llvm.fmul %3, %3 : f64
    %12 = llvm.lshr %4, %5 : i64
    %13 = llvm.mlir.constant(0 : i64) : i64
    %14 = llvm.icmp "ne" %12, %13 : i64
    llvm.cond_br %14, ^bb1(%10, %11, %12 : f64, f64, i64), ^bb2
  ^bb2:  // pred: ^bb1
    %15 = llvm.mlir.constant(0 : i64) : i64
    %16 = llvm.icmp "slt" %arg1, %15 : i64
    %17 = llvm.mlir.constant(1.000000e+00 : f64) : f64
    %18 = llvm.fdiv %17, %10 : f64
    %19 = llvm.select %16, %18, %10 : i1, f64
    llvm.return %19 : f64
  }
  func.func @f(%arg0: f64, %arg1: f16, %arg2: i32, %arg3: i8) -> (f64, f16, i8) {
    %0 = llvm.sext %arg2 : i32 to i64
    %1 = llvm.call @mica.power.f64.i64(%arg0, %0) : (f64, i64) -> f64
    %2 = llvm.fpext %arg1 : f16 to f64
    %3 = llvm.sext %arg3 : i8 to i64
    %4 = llvm.call @mica.power.f64.i64(%2, %3) : (f64, i64) -> f64
    %5 = llvm.fptrunc %4 : f64 to f16
    %6 = llvm.sext %arg3 : i8 to i64
    %7 = llvm.sext %arg3 : i8 to i64
    %8 = llvm.call @mica.power.i64.i64(%6, %7) : (i64, i64) -> i64
    %9 = llvm.trunc %8 : i64 to i8
    return %1, %5, %9 : f64, f16, i8
  }
}
