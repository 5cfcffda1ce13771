// flags: --convert-vector-to-llvm --cse
func.func @print(%v: vector<2xi1>, %x: f16) {
  vector.print %v : vector<2xi1> punctuation <comma>
  vector.print %x : f16
  vector.print str "done"
  return
}
// unlike MLIR (stronger): it leaves a vector for `convert-vector-to-scf`.
// ----- output -----
module {
  llvm.func @printString(!llvm.ptr)
  llvm.func @printNewline()
  llvm.func @printF32(f32)
  llvm.func @printClose()
  llvm.func @printComma()
  llvm.func @printU64(i64)
  llvm.func @printOpen()
  llvm.mlir.global private constant @mica.string.0("done\00") {addr_space = 0 : i32}
  func.func @print(%arg0: vector<2xi1>, %arg1: f16) {
    llvm.call @printOpen() : () -> ()
    %0 = llvm.mlir.constant(0 : i64) : i64
    %1 = llvm.extractelement %arg0[%0 : i64] : vector<2xi1>
    %2 = llvm.zext %1 : i1 to i64
    llvm.call @printU64(%2) : (i64) -> ()
    llvm.call @printComma() : () -> ()
    %3 = llvm.mlir.constant(1 : i64) : i64
    %4 = llvm.extractelement %arg0[%3 : i64] : vector<2xi1>
    %5 = llvm.zext %4 : i1 to i64
    llvm.call @printU64(%5) : (i64) -> ()
    llvm.call @printClose() : () -> ()
    llvm.call @printComma() : () -> ()
    %6 = llvm.fpext %arg1 : f16 to f32
    llvm.call @printF32(%6) : (f32) -> ()
    llvm.call @printNewline() : () -> ()
    %7 = llvm.mlir.addressof @mica.string.0 : !llvm.ptr
    llvm.call @printString(%7) : (!llvm.ptr) -> ()
    return
  }
}
