"""The library against the record of each release, and the comparison against headers that are changed on purpose."""
import re
import shutil
from xml.etree import ElementTree

from record import BASELINES, add_baseline, breaks, exported_symbols, growing_structs, header_text, record, structs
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

    def test_the_library_keeps_the_abi_of_every_release(self) -> None:
        self.assertTrue(BASELINES)
        for baseline in BASELINES:
            if report := breaks(baseline.read_text(), PRESENT):
                self.fail(f"{baseline.name}: {report}")

    def test_a_baseline_is_recorded_only_once(self) -> None:
        add_baseline(BUILD, self.folder / "new.abi")
        self.assertEqual(breaks(self.read("new.abi"), PRESENT), "")
        self.assertRaisesRegex(SystemExit, "raise the version", add_baseline, BUILD, self.folder / "new.abi")

    def test_each_struct_may_grow_or_says_that_it_is_fixed(self) -> None:
        text = "".join(header.read_text() for header in BUILD.glob("include/mica/*.h"))
        fixed = {name for comment, name in re.findall(r"((?://.*\n)+)(?:typedef )?struct (\w+) \{", text)
                 if "layout is fixed" in comment.replace("\n//", "")}
        corpus = ElementTree.fromstring(PRESENT)
        self.assertEqual({name for name in structs(corpus) if name.startswith("mica_")} - growing_structs(corpus), fixed)

    def test_only_a_pointer_with_a_number_is_passed_by_value(self) -> None:
        text = header_text(BUILD / "include")
        prototypes = " ".join(re.findall(r"^MICA_API [^;]*;|^[^;{}#\n]*\(\*\w+\)\([^;]*;", text, re.M))
        by_value = {name for name in re.findall(r"\bstruct (mica_\w+) \{", text)
                    if re.search(rf"\b{name} [\w(]", prototypes)}
        self.assertEqual(by_value, {"mica_str", "mica_index", "mica_value_list"})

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
