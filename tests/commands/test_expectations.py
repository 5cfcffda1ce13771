"""--verify-diagnostics."""
from scratch import ScratchTest

FAULTY = "%0 = arith.addi %a, %a : i32"  # "%a is not defined ..."
WITH_NOTE = "func.func private @f()\nfunc.func private @f()"  # An error on line 2, with a note on line 1.


class Expectations(ScratchTest):
    def agrees(self, text: str, mode: str = "all") -> None:
        self.assertEqual(self.shell(f"mica-opt --verify-diagnostics={mode}", text).stderr, "")

    def differs(self, text: str, message: str, mode: str = "all") -> None:
        self.refuses(f"mica-opt --verify-diagnostics={mode}", message, text)

    def test_each_designator_finds_its_line(self) -> None:
        self.agrees(FAULTY + " // expected-error {{not defined}}")
        self.agrees("// expected-error @+2 {{%a}}\n\n" + FAULTY)
        self.agrees("// expected-error @below {{%a}}\n" + FAULTY)
        self.agrees(FAULTY + "\n\n// expected-error @-2 {{%a}}")
        self.agrees(FAULTY + "\r\n// expected-error @above {{%a}}\r\n")

    def test_the_wrong_line_wording_or_severity_fails(self) -> None:
        self.differs("// expected-error @+2 {{%a}}\n" + FAULTY, "<stdin>:1:4: error: this error never came: %a")
        self.differs(FAULTY + " // expected-error {{%b}}", "no comment expects this error: %a is not defined")
        self.differs(FAULTY + " // expected-warning {{%a}}", "this warning never came")

    def test_only_inner_braces_hold_regular_expressions(self) -> None:
        self.agrees(FAULTY + " // expected-error-re {{%{{[a-c]}} is {{not|never}} defined}}")
        self.differs(FAULTY + " // expected-error-re {{%. is {{not}} defined}}", "never came")
        self.differs("// expected-error-re {{a {{(}} b}}", "not a valid regular expression")

    def test_lines_that_end_in_cr_alone_are_refused(self) -> None:
        self.differs("// expected-error @below {{%a}}\r" + FAULTY, "end in CR alone")

    def test_prose_is_no_expectation(self) -> None:
        self.agrees("// an expected-error would go here, or an expected-surprise {{x}}\nmodule {}")

    def test_notes_must_be_expected_unless_only_lines_count(self) -> None:
        self.differs(WITH_NOTE + " // expected-error {{f}}", "no comment expects this note")
        self.agrees("// expected-note @+1 {{}}\n" + WITH_NOTE + " // expected-error {{f}}")
        self.agrees(WITH_NOTE + " // expected-error {{other words}}\n// expected-note {{no such note}}", "lines")
        self.differs("// expected-error {{other words}}\n" + WITH_NOTE, "never came", "lines")

    def test_other_diagnostics_may_pass(self) -> None:
        self.agrees(WITH_NOTE + " // expected-error {{f}}", "only-expected")
        self.differs("// expected-error {{x}}", "never came", "only-expected")

    def test_each_part_keeps_the_files_line_numbers(self) -> None:
        self.refuses("mica-opt --verify-diagnostics --split-input-file", "<stdin>:3:17: error: no comment expects",
                     FAULTY + " // expected-error {{%a}}\n// -----\n" + FAULTY)
