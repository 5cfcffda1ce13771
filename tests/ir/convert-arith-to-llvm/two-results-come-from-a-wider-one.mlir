// flags: --convert-arith-to-llvm
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8, i1) {
  %low, %high = arith.mulsi_extended %a, %b : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  return %low, %high, %sum, %carry : i8, i8, i8, i1
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: i8) -> (i8, i8, i8, i1) {
    %0 = llvm.sext %arg0 : i8 to i16
    %1 = llvm.sext %arg1 : i8 to i16
    %2 = llvm.mul %0, %1 : i16
    %3 = llvm.trunc %2 : i16 to i8
    %4 = llvm.mlir.constant(8 : i16) : i16
    %5 = llvm.lshr %2, %4 : i16
    %6 = llvm.trunc %5 : i16 to i8
    %7 = "llvm.intr.uadd.with.overflow"(%arg0, %arg1) : (i8, i8) -> !llvm.struct<(i8, i1)>
    %8 = llvm.extractvalue %7[0] : !llvm.struct<(i8, i1)> 
    %9 = llvm.extractvalue %7[1] : !llvm.struct<(i8, i1)> 
    return %3, %6, %8, %9 : i8, i8, i8, i1
  }
}
