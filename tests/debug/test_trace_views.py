"""How the trace page looks and handles: its layout, colours, drawings and keys."""
from browser import CONTROL, SHIFT, run_in_firefox
from traces import COLLATZ, HALF_A_LAPTOP, PageTest

# The texts whose contrast with what lies behind them is under the 4.5 of WCAG 2.
DIM_TEXTS = """
const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
const linear = (byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
const behind = (shown) => {
  const colour = channels(getComputedStyle(shown).backgroundColor);
  return colour[3] === 0 ? behind(shown.parentElement) : colour;
};
const isDim = (shown) => {
  const ratio = luminance(channels(getComputedStyle(shown).color)) / luminance(behind(shown));
  return Math.max(ratio, 1 / ratio) < 4.5;
};
const hasText = (shown) => [...shown.childNodes].some((child) => child.data?.trim());
all("body *").filter((shown) => shown.checkVisibility() && hasText(shown) && isDim(shown))
  .map((shown) => shown.outerHTML)
"""


class Views(PageTest):
    def width(self, selector):
        return self.page.run(f'all("{selector}")[0].getBoundingClientRect().width')

    def focus(self):
        return self.page.run("document.activeElement.id || document.activeElement.firstChild.textContent")

    def test_half_a_screen_has_one_column_and_panels_that_collapse(self):
        self.trace(COLLATZ)
        self.page.open(self.file, "#pass=2", HALF_A_LAPTOP)
        self.assertTrue(self.page.run('all("header button, #toolbar button, input").filter((each) => each.offsetHeight)'
                                      ".every(isInSight)"))
        self.assertGreater(self.width(".cell"), 640)
        self.search("arith.muli")
        old, new = self.page.run('all(".selected .cell").map((cell) => cell.getBoundingClientRect().toJSON())')
        self.assertEqual((old["left"], old["bottom"]), (new["left"], new["top"]))
        self.page.click("#toggle-details")
        self.assertEqual(self.page.run('all("#scroller")[0].getBoundingClientRect().bottom'), HALF_A_LAPTOP[1])
        self.page.click("#toggle-passes")
        self.page.click(".step", "inline")
        self.page.click("#toggle-columns")
        self.assertEqual((self.step(), self.width(".cell") * 2), ("3. inline", self.width(".row")))
        self.assertTrue(self.page.is_in_sight(".row.selected"))

    def test_no_badge_covers_what_changed(self):
        self.trace("layer.mlir --linalg-generalize-named-ops")
        for size in [(1440, 2000), (1210, 2000), (683, 2000)]:
            self.page.open(self.file, size=size)
            self.assertTrue(self.page.words(".row:has(.why) .differs"))
            self.assertTrue(self.page.run('all(".differs, .why").every(isInSight)'), size)

    def test_all_text_keeps_its_contrast_under_every_highlight(self):
        self.trace(COLLATZ + " --remarks-filter=inline")
        for dark in [False, True]:
            self.page.open(self.file, "#pass=2&search=/arith|%25.8|i32/", dark=dark)
            self.page.click(".added .differs")
            self.assertTrue(self.page.words(".differs.picked") and self.page.words(".found.picked, .type.found"))
            for keys in [[], ["Escape", "Escape", "e"], ["ArrowRight", "n"], ["g"]]:
                self.page.press(*keys)
                self.assertEqual(self.page.run(DIM_TEXTS), [])

    def test_the_drawing_follows_the_selection_zooms_and_opens_a_block_at_any_click(self):
        self.trace(COLLATZ)
        self.page.open(self.file, "#pass=4&view=drawing", HALF_A_LAPTOP)
        self.assertEqual([len(self.page.words(part)) for part in [".node", ".edge", ".edge.back"]], [7, 8, 1])
        for query in ["arith.muli", "return", "cmpi ne"]:
            self.search(query)
            self.assertTrue(self.page.is_in_sight(".node.current .selected", query), query)
        natural = self.width(".node")
        self.page.click("#zoom-in")
        self.assertAlmostEqual(self.width(".node"), natural * 1.25, 1)
        self.page.wheel("#viewport", 100, CONTROL)
        self.assertLess(self.width(".node"), natural * 1.25)
        self.page.click("#zoom")
        self.assertTrue(self.page.run('all(".node").every(isInSight)'))
        for across in [0.02, 0.98]:
            self.page.click(".node", "arith.divui", across)
            self.assertTrue(self.page.is_in_sight(".row.selected", "arith.divui"))
            self.page.go(-1)

    def test_straight_line_code_is_drawn_as_its_data_flow(self):
        self.trace("layer.mlir --cse")
        self.page.open(self.file, "#view=drawing")
        nodes = self.page.run('all(".node").map((node) => [node.lastChild.textContent, node.offsetTop])')
        self.assertEqual([text for text, _ in nodes[:4]],
                         ["tensor<8x16xf32>", "tensor<16x16xf32>", "tensor<8x16xf32>", "f32"])
        self.assertEqual((len(nodes), len(self.page.words(".edge"))), (11, 13))
        tops = [top for _, top in nodes[5:]]
        self.assertEqual(tops, sorted(set(tops)))
        self.page.click(".node", "linalg.generic")
        self.page.press("g")
        self.assertEqual(len(self.page.words(".edge.current")), 4)

    def test_of_a_large_graph_the_part_around_the_selection_is_drawn(self):
        self.write("chain.mlir", "func.func @f() {\ncf.br ^b0\n" + "".join(
            f'^b{n}:\n"x.op{n}"() : () -> ()\ncf.br ^b{n + 1}\n' for n in range(1000)) + "^b1000: return }")
        self.trace("chain.mlir --allow-unregistered-dialect --cse")
        self.page.open(self.file, "#view=drawing&search=op777")
        self.assertTrue(self.page.is_in_sight(".node.current", "x.op777"))
        self.assertIn("blocks 601 to 900 of 1,002", self.page.words("#caption")[0])
        self.page.press("End", "End", "End")
        self.assertTrue(self.page.is_in_sight(".node.current", "return"))

    def test_keys_move_about(self):
        self.trace(COLLATZ)
        self.page.open(self.file)
        for keys, step, op in [("n", "1. cse", "arith.muli"), ("j", "1. cse", "arith.ori"),
                               ("vvd", "1. cse", "arith.muli"),
                               (["Escape", "n", "n"], "2. canonicalize", "arith.constant"),
                               (["ArrowLeft", "Home", "ArrowDown"], "1. cse", "func.func"),
                               (["End", "k", "k"], "1. cse", "return")]:
            self.page.press(*keys)
            self.assertEqual((self.step(), self.selected()), (step, op), keys)
        self.page.press("p", "j", "v", "v", "v")
        self.assertEqual(self.page.words(".selected .picked"), self.page.words(".removed .differs"))
        self.page.press("c")
        folds = len(self.page.words(".skipped"))
        self.page.press("o")
        self.assertEqual(len(self.page.words(".skipped")), folds - 1)
        self.page.click(".skipped")
        self.assertEqual(len(self.page.words(".skipped")), folds - 2)

    def test_the_wheel_reaches_the_end_and_only_a_new_selection_scrolls_back(self):
        self.trace(COLLATZ)
        self.page.open(self.file, "#pass=5&search=llvm.urem", HALF_A_LAPTOP)
        self.page.wheel("#scroller", 5000)
        self.page.press("t")
        self.assertEqual(self.page.words(".row"), ["}"])
        self.page.press("Enter")
        self.assertTrue(self.page.is_in_sight(".row.selected", "llvm.urem"))

    def test_tab_reaches_everything_and_the_focus_stays_where_it_was(self):
        self.trace(COLLATZ + " --remarks-filter=inline")
        self.page.open(self.file, "#pass=3&search=arith.muli")
        self.page.run('addEventListener("focusin", (event) => (event.target.wasReached = true))')
        stops = 'all("button:not(.step), input, summary, .step[aria-current=true]").filter((each) => each.offsetHeight)'
        self.page.click("#search")
        self.page.press("Tab", modifiers=SHIFT)
        self.page.press(*["Tab"] * 50)
        self.assertEqual(self.page.run(f'{stops}.filter((each) => !each.wasReached).length'), 0)
        self.page.click(".step", "inline")
        self.page.press("ArrowUp")
        self.assertEqual((self.step(), self.focus()), ("2. canonicalize", "2. canonicalize1"))
        self.page.press("[")
        self.assertEqual(self.focus(), "scroller")
        self.page.press("Tab", "ArrowDown", "ArrowDown", "ArrowDown", "Enter")
        self.assertEqual((self.step(), self.focus()), ("4. convert-scf-to-cf", "Moved by 4. convert-scf-to-cf"))
        for keys, focus in [("]", "scroller"), ("g", "viewport"),
                            (["?", "Escape"], "viewport"), (["Enter"], "scroller")]:
            self.page.press(*keys)
            self.assertEqual(self.focus(), focus)

    def test_firefox_shows_it_too(self):
        self.trace(COLLATZ)
        seen = run_in_firefox(self.file, """
          const press = (key) =>
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
          having(".step", "scf-to-cf").click();
          Object.assign(all("#search")[0], { value: "arith.muli" }).dispatchEvent(new Event("input"));
          const hit = isInSight(all(".selected .found")[0]);
          press("g");
          return [hit, words(".event b"), all(".node").length, isInSight(all(".node.current")[0]), location.hash];""")
        self.assertEqual(seen[:4], [True, ["Read", "Changed", "Moved", "Erased", "Made in its place"], 7, True])
        self.assertRegex(seen[4], r"^#pass=4&line=\d+&search=arith.muli&view=drawing$")
