"""libmica, and its strings and tables. The wheel's build makes `declarations.h` from the public headers."""
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import cffi

Pointer: TypeAlias = Any  # Any of cffi's objects.
T = TypeVar("T")

_FOLDER = Path(__file__).parent
ffi: Any = cffi.FFI()
ffi.cdef((_FOLDER / "declarations.h").read_text())
ffi.cdef("""void free(void *); void *dlopen(const char *, int); void *dlsym(void *, const char *); char *dlerror(void);
            int dladdr(void *, void *); int dlclose(void *);""")
NULL = ffi.NULL
libc: Any = ffi.dlopen(None)
try:
    lib: Any = ffi.dlopen(str(_FOLDER / "libmica.so.1"), ffi.RTLD_NOW | ffi.RTLD_GLOBAL)  # Plugins bind to it.
except OSError as failure:
    raise ImportError(f"{failure}\nMica needs the libraries GMP, MPFR and Jansson. "
                      "On Debian, install libgmp10 libmpfr6 libjansson4.") from None


def expect(given: object, wanted: type[T]) -> T:
    if not isinstance(given, wanted):
        raise TypeError(f"expected an object of the class {wanted.__name__}, not {type(given).__name__}")
    return given


def encode(text: str) -> bytes:
    """The IR's strings may hold any bytes, so those that are no UTF-8 go to and fro as they do in file names."""
    return expect(text, str).encode(errors="surrogateescape")


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def from_c(text: Pointer) -> str:
    return decode(ffi.string(text))


def to_str(data: bytes) -> tuple[Pointer, int]:
    """A `mica_str`, to be passed to one call."""
    return ffi.from_buffer(data), len(data)


def from_str(text: Pointer) -> str:
    return decode(ffi.buffer(text.data, text.size)[:])


def printed(context: Pointer, write: Callable[..., bool], *arguments: Pointer) -> str:
    """What a function writes whose last parameters are a `mica_write_fn` and its data."""
    arena = lib.mica_arena_create(context)
    try:
        buffer = lib.mica_buffer_create(arena)
        write(*arguments, lib.mica_write_buffer, buffer)
        return from_str(lib.mica_buffer_text(buffer))
    finally:
        lib.mica_arena_destroy(arena)


def open_library(path: bytes) -> Pointer:
    """A shared object, which is closed when this is dropped."""
    last_error = libc.dlerror  # To look it up clears that error.
    if not (library := libc.dlopen(path, ffi.RTLD_NOW)):
        raise OSError(from_c(last_error()))
    return ffi.gc(library, libc.dlclose)


class Table:
    """One of Mica's tables, as an array that the zeroed table ends, and all that it points to.

    cffi frees what Python no longer refers to, so whatever a member points to in its turn goes in `kept`.
    """

    def __init__(self, struct: str, kept: object = None, /, **members: object) -> None:
        self.kept = kept
        self.members = {name: ffi.new("char[]", encode(value)) if isinstance(value, str) else value
                        for name, value in members.items() if value is not None}
        self.pointer = ffi.new(f"{struct}[2]", [{"size": ffi.sizeof(struct), **self.members}])
