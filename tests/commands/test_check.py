"""`mica check`."""
import re

from scratch import BUILD, ScratchTest

PLUGIN = f"--load-dialect-plugin {BUILD}/lib/buggy.so"
WRONG_RULES = {
    "(arith.divsi $x (constant 2)) -> (arith.shrsi $x (constant 1))": "@f(-1) returns (0)",
    "(arith.cmpi (arith.addi $x (constant 1)) $x {predicate = sgt}) -> (constant true)": "@f(1) returns (0)",
    "(arith.select $c $x (constant false)) -> (arith.andi $c $x)": "@f(0, poison) returns (0)",
    "(arith.addf $x (constant 0.0)) -> $x": "@f(-0.000000e+00) returns (0.000000e+00)",
    "(arith.cmpf $x $x {predicate = oeq}) -> (constant true)": "@f(0x7FC00000) returns (0)",
    "(arith.cmpi $x (constant 70000) {predicate = ne}) -> (constant true)": "@f(70000) returns (0)",
    "(arith.cmpi (arith.subi $x (constant 5)) (constant 80000) {predicate = ne}) -> (constant true)": "@f(80005)",
    "(arith.cmpf $x (constant 7.25) {predicate = une}) -> (constant true)": "@f(7.250000e+00) returns (0)",
    "(arith.divf $x (constant 3.0)) -> (arith.mulf $x (constant 0.3333333333333333))": "@f(",
    "(arith.extsi (arith.addi $x $y : i17)) -> (arith.extui (arith.addi $x $y))": "@f(0, -1) returns (-1)",
}
SOUND_RULES = """(arith.addf $x (constant -0.0)) -> $x
(arith.cmpi (arith.addi $x (constant 1) {overflowFlags = nsw}) $x {predicate = ne}) -> (constant true)
(arith.andi (arith.ori $x $y) $x) -> $x
"""
DIALECT = """mica-dialect 1

dialect pair
  depends   arith

op pair.first
  operands  a: T, b: T
  results   result: T
  traits    pure
  format    $a `,` $b attr-dict `:` type($result)

(pair.first $a $b) -> $a
(arith.subi $x $y) -> (arith.xori $x $y)
"""


class Check(ScratchTest):
    def test_the_planted_bugs_are_named_and_their_tests_fail(self):
        result = self.shell(f"mica check {PLUGIN}", status=1)
        self.assertEqual(re.findall("error: (.*)", result.stderr), [
            "the pattern 'expand-double' never settles",
            "the pattern 'drop-copy' is faulty",
            "the `fold` hook of 'buggy.distance' changes what a program does"])
        *tests, summary = result.stdout.split("\n\n")
        self.assertIn("built but not run: buggy.copy, buggy.double, buggy.plus", summary)
        for index, test in enumerate(tests):
            self.write(f"tests/{index}.mlir", test)
        report = self.shell(f"mica test {PLUGIN} tests 2>&1", status=1).stdout
        for words in ["never settles", "was erased", "fold buggy.distance", "0 passed, 3 failed"]:
            self.assertIn(words, report)

    def test_a_rule_that_is_wrong_only_at_an_edge_is_refuted_at_its_line(self):
        self.write("wrong.rules", "\n".join(WRONG_RULES))
        errors = self.shell("mica check --patterns wrong.rules", status=1).stderr.split("wrong.rules:")[1:]
        self.assertEqual(len(errors), len(WRONG_RULES))
        for line, (error, outcome) in enumerate(zip(errors, WRONG_RULES.values()), 1):
            self.assertRegex(error, f"^{line}:1: error: .* changes what a program does")
            self.assertIn(f"before, {outcome}", error)

    def test_sound_rules_are_cleared_and_idle_ones_are_named(self):
        idle = "(arith.extsi (arith.trunci $x)) -> (arith.addf $x $x)"
        self.write("sound.rules", SOUND_RULES + idle)
        report = self.output("mica check --patterns sound.rules --programs 40")
        self.assertRegex(report, r"^sound.rules: 0 faults in \d+ programs; applied 3 of 4 rewrites\n")
        self.assertIn(f"never applied: {idle}\n", report)

    def test_a_rule_that_undoes_a_canonical_one_never_settles(self):
        self.write("loop.rules", "(arith.subi $x $y) -> (arith.addi $x (arith.muli $y (constant -1)))")
        errors = self.shell("mica check --patterns loop.rules", status=1).stderr
        self.assertRegex(errors, "^loop.rules:1:1: .* never settles")

    def test_a_dialect_file_gives_the_line_of_its_rule(self):
        self.write("pair.dialect", DIALECT)
        result = self.shell("mica check --dialect-file pair.dialect --programs 40", status=1)
        self.assertEqual(re.findall(r"(\S+) error:", result.stderr), ["pair.dialect:13:1:"])
        self.assertIn("applied but not run: (pair.first $a $b) -> $a", result.stdout)

    def test_samples_supply_the_ops_that_tables_cannot_build(self):
        self.assertIn("not built: scf.while", self.output("mica check scf --programs 20"))
        self.assertIn("built 12 of 12 ops", self.output("mica check scf --programs 20 $ROOT/tests/ir/scf"))

    def test_only_the_seed_decides_what_is_made(self):
        first, again, other = (self.output(f"mica check tensor --programs 20 --seed {seed}") for seed in [1, 1, 2])
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_bad_input_is_refused(self):
        self.refuses("mica check arit", "did you mean 'arith'?")
        self.refuses("mica check cf missing.mlir", "missing.mlir")
        self.refuses("mica check cf -", "error", "broken")
        self.refuses("mica check --patterns missing.rules", "missing.rules")
        self.refuses("mica check --patterns -", "expected '->'", "(arith.addi $x $y)")
        self.refuses("mica check arith --memory-limit 1M", "memory")
