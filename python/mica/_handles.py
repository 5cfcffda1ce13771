"""What keeps IR alive while Python refers to it, and notices when it is gone all the same."""
from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ._errors import Error, StaleError
from ._library import NULL, Pointer, lib

if TYPE_CHECKING:
    from ._context import Context


def erase_if_loose(root: Pointer, stamp: Pointer, serial: int) -> None:
    if root and stamp[0] == serial and not lib.mica_op_block(root) and not lib.mica_op_is_used(root):
        lib.mica_op_erase(root)


def _reclaim(context: Pointer, root: Pointer, stamp: Pointer, serial: int, source: Pointer) -> None:
    erase_if_loose(root, stamp, serial)
    lib.mica_session_remove_source(lib.mica_context_session(context), source)


class Tree:
    """Owns a detached op, and the source that it was read from. Each handle into that op refers to this.

    Python may drop it on any thread and in the middle of any call, so the op is erased only as the next call starts.
    """
    root = stamp = source = NULL
    serial = 0

    def __init__(self, context: Context) -> None:
        self.context = context
        self.kept: set[Tree] = set()

    def own(self, root: Pointer) -> None:
        self.root, self.stamp = root, lib.mica_op_stamp(root)
        self.serial = self.stamp[0]

    def keep(self, other: Tree) -> None:
        """For when handles that refer to this tree have come to point into the other."""
        if other is not self:
            self.kept.add(other)

    def __del__(self) -> None:
        if self.root or self.source:
            self.context._garbage.append(
                partial(_reclaim, self.context._address, self.root, self.stamp, self.serial, self.source))


class Handle:
    """An op, region, block or value. Two are equal if they stand for the same thing, also once that is erased."""
    __slots__ = ("_tree", "_address", "_stamp", "_serial")

    def __init__(self, tree: Tree, address: Pointer, stamp: Pointer) -> None:
        if not stamp:
            raise StaleError(f"the {type(self).__name__.lower()} has been erased")
        self._tree = tree
        self._address = address
        self._stamp = stamp
        self._serial: int = stamp[0]

    @property
    def is_alive(self) -> bool:
        """Whether it can still be used: it has not been erased, and its context is open."""
        return self._tree.context._is_open and bool(self._stamp[0] == self._serial)

    @property
    def context(self) -> Context:
        return self._tree.context

    def _describe(self) -> str:
        return type(self).__name__.lower()

    @property
    def _pointer(self) -> Pointer:
        if not self._tree.context._is_open:
            raise StaleError(f"the context of this {self._describe()} has been closed")
        if self._stamp[0] != self._serial:
            raise StaleError(f"this {self._describe()} has been erased")
        return self._address

    def _pointer_in(self, context: Context) -> Pointer:
        if self._tree.context is not context:
            raise Error(f"this {self._describe()} is of another context; give one context to both calls of mica.parse")
        return self._pointer

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle):
            return NotImplemented
        return (self._serial == other._serial and bool(self._address == other._address)
                and self._tree.context is other._tree.context)

    def __hash__(self) -> int:
        return hash(self._address)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<{'' if self.is_alive else 'stale '}{self._describe()}>"
