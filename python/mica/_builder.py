"""Making ops of any dialect, from what their tables say."""
from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _fields, _graph, _op
from ._attributes import Attr, Type, to_constant, to_type
from ._calls import Call, check_change
from ._errors import Error, Location, caller_location, make_loc
from ._library import NULL, Pointer, Table, encode, expect, ffi, lib, to_str

if TYPE_CHECKING:
    from ._context import Context

# The arrays of a `mica_op_spec`, with the types of their elements and the names of their counts.
_SPEC_ARRAYS = {"operands": ("mica_value *", "operand_count"), "result_types": ("mica_type *", "result_count"),
                "attrs": ("mica_named_attr", "attr_count"), "successors": ("mica_block *", "successor_count"),
                "fields": ("mica_named_values", "field_count"),
                "index_lists": ("mica_named_indices", "index_list_count")}
_MOST_REGIONS = 1 << 20  # More can only be a slip, and would take all memory.


class _Draft:
    """The arguments of `Builder.create`, as they are sorted into a `mica_op_spec`."""

    def __init__(self, context: Context, kind: _fields.Kind) -> None:
        self.context, self.kind = context, kind
        self.arrays: dict[str, list[Any]] = {name: [] for name in _SPEC_ARRAYS}
        self.kept: list[Pointer] = []  # What those point to.

    def keep(self, array: Pointer) -> Pointer:
        self.kept.append(array)
        return array

    def values(self, given: Any) -> list[Pointer]:
        return [_graph.to_value(self.context, value) for value in _fields.listed(given)]

    def add_operands(self, field: _fields.Field, given: Any) -> None:
        if field.is_index_list:
            indices = self.keep(_fields.to_indices(self.context, given))
            self.arrays["index_lists"].append((field.key, indices, len(indices)))
            return
        for group in _fields.listed(given) if field.arity == lib.MICA_ARITY_GROUPS else [given]:
            values = self.keep(ffi.new("mica_value *[]", self.values(group)))
            self.arrays["fields"].append((field.key, values, len(values)))

    def add_attribute(self, name: str, value: Any) -> None:
        attr = _fields.to_attribute(self.context, self.kind, name, value)
        self.arrays["attrs"].append((self.keep(ffi.new("char[]", encode(name))), attr))

    def add_results(self, types: Any) -> None:
        self.arrays["result_types"] += [to_type(self.context, type) for type in _fields.listed(types)]

    def add_successors(self, blocks: Any) -> None:
        for block in _fields.listed(blocks):
            self.arrays["successors"].append(expect(block, _graph.Block)._pointer_in(self.context))

    def add_field(self, field: _fields.Field, given: Any) -> None:
        if field.role == lib.MICA_FIELD_OPERAND:
            self.add_operands(field, given)
        elif field.role == lib.MICA_FIELD_ATTR:
            self.add_attribute(field.name, given)
        elif field.role == lib.MICA_FIELD_RESULT:
            self.add_results(given)
        elif field.role == lib.MICA_FIELD_SUCCESSOR:
            self.add_successors(given)
        elif given is not None:
            raise TypeError(f"'{field.name}' is a region, which starts empty; fill it once the op is made")

    def name_operands(self, operands: tuple[Any, ...], given: dict[str, Any]) -> None:
        """Positional operands go to the fields in order, and a last field that takes many takes the rest."""
        fields = self.kind.operands
        if len(operands) > len(fields):
            if not fields or fields[-1].arity in (lib.MICA_ARITY_ONE, lib.MICA_ARITY_OPTIONAL):
                raise TypeError(f"'{self.kind.name}' takes at most {len(fields)} operands, not {len(operands)}")
            operands = (*operands[:len(fields) - 1], operands[len(fields) - 1:])
        for field, operand in zip(fields, operands):
            if field.name in given:
                raise TypeError(f"the field '{field.name}' of '{self.kind.name}' was given twice")
            given[field.name] = operand

    def fill(self, operands: tuple[Any, ...], given: dict[str, Any]) -> None:
        if self.kind.is_registered:
            self.name_operands(operands, given)
        else:
            self.arrays["operands"] = self.values(operands)
        for name in self.kind.required:
            if given.get(name) is None and name not in given.get("attributes", ()) and "successors" not in given:
                raise TypeError(f"'{self.kind.name}' needs its field '{name}'")
        for field in self.kind.fields.values():
            if field.name in given or field.role == lib.MICA_FIELD_OPERAND:
                self.add_field(field, given.pop(field.name, None))
        self.add_results(given.pop("results", None))
        self.add_successors(given.pop("successors", None))
        for name, value in given.pop("attributes", {}).items():
            self.add_attribute(name, value)
        if given:
            raise TypeError(self.kind.lacks(next(iter(given))))

    def spec(self, region_count: int) -> Table:
        members: dict[str, object] = {}
        for name, (element, count) in _SPEC_ARRAYS.items():
            if items := self.arrays[name]:
                members |= {name: ffi.new(f"{element}[]", items), count: len(items)}
        return Table("mica_op_spec", self.kept, kind=self.kind.pointer, region_count=region_count, **members)


def _spec_of(context: Context, kind: _fields.Kind, operands: tuple[Any, ...], fields: dict[str, Any]) -> Table:
    if not fields and len(operands) == kind.plain_operand_count:  # As most are, and it takes half the time.
        values = ffi.new("mica_value *[]", [_graph.to_value(context, operand) for operand in operands])
        return Table("mica_op_spec", kind=kind.pointer, operands=values, operand_count=len(values))
    draft, region_count = _Draft(context, kind), fields.pop("regions", 0)
    if not 0 <= expect(region_count, int) <= _MOST_REGIONS:
        raise ValueError(f"an op cannot have {region_count} regions")
    draft.fill(operands, fields)
    return draft.spec(region_count)


class Builder:
    """Puts ops at the end of a block, or before an op. `builder.arith.addi(x, y)` is `create("arith.addi", x, y)`.

    A name that is one of Python's keywords takes an underscore: `builder.scf.for_`. New ops get `location`, or else
    that of the op that the builder is before, or else that of the line of Python that makes them.
    """

    def __init__(self, place: _graph.Block | _op.Op, location: Location | None = None) -> None:
        if not isinstance(place, (_graph.Block, _op.Op)):
            raise TypeError(f"a builder needs a block to add to or an op to go before, not {place!r}")
        self.place = place
        self.location = location

    @classmethod
    def after(cls, op: _op.Op) -> Builder:
        """A builder that is after an op, with its location."""
        if not (block := expect(op, _op.Op).block):
            raise Error(f"'{op.name}' is in no block, so nothing can go after it")
        return cls(op.next or block, op.location)

    def _point(self) -> tuple[Pointer, Pointer]:
        """The block, and the op to go before or NULL."""
        before = self.place._pointer if isinstance(self.place, _op.Op) else NULL
        block = lib.mica_op_block(before) if before else self.place._pointer
        if not block:
            raise Error(f"{self.place!r} is in no block, so nothing can go before it")
        check_change(lib.mica_block_parent(block))
        return block, before

    def _open(self, call: Call) -> Pointer:
        block, before = self._point()
        builder = lib.mica_builder_create(call.scratch)
        lib.mica_builder_set_point(builder, block, before)
        lib.mica_builder_set_loc(builder, lib.mica_op_loc(before) if before and not self.location
                                 else make_loc(call.context, self.location or caller_location()))
        return builder

    def create(self, kind: str | type[_op.Op], /, *operands: Any, **fields: Any) -> _op.Op:
        """Makes an op, given its operands in order and any of its fields by name. It is not verified.

        A result field takes a type, and is inferred if the table can. For what has no field, there are the keywords
        `results` and `successors` with lists, `attributes` with a dict, and `regions` with a count.
        """
        tree = self.place._tree
        with Call(tree) as call:
            pointer = lib.mica_op_kind_get(call.context, to_str(encode(_op.name_of(kind))))
            call.check()
            spec = _spec_of(tree.context, _fields.kind_of(tree.context, pointer), operands, fields)
            op = lib.mica_builder_build(self._open(call), spec.pointer)
        return _op.wrap(tree, op)

    def constant(self, value: Any, type: Type | str) -> _graph.Value:
        """A constant op of whichever dialect suits, for a number, an array or an `Attr`."""
        tree = self.place._tree
        with Call(tree) as call:
            pointer = to_type(tree.context, type)
            attr = to_constant(tree.context, value, pointer)
            call.check()
            preferred = lib.mica_dialect_find(call.context, b"arith")
            made = lib.mica_builder_constant(self._open(call), preferred, attr, pointer)
        if not made:
            raise Error(f"no dialect makes the constant {Attr(tree.context, attr)} of the type {type}")
        return _graph.Value(tree, made)

    def insert(self, op: _op.Op) -> _op.Op:
        """Moves an op here, from another place or from none."""
        tree = self.place._tree
        with Call(tree):
            block, before = self._point()
            pointer = expect(op, _op.Op)._pointer_in(tree.context)
            check_change(pointer, is_removal=True)
            if lib.mica_op_is_within(lib.mica_block_parent(block), pointer):
                raise Error(f"'{op.name}' cannot be moved into itself")
            lib.mica_op_move(pointer, block, before)
        op._tree.keep(tree)
        return _op.wrap(tree, pointer)

    def __getattr__(self, dialect: str) -> _Maker:
        if dialect.startswith("_"):
            raise AttributeError(dialect)
        return _Maker(self, dialect)


class _Maker:
    """The start of an op's name, or all of it."""

    def __init__(self, builder: Builder, name: str) -> None:
        self._builder, self._name = builder, name

    def __getattr__(self, word: str) -> _Maker:
        if word.startswith("_"):
            raise AttributeError(word)
        return _Maker(self._builder, f"{self._name}.{word.removesuffix('_')}")

    def __call__(self, /, *operands: Any, **fields: Any) -> _op.Op:
        return self._builder.create(self._name, *operands, **fields)
