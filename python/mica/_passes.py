"""Passes and patterns that are Python functions, and running them beside those in C."""
from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

from . import _builder, _op
from ._calls import Call, erase_dropped_clones, hook, innermost_limit
from ._context import Context, Definition, define
from ._errors import Error
from ._library import NULL, Pointer, Table, encode, expect, ffi, from_c, from_str, lib, to_str
from ._notebook import Trace

Function = TypeVar("Function", bound=Callable[..., object])
Rewrite: TypeAlias = "Callable[[Any, _builder.Builder], object]"

_python_passes: set[str] = set()


def describe(thing: object) -> dict[str, str | None]:
    """The members of a table that a docstring gives."""
    summary, _, description = inspect.cleandoc(thing.__doc__ or "Is written in Python.").partition("\n\n")
    return {"summary": " ".join(summary.split()), "description": description or None}


def _check_users(op: Pointer) -> None:
    erase_dropped_clones()
    lib.mica_op_verify_users(op)


def _check_before_c(call: Call, op: _op.Op) -> None:
    """Passes, patterns and folds in C take for granted what this checks."""
    if lib.mica_op_verify(op._pointer):
        _check_users(op._pointer)
    call.check()


# Passes

class _Option:
    """A keyword parameter of a pass, whose default gives its type."""

    def __init__(self, parameter: inspect.Parameter) -> None:
        self.default, self.name = parameter.default, parameter.name.replace("_", "-")
        declarations = {bool: f"bool = {self.default}", int: f"int = {self.default}", str: "string", tuple: "ints"}
        if type(self.default) not in declarations:
            raise TypeError(f"the option '{parameter.name}' needs a default that is a bool, int, str or tuple of ints")
        self.declaration = f"{self.name}: {declarations[type(self.default)]}"

    def read(self, run: Pointer) -> object:
        name = encode(self.name)
        if isinstance(self.default, int):
            return type(self.default)(lib.mica_pass_option_int(run, name))
        if isinstance(self.default, str):
            return from_c(lib.mica_pass_option_text(run, name)) or self.default
        count = ffi.new("size_t *")
        items = lib.mica_pass_option_ints(run, name, count)
        return tuple(items[i] for i in range(count[0])) or self.default


def define_pass(name: str, *, anchor: str | type[_op.Op] | None = None) -> Callable[[Function], Function]:
    """Makes a function of an op into a pass that any pipeline can name. It replaces one that was defined so before.

    `anchor` is the only op that it runs on, or a trait such as `function`. The function's other parameters are the
    pass's options, with dashes for underscores. It may change only what is inside its op, and fails by raising.
    """
    key = encode(name)

    def decorate(function: Function) -> Function:
        options = {parameter.name: _Option(parameter)
                   for parameter in list(inspect.signature(function).parameters.values())[1:]}

        def body(call: Call, op: Pointer, run: Pointer) -> bool:
            function(_op.wrap(call.tree, op), **{keyword: option.read(run) for keyword, option in options.items()})
            with Call(call.tree):  # The pass manager verifies the rest.
                _check_users(op)
            return True

        run = hook("bool(mica_op *, mica_pass *)", f"the pass '{name}'", body, limit=lambda call, op: op)
        table = Table("mica_pass_def", name=name, anchor=anchor and _op.name_of(anchor), run=run, gives_way=True,
                      options=", ".join(option.declaration for option in options.values()), **describe(function))

        def install(context: Context) -> None:
            if lib.mica_pass_register(context._pointer, table.pointer) and \
                    lib.mica_pass_find(context._pointer, key).run != run:
                raise Error(f"there is a pass '{name}' in C already, so give yours another name")

        define(("", f"pass {name}"), Definition(install, replaces=True))
        _python_passes.add(name)
        return function

    return decorate


def _run_pipeline(call: Call, op: _op.Op, text: str, instrument: Callable[[Pointer], object]) -> None:
    _check_before_c(call, op)
    call.anchor = op._pointer
    pipeline = lib.mica_pipeline_create(call.context)
    try:
        if lib.mica_pipeline_append(pipeline, to_str(encode(text))):
            # Threads would only fight over the interpreter's lock. An instrument keeps a pipeline on one.
            if not _python_passes.isdisjoint(re.split(r"[\s,(){}=]", text)):
                nothing = Table("mica_instrument_def")
                lib.mica_pipeline_instrument(pipeline, nothing.pointer)
            instrument(pipeline)
            lib.mica_pipeline_run(pipeline, op._pointer)
    finally:
        lib.mica_pipeline_destroy(pipeline)


def run(op: _op.Op, text: str) -> None:
    with op._change() as call:
        _run_pipeline(call, op, text, lambda pipeline: None)


def trace(op: _op.Op, text: str) -> Trace:
    with op._change() as call:
        page = lib.mica_buffer_create(call.scratch)
        _run_pipeline(call, op, text,
                      lambda pipeline: lib.mica_pipeline_trace_html(pipeline, NULL, lib.mica_write_buffer, page))
        result = Trace(from_str(lib.mica_buffer_text(page)))
        try:
            call.check()
        except Error as error:
            error.trace = result if result.html else None
            raise
    return result


# Patterns

def _rewritten_around(call: Call, op: Pointer) -> Pointer:
    """The op that the driver was given, or else the nearest one that a pass may have been given."""
    if call.rewritten:
        return call.rewritten
    while ((parent := lib.mica_op_parent(op)) and parent != call.anchor
           and not lib.mica_op_has_trait(parent, lib.MICA_TRAIT_ISOLATED)):
        op = parent
    return parent or op


def _rewrite(call: Call, function: Rewrite, op: _op.Op) -> bool:
    """Raises if the function leaves the IR invalid, which stops the driver before anything in C can trip over that."""
    changes, audit = lib.mica_context_change_count(call.context), lib.mica_audit_begin(innermost_limit())
    try:
        replacement: Any = function(op, _builder.Builder(op))
        if replacement is not None and not isinstance(replacement, bool):
            op.replace(replacement)
        if lib.mica_context_change_count(call.context) == changes:
            return False
        erase_dropped_clones()
        with Call(call.tree):
            ended, audit = audit, NULL
            return bool(lib.mica_audit_end(ended, True))
    finally:
        if audit:
            lib.mica_audit_end(audit, False)


class Pattern:
    """A rewrite, for `Op.apply_patterns`. It comes from `mica.pattern` or `Dialect.pattern`."""

    def __init__(self, function: Rewrite, roots: Sequence[str], benefit: int) -> None:
        def body(call: Call, pointer: Pointer, rewriter: Pointer) -> bool:
            return _rewrite(call, function, _op.wrap(call.tree, pointer))

        self.name = function.__name__.replace("_", "-")
        self._table = Table("mica_pattern_def", name=self.name, root=", ".join(roots) or None,
                            benefit=benefit, rewrite=hook("bool(mica_op *, mica_rewriter *)",
                                                          f"the pattern '{self.name}'", body, limit=_rewritten_around))


def pattern(*roots: str | type[_op.Op], benefit: int = 0) -> Callable[[Rewrite], Pattern]:
    """Makes a pattern of a function, which is given each op with one of these names and a builder before that op.

    It returns what replaces the op, or changes the IR itself, or does neither. Higher benefits are tried first.
    """
    names = [_op.name_of(root) for root in roots]
    return lambda function: Pattern(function, names, benefit)


def apply(op: _op.Op, patterns: Sequence[Pattern | str]) -> None:
    tables = [Table("mica_pattern_def", rule=given) if isinstance(given, str) else expect(given, Pattern)._table
              for given in patterns]
    with op._change() as call:
        _check_before_c(call, op)
        gathered = lib.mica_patterns_create(call.scratch)
        for table in tables:
            lib.mica_patterns_add(gathered, table.pointer)
        call.check()
        call.rewritten = op._pointer
        if lib.mica_rewrite_greedily(op._pointer, gathered, NULL):
            lib.mica_op_verify(op._pointer)
