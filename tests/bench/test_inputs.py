"""The benchmark's inputs and loops work, and its report goes into the manual."""
import shlex
from xml.etree import ElementTree

import bench
import editor
import library
import page
import programs
import report
from jobs import C_PROGRAM, JOBS, SHAPES, imported
from measure import Setup, Table
from scratch import BUILD, ROOT, ScratchTest


class Inputs(ScratchTest):
    def test_every_job_runs(self) -> None:
        self.write("small.c", "int twice(int x) { return 2 * x; }")
        small = imported(self.folder / "small.c")
        for job, (kind, flags) in JOBS.items():
            with self.subTest(job):
                self.assertIn(".func @", self.output(f"mica-opt --allow-unregistered-dialect {shlex.join(flags)}",
                                                     small if kind == C_PROGRAM else programs.generate(kind, 0.003)))

    def test_every_shape_runs(self) -> None:
        for name, (write, _, flags) in SHAPES.items():
            with self.subTest(name):
                self.assertIn(".func @", self.output(f"mica-opt --allow-unregistered-dialect {shlex.join(flags)}",
                                                     "\n".join(write(10))))

    def test_every_loop_of_the_api_does_its_work(self) -> None:
        checksums = [int(line.split("\t")[2]) for line in self.output("bench-api 2000 1").splitlines()]
        self.assertEqual(checksums, [4001, 2002, 2000, 1, 2001, 1, 2000, 2000, 2, 2, 2000, 2000, 100])

    def test_both_forms_of_a_file_are_timed(self) -> None:
        lines = self.output("mica-opt fold.mlir --emit-bytecode -o binary; bench-reading 1 binary fold.mlir").splitlines()
        self.assertEqual(len(lines), 2)
        self.assertEqual(*(line.split()[1] for line in lines))

    def test_each_twin_prints_what_its_program_does_at_another_size(self) -> None:
        for name in library.FLINT_SIZES:
            self.write("program", library.flint_program(name, 7))
            self.assertEqual(self.output('flintc program | mica run --load-dialect-plugin "$BUILD/lib/flint.so" '
                                         '--flint-lower --entry start -'),
                             self.output(f'python3 "$ROOT/tests/bench/twins.py" {name} 7'))

    def test_the_pipeline_of_the_page_runs(self) -> None:
        self.assertIn("llvm.func @", page.write_trace(Setup(BUILD, self.folder, 0.01, 1, 1, ("",))).read_text())

    def test_the_editor_gets_every_answer(self) -> None:
        table = editor.editor(Setup(BUILD, self.folder, 0.004, 1, 1, ("",)))
        self.assertEqual([fault for fault in table.faults if "no answer" in fault], [])

    def test_the_manual_has_a_place_for_every_section(self) -> None:
        self.write("page.md", (ROOT / "docs/performance.md").read_text())
        for name in bench.SECTIONS:
            report.write(self.folder / "page.md", name, Table(["Job", "Time"], [[name, "1 s"]], bars={"a<b": 2}))
            self.assertIn(f"| {name} | 1 s |\n<!-- end -->", self.read("page.md"))
        self.assertIn("a<b", ElementTree.fromstring(self.read("page.svg")).itertext())
