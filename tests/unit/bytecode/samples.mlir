// Builtin attributes
"t.attributes"() {
  numbers = [true, -3 : i8, -3 : i32, 7 : ui16, -9223372036854775808, -3 : i128, 5 : i200, 3 : index],
  floats = [1.5 : f16, -0.0 : bf16, 2.5 : f32, 0x7FF8000000000001 : f64, 1.0 : f80, 1.0 : f128, 1.0 : f8E5M2],
  names = ["", "a\00b", "typed" : i8, @a, @a::@b::@c, unit, {a = {}, b = []}],
  arrays = [array<i1: true, false>, array<i64>, array<f32: 1.5>],
  bits = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : tensor<9xi1>, dense<> : tensor<0xi1>,
          dense<[0, 0, 0, 0, 0, 0, 0, 0, 1]> : tensor<9xi1>],
  elements = [dense<[1, -1]> : vector<2xi3>, dense<2.0> : tensor<9xf32>, dense<(1, 2)> : tensor<2xcomplex<i8>>,
              dense<["a", "b"]> : tensor<2x!t.string>, dense<"a"> : tensor<2x!t.string>,
              sparse<[[0, 1]], [5]> : tensor<2x2xi32>],
  others = [distinct[0]<>, distinct[1]<1>, distinct[0]<>, affine_set<(d0) : (d0 >= 0)>, #t.opaque<1> : i32]
} : () -> ()
// -----
// Builtin types
"t.types"() : () -> (si7, none, tf32, complex<f32>, tuple<>, tuple<i1, index>, (i1) -> (i2, i3), !t.opaque<"x">,
  vector<f32>, vector<2x[4]xi8>, tensor<?x0xi1>, tensor<2xi8, "encoded">, tensor<*xf64>, memref<f32>, memref<?xi8, 3>,
  memref<2xi8, strided<[2], offset: ?>>, memref<*xi8>, memref<*xi8, "far">)
// -----
// Locations
"t.located"() ({
^bb0(%a: i1 loc(unknown), %b: i1 loc("name")):
  "t.op"() : () -> () loc("f":1:2 to :5)
  "t.op"() : () -> () loc("f":1:2 to 3:4)
  "t.op"() : () -> () loc("f":4294967295:4294967295)
  "t.op"() : () -> () loc(callsite("callee"("f":1:1) at fused["g":2:2, "h":3:3]))
  "t.op"() {at = loc("f":1:1)} : () -> () loc(fused<"why">[unknown])
}) : () -> () loc(unknown)
// -----
// Resources
"t.weights"() {a = dense_resource<given> : tensor<2xi8>, b = dense_resource<absent> : tensor<2xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {given: "0x100000000102"}},
  external_resources: {tool: {flag: true, note: "text", blob: "0x08000000AB01"}}
#-}
// -----
// Regions, values that are used early, and uses out of order
func.func @f(%n: index, %flag: i1) -> index {
  cf.br ^first
^second:
  %sum = scf.for %i = %one to %n step %one iter_args(%carried = %one) -> index {
    %next = arith.addi %carried, %one overflow<nsw> : index
    scf.yield %next : index
  }
  cf.cond_br %flag, ^second, ^last(%sum : index)
^first:
  %one = arith.constant {t.mark} 1 : index
  cf.br ^second
^last(%result: index):
  return %result : index
}
"t.graph"() ({
  %a:2 = "t.op"(%b, %a#1) : (i1, i1) -> (i1, i1)
  %b = "t.op"(%a#1, %b) ({ "t.op"(%b, %a#1) : (i1, i1) -> () }, {}) : (i1, i1) -> i1
  "undotted"() : () -> ()
}) : () -> ()
// -----
// Since version 5: properties that are native, or of an unregistered op
llvm.mlir.global private @g(1 : i32) : i32
func.func @f(%x: i32, %i: index, %p: !llvm.ptr) {
  %0 = llvm.add %x, %x overflow<nsw, nuw> : i32
  %1 = llvm.getelementptr inbounds %p[%x, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
  %2 = affine.linearize_index disjoint [%i, %i] by (2, %i) : index
  %3 = affine.linearize_index [%i, %i] by (2, 3) : index
  "t.op"() <{a = 1}> {a = 2} : () -> ()
  return
}
// -----
// Attributes that their dialect gives a code
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[2]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true,
                              emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, dwarfAddressSpace = 0>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #pointer, flags = Vector,
                                 elements = #llvm.di_subrange<count = 4 : i64>>
#function = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #llvm.di_namespace<exportSymbols = true>,
                                name = "f", line = 3, subprogramFlags = Definition,
                                type = #llvm.di_subroutine_type<types = #llvm.di_null_type, #array>>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #function, column = 2>, discriminator = 1>
#global = #llvm.di_global_variable<name = "g", file = #file, line = 1, type = #int, isDefined = true>
"t.debug"() {nodes = [
  #llvm.di_local_variable<scope = #block, arg = 1>, #llvm.di_label<scope = #block, name = "l">,
  #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #global>,
  #llvm.di_global_variable_expression<var = #global, expr = <[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_deref]>>,
  #llvm.loop_annotation<unroll = <disable = true>, mustProgress = false>
]} : () -> ()
