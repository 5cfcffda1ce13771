"""Reading IR, plugins and dialect files."""
import os
from pathlib import Path

from . import _op
from ._calls import Call
from ._context import Context, Definition, define
from ._handles import Tree
from ._library import NULL, Pointer, encode, expect, ffi, lib, libc, open_library, to_str


def _add_source(context: Context, name: str, data: bytes) -> Pointer:
    return lib.mica_session_add_source(lib.mica_context_session(context._pointer), encode(name), to_str(data), 1)


def parse(source: str | bytes | os.PathLike[str], *, name: str = "<text>", context: Context | None = None) -> _op.Op:
    """Reads and verifies a module: from its text, which locations call `name`, or from the file at a `Path`.

    It gets a context of its own, unless it is given one. It lives as long as anything in it is referred to.
    """
    if isinstance(source, os.PathLike):
        name, source = os.fspath(source), Path(source).read_bytes()
    tree = Tree(expect(context or Context(), Context))
    with Call(tree) as call:
        tree.source = _add_source(tree.context, name, source if isinstance(source, bytes) else encode(source))
        if root := lib.mica_parse_source(call.context, tree.source):
            tree.own(root)
            lib.mica_op_verify(root)
    return _op.wrap(tree, root)


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Gives every context the dialects and passes of a shared object."""
    file = os.fsencode(os.path.abspath(path))
    with Context() as context:
        with Call(Tree(context)) as call:
            lib.mica_plugin_load(call.context, file)
        library = open_library(file)

    def install(context: Context) -> None:  # The plugin has been checked, and its file may be gone by now.
        plugin = ffi.cast("mica_plugin_def *(*)(void)", libc.dlsym(library, b"mica_plugin"))()
        plugin.load(context._pointer, plugin.user_data)

    define(("", f"plugin {os.path.abspath(path)}"), Definition(install))


def load_dialect_file(path: str | os.PathLike[str]) -> None:
    """Gives every context the dialect in a dialect file, as that is now."""
    name, data = os.fspath(path), Path(path).read_bytes()
    define(("", f"file {os.path.abspath(path)}"),
           Definition(lambda context: lib.mica_dialect_load(context._pointer, _add_source(context, name, data), NULL)))
