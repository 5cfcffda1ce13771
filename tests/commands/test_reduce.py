"""`mica reduce`."""
import random
import re
import shutil
import sys
import unittest

from scratch import BUILD, ROOT, ScratchTest

sys.path.append(str(ROOT / "tests/bench"))
import programs

PLUGIN = f"--load-dialect-plugin {BUILD}/lib/buggy.so"
SHOWS_THE_WRONG_FOLD = f"mica-opt {PLUGIN} --canonicalize --check-semantics $1 2>&1 | grep -q 'fold buggy.distance'"
FOREIGN = '''"my.kernel"() ({
^entry(%a: i32, %b: !my.handle):
  %0 = "my.load"(%b) {hint = 1, note = "a"} : (!my.handle) -> f32
  "my.jump"()[^next] : () -> ()
^next:
  %1 = "my.loop"(%a) ({
  ^body(%i: index):
    %2 = "my.culprit"(%0, %i, %b) {fatal, harmless} : (f32, index, !my.handle) -> f32
    "my.yield"(%2) : (f32) -> ()
  }) : (i32) -> f32
  "my.done"(%1) : (f32) -> ()
}) : () -> ()
'''
SHAPED = '''#all = affine_map<(i, j) -> (i, j)>
func.func @f(%a: tensor<64x96xf32>, %b: tensor<64x96xf32>) -> (tensor<64x96xf32>, tensor<64x96xf32>) {
  %r:2 = linalg.generic {indexing_maps = [#all, #all, #all, #all], iterator_types = ["parallel", "parallel"], doc = "Two"}
      ins(%a, %b : tensor<64x96xf32>, tensor<64x96xf32>) outs(%a, %b : tensor<64x96xf32>, tensor<64x96xf32>) {
  ^bb0(%x: f32, %y: f32, %p: f32, %q: f32):
    %sum = arith.addf %x, %p : f32
    %root = math.sqrt %y : f32
    linalg.yield %sum, %root : f32, f32
  } -> (tensor<64x96xf32>, tensor<64x96xf32>)
  return %r#0, %r#1 : tensor<64x96xf32>, tensor<64x96xf32>
}
'''
LOOP = '''func.func @f(%m: memref<256xf32>, %x: f32, %n: i32) -> (f32, vector<4xf32>, i32) {
  %ramp = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %r:3 = affine.for %i = 0 to 256 iter_args(%a = %x, %v = %ramp, %k = %n) -> (f32, vector<4xf32>, i32) {
    %row = vector.transfer_read %m[%i], %a : memref<256xf32>, vector<4xf32>
    %sum = vector.reduction <add>, %row, %a : vector<4xf32> into f32
    %next = arith.muli %k, %k : i32
    affine.yield %sum, %v, %next : f32, vector<4xf32>, i32
  }
  return %r#0, %r#1, %r#2 : f32, vector<4xf32>, i32
}
'''
LLVM = '''llvm.func internal @f(%p: !llvm.ptr {llvm.noundef}, %n: i32) -> i32 attributes {no_inline} {
  %x = llvm.load %p {alignment = 4 : i64} : !llvm.ptr -> i32
  %q = llvm.sdiv exact %x, %n : i32
  %s = llvm.add %q, %n overflow<nsw> : i32
  llvm.return %s : i32
}
llvm.func @main(%p: !llvm.ptr, %n: i32) -> i32 {
  %r = llvm.call @f(%p, %n) : (!llvm.ptr, i32) -> i32
  llvm.return %r : i32
}
'''
KERNELS = '''gpu.module @kernels {
  gpu.func @other(%x: f32) kernel { gpu.return }
  gpu.func @sum(%in: memref<64xf32>, %out: memref<64xf32>, %scale: f32) kernel {
    %i = gpu.thread_id x
    %x = memref.load %in[%i] : memref<64xf32>
    %y = arith.mulf %x, %scale : f32
    %sum = gpu.all_reduce add %y uniform {} : (f32) -> f32
    gpu.barrier
    memref.store %sum, %out[%i] : memref<64xf32>
    gpu.return
  }
}
func.func @layer(%a: tensor<8x32xf32>, %b: tensor<8x32xf32>) -> tensor<8x1xf32> {
  %0 = tosa.add %a, %b : (tensor<8x32xf32>, tensor<8x32xf32>) -> tensor<8x32xf32>
  %1 = tosa.tanh %0 : (tensor<8x32xf32>) -> tensor<8x32xf32>
  %2 = tosa.reduce_sum %1 {axis = 1 : i32} : (tensor<8x32xf32>) -> tensor<8x1xf32>
  return %2 : tensor<8x1xf32>
}
'''


def program_with_wrong_fold(seed: int, functions: int) -> str:
    """Private functions that @main sums up. One of them has the op that folds wrongly."""
    rng, names, parts = random.Random(seed), [], []
    for index in range(functions):
        parts.append(programs.Tricky(rng, names[:3]).text(f"f{index}", 100, rng.randint(0, 3), True))
        names.append(f"f{index}")
    text = "".join(parts)
    start = text.index(f"@f{functions // 2}(%a")
    text = text[:start] + re.sub(r"(?m)^  (%\w+) = (arith\.\w+ %\w+, %\w+ : i64)\n", r"""  %exact = \2
  %zero = arith.constant 0 : i64
  %mixed = arith.xori %exact, %a : i64
  \1 = buggy.distance %mixed, %zero : i64
""", text[start:], count=1)
    calls = "".join(f"  %r{i} = call @{name}(%a, %b) : (i64, i32) -> i64\n  %s{i + 1} = arith.xori %s{i}, %r{i} : i64\n"
                    for i, name in enumerate(names))
    return f"{text}func.func @main(%a: i64, %b: i32, %s0: i64) -> i64 {{\n{calls}  return %s{functions} : i64\n}}\n"


class Reduce(ScratchTest):
    def test_a_large_program_shrinks_to_its_wrong_fold(self) -> None:
        self.write("large.mlir", program_with_wrong_fold(seed=3, functions=30))
        self.write("test.sh", SHOWS_THE_WRONG_FOLD)
        self.assertGreater(self.read("large.mlir").count("\n"), 5000)
        progress = self.shell(f"mica reduce {PLUGIN} large.mlir --test 'sh test.sh' -o small.mlir").stderr
        self.assertRegex(progress, r"(\d+ lines after \d+ tests\n)+Reduced \d+ lines to \d+ in \d+ tests\n")
        self.assertLess(self.read("small.mlir").count("\n"), 15)
        self.shell("sh test.sh small.mlir")

    def test_an_unregistered_dialect_shrinks_too(self) -> None:
        reduced = self.output("mica reduce - --test 'grep -q culprit.*fatal'", FOREIGN)
        self.assertEqual(reduced, 'module {\n  %0 = "my.culprit"() {fatal} : () -> f32\n}\n')

    def test_an_op_is_freed_from_loops_and_branches(self) -> None:
        for seed in [3, 5]:
            text = programs.generate("runnable", seed=seed)
            reduced = self.output("mica reduce - --test 'mica-opt $1 && grep -q scf.while $1 && grep -q arith.cmpf $1'", text)
            self.assertLess(reduced.count("\n"), 20, reduced)
            self.assertNotIn("cf.br", reduced)

    def test_a_structured_op_loses_operands_and_its_shapes_shrink(self):
        reduced = self.output("mica reduce - --test 'grep -q linalg.generic $1 && grep -q math.sqrt $1'", SHAPED)
        self.assertIn('{indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<2x2xf32>) {', reduced)

    def test_a_loop_stops_carrying_values(self):
        reduced = self.output("mica reduce - --test 'grep -q affine.for $1 && grep -q vector.reduction $1'", LOOP)
        self.assertNotIn("iter_args", reduced)
        self.assertRegex(reduced, r"vector.reduction <add>, %\w+ : vector<2xf32>")

    def test_an_llvm_function_changes_its_type_and_stays_in_its_dialect(self):
        self.assertEqual(self.output("mica reduce - --test 'grep -q llvm.sdiv'", LLVM), """module {
  llvm.func @f(%arg0: i32) {
    %0 = llvm.sdiv %arg0, %arg0 : i32
    llvm.return
  }
}
""")

    @unittest.skipUnless(shutil.which("mlir-opt-22"), "needs MLIR")
    def test_another_compiler_judges_dialects_that_mica_lacks(self):
        self.write("generic.mlir", self.output("mlir-opt-22 --mlir-print-op-generic", KERNELS))
        reduced = self.output("mica reduce generic.mlir --test 'mlir-opt-22 $1 | grep -q gpu.all_reduce' | mlir-opt-22")
        self.assertIn("gpu.func @sum(%arg0: f32)", reduced)
        self.assertLess(reduced.count("\n"), 12, reduced)

    def test_a_test_that_fails_at_first_is_reported_with_what_it_said(self) -> None:
        self.refuses("mica reduce fold.mlir --test no-such-tool -o out", "no-such-tool")
        self.refuses("mica reduce fold.mlir --test 'sleep 100; : $1' --timeout 1", "ran out of time")
        self.refuses("mica reduce fold.mlir", "--test COMMAND")
        self.refuses("mica reduce - --test true", "error", "broken")
        self.assertEqual(self.output("ls"), "fold.mlir\n")

    def test_a_test_that_hangs_counts_as_failing(self) -> None:
        self.write("test.sh", "grep -q muli $1 || { mkdir hung && sleep 100; false; }")
        self.assertIn("arith.muli", self.output("mica reduce fold.mlir --timeout 2 --test 'sh test.sh'"))

    def test_an_interrupt_keeps_the_best_so_far(self) -> None:
        self.write("test.sh", "if [ -e second ]; then kill -TERM $1; sleep 100; fi\n"
                              "grep -q muli $2 && if [ -e first ]; then cp $2 second; else touch first; fi")
        result = self.shell("""mkdir drafts
            TMPDIR=drafts mica reduce fold.mlir --test 'sh test.sh $PPID "$1"'
            rmdir drafts""")
        self.assertIn("Stopped early", result.stderr)
        self.assertEqual(result.stdout, self.read("second"))

    def test_a_switch_keeps_only_the_case_that_matters(self):
        cases = "".join(f", {i}: ^b{i}" for i in range(10))
        blocks = "".join(f"^b{i}:\n%k{i} = arith.constant {7 * i} : i32\ncf.br ^end(%k{i} : i32)\n" for i in range(10))
        for start in [f"cf.switch %x : i32, [default: ^end(%x : i32){cases}]", "cf.br ^end(%x : i32)"]:
            text = f"func.func @f(%x: i32) -> i32 {{\n{start}\n{blocks}^end(%r: i32):\nreturn %r : i32\n}}"
            reduced = self.output("mica reduce - --test 'grep -q \"constant 35 \"'", text)
            self.assertIn("constant 35 ", reduced)
            self.assertLessEqual(reduced.count("\n  ^bb"), 0 if "switch" in start else 2)
