"""Contexts, and the definitions that all of them get.

A context is made in some microseconds and frees all at once, so each module has its own unless it is told to share.
That is why dialects, passes and plugins are defined for the whole process, and each context installs those it lacks.
"""
from __future__ import annotations

import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from . import _attributes
from ._calls import Call
from ._errors import Error, StaleError
from ._handles import Tree
from ._library import Pointer, lib

if TYPE_CHECKING:
    from ._fields import Kind
    from ._op import Op


class Definition(NamedTuple):
    install: Callable[[Context], object]  # It keeps its tables alive.
    replaces: bool = False  # Whether it takes the place of an earlier one in the contexts that have that.


Key = tuple[str, str]  # A dialect's name, and what of it is defined: nothing for the dialect itself.
_definitions: dict[Key, Definition] = {}  # It is replaced and never changed, so a context can tell if it is behind.
_defining = threading.RLock()


def define(key: Key, definition: Definition, check: Callable[[Pointer], object] | None = None) -> None:
    """Adds a definition, unless a new context refuses it. A dialect that is defined anew starts empty."""
    global _definitions
    with _defining, Context() as trial:
        kept = {other: value for other, value in _definitions.items() if (other[0], "") != key}
        trial._pinned = kept | {key: definition}
        with Call(Tree(trial)):
            if check:
                check(trial._pointer)
        _definitions = trial._pinned


def _destroy(context: Pointer) -> None:
    session = lib.mica_context_session(context)
    lib.mica_context_destroy(context)
    lib.mica_session_destroy(session)


class Context:
    """Owns IR, types and attributes. Modules need to share one only if ops are to move between them.

    It is freed once nothing in it is referred to, or by `close` or the end of a `with` block. `threads` is the most
    that a pipeline may use, or zero for one on each core. `allow_unregistered` admits ops that no dialect defines.
    """

    def __init__(self, *, allow_unregistered: bool = False, threads: int = 0) -> None:
        session = lib.mica_session_create(b"python")
        lib.mica_session_set_option(session, lib.MICA_OPTION_ALLOW_UNREGISTERED, allow_unregistered)
        lib.mica_session_set_option(session, lib.MICA_OPTION_THREADS, threads)
        self._address = lib.mica_context_create(session)
        self._is_open = True
        self._destroy = weakref.finalize(self, _destroy, self._address)
        self._destroy.atexit = False  # Other threads may be using it then.
        self._lock = threading.RLock()  # Held by the outermost call.
        self._garbage: list[Callable[[], None]] = []
        self._pinned: dict[Key, Definition] | None = None  # To have in place of the process's definitions.
        self._seen: dict[Key, Definition] = {}
        self._installed: dict[Key, list[Definition]] = {}
        self._op_classes: dict[str, type[Op]] = {}
        self._kinds: dict[Pointer, Kind] = {}
        lib.mica_dialect_register_all(self._address)

    @property
    def _pointer(self) -> Pointer:
        if not self._is_open:
            raise StaleError("the context has been closed")
        return self._address

    def _catch_up(self) -> None:
        """Does what has to wait until no call is running."""
        while self._garbage:
            self._garbage.pop()()
        wanted = self._pinned or _definitions
        if wanted is self._seen:
            return
        for key, definition in wanted.items():
            versions = self._installed.setdefault(key, [])
            if not versions or (definition.replaces and versions[-1] is not definition):
                versions.append(definition)
                definition.install(self)
        self._seen = wanted

    @property
    def memory(self) -> int:
        """The bytes that it holds."""
        with Call(Tree(self)):
            return int(lib.mica_context_memory(self._pointer))

    def type(self, text: str) -> _attributes.Type:
        """The type that is written so, such as `tensor<4xf32>`."""
        return _attributes.Type(self, lib.mica_type_as_attr(_attributes.to_type(self, text)))

    def attribute(self, text: str) -> _attributes.Attr:
        """The attribute that is written so, such as `1 : i8`."""
        return _attributes.wrap(self, _attributes.read(self, lib.mica_attr_from_text, text))

    def close(self) -> None:
        """Frees all that it owns. To use any of that afterwards raises `StaleError`."""
        if Call.is_inside(self):
            raise Error("a hook cannot close the context that is running it")
        with self._lock:
            self._is_open = False
            self._destroy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a context and its IR cannot be copied or pickled; clone an op, or take its text")

    def __enter__(self) -> Context:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
