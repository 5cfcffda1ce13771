"""A test with a running server. Places are named by their text, in which `|` marks the cursor."""
from client import Client, place
from scratch import BUILD, ScratchTest

PROGRAM = """\
#map = affine_map<(d0) -> (d0 + 1)>
!real = f32
module @inner {
  func.func private @twice(i32) -> i32
}
func.func @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
func.func @main(%x: i32, %i: index, %r: !real) -> i32 {
  cf.br ^define
^use:
  return %late : i32
^define:
  %next = affine.apply #map(%i)
  %pair:2 = arith.addui_extended %x, %x : i32, i1
  %late = call @twice(%pair#0) {also = @inner::@twice, again = @twice} : (i32) -> i32
  %more = call @twice(%late) {again = @twice} : (i32) -> i32
  cf.br ^use
}
"""


class ServedTest(ScratchTest):
    def serve(self, text, *flags, **options):
        self.client = Client(BUILD / "bin/mica", *flags, **options)
        self.addCleanup(lambda client=self.client: self.assertEqual(client.close(), 0))
        self.open(text)

    def open(self, text):
        self.text = text
        self.client.open(text)

    def at(self, marked):
        before = self.text[:self.text.index(marked.replace("|", "")) + marked.index("|")]
        return place(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)

    def ask(self, question, marked=None, **params):
        return self.client.ask(question, **params, **({"position": self.at(marked)} if marked else {}))["result"]

    def refusal(self, question, marked, **params):
        return self.client.ask(question, position=self.at(marked), **params)["error"]["message"]

    def applied(self, edits):
        lines = self.text.splitlines(keepends=True) + [""]
        for edit in reversed(edits):
            start, end = edit["range"]["start"], edit["range"]["end"]
            line = lines[start["line"]]
            lines[start["line"]] = line[:start["character"]] + edit["newText"] + line[end["character"]:]
        return "".join(lines)

    def error_lines(self):
        return [found["range"]["start"]["line"] for found in self.client.diagnostics()]
