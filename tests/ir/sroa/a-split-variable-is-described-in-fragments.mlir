// flags: --sroa --mem2reg
#file = #llvm.di_file<"a.c" in "">
#pair = #llvm.di_composite_type<tag = DW_TAG_structure_type, sizeInBits = 64>
#named = #llvm.di_derived_type<tag = DW_TAG_typedef, baseType = #pair>
#p = #llvm.di_local_variable<scope = #file, name = "p", type = #named>
llvm.func @members(%x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #p = %a : !llvm.ptr
  llvm.store %x, %a : i32, !llvm.ptr
  %second = llvm.getelementptr %a[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %y, %second : i32, !llvm.ptr
  llvm.return
}
// A piece that is all of the variable is no fragment, and one beyond it is none of it.
llvm.func @all(%x: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<2 x i64> : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #p = %a : !llvm.ptr
  llvm.store %x, %a : i64, !llvm.ptr
  %beyond = llvm.getelementptr %a[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %beyond : i64, !llvm.ptr
  llvm.return
}
// unlike MLIR (stronger): a variable with debug information is split too.
// ----- output -----
#di_composite_type = #llvm.di_composite_type<tag = DW_TAG_structure_type, sizeInBits = 64>
#di_file = #llvm.di_file<"a.c" in "">
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_typedef, baseType = #di_composite_type>
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "p", type = #di_derived_type>
module {
  llvm.func @members(%arg0: i32, %arg1: i32) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_fragment(0, 32)]> = %arg0 : i32
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_fragment(32, 32)]> = %arg1 : i32
    llvm.return
  }
  llvm.func @all(%arg0: i64) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.intr.dbg.value #di_local_variable = %arg0 : i64
    llvm.return
  }
}
