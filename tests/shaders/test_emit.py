"""`mica emit --spirv`: what it writes is valid, and what it cannot write is a located error."""
import re

from scratch import ROOT, ScratchTest

STAGES = """
!Inner = !generic.struct<Inner {on: i1, wide: vector<3xf64>}>
!In = !generic.struct<In {model: !shader.matrix<f32, 2, 2>, half: f16, number: i32}>
!Between = !generic.struct<Between {position: vector<4xf32>, size: f32, inner: !Inner, list: !shader.array<i32, 2>}>
!Seen = !generic.struct<Seen {position: vector<4xf32>, inner: !Inner, front: i1}>
!Out = !generic.struct<Out {colour: vector<4xi32>, depth: f32}>
!Tiny = !generic.struct<Tiny {byte: i8, half: f16}>
shader.vertex @vertex(%in: !In {shader.fields = {half = 5, number = #shader.builtin<vertex_index>}},
                      %line: !shader.texture<f32, d1> {shader.binding = 0}, %sampler: !shader.sampler {shader.binding = 1},
                      %a: !shader.pointer<!Tiny, constant> {shader.binding = 2}, %b: !shader.pointer<!Tiny, constant> {shader.push_constant})
    -> (!Between {shader.fields = {position = #shader.builtin<position>, size = #shader.builtin<point_size>}}) {
  %again = shader.builtin vertex_index
  %x = arith.sitofp %again : i32 to f32
  %position = shader.sample %line, %sampler, %x : !shader.texture<f32, d1>
  %on = shader.specialization 1 = true
  %wide = arith.constant dense<1.0> : vector<3xf64>
  %inner = generic.construct(%on, %wide) : (i1, vector<3xf64>) -> !Inner
  %list = shader.construct(%again, %again) : (i32, i32) -> !shader.array<i32, 2>
  %out = generic.construct(%position, %x, %inner, %list) : (vector<4xf32>, f32, !Inner, !shader.array<i32, 2>) -> !Between
  shader.return %out : !Between
}
shader.fragment @fragment(%in: !Seen {shader.fields = {position = #shader.builtin<position>, front = #shader.builtin<front_facing>}},
                          %cube: !shader.texture<i32, cube> {shader.binding = 3}, %sampler: !shader.sampler {shader.binding = 1})
    -> (!Out {shader.fields = {depth = #shader.builtin<depth>}}) {
  %position = shader.builtin position
  %way = shader.swizzle %position[2, 1, 0] : vector<4xf32>
  %depth = ub.poison : f32
  %colour = shader.sample %cube, %sampler, %way level %depth : !shader.texture<i32, cube>
  %on = shader.specialization 1 = true
  scf.if %on {
    shader.discard
  }
  %out = generic.construct(%colour, %depth) : (vector<4xi32>, f32) -> !Out
  shader.return %out : !Out
}"""


def compute(body: str, before: str = "") -> str:
    return f"{before}\nshader.compute @main() attributes {{workgroup_size = array<i32: 1>}} {{\n{body}\nshader.return\n}}"


def vertex(body: str = "", fields: str = "", inputs: str = "a: f32, b: f32") -> str:
    return (f"!S = !generic.struct<S {{{inputs}}}>\n"
            f"shader.vertex @main(%in: !S) -> (!S {{shader.fields = {{{fields}}}}}) {{\n{body}\nshader.return %in : !S\n}}")


POINTER = "!shader.pointer<i32, thread>"
REFUSALS = {
    "holds no 'shader.vertex'": "module {}",
    "there is no i37": compute("%0 = arith.constant 0 : i37"),
    "there is no bf16": compute("%0 = arith.constant 0.0 : bf16"),
    "there is no vector<5xi32>": compute("%0 = arith.constant dense<0> : vector<5xi32>"),
    "4294967296 does not fit": compute("%0 = arith.constant 4294967296 : index"),
    "'memref.alloca' cannot be written as SPIR-V": compute("%0 = memref.alloca() : memref<f32>"),
    "only for f16 and f32": compute("%0 = arith.constant 1.0 : f64\n%1 = math.sin %0 : f64"),
    "rounding mode": compute("%0 = arith.constant 1.0 : f64\n%1 = arith.truncf %0 upward : f64 to f32"),
    "@f is recursive": compute("func.call @f() : () -> ()", "func.func @f() { call @f() : () -> ()  return }"),
    "@f has no body": compute("func.call @f() : () -> ()", "func.func private @f()"),
    "must be structured": compute("func.call @f() : () -> ()", "func.func @f() { cf.br ^a ^a: return }"),
    "chosen at run time": compute(f"%0 = shader.variable : {POINTER}\n%c = ub.poison : i1\n%1 = arith.select %c, %0, %0 : {POINTER}"),
    "the id 0 has the default 1 : i32": compute("%0 = shader.specialization 0 = 1 : i32\n%1 = shader.specialization 0 = 2 : i32"),
    "only a fragment shader can discard": compute("shader.discard"),
    "each of 32 bits": compute("%0 = arith.constant 0 : index\nscf.index_switch %0 case 5000000000 { scf.yield } default { }"),
    "nest more than 1000 deep": compute("%c = ub.poison : i1\n" + "scf.if %c {" * 1001 + "}" * 1001),
    "only a compute shader has barriers": vertex("shader.barrier"),
    "only a compute shader has threadgroup memory": vertex("%0 = shader.variable : !shader.pointer<i1, threadgroup>"),
    "#shader.builtin<local_id> is no input of @main": vertex("%0 = shader.builtin local_id"),
    "outputs 'a' and 'b' are both at location 0": vertex(fields="b = 0"),
    "two of its outputs are": vertex(fields="a = #shader.builtin<point_size>, b = #shader.builtin<point_size>"),
    "cannot enter or leave": vertex(inputs="a: i8"),
    "more parts than there are locations": vertex(inputs="a: !shader.array<f32, 1000000000>"),
    "4 GiB": "shader.compute @main(%a: !shader.pointer<!shader.array<f64, 1000000000>, device> {shader.binding = 0}) "
             "attributes {workgroup_size = array<i32: 1>} { shader.return }",
}


class Emit(ScratchTest):
    def assembly(self, text: str, flags: str = "") -> str:
        return self.output(f"mica emit --spirv {flags} -o out.spv && spirv-val --target-env vulkan1.2 out.spv && spirv-dis out.spv", text)

    def test_each_example_is_valid_and_reflects_as_its_binary_does(self) -> None:
        examples = sorted((ROOT / "examples/shaders").glob("*.mlir"))
        self.assertGreaterEqual(len(examples), 3)
        for example in examples:
            self.assembly(example.read_text(), "--unoptimized")
            self.assembly(self.output("mica-opt --mlir-print-op-generic | mica-opt", example.read_text()))
            self.assertEqual(self.output(f'mica reflect "{example}"'), self.output("mica reflect out.spv"))

    def test_only_the_capabilities_in_use_are_declared(self) -> None:
        for text, expected in [(compute(""), "Shader"), ((ROOT / "examples/shaders/reduce.mlir").read_text(), "Float64 Shader"),
                               (STAGES, "Float16 Float64 Int8 Sampled1D Shader StorageInputOutput16 StoragePushConstant16 "
                                        "StoragePushConstant8 UniformAndStorageBuffer16BitAccess UniformAndStorageBuffer8BitAccess")]:
            found = re.findall(r"OpCapability (\w+)", self.assembly(text).replace("StorageUniform16", "UniformAndStorageBuffer16BitAccess"))
            self.assertEqual(sorted(found), expected.split())

    def test_stage_structs_take_one_location_after_another(self) -> None:
        self.assembly(STAGES)
        rows = re.findall(r"(Input|Output) +location (\d+) +(\S+)", self.output("mica reflect --table out.spv").split("fragment:")[0])
        self.assertEqual([" ".join(row) for row in rows],
                         ["Input 0 model[0]", "Input 1 model[1]", "Input 5 half", "Output 0 inner.on", "Output 1 inner.wide",
                          "Output 3 list[0]", "Output 4 list[1]"])

    def test_a_struct_is_declared_once_for_each_layout(self) -> None:
        text = """!P = !generic.struct<P {a: !shader.array<f32, 2>}>
                  shader.compute @main(%a: !shader.array_ref<!P, device> {shader.binding = 0},
                                       %b: !shader.array_ref<!P, constant> {shader.binding = 1},
                                       %c: !shader.pointer<!shader.array<!P, 2>, constant> {shader.binding = 2})
                      attributes {workgroup_size = array<i32: 1>} {
                    %0 = shader.variable : !shader.pointer<!P, thread>
                    shader.return
                  }"""
        self.assertEqual(len(re.findall(r'OpName \S+ "P"', self.assembly(text, "--unoptimized"))), 3)

    def test_called_functions_are_optimized_with_indices_of_32_bits(self) -> None:
        cases = {"math.ctlz %one : index": 31, "arith.remui %minus, %seven : index": 3, "math.ctpop %minus : index": 32,
                 "arith.shrui %minus, %seven : index": 33554431, "index.sizeof": 32, "index.divu %minus, %seven": 613566756}
        for text, expected in cases.items():
            function = f"""func.func @f() -> i32 {{
                             %one = arith.constant 1 : index\n%minus = arith.constant -1 : index\n%seven = arith.constant 7 : index
                             %0 = {text}\n%1 = arith.index_cast %0 : index to i32\nreturn %1 : i32
                           }}"""
            place = "!shader.pointer<i32, threadgroup>"
            body = f"%0 = func.call @f() : () -> i32\n%1 = shader.variable : {place}\nshader.store %0, %1 : {place}"
            for flags in ("", "--unoptimized --inline --canonicalize"):
                with self.subTest(text, flags=flags):
                    self.assertRegex(self.assembly(compute(body, function), flags), rf"OpStore \S+ %u?int_{expected}\n")

    def test_what_spirv_cannot_express_is_a_located_error(self) -> None:
        for message, text in REFUSALS.items():
            with self.subTest(message):
                errors = self.shell("mica emit --spirv --unoptimized -o out.spv", text, status=1).stderr
                self.assertRegex(errors, rf"^<stdin>:\d+:\d+: error: .*{re.escape(message)}")
                self.assertFalse((self.folder / "out.spv").exists())
