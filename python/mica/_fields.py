"""The fields of ops, as their tables name them: reading one, and turning Python's values into what one takes."""
from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, count, takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _attributes, _graph, _op
from ._calls import Call
from ._errors import Error
from ._handles import Handle
from ._library import NULL, Pointer, encode, ffi, from_c, from_str, lib, to_str

if TYPE_CHECKING:
    from ._context import Context

_SEGMENT_SIZES = {"operandSegmentSizes", "resultSegmentSizes"}
_NUMBER_TYPES = {int: "i64 index i32 i16 i8 si64 ui64 si32 ui32".split(), float: ["f64", "f32"]}


class Field(NamedTuple):
    name: str
    key: Pointer  # Its name, for C.
    pointer: Pointer
    role: int
    arity: int
    constraint: str
    linked: Pointer  # The name of the attribute with the sizes of its groups or its index list's entries, or NULL.

    @property
    def is_index_list(self) -> bool:
        return self.role == lib.MICA_FIELD_OPERAND and self.arity == lib.MICA_ARITY_MANY and bool(self.linked)


def _read_field(kind: Pointer, field: Pointer) -> Field:
    key, linked = lib.mica_field_name(field), lib.mica_op_kind_linked_field(kind, field)
    return Field(from_c(key), key, field, lib.mica_field_role_of(field), lib.mica_field_arity_of(field),
                 from_str(lib.mica_field_constraint(field)), linked and lib.mica_field_name(linked))


def _field_property(name: str) -> property:
    def read(op: _op.Op) -> Any:
        return get(op, op._kind.fields[name])

    def write(op: _op.Op, value: Any) -> None:
        put(op, op._kind.fields[name], value)

    return property(read, write)


@lru_cache(maxsize=4096)
def _class_with(base: type, fields: tuple[str, ...]) -> type:
    """A subclass with a property for each field whose name is free."""
    members: dict[str, object] = {name: _field_property(name) for name in fields if not hasattr(base, name)}
    return type(base.__name__, (base,), members | {"__slots__": (), "__module__": base.__module__})


class Kind:
    """What all ops of one name share in a context."""

    def __init__(self, context: Context, pointer: Pointer) -> None:
        self.pointer = pointer
        self.name = from_c(lib.mica_op_kind_name(pointer))
        self.is_registered = bool(lib.mica_op_kind_def(pointer))
        fields = [_read_field(pointer, field) for role in range(lib.MICA_FIELD_SUCCESSOR + 1)
                  for field in takewhile(bool, (lib.mica_op_kind_field(pointer, role, i) for i in count()))]
        self.fields = {field.name: field for field in fields}
        self.operands = [field for field in fields if field.role == lib.MICA_FIELD_OPERAND]
        implied = {from_c(field.linked) for field in fields if field.linked} | _SEGMENT_SIZES
        self.required = [field.name for field in fields  # Of the attributes and successors.
                         if field.role in (lib.MICA_FIELD_ATTR, lib.MICA_FIELD_SUCCESSOR) and field.name not in implied
                         and field.arity == lib.MICA_ARITY_ONE and not lib.mica_field_default(field.pointer)]
        is_plain = not self.required and all(field.arity == lib.MICA_ARITY_ONE for field in self.operands)
        self.plain_operand_count = len(self.operands) if is_plain else None  # If those are all that a builder needs.
        base: type = context._op_classes.get(self.name, _op.Op)
        self.op_class = _class_with(base, tuple(self.fields))

    def lacks(self, name: str) -> str:
        return f"'{self.name}' has no field '{name}'; it has {', '.join(self.fields) or 'none'}"


def kind_of(context: Context, pointer: Pointer) -> Kind:
    return context._kinds.get(pointer) or context._kinds.setdefault(pointer, Kind(context, pointer))


def listed(value: Any) -> list[Any]:
    """What is given for a field may be one thing, several or None."""
    if value is None:
        return []
    return [value] if isinstance(value, (Handle, str)) or not isinstance(value, Iterable) else list(value)


# Reading

_PARTS: dict[int, Callable[[_op.Op, int], Any]] = {
    lib.MICA_FIELD_OPERAND: lambda op, i: _graph.Value(op._tree, lib.mica_op_operand(op._address, i)),
    lib.MICA_FIELD_RESULT: lambda op, i: _graph.Value(op._tree, lib.mica_op_result(op._address, i)),
    lib.MICA_FIELD_REGION: lambda op, i: _graph.Region(op._tree, lib.mica_op_region(op._address, i)),
    lib.MICA_FIELD_SUCCESSOR: lambda op, i: _graph.Block(op._tree, lib.mica_op_successor(op._address, i)),
}


def parts(op: _op.Op, role: int, start: int, size: int) -> tuple[Any, ...]:
    """A run of the operands, results, regions or successors of an op that is alive."""
    return tuple([_PARTS[role](op, i) for i in range(start, start + size)])


def _get_attribute(op: _op.Op, field: Field) -> Any:
    attr = lib.mica_op_attr(op._pointer, field.key)
    if "." in field.constraint and lib.mica_attr_kind_of(attr) == lib.MICA_ATTR_INTEGER:
        if case := _attributes.case_name(op.context, encode(field.constraint), attr):
            return case
    return _attributes.to_python(op.context, attr)


def _get_indices(op: _op.Op, field: Field) -> tuple[_graph.Value | int, ...]:
    with Call(op._tree):
        size = ffi.new("size_t *")
        indices = lib.mica_op_indices(op._pointer, field.key, size)
        return tuple(_graph.Value(op._tree, indices[i].value) if indices[i].value else indices[i].constant
                     for i in range(size[0]))


def get(op: _op.Op, field: Field) -> Any:
    if field.role == lib.MICA_FIELD_ATTR:
        return _get_attribute(op, field)
    if field.is_index_list:
        return _get_indices(op, field)
    extent = ffi.new("mica_range *")
    lib.mica_op_field_range(op._pointer, field.key, extent)
    if field.arity in (lib.MICA_ARITY_ONE, lib.MICA_ARITY_OPTIONAL):
        return _PARTS[field.role](op, extent.start) if extent.count else None
    found = parts(op, field.role, extent.start, extent.count)
    if field.arity == lib.MICA_ARITY_MANY:
        return found
    ends = list(accumulate(op[from_c(field.linked)]))
    return tuple(found[start:end] for start, end in zip([0, *ends], ends))


# Writing

def to_indices(context: Context, entries: Any) -> Pointer:
    return ffi.new("mica_index[]", [(_graph.to_value(context, entry), 0) if isinstance(entry, (_op.Op, _graph.Value))
                                    else (NULL, entry) for entry in listed(entries)])


def _spellings(value: Any, field: Field) -> Iterator[str]:
    """The texts of the attributes that Python's value may stand for, the likeliest first."""
    if value is True:
        yield "unit"
    elif isinstance(value, str):
        yield from (f"#{field.constraint}<{value}>", value)
    elif isinstance(value, (int, float)):
        literal = f"{value:.17e}" if isinstance(value, float) else str(value)
        yield from (f"{literal} : {name}" for name in _NUMBER_TYPES[float if isinstance(value, float) else int])
    elif isinstance(value, (list, tuple)):
        elements = ", ".join(str(element).lower() for element in value)
        yield from (f"array<{name}{': ' * bool(value)}{elements}>" for name in ("i64", "i32", "i1", "f64", "f32"))
        yield f"[{', '.join(map(str, value))}]"


def _meanings(context: Context, value: Any, field: Field) -> Iterator[Pointer]:
    case = ffi.new("uint64_t *")
    plain = _attributes.to_attr(context, value)
    yield plain
    if isinstance(value, str):
        if lib.mica_enum_find_case(context._pointer, encode(field.constraint), to_str(encode(value)), case):
            yield lib.mica_attr_enum(context._pointer, encode(field.constraint), case[0])
        names = [_attributes.to_attr(context, name) for name in value.removeprefix("@").split("::")]
        yield lib.mica_attr_symbol_ref(names, len(names))
    for text in _spellings(value, field):
        with suppress(Error):
            yield _attributes.read(context, lib.mica_attr_from_text, text)


def to_attribute(context: Context, kind: Kind, name: str, value: Any) -> Pointer:
    """The first meaning of a value that the op's table admits. None, and False for a unit, is NULL."""
    field = kind.fields.get(name)
    if value is None or (value is False and field and field.constraint == "unit"):
        return NULL
    if not field:
        return _attributes.to_attr(context, value)
    for attr in _meanings(context, value, field):
        if lib.mica_field_admits(field.pointer, attr):
            return attr
    raise TypeError(f"the field '{name}' of '{kind.name}' is no attribute" if field.role != lib.MICA_FIELD_ATTR else
                    f"the field '{name}' of '{kind.name}' takes {field.constraint}, which {value!r} is not")


def _put_groups(op: _op.Op, field: Field, groups: list[list[Any]]) -> None:
    values = [_graph.to_value(op.context, operand) for group in groups for operand in group]
    with op._change():
        lib.mica_op_set_field(op._pointer, field.key, values, len(values))
        op.attributes[from_c(field.linked)] = [len(group) for group in groups]


def put(op: _op.Op, field: Field, value: Any) -> None:
    context = op.context
    if field.role == lib.MICA_FIELD_ATTR:
        op.attributes[field.name] = value
    elif field.role != lib.MICA_FIELD_OPERAND:
        raise TypeError(f"'{field.name}' cannot be set, since it is neither an operand nor an attribute")
    elif field.is_index_list:
        indices = to_indices(context, value)
        with op._change():
            lib.mica_op_set_indices(op._pointer, field.key, indices, len(indices))
    elif field.arity == lib.MICA_ARITY_GROUPS:
        _put_groups(op, field, [listed(group) for group in listed(value)])
    else:
        values = [_graph.to_value(context, operand) for operand in listed(value)]
        if field.arity == lib.MICA_ARITY_ONE and len(values) != 1:
            raise TypeError(f"the field '{field.name}' of '{op.name}' takes one value, not {len(values)}")
        with op._change():
            lib.mica_op_set_field(op._pointer, field.key, values, len(values))
