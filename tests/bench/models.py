"""The workload `models`: many seeded functions of `linalg` and `tensor` ops, each of which returns a checksum."""
from collections.abc import Iterator
from random import Random

Shape = tuple[int, ...]
Made = tuple[str, Shape]  # A tensor's name and sizes.
Input = tuple[str, str, str]  # The name, type and indexing map of an input of a `linalg.generic`.

ARITHMETIC = ["addi", "addi", "subi", "muli", "xori", "maxsi"]
IDENTITY = "affine_map<(i, j) -> (i, j)>"


class Body:
    """The lines of one function."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.lines, self.count, self.depth = rng, [], 0, 1

    def fresh(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def line(self, text: str) -> None:
        self.lines.append("  " * self.depth + text)

    def op(self, text: str) -> str:
        name = self.fresh()
        self.line(f"{name} = {text}")
        return name

    def open(self, text: str) -> str:
        name = self.op(text + " {")
        self.depth += 1
        return name

    def close(self, last: str, after: str = "") -> None:
        self.line(last)
        self.depth -= 1
        self.line("}" + after)

    def index(self, value: int) -> str:
        return self.op(f"arith.constant {value} : index")

    def number(self) -> str:
        return self.op(f"arith.constant {self.rng.randrange(-9, 50)} : i32")

    def combine(self, values: list[str]) -> str:
        result = values[0]
        for value in values[1:]:
            result = self.op(f"arith.{self.rng.choice(ARITHMETIC)} {result}, {value} : i32")
        return result

    def position(self, i: str, j: str) -> str:
        """A number that differs from one element to the next."""
        scaled = self.op(f"arith.muli {i}, {self.index(self.rng.randrange(13, 40))} : index")
        plain = self.op(f"arith.index_cast {self.op(f'arith.addi {scaled}, {j} : index')} : index to i32")
        return self.op(f"arith.addi {plain}, {self.number()} : i32")

    def checksum(self, total: str, value: str, shape: Shape) -> str:
        """Adds to `total` each element of a tensor, in a way that depends on their order."""
        zero, one, factor = self.index(0), self.index(1), self.op("arith.constant 31 : i64")
        height, width, i, j, outer, inner = *map(self.index, shape), *(self.fresh() for _ in range(4))
        result = self.open(f"scf.for {i} = {zero} to {height} step {one} iter_args({outer} = {total}) -> i64")
        row = self.open(f"scf.for {j} = {zero} to {width} step {one} iter_args({inner} = {outer}) -> i64")
        element = self.op(f"tensor.extract {value}[{i}, {j}] : {tensor(*shape)}")
        wide = self.op(f"arith.extsi {element} : i32 to i64")
        mixed = self.op(f"arith.addi {self.op(f'arith.muli {inner}, {factor} : i64')}, {wide} : i64")
        self.close(f"scf.yield {mixed} : i64")
        self.close(f"scf.yield {row} : i64")
        return result

    def function(self, head: str, result: str) -> str:
        return "\n".join([f"func.func {head} {{", *self.lines, f"  return {result}", "}\n"])


def tensor(*shape: int | str) -> str:
    return f"tensor<{''.join(f'{size}x' for size in shape)}i32>"


class Tensors(Body):
    """Old tensors stay in use after others are made from them, which is what makes bufferization hard."""

    def __init__(self, rng: Random, sizes: list[int]) -> None:
        super().__init__(rng)
        self.sizes, self.made = sizes, []

    def shape(self) -> Shape:
        return self.rng.choice(self.sizes), self.rng.choice(self.sizes)

    def pick(self, shape: Shape | None = None) -> Made:
        fitting = [made for made in self.made[-12:] if shape in (None, made[1])]
        if fitting and self.rng.random() < 0.9:
            return self.rng.choice(fitting)
        shape = shape or self.shape()
        return self.generic([], shape, self.op(f"tensor.empty() : {tensor(*shape)}"), False), shape

    def generic(self, inputs: list[Input], shape: Shape, into: str, accumulates: bool) -> str:
        names = [self.fresh() for _ in range(len(inputs) + 1)]
        maps = ", ".join([*(m for *_, m in inputs), IDENTITY])
        ins = f"ins({', '.join(v for v, *_ in inputs)} : {', '.join(t for _, t, _ in inputs)}) " * bool(inputs)
        result = self.open(f'linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}} '
                           f"{ins}outs({into} : {tensor(*shape)})")
        self.line(f"^bb0({', '.join(f'{name}: i32' for name in names)}):")
        values = names[:len(inputs) + accumulates]
        if not inputs or self.rng.random() < 0.3:
            values.append(self.position(self.op("linalg.index 0 : index"), self.op("linalg.index 1 : index")))
        self.close(f"linalg.yield {self.combine(values)} : i32", f" -> {tensor(*shape)}")
        return result

    def elementwise(self) -> Made:
        value, (m, n) = self.pick()
        inputs = [(value, tensor(m, n), IDENTITY),
                  self.rng.choice([lambda: (self.pick((m, n))[0], tensor(m, n), IDENTITY),
                                   lambda: (self.pick((n, m))[0], tensor(n, m), "affine_map<(i, j) -> (j, i)>"),
                                   lambda: (self.sums(m), tensor(m), "affine_map<(i, j) -> (i)>")])()]
        accumulates = self.rng.random() < 0.4
        into = self.pick((m, n))[0] if accumulates else self.op(f"tensor.empty() : {tensor(m, n)}")
        return self.generic(inputs, (m, n), into, accumulates), (m, n)

    def filled(self, *shape: int) -> str:
        empty = self.op(f"tensor.empty() : {tensor(*shape)}")
        return self.op(f"linalg.fill ins({self.number()} : i32) outs({empty} : {tensor(*shape)}) -> {tensor(*shape)}")

    def sums(self, rows: int) -> str:
        value, shape = self.pick((rows, self.rng.choice(self.sizes)))
        return self.op(f"linalg.reduce {{ arith.addi }} ins({value} : {tensor(*shape)}) "
                       f"outs({self.filled(rows)} : {tensor(rows)}) dimensions = [1]")

    def product(self) -> Made:
        left, (m, k) = self.pick()
        right, (_, n) = self.pick((k, self.rng.choice(self.sizes)))
        into = self.filled(m, n) if self.rng.random() < 0.6 else self.pick((m, n))[0]
        return self.op(f"linalg.matmul ins({left}, {right} : {tensor(m, k)}, {tensor(k, n)}) "
                       f"outs({into} : {tensor(m, n)}) -> {tensor(m, n)}"), (m, n)

    def convolution(self) -> Made:
        image, (m, n) = self.pick()
        kernel, (p, q) = self.pick((self.rng.randint(1, min(m, 3)), self.rng.randint(1, min(n, 3))))
        shape = (m - p + 1, n - q + 1)
        return self.op(f"linalg.conv_2d ins({image}, {kernel} : {tensor(m, n)}, {tensor(p, q)}) "
                       f"outs({self.filled(*shape)} : {tensor(*shape)}) -> {tensor(*shape)}"), shape

    def transposed(self) -> Made:
        value, (m, n) = self.pick()
        empty = self.op(f"tensor.empty() : {tensor(n, m)}")
        return self.op(f"linalg.transpose ins({value} : {tensor(m, n)}) outs({empty} : {tensor(n, m)}) "
                       "permutation = [1, 0]"), (n, m)

    def window(self, shape: Shape) -> tuple[str, Shape]:
        strides = [self.rng.choice([1, 1, 2]) for _ in shape]
        sizes = [self.rng.randint(1, (size + stride - 1) // stride) for size, stride in zip(shape, strides)]
        offsets = [self.rng.randint(0, size - 1 - (part - 1) * stride)
                   for size, part, stride in zip(shape, sizes, strides)]
        spelt = ", ".join(self.index(offset) if self.rng.random() < 0.4 else str(offset) for offset in offsets)
        return f"[{spelt}] {sizes} {strides}", tuple(sizes)

    def sliced(self) -> Made:
        value, shape = self.pick()
        window, part = self.window(shape)
        return self.op(f"tensor.extract_slice {value}{window} : {tensor(*shape)} to {tensor(*part)}"), part

    def patched(self) -> Made:
        value, shape = self.pick()
        window, part = self.window(shape)
        source = self.pick(part)[0]
        if self.rng.random() < 0.6:
            source = self.op(f"tensor.extract_slice {value}{window} : {tensor(*shape)} to {tensor(*part)}")
            source = self.generic([(self.pick(part)[0], tensor(*part), IDENTITY)], part, source, True)
        return self.op(f"tensor.insert_slice {source} into {value}{window} "
                       f": {tensor(*part)} into {tensor(*shape)}"), shape

    def poked(self) -> Made:
        (value, shape), (source, other) = self.pick(), self.pick()
        to, of = (", ".join(self.index(self.rng.randrange(size)) for size in each) for each in (shape, other))
        element = self.op(f"tensor.extract {source}[{of}] : {tensor(*other)}")
        return self.op(f"tensor.insert {element} into {value}[{to}] : {tensor(*shape)}"), shape

    def padded(self) -> Made:
        (value, (m, n)), filler = self.pick(), self.number()
        low, high = ([self.rng.randint(0, 1) for _ in "mn"] for _ in "lh")
        shape = (m + low[0] + high[0], n + low[1] + high[1])
        result = self.open(f"tensor.pad {value} low{low} high{high}")
        self.line(f"^bb0({self.fresh()}: index, {self.fresh()}: index):")
        self.close(f"tensor.yield {filler} : i32", f" : {tensor(m, n)} to {tensor(*shape)}")
        return result, shape

    def reshaped(self) -> Made:
        value, (m, n) = self.pick()
        flat = self.op(f"tensor.collapse_shape {value} [[0, 1]] : {tensor(m, n)} into {tensor(m * n)}")
        return self.op(f"tensor.expand_shape {flat} [[0, 1]] output_shape [{n}, {m}] "
                       f": {tensor(m * n)} into {tensor(n, m)}"), (n, m)

    def called(self) -> Made:
        value, shape = self.pick()
        loose = self.op(f"tensor.cast {value} : {tensor(*shape)} to {tensor('?', '?')}")
        result = self.op(f"func.call @bump({loose}) : ({tensor('?', '?')}) -> {tensor('?', '?')}")
        return self.op(f"tensor.cast {result} : {tensor('?', '?')} to {tensor(*shape)}"), shape

    def chosen(self) -> Made:
        value, shape = self.pick()
        other, zero = self.pick(shape)[0], self.index(0)
        corner = self.op(f"tensor.extract {value}[{zero}, {zero}] : {tensor(*shape)}")
        result = self.open(f"scf.if {self.op(f'arith.trunci {corner} : i32 to i1')} -> {tensor(*shape)}")
        changed = self.generic([(other, tensor(*shape), IDENTITY)], shape, value, True)
        self.close(f"scf.yield {changed} : {tensor(*shape)}", f" else {{ scf.yield {other} : {tensor(*shape)} }}")
        return result, shape

    def looped(self) -> Made:
        value, (m, n) = self.pick()
        whole, line, i, carried = tensor(m, n), tensor(1, n), self.fresh(), self.fresh()
        result = self.open(f"scf.for {i} = {self.index(1)} to {self.index(m)} step {self.index(1)} "
                           f"iter_args({carried} = {value}) -> {whole}")
        before = self.op(f"affine.apply affine_map<(i) -> (i - 1)>({i})")
        above, row = (self.op(f"tensor.extract_slice {source}[{at}, 0] [1, {n}] [1, 1] : {whole} to {line}")
                      for source, at in ((self.rng.choice([value, carried]), before), (carried, i)))
        row = self.generic([(above, line, IDENTITY)], (1, n), row, True)
        updated = self.op(f"tensor.insert_slice {row} into {carried}[{i}, 0] [1, {n}] [1, 1] : {line} into {whole}")
        self.close(f"scf.yield {updated} : {whole}")
        return result, (m, n)

    def grow(self, steps: int) -> str:
        makers = [self.elementwise] * 4 + [self.product, self.patched] * 2 + [
            self.convolution, self.transposed, self.sliced, self.poked, self.padded, self.reshaped, self.called,
            self.chosen, self.looped]
        for _ in range(steps):
            self.made.append(self.rng.choice(makers)())
        total = self.op("arith.constant 0 : i64")
        for value, shape in [*self.rng.sample(self.made, min(steps // 4, 40)), self.made[-1]]:
            total = self.checksum(total, value, shape)
        return total


BUMP = """func.func private @bump(%t: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %zero = arith.constant 0 : index
  %old = tensor.extract %t[%zero, %zero] : tensor<?x?xi32>
  %new = arith.addi %old, %old : i32
  %result = tensor.insert %new into %t[%zero, %zero] : tensor<?x?xi32>
  return %result : tensor<?x?xi32>
}
"""


def models(rng: Random, scale: float) -> Iterator[str]:
    yield BUMP
    for i in range(max(int(500 * scale), 1)):
        body = Tensors(rng, [rng.choice([1, 2, 3]), rng.randint(4, 9), rng.randint(4, 19)])
        yield body.function(f"@f{i}() -> i64", f"{body.grow(60)} : i64")
