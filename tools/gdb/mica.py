"""Has gdb show Mica's handles as IR. Load it with `source mica.py`.

The text comes from the library's own printer, which runs in the stopped program. So this needs no debug information of
Mica's and knows every dialect, but cannot work on a core file. Where the printer cannot run, a handle is its address.
"""
import contextlib
import struct
from typing import Iterator, Optional

import gdb
import gdb.printing

LONGEST_TEXT = 200
# The start of a `mica_print_options`, whose first field says how much of it there is.
OPTIONS = struct.Struct("N7?")
WITH_OPTIONS = {"mica_op", "mica_value", "mica_block", "mica_region"}
WITHOUT_OPTIONS = {"mica_type", "mica_attr"}


def call(function: str, *words: int, result: str = "long") -> int:
    """Calls a function of the program whose arguments are all words."""
    signature = f"{result} (*)({', '.join(['long'] * len(words))})"
    return int(gdb.parse_and_eval(f"(({signature}) {function})({', '.join(map(str, words))})"))


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """Keeps breakpoints from stopping the printer, and a handle that points nowhere from ending the program."""
    enabled = [point for point in gdb.breakpoints() if point.enabled]
    unwinds = gdb.execute("show unwindonsignal", to_string=True).strip().endswith("on.")
    gdb.execute("set unwindonsignal on", to_string=True)
    for point in enabled:
        point.enabled = False
    try:
        yield
    finally:
        for point in enabled:
            point.enabled = True
        gdb.execute(f"set unwindonsignal {'on' if unwinds else 'off'}", to_string=True)


def text_of(kind: str, address: int) -> str:
    """The start of what `KIND_print` writes, on one line. Regions inside are left out."""
    size, is_whole = LONGEST_TEXT, kind == "mica_region"
    memory, program = call("calloc", 1, size + 64), gdb.selected_inferior()
    options, mode, text = memory, memory + 48, memory + 56
    # In order: generic, local_scope, locations, verified, stable_ids, users and skip_regions.
    program.write_memory(options, OPTIONS.pack(OPTIONS.size, False, True, False, False, True, False, not is_whole))
    program.write_memory(mode, b"w")
    file, write = call("fmemopen", text, size, mode), int(gdb.parse_and_eval("(long) &mica_write_file"))
    try:
        call(f"{kind}_print", address, *([options] if kind in WITH_OPTIONS else []), write, file, result="char")
        call("fflush", file, result="int")
        written = bytes(program.read_memory(text, size)).split(b"\0")[0]
    finally:
        call("fclose", file, result="int")
        call("free", memory)
    line = " ".join(part.strip() for part in written.decode(errors="replace").splitlines())
    return line + ("..." if len(written) >= size - 1 else "")


class HandlePrinter:
    def __init__(self, kind: str, address: int) -> None:
        self.kind, self.address = kind, address

    def to_string(self) -> str:
        try:
            gdb.selected_inferior().read_memory(self.address, 1)
            with undisturbed():
                text = text_of(self.kind, self.address)
        except gdb.error:
            return hex(self.address)
        return f"{self.address:#x} {text}"


class StringPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def to_string(self) -> object:
        size = int(self.value["size"])
        return self.value["data"].lazy_string(length=size) if size else '""'


def find_printer(value: gdb.Value) -> Optional[object]:
    declared = value.type.strip_typedefs()
    if declared.tag == "mica_str":
        return StringPrinter(value)
    if declared.code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
        return None
    kind = declared.target().strip_typedefs().tag
    if kind not in WITH_OPTIONS | WITHOUT_OPTIONS or not int(value):
        return None
    return HandlePrinter(kind, int(value))


gdb.printing.register_pretty_printer(None, find_printer, replace=True)
