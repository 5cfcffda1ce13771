"""`mica import` brings a dialect over from TableGen, and what it writes reads that dialect as MLIR does."""
import json

from scratch import ScratchTest

INCLUDE = "/usr/lib/llvm-22/include"
OPENING = """include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def T_Dialect : Dialect { let name = "t"; let cppNamespace = "::t"; }
class T_Op<string name, list<Trait> traits = []> : Op<T_Dialect, name, traits>;
"""
TOSA = """func.func @f(%a: tensor<4xf32>, %b: tensor<1xf32>) -> tensor<4xf32> {
  %0 = tosa.add %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %1 = tosa.add %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %2 = tosa.abs %0 : (tensor<4xf32>) -> tensor<4xf32>
  %3 = tosa.sub %2, %1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}"""


class Import(ScratchTest):
    def imported(self, records):
        """The dialect file with its white space evened out. The report is in `self.report`."""
        self.write("T.td", OPENING + records)
        self.report = self.shell(f"mica import T.td -I{INCLUDE} -o t.dialect").stderr
        self.assertEqual(self.shell("mica-opt --dialect-file t.dialect").stderr, "")
        return " ".join(self.read("t.dialect").split())

    def assert_keeps(self, arguments, op):
        program = f"func.func @f({arguments}) {{\n{op}\nreturn }}"
        self.assertIn(op, self.output("mica-opt --dialect-file t.dialect", program))

    def test_constraints_come_over_as_a_person_would_write_them(self):
        types = {"I32": "i32", "AnyI8": "i8 | si8 | ui8", "BoolLike": "like<i1>", "TensorOf<[F32]>": "tensor<f32>",
                 "Complex<AnyFloat>": "complex<float>", "MemRefRankOf<[I8], [1, 2]>": "memref<i8> & rank(1, 2)",
                 "FixedVectorOfLengthAndType<[4], [F16]>": "vector<f16> & @fixed_length & count(4)"}
        attrs = {"F32Attr": ": f32", "OptionalAttr<StrArrayAttr>": "?: array<string>", "UnitAttr": "?: unit",
                 "TypeAttrOf<AnyFloat>": ": type<float>", 'DefaultValuedAttr<BoolAttr, "true">': ": bool = true",
                 "ConfinedAttr<I8Attr, [IntMinValue<-2>]>": ": i8 & value(-2..)", "I64Prop": ": i64",
                 'DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{1, 2}">': "?: dense_array<i64> = array<i64: 1, 2>"}
        fields = ", ".join(f"{ods}:$f{i}" for i, ods in enumerate([*types, *attrs]))
        text = self.imported(f'def T_AOp : T_Op<"a"> {{ let arguments = (ins {fields}); }}')
        for i, wanted in enumerate([*(f": {type}" for type in types.values()), *attrs.values()]):
            self.assertIn(f"f{i}{wanted},", text.replace(" attributes", ",").replace(" traits", ","))
        self.assertIn("traits native_properties(f13)", text)
        self.assertEqual(self.report, "Of the 1 op of 't', 1 came over whole, and 1 with their syntax.\n")

    def test_unknown_cpp_loosens_a_constraint_and_leaves_a_predicate(self):
        text = self.imported("""def Odd : Type<And<[AnyTensor.predicate, CPred<"isOdd($_self)">]>, "an odd tensor">;
            def T_AOp : T_Op<"a"> { let arguments = (ins Odd:$a, Type<Neg<I1.predicate>, "no bit">:$b); }""")
        self.assertIn("predicate Odd: an odd tensor bound tensor", text)
        self.assertIn("operands a: @Odd, b: any", text)
        self.assertIn("t.a: @Odd, a check of $b\n", self.report)

    def test_effects_are_all_unless_they_are_stated(self):
        text = self.imported("""def T_AOp : T_Op<"a", [Pure]>;
            def T_BOp : T_Op<"b", [Pure]> { let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$m); }
            def T_COp : T_Op<"c", [Pure, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
            def T_DOp : T_Op<"d", [HasParent<"AOp">, NativeOpTrait<"Odd">]>;""")
        self.assertIn("op t.a traits pure op t.b operands m: memref & @ranked traits speculatable, writes(m) "
                      "op t.c // Missing: its effects op t.d traits parent(t.a), t.Odd", text)

    def test_relations_give_the_types_that_a_format_leaves_out(self):
        self.imported("""def T_AOp : T_Op<"a", [AllTypesMatch<["a", "r"]>,
                TypesMatchWith<"", "a", "e", "::llvm::cast<::mlir::VectorType>($_self).getElementType()">,
                TypesMatchWith<"", "r", "mask", "::getI1SameShape($_self)">]> {
              let arguments = (ins AnyVectorOfAnyRank:$a, AnyType:$e, BoolLike:$mask);
              let results = (outs AnyType:$r);
              let assemblyFormat = "operands attr-dict `:` type($r)";
            }
            def T_BOp : T_Op<"b", [DeclareOpInterfaceMethods<InferTypeOpInterface>, SameOperandsAndResultShape]> {
              let arguments = (ins AnyType:$a);
              let results = (outs AnyType:$r);
              let assemblyFormat = "$a attr-dict `:` type($a)";
            }""")
        arguments = "%arg0: vector<2xf32>, %arg1: f32, %arg2: vector<2xi1>"
        self.assert_keeps(arguments, "%0 = t.a %arg0, %arg1, %arg2 : vector<2xf32>")
        self.assert_keeps(arguments, '%0 = "t.b"(%arg1) : (f32) -> i8')
        self.assertIn("t.b: .infer_results (generic for now)", self.report)

    def test_enums_index_lists_and_opaque_types_keep_their_syntax(self):
        self.imported("""def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"L", 0, "left">,
                I32EnumAttrCase<"R", 5, "far-right">]> { let cppNamespace = "::t"; }
            def Bits : I32BitEnum<"Bits", "", [I32BitEnumCaseBit<"a", 0>, I32BitEnumCaseBit<"b", 1>]>;
            def BitsAttr : EnumAttr<T_Dialect, Bits, "bits"> { let assemblyFormat = "`<` $value `>`"; }
            def Grid : TypeDef<T_Dialect, "Grid"> {
              let mnemonic = "grid";
              let parameters = (ins "Layout":$layout);
              let hasCustomAssemblyFormat = 1;
            }
            def T_AOp : T_Op<"a"> {
              let arguments = (ins Grid:$grid, Variadic<Index>:$at, DenseI64ArrayAttr:$fixed, BitsAttr:$bits,
                                   DefaultValuedAttr<Side, "::t::Side::R">:$side);
              let assemblyFormat = [{
                $grid `` custom<DynamicIndexList>($at, $fixed) $bits ($side^)? attr-dict `:` type($grid)
              }];
            }""")
        self.assert_keeps("%arg0: !t.grid<2 by 2>, %arg1: index", "t.a %arg0[1, %arg1] <a|b> left : <2 by 2>")
        self.assertIn('side: t.Side = far-right', self.read("t.dialect"))

    def test_a_format_that_mica_refuses_is_left_as_a_comment(self):
        text = self.imported("""def T_AOp : T_Op<"a"> {
            let arguments = (ins I32:$a); let assemblyFormat = "attr-dict"; }""")
        self.assertIn("// format attr-dict // Missing: .parse // Refused: the format of 't.a' leaves out", text)

    def test_text_stays_text(self):
        self.imported(r"""def T_AOp : T_Op<"a"> {
            let summary = "One\nop t.b: @NAME@ ${x} */";
            let description = "    // First\nop t.c\n  traits pure"; }
            def T_BOp : T_Op<"d\nop t.e">;""")
        page = self.output("mica doc --dialect-file t.dialect t")
        self.assertIn("### `t.a`\n\nOne op t.b: @NAME@ ${x} */\n\n// First\nop t.c\ntraits pure\n", page)
        self.assertEqual(page.count("###"), 1)
        self.shell(f"mica new p --from T.td -I {INCLUDE}; cmp t.dialect p/p.dialect")

    def test_a_name_is_never_read_as_several(self):
        text = self.imported("""def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"L", 0, "a,b">]>;
            def T_AOp : T_Op<"a"> { let arguments = (ins Side:$side); }
            def T_BOp : T_Op<"b:c">;""")
        self.assertNotIn("enum", text)
        self.assertIn("// Left out: op t.b:c", text)

    def test_a_default_that_needs_cpp_costs_only_itself(self):
        text = self.imported("""def T_AOp : T_Op<"a"> { let arguments = (ins DefaultValuedAttr<I32Attr, "010">:$a,
            DefaultValuedAttr<I32Attr, "1 + 2">:$b, DefaultValuedAttr<F32Attr, "-0.5e-1f">:$c); }""")
        self.assertIn("a?: i32, b?: i32, c: f32 = -0.5e-1 // Missing: the default of $a, the default of $b", text)

    def test_types_under_another_comparator_may_differ(self):
        self.imported("""def T_AOp : T_Op<"a", [TypesMatchWith<"fits", "a", "r", "$_self", "fits">]> {
            let arguments = (ins AnyType:$a); let results = (outs AnyType:$r); }""")
        self.assert_keeps("%arg0: i8", '%0 = "t.a"(%arg0) : (i8) -> i16')
        self.assertIn("t.a: .relate", self.report)

    def test_the_syntax_of_a_type_is_guessed_only_if_an_op_needs_its_parameter(self):
        self.imported("""class Holder<string name> : TypeDef<T_Dialect, name> {
              let mnemonic = name; let parameters = (ins "Type":$item); let hasCustomAssemblyFormat = 1; }
            def Row : Holder<"Row">;
            def Box : Holder<"Box">;
            def T_AOp : T_Op<"a", [TypesMatchWith<"", "a", "r", "cast<BoxType>($_self).getItem()">]> {
              let arguments = (ins Box:$a); let results = (outs AnyType:$r);
              let assemblyFormat = "$a attr-dict `:` type($a)"; }""")
        self.assert_keeps("%arg0: !t.Box<f32>, %arg1: !t.Row<no type>", "%0 = t.a %arg0 : <f32>")

    def test_a_declaration_is_public_only_where_mlir_lets_it_be(self):
        self.imported("""include "mlir/Interfaces/FunctionInterfaces.td"
            class Function<string name> : T_Op<name, [FunctionOpInterface]> {
              let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
              let regions = (region AnyRegion:$body); let hasCustomAssemblyFormat = 1; }
            def T_AOp : Function<"a">;
            def T_BOp : Function<"b"> { let extraClassDeclaration = "bool isDeclaration();"; }""")
        self.assertIn("t.a @f(i32)", self.output("mica-opt --dialect-file t.dialect", "t.a @f(i32)"))
        self.refuses("mica-opt --dialect-file t.dialect", "cannot be public", "t.b @f(i32)")

    def test_an_odd_constant_and_an_allocation_for_an_operand_stay(self):
        self.imported("""class Constant<string name, Attr attr, Type type, list<Trait> more = []>
                : T_Op<name, [ConstantLike, Pure] # more> {
              let arguments = (ins attr:$value); let results = (outs type:$r); }
            def T_AOp : Constant<"a", AnyAttr, AnyType>;
            def T_COp : Constant<"c", I8Attr, I8>;
            def T_DOp : Constant<"d", AnyAttr, AnyType, [AllTypesMatch<["value", "r"]>]>;
            def T_BOp : T_Op<"b"> { let arguments = (ins Arg<AnyType, "", [MemAlloc]>:$m); }""")
        folded = self.output("mica-opt --dialect-file t.dialect --canonicalize", """
            %0 = "t.a"() {value = 1 : i32} : () -> f32
            %1 = arith.addf %0, %0 : f32
            "t.b"(%1) : (f32) -> ()""")
        self.assertIn('arith.addf %0, %0 : f32\n  "t.b"(%1)', folded)
        self.assertIn("Missing:\n  t.a: .constant\n", self.report)

    def test_json_gives_the_same_file_and_several_files_make_one_dialect(self):
        self.imported('def T_AOp : T_Op<"a">;')
        self.shell(f"llvm-tblgen-22 --dump-json T.td -I {INCLUDE} | mica import - | cmp - t.dialect")
        self.write('more "ops"/B.td', 'def T_BOp : T_Op<"b">;')
        self.assertIn("op u.a\n\nop u.b\n", self.output(f"mica import T.td more*/B.td -I {INCLUDE} --as u"))

    def test_records_that_refer_to_themselves_do_no_harm(self):
        loop = {"def": "Loop"}
        self.write("t.json", json.dumps({
            "!tablegen_json_version": 1, "!instanceof": {"Dialect": ["D"], "Op": ["A", "Absent"]}, "D": {"name": "t"},
            "A": {"!superclasses": ["Op"], "opDialect": {"def": "D"}, "opName": "a", "traits": [loop],
                  "arguments": {"args": [[loop, "x"], 1]}},
            "Loop": {"!superclasses": ["And", "TraitList"], "children": [loop, loop], "traits": [loop],
                     "predicate": loop, "baseAttr": loop}}))
        self.assertIn("x: any", self.output("mica import t.json"))
        self.write("SAVED.JSON", "\ufeff" + self.read("t.json"))
        self.assertIn("x: any", self.output("mica import SAVED.JSON"))

    def test_bad_input_is_refused_and_the_old_output_kept(self):
        self.write("t.dialect", "mine")
        self.write("T.td", OPENING + 'def U : Dialect { let name = "u-v"; }')
        self.write("cut.json", '{\n"a": ')
        self.write("other.json", "[]")
        for arguments, message in [
            ("absent.td", "cannot read absent.td"), ("T.td", "name the folders of included files with -I"),
            (f"T.td -I {INCLUDE}", "has the dialects t, u-v; choose one with --dialect"),
            (f"T.td -I {INCLUDE} --dialect w", "has no dialect 'w'"),
            (f"T.td -I {INCLUDE} --dialect u-v", "choose another name with --as"),
            ("cut.json", "cut.json:2:5: error: this is not JSON"), ("other.json", "is not what `llvm-tblgen"),
            ("T.td --dialetc t", "did you mean --dialect?"),
        ]:
            self.refuses(f"mica import {arguments} -o t.dialect", message)
        self.refuses("PATH= $BUILD/bin/mica import T.td", "install llvm-22")
        self.assertEqual(self.read("t.dialect"), "mine")

    def test_a_real_dialect_is_optimized_as_mlir_does_it(self):
        self.shell(f"mica import {INCLUDE}/mlir/Dialect/Tosa/IR/TosaOps.td -I {INCLUDE} -o tosa.dialect")
        self.assertEqual(self.output("mica-opt --dialect-file tosa.dialect --cse", TOSA),
                         self.output("mlir-opt-22 --cse", TOSA))
        self.refuses("mica-opt --dialect-file tosa.dialect", "breaks the rule", TOSA.replace("<1x", "<3x"))
