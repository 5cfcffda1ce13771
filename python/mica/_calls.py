"""Crossing into C and back. A call turns diagnostics into exceptions, and carries those of its hooks past the C frames.

Whatever may report a diagnostic, run a hook or use the scratch arena goes inside a `Call`. A context has one outermost
call at a time, so a hook on one of the pass manager's threads knows whose work it is doing.
"""
from __future__ import annotations

import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType
from typing import TYPE_CHECKING, Any

from ._errors import Error, read_diagnostics, read_location, report
from ._handles import Tree, erase_if_loose
from ._library import Pointer, ffi, from_c, lib

if TYPE_CHECKING:
    from ._context import Context


class _Thread(threading.local):
    call: Call | None = None  # The innermost.
    # For each hook that is running: an op, and whether the hook may change what is inside that.
    limits: tuple[tuple[Pointer, bool], ...] = ()

    def __init__(self) -> None:
        # Those that the innermost hook has made in its own context: the tree, and its root, stamp and serial.
        self.clones: list[tuple[weakref.ref[Tree], Pointer, Pointer, int]] = []


_thread = _Thread()
_outermost: dict[Pointer, Call] = {}  # By context.


class Call:
    """A `with` block whose C calls work on one tree."""
    context: Pointer = None
    capture: Pointer = None
    failure: BaseException | None = None  # The first that a hook raised.
    cause: Error | None = None  # What a hook raised that has become a diagnostic.
    rewritten: Pointer = None  # The op inside which patterns are being applied, if that is known.
    anchor: Pointer = None  # The op on which a pipeline is running.

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.outer = _thread.call

    @staticmethod
    def is_inside(context: Context) -> bool:
        call = _thread.call
        while call and call.tree.context is not context:
            call = call.outer
        return call is not None

    def __enter__(self) -> Call:
        context = self.tree.context
        self.is_outermost = not Call.is_inside(context)
        try:
            if self.is_outermost:
                context._lock.acquire()
            self.context = context._pointer
            self.scratch = lib.mica_context_scratch(self.context)
            self.mark = lib.mica_arena_mark(self.scratch)
            self.capture = lib.mica_capture_begin(self.context)
            _thread.call = self
            if self.is_outermost:
                _outermost[self.context] = self
                context._catch_up()
                self.check()
        except BaseException:
            self._leave()
            raise
        return self

    def check(self) -> None:
        """Reports what has happened so far, and raises if that is a failure."""
        if self.failure is not None:
            raise self.failure
        if first := lib.mica_capture_first(self.capture):
            diagnostics = tuple(read_diagnostics(self.context, first))
            ended, self.capture = self.capture, None
            lib.mica_capture_end(ended, False)
            self.capture = lib.mica_capture_begin(self.context)
            report(diagnostics, self.cause)

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        try:
            if kind is None:
                self.check()
        finally:
            self._leave()

    def _leave(self) -> None:
        """Undoes as much of entering as was done, since an interrupt may come at any step."""
        self.failure = self.cause = None  # Their tracebacks lead back here.
        _thread.call = self.outer
        try:
            if self.capture:
                lib.mica_capture_end(self.capture, False)
                lib.mica_arena_rewind(self.scratch, self.mark)
        finally:
            if self.is_outermost:
                _outermost.pop(self.context, None)
                with suppress(RuntimeError):  # It was still waiting for the lock.
                    self.tree.context._lock.release()


def _keep_interrupt(kind: object, error: BaseException, traceback: TracebackType | None) -> None:
    """A signal that came while C was running is raised as the next hook starts, before that can catch it."""
    if _thread.call and _thread.call.failure is None:
        _thread.call.failure = error


def note_clone(tree: Tree) -> None:
    """A clone uses what its original does, so one that a hook drops cannot wait for the next call to be erased."""
    if _thread.limits and lib.mica_op_context(_thread.limits[-1][0]) == tree.context._address:
        _thread.clones.append((weakref.ref(tree), tree.root, tree.stamp, tree.serial))


def erase_dropped_clones() -> None:
    for tree, root, stamp, serial in reversed(_thread.clones):  # A later one may use an earlier one.
        if not tree():
            erase_if_loose(root, stamp, serial)
    _thread.clones = [(tree, root, stamp, serial) for tree, root, stamp, serial in _thread.clones
                      if stamp[0] == serial and not lib.mica_op_block(root)]


def hook(signature: str, title: str, body: Callable[..., Any], failed: object = False,
         limit: Callable[[Call, Pointer], Pointer] | None = None) -> Pointer:
    """A C function that takes an op first, and gives `body` the call and its own arguments.

    It may change only what is inside the op that `limit` gives, or nothing. Once a hook has raised, the rest of the
    call's hooks fail at once.
    """
    def enter(op: Pointer, *arguments: Pointer) -> Any:
        before = _thread.call, _thread.limits, _thread.clones
        call = before[0] or _outermost[lib.mica_op_context(op)]
        if call.failure is not None:
            return failed
        name, loc = lib.mica_op_name(op), lib.mica_op_loc(op)
        try:
            _thread.call, _thread.clones = call, []
            _thread.limits += ((limit(call, op), True) if limit else (op, False),)
            result = body(call, op, *arguments)
            if _thread.clones:
                erase_dropped_clones()
            return result
        except BaseException as error:
            error.add_note(f"in {title}, on '{from_c(name)}' at {read_location(call.context, loc) or 'no location'}")
            if call.failure is None:
                call.failure = error
            return failed
        finally:
            _thread.call, _thread.limits, _thread.clones = before

    return ffi.callback(signature, enter, failed, _keep_interrupt)


def innermost_limit() -> Pointer:
    """The op inside which the running pass or pattern may change the IR."""
    return _thread.limits[-1][0]


def _root_of(op: Pointer) -> Pointer:
    while parent := lib.mica_op_parent(op):
        op = parent
    return op


def check_change(op: Pointer, is_removal: bool = False) -> None:
    """Raises if the C code under a running hook could not bear a change in `op`, or its leaving its place."""
    for limit, may_change in _thread.limits:
        if may_change and lib.mica_op_is_within(op, limit) and not (is_removal and op == limit):
            continue
        if _root_of(op) == _root_of(limit):
            raise Error(f"this hook may change only what is inside its '{from_c(lib.mica_op_name(limit))}'"
                        if may_change else "a hook that checks, folds or computes an op must not change the IR")
