"""Python's buffers as shaped values, and back. NumPy is imported only for an array that comes back or has gaps."""
from __future__ import annotations

import math
from typing import Any, NamedTuple

from ._library import Pointer, ffi, lib, printed, to_str
from ._numbers import is_signed

DYNAMIC, _UNRANKED = -2 ** 63, 2 ** 64 - 1  # MICA_DYNAMIC and MICA_UNRANKED
# NumPy's letter for a kind of number, by the buffer protocol's.
_KINDS = {"?": "b", **dict.fromkeys("bhilqn", "i"), **dict.fromkeys("BHILQN", "u"), **dict.fromkeys("efd", "f"),
          "Zf": "c", "Zd": "c"}
_FLOAT_SIZES = {lib.MICA_FLOAT_F16: 2, lib.MICA_FLOAT_F32: 4, lib.MICA_FLOAT_F64: 8}


def spell(type: Pointer) -> str:
    return printed(lib.mica_type_context(type), lib.mica_type_print, type)


def shape_of(type: Pointer) -> tuple[int | None, ...] | None:
    if not lib.mica_type_is_shaped(type) or (rank := lib.mica_type_rank(type)) == _UNRANKED:
        return None
    sizes = lib.mica_type_shape(type)
    return tuple(None if sizes[i] == DYNAMIC else sizes[i] for i in range(rank))


class Element(NamedTuple):
    """A type of number, as NumPy tells them apart."""
    kind: str
    size: int

    @staticmethod
    def of(type: Pointer) -> Element:
        width, format = lib.mica_type_width(type), lib.mica_type_float_format(type)
        if lib.mica_type_kind_of(type) == lib.MICA_TYPE_COMPLEX:
            if (size := _FLOAT_SIZES.get(lib.mica_type_float_format(lib.mica_type_element(type)))) in (4, 8):
                return Element("c", 2 * size)
        elif format in _FLOAT_SIZES:
            return Element("f", _FLOAT_SIZES[format])
        elif not format and width in (1, 8, 16, 32, 64):
            return Element("b", 1) if width == 1 else Element("i" if is_signed(type) else "u", width // 8)
        raise TypeError(f"Python has no counterpart of {spell(type)}")

    def __str__(self) -> str:
        return f"<{self.kind}{self.size}"


def view_of(array: Any, element: Element, shape: tuple[int | None, ...] | None, wanted: str) -> memoryview:
    """The buffer of an array that has these elements, whose sign does not matter, and this shape."""
    try:
        view = memoryview(array)
    except TypeError:
        raise TypeError(f"expected an array for {wanted}, not {type(array).__name__}") from None
    kind = _KINDS.get(view.format.lstrip("@=<"), "").replace("u", "i")
    if (kind, view.itemsize) != (element.kind.replace("u", "i"), element.size):
        raise TypeError(f"expected an array for {wanted}, but its elements are {getattr(array, 'dtype', view.format)}")
    sizes = view.shape or ()
    if shape is not None and (len(shape) != len(sizes) or any(a not in (None, b) for a, b in zip(shape, sizes))):
        raise ValueError(f"expected an array for {wanted}, but its shape is {sizes}")
    return view


def address_of(view: memoryview) -> int:
    """That of the first element."""
    if view.c_contiguous:
        return int(ffi.cast("uintptr_t", ffi.from_buffer(view)))
    import numpy
    return numpy.asarray(view).ctypes.data


def row_major(shape: tuple[int, ...]) -> list[int]:
    return [math.prod(shape[i + 1:]) for i in range(len(shape))]


class Memory:
    """Elements at an address, which stay good as long as `owner` lives."""

    def __init__(self, owner: object, address: int, element: Element, shape: list[int], strides: list[int]) -> None:
        self.owner = owner
        self.__array_interface__ = {"version": 3, "data": (address or 1, False), "typestr": str(element),
                                    "shape": tuple(shape), "strides": tuple(step * element.size for step in strides)}

    def as_array(self) -> Any:
        import numpy
        return numpy.asarray(self)


def to_dense(type: Pointer, array: object) -> Pointer:
    if shape_of(type) is None:
        return ffi.NULL
    view = view_of(array, Element.of(lib.mica_type_element(type)), shape_of(type), spell(type))
    return lib.mica_attr_dense(type, to_str(view.tobytes()))


def from_dense(attr: Pointer) -> Any:
    type = lib.mica_attr_type(attr)
    shape = tuple(size or 0 for size in shape_of(type) or ())
    strides = [0] * len(shape) if lib.mica_elements_is_splat(attr) else row_major(shape)
    address = int(ffi.cast("uintptr_t", lib.mica_elements_data(attr).data))
    return Memory(None, address, Element.of(lib.mica_type_element(type)), list(shape), strides).as_array().copy()
