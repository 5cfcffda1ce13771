"""A file as people really save it gives the clean file's result, or a message that names the cause."""
import codecs

from scratch import ScratchTest

OPT = "mica-opt --allow-unregistered-dialect"
CLEAN = """// Größe, 大小
#data = dense<[1.5,
  2.5]> : tensor<2xf32>
func.func @f(%x: !far<a,
  b>) {
  "t.op"(%x) {text = "naïve", data = #data} : (!far<a,
  b>) -> () // The end.
  return
}
"""
SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "no final line break": CLEAN.rstrip().encode(),
    "a comment at the very end": (CLEAN + "// bye").encode(),
    "tabs": CLEAN.replace('  "', '\t\t"').replace(" = ", "\t=\t").encode(),
    "a comment in Latin-1": b"// Gr\xf6\xdfe\n" + CLEAN.partition("\n")[2].encode(),
}


class Files(ScratchTest):
    def save(self, data: bytes, name: str = "in.mlir") -> None:
        (self.folder / name).write_bytes(data)

    def errors(self, text: str) -> list[str]:
        self.save(text.encode())
        return self.shell(f"{OPT} in.mlir", status=1).stderr.splitlines()

    def test_each_way_of_saving_gives_the_same_ir(self) -> None:
        wanted = self.output(f"{OPT} | cat -v", CLEAN)
        for way, data in SAVED.items():
            self.save(data)
            self.assertEqual(self.output(f"{OPT} in.mlir | cat -v"), wanted, way)

    def test_errors_are_the_same_too(self) -> None:
        for text in "module { ? }\n", "module {\n  module\n}\n":
            self.assertEqual(self.errors("\ufeff" + text.replace("\n", "\r\n")), self.errors(text))

    def test_an_empty_file_is_an_empty_module(self) -> None:
        for data in b"", codecs.BOM_UTF8, b"\r\n", b"//":
            self.save(data)
            self.assertEqual(self.output("mica-opt in.mlir"), "module {\n}\n\n")

    def test_a_file_that_ends_with_its_last_page_is_read(self) -> None:
        self.save(b"module {}".rjust(1 << 20))
        self.assertEqual(self.output("mica-opt in.mlir"), "module {\n}\n\n")

    def test_a_path_may_hold_any_text(self) -> None:
        self.save(b"?", "größe 1.mlir")
        self.refuses("mica-opt 'größe 1.mlir'", "größe 1.mlir:1:1: error")

    def test_utf_16_is_named(self) -> None:
        for encoding in "utf-16", "utf-16-le", "utf-16-be":
            self.save(CLEAN.encode(encoding))
            self.refuses("mica-opt in.mlir", "UTF-16")

    def test_colour_codes_are_named(self) -> None:
        self.refuses("mica-opt", "colour code", "\x1b[1mmodule\x1b[0m {}")

    def test_bytecode_that_is_cut_short_is_refused_with_an_offset(self) -> None:
        self.save(b"ML\xefR\x0dMLIR22\x00")
        self.refuses("mica-opt in.mlir", "in.mlir: error: at byte 12: the file ends without")

    def test_the_caret_lines_up_under_tabs_and_wide_characters(self) -> None:
        _, line, caret = self.errors('\t"t.op"() {a = "大é", b = %} : () -> ()')
        before = line.expandtabs().index(" %")
        self.assertEqual(caret.expandtabs(), " " * (before + 1) + "^")  # One character takes two cells.

    def test_a_very_long_line_is_shown_in_part(self) -> None:
        filler = "1, " * 200_000
        _, line, caret = self.errors(f"#a = [{filler}#absent, {filler}1]")
        self.assertLess(len(line), 300)
        self.assertEqual(line.index("#absent"), caret.index("^"))
