"""`-o` replaces its file only on success."""
from scratch import FOLDED, ScratchTest


class Output(ScratchTest):
    def test_a_file_can_be_its_own_output(self) -> None:
        self.shell("mica-opt --canonicalize fold.mlir -o fold.mlir")
        self.assertIn(FOLDED, self.read("fold.mlir"))

    def test_no_other_kind_of_output_may_replace_an_input(self) -> None:
        self.shell("ln -s fold.mlir link; echo --cse > words; echo 'fold.mlir --cse' > rules")
        before = self.output("cat fold.mlir words rules")
        for command in ["mica trace fold.mlir -o link", "mica trace - -o fold.mlir < fold.mlir",
                        "mica trace words --input fold.mlir -o fold.mlir", "mica import words fold.mlir -o fold.mlir",
                        "mica doc --dialect-file rules -o rules", "mica run fold.mlir --save-result fold.mlir",
                        "mica run fold.mlir --save-arg 0=fold.mlir", "mica-opt fold.mlir @words -o words",
                        "mica run fold.mlir --patterns rules --save-result rules",
                        "mica-opt fold.mlir --dialect-file rules --trace-html rules"]:
            self.refuses(command, "is an input, and the output would replace it")
        self.assertEqual(self.output("cat fold.mlir words rules"), before)
        self.shell("mica doc cf -o cf; mica doc cf -o cf")

    def test_two_outputs_may_not_share_a_file(self) -> None:
        self.shell("ln -s out link")
        for command in ["mica run fold.mlir --save-result out --save-result ./out",
                        "mica run fold.mlir --save-result out --save-arg 0=link"]:
            self.refuses(command, "two outputs would go to")
        self.shell("test ! -e out")

    def test_the_flags_of_the_first_release_may_still_share_a_file(self) -> None:
        self.write("rules", "(arith.xori $x $x) -> $x\n")
        self.shell("mica-opt fold.mlir --patterns rules -o rules")
        self.assertIn("func.func @scale", self.read("rules"))
        self.shell("mica-opt fold.mlir -o out --trace-html out --mlir-pass-pipeline-crash-reproducer out")
        self.shell("mica-opt fold.mlir --cse --trace-html fold.mlir")
        self.assertIn("<html", self.read("fold.mlir"))

    def test_only_the_last_of_a_repeated_flag_is_an_output(self) -> None:
        self.shell("echo --cse > words; mica-opt fold.mlir @words -o words -o out && test -s out")

    def test_a_failure_keeps_the_old_file_and_leaves_no_other(self) -> None:
        self.write("out", "old")
        self.refuses("mica-opt -o out", "error", "module {")
        self.refuses("mica-opt --split-input-file -o out", "error", "module {}\n// -----\nmodule {")
        self.refuses("mica-opt missing.mlir -o out", "missing.mlir")
        self.refuses("ulimit -f 1; mica-opt -o out", "cannot write out", "module {}\n" * 500)
        self.assertEqual(self.output("ls -A; cat out"), "fold.mlir\nout\nold")

    def test_a_success_replaces_the_old_file_and_leaves_no_other(self) -> None:
        self.shell("mkdir made; echo old > made/out; ln made/out kept; mica-opt fold.mlir -o made/out")
        self.assertEqual(self.output("ls -A made; cat kept made/out"), "out\nold\n" + self.output("mica-opt fold.mlir"))

    def test_permissions_and_links_stay(self) -> None:
        self.shell("mkdir a; touch a/real; chmod 640 a/real; ln -s real a/link; mica-opt fold.mlir -o a/link")
        self.assertEqual(self.output("stat -c %a a/real; readlink a/link"), "640\nreal\n")
        self.assertIn("func.func @scale", self.read("a/real"))

    def test_standard_output_by_name_is_added_to(self) -> None:
        self.shell("echo first >log; mica-opt -o /dev/stdout >>log")
        self.assertEqual(self.read("log"), "first\nmodule {\n}\n\n")

    def test_a_failed_write_is_an_error(self) -> None:
        self.refuses("mica-opt fold.mlir -o /dev/full", "No space left")
        self.refuses("mica-opt fold.mlir >/dev/full", "cannot write standard output")
        self.refuses("mica-opt fold.mlir -o missing/out", "No such file")

    def test_a_reader_that_stops_early_gets_no_complaint(self) -> None:
        self.assertEqual(self.shell("mica-opt | head -n 1", "module {}\n" * 50_000, status=1).stderr, "")
