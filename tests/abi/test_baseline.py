"""The library against the record of the last release, and the comparison against headers that are changed on purpose."""
import re
import shutil

from record import BASELINE, breaks, exported_symbols, header_text, record
from scratch import BUILD, ScratchTest

FUNCTIONS = exported_symbols(BUILD / "lib/libmica.so")
PRESENT = record(BUILD / "include", FUNCTIONS)
LAST_FIELD = "} mica_op_def;"


class Baseline(ScratchTest):
    def breaks_after(self, *edits: tuple[str, str, str]) -> str:
        include = shutil.copytree(BUILD / "include", self.folder / "include", dirs_exist_ok=True)
        for header, old, new in edits:
            text = self.read(f"include/mica/{header}")
            self.assertIn(old, text)
            self.write(f"include/mica/{header}", text.replace(old, new, 1))
        return breaks(PRESENT, record(include, FUNCTIONS))

    def test_the_library_keeps_the_recorded_abi(self) -> None:
        if report := breaks(BASELINE.read_text(), PRESENT):
            self.fail(report)

    def test_the_library_exports_what_the_headers_declare(self) -> None:
        declared = re.findall(r"^MICA_API [^;(]*?(mica_\w+)\(", header_text(BUILD / "include"), re.M)
        self.assertEqual(set(declared), set(FUNCTIONS))

    def test_additions_are_admitted(self) -> None:
        self.assertEqual(self.breaks_after(("dialect.h", LAST_FIELD, "const char *more;" + LAST_FIELD),
                                           ("context.h", "} mica_option;", "MICA_OPTION_MORE } mica_option;")), "")
        self.assertEqual(breaks(record(BUILD / "include", FUNCTIONS[1:]), PRESENT), "")

    def test_a_removed_function_is_caught(self) -> None:
        self.assertIn(FUNCTIONS[0], breaks(PRESENT, record(BUILD / "include", FUNCTIONS[1:])))

    def test_a_changed_parameter_is_caught(self) -> None:
        self.assertIn("mica_op_operand", self.breaks_after(
            ("ir.h", "mica_op_operand(const mica_op *op, size_t", "mica_op_operand(const mica_op *op, int")))

    def test_a_field_in_the_middle_of_a_table_is_caught(self) -> None:
        self.assertIn("mica_op_def", self.breaks_after(("dialect.h", "mica_fold_fn fold;", "void *more; mica_fold_fn fold;")))

    def test_growth_hides_no_other_change(self) -> None:
        self.assertIn("mica_op_def", self.breaks_after(("dialect.h", LAST_FIELD, "const char *more;" + LAST_FIELD),
                                                       ("dialect.h", "bool (*verify)(", "bool (*verify)(int, ")))

    def test_a_fixed_layout_may_not_grow(self) -> None:
        self.assertIn("mica_range", self.breaks_after(("ir.h", "} mica_range;", "size_t more; } mica_range;")))

    def test_a_renumbered_constant_is_caught(self) -> None:
        self.assertIn("MICA_TRAIT_CAST", self.breaks_after(("interfaces.h", "MICA_TRAIT_CAST,", "MICA_X, MICA_TRAIT_CAST,")))
