"""--trace-html, read in Chromium."""
import re

from browser import open_page
from scratch import ROOT, ScratchTest

PASSES = "--cse --canonicalize --inline --convert-scf-to-cf"


class Trace(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("collatz.mlir", (ROOT / "tests/debug/collatz.mlir").read_text())

    def read_trace(self, arguments: str, script: str, status: int = 0) -> dict:
        self.shell(f"mica-opt {arguments} --trace-html=trace.html -o out.mlir", status=status)
        return open_page(self.folder / "trace.html", f"const seen = {{}}; {script}; return seen;")

    def test_clicks_tell_of_passes_ops_values_and_control_flow(self) -> None:
        seen = self.read_trace(f"collatz.mlir {PASSES}", """
          seen.steps = words(".step b");
          seen.ops = words(".step .faint > :first-child")[0];
          click(having(".step", "canonicalize"));
          const row = having(".row:has(.added)", "arith.muli");
          seen.sides = [...row.querySelectorAll("code")].map((code) => code.textContent.trim());
          seen.marks = [...row.querySelectorAll(".differs, .why")].map((mark) => mark.textContent);
          click(row.querySelector(".added .differs"));
          seen.value = words("#inspector .use");
          seen.source = words("#inspector > code");
          seen.history = words(".event > span");
          click(having(".event", "convert-scf-to-cf"));
          seen.step = words('.step[aria-current="true"] b');
          seen.selected = words(".row.selected .op");
          click(document.getElementById("show-graph"));
          seen.graph = [".node", ".edge", ".edge.back", "rect.selected"].map((selector) => all(selector).length);""")
        self.assertEqual(seen["steps"], ["Input", "1. cse", "2. canonicalize", "3. inline", "4. convert-scf-to-cf"])
        self.assertEqual(seen["ops"], "28 ops")
        old, new, why = seen["marks"]
        self.assertEqual(seen["sides"][0].replace(old, new), seen["sides"][1])
        self.assertEqual(why, "fold arith.addi")
        self.assertEqual(seen["value"], [f"{new} = arith.constant 3 : i32", seen["sides"][1]])
        self.assertEqual(seen["source"], ["%triple = arith.muli %x, %three : i32"])
        self.assertEqual(seen["history"], ["Read from the input", "Changed by 2. canonicalize", "fold arith.addi",
                                           "Moved by 4. convert-scf-to-cf"])
        self.assertEqual((seen["step"], seen["selected"]), (["4. convert-scf-to-cf"], ["arith.muli"] * 2))
        self.assertEqual(seen["graph"], [7, 8, 1, 1])

    def test_keys_and_search_move_about(self) -> None:
        seen = self.read_trace(f"collatz.mlir {PASSES}", """
          const selected = () => words(".row.selected .op")[0], step = () => words('.step[aria-current="true"] b')[0];
          press("n");
          seen.change = [selected(), words(".event > span").slice(1)];
          press("j");
          seen.below = selected();
          press("v"); press("v"); press("d");
          seen.definition = selected();
          press("Escape"); press("n"); press("n");
          seen.later = step();
          press("ArrowLeft");
          seen.earlier = step();
          press("c");
          seen.folded = all(".skipped").length;
          click(all(".skipped")[0]);
          seen.unfolded = all(".skipped").length;
          press("/"); type("ARITH.CMPI");
          seen.found = [selected(), ...words("#matches")];
          press("Enter"); press("Escape");
          const theme = document.documentElement.dataset.theme, colour = () => getComputedStyle(document.body).color;
          seen.colours = [colour(), (press("t"), colour())];""")
        self.assertEqual(seen["change"], ["arith.muli", ["Erased by 1. cse", "reuse equivalent op"]])
        self.assertEqual((seen["below"], seen["definition"]), ("arith.ori", "arith.muli"))
        self.assertEqual((seen["later"], seen["earlier"]), ("2. canonicalize", "1. cse"))
        self.assertEqual(seen["unfolded"], seen["folded"] - 1)
        self.assertEqual(seen["found"][0], "arith.cmpi")
        self.assertRegex(seen["found"][1], r"^[12] of 2$")
        self.assertNotEqual(*seen["colours"])

    def test_markup_in_names_and_strings_stays_text(self) -> None:
        markup = "</script><!--<img src=x onerror=alert(1)>&amp;'"
        self.write("<b>.mlir", f'''func.func @"{markup}"() {{
          "x.{markup}"() {{a = "{markup}", b = #x<"é\\FF">}} : () -> () // {markup}
          return
        }}''')
        seen = self.read_trace("'<b>.mlir' --allow-unregistered-dialect --cse", """
          click(having(".row", '"x.'));
          seen.texts = [words("#title"), words(".row.selected"), words("#inspector h2"), words("#inspector > code")];
          press("g");
          seen.graph = words("#graph text")[0];
          seen.elements = all("img, #title b").length;""")
        title, row, heading, source = (texts[0] for texts in seen["texts"])
        self.assertEqual((title, heading, seen["elements"]), ("<b>.mlir", f'"x.{markup}"', 0))
        self.assertIn(f'a = "{markup}", b = #x<"é\\FF">', row)
        self.assertTrue(source.endswith(f"// {markup}"))
        self.assertTrue(seen["graph"].startswith('"x.</script><!--<img'))
        self.assertEqual(re.findall(r"https?://[^\"]*", self.read("trace.html")), ["http://www.w3.org/2000/svg"])

    def test_a_failed_run_opens_at_the_pass_that_failed(self) -> None:
        self.write("uses.mlir", """func.func @f(%x: i32) -> i32 {
          %one = arith.constant 1 : i32
          %a = arith.addi %x, %one : i32
          %b = arith.muli %a, %one : i32
          return %b : i32
        }""")
        plugin = "--load-pass-plugin=$BUILD/lib/buggy.so"
        seen = self.read_trace(f"uses.mlir {plugin} --cse --sink-constants --canonicalize", """
          seen.steps = words(".step b");
          seen.current = words('.step[aria-current="true"] .bad');
          seen.faults = words(".fault");""", status=1)
        self.assertEqual((seen["steps"], seen["current"]), (["Input", "1. cse", "2. sink-constants"], ["failed"]))
        self.assertRegex(seen["faults"][0], "^// error: ")

    def test_a_large_trace_draws_only_what_is_in_view(self) -> None:
        body = "".join(f"%{i + 1} = arith.{'addi' if i % 10 else 'andi'} %{i}, %{i} : i32\n" for i in range(98))
        functions = (f"func.func @f{n}(%0: i32) -> i32 {{\n{body}return %98 : i32 }}\n" for n in range(1000))
        self.write("large.mlir", "".join(functions))
        seen = self.read_trace("large.mlir " + "--cse --canonicalize " * 10, """
          seen.ops = words(".step .faint > :first-child").slice(0, 3);
          for (let step = 0; step < 20; step++) press("ArrowRight");
          press("/"); type("@f999(");
          seen.found = [words('.step[aria-current="true"] b')[0], words(".row.selected .literal")[0]];
          seen.elements = all("#rows *").length;""")
        self.assertEqual([ops.split(" ops")[0] for ops in seen["ops"]], ["100,001", "100,001", "90,001"])
        self.assertEqual(seen["found"], ["20. canonicalize", "@f999"])
        self.assertLess(seen["elements"], 5000)

    def test_a_trace_that_cannot_be_written_is_refused(self) -> None:
        self.refuses("mica-opt fold.mlir --cse --trace-html=no/folder.html", "cannot write no/folder.html")
        self.refuses("mica-opt fold.mlir --cse --trace-html=/dev/full", "No space left")
        self.refuses("mica-opt fold.mlir --split-input-file --trace-html=trace.html", "a trace shows one input")
