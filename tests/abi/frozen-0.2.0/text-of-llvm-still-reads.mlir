!node = !llvm.struct<"node", (i32, ptr)>
#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>, frozen.unit = #unit} {
  llvm.mlir.global internal constant @format("%d\00") {addr_space = 0 : i32}
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func @show(%node: !llvm.ptr {llvm.noundef}) -> i32 {
    %place = llvm.getelementptr inbounds %node[0, 0] : (!llvm.ptr) -> !llvm.ptr, !node
    %value = llvm.load %place {alignment = 4 : i64} : !llvm.ptr -> i32
    %bits = llvm.intr.ctpop(%value) : (i32) -> i32
    %is_less = llvm.icmp "slt" %value, %bits : i32
    llvm.cond_br %is_less, ^done(%bits : i32), ^print
  ^print:
    %format = llvm.mlir.addressof @format : !llvm.ptr
    %count = llvm.call @printf(%format, %value) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    llvm.br ^done(%count : i32)
  ^done(%result: i32):
    llvm.return %result : i32
  }
}
// ----- output -----
#di_file = #llvm.di_file<"list.c" in "/src">
#di_compile_unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #di_file, isOptimized = false, emissionKind = Full>
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>, frozen.unit = #di_compile_unit} {
  llvm.mlir.global internal constant @format("%d\00") {addr_space = 0 : i32}
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func @show(%arg0: !llvm.ptr {llvm.noundef}) -> i32 {
    %0 = llvm.getelementptr inbounds %arg0[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"node", (i32, ptr)>
    %1 = llvm.load %0 {alignment = 4 : i64} : !llvm.ptr -> i32
    %2 = llvm.intr.ctpop(%1) : (i32) -> i32
    %3 = llvm.icmp "slt" %1, %2 : i32
    llvm.cond_br %3, ^bb2(%2 : i32), ^bb1
  ^bb1:  // pred: ^bb0
    %4 = llvm.mlir.addressof @format : !llvm.ptr
    %5 = llvm.call @printf(%4, %1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    llvm.br ^bb2(%5 : i32)
  ^bb2(%6: i32):  // 2 preds: ^bb0, ^bb1
    llvm.return %6 : i32
  }
}
