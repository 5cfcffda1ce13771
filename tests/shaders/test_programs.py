"""Seeded random integer programs, and each float op, give the same results as compute shaders as under `mica run`."""
import math
import os
import random
import struct

from device import MODES, DeviceTest

SEEDS = int(os.environ.get("MICA_SHADER_SEEDS", "2"))
WIDTHS = (1, 8, 16, 32, 64)
TOTAL = "addi subi muli andi ori xori maxsi maxui minsi minui".split()
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi".split()
PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()


def edge_number(chance: random.Random, width: int) -> int:
    half = 1 << width - 1
    return (chance.choice([0, 1, -1, 2, half, half - 1, chance.randrange(-9, 9), chance.getrandbits(width),
                           chance.getrandbits(width)]) + half) % (2 * half) - half


class Function:
    """A body with no undefined behaviour, whose result depends on every value at its top level."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.lines: list[str] = []
        self.scope = [("%a", 64), ("%b", 64)]
        self.depth = 0
        self.steps(14)
        total = "%a"
        for value in list(self.scope):
            total = self.apply("addi", self.apply("muli", total, self.constant(1000003, 64), 64), self.resize(*value, 64), 64)
        self.text = "\n".join(self.lines + [f"func.return {total} : i64"])

    def name(self) -> str:
        self.lines.append("")
        return f"%v{len(self.lines)}"

    def define(self, text: str) -> str:
        name = self.name()
        self.lines[-1] = f"{name} = {text}"
        return name

    def constant(self, value: int, width: int) -> str:
        return self.define(f"arith.constant {value} : i{width}")

    def apply(self, op: str, lhs: str, rhs: str, width: int) -> str:
        return self.define(f"arith.{op} {lhs}, {rhs} : i{width}")

    def compare(self, predicate: str, lhs: str, rhs: str, width: int) -> str:
        return self.define(f"arith.cmpi {predicate}, {lhs}, {rhs} : i{width}")

    def resize(self, name: str, width: int, wanted: int) -> str:
        op = "trunci" if wanted < width else self.chance.choice(["extsi", "extui"])
        return name if width == wanted else self.define(f"arith.{op} {name} : i{width} to i{wanted}")

    def pick(self, width: int) -> str:
        if self.chance.random() < 0.15:
            return self.constant(edge_number(self.chance, width), width)
        return self.resize(*self.chance.choice(self.scope[:2] + self.scope[-5:]), width)

    def masked(self, width: int, mask: int) -> str:
        return self.apply("andi", self.pick(width), self.constant(mask, width), width)

    def steps(self, count: int) -> None:
        for _ in range(count):
            width = self.chance.choice(WIDTHS)
            makers = [self.total, self.total, self.shift, self.extended, self.bits, self.choice]
            makers += [self.division] * (2 if width > 1 else 0)
            makers += [self.branch, self.switch, self.counted_loop, self.while_loop] * (self.depth < 2 and width > 1)
            self.scope.append((self.chance.choice(makers)(width), width))

    def total(self, width: int) -> str:
        return self.apply(self.chance.choice(TOTAL), self.pick(width), self.pick(width), width)

    def shift(self, width: int) -> str:
        return self.apply(self.chance.choice(["shli", "shrsi", "shrui"]), self.pick(width), self.masked(width, width - 1), width)

    def division(self, width: int) -> str:
        divisor, two = self.pick(width), self.constant(2, width)
        is_risky = self.compare("ult", self.apply("addi", divisor, self.constant(1, width), width), two, width)
        safe = self.define(f"arith.select {is_risky}, {two}, {divisor} : i{width}")
        return self.apply(self.chance.choice(DIVISIONS), self.pick(width), safe, width)

    def extended(self, width: int) -> str:
        op = self.chance.choice(["addui", "mulsi", "mului"])
        operands, name = f"{self.pick(width)}, {self.pick(width)}", self.name()
        self.lines.append(f"{name}:2 = arith.{op}_extended {operands} : i{width}{', i1' * (op == 'addui')}")
        self.scope.append((f"{name}#1", 1 if op == "addui" else width))
        return f"{name}#0"

    def bits(self, width: int) -> str:
        return self.define(f"math.{self.chance.choice(['ctpop', 'ctlz', 'cttz', 'absi'])} {self.pick(width)} : i{width}")

    def condition(self) -> str:
        """Mesa 22.3 gets `int64_t(0) > 1l` wrong, from glslang too, so no widened value meets a constant here."""
        width = self.chance.choice(WIDTHS)
        mixed = self.apply("xori", self.pick(width), self.resize("%b", 64, width), width)
        return self.compare(self.chance.choice(PREDICATES), mixed, self.pick(width), width)

    def choice(self, width: int) -> str:
        return self.define(f"arith.select {self.condition()}, {self.pick(width)}, {self.pick(width)} : i{width}")

    def body(self, width: int, arguments: list[str], closing: str, before: str = "") -> None:
        outer = self.scope
        self.scope, self.depth = outer + [(name, width) for name in arguments], self.depth + 1
        self.steps(2)
        result = self.apply("addi", self.pick(width), self.resize(*self.scope[-1], width), width)
        self.lines.append(f"scf.yield {before}{result} : {f'i{width}, ' * bool(before)}i{width}\n{closing}")
        self.scope, self.depth = outer, self.depth - 1

    def branch(self, width: int) -> str:
        name = self.define(f"scf.if {self.condition()} -> i{width} {{")
        self.body(width, [], "} else {")
        self.body(width, [], "}")
        return name

    def switch(self, width: int) -> str:
        selector = self.define(f"arith.index_cast {self.masked(width, -126)} : i{width} to index"
                               if width == 8 else f"arith.index_castui {self.masked(width, 3)} : i{width} to index")
        name = self.define(f"scf.index_switch {selector} -> i{width}\ncase 2 {{")
        self.body(width, [], "}\ncase -128 {")
        self.body(width, [], "}\ndefault {")
        self.body(width, [], "}")
        return name

    def counted_loop(self, width: int) -> str:
        """It may end next to the largest number, where one more step would overflow."""
        start = self.constant(self.chance.choice([-3, 0, (1 << width - 1) - 8]), width)
        end = self.apply("addi", start, self.masked(width, 7), width)
        step, first, counter, carried = self.constant(self.chance.choice([1, 3]), width), self.pick(width), self.name(), self.name()
        name = self.define(f"scf.for {counter} = {start} to {end} step {step} iter_args({carried} = {first}) -> i{width} : i{width} {{")
        self.body(width, [counter, carried], "}")
        return name

    def while_loop(self, width: int) -> str:
        turns, first, zero, one = self.masked(width, 3), self.pick(width), self.constant(0, width), self.constant(1, width)
        name, left, carried, types = self.name(), self.name(), self.name(), f"i{width}, i{width}"
        self.lines.append(f"{name}:2 = scf.while ({left} = {turns}, {carried} = {first}) : ({types}) -> ({types}) {{")
        self.lines.append(f"scf.condition({self.compare('ne', left, zero, width)}) {carried}, {left} : {types}\n"
                          f"}} do {{\n^body({carried}: i{width}, {left}: i{width}):")
        self.body(width, [carried, left], "}", self.apply("subi", left, one, width) + ", ")
        return f"{name}#0"


UNARY = ("absf ceil floor trunc roundeven round sqrt rsqrt sin cos tan atan sinh cosh tanh asinh exp exp2 expm1 log log2 "
         "log10 log1p").split()
NEEDS_POSITIVE = ("sqrt", "rsqrt", "log", "log2", "log10", "log1p", "powf")
BINARY = [f"arith.{op}" for op in "addf subf mulf divf remf maxnumf minnumf maximumf minimumf".split()]
BINARY += ["math.atan2", "math.powf", "math.copysign"]
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()


def float_function(text: str) -> str:
    """`text` gives %r, an f32, from the f32s %x and %y and the size %p of %x."""
    return f"""%wide_x = arith.bitcast %a : i64 to f64\n%x = arith.truncf %wide_x : f64 to f32
               %wide_y = arith.bitcast %b : i64 to f64\n%y = arith.truncf %wide_y : f64 to f32
               %p = math.absf %x : f32\n{text}
               %wide = arith.extf %r : f32 to f64\n%bits = arith.bitcast %wide : f64 to i64\nfunc.return %bits : i64"""


class Programs(DeviceTest):
    def test_integer_programs_keep_their_results(self) -> None:
        for seed in range(SEEDS):
            chance = random.Random(seed)
            functions = [Function(chance).text for _ in range(4)]
            inputs = [(edge_number(chance, chance.choice(WIDTHS[1:])), edge_number(chance, 64)) for _ in range(16)]
            for mode in MODES:
                for i, (actual, expected) in enumerate(self.both_ways(functions, inputs, mode)):
                    self.assertEqual(actual, expected, f"seed {seed}, {mode}, @f{i % 4}{inputs[i // 4]}")

    def test_index_ops_keep_their_results(self) -> None:
        signed = "add sub mul divs rems ceildivs floordivs and or xor mins maxs".split()
        tests = [f"%c = index.cmp {predicate}(%x, %y)\n%r = index.castu %c : i1 to index" for predicate in PREDICATES]
        tests += [f"%r = index.{op} %x, %y" for op in signed + ["minu", "maxu"]]
        bodies = [f"%x = index.casts %a : i64 to index\n%y = index.casts %b : i64 to index\n{test}\n"
                  "%wide = index.casts %r : index to i64\nfunc.return %wide : i64" for test in tests]
        inputs = [(7, 2), (-7, 2), (7, -2), (-7, -2), (5, 5), (0, 3), (2, 7), (9, -1)]
        for i, (actual, expected) in enumerate(self.both_ways(bodies, inputs, "unoptimized")):
            self.assertEqual(actual, expected, f"{tests[i % len(tests)]} of {inputs[i // len(tests)]}")

    def check_floats(self, bodies: list[str], pairs: list[tuple[float, float]]) -> None:
        inputs = [struct.unpack("2q", struct.pack("2d", *pair)) for pair in pairs]
        for i, results in enumerate(self.both_ways(list(map(float_function, bodies)), inputs, "unoptimized")):
            actual, expected = struct.unpack("2d", struct.pack("2q", *results))
            self.assertTrue(math.isclose(actual, expected, rel_tol=2e-3, abs_tol=2e-3) or math.isnan(actual) and math.isnan(expected),
                            f"{bodies[i % len(bodies)]} of {pairs[i // len(bodies)]} is {actual}, not {expected}")

    def test_float_functions_are_near(self) -> None:
        bodies = [f"%r = math.{op} {'%p' if op in NEEDS_POSITIVE else '%x'} : f32" for op in UNARY]
        bodies += [f"%r = {op} {'%p' if op.endswith(NEEDS_POSITIVE) else '%x'}, %y : f32" for op in BINARY]
        bodies += [f"%t = math.tanh %x : f32\n%r = math.{op} %t : f32" for op in ("asin", "acos", "atanh")]
        bodies += ["%t = math.cosh %x : f32\n%r = math.acosh %t : f32", "%r = arith.negf %x : f32",
                   "%s, %c = math.sincos %x : f32\n%r = arith.subf %s, %c : f32", "%r = math.fma %x, %y, %p : f32",
                   "%n = arith.negf %p : f32\n%r = math.clampf %y to [%n, %p] : f32",
                   "%i = arith.fptosi %x : f32 to i16\n%r = arith.sitofp %i : i16 to f32",
                   "%i = arith.fptoui %p : f32 to i64\n%r = arith.uitofp %i : i64 to f32",
                   "%h = arith.truncf %x : f32 to f16\n%r = arith.extf %h : f16 to f32"]
        self.check_floats(bodies, [(0.5, 2), (-0.5, 3), (2.5, -1.5), (-2.5, -0.75), (1.25, 1.25), (0.3, -4), (-1.75, 0.5), (3, 2)])

    def test_floats_compare_with_nans_and_infinities(self) -> None:
        tests = [f"arith.cmpf {predicate}, %x, %y" for predicate in FLOAT_PREDICATES]
        tests += [f"math.{op} %x" for op in ("isnan", "isinf", "isfinite")]
        bodies = [f"%c = {test} : f32\n%r = arith.uitofp %c : i1 to f32" for test in tests]
        bodies += [f"%r = arith.{op} %x, %y : f32" for op in ("maximumf", "minimumf", "maxnumf", "minnumf")]
        self.check_floats(bodies + ["%r = math.round %x : f32"],
                          [(1, 2), (2, 1), (1, 1), (math.nan, 1), (1, math.nan), (math.inf, 1), (-math.inf, -math.inf), (0, -0.0)])
