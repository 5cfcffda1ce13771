// flags: --ensure-debug-info-scope-on-llvm-func --mlir-print-debuginfo
#known = #llvm.di_subprogram<name = "described">
llvm.func @declared() loc("lib/a.mlir":1:1)
llvm.func @plain() {
  llvm.call @declared() : () -> () loc("other.mlir":7:3)
  llvm.return loc("lib/a.mlir":3:3)
} loc("lib/a.mlir":2:1)
llvm.func @described() {
  llvm.return loc(unknown)
} loc(fused<#known>["lib/a.mlir":5:1])
// unlike MLIR (own): the producer is Mica, and a declaration needs no scope.
// ----- output -----
module {
  llvm.func @declared() loc(#loc1)
  llvm.func @plain() {
    llvm.call @declared() : () -> () loc(#loc9)
    llvm.return loc(#loc4)
  } loc(#loc8)
  llvm.func @described() {
    llvm.return loc(#loc6)
  } loc(#loc7)
} loc(#loc)
#di_file = #llvm.di_file<"a.mlir" in "lib">
#di_file1 = #llvm.di_file<"other.mlir" in "">
#di_subprogram = #llvm.di_subprogram<name = "described">
#di_subroutine_type = #llvm.di_subroutine_type<>
#loc = loc("<stdin>":0:0)
#loc1 = loc("lib/a.mlir":1:1)
#loc2 = loc("lib/a.mlir":2:1)
#loc3 = loc("other.mlir":7:3)
#loc4 = loc("lib/a.mlir":3:3)
#loc5 = loc("lib/a.mlir":5:1)
#loc6 = loc(unknown)
#di_compile_unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #di_file, producer = "Mica", isOptimized = true, emissionKind = LineTablesOnly>
#loc7 = loc(fused<#di_subprogram>[#loc5])
#di_subprogram1 = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "plain", file = #di_file, line = 2, scopeLine = 2, subprogramFlags = Definition, type = #di_subroutine_type>
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_subprogram1, file = #di_file1, discriminator = 0>
#loc8 = loc(fused<#di_subprogram1>[#loc2])
#loc9 = loc(fused<#di_lexical_block_file>[#loc3])
