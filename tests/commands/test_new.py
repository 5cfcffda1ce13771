"""What `mica new` refuses. tests/kit builds what it writes."""
from scratch import ScratchTest


class New(ScratchTest):
    def test_the_last_part_of_a_path_names_the_dialect(self) -> None:
        self.shell("mkdir 'my work' && mica new 'my work/poly/'")
        self.assertIn('MICA_DIALECT("poly"', self.read("my work/poly/poly.c"))

    def test_an_existing_folder_is_left_alone(self) -> None:
        self.write("poly/poly.c", "mine")
        self.refuses("mica new poly", "exists already")
        self.assertEqual(self.output("ls -A poly; cat poly/poly.c"), "poly.c\nmine")

    def test_a_name_that_cannot_work_is_refused(self) -> None:
        for name in ["my-dialect", "3d", 'a"b', "a.b", ""]:
            self.refuses(f"mica new '{name}'", "cannot name a dialect")
        self.refuses("mica new arith", "there is a dialect 'arith' already")
        self.refuses("mica new missing/poly", "No such file")
        self.assertEqual(self.output("ls -A"), "fold.mlir\n")

    def test_a_dialect_file_that_cannot_work_is_refused(self) -> None:
        for text, message in [("dialect t\nop t.a\n  traits puer", "t.dialect:4:10: error"),
                              ('dialect a"${b}', "cannot name a dialect"), ("dialect arith", "registered already")]:
            self.write("t.dialect", f"mica-dialect 1\n{text}\n")
            self.refuses("mica new poly --from t.dialect", message)
        self.assertEqual(self.output("ls -A"), "fold.mlir\nt.dialect\n")

    def test_the_test_of_a_project_on_a_dialect_file_needs_that_dialect(self) -> None:
        self.write("t.dialect", "mica-dialect 1\ndialect t\n")
        self.shell("mica new poly --from t.dialect; mica test --dialect-file poly/poly.dialect poly/tests")
        self.shell("mica test poly/tests", status=1)

    def test_a_failed_write_leaves_no_half_project(self) -> None:
        self.refuses("ulimit -f 2; mica new poly", "cannot write")
        self.assertEqual(self.output("ls -A"), "fold.mlir\n")
