"""Bytecode passes between Mica and `mlir-opt-22`, both ways and in every version."""
from scratch import ROOT, ScratchTest

SAMPLES = (ROOT / "tests/unit/bytecode/samples.mlir").read_text().split("// -----")
MICA, MLIR = "mica-opt --allow-unregistered-dialect", "mlir-opt-22 --allow-unregistered-dialect"
SHOWN = "--mlir-print-op-generic --mlir-print-debuginfo"


class Bytecode(ScratchTest):
    def test_each_reads_what_the_other_writes(self):
        newer = [sample for sample in SAMPLES if "Since version 5" in sample]
        for version in range(7):
            for text in ["".join(sample for sample in SAMPLES if sample not in newer), *newer * (version >= 5)]:
                wanted = self.output(f"{MICA} {SHOWN}", text)
                for writer, reader in (MICA, MLIR), (MLIR, MICA):
                    with self.subTest(version=version, writer=writer):
                        command = f"{writer} --emit-bytecode --emit-bytecode-version={version} | {reader} {SHOWN}"
                        self.assertEqual(self.output(command, text), wanted)

    def test_an_imported_dialect_needs_no_code(self):
        include = "/usr/lib/llvm-22/include"
        self.shell(f"mica import -I{include} {include}/mlir/Dialect/EmitC/IR/EmitC.td -o emitc")
        text = 'emitc.func private @f() { emitc.call_opaque "g"() {args = [1]} : () -> () emitc.return }'
        command = f"{MLIR} --emit-bytecode | {MICA} --dialect-file emitc --emit-bytecode | {MLIR}"
        self.assertEqual(self.output(command, text), self.output(MLIR, text))

    def test_each_keeps_the_order_of_uses_that_the_other_has(self):
        # An op's operands are linked after the ops inside it, so among many uses a few are out of order.
        user, users = '"t.user"(%0) : (i1) -> ()\n', "--mlir-print-value-users"
        for others in 0, 9:
            text = '%0 = "t.value"() : () -> i1\n' + user * others + f'"t.outer"(%0) ({{ {user * 2} }}) : (i1) -> ()'
            for writer, reader in (MICA, MLIR), (MLIR, MICA):
                with self.subTest(others=others, writer=writer):
                    self.assertEqual(self.output(f"{writer} --emit-bytecode | {reader} {users}", text),
                                     self.output(f"{writer} {users}", text))
