"""Ops. Each name has a subclass of `Op`, whose properties are the fields of its table."""
from __future__ import annotations

from collections.abc import Iterator, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from . import _attributes, _fields, _graph, _notebook, _passes, _running
from ._calls import Call, check_change, note_clone
from ._errors import Error, Location, make_error, make_loc, read_location
from ._handles import Handle, Tree
from ._library import NULL, Pointer, Table, encode, expect, from_str, lib, printed, to_str


def wrap(tree: Tree, address: Pointer) -> Op:
    stamp = lib.mica_op_stamp(address)
    kind = stamp and _fields.kind_of(tree.context, lib.mica_op_kind_of(address))
    op: Op = object.__new__(kind.op_class if stamp else Op)
    Handle.__init__(op, tree, address, stamp)
    op._kind = kind
    return op


def wrap_optional(tree: Tree, address: Pointer) -> Op | None:
    return wrap(tree, address) if address else None


def name_of(kind: str | type[Op]) -> str:
    """A class that defines an op stands for its name."""
    if isinstance(kind, str):
        return kind
    if not hasattr(kind, "_defined_name"):
        raise TypeError(f"expected the name of an op, or a class that defines one, not {kind!r}")
    return kind._defined_name


class Op(Handle):
    """An operation. Its fields are read and set by name, as `op.lhs`, or as `op["name"]` if that name is taken."""
    __slots__ = ("_kind",)
    _kind: _fields.Kind
    _defined_name: ClassVar[str]

    def __init__(self) -> None:
        raise TypeError("ops come from mica.parse and mica.Builder")

    # What it is

    @property
    def name(self) -> str:
        """With its dialect: `arith.addi`."""
        return self._pointer and self._kind.name

    @property
    def location(self) -> Location | None:
        return read_location(self.context._pointer, lib.mica_op_loc(self._pointer))

    @location.setter
    def location(self, location: Location) -> None:
        with self._change() as call:
            lib.mica_op_set_loc(self._pointer, make_loc(call.context, location))

    def has_trait(self, trait: str) -> bool:
        """Traits are spelled as in a table: `commutative`, `terminator`, `pure`."""
        if trait == "pure":
            return self.has_trait("no_effects") and self.has_trait("speculatable")
        return bool(lib.mica_op_has_trait(self._pointer, lib.mica_trait_get(self.context._pointer, encode(trait))))

    @property
    def is_dead(self) -> bool:
        """Whether it is unused and has no effect that matters, so that it can be erased."""
        return bool(lib.mica_op_is_dead(self._pointer))

    # Its parts

    @property
    def operands(self) -> tuple[_graph.Value, ...]:
        return _fields.parts(self, lib.MICA_FIELD_OPERAND, 0, lib.mica_op_operand_count(self._pointer))

    @property
    def results(self) -> tuple[_graph.Value, ...]:
        return _fields.parts(self, lib.MICA_FIELD_RESULT, 0, lib.mica_op_result_count(self._pointer))

    @property
    def result(self) -> _graph.Value:
        """The only one."""
        if (count := lib.mica_op_result_count(self._pointer)) != 1:
            raise ValueError(f"'{self.name}' has {count} results, and not one")
        return _graph.Value(self._tree, lib.mica_op_result(self._address, 0))

    @property
    def regions(self) -> tuple[_graph.Region, ...]:
        return _fields.parts(self, lib.MICA_FIELD_REGION, 0, lib.mica_op_region_count(self._pointer))

    @property
    def successors(self) -> tuple[_graph.Block, ...]:
        return _fields.parts(self, lib.MICA_FIELD_SUCCESSOR, 0, lib.mica_op_successor_count(self._pointer))

    @property
    def attributes(self) -> MutableMapping[str, Any]:
        """Its properties and discardable attributes. Each is read as an `Attr`, and may be set to Python's value."""
        return _Attributes(self)

    def __getitem__(self, name: str) -> Any:
        if name not in self._kind.fields:
            raise KeyError(self._kind.lacks(name))
        return _fields.get(self, self._kind.fields[name])

    def __setitem__(self, name: str, value: Any) -> None:
        if name not in self._kind.fields:
            raise KeyError(self._kind.lacks(name))
        _fields.put(self, self._kind.fields[name], value)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name if name.startswith("_") else self._kind.lacks(name))

    if TYPE_CHECKING:
        def __setattr__(self, name: str, value: Any) -> None: ...

    # Where it is

    @property
    def block(self) -> _graph.Block | None:
        block = lib.mica_op_block(self._pointer)
        return _graph.Block(self._tree, block) if block else None

    @property
    def parent(self) -> Op | None:
        return wrap_optional(self._tree, lib.mica_op_parent(self._pointer))

    @property
    def next(self) -> Op | None:
        return wrap_optional(self._tree, lib.mica_op_next(self._pointer))

    @property
    def previous(self) -> Op | None:
        return wrap_optional(self._tree, lib.mica_op_previous(self._pointer))

    def __iter__(self) -> Iterator[Op]:
        """The ops directly inside it."""
        return (op for region in self.regions for block in region for op in block)

    def walk(self, *kinds: str | type[Op]) -> Iterator[Op]:
        """This op and all inside it, or those of some names, outer ones first.

        They are found before the first is given, so the loop may change the IR at will. Erased ones are passed over.
        """
        with Call(self._tree) as call:
            wanted = {lib.mica_op_kind_get(call.context, to_str(encode(name_of(kind)))) for kind in kinds}
        root = op = self._pointer
        found = []
        while op:
            if not wanted or lib.mica_op_kind_of(op) in wanted:
                found.append(wrap(self._tree, op))
            op = lib.mica_op_walk_next(op, root, True)
        return (op for op in found if op.is_alive)

    @property
    def symbols(self) -> dict[str, Op]:
        """The functions and other symbols directly inside it, by name."""
        return {from_str(lib.mica_attr_string_value(name)): op
                for op in self if (name := lib.mica_symbol_name(op._pointer))}

    # Changing it

    def _change(self, is_removal: bool = False) -> Call:
        check_change(self._pointer, is_removal)
        return Call(self._tree)

    def set_operand(self, position: int, value: _graph.Value | Op) -> None:
        with self._change():
            lib.mica_op_set_operand(self._pointer, position, _graph.to_value(self.context, value))

    def set_successor(self, position: int, block: _graph.Block) -> None:
        with self._change():
            lib.mica_op_set_successor(self._pointer, position, expect(block, _graph.Block)._pointer_in(self.context))

    def replace(self, replacement: _graph.Value | Op | Sequence[_graph.Value | Op]) -> None:
        """Gives the uses of its results to other values, or to the results of another op, and erases it."""
        given = replacement.results if isinstance(replacement, Op) else _fields.listed(replacement)
        with self._change(is_removal=True):
            lib.mica_op_replace(self._pointer, [_graph.to_value(self.context, value) for value in given], len(given))

    def erase(self) -> None:
        """Its results must be unused."""
        with self._change(is_removal=True):
            lib.mica_op_erase(self._pointer)

    def clone(self) -> Self:
        """A deep copy that is in no block, for `Builder.insert` to place.

        It uses the values around the original, and passes refuse to run on those until it is placed, erased or dropped.
        """
        tree = Tree(self.context)
        with Call(self._tree):
            tree.own(lib.mica_op_clone(self._pointer, NULL))
        note_clone(tree)
        if self.parent:
            tree.keep(self._tree)  # It may use values from around this op.
        return wrap(tree, tree.root)  # type: ignore[return-value]

    # Checking, transforming and running it

    def error(self, message: str) -> Error:
        """An exception to raise, with this op's name and location."""
        op = self._pointer
        return make_error(lib.mica_op_context(op), lib.mica_op_loc(op), f"'{self.name}' {message}")

    def verify(self) -> None:
        """Raises `Error` unless it and all inside it are valid."""
        with Call(self._tree):
            lib.mica_op_verify(self._pointer)

    def run_passes(self, pipeline: str) -> None:
        """Verifies it and runs passes in MLIR's notation, such as `inline,func.func(canonicalize,cse)`."""
        _passes.run(self, pipeline)

    def trace(self, pipeline: str) -> _notebook.Trace:
        """The same, and returns a page that shows what each pass did. If they fail, that is the error's `trace`."""
        return _passes.trace(self, pipeline)

    def apply_patterns(self, *patterns: _passes.Pattern | str) -> None:
        """Folds, erases dead ops and applies patterns and rules inside it until none applies, and verifies it."""
        _passes.apply(self, patterns)

    def run(self, function: str, *arguments: Any, step_limit: int = 10_000_000_000) -> Any:
        """Interprets one of this module's functions. Returns its result, a tuple of several, or None."""
        return _running.interpret(self, function, arguments, step_limit)

    def compile(self, function: str) -> _running.Compiled:
        """Compiles one of this module's functions, as it is now, to native code. That takes Clang."""
        return _running.Compiled(self, function)

    # Showing it

    def text(self, *, generic: bool = False, locations: bool = False, color: bool = False) -> str:
        """It is in generic form also if it is not valid. `color` uses a terminal's escape codes."""
        options = Table("mica_print_options", generic=generic, locations=locations, color=color)
        with Call(self._tree) as call:
            return printed(call.context, lib.mica_op_print, self._pointer, options.pointer).rstrip("\n")

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return _notebook.colored(self.text(color=True))

    def _describe(self) -> str:
        return f"op '{self._kind.name}'"


class _Attributes(MutableMapping[str, Any]):
    def __init__(self, op: Op) -> None:
        self._op = op

    def __getitem__(self, name: str) -> _attributes.Attr:
        if not (attr := lib.mica_op_attr(self._op._pointer, encode(name))):
            raise KeyError(name)
        return _attributes.wrap(self._op.context, attr)

    def __setitem__(self, name: str, value: Any) -> None:
        op = self._op
        if value is None and name in op._kind.required:
            raise TypeError(f"'{op.name}' needs its field '{name}'")
        with op._change():
            lib.mica_op_set_attr(op._pointer, encode(name), _fields.to_attribute(op.context, op._kind, name, value))

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self[name] = None

    def __iter__(self) -> Iterator[str]:
        dictionaries = lib.mica_op_properties(self._op._pointer), lib.mica_op_discardable(self._op._pointer)
        return iter([name for dictionary in dictionaries for name, _ in _attributes.entries(dictionary)])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
