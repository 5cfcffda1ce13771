"""A plugin of the first release loads in this one, and one that cannot load says what to do."""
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

    def shorten(self, table: str, last: str) -> None:
        pattern = re.compile(rf"(typedef struct {table} \{{.*?\b{last}\b[^;\n]*;).*?;.*?(\n\}} {table};)", re.S)
        [header] = [path for path in self.folder.glob("include/mica/*.h") if pattern.search(path.read_text())]
        header.write_text(pattern.sub(r"\1\2", header.read_text()))

    def passes_its_tests(self) -> None:
        self.assertIn("5 passed, 0 failed", self.output('mica test --load-dialect-plugin units.so "$ROOT/tests/abi/frozen"'))

    def test_the_frozen_plugin_passes_its_tests(self) -> None:
        self.build()
        self.passes_its_tests()

    def test_saved_bytecode_still_reads(self) -> None:
        self.build()
        saved = '"$ROOT/tests/abi/frozen/saved-bytecode-still-reads'
        self.assertEqual(self.output(f'mica-opt --load-dialect-plugin units.so --mlir-print-debuginfo {saved}.mlirbc"'),
                         self.output(f'cat {saved}.txt"'))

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
        self.build("#include <mica/plugin.h>\n#undef MICA_ABI_VERSION\n#define MICA_ABI_VERSION 999\n" + FROZEN)
        self.refuses("mica-opt --load-dialect-plugin units.so", "999")

    def test_a_clashing_name_is_refused(self) -> None:
        self.build(FROZEN.replace("units", "arith"))
        self.refuses("mica-opt --load-dialect-plugin units.so", "'arith'")

    def test_a_faulty_table_names_its_op_and_field(self) -> None:
        self.build(FROZEN.replace('.traits = "pure, commutative"', '.traits = "pure, comutative"'))
        for part in ["units.add", "traits", "comutative"]:
            self.refuses("mica doc units --load-dialect-plugin units.so", part)
