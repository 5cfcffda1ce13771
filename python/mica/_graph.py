"""Values, blocks and regions. Each is a view of the IR, so the tuples that they give are snapshots."""
from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _op
from ._attributes import Type, to_python, to_type, wrap_type
from ._calls import Call, check_change
from ._errors import Location, read_location
from ._handles import Handle, Tree
from ._library import NULL, Pointer, expect, lib, printed

if TYPE_CHECKING:
    from ._context import Context


class Use(NamedTuple):
    """One operand of one op."""
    op: _op.Op
    position: int


class Value(Handle):
    """The result of an op, or the argument of a block."""
    __slots__ = ()

    def __init__(self, tree: Tree, address: Pointer) -> None:
        Handle.__init__(self, tree, address, lib.mica_value_stamp(address))

    @property
    def type(self) -> Type:
        return wrap_type(self._tree.context, lib.mica_value_type(self._pointer))

    def set_type(self, type: Type | str) -> None:
        with self._change():
            lib.mica_value_set_type(self._pointer, to_type(self.context, type))

    @property
    def op(self) -> _op.Op | None:
        """The op whose result this is, or None for an argument."""
        return _op.wrap_optional(self._tree, lib.mica_value_op(self._pointer))

    @property
    def block(self) -> Block | None:
        block = lib.mica_value_block(self._pointer)
        return Block(self._tree, block) if block else None

    @property
    def position(self) -> int:
        """Its place among its op's results or its block's arguments."""
        return int(lib.mica_value_index(self._pointer))

    @property
    def location(self) -> Location | None:
        return read_location(self.context._pointer, lib.mica_value_loc(self._pointer))

    @property
    def constant(self) -> Any:
        """If a constant op gives it, the `value` of that constant, and otherwise None."""
        attr = lib.mica_value_constant(self._pointer)
        return to_python(self._tree.context, attr) if attr else None

    @property
    def is_used(self) -> bool:
        return bool(lib.mica_value_first_use(self._pointer))

    @property
    def uses(self) -> tuple[Use, ...]:
        """The latest comes first."""
        uses, use = [], lib.mica_value_first_use(self._pointer)
        while use:
            uses.append(Use(_op.wrap(self._tree, lib.mica_use_op(use)), lib.mica_use_index(use)))
            use = lib.mica_use_next(use)
        return tuple(uses)

    def replace_uses(self, replacement: Value | _op.Op) -> None:
        """Has every op that takes this value take the other, but for the op that gives the other."""
        with self._change():
            new = to_value(self.context, replacement)
            definer, use = lib.mica_value_op(new), lib.mica_value_first_use(self._pointer)
            while use:
                following = lib.mica_use_next(use)
                if lib.mica_use_op(use) != definer:
                    lib.mica_use_set(use, new)
                use = following

    def _change(self) -> Call:
        check_change(lib.mica_value_op(self._pointer) or lib.mica_block_parent(lib.mica_value_block(self._pointer)))
        return Call(self._tree)

    def __str__(self) -> str:
        with Call(self._tree) as call:
            return printed(call.context, lib.mica_value_print, self._pointer, NULL)

    def __repr__(self) -> str:
        if not self.is_alive:
            return super().__repr__()
        place = f"result {self.position} of '{op.name}'" if (op := self.op) else f"argument {self.position}"
        return f"<value of type {self.type}, {place}>"


def to_value(context: Context, value: object) -> Pointer:
    """An op with one result stands for that."""
    if isinstance(value, _op.Op):
        value = value.result
    if not isinstance(value, Value):
        raise TypeError(f"expected a value, not {value!r}")
    return value._pointer_in(context)


class Block(Handle):
    """A list of ops, with arguments. Iterating over it is safe while ops are added, moved and erased."""
    __slots__ = ()

    def __init__(self, tree: Tree, address: Pointer) -> None:
        Handle.__init__(self, tree, address, lib.mica_block_stamp(address))

    @property
    def ops(self) -> tuple[_op.Op, ...]:
        ops, op = [], lib.mica_block_first_op(self._pointer)
        while op:
            ops.append(_op.wrap(self._tree, op))
            op = lib.mica_op_next(op)
        return tuple(ops)

    def __iter__(self) -> Iterator[_op.Op]:
        return (op for op in self.ops if op.is_alive)

    def __reversed__(self) -> Iterator[_op.Op]:
        return (op for op in reversed(self.ops) if op.is_alive)

    def __len__(self) -> int:
        return len(self.ops)

    @property
    def first(self) -> _op.Op | None:
        return _op.wrap_optional(self._tree, lib.mica_block_first_op(self._pointer))

    @property
    def last(self) -> _op.Op | None:
        """In most blocks, the terminator."""
        return _op.wrap_optional(self._tree, lib.mica_block_last_op(self._pointer))

    @property
    def arguments(self) -> tuple[Value, ...]:
        block = self._pointer
        return tuple(Value(self._tree, lib.mica_block_argument(block, i))
                     for i in range(lib.mica_block_argument_count(block)))

    @property
    def region(self) -> Region | None:
        region = lib.mica_block_region(self._pointer)
        return Region(self._tree, region) if region else None

    @property
    def parent(self) -> _op.Op | None:
        return _op.wrap_optional(self._tree, lib.mica_block_parent(self._pointer))

    @property
    def predecessors(self) -> tuple[Block, ...]:
        """A block for each branch that leads here."""
        blocks, edge = [], lib.mica_block_first_edge(self._pointer)
        while edge:
            blocks.append(lib.mica_op_block(lib.mica_edge_op(edge)))
            edge = lib.mica_edge_next(edge)
        return tuple(Block(self._tree, block) for block in blocks if block)

    def add_argument(self, type: Type | str) -> Value:
        with self._change():
            loc = lib.mica_op_loc(lib.mica_block_parent(self._pointer))
            return Value(self._tree, lib.mica_block_append_argument(self._pointer, to_type(self.context, type), loc))

    def erase_argument(self, position: int) -> None:
        """It must be unused. Branches to the block are left as they are."""
        with self._change():
            lib.mica_block_erase_argument(self._pointer, position)

    def split(self, first: _op.Op) -> Block:
        """Moves an op and those after it to a new block, which follows this one."""
        if expect(first, _op.Op).block != self:
            raise ValueError(f"{first!r} is not in this block")
        with self._change():
            return Block(self._tree, lib.mica_block_split(self._pointer, first._pointer))

    def erase(self) -> None:
        """Nothing outside it may branch to it or use its values."""
        with self._change():
            lib.mica_block_erase(self._pointer)

    def _change(self) -> Call:
        check_change(lib.mica_block_parent(self._pointer))
        return Call(self._tree)

    def __str__(self) -> str:
        with Call(self._tree) as call:
            return printed(call.context, lib.mica_block_print, self._pointer, NULL)


class Region(Handle):
    """A list of blocks, which an op holds."""
    __slots__ = ()

    def __init__(self, tree: Tree, address: Pointer) -> None:
        Handle.__init__(self, tree, address, lib.mica_op_stamp(lib.mica_region_parent(address)))

    @property
    def blocks(self) -> tuple[Block, ...]:
        blocks, block = [], lib.mica_region_first_block(self._pointer)
        while block:
            blocks.append(Block(self._tree, block))
            block = lib.mica_block_next(block)
        return tuple(blocks)

    def __iter__(self) -> Iterator[Block]:
        return (block for block in self.blocks if block.is_alive)

    def __len__(self) -> int:
        return len(self.blocks)

    @property
    def entry(self) -> Block:
        """The first block."""
        if not (block := lib.mica_region_first_block(self._pointer)):
            raise IndexError("the region has no block yet; give it one with add_block")
        return Block(self._tree, block)

    @property
    def parent(self) -> _op.Op:
        return _op.wrap(self._tree, lib.mica_region_parent(self._pointer))

    def add_block(self, *types: Type | str) -> Block:
        """Adds a block at the end, with an argument of each type."""
        with self.parent._change() as call:
            pointers, loc = [to_type(self.context, type) for type in types], lib.mica_op_loc(self.parent._pointer)
            block = lib.mica_block_create(call.context, pointers, [loc] * len(types), len(types))
            lib.mica_block_insert(block, self._pointer, NULL)
            return Block(self._tree, block)

    def take_blocks(self, source: Region) -> None:
        """Moves all the blocks of another region to the end of this one."""
        holder, source = self.parent, expect(source, Region)
        while holder.block and holder.block.region != source and holder.parent:
            holder = holder.parent
        if source == self or (holder.block and holder.block.region == source):
            raise ValueError("a region cannot be moved into itself")
        check_change(source.parent._pointer)
        with self.parent._change():
            lib.mica_region_move_blocks(source._pointer_in(self.context), self._pointer, NULL)
        source._tree.keep(self._tree)

    def __str__(self) -> str:
        with Call(self._tree) as call:
            return printed(call.context, lib.mica_region_print, self._pointer, NULL)
