"""Running functions on Python's numbers and arrays. The interpreter and native code take them alike: see mica/native.h.

An array is passed as a descriptor that points into its own memory. The descriptor's pointer to free is null, so the
function cannot free the array, and a result that is a view of it can be told from one in new memory.
"""
from __future__ import annotations

import operator
import struct
import sys
import tempfile
from collections.abc import Callable, Sequence
from typing import Any

from . import _op
from ._arrays import DYNAMIC, Element, Memory, address_of, row_major, shape_of, spell, view_of
from ._attributes import Attr, Type, entries
from ._calls import Call
from ._errors import Error
from ._library import Pointer, Table, encode, ffi, from_str, lib, libc, open_library

_ENTRY = b"mica.run.entry"  # MICA_NATIVE_ENTRY
_CODES = {"b1": "?", "i1": "b", "i2": "h", "i4": "i", "i8": "q", "u1": "B", "u2": "H", "u4": "I", "u8": "Q",
          "f2": "e", "f4": "f", "f8": "d", "c8": "ff", "c16": "dd"}
_DESCRIPTOR_HEAD = 3  # The pointer to free, the pointer to the data, and the offset.


class _Scalar:
    """An input or result that is a number."""

    def __init__(self, type: Pointer) -> None:
        self.name, self.element = spell(type), Element.of(type)
        self.code = "<" + _CODES[f"{self.element.kind}{self.element.size}"]
        self.size = self.element.size

    def pack(self, value: Any, kept: list[object]) -> bytes:
        if self.element.kind in "fc":
            if isinstance(value, (str, bytes)):
                raise TypeError(f"expected a number for {self.name}, not {type(value).__name__}")
            parts = (complex(value).real, complex(value).imag) if self.element.kind == "c" else (float(value),)
            return struct.pack(self.code, *parts)
        bits = 1 if self.element.kind == "b" else 8 * self.size
        number = int(value) if bits == 1 and value in (False, True) else operator.index(value)
        if not -(1 << bits - 1) <= number < 1 << bits:
            raise OverflowError(f"{number} does not fit {self.name}")
        return (number % (1 << bits)).to_bytes(self.size, "little")

    def unpack(self, image: bytes, kept: list[object], owners: dict[int, object]) -> Any:
        if self.element.kind == "b":
            return bool(image[0] & 1)
        parts = struct.unpack(self.code, image)
        return complex(*parts) if self.element.kind == "c" else parts[0]


class _Shaped:
    """An input or result that is a memref or a tensor."""

    def __init__(self, type: Pointer) -> None:
        self.name, self.element, self.shape = spell(type), Element.of(lib.mica_type_element(type)), shape_of(type)
        self.is_tensor = lib.mica_type_kind_of(type) == lib.MICA_TYPE_TENSOR
        rank = len(self.shape or ())
        self.size = 8 * (_DESCRIPTOR_HEAD + 2 * rank)
        self.offset = 0
        self.strides: list[int] | None = None  # None for rows that lie close together.
        if not self.is_tensor and lib.mica_type_layout(type):
            strides, offset = ffi.new("int64_t[]", rank), ffi.new("int64_t *")
            if not lib.mica_type_get_strides(type, strides, offset):
                raise TypeError(f"no array has the layout of {self.name}")
            self.strides, self.offset = list(strides), 0 if offset[0] == DYNAMIC else offset[0]

    def _strides_of(self, view: memoryview) -> list[int] | None:
        """In elements, if the type admits them. That of a dimension with one element, or of no elements, is free."""
        shape, size = view.shape or (), self.element.size
        takes_any = self.shape is None and not self.is_tensor
        wanted = self.strides or ([DYNAMIC] * len(shape) if takes_any else row_major(shape))
        strides = []
        for length, step, stated in zip(shape, view.strides or (), wanted):
            stride = stated if stated != DYNAMIC else step // size
            if stride * size != step and length > 1 and view.nbytes:
                return None
            strides.append(stride)
        return strides if address_of(view) % min(size, 8) == 0 or not view.nbytes else None

    def pack(self, value: Any, kept: list[object]) -> bytes:
        view = view_of(value, self.element, self.shape, self.name)
        shape, strides, address = view.shape or (), self._strides_of(view), address_of(view)
        kept.append(view)
        if not self.is_tensor and view.readonly:
            raise ValueError(f"expected an array for {self.name}, but it is read-only")
        if strides is None and not self.is_tensor:
            raise ValueError(f"expected an array for {self.name}, but its strides are {view.strides} bytes or it is "
                             "not aligned; pass a copy, or give the memref a strided layout")
        if strides is None:
            kept.append(copy := memoryview(bytearray(view.tobytes())))
            strides, address = row_major(shape), address_of(copy)
        words = [0, address - self.offset * self.element.size, self.offset, *shape, *strides]
        if self.shape is None:
            kept.append(descriptor := ffi.new("int64_t[]", words))
            words = [len(shape), int(ffi.cast("intptr_t", descriptor))]
        return struct.pack(f"{len(words)}q", *words)

    def unpack(self, image: bytes, kept: list[object], owners: dict[int, object]) -> Any:
        allocated, data, offset, *rest = memoryview(image).cast("q")
        is_global = bool(libc.dladdr(ffi.cast("void *", allocated), ffi.new("void *[4]")))
        if allocated and not is_global and allocated not in owners:
            owners[allocated] = ffi.gc(ffi.cast("void *", allocated), libc.free)
        array = Memory(owners.get(allocated, kept), data + offset * self.element.size, self.element,
                       rest[:len(rest) // 2], rest[len(rest) // 2:]).as_array()
        is_argument = not allocated  # A tensor must not share that memory, which may be read-only.
        return array.copy() if is_global or (self.is_tensor and is_argument) else array


def _parameter(type: Type) -> _Scalar | _Shaped:
    is_shaped = lib.mica_type_kind_of(type._type) in (lib.MICA_TYPE_MEMREF, lib.MICA_TYPE_TENSOR)
    return _Shaped(type._type) if is_shaped else _Scalar(type._type)


class _Signature:
    """How to call a function. It refers to no context."""

    def __init__(self, function: _op.Op, name: str) -> None:
        type = Type(function.context, lib.mica_type_as_attr(lib.mica_op_function_type(function._pointer)))
        self.name = name
        self.inputs, self.results = list(map(_parameter, type.inputs)), list(map(_parameter, type.results))
        if lib.mica_op_index_width(function._pointer) != 64:
            raise function.error("must have an index of 64 bits to run from Python")
        if any(isinstance(result, _Shaped) and result.shape is None for result in self.results):
            raise function.error("must give its results a rank to run from Python")

    def call(self, entry: Callable[[Pointer], object], arguments: Sequence[Any]) -> Any:
        if len(arguments) != len(self.inputs):
            raise TypeError(f"@{self.name} takes {len(self.inputs)} arguments, not {len(arguments)}")
        kept: list[object] = []
        owners: dict[int, object] = {}
        given = [ffi.new("char[]", input.pack(argument, kept)) for input, argument in zip(self.inputs, arguments)]
        rooms = [ffi.new("char[]", result.size) for result in self.results]
        entry(given + rooms)
        results = [result.unpack(ffi.buffer(room)[:], kept, owners) for result, room in zip(self.results, rooms)]
        return tuple(results) if len(results) > 1 else results[0] if results else None


def _find(module: _op.Op, name: str) -> _op.Op:
    functions = {name: op for name, op in module.symbols.items() if lib.mica_op_function_type(op._pointer)}
    if name not in functions:
        raise Error(f"there is no function @{name}; the module has {', '.join(functions) or 'none'}")
    return functions[name]


def interpret(module: _op.Op, name: str, arguments: Sequence[Any], step_limit: int) -> Any:
    module.verify()
    function = _find(module, name)

    def entry(images: Pointer) -> None:
        with Call(module._tree) as call:
            output = lib.mica_buffer_create(call.scratch)
            options = Table("mica_machine_options", step_limit=step_limit, write=lib.mica_write_buffer,
                            write_data=output)
            machine = lib.mica_machine_create(call.context, options.pointer)
            lib.mica_native_interpret(machine, function._pointer, images)
            lib.mica_machine_destroy(machine)
            sys.stdout.write(from_str(lib.mica_buffer_text(output)))

    return _Signature(function, name).call(entry, arguments)


def _protect_tensors(function: _op.Op, signature: _Signature) -> None:
    """Has the function copy a tensor before it writes to it, since the array is the caller's."""
    given = lib.mica_op_attr(function._pointer, b"arg_attrs")
    function.attributes["arg_attrs"] = [
        {name: Attr(function.context, attr) for name, attr in entries(lib.mica_attr_child(given, i))}
        | ({"bufferization.writable": False} if isinstance(input, _Shaped) and input.is_tensor else {})
        for i, input in enumerate(signature.inputs)]


class Compiled:
    """A function as native code, which outlives its module. A call lets other threads of Python run."""

    def __init__(self, module: _op.Op, name: str) -> None:
        module.verify()
        function = _find(module.clone(), name)
        self._signature = _Signature(function, name)
        _protect_tensors(function, self._signature)
        with tempfile.TemporaryDirectory() as folder:
            path = encode(f"{folder}/program.so")
            with Call(function._tree):
                lib.mica_native_compile(function._pointer, path)
            try:
                self._library = open_library(path)
            except OSError as failure:
                raise function.error(f"cannot be linked: {str(failure).partition('.so: ')[2]}") from None
        self._entry = ffi.cast("mica_native_fn", libc.dlsym(self._library, _ENTRY))

    def __call__(self, *arguments: Any) -> Any:
        """Returns the function's result, a tuple of several, or None."""
        return self._signature.call(self._entry, arguments)
