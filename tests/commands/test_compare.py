"""`mica compare`."""
from scratch import ScratchTest


def function(op, name="f"):
    return f"func.func @{name}(%x: i8) -> i8 {{\n%c = arith.constant 1 : i8\n%r = {op} : i8\nreturn %r : i8\n}}\n"


class Compare(ScratchTest):
    def compare(self, first, second, status):
        self.write("first.mlir", first)
        return self.shell("mica compare --allow-unregistered-dialect first.mlir -", second, status).stderr

    def test_programs_that_agree_are_passed_in_silence(self):
        self.assertEqual(self.compare(function("arith.addi %x, %x"), function("arith.shli %x, %c"), 0), "")

    def test_a_difference_comes_with_its_input(self):
        errors = self.compare(function("arith.shrsi %x, %c"), function("arith.shrui %x, %c"), 1)
        self.assertRegex(errors, r"(?s)differ on @f\(-\d+\).*the first returns \(-\d+\).*the second returns \(\d+\)")

    def test_only_the_first_program_s_poison_may_become_anything(self):
        wrapping, exact = function("arith.addi %x, %x"), function("arith.addi %x, %x overflow<nsw>")
        self.compare(exact, wrapping, 0)
        self.assertIn("the second returns (poison)", self.compare(wrapping, exact, 1))

    def test_a_private_function_counts_only_if_none_is_public(self):
        first, second = (function(op).replace("@f", "private @f") for op in ["arith.addi %x, %c", "arith.subi %x, %c"])
        self.compare(first, second, 1)
        self.compare(first + function("arith.addi %x, %c", "g"), second + function("arith.addi %c, %x", "g"), 0)

    def test_what_cannot_be_compared_is_trouble(self):
        plain = function("arith.addi %x, %c")
        self.assertIn("none of that name and type", self.compare(plain, function("arith.addi %x, %c", "g"), 2))
        foreign = plain.replace("return", '"my.op"() : () -> ()\nreturn')
        self.assertIn("could not compare @f", self.compare(plain, foreign, 2))
        self.assertIn("no function", self.compare("", plain, 2))
        self.assertIn("error", self.compare(plain, "broken", 2))
        self.shell("mica compare first.mlir", status=2)
