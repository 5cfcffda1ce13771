"""The example dialect, through --irdl-file."""
from scratch import ScratchTest

OPT = 'mica-opt --irdl-file="$ROOT/examples/irdl/cmath.mlir"'
PROGRAM = """%0 = arith.constant 1.0 : {0}
%1 = "cmath.make"(%0) : ({0}) -> !cmath.complex<{0}>
%2 = "cmath.sum"(%1, %1) : (!cmath.complex<{0}>, !cmath.complex<{0}>) -> !cmath.complex<{0}>
"""


class Example(ScratchTest):
    def test_a_program_is_accepted_or_refused(self) -> None:
        self.assertIn('"cmath.make"(%cst) : (f32) -> !cmath.complex<f32>', self.output(OPT, PROGRAM.format("f32")))
        self.refuses(OPT, "has f16 for its parameter 'part', which must be f32 or f64", PROGRAM.format("f16"))

    def test_a_type_with_no_parameters_may_have_empty_brackets(self) -> None:
        self.write("d.mlir", "irdl.dialect @d {\n  irdl.type @u {}\n  irdl.attribute @v {}\n}\n")
        printed = self.output("mica-opt --irdl-file=d.mlir", "func.func private @f(!d.u<>) attributes {d.a = #d.v<>}")
        self.assertIn("@f(!d.u) attributes {d.a = #d.v}", printed)

    def test_a_missing_file_is_named(self) -> None:
        self.refuses("mica-opt --irdl-file=absent.mlir", "absent.mlir")
