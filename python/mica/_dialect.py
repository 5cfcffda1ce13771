"""Dialects in Python. Each op, type or pattern is a part of its own, so a dialect can grow a definition at a time."""
from __future__ import annotations

import linecache
import re
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from . import _graph, _op
from ._attributes import to_constant, to_python
from ._calls import Call, hook
from ._context import Context, Definition, define
from ._errors import Error, Location, caller_location, emit_error, make_loc
from ._handles import Tree
from ._library import Pointer, Table, encode, ffi, from_c, lib, to_str
from ._numbers import read_number, write_number
from ._passes import Pattern, Rewrite, describe, pattern

OpClass = TypeVar("OpClass", bound=type[_op.Op])
Root: TypeAlias = "str | type[_op.Op]"  # Inside `Dialect`, `type` is a method.

_LONGEST_DEFINITION = 40  # How many lines are searched for a member.


# The hooks of an op, each of which calls the method of its class

def _check(call: Call, op: Pointer) -> bool:
    """A refusal becomes a diagnostic, since some who verify, such as the printer, only want to know."""
    try:
        if (checked := _op.wrap(call.tree, op)).check() is False:
            raise checked.error("is refused by its check")
        return True
    except Error as error:
        call.cause = error
        emit_error(call.context, lib.mica_op_loc(op), error.diagnostics[0].message if error.diagnostics else str(error))
        return False


def _one_for_each_result(op: _op.Op, given: object) -> list[Any]:
    results = list(given) if isinstance(given, (tuple, list)) else [given]
    if len(results) != lib.mica_op_result_count(op._pointer):
        raise op.error(f"has {len(op.results)} results, but its hook returned {len(results)}")
    return results


def _fold(call: Call, pointer: Pointer, fold: Pointer) -> bool:
    op, context = _op.wrap(call.tree, pointer), call.tree.context
    folded = op.fold(*[to_python(context, lib.mica_fold_constant(fold, i))
                       for i in range(lib.mica_op_operand_count(pointer))])
    if folded is None:
        return False
    for result, value in zip(op.results, _one_for_each_result(op, folded)):
        if isinstance(value, (_graph.Value, _op.Op)):
            lib.mica_fold_to_value(fold, _graph.to_value(context, value))
        else:
            lib.mica_fold_to_constant(fold, to_constant(context, value, result.type._type))
    return True


def _compute(call: Call, pointer: Pointer, operands: Pointer, results: Pointer) -> object:
    op = _op.wrap(call.tree, pointer)
    computed = op.compute(*[read_number(operands + i, lib.mica_value_type(lib.mica_op_operand(pointer, i)))
                            for i in range(lib.mica_op_operand_count(pointer))])
    if computed is None:
        return lib.MICA_DECLINED
    for i, value in enumerate(_one_for_each_result(op, computed)):
        write_number(results + i, results[i].width, results[i].format, value)
    return lib.MICA_COMPUTED


# A method, the member of the table that calls it, the C type and the body of that, and what it returns if it raises.
_HOOKS: list[tuple[str, str, str, Callable[..., object], object]] = [
    ("check", "verify", "bool(mica_op *)", _check, False),
    ("fold", "fold", "mica_fold_fn", _fold, False),
    ("compute", "compute", "mica_compute_fn", _compute, lib.MICA_DECLINED),
]


def _hooks_of(cls: type[_op.Op]) -> dict[str, Pointer]:
    if not (isinstance(cls, type) and issubclass(cls, _op.Op)):
        raise TypeError("an op is defined by a subclass of mica.Op")
    if cls.verify is not _op.Op.verify:
        raise TypeError("`verify` checks an op and all inside it; call the method with this op's own rules `check`")
    return {member: hook(signature, f"{cls.__name__}.{method}", body, failed)
            for method, member, signature, body, failed in _HOOKS if hasattr(cls, method)}


# Where a mistake in a table is

def _find_member(start: Location, table: Table, member: str, at: Pointer) -> Location:
    """The character `at` of a member if its string stands whole on one line, or else its keyword, or else the start."""
    for line in range(start.line, start.line + _LONGEST_DEFINITION) if member in table.members else ():
        text = encode(linecache.getline(start.file, line))
        if keyword := re.search(rb"\b%b\s*=" % encode(member), text):
            string = table.members[member]
            first, offset = text.find(ffi.string(string), keyword.end()), at - string if at else -1
            is_exact = first >= 0 and 0 <= offset < len(string)
            return Location(start.file, line, 1 + (first + offset if is_exact else keyword.start()))
    return start


def _quote(context: Pointer, location: Location) -> None:
    """Lets diagnostics show the line."""
    session, file = lib.mica_context_session(context), encode(location.file)
    text = linecache.getline(location.file, location.line).rstrip("\n")
    if text and not lib.mica_session_find_source(session, to_str(file), location.line):
        lib.mica_session_add_source(session, file, to_str(encode(text)), location.line)


class Dialect:
    """A dialect, which every context has from now on. docs/tables.md gives the languages of its strings.

    To define a dialect, op or pattern again replaces it in the contexts that are made afterwards. A table is read when
    it is first used, and a mistake in it is then an error at its line of Python.
    """

    def __init__(self, name: str, summary: str = "Is written in Python.", *, depends: str | None = None) -> None:
        self.name = name
        self._sites: dict[str, tuple[Location, Table]] = {}
        locate = ffi.callback("mica_loc(mica_dialect *, char *, char *, char *)", self._locate)
        table = Table("mica_dialect_def", name=name, summary=summary, depends=depends, locate=locate)
        define((name, ""), Definition(lambda context: lib.mica_dialect_register(context._pointer, table.pointer)))

    def _locate(self, dialect: Pointer, name: Pointer, member: Pointer, at: Pointer) -> int:
        if not (site := self._sites.get(from_c(name))):
            return 0
        context, location = lib.mica_dialect_context(dialect), _find_member(*site, from_c(member) if member else "", at)
        _quote(context, location)
        return make_loc(context, location)

    def _add(self, array: str, name: str, table: Table, cls: type[_op.Op] | None = None) -> None:
        part = Table("mica_dialect_def", table, **{array: table.pointer})

        def install(context: Context) -> None:
            lib.mica_dialect_extend(lib.mica_dialect_find(context._pointer, encode(self.name)), part.pointer)
            if cls:
                context._op_classes[name] = cls

        self._sites[name] = caller_location(), table
        check = lib.mica_patterns_canonical if array == "patterns" else None
        define((self.name, f"{array} {name}"), Definition(install), check)

    def _add_table(self, array: str, struct: str, name: str, **members: object) -> None:
        self._add(array, f"{self.name}.{name}", Table(struct, name=f"{self.name}.{name}", **members))

    def op(self, name: str, *, operands: str | None = None, results: str | None = None, attributes: str | None = None,
           regions: str | None = None, successors: str | None = None, where: str | None = None,
           relations: str | None = None, traits: str | None = None,
           format: str | None = None) -> Callable[[OpClass], OpClass]:
        """Makes a subclass of `Op` the class of a new op. These methods of it, which are all optional, are its hooks:

        `check(self)` raises `self.error(...)` if the op is wrong in a way that its table cannot state.
        `compute(self, *numbers)` returns the result for scalar operands. It serves folding and the interpreter.
        `fold(self, *constants)` is given each operand's constant or None, and returns a value, a constant or None.
        """
        def decorate(cls: OpClass) -> OpClass:
            table = Table("mica_op_def", name=f"{self.name}.{name}", operands=operands, results=results,
                          attributes=attributes, regions=regions, successors=successors, where=where,
                          relations=relations, traits=traits, format=format, **_hooks_of(cls), **describe(cls))
            cls._defined_name = f"{self.name}.{name}"
            self._add("ops", cls._defined_name, table, cls)
            return cls

        return decorate

    def type(self, name: str, summary: str, *, parameters: str | None = None, format: str | None = None) -> None:
        """Defines the type `!dialect.name`."""
        self._add_table("types", "mica_attr_def", name, summary=summary, parameters=parameters, format=format)

    def attribute(self, name: str, summary: str, *, parameters: str | None = None, format: str | None = None) -> None:
        """Defines the attribute `#dialect.name`."""
        self._add_table("attrs", "mica_attr_def", name, summary=summary, parameters=parameters, format=format)

    def enum(self, name: str, summary: str, *, cases: str, separator: str | None = None) -> None:
        """Defines the enum `dialect.name`. With a separator, its cases are flags."""
        self._add_table("enums", "mica_enum_def", name, summary=summary, cases=cases, separator=separator)

    def pattern(self, *roots: Root, benefit: int = 0) -> Callable[[Rewrite], Pattern]:
        """As `mica.pattern`, and `canonicalize` applies it."""
        make = pattern(*roots, benefit=benefit)

        def decorate(function: Rewrite) -> Pattern:
            made = make(function)
            self._add("patterns", made.name, made._table)
            return made

        return decorate

    def rule(self, text: str) -> None:
        """Has `canonicalize` apply a rule of docs/patterns.md, such as `(bits.rotl $x (constant 0)) -> $x`."""
        self._add("patterns", text, Table("mica_pattern_def", rule=text))

    def check(self) -> None:
        """Reads all its tables now, and raises one `Error` with every mistake in them."""
        with Context() as context, Call(Tree(context)) as call:
            lib.mica_dialect_check(lib.mica_dialect_find(call.context, encode(self.name)))
