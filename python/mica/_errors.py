"""Mica's diagnostics, as exceptions and warnings."""
from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import TYPE_CHECKING, NamedTuple

from ._library import Pointer, encode, ffi, from_str, lib, printed, to_str

if TYPE_CHECKING:
    from ._notebook import Trace

_SEVERITIES = {lib.MICA_ERROR: "error", lib.MICA_WARNING: "warning", lib.MICA_REMARK: "remark", lib.MICA_NOTE: "note"}


class Location(NamedTuple):
    """A place in a file. Lines and columns count from one."""
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    """An error, warning, remark or note. As a string it is what `mica-opt` would print."""
    severity: str
    message: str
    location: Location | None
    notes: tuple[Diagnostic, ...]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """Mica refused something."""
    trace: Trace | None = None  #: What the passes had done, if this comes from `Op.trace`.

    def __init__(self, text: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(text)
        self.diagnostics = diagnostics

    @property
    def location(self) -> Location | None:
        """That of the first diagnostic."""
        return self.diagnostics[0].location if self.diagnostics else None


class StaleError(Error):
    """IR was used after it was erased, or after its context was closed."""


class DiagnosticWarning(UserWarning):
    """A warning or remark of Mica's."""


def read_location(context: Pointer, loc: int) -> Location | None:
    span = ffi.new("mica_span *")
    if not lib.mica_loc_find_span(context, loc, span):
        return None
    return Location(from_str(lib.mica_attr_string_value(span.file)), span.line, span.column)


def make_loc(context: Pointer, location: Location) -> int:
    file, line, column = location
    return int(lib.mica_loc_file(lib.mica_attr_string(context, to_str(encode(file))), line, column))


def read_diagnostics(context: Pointer, next_one: Pointer) -> Iterator[Diagnostic]:
    """One, and those that follow it."""
    while next_one:
        yield Diagnostic(_SEVERITIES[lib.mica_diagnostic_severity(next_one)],
                         printed(context, lib.mica_diagnostic_print, next_one, lib.MICA_STYLE_MESSAGE),
                         read_location(context, lib.mica_diagnostic_loc(next_one)),
                         tuple(read_diagnostics(context, lib.mica_diagnostic_first_note(next_one))),
                         printed(context, lib.mica_diagnostic_print, next_one, lib.MICA_STYLE_PLAIN).rstrip("\n"))
        next_one = lib.mica_diagnostic_next(next_one)


def emit_error(context: Pointer, loc: int, message: str) -> None:
    """The message is an argument and no format, so its braces mean nothing."""
    text = to_str(encode(message))
    part = ffi.new("mica_part *", {"kind": lib.MICA_PART_TEXT, "as": {"text": text}})
    lib.mica_diagnostic_emit(lib.mica_diagnostic_create(context, lib.MICA_ERROR, loc, b"{}", part, 1))


def make_error(context: Pointer, loc: int, message: str) -> Error:
    capture = lib.mica_capture_begin(context)
    try:
        emit_error(context, loc, message)
        diagnostic, = read_diagnostics(context, lib.mica_capture_first(capture))
    finally:
        lib.mica_capture_end(capture, False)
    return Error(diagnostic.text, (diagnostic,))


def _find_caller() -> tuple[FrameType, int]:
    """The innermost frame outside this package, and how far out it is."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    return frame, depth


def caller_location() -> Location:
    frame, _ = _find_caller()
    return Location(frame.f_code.co_filename, frame.f_lineno, 1)


def report(diagnostics: tuple[Diagnostic, ...], cause: BaseException | None) -> None:
    """Raises the errors as one, and warns of the rest."""
    errors = tuple(diagnostic for diagnostic in diagnostics if diagnostic.severity == "error")
    for diagnostic in diagnostics:
        if diagnostic.severity != "error":
            warnings.warn(diagnostic.text, DiagnosticWarning, _find_caller()[1])
    if errors:
        raise Error("\n".join(map(str, errors)), errors) from cause
