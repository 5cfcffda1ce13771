"""Python's numbers as `mica_number`s, of any width."""
import operator
from typing import Any

from ._library import Pointer, ffi, lib


def wrap_integer(value: int, width: int, is_signed: bool) -> int:
    """What the low bits of a value mean."""
    half = 1 << width - 1 if is_signed and width else 0
    return (value + half) % (1 << width) - half


def is_signed(type: Pointer) -> bool:
    """Whether integers of a type are read as signed, as all are but booleans and those that say otherwise."""
    scalar = lib.mica_type_scalar(type)
    return lib.mica_type_signedness(scalar) != lib.MICA_UNSIGNED and not lib.mica_type_is_int(scalar, 1)


def read_number(number: Pointer, type: Pointer) -> int | float:
    if number.format:
        return float(lib.mica_float_get(number))
    bits = int.from_bytes(ffi.buffer(lib.mica_number_words(number), (number.width + 7) // 8), "little")
    if number.width == 1 and not is_signed(type):
        return bool(bits)
    return wrap_integer(bits, number.width, is_signed(type))


def write_number(number: Pointer, width: int, format: int, value: Any) -> None:
    """An integer wraps, and a float is rounded."""
    if format:
        lib.mica_float_set(number, format, value)
    else:
        bits = wrap_integer(operator.index(value), width, False)
        lib.mica_number_load(number, width, format, bits.to_bytes((width + 7) // 8, "little"))
