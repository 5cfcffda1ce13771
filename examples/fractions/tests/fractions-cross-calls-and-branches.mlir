// flags: --convert-to-llvm
func.func private @show(!fraction.value)
func.func @f(%a: i64) {
  %one = fraction.make %a, %a
  cf.br ^next(%one : !fraction.value)
^next(%x: !fraction.value):
  call @show(%x) : (!fraction.value) -> ()
  return
}
// ----- output -----
module {
  llvm.func @show(!llvm.struct<(i64, i64)>) attributes {sym_visibility = "private"}
  llvm.func @f(%arg0: i64) {
    %0 = llvm.mlir.poison : !llvm.struct<(i64, i64)>
    %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(i64, i64)> 
    %2 = llvm.insertvalue %arg0, %1[1] : !llvm.struct<(i64, i64)> 
    llvm.br ^bb1(%2 : !llvm.struct<(i64, i64)>)
  ^bb1(%3: !llvm.struct<(i64, i64)>):  // pred: ^bb0
    llvm.call @show(%3) : (!llvm.struct<(i64, i64)>) -> ()
    llvm.return
  }
}
