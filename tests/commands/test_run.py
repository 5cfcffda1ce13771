"""`mica run` trades arrays with NumPy, and says what is wrong with an argument."""
import re
import time

from scratch import ScratchTest

DTYPES = {"i1": "?", "i8": "i1", "i16": "i2", "si32": "i4", "ui64": "u8", "index": "i8", "f16": "f2", "f32": "f4",
          "f64": "f8",
          "complex<f32>": "c8", "complex<f64>": "c16"}


def echo(*types):
    names, listed = [f"%a{i}" for i in range(len(types))], ", ".join(types)
    inputs = ", ".join(f"{name}: {kind}" for name, kind in zip(names, types))
    return f"func.func @main({inputs}) -> ({listed}) {{ return {', '.join(names)} : {listed} }}"


class Arrays(ScratchTest):
    def numpy(self, program):
        """Debian's NumPy is for Debian's Python, which need not be the first on the PATH."""
        return self.output("/usr/bin/python3", f"import numpy as np\n{program}")

    def test_every_dtype_order_version_and_shape_comes_back_as_numpy_saves_it(self):
        cases = [(element, order + code, layout, shape) for element, code in DTYPES.items() for order in "<>"
                 for layout in "CF" for shape in [(), (5,), (2, 3, 4), (2, 0)]]
        self.numpy(f"""
for i, (_, dtype, layout, shape) in enumerate({cases}):
    values = np.arange(np.prod(shape, dtype=int)).reshape(shape) * 3 % 7 - 3
    array = np.array(values * (1 - 2j) if "c" in dtype else values).astype(dtype, order=layout)
    np.lib.format.write_array(open(f"in{{i}}.npy", "wb"), array, version=(i % 3 + 1, 0))
    np.save(f"wanted{{i}}.npy", array.astype("<" + dtype[1:], order="C"))
""")
        flags = " ".join(f"--arg in{i}.npy --save-result out{i}.npy" for i in range(len(cases)))
        self.assertEqual(self.output(f"mica run {flags}", echo(*(f"tensor<*x{case[0]}>" for case in cases))), "")
        for i, case in enumerate(cases):
            self.assertEqual((self.folder / f"out{i}.npy").read_bytes(), (self.folder / f"wanted{i}.npy").read_bytes(),
                             case)

    def test_the_program_sees_the_numbers_that_numpy_does(self):
        self.numpy("np.save('a', np.array([[1, 2, 3], [4, 5, 65535]], '>u2').T); "
                   "np.save('b', 2.5); np.save('c', 1 - 2j)")
        self.assertEqual(self.output("mica run --arg a.npy --arg b.npy --arg c.npy",
                                     echo("memref<3x?xi16>", "f64", "complex<f64>")),
                         "[[1, 4], [2, 5], [3, -1]]\n2.500000e+00\n[1.000000e+00, -2.000000e+00]\n")

    def test_a_memref_is_saved_as_the_run_leaves_it_even_over_its_source(self):
        self.numpy("np.save('a', np.zeros(3, 'i4'))")
        printed = self.output("mica run --arg 1 --arg a.npy --arg 9 --save-arg 1=a.npy --save-result r.npy", """
            func.func @main(%at: index, %m: memref<?xi32, strided<[2]>>, %x: i32) -> (i32, index) {
              memref.store %x, %m[%at] : memref<?xi32, strided<[2]>>
              return %x, %at : i32, index
            }""")
        self.assertEqual(printed, "1\n")
        self.assertEqual(self.numpy("print(np.load('a.npy'), np.load('r.npy'))"), "[0 9 0] 9\n")

    def test_a_wrong_file_gets_its_cause_named(self):
        self.numpy("""
np.save('good', np.ones((2, 3), 'f4')); np.save('doubles', np.ones((2, 3))); np.save('turned', np.ones((3, 2), 'f4'))
np.save('records', np.zeros(2, 'f4,i4')); np.save('words', ['a']); np.savez('many', np.ones(2))
good = open('good.npy', 'rb').read()
for name, data in dict(short=good[:-1], stub=good[:20], empty=b'', later=good[:6] + b'\\4' + good[7:],
                       bent=good.replace(b'(2, 3)', b'(2,-3)'), early=good[:8] + b'F' + good[9:]).items():
    open(name + '.npy', 'wb').write(data)
""")
        for name, cause in [("doubles.npy", "its dtype is float64, but f32 needs float32"),
                            ("words.npy", "its dtype is '<U1'"),
                            ("turned.npy", "but 'turned.npy' holds tensor<3x2xf32>"),
                            ("records.npy", "records, not numbers"),
                            ("many.npz", "use `numpy.save`"),
                            ("short.npy", "only 5 of the elements of tensor<2x3xf32>"),
                            ("stub.npy", "cut short within its header"),
                            ("empty.npy", "does not start as a NumPy array"),
                            ("later.npy", "versions 1 to 3"), ("bent.npy", "header is damaged"),
                            ("absent.npy", "No such file"),
                            ("early.npy", "header is damaged")]:
            self.refuses(f"mica run --arg {name}", cause, echo("tensor<?x3xf32>"))
        self.refuses("mica run --arg good.npy", "NumPy has no dtype", echo("tensor<2x3xbf16>"))

    def test_a_file_may_have_any_suffix_or_be_a_pipe(self):
        self.numpy("np.save('a', np.arange(3, dtype='i1')); np.savetxt('a.csv', [1, 2])")
        self.write("echo.mlir", echo("tensor<?xi8>", "tensor<?xi8>"))
        self.assertEqual(self.output("cp a.npy A.NPY; cat a.npy | mica run echo.mlir --arg A.NPY --arg /dev/stdin"),
                         "[0, 1, 2]\n" * 2)
        self.refuses("mica run --arg a.csv", "does not start as a NumPy array", echo("tensor<?xi8>"))

    def test_floats_in_a_list_are_written_as_freely_as_one_alone(self):
        self.assertEqual(self.output("mica run --arg '[[1, -.5],[2e-1, 0x40000000]]' --arg 3 --arg '(1,-2.)'",
                                     echo("tensor<?x?xf32>", "vector<1xf16>", "complex<f64>")),
                         "[[1.000000e+00, -5.000000e-01], [2.000000e-01, 2.000000e+00]]\n"
                         "[3.000000e+00]\n[1.000000e+00, -2.000000e+00]\n")

    def test_a_wrong_literal_gets_its_cause_named(self):
        for literal, cause in [("[[1, 2]]", "holds tensor<1x2xi8>"), ("dense<1>", "it needs a shape"),
                               ("dense<1> : tensor<1x3xi16>", "holds tensor<1x3xi16>"),
                               ("[[1, 2, 3], [4]]", "is not: "), ("[", "is not: ")]:
            self.refuses(f"mica run --arg '{literal}'", cause, echo("memref<?x3xi8>"))

    def test_a_failure_keeps_every_old_file_and_leaves_no_other(self):
        self.write("old.npy", "old")
        program = """
            func.func @main(%divisor: i8, %m: memref<1xi8>) -> (i8, memref<2x2xi8>, bf16) {
              %quotient = arith.divsi %divisor, %divisor : i8
              %zero = arith.constant 0 : index
              %half = arith.constant 0.5 : bf16
              %fresh = memref.alloc() : memref<2x2xi8>
              memref.store %quotient, %fresh[%zero, %zero] : memref<2x2xi8>
              memref.dealloc %m : memref<1xi8>
              return %quotient, %fresh, %half : i8, memref<2x2xi8>, bf16
            }"""
        for divisor, flags, cause in [(0, "", "undefined behaviour"), (1, "--save-result new.npy", "poison at [0, 1]"),
                                      (1, "--save-arg 1=new.npy", "has been freed"),
                                      (1, "--save-arg 0=new.npy", "no memref as input 0"),
                                      (1, "--save-arg new.npy", "as in 0=out.npy"),
                                      (1, "--save-arg 1=absent/new.npy", "No such file"),
                                      (1, "--save-result a --save-result b", "NumPy has no dtype"),
                                      (1, "--save-result a --save-result b --save-result c", "has 3 results")]:
            self.refuses(f"mica run --arg {divisor} --arg 0 --save-result old.npy {flags}", cause, program)
            self.assertEqual(self.output("ls -A; cat old.npy"), "fold.mlir\nold.npy\nold")
        self.refuses("mica run --arg 1 --arg 2 --save-result old.npy --save-result /dev/full", "No space left",
                     echo("i8", "i8"))
        self.assertEqual(self.read("old.npy"), "old")


class Externals(ScratchTest):
    def test_the_clocks_tell_the_time_and_flops_go_to_standard_error(self):
        result = self.shell("mica run", """
            func.func private @rtclock() -> f64
            func.func private @nanoTime() -> i64
            func.func private @printFlops(f64)
            func.func @main() -> (i64, i64) {
              %flops = arith.constant 3.5e9 : f64
              call @printFlops(%flops) : (f64) -> ()
              %time = call @rtclock() : () -> f64
              %seconds = arith.fptosi %time : f64 to i64
              %nanoseconds = call @nanoTime() : () -> i64
              return %seconds, %nanoseconds : i64, i64
            }""")
        seconds, nanoseconds = map(int, re.findall(r"\d+", result.stdout))
        self.assertAlmostEqual(seconds, time.time(), delta=3600)
        self.assertAlmostEqual(nanoseconds / 1e9, time.time(), delta=3600)
        self.assertEqual(result.stderr, "3.500000 GFLOPS\n")

    def test_a_wrong_name_or_type_is_told_the_right_one(self):
        program = "func.func private @{0}({1})\nfunc.func @main(%m: {1}) {{ call @{0}(%m) : ({1}) -> ()\nreturn }}"
        self.refuses("mica run --arg [1.0]", "did you mean @printMemrefF32?",
                     program.format("printMemRefF32", "memref<*xf32>"))
        self.refuses("mica run --arg [1.0]", "must be (memref<*xf32>) -> ()",
                     program.format("printMemrefF32", "memref<*xf64>"))
        self.refuses("mica run --arg [1.0]", "must be (memref<*xf32>) -> ()",
                     program.format("printMemrefF32", "memref<1xf32>"))


class OwnFunctions(ScratchTest):
    def test_a_return_may_give_a_tensor_with_more_known_sizes(self):
        self.write("my.dialect", """mica-dialect 1
dialect my
op my.func
  regions   body: any
  traits    function, isolated
op my.return
  operands  values*: any
  traits    terminator, return
""")
        self.write("main.mlir", """
"my.func"() <{sym_name = "main", function_type = () -> tensor<?xi32>}> ({
  %ones = arith.constant dense<1> : tensor<2xi32>
  "my.return"(%ones) : (tensor<2xi32>) -> ()
}) : () -> ()""")
        self.assertEqual(self.output("mica run --dialect-file my.dialect main.mlir"), "[1, 1]\n")
