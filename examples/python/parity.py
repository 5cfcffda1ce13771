#!/usr/bin/env python3
"""Defines an op with a verifier and a fold, builds IR and runs a pass, with ctypes alone.

Usage: parity.py [PATH OF libmica.so]. A table starts with its size, so each struct here stops at the last field needed.
"""
import ctypes
import sys
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_bool, c_char_p, c_int, c_int64, c_size_t, c_uint32, sizeof
from ctypes import c_void_p as handle
from typing import Any, Callable

library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libmica.so.1")
Hook1, Hook2 = CFUNCTYPE(c_bool, handle), CFUNCTYPE(c_bool, handle, handle)


def fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


class Str(Structure):
    _fields_ = [("data", handle), ("size", c_size_t)]


class Table(Structure):
    _fields_ = [("size", c_size_t)]

    def __init__(self, **values: Any) -> None:
        super().__init__(size=sizeof(self), **values)


class OpDef(Table):
    _fields_ = [*fields(c_char_p, "name summary description operands results attributes regions successors where "
                                  "relations traits format"), ("interfaces", handle), ("verify", Hook1),
                *fields(handle, "verify_regions verify_symbols verify_late relate"), ("fold", Hook2)]


class DialectDef(Table):
    _fields_ = [*fields(c_char_p, "name summary description depends"), ("ops", POINTER(OpDef))]


class PassDef(Table):
    _fields_ = [*fields(c_char_p, "name summary description anchor options"), ("run", Hook2)]


class OpSpec(Table):
    _fields_ = [("name", c_char_p), ("kind", handle), ("operands", POINTER(handle)), ("operand_count", c_size_t)]


def declare(name: str, result: type | None, *parameters: type) -> Callable[..., Any]:
    return CFUNCTYPE(result, *parameters)((f"mica_{name}", library))


Write, Handler = CFUNCTYPE(c_bool, Str, handle), CFUNCTYPE(None, handle, handle)
attr_int = declare("attr_int", handle, handle, c_int64)
attr_int_value = declare("attr_int_value", c_int64, handle)
builder_before = declare("builder_before", handle, handle)
builder_build_value = declare("builder_build_value", handle, handle, POINTER(OpSpec))
context_create = declare("context_create", handle, handle)
context_destroy = declare("context_destroy", None, handle)
context_session = declare("context_session", handle, handle)
diagnostic_create_at_op = declare("diagnostic_create_at_op", handle, handle, c_int, c_char_p, handle, c_size_t)
diagnostic_emit = declare("diagnostic_emit", c_bool, handle)
diagnostic_print = declare("diagnostic_print", c_bool, handle, c_int, Write, handle)
dialect_register = declare("dialect_register", handle, handle, POINTER(DialectDef))
dialect_register_all = declare("dialect_register_all", c_bool, handle)
fold_constant = declare("fold_constant", handle, handle, c_size_t)
fold_to_constant = declare("fold_to_constant", c_bool, handle, handle)
op_is = declare("op_is", c_bool, handle, c_char_p)
op_operand = declare("op_operand", handle, handle, c_size_t)
op_operand_count = declare("op_operand_count", c_size_t, handle)
op_print = declare("op_print", c_bool, handle, handle, Write, handle)
op_run_passes = declare("op_run_passes", c_bool, handle, c_char_p)
op_set_operand = declare("op_set_operand", None, handle, c_size_t, handle)
op_verify = declare("op_verify", c_bool, handle)
op_walk_next = declare("op_walk_next", handle, handle, handle, c_bool)
parse_text = declare("parse_text", handle, handle, Str, c_char_p)
pass_register = declare("pass_register", c_bool, handle, POINTER(PassDef))
session_set_handler = declare("session_set_handler", None, handle, Handler, handle)
str_from = declare("str_from", Str, c_char_p)
type_width = declare("type_width", c_uint32, handle)
value_type = declare("value_type", handle, handle)
ERROR, PLAIN = 0, 0


@Write
def write(text: Str, _: int) -> bool:
    sys.stdout.buffer.write(ctypes.string_at(text.data, text.size))
    return True


@Handler
def report(diagnostic: int, _: int) -> None:
    diagnostic_print(diagnostic, PLAIN, write, None)


@Hook1
def verify_parity(op: int) -> bool:
    return type_width(value_type(op_operand(op, 0))) <= 64 or \
        diagnostic_emit(diagnostic_create_at_op(op, ERROR, b"takes at most 64 bits", None, 0))


@Hook2
def fold_parity(op: int, fold: int) -> bool:
    constant, kind = fold_constant(fold, 0), value_type(op_operand(op, 0))
    if not constant:
        return False
    bits = attr_int_value(constant) % (1 << type_width(kind))
    return fold_to_constant(fold, attr_int(kind, bits.bit_count() % 2))


@Hook2
def return_parities(root: int, _: int) -> bool:
    op = root
    while op := op_walk_next(op, root, True):
        for index in range(op_operand_count(op) if op_is(op, b"func.return") else 0):
            spec = OpSpec(name=b"py.parity", operands=(handle * 1)(op_operand(op, index)), operand_count=1)
            op_set_operand(op, index, builder_build_value(builder_before(op), byref(spec)))
    return True


# Mica keeps pointers to these, so they live as long as the program. The array's last, zeroed table ends it.
OPS = (OpDef * 2)(OpDef(name=b"py.parity", summary=b"Is 1 if an odd number of bits is set.", operands=b"value: T",
                        results=b"result: T", where=b"T: integer.signless", traits=b"pure",
                        format=b"$value attr-dict `:` type($result)", verify=verify_parity, fold=fold_parity))
DIALECT = DialectDef(name=b"py", summary=b"Ops written in Python.", ops=OPS)
PASSES = (PassDef * 2)(PassDef(name=b"return-parities", summary=b"Returns each result's parity.", run=return_parities))

NARROW = b"""func.func @f(%x: i32) -> (i32, i32) {
  %seven = arith.constant 7 : i32
  return %x, %seven : i32, i32
}"""
WIDE = b"""func.func @g(%x: i128) -> i128 {
  return %x : i128
}"""


def transform(context: int, text: bytes) -> bool:
    module = parse_text(context, str_from(text), b"input.mlir")
    return bool(module) and op_verify(module) and op_run_passes(module, b"return-parities,canonicalize") and \
        op_print(module, None, write, None)


def main() -> int:
    context = context_create(None)
    session_set_handler(context_session(context), report, None)
    ready = dialect_register_all(context) and dialect_register(context, byref(DIALECT)) and pass_register(context, PASSES)
    done = ready and transform(context, NARROW) and not transform(context, WIDE)
    context_destroy(context)
    return 0 if done else 1


if __name__ == "__main__":
    sys.exit(main())
