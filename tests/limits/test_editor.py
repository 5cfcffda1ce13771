"""Both sides of the limits of `mica lsp`."""
from lsp.client import Client, place
from scratch import BUILD, ScratchTest


class Editor(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.client = Client(BUILD / "bin/mica", "--allow-unregistered-dialect")
        self.addCleanup(lambda: self.assertEqual(self.client.close(), 0))

    def count_diagnostics(self, text: str) -> int:
        self.client.open(text)
        return len(self.client.diagnostics())

    def test_a_message_has_256_mib(self) -> None:
        """The body of a longer one is not waited for, so the next header is found."""
        self.client.write(b"Content-Length: %d\r\n\r\n" % (2**28 + 1))
        self.assertEqual(self.client.answer()["error"]["code"], -32700)
        self.assertEqual(self.client.request("$/nothing")["error"]["code"], -32601)

    def test_the_parser_reports_100_errors(self) -> None:
        for count in 100, 101:
            broken = "".join(f"func.func @f{i}() {{\n  ?\n}}\n" for i in range(count))
            self.assertEqual(self.count_diagnostics(broken), 100)

    def test_there_are_1000_diagnostics_and_notes(self) -> None:
        for count in 500, 501:  # Each error has a note.
            invalid = "".join(f"func.func @f{i}() -> i1 {{\n  return\n}}\n" for i in range(count))
            self.assertEqual(self.count_diagnostics(invalid), 500)

    def test_a_list_of_500_completions_is_incomplete(self) -> None:
        for count, shown in (499, 499), (501, 500):
            self.client.open("".join(f"func.func private @f{i}()\n" for i in range(count)) + '"t.op"() {a = @f')
            found = self.client.ask("completion", position=place(count, 16))["result"]
            self.assertEqual((len(found["items"]), found["isIncomplete"]), (shown, count > shown))

    def test_a_type_is_quoted_up_to_1000_bytes(self) -> None:
        for size in 1000, 1001:
            self.client.open(f"func.func private @f(!t.{'x' * (size - len('(!t.) -> ()'))})")
            self.assertEqual(self.client.ask("documentSymbol")["result"][0]["detail"].endswith("..."), size > 1000)

    def test_ops_are_indented_100_levels(self) -> None:
        for depth in 100, 101:
            self.client.open("module {\n" * depth + '"t.op"() : () -> ()\n' + "}\n" * depth)
            self.assertEqual(max(len(edit["newText"]) for edit in self.client.ask("formatting")["result"]), 200)
