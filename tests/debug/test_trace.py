"""What the trace page says of a run: failures, histories, counts and searches, and its address."""
import re

from browser import SHIFT
from scratch import ROOT
from traces import BUGGY, COLLATZ, HALF_A_LAPTOP, PageTest

# For each fault in the manual: its input, the flags that show it, and the op that it is about.
FAULTS = [("distance.mlir", "--canonicalize --check-semantics", "buggy.distance"),
          ("copy.mlir", "--canonicalize --check-handles", "buggy.copy"),
          ("double.mlir", "--canonicalize", "buggy.double"),
          ("sink.mlir", "--sink-constants", "arith.addi")]
MARKUP = "</script><!--<img src=x onerror=alert(1)>&amp;'"


class Trace(PageTest):
    def write_example(self, name):
        manual = (ROOT / "docs/debugging.md").read_text()
        self.write(name, re.search(rf"title={name}\n(.*?)```", manual, re.DOTALL)[1])

    def messages(self):
        return self.page.run('all(".message > div").map((line) => line.textContent)')

    def test_a_failed_run_opens_at_its_pass_with_all_that_the_terminal_showed_in_view(self):
        for name, flags, op in FAULTS:
            with self.subTest(name):
                self.write_example(name)
                terminal = self.trace(f"{name} {BUGGY} --symbol-dce {flags} --cse", status=1)
                self.page.open(self.file, size=HALF_A_LAPTOP)
                self.assertEqual(self.step(), "2. " + flags.split()[0][2:])
                self.assertEqual(self.page.words("#outcome"), [f"Failed in {self.step()}"])
                self.assertEqual(self.messages(), terminal.splitlines())
                self.assertTrue(self.page.run('all(".message > div, .row.selected").every(isInSight)'))
                self.assertEqual(self.selected(), op)

    def test_a_fault_that_is_found_after_the_run_is_filed_under_its_pass(self):
        self.write_example("distance.mlir")
        self.write("private.mlir", self.read("distance.mlir").replace("@f", "private @f"))
        self.trace(f"private.mlir {BUGGY} --cse --canonicalize --cse --canonicalize --check-semantics", status=1)
        self.page.open(self.file)
        self.assertEqual((self.step(), len(self.page.words(".step"))), ("2. canonicalize", 5))
        self.assertIn("changed what @f does", self.messages()[0])

    def test_warnings_and_remarks_are_shown_at_their_passes_and_lead_to_their_ops(self):
        self.write_example("again.mlir")
        terminal = self.trace("again.mlir --cse --inline --remarks-filter-missed=inline --check-semantics")
        self.page.open(self.file)
        self.assertEqual(self.page.words("#outcome, .said"), ["1 warning, 1 remark", "1 warning", "1 remark"])
        warning = self.messages()
        self.page.click("#outcome")
        self.assertEqual((self.step(), warning + self.messages()), ("2. inline", terminal.splitlines()))
        self.page.press("Escape")
        self.page.click(".message .link", "again.mlir:2:3")
        self.assertEqual(self.selected(), "call")

    def test_the_address_serves_back_a_reload_and_a_link(self):
        def view():
            return self.step(), self.page.words(".row.selected code, #inspector h2, #matches")

        self.trace(COLLATZ)
        self.page.open(self.file)
        opened = view()
        self.page.click(".step", "canonicalize")
        self.page.click(".added .differs")
        chosen = view()
        self.search("arith.muli")
        self.page.press("Escape", "j", "j", "t")
        searched, address = view(), self.page.run("location.hash")
        self.page.reload()
        self.assertEqual((view(), self.page.run("document.documentElement.dataset.theme")), (searched, "dark"))
        for distance, expected in [(-1, chosen), (-2, opened), (3, searched)]:
            self.page.go(distance)
            self.assertEqual(view(), expected)
        self.page.open(self.file, address)
        self.assertEqual(view(), searched)
        self.page.open(self.file, "#pass=1&line=99999999999&name=(&view=none&search=%E0%")
        self.assertEqual((self.step(), self.page.words(".selected")), ("1. cse", []))

    def test_a_click_tells_an_ops_source_and_history_through_a_lowering(self):
        self.trace(COLLATZ)
        self.page.open(self.file, "#pass=2")
        self.page.click(".row:has(.added) .removed .op", "arith.muli")
        old, new, why = self.page.words(".selected .differs, .selected .why")
        before, after = self.page.words(".selected code")
        self.assertEqual((before.replace(old, new), why), (after, "fold arith.addi"))
        self.assertEqual(self.page.words("#inspector > code"), ["%triple = arith.muli %x, %three : i32"])
        self.assertEqual(self.page.words(".event > :first-child"),
                         ["Read from the input", "Changed by 2. canonicalize", "Moved by 4. convert-scf-to-cf",
                          "Erased by 5. lower-to-llvm", "Made in its place by 5. lower-to-llvm"])
        self.page.click(".event", "Made in its place")
        self.assertEqual((self.step(), self.selected()), ("5. lower-to-llvm", "llvm.mul"))
        self.page.click(".step", "Input")
        self.assertEqual(self.page.words(".selected code"), [before])

    def lineage_of(self, query, presses):
        """The ops and labels that have defined a value of the last pass, oldest first."""
        self.page.open(self.file, "#pass=2")
        self.search(query)
        self.page.press("Escape", *"v" * presses)
        return self.page.words(".lineage :is(.op, .block)")

    def test_a_block_arguments_history_goes_back_through_lowerings(self):
        self.write("sum.mlir", """
        func.func @sum(%unused: i8, %n: index, %m: memref<?xf32>, %start: f32, %c: i1) -> f32 {
          %zero = arith.constant 0 : index
          %one = arith.constant 1 : index
          %total = scf.for %i = %zero to %n step %one iter_args(%so_far = %start) -> f32 {
            %element = memref.load %m[%i] : memref<?xf32>
            %more = arith.addf %so_far, %element : f32
            scf.yield %more : f32
          }
          %chosen = scf.if %c -> f32 { scf.yield %total : f32 } else { scf.yield %start : f32 }
          return %chosen : f32
        }""")
        self.trace("sum.mlir --convert-scf-to-cf --lower-to-llvm")
        for query, presses, first in [("llvm.fadd", 2, "scf.for"), ("llvm.icmp", 2, "scf.for"),
                                      ("llvm.return", 1, "scf.if"), ("llvm.func @sum", 1, "func.func"),
                                      ("llvm.func @sum", 4, "func.func")]:
            with self.subTest(query, presses=presses):
                self.assertEqual(self.lineage_of(query, presses)[0], first)
        self.page.click(".lineage .event", "Read from the input")
        self.assertRegex(self.page.words(".selected code")[0], self.page.words(".selected .picked")[0] + ": memref")

    def test_counts_of_uses_and_patterns_agree_with_what_a_click_shows(self):
        squares = "".join(f'%s{i} = arith.muli %y, %y : i8\n"x.keep"(%s{i}) {{a = "%2"}} : (i8) -> ()\n'
                          for i in range(35))
        self.write("uses.mlir", f"func.func @f(%x: i8) {{ %y = arith.andi %x, %x : i8\n{squares} return }}")
        self.trace("uses.mlir --allow-unregistered-dialect --canonicalize")
        self.page.open(self.file, size=(1440, 1700))
        self.assertEqual(self.page.words(".tally"), ["fold arith.andi36"])
        self.page.click(".tally")
        self.assertEqual((self.page.words("#matches"), len(self.page.words(".row:has(.hit)"))), (["1 of 36"], 36))
        self.page.click(".added .differs")
        self.assertEqual(self.page.words(".uses, .uses + p"), ["70 uses in 35 lines", "2 uses before this pass"])
        marked_uses = [len(self.page.words(f".cell:{side}-child .picked")) - 1 for side in ["last", "first"]]
        self.assertEqual(marked_uses, [70, 2])
        self.page.click("#inspector .link", "Show more")
        self.assertEqual(len(self.page.words(".uses ~ .use")), 35)

    def test_a_search_says_where_in_the_run_its_hits_come_and_go(self):
        self.trace(COLLATZ)
        self.page.open(self.file)
        for query, step, op, verdict in [
            ("CF.COND_BR", "4. convert-scf-to-cf", "cf.cond_br",
             "The text appears in 4. convert-scf-to-cf and vanishes in 5. lower-to-llvm."),
            ("/llvm.(udiv|urem)/", "5. lower-to-llvm", "llvm.urem",
             "The text appears in 5. lower-to-llvm and stays to the end."),
            ("reuse equiv", "1. cse", "arith.muli", "The pattern touches 2 in 1. cse."),
            ("%same =", "1. cse", "arith.addi",
             "Code from this source is in the input and vanishes in 2. canonicalize."),
            ("collatz.mlir:28", "1. cse", "arith.ori",
             "Code from this source is in the input and vanishes in 2. canonicalize."),
            ("no such thing", "1. cse", "arith.ori", "This is nowhere in the run."),
            ("/(/", "1. cse", "arith.ori", "This is no valid regular expression."),
        ]:
            self.search(query)
            self.assertEqual((self.step(), self.selected(), self.page.words("#findings")), (step, op, [verdict]))
        self.search("arith.ori")
        self.assertEqual(self.page.words(".hits"), ["1", "1", "1", "", "", ""])
        self.page.press("Enter", "Enter")
        self.assertEqual(self.step(), "Input")
        self.page.press("Enter", modifiers=SHIFT)
        self.assertEqual((self.step(), self.page.words(".removed .found")), ("2. canonicalize", ["arith.ori"]))

    def test_a_search_finds_the_names_of_locations(self):
        self.trace("layer.mlir --linalg-generalize-named-ops")
        self.page.open(self.file, "#pass=0&search=encoder")
        self.assertEqual((self.selected(), self.page.words("#inspector > code")), ("linalg.matmul", ["encoder/dense"]))

    def test_each_hit_comes_into_view_also_in_a_fold_or_far_along_a_line(self):
        def op(n):
            word = "hay" if n % 499 else "needle"
            return f'"x.op"() {{a = [{"1, " * 20 * (n // 7)}2], b = "{word}"}} : () -> ()\n'

        self.write("long.mlir", "".join(op(n) if n % 499 < 9 else '"x.op"() : () -> ()\n' for n in range(2000)))
        self.trace("long.mlir --allow-unregistered-dialect --cse")
        for address in ["#pass=1", "#pass=1&changes=only"]:
            self.page.open(self.file, address, HALF_A_LAPTOP)
            self.search("needle")
            for hit in range(1, 6):
                self.assertEqual(self.page.words("#matches"), [f"{hit} of 5"])
                self.assertTrue(self.page.is_in_sight(".selected .found", "needle"), hit)
                self.page.press("Enter")
            self.assertLess(len(self.page.words(".row")), 40)

    def test_markup_in_names_strings_and_messages_stays_text(self):
        self.write("<b>.mlir", f'''func.func @"{MARKUP}"() {{
          "x.{MARKUP}"() {{a = "{MARKUP}", b = #x<"é\\FF">}} : () -> () // {MARKUP}
          return loc("{MARKUP}")
        }}''')
        terminal = self.trace("'<b>.mlir' --allow-unregistered-dialect --cse --check-semantics")
        self.page.open(self.file)
        self.search(f"x.{MARKUP}")
        title, row, heading, source = self.page.words("#title, .row.selected, #inspector h2, #inspector > code")
        self.assertEqual((title, heading, self.messages()), ("<b>.mlir", f'"x.{MARKUP}"', terminal.splitlines()))
        self.assertIn(f'a = "{MARKUP}", b = #x<"é\\FF">', row)
        self.assertTrue(source.endswith(f"// {MARKUP}"))
        self.page.press("Escape", "g", "j")
        self.assertEqual(self.page.words(".node, #inspector > code"), [f'"x.{MARKUP}"', "return", MARKUP])
        self.assertEqual(self.page.words("img, #title b"), [])
        self.assertNotRegex(self.read("trace.html"), "https?://")

    def test_a_logs_page_opens_at_its_error_and_says_that_its_history_is_inferred(self):
        self.write("in.mlir", "".join(f"""
        func.func @{name}(%x: tensor<4xf32>) -> tensor<4xf32> attributes {{a = "{MARKUP}"}} {{
          %dead = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
          %0 = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
          return %0 : tensor<4xf32>
        }}""" for name in "abc"))
        self.shell("mlir-opt-22 in.mlir -p 'builtin.module(func.func(cse,canonicalize),one-shot-bufferize)' "
                   "--mlir-print-ir-after-all 2> log", status=1)
        self.write("log", self.read("log").replace("(canonicalize)", "(<img>)").replace("not bufferized", MARKUP))
        self.shell("mica trace log --input in.mlir -o trace.html")
        self.page.open(self.file)
        self.assertEqual(self.page.words(".step b, img"), ["Input", "1. cse", "2. <img>", "3. one-shot-bufferize"])
        self.assertEqual((self.step(), self.selected()), ("3. one-shot-bufferize", "tosa.exp"))
        self.assertTrue(self.page.is_in_sight(".message > div", f"error: op was {MARKUP}"))
        self.search("tosa.abs")
        self.assertEqual(self.page.words(".event > :first-child"), ["Read from the input", "Erased by 1. cse"])
        self.assertEqual([text for text in self.page.words("#title, h3") if "inferred" in text],
                         ["in.mlir (history inferred from dumps)", "History, inferred from the text"])

    def test_a_trace_that_cannot_be_written_is_refused(self):
        self.refuses("mica-opt fold.mlir --cse --trace-html=no/folder.html", "cannot write no/folder.html")
        self.refuses("mica-opt fold.mlir --cse --trace-html=/dev/full", "No space left")
        self.refuses("mica-opt fold.mlir --split-input-file --trace-html=trace.html", "a trace shows one input")
