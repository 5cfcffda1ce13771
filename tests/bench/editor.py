"""How soon `mica lsp` answers on a long file."""
import json
import statistics
import sys
import time
from typing import Any

from measure import ROOT, Setup, Table, duration

sys.path.append(str(ROOT / "tests/lsp"))
from client import URI, Client, place  # noqa: E402

LINES, FUNCTION_LINES, LIMIT, TURNS = 10_000, 20, 0.050, 7
VALUE, OP = place(3, 20), place(3, 14)
QUESTIONS: dict[str, dict[str, Any]] = {
    "definition": {"position": VALUE}, "references": {"position": VALUE}, "hover": {"position": OP},
    "completion": {"position": place(3, 7)}, "rename": {"position": VALUE, "newName": "renamed"},
    "documentSymbol": {}, "semanticTokens/full": {}, "formatting": {}}


def function_text(index: int) -> str:
    """Its last line is out of place, for formatting to mend."""
    last = FUNCTION_LINES - 4
    lines = [f"func.func @f{index}(%x: i32) -> i32 {{", f"  %0 = call @f{index // 2}(%x) : (i32) -> i32",
             *(f"  %{i} = arith.{'muli' if i % 3 else 'addi'} %{i - 1}, %x : i32" for i in range(1, last + 1)),
             f"  return %{last} : i32", " }"]
    return "".join(f"{line}\n" for line in lines)


def time_after_edit(client: Client, question: str | None) -> tuple[float, bool]:
    """Seconds until the answer, or with no question the diagnostics, and whether that is what a valid file gets."""
    start = time.perf_counter()
    client.edit(place(0, 0), place(0, 0), " ")
    if question:
        client.send({"id": 1, "method": f"textDocument/{question}",
                     "params": {"textDocument": {"uri": URI}} | QUESTIONS[question]})
    messages = [client.read() for _ in range(2 if question else 1)]
    seconds = time.perf_counter() - start
    diagnostics, *answers = map(json.loads, messages)
    return seconds, not diagnostics["params"]["diagnostics"] and all(answer.get("result") for answer in answers)


def editor(setup: Setup) -> Table:
    table = Table(["After an edit", "Time"])
    client = Client(setup.build / "bin/mica")
    client.open("".join(map(function_text, range(max(1, int(LINES * setup.scale) // FUNCTION_LINES)))))
    client.diagnostics()
    for row in filter(setup.wants, ["diagnostics", *QUESTIONS]):
        times, answered = zip(*(time_after_edit(client, row if row in QUESTIONS else None)
                                for _ in range(TURNS * setup.runs)))
        seconds = statistics.median(times)
        table.add(row, duration(seconds),
                  fault="no answer" if not all(answered) else "too slow" if seconds > LIMIT else None)
    client.close()
    return table
