"""`mica reduce`."""
import random
import re
import sys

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
        reduced = self.output("mica reduce --allow-unregistered-dialect - --test 'grep -q culprit.*fatal'", FOREIGN)
        self.assertEqual(reduced, 'module {\n  %0 = "my.culprit"() {fatal} : () -> f32\n}\n')

    def test_an_op_is_freed_from_loops_and_branches(self) -> None:
        for seed in [3, 5]:
            text = programs.generate("runnable", seed=seed)
            reduced = self.output("mica reduce - --test 'mica-opt $1 && grep -q scf.while $1 && grep -q arith.cmpf $1'", text)
            self.assertLess(reduced.count("\n"), 20, reduced)
            self.assertNotIn("cf.br", reduced)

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
