"""The flags that watch passes and write files or reports. Plain dumps and diffs are in tests/ir/debug."""
import re
import xml.etree.ElementTree as xml

from scratch import ScratchTest

NESTED = "-p 'builtin.module(func.func(cse,canonicalize),symbol-dce)'"
BUGGY = "--load-pass-plugin=$BUILD/lib/buggy.so"
TWO_USES = """func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.muli %a, %one : i32
  return %b : i32
}
"""


class Files(ScratchTest):
    def test_dumps_go_to_a_tree_of_files(self) -> None:
        self.write("in.mlir", "".join(f'func.func @"{name}"() {{ return }}\n' for name in ["f", "../f", "..|f"]))
        self.shell(f"mica-opt in.mlir {NESTED} --mlir-print-ir-after=cse,symbol-dce --mlir-print-ir-tree-dir=a/b")
        self.assertEqual(sorted(self.output("cd a/b/builtin_module_no-symbol-name; find . -type f").split()),
                         ["./1_symbol-dce.mlir", "./func_func____f/0_0_cse.mlir", "./func_func____f/0_1_cse.mlir",
                          "./func_func_f/0_0_cse.mlir"])
        self.assertEqual(self.read("a/b/builtin_module_no-symbol-name/func_func_f/0_0_cse.mlir"),
                         "// -----// IR Dump After CSE (cse) //----- //\nfunc.func @f() {\n  return\n}\n\n")
        self.refuses("mica-opt in.mlir --cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir=in.mlir",
                     "cannot write")

    def test_a_graph_keeps_names_and_strings_as_text(self) -> None:
        self.write("in.mlir", r'''func.func @f(%c: i1) {
          %0 = "x.\22];<&lt;\\N"(%c) {"a b" = "\\l\22\0A"} : (i1) -> i1
          cf.cond_br %0, ^done, ^done
        ^done:
          return
        }''')
        picture = self.output("mica-opt --allow-unregistered-dialect in.mlir -o /dev/null "
                              "--view-op-graph=print-control-flow-edges=true 2>graph.dot; dot -Tsvg graph.dot")
        texts = [text.text for text in xml.fromstring(picture).iter("{http://www.w3.org/2000/svg}text")]
        for line in [r'x."];<&lt;\N %arg0', r'"a b" = "\\l\22\0A"', "%0: i1", "^bb1", "cf.cond_br %0"]:
            self.assertIn(line, texts)
        edges = re.findall(r"-> n\d+(.*);", self.read("graph.dot"))
        self.assertEqual((edges.count(""), edges.count(" [style = dashed]")), (2, 8))


class Reproducers(ScratchTest):
    FLAG = "--mlir-pass-pipeline-crash-reproducer=again.mlir"

    def test_a_failure_leaves_a_file_that_fails_again(self) -> None:
        self.refuses(f"mica-opt {BUGGY} --cse --sink-constants {self.FLAG}",
                     "give again.mlir to --run-reproducer", TWO_USES)
        self.assertIn('pipeline: "builtin.module(cse,sink-constants)"', self.read("again.mlir"))
        self.refuses(f"mica-opt {BUGGY} --run-reproducer again.mlir", "left invalid by the pass 'sink-constants'")

    def test_a_local_one_has_only_the_pass_at_fault(self) -> None:
        self.shell(f"mica-opt {BUGGY} --cse --sink-constants {self.FLAG} --mlir-pass-pipeline-local-reproducer",
                   TWO_USES + "func.func @g() { return }", status=1)
        self.assertIn('pipeline: "builtin.module(func.func(sink-constants))"', self.read("again.mlir"))
        self.refuses(f"mica-opt {BUGGY} --run-reproducer again.mlir", "left invalid by the pass 'sink-constants'")

    def local_reproducer_among(self, count: int) -> str:
        others = "".join(f"func.func @g{i}(%x: i32) -> i32 {{ return %x : i32 }}\n" for i in range(count))
        caller = TWO_USES.replace("  %one =", "  %y = call @g3(%x) : (i32) -> i32\n"
                                  "  %m = memref.get_global @table : memref<2xi32>\n  %one =")
        self.shell(f"mica-opt {BUGGY} --sink-constants {self.FLAG} --mlir-pass-pipeline-local-reproducer",
                   f"{others}memref.global @table : memref<2xi32> = dense<7>\n{caller}", status=1)
        self.refuses(f"mica-opt {BUGGY} --run-reproducer again.mlir", "left invalid by the pass 'sink-constants'")
        return self.read("again.mlir")

    def test_a_local_one_does_not_grow_with_the_module(self) -> None:
        self.assertIn("@g4", self.local_reproducer_among(5))
        text = self.local_reproducer_among(40)
        self.assertRegex(text, r"func.func private @g3\(i32\) -> i32")
        self.assertIn("dense<7>", text)
        self.assertNotIn("@g4", text)
        self.assertEqual(re.sub(r":\d+:", "", text), re.sub(r":\d+:", "", self.local_reproducer_among(400)))

    def test_nothing_else_sees_a_local_one_being_made(self) -> None:
        functions = "".join(TWO_USES.replace("@f", f"@f{i}") for i in range(40))
        command = "mica-opt -p 'builtin.module(func.func(canonicalize))' --print-changes"
        self.assertEqual(self.output(f"{command} {self.FLAG} --mlir-pass-pipeline-local-reproducer 2>&1", functions),
                         self.output(f"{command} 2>&1", functions))

    def test_its_text_must_fit_in_the_memory_limit(self) -> None:
        self.write("long.mlir", f'#text = "{"x" * 100_000}"\n' + '"a.b"() {text = #text} : () -> ()\n' * 1000)
        command = "mica-opt long.mlir --allow-unregistered-dialect --cse --memory-limit=20M -o /dev/null"
        self.shell(command)
        self.refuses(f"{command} {self.FLAG}", "passes the memory limit")
        self.shell("test ! -e again.mlir")

    def test_a_killed_run_leaves_one_with_every_option(self) -> None:
        self.shell("cc -shared -fPIC $ROOT/tests/debug/crash.c $(pkg-config --cflags mica) -o crash.so")
        command = "mica-opt --load-pass-plugin=./crash.so"
        self.shell(f"{command} --canonicalize=top-down=false --crash {self.FLAG} || exit",
                   "func.func @fatal() { return }", 137)
        self.assertIn("top-down=false", self.read("again.mlir"))
        self.shell(f"{command} --run-reproducer again.mlir || exit", status=137)
        self.assertEqual(self.output(f"sed s/fatal/mild/ again.mlir | {command} --run-reproducer"),
                         "module {\n  func.func @mild() {\n    return\n  }\n}\n\n")

    def test_success_leaves_things_as_they_were(self) -> None:
        self.shell(f"mica-opt fold.mlir --cse {self.FLAG}; test ! -e again.mlir")
        self.write("again.mlir", "precious")
        self.shell(f"mica-opt fold.mlir {NESTED} {self.FLAG} --mlir-pass-pipeline-local-reproducer")
        self.assertEqual(self.read("again.mlir"), "precious")

    def test_misuse_is_refused(self) -> None:
        self.refuses("mica-opt fold.mlir --run-reproducer", "the input is no reproducer")
        self.refuses("mica-opt fold.mlir --mlir-pass-pipeline-local-reproducer", "name the local reproducer's file")
        self.refuses("mica-opt fold.mlir --cse --mlir-pass-pipeline-crash-reproducer=no/file", "cannot write no/file")


class Reports(ScratchTest):
    def rows(self, flags: str) -> list[tuple[float, str]]:
        report = self.shell(f"cat fold.mlir <(echo // -----) fold.mlir | mica-opt --split-input-file {flags}").stderr
        found = re.findall(r"(?m)\d\.\d{4} \( *([\d.]+)%\)  (?! *\d)(.*)$", report)
        return [(float(share), name) for share, name in found]

    def test_times_nest_as_the_pipeline_does_and_add_up(self) -> None:
        rows = self.rows(f"{NESTED} --mlir-timing")
        self.assertEqual([name for _, name in rows], ["Parser", "'func.func' Pipeline", "  CSE", "  Canonicalizer",
                                                      "SymbolDCE", "Output", "Rest", "Total"])
        self.assertAlmostEqual(sum(share for share, name in rows[:-1] if name[0] != " "), 100, delta=0.5)

    def test_a_list_of_times_has_each_pass_once_and_the_slowest_first(self) -> None:
        rows = self.rows("--cse --loop-invariant-code-motion --cse --mlir-timing --mlir-timing-display=list")[:-2]
        self.assertCountEqual([name for _, name in rows], ["Parser", "CSE", "LoopInvariantCodeMotion", "Output"])
        self.assertEqual([share for share, _ in rows], sorted((share for share, _ in rows), reverse=True))


class Failures(ScratchTest):
    def test_only_the_pass_that_failed_is_dumped_with_its_fault_marked(self) -> None:
        errors = self.shell(f"mica-opt {BUGGY} --cse --sink-constants --mlir-print-ir-after-failure",
                            TWO_USES, 1).stderr
        self.assertEqual(re.findall("IR Dump (.*) //-", errors), ["After SinkConstants Failed (sink-constants)"])
        self.assertRegex(errors, r'"arith.addi"\(%arg0, %1\) .* // error: ')

    def test_the_diff_of_a_failed_pass_keeps_sound_ops_as_they_were(self) -> None:
        errors = self.shell(f"mica-opt {BUGGY} --sink-constants --print-changes", TWO_USES, 1).stderr
        self.assertIn("Changes by sink-constants, which failed ('func.func' operation: @f)", errors)
        self.assertRegex(errors, r"\n    %\d+ = arith.muli")
