"""The shapes of IR that make compilers quadratic. Each writes the lines of an input of a given size."""
from typing import Iterator

OPTIMIZE = ["--canonicalize", "--cse", "--sccp"]


def symbols(count: int) -> Iterator[str]:
    """Functions that each call another. Half of them are dead."""
    for i in range(count):
        yield f"func.func {'private ' * (i % 2)}@f{i}(%x: i32) -> i32 {{"
        yield f"  %y = call @f{i // 4 * 2}(%x) : (i32) -> i32\n  return %y : i32\n}}"


def uses(count: int) -> Iterator[str]:
    """One value with all the uses, which is then replaced."""
    yield "func.func @f(%x: i32) -> i32 {\n  %zero = arith.constant 0 : i32\n  %v0 = arith.addi %x, %zero : i32"
    for i in range(count):
        yield f"  %v{i + 1} = arith.muli %v{i}, %v0 : i32"
    yield f"  return %v{count} : i32\n}}"


def predecessors(count: int) -> Iterator[str]:
    yield "func.func @f(%v0: i32) -> i32 {\n  cf.br ^b0"
    for i in range(count):
        yield f"^b{i}:\n  %v{i + 1} = arith.muli %v{i}, %v{i} : i32\n  %c{i} = arith.cmpi slt, %v{i + 1}, %v0 : i32"
        yield f"  cf.cond_br %c{i}, ^join(%v{i + 1} : i32), ^b{i + 1}"
    yield f"^b{count}:\n  cf.br ^join(%v0 : i32)\n^join(%r: i32):\n  return %r : i32\n}}"


def arguments(count: int) -> Iterator[str]:
    """A block with two ways in. Half of its arguments are dead."""
    def branch(value: str) -> str:
        return f"^join({', '.join([value] * count)} : {', '.join(['i32'] * count)})"
    yield f"func.func @f(%c: i1, %x: i32, %v0: i32) -> i32 {{\n  cf.cond_br %c, {branch('%x')}, ^other"
    yield f"^other:\n  \"test.effect\"() : () -> ()\n  cf.br {branch('%v0')}"
    yield f"^join({', '.join(f'%a{i}: i32' for i in range(count))}):"
    for i in range(count // 2):
        yield f"  %v{i + 1} = arith.muli %v{i}, %a{2 * i} : i32"
    yield f"  return %v{count // 2} : i32\n}}"


def call_chain(count: int) -> Iterator[str]:
    for i in range(count):
        yield f"func.func {'private ' * bool(i)}@f{i}(%x: i32) -> i32 {{\n  %y = arith.muli %x, %x : i32"
        yield f"  %z = call @f{i + 1}(%y) : (i32) -> i32\n  return %z : i32\n}}"
    yield f"func.func private @f{count}(i32) -> i32"


def fold_chain(count: int) -> Iterator[str]:
    """Each op folds only once the one before it has."""
    yield "func.func @f() -> i32 {\n  %v0 = arith.constant 1 : i32"
    for i in range(count):
        yield f"  %v{i + 1} = arith.addi %v{i}, %v0 : i32"
    yield f"  return %v{count} : i32\n}}"


def nested_loops(count: int) -> Iterator[str]:
    """A hundred nests, each loop with an op to hoist all the way out. They are lowered, as indentation is quadratic."""
    for nest in range(100):
        yield f"func.func @f{nest}(%n: index, %step: index, %cell: memref<index>) {{"
        for i in range(count):
            yield f"scf.for %i{i} = %step to %n step %step {{\n%v{i} = arith.muli %n, %step : index"
            yield f"memref.store %v{i}, %cell[] : memref<index>"
        yield "}\n" * count + "return\n}"


# The writer, the full size and the flags.
SHAPES = {
    "symbols": (symbols, 100_000, ["--symbol-dce", *OPTIMIZE]),
    "uses": (uses, 1_000_000, OPTIMIZE),
    "predecessors": (predecessors, 100_000, OPTIMIZE),
    "arguments": (arguments, 100_000, OPTIMIZE),
    "call-chain": (call_chain, 10_000, ["--inline", "--symbol-dce"]),
    "fold-chain": (fold_chain, 1_000_000, OPTIMIZE),
    "nested-loops": (nested_loops, 1_000, ["--loop-invariant-code-motion", *OPTIMIZE, "--convert-scf-to-cf"]),
}
