"""The commands read on after an error."""
import re

from scratch import ScratchTest

GOOD = "func.func @good{}(%a: f32) -> f32 {{\n  %b = arith.negf %a : f32\n  return %b : f32\n}}\n"
BROKEN = [  # Each has one error, on the line that is marked.
    "func.func @f(%a: i32) -> i32 {\n  %b = arith.addi %a, %a : oops //!\n  %c = oops %b\n  return %b : i32\n}\n",
    "func.func @f(%a: oops) { //!\n  return\n}\n",
    "func.func @f(%a: i32) {\n  %b = arith.constant {a = ] //!\n  return\n}\n",
    'func.func @f() {\n  cf.assert %c, "open } //!\n  return\n}\n',
    "func.func @f(%c: i1) {\n  scf.if %c {\n    oops //!\n  } else {\n    oops\n  }\n  return\n}\n",
    "func.func @f() {\n^a(%b: ): //!\n  cf.br ^c\n^c:\n  return\n}\n",
    "func.func @f() {\n  cf.br ^nowhere //!\n}\n",
    "func.func @f(%a: oops //!\n  cf.br ^b\n^b:\n  return\n}\n",
    "func.func private @f(tensor<4xf32 //!\n",
    "#map = affine_map<(d0) -> (d1)> //!\nfunc.func private @f() attributes {a = #map}\n",
    "{-#\n  dialect_resources: { oops //!\n#-}\n",
    "%top = arith.constant oops //!\n%next = arith.addi %top, %top : i32\n",
]


class Recovery(ScratchTest):
    def error_lines(self, text):
        errors = self.shell("mica-opt", text, status=1).stderr
        return [int(line) for line in re.findall(r"(?m)^<stdin>:(\d+):\d+: error", errors)]

    def test_each_function_reports_its_first_error_and_no_other(self):
        text = "".join(broken + GOOD.format(number) for number, broken in enumerate(BROKEN))
        nested = "module {\n" + re.sub(r"(?m)^(?=.)", "  ", text.partition("#map")[0]) + "}\n"
        for form in text, nested, text.replace("\n", "\r\n"):
            marked = [number for number, line in enumerate(form.splitlines(), 1) if "//!" in line]
            self.assertEqual(self.error_lines(form), marked)

    def test_text_with_no_indentation_is_told_by_its_braces(self):
        self.assertEqual(self.error_lines(re.sub(r"(?m)^ +", "", BROKEN[1] + BROKEN[4] + BROKEN[0])), [1, 6, 13])

    def test_undefined_values_come_after_errors_of_syntax(self):
        undefined = "func.func @g() -> i8 {\n  return %nope : i8\n}\n"
        self.assertEqual(self.error_lines(undefined + BROKEN[0] + undefined), [5, 2, 10])

    def test_an_alias_that_is_too_large_stays_out_of_use(self):
        aliases = "".join(f"!t{i + 1} = tuple<!t{i}, !t{i}>\n" for i in range(30))
        self.assertEqual(len(self.error_lines(f"!t0 = i8\n{aliases}%a = arith.constant 1 : !t30\n")), 1)

    def test_there_are_at_most_twenty(self):
        self.assertEqual(self.error_lines("oops\n" * 30), list(range(1, 21)))

    def test_expected_diagnostics_stop_at_the_first(self):
        self.shell("mica-opt --verify-diagnostics", "oops // expected-error {{oops}}\noops\n")
