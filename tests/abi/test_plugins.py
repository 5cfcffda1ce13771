"""The plugins and files of every release load in this one, and a plugin that cannot load says what to do."""
import re
import shutil

from scratch import BUILD, ROOT, ScratchTest

FROZEN = (ROOT / "tests/abi/frozen/units.c").read_text()
# The last field of each table that the frozen plugin fills.
LAST_FIELDS = {"mica_op_def": "fold", "mica_attr_def": "format", "mica_enum_def": "cases", "mica_dialect_def": "passes",
               "mica_pattern_def": "rule", "mica_pass_def": "run", "mica_op_spec": "attr_count"}


class Plugins(ScratchTest):
    def build(self, source: str = FROZEN) -> None:
        self.write("units.c", source)
        self.shell('cc -shared -fPIC -Werror -I include -I "$BUILD/include" units.c -o units.so')

    def build_for_abi(self, version: int) -> None:
        self.build(f"#include <mica/plugin.h>\n#undef MICA_ABI_VERSION\n#define MICA_ABI_VERSION {version}\n{FROZEN}")

    def shorten(self, table: str, last: str) -> None:
        pattern = re.compile(rf"(typedef struct {table} \{{.*?\b{last}\b[^;\n]*;).*?;.*?(\n\}} {table};)", re.S)
        [header] = [path for path in self.folder.glob("include/mica/*.h") if pattern.search(path.read_text())]
        header.write_text(pattern.sub(r"\1\2", header.read_text()))

    def passes_its_tests(self) -> None:
        self.assertIn("4 passed, 0 failed", self.output('mica test --load-dialect-plugin units.so "$ROOT/tests/abi/frozen"'))

    def test_the_frozen_plugin_passes_its_tests(self) -> None:
        self.build()
        self.passes_its_tests()

    def test_a_plugin_for_the_first_abi_loads(self) -> None:
        self.build_for_abi(1)
        self.passes_its_tests()

    def test_a_plugin_with_shorter_tables_works_the_same(self) -> None:
        self.build()
        page = self.output("mica doc units --load-dialect-plugin ./units.so")
        shutil.copytree(BUILD / "include", self.folder / "include")
        for table, last in LAST_FIELDS.items():
            self.shorten(table, last)
        self.build()
        self.passes_its_tests()
        self.assertEqual(self.output("mica doc units --load-dialect-plugin ./units.so"), page)

    def test_a_file_that_is_no_plugin_is_refused(self) -> None:
        self.refuses("mica-opt --load-dialect-plugin missing.so", "missing.so")
        self.refuses("mica-opt --load-dialect-plugin fold.mlir", "fold.mlir")
        self.build("int nothing;")
        self.refuses("mica-opt --load-dialect-plugin units.so", "MICA_PLUGIN")

    def test_a_plugin_for_a_later_abi_is_refused(self) -> None:
        self.build_for_abi(999)
        self.refuses("mica-opt --load-dialect-plugin units.so", "upgrade Mica")

    def test_a_plugin_for_no_abi_is_refused(self) -> None:
        self.build_for_abi(0)
        self.refuses("mica-opt --load-dialect-plugin units.so", "versions 0 to 0")

    def test_a_clashing_name_is_refused(self) -> None:
        self.build(FROZEN.replace("units", "arith"))
        self.refuses("mica-opt --load-dialect-plugin units.so", "'arith'")

    def test_a_faulty_table_names_its_op_and_field(self) -> None:
        self.build(FROZEN.replace('.traits = "pure, commutative"', '.traits = "pure, comutative"'))
        for part in ["units.add", "traits", "comutative"]:
            self.refuses("mica doc units --load-dialect-plugin units.so", part)


class SecondRelease(ScratchTest):
    FOLDER = '"$ROOT/tests/abi/frozen-0.2.0"'
    PLUGINS = "--load-dialect-plugin units.so --load-dialect-plugin panels.so"

    def setUp(self) -> None:
        super().setUp()
        self.shell(f"""for plugin in "$ROOT/tests/abi/frozen/units.c" {self.FOLDER}/panels.c; do
                         cc -shared -fPIC -Werror -I "$BUILD/include" "$plugin" -o "$(basename "$plugin" .c).so"
                       done""")

    def test_the_frozen_files_pass_their_tests(self) -> None:
        self.assertIn("7 passed, 0 failed", self.output(f"mica test {self.PLUGINS} {self.FOLDER}"))

    def test_saved_bytecode_still_reads(self) -> None:
        for name in ["saved-bytecode-still-reads", "bytecode-of-tensors-and-llvm-still-reads"]:
            self.assertEqual(self.output(f"mica-opt {self.PLUGINS} --mlir-print-debuginfo {self.FOLDER}/{name}.mlirbc"),
                             self.output(f"cat {self.FOLDER}/{name}.txt"))

    # What these passes write may improve, so the frozen files hold only their inputs.

    def test_a_structured_op_keeps_its_result_through_tiling_and_bufferization(self) -> None:
        for passes in ["", "--linalg-tile=tile-sizes=1 --one-shot-bufferize --convert-linalg-to-loops"]:
            text = self.output(f"mica-opt {self.PLUGINS} {self.FOLDER}/inputs/energy.mlir {passes}")
            self.assertEqual("panel.energy" in text, not passes)
            self.assertEqual(self.output(f"mica run {self.PLUGINS} -", text), "77\n")

    def test_an_op_is_tiled_and_bufferized_by_its_tables(self) -> None:
        opt = f"mica-opt {self.PLUGINS} {self.FOLDER}/inputs/sort.mlir"
        self.assertRegex(self.output(f"{opt} --linalg-tile=tile-sizes=2"), r"panel.sort .* -> tensor<2x8xf32>")
        text = self.output(f"{opt} --one-shot-bufferize=bufferize-function-boundaries")
        self.assertRegex(text, r"panel.sort .* \(memref<.*\) -> \(\)")
        self.assertNotIn("memref.copy", text)

    def test_ops_reach_llvm_by_their_tables(self) -> None:
        text = self.output(f"mica emit --llvm {self.PLUGINS} {self.FOLDER}/inputs/native.mlir")
        for part in ["extractvalue [2 x i32]", "@llvm.bitreverse", "@llvm.readcyclecounter"]:
            self.assertIn(part, text)
