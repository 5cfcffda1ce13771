"""Positions, bad messages, half-typed text and memory."""
import json
import random
import re
from pathlib import Path

from client import URI, frame, place
from scratch import BUILD
from served import PROGRAM, ServedTest


class Positions(ServedTest):
    TEXT = '// 😀\r\n%a = arith.constant {s = "é😀"} 1 : i32 %b = arith.addi %a, %nope : i32\r\n'

    def check_columns(self, encoding, codec, unit):
        def column(text):
            return len(self.TEXT.split("\r\n")[1].partition(text)[0].encode(codec)) // unit
        self.assertEqual(self.client.capabilities["positionEncoding"], encoding)
        wrong = self.client.diagnostics()[0]["range"]
        self.assertEqual(wrong, {"start": place(1, column("%nope")), "end": place(1, column("%nope") + 5)})
        self.client.edit(wrong["start"], wrong["end"], "%a")
        self.assertEqual(self.client.diagnostics(), [])

    def test_utf16_is_the_default(self):
        self.serve(self.TEXT, encodings=("utf-32",))
        self.check_columns("utf-16", "utf-16-le", 2)

    def test_utf8_is_taken_when_offered(self):
        self.serve(self.TEXT, encodings=("utf-16", "utf-8"))
        self.check_columns("utf-8", "utf-8", 1)

    def test_each_change_in_a_message_counts_from_the_text_that_the_last_one_left(self):
        def position(offset):
            lines = re.split(r"\r\n|\r|\n", text[:offset])
            return place(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        chance, text, changes = random.Random(1), "", []
        for _ in range(400):
            stops = [i for i in range(len(text) + 1) if not text[:i].endswith("\r") or not text.startswith("\n", i)]
            first = chance.randrange(len(stops))
            start, end = stops[first], chance.choice(stops[first:first + 3])
            new = "".join(chance.choices("\r\n 😀1", k=2))
            changes.append({"range": {"start": position(start), "end": position(end)}, "text": new})
            text = text[:start] + new + text[end:]
        self.serve(text)
        wanted = self.ask("semanticTokens/full")
        self.open("")
        self.client.tell("didChange", {"version": 2}, contentChanges=changes)
        self.assertEqual(self.ask("semanticTokens/full"), wanted)
        self.assertGreater(len(wanted["data"]), 100)

    def test_ill_formed_unicode_keeps_its_length(self):
        self.serve('%a = arith.constant {s = "\ud83d"} 1 : oops')
        self.assertEqual(self.client.diagnostics()[0]["range"]["start"], place(0, 33))
        opening = {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": URI, "text": '// X\n"\\FF"'}}}
        self.client.write(frame(json.dumps(opening).encode().replace(b"X", b"\xff")))
        self.assertEqual(self.error_lines(), [1])


class Messages(ServedTest):
    def test_each_bad_message_gets_an_error_and_the_server_goes_on(self):
        self.serve(PROGRAM)
        for data, code in [(frame(b"{"), -32700), (frame(b""), -32700), (frame(b"[" * 100_000), -32700),
                           (frame(b"[1]"), -32600), (frame(b'{"id": {}, "method": "shutdown"}'), -32600),
                           (frame(b'{"id": 1, "method": "initialize"}'), -32600),
                           (frame(b'{"id": 1, "method": "textDocument/hover", "params": 7}'), -32602),
                           (b"noise\r\nContent-Length: -1\r\n\r\n" + frame(b'{"id": 1, "method": "x"}'), -32601),
                           (b"Content-Length: 99999999999999999999999\r\n\r\n{}", -32700),
                           (b'Content-Length: 3\r\n\r\n{"id": 1}', -32700)]:
            with self.subTest(data[:60]):
                self.client.write(data)
                self.assertEqual(self.client.answer()["error"]["code"], code)
                self.assertEqual(len(self.ask("documentSymbol")), 3)
        self.assertEqual(self.client.ask("hover", position=place(-1, 0))["error"]["code"], -32602)
        self.assertIsNone(self.client.ask("hover", position=place(1 << 60, 1 << 60))["result"])

    def test_a_change_that_cannot_be_followed_drops_the_document(self):
        self.serve(PROGRAM)
        self.client.edit(place(3, 0), place(1, 0), "")
        self.assertIn("not open", self.client.ask("formatting")["error"]["message"])
        self.assertIn("reopen", self.client.notices["window/showMessage"]["message"])

    def test_diagnostics_come_unasked_and_go_on_closing(self):
        self.serve("oops")
        self.assertEqual(len(json.loads(self.client.read())["params"]["diagnostics"]), 1)
        self.client.tell("didClose", {})
        self.assertEqual(json.loads(self.client.read())["params"]["diagnostics"], [])

    def test_it_serves_only_after_initialize_and_fails_without_shutdown(self):
        result = self.shell("mica lsp", frame(b'{"id": 1, "method": "shutdown"}').decode(), status=1)
        self.assertIn("-32002", result.stdout)
        self.assertIn("without asking for a shutdown", result.stderr)


class Typing(ServedTest):
    def test_half_typed_text_gets_answers_and_formatting_changes_only_blanks(self):
        self.serve("")
        chance = random.Random(1)
        for _ in range(150):
            cut = chance.randrange(len(PROGRAM))
            rest = chance.choice([cut, cut + 1, PROGRAM.index("\n", cut), len(PROGRAM)])
            self.open(PROGRAM[:cut] + chance.choice(["", "", " ", *'{}"%^@<(\n']) + PROGRAM[rest:])
            where = place(PROGRAM.count("\n", 0, cut), len(PROGRAM[:cut].rpartition("\n")[2]))
            for question in "hover", "completion", "references", "documentSymbol", "semanticTokens/full":
                self.assertIn("result", self.client.ask(question, position=where))
            self.assertEqual(self.applied(self.client.ask("formatting").get("result", [])).split(), self.text.split())

    def resident_kib(self):
        return int(Path(f"/proc/{self.client.process.pid}/status").read_text().split("VmRSS:")[1].split()[0])

    def test_memory_stays_flat_over_edits(self):
        """Each edit brings 20 KB that no text had before, so keeping any of it would take 6 MB."""
        if b"san.so" in (BUILD / "bin/mica").read_bytes():
            self.skipTest("a sanitizer holds on to freed memory, and looks for leaks itself")
        self.serve("\n" + PROGRAM)
        sizes = []
        for number in range(400):
            self.client.edit(place(0, 0), place(1, 0), f'func.func private @f() attributes {{a = "{number:020000}"}}\n')
            self.assertEqual(len(self.ask("documentSymbol")), 4)
            sizes.append(self.resident_kib())
        self.assertLess(sizes[-1] - sizes[100], 2000)
