// flags: --convert-arith-to-llvm
func.func @f(%a: i8, %b: i8, %x: f32, %y: f32) -> (i8, f32, f16) {
  %rest = arith.remsi %a, %b : i8
  %greater = arith.maxnumf %x, %y : f32
  %up = arith.truncf %x upward : f32 to f16
  return %rest, %greater, %up : i8, f32, f16
}
// unlike MLIR (sound): there -128 % -1 traps, either zero may be the greater, and the processor's mode decides the rounding
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: f32, %arg3: f32) -> (i8, f32, f16) {
    %0 = llvm.mlir.constant(-1 : i8) : i8
    %1 = llvm.icmp "eq" %arg1, %0 : i8
    %2 = llvm.mlir.constant(0 : i8) : i8
    %3 = llvm.select %1, %2, %arg0 : i1, i8
    %4 = llvm.srem %3, %arg1 : i8
    %5 = llvm.call_intrinsic "llvm.maximumnum"(%arg2, %arg3) : (f32, f32) -> f32
    %6 = llvm.fptrunc %arg2 : f32 to f16
    %7 = llvm.fpext %6 : f16 to f32
    %8 = llvm.bitcast %6 : f16 to i16
    %9 = llvm.mlir.constant(0 : i16) : i16
    %10 = llvm.icmp "slt" %8, %9 : i16
    %11 = llvm.fcmp "olt" %7, %arg2 : f32
    %12 = llvm.mlir.constant(1 : i16) : i16
    %13 = llvm.add %8, %12 : i16
    %14 = llvm.select %11, %13, %8 : i1, i16
    %15 = llvm.fcmp "olt" %7, %arg2 : f32
    %16 = llvm.mlir.constant(-1 : i16) : i16
    %17 = llvm.add %8, %16 : i16
    %18 = llvm.select %15, %17, %8 : i1, i16
    %19 = llvm.select %10, %18, %14 : i1, i16
    %20 = llvm.bitcast %19 : i16 to f16
    return %4, %5, %20 : i8, f32, f16
  }
}
