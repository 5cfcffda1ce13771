// flags: --mlir-print-debuginfo
#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = false, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<name = "int", tag = DW_TAG_base_type, encoding = DW_ATE_signed, sizeInBits = 32>
#stub = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #stub, sizeInBits = 64, dwarfAddressSpace = 0>
#row = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, flags = "Public|Vector", elements = #llvm.di_subrange<count = 4>>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", flags = Public, line = 3, elements = #row, #next>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #list>
#walk = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "walk", subprogramFlags = "Definition|LocalToUnit", type = #type, annotations = #llvm.di_annotation<name = "a", value = "b">>
#block = #llvm.di_lexical_block<scope = #walk, line = 9, column = 2>
llvm.func @walk(%p: !llvm.ptr loc(unknown), %n: i32 loc(unknown)) {
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #walk, name = "p", arg = 1, type = #list> = %p : !llvm.ptr loc(unknown)
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #block, name = "n"> #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_stack_value]> = %n : i32 loc(unknown)
  llvm.intr.dbg.label #llvm.di_label<scope = #block, name = "done"> loc(unknown)
  llvm.return loc(fused<#block>["list.c":10:1])
} loc(fused<#walk>["list.c":8:1])
// ----- output -----
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_composite_type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#di_file = #llvm.di_file<"list.c" in "/src">
#di_null_type = #llvm.di_null_type
#loc2 = loc(unknown)
#di_compile_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = false, emissionKind = Full, nameTableKind = None>
#di_composite_type1 = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, flags = "Public|Vector", elements = #llvm.di_subrange<count = 4 : i64>>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type, sizeInBits = 64, dwarfAddressSpace = 0>
#di_composite_type2 = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "list", line = 3, flags = Public, elements = #di_composite_type1, #di_derived_type>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_null_type, #di_composite_type2>
#di_subprogram = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "walk", subprogramFlags = "LocalToUnit|Definition", type = #di_subroutine_type, annotations = #llvm.di_annotation<name = "a", value = "b">>
#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram, line = 9, column = 2>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "p", arg = 1, type = #di_composite_type2>
#di_label = #llvm.di_label<scope = #di_lexical_block, name = "done">
#di_local_variable1 = #llvm.di_local_variable<scope = #di_lexical_block, name = "n">
module {
  llvm.func @walk(%arg0: !llvm.ptr loc(unknown), %arg1: i32 loc(unknown)) {
    llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr loc(#loc2)
    llvm.intr.dbg.value #di_local_variable1 #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_stack_value]> = %arg1 : i32 loc(#loc2)
    llvm.intr.dbg.label #di_label loc(#loc2)
    llvm.return loc(#loc5)
  } loc(#loc4)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("list.c":8:1)
#loc3 = loc("list.c":10:1)
#loc4 = loc(fused<#di_subprogram>[#loc1])
#loc5 = loc(fused<#di_lexical_block>[#loc3])
