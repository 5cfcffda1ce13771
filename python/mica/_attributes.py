"""Types and attributes, and Python's values for them. Both are plain data, so they pass freely between contexts."""
from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from . import _arrays
from ._calls import Call
from ._handles import Tree
from ._library import NULL, Pointer, encode, ffi, from_c, from_str, lib, printed, to_str
from ._numbers import read_number, write_number

if TYPE_CHECKING:
    from ._context import Context


class Attr:
    """Constant data. Two are equal if they are written alike."""
    __slots__ = ("_context", "_address")

    def __init__(self, context: Context, address: Pointer) -> None:
        self._context = context
        self._address = address

    @property
    def _pointer(self) -> Pointer:
        return self._context._pointer and self._address

    @property
    def name(self) -> str:
        """That of its table, such as `arith.overflow`, or `builtin.integer` and the like."""
        return from_c(lib.mica_attr_name(self._pointer))

    @property
    def type(self) -> Type | None:
        """That of a number or of elements."""
        type = lib.mica_attr_type(self._pointer)
        return wrap_type(self._context, type) if type else None

    @property
    def value(self) -> Any:
        """A number, string, symbol, array, dictionary or enum's case as Python has it. Any other is itself."""
        return to_python(self._context, self._pointer)

    def __getitem__(self, name: str) -> Any:
        """The value of a parameter of a dialect's type or attribute."""
        index = 0
        while parameter := lib.mica_attr_parameter_name(self._pointer, index):
            if from_c(parameter) == name:
                return to_python(self._context, lib.mica_attr_child(self._pointer, index))
            index += 1
        raise KeyError(name)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Lets `numpy.asarray` copy out dense elements."""
        if lib.mica_attr_kind_of(self._pointer) != lib.MICA_ATTR_DENSE:
            raise TypeError(f"a {self.name} has no dense elements")
        return _arrays.from_dense(self._pointer)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Attr):
            return NotImplemented
        return bool(self._address == other._address) if self._context is other._context else str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return printed(self._context._pointer, lib.mica_attr_print, self._address)

    def __repr__(self) -> str:
        return f"<{type(self).__name__.lower()} {self if self._context._is_open else 'of a closed context'}>"


class Type(Attr):
    """A type. It also equals its text, so `value.type == "i32"` works, and its text serves wherever it does."""
    __slots__ = ()

    @property
    def _type(self) -> Pointer:
        return lib.mica_attr_as_type(self._pointer)

    @property
    def name(self) -> str:
        return from_c(lib.mica_type_name(self._type))

    @property
    def width(self) -> int | None:
        """The bits of an integer, index or float."""
        return int(lib.mica_type_width(self._type)) or None

    @property
    def element(self) -> Type | None:
        """That of a shaped or complex type."""
        element = lib.mica_type_element(self._type)
        return wrap_type(self._context, element) if element else None

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """The sizes of a type that has a rank, with None for each `?`."""
        return _arrays.shape_of(self._type)

    @property
    def inputs(self) -> tuple[Type, ...]:
        """Those of a function type."""
        return self._wrap_all(lib.mica_type_inputs(self._type), lib.mica_type_input_count(self._type))

    @property
    def results(self) -> tuple[Type, ...]:
        """Those of a function type."""
        return self._wrap_all(lib.mica_type_results(self._type), lib.mica_type_result_count(self._type))

    def _wrap_all(self, types: Pointer, count: int) -> tuple[Type, ...]:
        return tuple(wrap_type(self._context, types[i]) for i in range(count))

    def __eq__(self, other: object) -> bool:
        return str(self) == other if isinstance(other, str) else super().__eq__(other)

    __hash__ = Attr.__hash__


# From C

def wrap(context: Context, attr: Pointer) -> Attr:
    return (Type if lib.mica_attr_as_type(attr) else Attr)(context, attr)


def wrap_type(context: Context, type: Pointer) -> Type:
    return Type(context, lib.mica_type_as_attr(type))


def _get_number(type: Pointer, get: Callable[..., bool], *arguments: Pointer) -> int | float:
    number = ffi.new("mica_number *")
    get(*arguments, number)
    value = read_number(number, type)
    lib.mica_number_clear(number)
    return value


def _children(context: Context, attr: Pointer) -> list[Any]:
    return [to_python(context, lib.mica_attr_child(attr, i)) for i in range(lib.mica_attr_child_count(attr))]


def case_name(context: Context, enum: Pointer, attr: Pointer) -> str | None:
    name = lib.mica_enum_case_name(context._pointer, enum, lib.mica_attr_int_value(attr) % 2 ** 64)
    return from_c(name) if name else None


def to_python(context: Context, attr: Pointer) -> Any:
    match lib.mica_attr_kind_of(attr):
        case lib.MICA_ATTR_NULL:
            return None
        case lib.MICA_ATTR_INTEGER | lib.MICA_ATTR_FLOAT:
            return _get_number(lib.mica_attr_type(attr), lib.mica_attr_get_number, attr)
        case lib.MICA_ATTR_UNIT:
            return True
        case lib.MICA_ATTR_STRING:
            return from_str(lib.mica_attr_string_value(attr))
        case lib.MICA_ATTR_SYMBOL_REF:
            return "::".join(_children(context, attr))
        case lib.MICA_ATTR_ARRAY:
            return _children(context, attr)
        case lib.MICA_ATTR_DENSE_ARRAY:
            return [_get_number(lib.mica_elements_type(attr), lib.mica_elements_get_number, attr, i)
                    for i in range(lib.mica_elements_count(attr))]
        case lib.MICA_ATTR_DICTIONARY:
            return {name: to_python(context, value) for name, value in entries(attr)}
        case lib.MICA_ATTR_ENUM:
            return case_name(context, lib.mica_attr_name(attr), attr) or Attr(context, attr)
    return wrap(context, attr)


def entries(dictionary: Pointer) -> Iterator[tuple[str, Pointer]]:
    for i in range(lib.mica_dictionary_count(dictionary)):
        yield (from_str(lib.mica_attr_string_value(lib.mica_dictionary_name(dictionary, i))),
               lib.mica_dictionary_value(dictionary, i))


# To C

def read(context: Context, parse: Callable[[Pointer, Pointer], Pointer], text: str) -> Pointer:
    with Call(Tree(context)):
        return parse(context._pointer, to_str(encode(text)))


def to_type(context: Context, type: Type | str) -> Pointer:
    if not isinstance(type, (Type, str)):
        raise TypeError(f"expected a type or its text, not {type!r}")
    if isinstance(type, Type) and type._context is context:
        return type._type
    return read(context, lib.mica_type_from_text, str(type))


def _to_number(type: Pointer, value: object) -> Pointer:
    scalar, number = lib.mica_type_scalar(type), ffi.new("mica_number *")
    if not (width := lib.mica_type_width(scalar)):
        return NULL
    write_number(number, width, lib.mica_type_float_format(scalar), value)
    attr = lib.mica_attr_number(type, number)
    lib.mica_number_clear(number)
    return attr


def to_constant(context: Context, value: object, type: Pointer) -> Pointer:
    """An attribute itself, or a number or an array as a constant of a type."""
    if isinstance(value, Attr):
        return to_attr(context, value)
    attr = _arrays.to_dense(type, value) if getattr(value, "ndim", 0) else _to_number(type, value)
    if not attr:
        raise TypeError(f"{value!r} is no constant of the type {wrap_type(context, type)}")
    return attr


def to_attr(context: Context, value: object) -> Pointer:
    """The attribute that Python's value stands for, where nothing says more. An int is an i64, and a float an f64."""
    pointer = context._pointer
    match value:
        case Attr():
            return value._pointer if value._context is context else read(context, lib.mica_attr_from_text, str(value))
        case bool():
            return lib.mica_attr_bool(pointer, value)
        case int() | Integral():
            if not -2 ** 63 <= (value := int(value)) < 2 ** 63:
                raise OverflowError(f"{value} needs more than 64 bits, so give the attribute's text with its type")
            return lib.mica_attr_int(lib.mica_type_int(pointer, 64), value)
        case float() | Real():
            return lib.mica_attr_float(lib.mica_type_float(pointer, lib.MICA_FLOAT_F64), value)
        case str():
            return lib.mica_attr_string(pointer, to_str(encode(value)))
        case list() | tuple():
            return lib.mica_attr_array(pointer, [to_attr(context, element) for element in value], len(value))
        case Mapping():
            names = [lib.mica_attr_string(pointer, to_str(encode(name))) for name in value]
            return lib.mica_attr_dictionary(pointer, names, [to_attr(context, value[key]) for key in value], len(value))
    raise TypeError(f"no attribute stands for {value!r}")
