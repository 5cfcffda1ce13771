"""An editor's side of the protocol, for the tests and the benchmark."""
import json
import subprocess
from pathlib import Path
from typing import Any

URI = "file:///test.mlir"


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def place(line: int, column: int) -> dict[str, int]:
    return {"line": line, "character": column}


class Client:
    """Starts a server and keeps one document open in it."""

    def __init__(self, mica: Path, *flags: str, encodings: tuple[str, ...] = ()) -> None:
        self.process = subprocess.Popen([mica, "lsp", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.notices: dict[str, Any] = {}  # The latest of each method.
        offer = {"general": {"positionEncodings": encodings}}
        self.capabilities = self.request("initialize", capabilities=offer)["result"]["capabilities"]

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, message: dict[str, Any]) -> None:
        self.write(frame(json.dumps({"jsonrpc": "2.0"} | message).encode()))

    def read(self) -> bytes:
        size = int(self.output.readline().removeprefix(b"Content-Length: "))
        self.output.readline()
        return self.output.read(size)

    def answer(self) -> Any:
        while "id" not in (message := json.loads(self.read())):
            self.notices[message["method"]] = message["params"]
        return message

    def request(self, method: str, **params: Any) -> Any:
        self.send({"id": 1, "method": method, "params": params})
        return self.answer()

    def ask(self, question: str, **params: Any) -> Any:
        return self.request(f"textDocument/{question}", textDocument={"uri": URI}, **params)

    def tell(self, event: str, document: dict[str, Any], **params: Any) -> None:
        self.send({"method": f"textDocument/{event}", "params": {"textDocument": {"uri": URI} | document} | params})

    def open(self, text: str) -> None:
        self.tell("didOpen", {"text": text, "version": 1})

    def edit(self, start: dict[str, int], end: dict[str, int], text: str) -> None:
        self.tell("didChange", {"version": 2}, contentChanges=[{"range": {"start": start, "end": end}, "text": text}])

    def diagnostics(self) -> Any:
        """Those of the present text, which the server sends before any answer."""
        self.request("$/nothing")
        return self.notices["textDocument/publishDiagnostics"]["diagnostics"]

    def close(self) -> int:
        self.request("shutdown")
        self.send({"method": "exit"})
        self.process.communicate()
        return self.process.returncode
