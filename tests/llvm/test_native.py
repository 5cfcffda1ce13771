"""`mica run --native` does what the interpreter does, and says so when the program crashes."""
from scratch import ScratchTest

UTILITIES = ",".join(f"/usr/lib/llvm-22/lib/libmlir_{name}_utils.so.22.1" for name in ("runner", "c_runner"))
VALUES = {
    "i1": "1", "i7": "-3", "ui8": "200", "i200": str(-3 ** 120), "index": "-5", "f16": "0.5", "bf16": "-2.5",
    "f64": "1e300", "f80": "1.5", "complex<f32>": "(1.0,-2.0)", "vector<3xi1>": "[true,false,true]",
    "vector<2x3xi4>": "[[1,2,3],[-4,5,6]]", "vector<f64>": "3.0", "memref<i16>": "7",
    "memref<?x2xi1>": "[[true,false],[false,true]]", "memref<0xf32>": "[]",
    "memref<2x2xcomplex<f64>>": "(1.0,2.0)", "memref<3xindex, strided<[2], offset: 5>>": "[1,2,3]",
    "memref<3xi8, strided<[-1], offset: 2>>": "[1,2,3]", "memref<*xf32>": "[[1.0],[2.0]]",
    "tensor<?x2xf32>": "[[1.0,2.0]]",
}
PRINTING = """
func.func private @printMemrefF32(memref<*xf32>) %s
func.func private @putchar(i32) -> i32
func.func private @rtclock() -> f64
memref.global "private" @grid : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.5]]>
func.func @main() -> i1 {
  %%before = call @rtclock() : () -> f64
  %%grid = memref.get_global @grid : memref<2x3xf32>
  %%part = memref.subview %%grid[0, 1] [2, 2] [1, 1] : memref<2x3xf32> to memref<2x2xf32, strided<[3, 1], offset: 1>>
  %%any = memref.cast %%part : memref<2x2xf32, strided<[3, 1], offset: 1>> to memref<*xf32>
  call @printMemrefF32(%%any) : (memref<*xf32>) -> ()
  %%star = arith.constant 42 : i32
  %%same = call @putchar(%%star) : (i32) -> i32
  vector.print str "text\\n"
  %%lanes = arith.constant dense<[1.5, -2.0]> : vector<2xf16>
  vector.print %%lanes : vector<2xf16>
  %%after = call @rtclock() : () -> f64
  %%is_later = arith.cmpf oge, %%after, %%before : f64
  return %%is_later : i1
}"""
NO_ADDRESSES = "| sed 's/0x[0-9a-f]*//'"


class Native(ScratchTest):
    def both(self, flags, program):
        interpreted = self.output(f"mica run - {flags}", program)
        self.assertEqual(self.output(f"mica run - --native {flags}", program), interpreted)
        return interpreted

    def test_values_of_every_kind_go_in_and_come_out(self):
        names, types = ", ".join(f"%a{i}" for i in range(len(VALUES))), ", ".join(VALUES)
        inputs = ", ".join(f"%a{i}: {kind}" for i, kind in enumerate(VALUES))
        printed = self.both(" ".join(f"--arg='{value}'" for value in VALUES.values()),
                            f"func.func private @main({inputs}) -> ({types}) {{ return {names} : {types} }}")
        self.assertEqual(len(printed.splitlines()), len(VALUES))

    def test_printing_is_the_interpreters_however_it_is_declared_and_lowered(self):
        wanted = self.both(NO_ADDRESSES, PRINTING % "")
        self.assertIn("6.5]]\n*text\n( 1.5, -2 )\n1\n", wanted)
        self.both(NO_ADDRESSES, PRINTING % "attributes {llvm.emit_c_interface}")
        lowered = self.output("mica-opt --lower-to-llvm", PRINTING % "")
        self.assertEqual(self.output(f"mica run - --native {NO_ADDRESSES}", lowered), wanted)
        self.assertIn("6.5]]", self.output(f"mica run - --native --shared-libs {UTILITIES}", PRINTING % ""))

    def test_a_changed_argument_is_saved(self):
        self.write("set.mlir", """func.func @main(%m: memref<?xi32>, %i: index, %x: i32) {
          memref.store %x, %m[%i] : memref<?xi32>
          return
        }""")
        self.shell("for how in '' --native; do mica run set.mlir $how --arg [1,2] --arg 1 --arg 9 "
                   "--save-arg 0=x$how.npy; done; cmp x.npy x--native.npy")

    def test_a_programs_own_functions_are_not_cs(self):
        self.assertEqual(self.both("--arg 0", """
          func.func @tanh(%x: f64) -> f64 {
            %one = arith.constant 1.0 : f64
            return %one : f64
          }
          func.func @main(%x: f64) -> (f64, f64) {
            %mine = call @tanh(%x) : (f64) -> f64
            %theirs = math.tanh %x : f64
            return %mine, %theirs : f64, f64
          }""").split(), ["1.000000e+00", "0.000000e+00"])

    def test_arithmetic_on_tensors_and_sparse_constants_are_compiled(self):
        self.both("", """func.func @main() -> tensor<2x2xi32> {
  %few = arith.constant sparse<[[1, 0]], [5]> : tensor<2x2xi32>
  %all = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %sum = arith.addi %few, %all : tensor<2x2xi32>
  return %sum : tensor<2x2xi32>
}""")

    def test_bf16_is_rounded(self):
        self.both("--arg 1.00390625 --arg 3", """func.func @main(%x: f64, %y: bf16) -> bf16 {
          %narrow = arith.truncf %x : f64 to bf16
          %result = arith.divf %narrow, %y : bf16
          return %result : bf16
        }""")

    def test_complex_numbers_are_divided_by_the_compilers_library(self):
        self.both("--arg '(1.0,2.0)' --arg '(3.0,-0.5)'", """
          func.func @main(%x: complex<f64>, %y: complex<f64>) -> complex<f64> {
            %quotient = complex.div %x, %y : complex<f64>
            return %quotient : complex<f64>
          }""")

    def test_a_library_is_called_and_a_missing_function_is_named(self):
        self.write("twice.mlir", """func.func private @twice(i32) -> i32
        func.func @main(%x: i32) -> i32 {
          %y = call @twice(%x) : (i32) -> i32
          return %y : i32
        }""")
        self.shell("cc -shared -x c - -o twice.so", "int twice(int x) { return 2 * x; }")
        self.assertEqual(self.output("mica run twice.mlir --native --arg 4 --shared-libs ./twice.so"), "8\n")
        self.refuses("mica run twice.mlir --native --arg 4",
                     "twice.mlir:1:1: error: 'llvm.func' was called, but nothing defines @twice")
        self.refuses("mica run twice.mlir --native --arg 4 --shared-libs ./absent.so", "cannot load ./absent.so")
        self.refuses("mica run twice.mlir --arg 4 --shared-libs ./twice.so", "add --native")

    def test_a_crash_is_the_programs_and_keeps_what_it_printed_and_the_old_file(self):
        self.write("old.npy", "old")
        result = self.shell("mica run - --native --arg 0 --save-result old.npy", """\
func.func @main(%address: i64) -> i32 {
          vector.print str "so far"
          %pointer = llvm.inttoptr %address : i64 to !llvm.ptr
          %value = llvm.load volatile %pointer : !llvm.ptr -> i32
          return %value : i32
        }""", status=1)
        self.assertEqual(result.stdout, "so far")
        self.assertIn("<stdin>:1:1: error: 'func.func' crashed as native code (Segmentation fault)", result.stderr)
        self.assertEqual(self.read("old.npy"), "old")

    def test_a_program_may_exit(self):
        self.refuses("mica run - --native --arg 3", "exited with status 3", """func.func private @exit(i32)
        func.func @main(%status: i32) {
          call @exit(%status) : (i32) -> ()
          return
        }""")

    def test_a_missing_clang_says_what_to_install(self):
        self.refuses('PATH=/nowhere "$BUILD/bin/mica" run - --native', "install clang-22",
                     "func.func @main() { return }")

    def test_gdb_steps_through_the_ir(self):
        self.write("sum.mlir", """func.func @sum(%a: i32, %b: i32) -> i32 {
          %sum = arith.addi %a, %b : i32
          %square = arith.muli %sum, %sum : i32
          return %square : i32
        }""")
        self.write("main.c", "int sum(int, int); int main(void) { return sum(1, -1); }")
        shown = self.output("mica emit --llvm -g sum.mlir -o sum.ll && clang-22 -w sum.ll main.c && "
                            "gdb -batch -ex 'break sum.mlir:2' -ex run -ex next ./a.out")
        self.assertRegex(shown, r"2\s+%sum = arith.addi.*\n3\s+%square = arith.muli")
