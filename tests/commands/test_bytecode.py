"""The commands read bytecode, and `mica-opt` writes it."""
import os
import pty
import subprocess

from scratch import BUILD, FOLDED, ScratchTest

MAIN = "func.func @main() -> i32 {\n %0 = arith.constant 42 : i32\n return %0 : i32\n}"


class Bytecode(ScratchTest):
    def test_every_command_reads_it(self):
        self.shell("mica-opt --emit-bytecode -o main.mlirbc", MAIN)
        self.assertEqual(self.output("mica run main.mlirbc"), "42\n")
        self.assertIn("ret i32 42", self.output("mica emit --llvm - <main.mlirbc"))
        self.assertIn(FOLDED, self.output("mica reduce main.mlirbc --test 'grep -q 42'"))

    def test_the_version_is_chosen_and_checked(self):
        self.shell("mica-opt fold.mlir --emit-bytecode --emit-bytecode-version=2 -o out")
        self.assertEqual((self.folder / "out").read_bytes()[:5], b"ML\xefR\x05")
        self.refuses("mica-opt fold.mlir --emit-bytecode --emit-bytecode-version=7", "no version 7")
        self.refuses("mica-opt fold.mlir --emit-bytecode-version=2", "needs --emit-bytecode")
        (self.folder / "late").write_bytes(b"ML\xefR\x0f\0")
        self.refuses("mica-opt late", "this is version 7 of the bytecode")

    def test_it_is_not_written_to_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        result = subprocess.run([BUILD / "bin/mica-opt", "--emit-bytecode"], input=MAIN, stdout=theirs,
                                stderr=subprocess.PIPE, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertIn("not written to a terminal", result.stderr)

    def test_it_is_never_split(self):
        marked = 'module attributes {t.note = "// -----"} {}'
        self.assertIn("// -----", self.output("mica-opt --emit-bytecode | mica-opt --split-input-file", marked))
        self.refuses("mica-opt --emit-bytecode --split-input-file", "cannot hold the parts", f"{MAIN}\n// -----\n")

    def test_an_error_in_an_op_quotes_none_of_it(self):
        text = 'func.func @main() { %0 = arith.constant false cf.assert %0, "no" return }'
        errors = self.shell("mica-opt --emit-bytecode | mica run -", text, status=1).stderr
        self.assertIn("<stdin>:1:", errors)
        self.assertNotIn("Mica", errors)

    def test_the_data_of_resources_can_be_left_out(self):
        text = ('module attributes {t.a = dense_resource<r> : tensor<1xi8>} {}\n'
                '{-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}')
        self.assertIn("0x0100000007", self.output("mica-opt --emit-bytecode | mica-opt", text))
        elided = self.output("mica-opt --emit-bytecode --elide-resource-data-from-bytecode | mica-opt", text)
        self.assertIn("dense_resource<r>", elided)
        self.assertNotIn("0x", elided)
