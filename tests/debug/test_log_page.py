"""The page that `mica trace` writes, read in Chromium."""
from browser import open_page
from scratch import ScratchTest

MARKUP = "</script><img src=x onerror=alert(1)>"
SOURCE = """func.func @NAME(%x: tensor<4xf32>) -> tensor<4xf32> attributes {note = "MARKUP"} {
  %dead = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  %0 = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
""".replace("MARKUP", MARKUP)


class LogPage(ScratchTest):
    def test_it_has_a_step_for_each_pass_and_opens_at_the_error_with_the_logs_text_as_text(self) -> None:
        self.write("in.mlir", "".join(SOURCE.replace("NAME", name) for name in "abc"))
        self.shell("mlir-opt-22 in.mlir -p 'builtin.module(func.func(cse,canonicalize),one-shot-bufferize)' "
                   "--mlir-print-ir-after-all 2> log", status=1)
        self.write("log", self.read("log").replace("(canonicalize)", "(<img>)").replace("not bufferized", MARKUP))
        self.shell("mica trace log --input in.mlir -o trace.html")
        steps, images, text = open_page(self.folder / "trace.html",
                                        'return [words(".step b"), all("img").length, document.body.innerText];')
        self.assertEqual(steps, ["Input", "1. cse", "2. <img>", "3. one-shot-bufferize"])
        self.assertEqual(images, 0)
        self.assertIn(f"error: op was {MARKUP}", text)
        self.assertIn("inferred", text)
