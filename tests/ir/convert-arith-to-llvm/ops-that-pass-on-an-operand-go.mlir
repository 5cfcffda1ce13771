// flags: --convert-arith-to-llvm
func.func @f(%a: i32, %c: i1, %x: f32) -> (i32, i32, i32, f32) {
  %zero = arith.constant 0 : i32
  %both = arith.ori %a, %a : i32
  %sum = arith.addi %both, %zero : i32
  %either = arith.select %c, %a, %a : i32
  %negated = arith.subi %zero, %a : i32
  %positive = arith.constant 0.0 : f32
  %kept = arith.addf %x, %positive : f32
  return %sum, %either, %negated, %kept : i32, i32, i32, f32
}
// ----- output -----
module {
  func.func @f(%arg0: i32, %arg1: i1, %arg2: f32) -> (i32, i32, i32, f32) {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.sub %0, %arg0 : i32
    %2 = llvm.mlir.constant(0.000000e+00 : f32) : f32
    %3 = llvm.fadd %arg2, %2 : f32
    return %arg0, %arg0, %1, %3 : i32, i32, i32, f32
  }
}
