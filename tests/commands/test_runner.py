"""`mica test` fails when it should."""
from scratch import ScratchTest

PASSING = "module @a {}\n// ----- output -----\nmodule @a {\n}\n"


class Runner(ScratchTest):
    def fails(self, test: str, message: str, flags: str = "") -> None:
        self.write("t/test.mlir", test)
        result = self.shell(f"mica test t {flags}", status=1)
        self.assertIn(message, result.stdout + result.stderr)

    def test_tests_are_found_outside_inputs_folders(self) -> None:
        self.write("t/a.mlir", PASSING)
        self.write("t/deep/b.mlir", PASSING.replace("\n", "\r\n"))
        self.write("t/inputs/c.mlir", "broken")
        self.write("t/notes.txt", "broken")
        self.assertEqual(self.output("mica test t"), "2 passed, 0 failed\n")

    def test_a_byte_order_mark_hides_no_directive(self) -> None:
        self.write("a.mlir", "\ufeff// flags: --split-input-file\nmodule @a {}\n// -----\nmodule @a {}\n")
        self.assertIn("0 passed, 1 updated, 0 failed", self.output("mica test --update a.mlir"))

    def test_a_difference_is_shown_at_its_line(self) -> None:
        self.fails(PASSING.replace("@a {}", "@b {}"),
                   "t/test.mlir:3: standard output differs (- expected, + actual)\n- module @a {\n- }\n+ module @b {\n")
        self.fails("// status: 1\nbroken", "standard error differs")

    def test_a_cause_that_cannot_be_seen_is_named(self) -> None:
        self.fails(PASSING.replace("\n", " \n"), "test.mlir:3: the difference is in the blanks at the end")
        self.fails(PASSING.replace("\n", "\r"), "end in CR alone")

    def test_an_update_makes_the_test_pass(self) -> None:
        self.write("a.mlir", "module @a {}")
        self.write("b.mlir", "// status: 1\nbroken")
        self.assertIn("0 passed, 2 updated, 0 failed", self.output("mica test --update a.mlir b.mlir"))
        self.assertEqual(self.read("a.mlir"), PASSING)
        self.assertEqual(self.output("mica test a.mlir b.mlir"), "2 passed, 0 failed\n")

    def test_a_wrong_status_is_not_updated_away(self) -> None:
        self.fails("broken", "the exit status is 1, not 0", "--update")
        self.assertEqual(self.read("t/test.mlir"), "broken")

    def test_a_crash_or_a_hang_fails_its_test(self) -> None:
        self.fails("// flags: -c 'kill -TERM $$'", "the tool crashed: Terminated", "--tool sh")
        self.fails("// flags: -c 'sleep 100'", "the tool ran out of time", "--tool sh --timeout 1")
        self.fails("", "cannot run", "--tool ./missing")

    def test_a_faulty_directive_is_located(self) -> None:
        self.fails("\n// flags: '--cse", "t/test.mlir:2:1: error: a quote is left open")
        self.fails("// status: bad", "a status is a number")

    def test_running_nothing_is_an_error(self) -> None:
        self.refuses("mkdir empty; mica test empty", "found no .mlir file")
        self.refuses("mica test missing", "cannot read missing")
