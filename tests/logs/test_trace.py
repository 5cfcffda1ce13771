"""`mica trace`, on logs that mlir-opt-22 writes for dialects that Mica lacks."""
import re

from scratch import ScratchTest

TOSA = """
// Written by hand, so names and layout are not the printer's.
func.func @a(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %sum = tosa.add %x, %y
      : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %dead = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  %power = tosa.exp %sum : (tensor<4xf32>) -> tensor<4xf32>
  return %power : tensor<4xf32>
}
func.func private @unused(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %size = tosa.abs %x : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %size : tensor<2x2xf32>
}
func.func private @outside(i32)
"""
LOWER = "-p 'builtin.module(func.func(cse,tosa-to-linalg),symbol-dce,func.func(linalg-fuse-elementwise-ops),cse)'"
LOWERED = ["cse @a", "linalg-fuse-elementwise-ops @a", "symbol-dce", "tosa-to-linalg @a", "tosa-to-linalg @unused"]
GPU = """
func.func @host(%data: memref<8xf32>, %count: index) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %count, %sy = %one, %sz = %one) {
    %value = memref.load %data[%tx] : memref<8xf32>
    %twice = arith.addf %value, %value : f32
    memref.store %twice, %data[%tx] : memref<8xf32>
    gpu.terminator
  }
  return
}
"""
UNBUFFERIZABLE = """func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
"""
C_WARNING = "a.c:1:5: warning: unused [-Wunused]\n    1 | int x;\n      |     ^\n"
AFTER, BEFORE, ONE_THREAD = "--mlir-print-ir-after-all", "--mlir-print-ir-before-all", "--mlir-disable-threading"


def dump(name: str, text: str, moment: str = "After") -> str:
    return f"// -----// IR Dump {moment} Title ({name}) //----- //\n{text}\n\n"


def changes(output: str) -> dict[str, list[str]]:
    """The changed lines under each heading, with no indentation and no numbers in names."""
    found = {}
    for part in output.split("// -----// Changes by ")[1:]:
        heading = re.sub(r" \('[\w.]+' operation:?(.*)\) //----- //", r"\1", part.splitlines()[0])
        lines = re.findall(r"(?m)^([-+]) +(.*)", re.sub(r"(%|\^bb)\d+", r"\1", part))
        found.setdefault(heading, []).extend(map("".join, lines))
    return found


class LogTest(ScratchTest):
    def log(self, source: str, flags: str, status: int = 0) -> str:
        self.write("in.mlir", source)
        self.shell(f"mlir-opt-22 in.mlir {flags} > log 2>&1", status=status)
        return self.read("log")

    def trace(self, log: str | bytes, flags: str = "") -> str:
        (self.folder / "saved").write_bytes(log.encode() if isinstance(log, str) else log)
        return self.output(f"mica trace saved {flags}")


class Dumps(LogTest):
    def test_every_way_to_dump_gives_the_same_changes(self) -> None:
        plain = changes(self.trace(self.log(TOSA, f"{LOWER} {AFTER} {ONE_THREAD}"), "--input in.mlir"))
        self.assertEqual(sorted(plain), LOWERED)
        self.assertEqual(plain["cse @a"], ["-% = tosa.abs % : (tensor<4xf32>) -> tensor<4xf32>"])
        self.assertEqual({line[0] for line in plain["symbol-dce"]}, {"-"})
        scope = f"--mlir-print-ir-module-scope {ONE_THREAD}"
        for flags in [AFTER, f"{AFTER} {BEFORE}", f"{AFTER} --mlir-print-ir-after-change", f"{AFTER} {scope}",
                      f"{AFTER} {BEFORE} {scope}", f"{AFTER} --mlir-print-local-scope"]:
            with self.subTest(flags):
                self.assertEqual(changes(self.trace(self.log(TOSA, f"{LOWER} {flags}"), "--input in.mlir")), plain)
        self.log(TOSA, f"{LOWER} {AFTER} --mlir-print-ir-tree-dir=tree")
        self.assertEqual(changes(self.output("mica trace tree --input in.mlir")), plain)

    def test_locations_say_which_op_has_stayed(self) -> None:
        for flags in "", f"--mlir-print-ir-module-scope {ONE_THREAD}":
            shown = self.trace(self.log(TOSA, f"{LOWER} {AFTER} --mlir-print-debuginfo {flags}"), "--input in.mlir")
            self.assertEqual(sorted(changes(shown)), LOWERED)
            self.assertNotIn("loc(", shown)
            self.assertNotIn("+return % : tensor<4xf32>", changes(shown)["linalg-fuse-elementwise-ops @a"])

    def test_a_dump_before_a_pass_shows_the_work_of_the_last(self) -> None:
        seen = changes(self.trace(self.log(TOSA, f"{LOWER} {BEFORE}")))
        self.assertEqual(sorted(seen), ["cse @a", "linalg-fuse-elementwise-ops", "tosa-to-linalg"])
        self.assertEqual(seen["cse @a"], ["-% = tosa.abs % : (tensor<4xf32>) -> tensor<4xf32>"])

    def test_without_the_input_the_first_dumps_are_the_start(self) -> None:
        shown = self.trace(self.log(TOSA, f"{LOWER} {AFTER}"))
        self.assertEqual(sorted(changes(shown)), LOWERED[1:])
        self.assertEqual({line[0] for line in changes(shown)["symbol-dce"]}, {"-"})
        self.assertIn("give that with --input", shown)

    def test_a_lowered_op_keeps_its_value(self) -> None:
        shown = self.trace(self.log(TOSA, f"{LOWER} {AFTER}"))
        for value in re.findall(r"(?m)^- +(%\d+) = tosa", shown):
            self.assertRegex(shown, rf"(?m)^\+ +{value} = linalg.generic")
        self.assertEqual(shown.count("= tosa."), 3)

    def test_passes_on_kernels_find_them_in_the_module(self) -> None:
        passes = "-p 'builtin.module(gpu-kernel-outlining,gpu.module(gpu.func(cse),convert-gpu-to-nvvm),symbol-dce)'"
        seen = changes(self.trace(self.log(GPU, f"{passes} {AFTER}"), "--input in.mlir"))
        self.assertEqual(list(seen), ["gpu-kernel-outlining", "cse @host_kernel", "convert-gpu-to-nvvm @host_kernel"])
        self.assertEqual([line[:9] for line in seen["cse @host_kernel"]], ["-% = gpu."] * 11)

    def test_ops_without_names_are_told_apart_by_their_text(self) -> None:
        def inner(name: str, extra: str = "") -> str:
            return f"module {{\n  x.func @{name}() {{\n    x.work {name}\n{extra}  }}\n}}"

        def outer(*modules: str) -> str:
            return "\n".join(["module {", "x.top @t", *modules]).replace("\n", "\n  ") + "\n}"

        later = [inner("a"), inner("b", "    x.more\n")]
        log = dump("first", outer(inner("a"), inner("b"))) + dump("inner", later[1]) + dump("inner", later[0])
        self.assertEqual(changes(self.trace(log + dump("last", outer(*later)))), {"inner": ["+x.more"]})

    def test_headings_of_other_releases_are_read(self) -> None:
        titles = ["A (a)", "OldPass", "NewPass: new{depth=2 name=x}", "(anonymous namespace)::Bare ()"]
        log = "".join(f"// -----// IR Dump After {title} //----- //\nx.f @f {{\n  x.op {number}\n}}\n\n"
                      for number, title in enumerate(titles))
        self.assertEqual(list(changes(self.trace(log))), ["OldPass @f", "new @f", "(anonymous namespace)::Bare @f"])


class Failures(LogTest):
    def test_a_failed_pass_is_shown_with_its_error(self) -> None:
        for flags in f"{AFTER} {BEFORE}", "--mlir-print-ir-after-failure":
            log = self.log(UNBUFFERIZABLE, f"--cse --one-shot-bufferize {flags}", status=1)
            shown = self.trace(log, "--input in.mlir")
            self.assertIn("Changes by one-shot-bufferize, which failed", shown)
            self.assertIn(f"in.mlir:2:8: error: op was not bufferized\n{UNBUFFERIZABLE.splitlines()[1]}\n       ^\n"
                          "in.mlir:2:8: note: ", shown)

    def test_invalid_ir_in_generic_form_shows_only_what_changed(self) -> None:
        good = "func.func @f(%arg0: i32) -> i32 {\n  %0 = arith.addi %arg0, %arg0 : i32\n  return %0 : i32\n}"
        broken = """"func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({
^bb0(%arg0: i32):
  %0 = "arith.addi"(%arg0, %arg0) : (i32, i32) -> i32
  %1 = "arith.muli"(%0) : (i32) -> i32
  "func.return"(%0) : (i32) -> ()
}) : () -> ()"""
        seen = changes(self.trace(dump("a", good) + dump("b", broken).replace("Title", "Title Failed")))
        self.assertEqual([line[:17] for line in seen["b, which failed @f"] if "arith" in line or "return" in line],
                         ['+% = "arith.muli"'])

    def test_a_string_in_the_compilers_output_is_no_error(self) -> None:
        log = self.log('func.func @f(%c: i1) {\n  cf.assert %c, "runtime error: bad"\n  return\n}', f"--cse {AFTER}")
        self.assertEqual(self.trace(log, "--input in.mlir"), "")

    def test_what_has_no_dump_is_refused_and_leaves_the_page(self) -> None:
        self.write("page.html", "old")
        for log in "fold.mlir", "/dev/null", ".":
            self.refuses(f"mica trace {log} -o page.html", "--mlir-print-ir-after-all")
        self.refuses("mica trace absent -o page.html", "cannot read 'absent'")
        self.assertEqual(self.read("page.html"), "old")


class Saving(LogTest):
    def setUp(self) -> None:
        super().setUp()
        self.plain = self.log(TOSA, f"{LOWER} {AFTER} {ONE_THREAD} --mlir-print-debuginfo")

    def test_what_terminals_and_services_add_is_ignored(self) -> None:
        failed = self.log(UNBUFFERIZABLE, f"--one-shot-bufferize {AFTER}", status=1)
        forms = {
            "CRLF": lambda number, line: line + "\r",
            "byte order mark": lambda number, line: "\ufeff" * (number == 0) + line,
            "colour": lambda number, line: f"\033[0;1;31m{line[:9]}\033[0m{line[9:]}\033[K",
            "timestamps": lambda number, line: f"job\t2031-01-02T03:04:{number % 60:02}.{number}Z {line}".rstrip(),
            "padded seconds": lambda number, line: f"[{number * 1.5:7.2f}] {line}",
            "indentation": lambda number, line: f"    {line}",
            "build output": lambda number, line: f"[{number}/99] cc a.c\n{C_WARNING}" * (
                "IR Dump" in line or "linalg.yield" in line) + line,
        }
        for log in self.plain, failed:
            expected = self.trace(log)
            for name, form in forms.items():
                with self.subTest(name):
                    saved = "".join(form(*each) + "\n" for each in enumerate(log.splitlines()))
                    self.assertEqual(self.trace(saved), expected)

    def test_a_dump_that_is_cut_short_removes_nothing(self) -> None:
        start = self.plain.rindex("IR Dump After CSE")
        expected = changes(self.trace(self.plain))
        for end in range(self.plain.index("\n", start), self.plain.index("\n} loc", start), 97):
            shown = self.trace(self.plain[:end])
            self.assertEqual(changes(shown), expected)
            self.assertIn("cut short", shown)
        crashed = self.trace(self.plain[:self.plain.index("    return", start)] + "Stack dump:\n #0 0x1234 run()\n")
        self.assertEqual(changes(crashed), expected)
        self.assertIn("Stack dump:", crashed)

    def test_the_first_dump_of_the_module_may_be_the_one_that_is_cut(self) -> None:
        shown = self.trace(self.plain[:self.plain.index("  func.func", self.plain.index("IR Dump After SymbolDCE"))])
        self.assertEqual(sorted(changes(shown)), ["tosa-to-linalg @a", "tosa-to-linalg @unused"])

    def test_a_garbled_heading_is_not_passed_over_in_silence(self) -> None:
        shown = self.trace(self.plain.replace("//----- //", "//----- //[3/9] cc a.c", 1))
        self.assertIn("saved:1:1: warning: this heading is garbled", shown)

    def test_utf_16_and_cr_alone_are_named(self) -> None:
        (self.folder / "wide").write_bytes(self.plain.encode("utf-16"))
        self.refuses("mica trace wide", "'wide' is in UTF-16")
        (self.folder / "old").write_bytes(self.plain.replace("\n", "\r").encode())
        self.refuses("mica trace old", "end in CR alone")


SKEWED = """
func.func @main(%grid: memref<6x6xi32>) {
  %unused = arith.constant 1 : i32
  affine.for %i = 1 to 6 {
    affine.for %j = 0 to 5 {
      %above = affine.load %grid[%i - 1, %j + 1] : memref<6x6xi32>
      affine.store %above, %grid[%i, %j] : memref<6x6xi32>
    }
  }
  return
}
"""


def adder(name: str, amount: int) -> str:
    return (f"func.func @{name}(%arg0: i32) -> i32 {{\n  %c = arith.constant {amount} : i32\n"
            "  %0 = arith.addi %arg0, %c : i32\n  return %0 : i32\n}")


class Semantics(LogTest):
    def test_it_names_the_pass_of_mlirs_that_tiles_against_a_dependence(self) -> None:
        self.log(SKEWED, f"--cse --affine-loop-tile=tile-size=2 --lower-affine {AFTER}")
        self.refuses("mica trace log --check-semantics -o page.html",
                     "error: the pass 'affine-loop-tile' changed what @main does")
        self.assertIn("changed what @main does", self.read("page.html"))

    def test_it_clears_a_sound_pipeline(self) -> None:
        caller = "func.func @top(%m: memref<6x6xi32>) {\n  call @main(%m) : (memref<6x6xi32>) -> ()\n  return\n}"
        passes = "'--pass-pipeline=builtin.module(func.func(cse,lower-affine),inline,convert-scf-to-cf,canonicalize)'"
        self.log(SKEWED + caller, f"{passes} {AFTER}")
        result = self.shell("mica trace log --check-semantics --input in.mlir")
        self.assertEqual(result.stdout + result.stderr, "")

    def test_it_names_the_first_pass_of_the_pipeline_and_not_of_the_log(self) -> None:
        amounts_of = {"f": [1, 1, 2], "g": [1, 2, 2]}
        self.write("log", "".join(dump(name, adder(function, amount)) for function, amounts in amounts_of.items()
                                  for name, amount in zip(["start", "early", "late"], amounts)))
        self.refuses("mica trace log --check-semantics", "log:29:1: error: the pass 'early' changed what @g does")

    def test_a_private_function_may_be_fitted_to_its_callers_and_is_judged_by_them(self) -> None:
        def module(amount: int, result: str) -> str:
            caller = ("func.func @main() -> i32 {\n  %0 = arith.constant 0 : i32\n"
                      "  %1 = call @f(%0) : (i32) -> i32\n  return %1 : i32\n}")
            callee = adder("f", amount).replace("@f", "private @f").replace("return %0", f"return {result}")
            return "\n".join(["module {", callee, caller]).replace("\n", "\n  ") + "\n}"

        self.write("log", dump("a", module(1, "%0")) + dump("fit", module(1, "%c")) + dump("misfit", module(2, "%c")))
        self.refuses("mica trace log --check-semantics", "the pass 'misfit' changed what @main does")

    def test_passes_whose_result_cannot_be_run_are_named_together(self) -> None:
        foreign = adder("f", 1).replace("arith.addi", "other.add")
        self.write("log", dump("start", adder("f", 1)) + dump("out", foreign) + dump("back", adder("f", 2)))
        self.refuses("mica trace log --check-semantics", "one of the passes from 'out' to 'back' changed what @f does")

    def test_no_pass_is_blamed_for_the_start_of_another_compilation(self) -> None:
        def program(amount: int) -> str:
            return (f"memref.global constant @g : memref<i32> = dense<{amount}>\n{adder('f', amount)}\n"
                    "func.func @h() -> i32 {\n  %g = memref.get_global @g : memref<i32>\n"
                    "  %x = memref.load %g[] : memref<i32>\n  %y = call @f(%x) : (i32) -> i32\n"
                    "  %unused = arith.addi %x, %x : i32\n  return %y : i32\n}")

        for passes in "--cse --sccp", "-p 'builtin.module(func.func(sccp,cse),symbol-dce)'":
            for flags in AFTER, BEFORE, f"{BEFORE} {AFTER}", f"{AFTER} {ONE_THREAD} --mlir-print-ir-module-scope":
                self.log("\n// -----\n".join(map(program, [1, 2, 3])), f"--split-input-file {passes} {flags}")
                self.assertIn("put down to another compilation", self.shell("mica trace log --check-semantics").stderr)

    def test_a_fault_in_a_later_compilation_is_found(self) -> None:
        passes = zip(["start", "late"] * 2, [1, 1, 2, 3])
        self.write("log", "".join(dump(name, adder("f", amount)) for name, amount in passes))
        self.refuses("mica trace log --check-semantics", "log:22:1: error: the pass 'late' changed what @f does")

    def test_a_pass_that_only_runs_again_is_blamed_with_a_note(self) -> None:
        passes = zip(["start", "middle", "start", "end"], [1, 1, 2, 2])
        self.write("log", "".join(dump(name, adder("f", amount)) for name, amount in passes))
        self.refuses("mica trace log --check-semantics", "if another compilation starts here")
        self.log(SKEWED, f"--affine-loop-tile=tile-size=2 {AFTER}")
        self.assertNotIn("another", self.shell("mica trace log --check-semantics --input in.mlir", status=1).stderr)

    def test_it_says_what_it_could_not_run(self) -> None:
        self.log(TOSA, f"{LOWER} {AFTER} {ONE_THREAD}")
        self.assertRegex(self.shell("mica trace log --check-semantics --input in.mlir").stderr,
                         r"warning: could not check 3 of 5 changes, such as this by 'cse': .*tosa.add")
