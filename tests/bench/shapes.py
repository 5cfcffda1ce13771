"""The shapes of IR that make compilers quadratic. Each writes the lines of an input of a given size."""
from typing import Iterable, Iterator

OPTIMIZE = ["--canonicalize", "--cse", "--sccp"]
CANONICALIZE = ["--canonicalize"]
BOTTOM_UP = ["--canonicalize=top-down=false"]
MERGE = ["--canonicalize=region-simplify=aggressive"]
HEAD = "func.func private @g(i32) -> i32\nfunc.func @f(%x: i32, %c: i1, %n: index) -> i32 {"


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


def commas(items: Iterable[str]) -> str:
    return ", ".join(items)


def switch(count: int) -> Iterator[str]:
    """Each case only passes its own constant on."""
    yield f"{HEAD}\ncf.switch %x : i32, [default: ^end(%x : i32), {commas(f'{i}: ^b{i}' for i in range(count))}]"
    for i in range(count):
        yield f"^b{i}:\n%k{i} = arith.constant {i} : i32\ncf.br ^end(%k{i} : i32)"
    yield "^end(%r: i32):\nreturn %r : i32\n}"


def twin_cases(count: int) -> Iterator[str]:
    """The blocks of a switch are alike in pairs, but for one value."""
    yield f"{HEAD}\n%y = call @g(%x) : (i32) -> i32"
    yield f"cf.switch %x : i32, [default: ^end(%x : i32), {commas(f'{i}: ^b{i}' for i in range(count))}]"
    for i in range(count):
        yield f"^b{i}:\n%v{i} = call @g(%{'xy'[i % 2]}) {{pair = {i // 2}}} : (i32) -> i32\ncf.br ^end(%v{i} : i32)"
    yield "^end(%r: i32):\nreturn %r : i32\n}"


def twin_paths(count: int) -> Iterator[str]:
    """Two blocks can be merged only once the two after them have been."""
    yield f"{HEAD}\ncf.cond_br %c, ^a0, ^b0"
    for side in "ab":
        for i in range(count):
            yield f"^{side}{i}:\n%{side}{i} = \"test.ask\"() : () -> i1\ncf.cond_br %{side}{i}, ^{side}{i + 1}, ^end"
        yield f"^{side}{count}:\ncf.br ^end"
    yield "^end:\nreturn %x : i32\n}"


def reversed_blocks(count: int) -> Iterator[str]:
    """A chain of blocks that is written from its end."""
    yield f"{HEAD}\ncf.br ^b0(%x : i32)"
    for i in reversed(range(count)):
        yield f"^b{i}(%a{i}: i32):\n%v{i} = call @g(%a{i}) : (i32) -> i32\ncf.br ^b{i + 1}(%a{i} : i32)"
    yield f"^b{count}(%r: i32):\nreturn %r : i32\n}}"


def sums(count: int) -> Iterator[str]:
    """Each sum adds a constant to the one before, and all are used."""
    yield f"{HEAD}\n%k = arith.constant 1 : i32\n%s0 = call @g(%x) : (i32) -> i32"
    for i in range(count):
        yield f"%s{i + 1} = arith.addi %s{i}, %k : i32\n%v{i} = call @g(%s{i + 1}) : (i32) -> i32"
    yield "return %x : i32\n}"


def results(count: int) -> Iterator[str]:
    """The results of one op lose their uses one by one."""
    types = commas(["i32"] * count)
    yield f"{HEAD}\n%r:{count} = scf.if %c -> ({types}) {{"
    for i in range(count):
        yield f"%v{i} = func.call @g(%x) : (i32) -> i32"
    yield f"scf.yield {commas(f'%v{i}' for i in range(count))} : {types}\n}} else {{"
    yield f"scf.yield {commas(['%x'] * count)} : {types}\n}}"
    for i in range(count):
        yield f"%d{i} = arith.subi %r#{i}, %r#{i} : i32\n%w{i} = call @g(%d{i}) : (i32) -> i32"
    yield "return %x : i32\n}"


def carried_values(count: int) -> Iterator[str]:
    """Each value of a loop is computed from the one before, and none is needed."""
    types = commas(["i32"] * count)
    initial = commas(f"%a{i} = %x" for i in range(count))
    yield f"{HEAD}\n%end = arith.muli %n, %n : index"
    yield f"%r:{count} = scf.for %i = %n to %end step %n iter_args({initial}) -> ({types}) {{"
    yield "%v0 = func.call @g(%x) : (i32) -> i32"
    for i in range(1, count):
        yield f"%v{i} = arith.muli %a{i - 1}, %x : i32"
    yield f"scf.yield {commas(f'%v{i}' for i in range(count))} : {types}\n}}\nreturn %x : i32\n}}"


def cases(count: int) -> Iterator[str]:
    """Something folds in each region of an `scf.index_switch`."""
    yield f"{HEAD}\n%r = scf.index_switch %n -> i32"
    for i in range(count):
        yield f"case {i} {{\n%v = arith.ori %x, %x : i32\n%w = func.call @g(%v) : (i32) -> i32\nscf.yield %w : i32\n}}"
    yield "default {\nscf.yield %x : i32\n}\nreturn %r : i32\n}"


def regions(count: int) -> Iterator[str]:
    """Each region has several blocks, so inlining it splits the block around it."""
    yield f"{HEAD}\n%r0 = call @g(%x) : (i32) -> i32"
    for i in range(count):
        yield f"%r{i + 1} = scf.execute_region -> i32 {{\ncf.cond_br %c, ^call, ^skip\n^skip:\nscf.yield %r{i} : i32"
        yield f"^call:\n%v = func.call @g(%r{i}) : (i32) -> i32\nscf.yield %v : i32\n}}"
    yield f"return %r{count} : i32\n}}"


# The writer, the full size and the flags.
SHAPES = {
    "symbols": (symbols, 100_000, ["--symbol-dce", *OPTIMIZE]),
    "uses": (uses, 1_000_000, OPTIMIZE),
    "predecessors": (predecessors, 100_000, OPTIMIZE),
    "arguments": (arguments, 100_000, OPTIMIZE),
    "call-chain": (call_chain, 10_000, ["--inline", "--symbol-dce"]),
    "fold-chain": (fold_chain, 1_000_000, OPTIMIZE),
    "nested-loops": (nested_loops, 1_000, ["--loop-invariant-code-motion", *OPTIMIZE, "--convert-scf-to-cf"]),
    "switch": (switch, 100_000, CANONICALIZE),
    "twin-cases": (twin_cases, 100_000, MERGE),
    "twin-paths": (twin_paths, 100_000, MERGE),
    "reversed-blocks": (reversed_blocks, 100_000, CANONICALIZE),
    "sums-bottom-up": (sums, 100_000, BOTTOM_UP),
    "results": (results, 100_000, CANONICALIZE),
    "carried-values": (carried_values, 100_000, CANONICALIZE),
    "cases": (cases, 100_000, CANONICALIZE),
    "regions": (regions, 100_000, CANONICALIZE),
}
